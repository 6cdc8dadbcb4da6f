"""A pack's cells, cut once by another process and kept on disk.

Decoding a WebP sheet takes 60 MiB, part of which the allocator never gives back, and a stranger's
file could crash the decoder. So the window never decodes one.
"""

import sys
from binascii import crc32
from collections.abc import Callable, Iterable
from contextlib import suppress
from io import BytesIO
from pathlib import Path
from typing import IO, TYPE_CHECKING, TypeVar

from PIL import Image
from PIL.PngImagePlugin import PngImageFile

from chillbi import __version__
from chillbi.errors import Refusal
from chillbi.packs.finding import Found
from chillbi.system import files
from chillbi.system.home import make_private_folder

if TYPE_CHECKING:
    from zipfile import ZipFile

T = TypeVar("T")

_CUT_SECONDS = 60
_KEPT = {"portrait": 2000, "cells": 8}  # packs; about 60 KB and 4 MB for each


class Cells:
    def __init__(self, home: Path, found: Found) -> None:
        self._home, self._found = home, found
        self._unsaved: dict[str, bytes] = {}  # what a full or read-only disk would not take

    def portrait(self, px: int) -> Image.Image:
        return self._read("portrait", lambda file: scaled(_png(file), px))

    def some(self, names: Iterable[str]) -> dict[str, Image.Image]:
        """Those of the named cells that are not blank, at the size that they were cut."""
        wanted = set(names)

        def decode(archive: "ZipFile") -> dict[str, Image.Image]:
            there = wanted.intersection(archive.namelist())
            return {name: _png(BytesIO(archive.read(name))) for name in there}

        return self._unzip(decode)

    def names(self) -> set[str]:
        """Of the cells that are not blank."""
        return self._unzip(lambda archive: set(archive.namelist()))

    def _unzip(self, take: Callable[["ZipFile"], T]) -> T:
        import zipfile  # not on the way to the first frame

        def unzip(file: IO[bytes]) -> T:
            try:
                with zipfile.ZipFile(file) as archive:
                    return take(archive)
            except zipfile.BadZipFile as error:
                raise OSError(error) from None

        return self._read("cells", unzip)

    def _read(self, part: str, parse: Callable[[IO[bytes]], T]) -> T:
        if data := self._unsaved.get(part):
            return parse(BytesIO(data))
        path = self._path(part)
        # A copy that is missing or damaged is simply made again.
        with suppress(OSError, SyntaxError), open(path, "rb") as file:
            return parse(file)
        data = self._cut(part)
        try:
            make_private_folder(self._home)
            _store(path, data, _KEPT[part])
        except OSError:
            self._unsaved[part] = data
        return parse(BytesIO(data))

    def _path(self, part: str) -> Path:
        pack = self._found.pack
        version = [__version__, pack.folder, self._found.stamp]
        with suppress(OSError):
            version += [image.stat().st_mtime_ns for image in pack.images]
        name = f"{self._found.id}.{crc32(ascii(version).encode()):08x}.{part}"
        return _cache(self._home) / name

    def _cut(self, part: str) -> bytes:
        import subprocess

        from chillbi.system.spawn import child_environment

        command = [sys.executable, "-P", "-m", f"{__package__}.cutter", part]
        try:
            done = subprocess.run(
                [*command, self._found.pack.folder],
                input=b"",
                capture_output=True,
                timeout=_CUT_SECONDS,
                env=child_environment(self._home),
                creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
            )
            if done.returncode == 0:
                return done.stdout
            fault = done.stderr.decode(errors="replace").strip().rpartition("\n")[2]
        except (OSError, subprocess.TimeoutExpired) as error:
            fault = str(error)
        raise Refusal(f"{self._found.id} cannot be shown: {fault or 'its decoder crashed.'}")


def scaled(image: Image.Image, px: int) -> Image.Image:
    method = Image.Resampling.HAMMING if px < image.width else Image.Resampling.BICUBIC
    return image.resize((px, px), method)


def forget(home: Path, pack_id: str) -> None:
    _delete(_cache(home).glob(f"{pack_id}.*"))


def _cache(home: Path) -> Path:
    return home / "pack-cache"


def _png(file: IO[bytes]) -> Image.Image:
    with PngImageFile(file) as image:
        return image.convert("RGBA")


def _store(path: Path, data: bytes, kept: int) -> None:
    """Save a part, in place of its older versions and of the packs cut longest ago."""
    path.parent.mkdir(exist_ok=True)
    pack_id = path.name.partition(".")[0]
    _delete(path.parent.glob(f"{pack_id}.*{path.suffix}"))
    files.write_atomic(path, data, sync=False)
    with suppress(OSError):
        if len(others := list(path.parent.glob(f"*{path.suffix}"))) > kept:
            _delete(sorted(others, key=lambda other: other.stat().st_mtime_ns)[:-kept])


def _delete(paths: Iterable[Path]) -> None:
    for path in list(paths):
        with suppress(OSError):
            path.unlink()
