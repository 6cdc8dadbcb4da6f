"""Decoding a user's picture, within a limit on its size."""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import BinaryIO

from PIL import Image, ImageOps, UnidentifiedImageError
from PIL.BmpImagePlugin import BmpImageFile
from PIL.GifImagePlugin import GifImageFile
from PIL.JpegImagePlugin import JpegImageFile
from PIL.PngImagePlugin import PngImageFile
from PIL.WebPImagePlugin import WebPImageFile

from chillbi.errors import Refusal
from chillbi.store.headers import check_pixel_count, image_size, too_many_pixels

# Unless each plugin is imported by name, Pillow loads all of its forty to find it.
_DECODERS = (PngImageFile, WebPImageFile, GifImageFile, JpegImageFile, BmpImageFile)
_FORMATS = tuple(str(decoder.format) for decoder in _DECODERS)


@contextmanager
def open_picture(file: BinaryIO, name: str) -> Iterator[Image.Image]:
    """Open the picture without decoding it. A fault, inside the block too, becomes a Refusal."""
    try:
        # Pillow allocates a WebP's whole canvas as it opens the file.
        check_pixel_count(name, image_size(file, name) or (0, 0))
        with warnings.catch_warnings(action="ignore"), Image.open(file, formats=_FORMATS) as image:
            check_pixel_count(name, image.size)
            yield image
    except Image.DecompressionBombError:
        raise too_many_pixels(name) from None
    except UnidentifiedImageError:
        raise Refusal(f"{name} is not a PNG, WebP, GIF, JPEG or BMP image.") from None
    except (OSError, ValueError, TypeError, SyntaxError, EOFError) as error:
        raise Refusal(f"{name} is a damaged image ({error}).") from None


def load_picture(file: BinaryIO, name: str) -> Image.Image:
    """Return the picture's first frame in RGBA, turned upright as its EXIF says."""
    with open_picture(file, name) as image:
        image.load()
        with suppress(Exception):  # Pillow raises many kinds for a bad EXIF block
            ImageOps.exif_transpose(image, in_place=True)
        if image.mode == "I;16":  # converting would clip its greys to white
            return image.point(lambda grey: grey / 256).convert("RGBA")
        return image if image.mode == "RGBA" else image.convert("RGBA")
