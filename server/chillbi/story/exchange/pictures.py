"""Pictures other than PNG: a CHARX's icon, and the WebP in whose EXIF TavernAI kept a card.

Pillow is imported on first use, since the plugin's server starts before it is installed.
"""

import base64
import io
import re
from contextlib import suppress

from chillbi.errors import Refusal

_KINDS = {"WebP": rb"RIFF....WEBP", "JPEG": rb"\xff\xd8\xff", "GIF": rb"GIF8[79]a"}
_EXIF, _USER_COMMENT = 0x8769, 0x9286


def kind_of(data: bytes) -> str | None:
    return next((kind for kind, start in _KINDS.items() if re.match(start, data, re.S)), None)


def no_card(name: str, kind: str) -> Refusal:
    return Refusal(
        f"{name} is a {kind} picture with no card in it. Sites and messengers often convert a "
        "card's PNG, or strip the card: use the original PNG, JSON or CHARX."
    )


def card_in(data: bytes, name: str) -> bytes | None:
    """Return the card in the EXIF comment: JSON, its bytes as decimal numbers, or base64."""
    from chillbi.store.pictures import open_picture

    # Pillow raises many kinds of error for a bad EXIF block.
    with open_picture(io.BytesIO(data), name) as image, suppress(Exception):
        exif = image.getexif()
        comment = exif.get_ifd(_EXIF).get(_USER_COMMENT) or exif.get(_USER_COMMENT) or b""
        text = comment.encode("latin-1") if isinstance(comment, str) else bytes(comment)
        text = text.removeprefix(b"ASCII").strip(b"\0 ")
        if text[:1].isdigit():
            text = bytes(map(int, text.split(b",")))
        elif not text.startswith(b"{"):
            text = base64.b64decode(text + b"==")
        return text if text.startswith(b"{") else None
    return None


def as_png(data: bytes, name: str) -> bytes:
    """Return the picture as a PNG. One that is a PNG already is only checked."""
    from chillbi.store.pictures import load_picture, open_picture

    with open_picture(io.BytesIO(data), name) as image:
        if image.format == "PNG":
            image.verify()
            return data
    png = io.BytesIO()
    load_picture(io.BytesIO(data), name).save(png, "PNG", exif=b"")
    return png.getvalue()
