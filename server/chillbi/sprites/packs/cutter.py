"""The process that cuts a pack: `python -m chillbi.sprites.packs.cutter portrait|cells FOLDER`.

It writes to stdout a PNG of the portrait, or a zip of every cell's PNG.
"""

import sys
from io import BytesIO
from pathlib import Path

from PIL import Image

from chillbi.errors import Refusal
from chillbi.packs.manifest import read_pack
from chillbi.sprites.packs.cutting import cut


def _png(image: Image.Image) -> bytes:
    data = BytesIO()
    image.save(data, "PNG", compress_level=1, icc_profile=None)
    return data.getvalue()


def _output(part: str, folder: Path) -> bytes:
    cells = cut(read_pack(folder), portrait_only=part == "portrait")
    if part == "portrait":
        return _png(next(iter(cells.values())))
    import zipfile  # a page of thumbnails starts twenty of these processes, and needs none

    data = BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        for name, image in cells.items():
            archive.writestr(name, _png(image))
    return data.getvalue()


if __name__ == "__main__":
    try:
        sys.stdout.buffer.write(_output(sys.argv[1], Path(sys.argv[2])))
    except Refusal as refusal:
        sys.exit(refusal.reason)
