"""A pack's cells, cut once by another process and kept on disk.

Decoding a WebP sheet takes 60 MiB, part of which the allocator never gives back, and a stranger's
file could crash the decoder. So the window never decodes one.
"""

import subprocess
import sys
from binascii import crc32
from collections.abc import Callable, Iterable
from contextlib import suppress
from io import BytesIO
from pathlib import Path
from typing import TypeVar
from zipfile import BadZipFile, ZipFile

from PIL import Image
from PIL.PngImagePlugin import PngImageFile

from chillbi import __version__
from chillbi.errors import Refusal
from chillbi.packs import PACK_PREFIX
from chillbi.packs.finding import Found
from chillbi.sprites.stock import scaled
from chillbi.system import files
from chillbi.system.home import make_private_folder
from chillbi.system.spawn import child_environment

T = TypeVar("T")

_CACHE_FOLDER = "pack-cache"
_CUT_SECONDS = 60
_CACHED_PACKS = {"portrait": 2000, "cells": 8}  # about 60 KB and 4 MB for each pack


def load_portrait(home: Path, found: Found, px: int) -> Image.Image:
    return scaled(_load(home, found, "portrait", decode_cell), px)


def load_cells(home: Path, found: Found) -> dict[str, bytes]:
    """Return the PNG of each cell that is not blank, by name. The first is the portrait."""
    return _load(home, found, "cells", _unzip)


def decode_cell(png: bytes) -> Image.Image:
    with PngImageFile(BytesIO(png)) as image:
        return image.convert("RGBA")


def delete_cached(home: Path, pack_id: str) -> None:
    for part in _CACHED_PACKS:
        _delete(_cached(home / _CACHE_FOLDER, pack_id, f".{part}"))


def _cached(folder: Path, pack_id: str, suffix: str) -> list[Path]:
    """Return only the files that are named as `_cache_path` names them."""
    return list(folder.glob(f"{pack_id}.{'[0-9a-f]' * 8}{suffix}"))


def _unzip(data: bytes) -> dict[str, bytes]:
    with ZipFile(BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def _load(home: Path, found: Found, part: str, parse: Callable[[bytes], T]) -> T:
    """Parse the cached part, or cut it again if that is missing or damaged."""
    path = _cache_path(home, found, part)
    with suppress(OSError, SyntaxError, ValueError, EOFError, BadZipFile):
        return parse(path.read_bytes())
    data = _run_cutter(home, found, part)
    with suppress(OSError):  # a pack still shows on a full or read-only disk
        make_private_folder(home)
        _store(path, data, _CACHED_PACKS[part])
    return parse(data)


def _cache_path(home: Path, found: Found, part: str) -> Path:
    version = [__version__, found.pack.folder, found.stamp]
    with suppress(OSError):
        version += [image.stat().st_mtime_ns for image in found.pack.images]
    return home / _CACHE_FOLDER / f"{found.id}.{crc32(ascii(version).encode()):08x}.{part}"


def _run_cutter(home: Path, found: Found, part: str) -> bytes:
    try:
        done = subprocess.run(
            [sys.executable, "-P", "-m", "chillbi.sprites.packs.cutter", part, found.pack.folder],
            input=b"",
            capture_output=True,
            timeout=_CUT_SECONDS,
            env=child_environment(home),
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        )
        if done.returncode == 0:
            return done.stdout
        fault = done.stderr.decode(errors="replace").strip().rpartition("\n")[2]
    except (OSError, subprocess.TimeoutExpired) as error:
        fault = str(error)
    raise Refusal(f"{found.id} cannot be shown: {fault or 'its decoder crashed.'}")


def _store(path: Path, data: bytes, kept: int) -> None:
    """Save a part, and delete its older versions and those of the packs cut longest ago."""
    make_private_folder(path.parent)
    pack_id = path.name.partition(".")[0]
    _delete(_cached(path.parent, pack_id, path.suffix))
    files.write_atomic(path, data, sync=False)
    with suppress(OSError):
        if len(others := _cached(path.parent, f"{PACK_PREFIX}*", path.suffix)) > kept:
            _delete(sorted(others, key=lambda other: other.stat().st_mtime_ns)[:-kept])


def _delete(paths: Iterable[Path]) -> None:
    for path in list(paths):
        with suppress(OSError):
            path.unlink()
