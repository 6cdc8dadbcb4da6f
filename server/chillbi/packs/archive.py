"""Unpacking a stranger's zip."""

import lzma
import posixpath
import stat
import sys
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from chillbi.errors import Refusal, quoted
from chillbi.host.filenames import is_portable
from chillbi.packs.paths import is_clutter, steps_of

MAX_BYTES = 100_000_000
MAX_ENTRIES = 5000

_ENCRYPTED, _UTF8_NAME = 0x1, 0x800
_DAMAGE = (zipfile.BadZipFile, zlib.error, lzma.LZMAError, EOFError, ValueError, RuntimeError)


def is_zip(path: Path) -> bool:
    with open(path, "rb") as file:
        return file.read(2) == b"PK"


def unpack(path: Path, folder: Path) -> None:
    """Write the zip's ordinary files into the folder."""
    try:
        with zipfile.ZipFile(path) as archive:
            _require_bearable(path.name, archive.infolist())
            for entry in archive.infolist():
                name = _name(entry)
                steps = steps_of(name)
                if stat.S_ISLNK(entry.external_attr >> 16):
                    link = b"".join(_chunks(archive, entry))[:4096]
                    _require_inside(steps, link.decode(errors="replace"))
                elif steps and not name.endswith(("/", "\\")) and all(map(_is_wanted, steps)):
                    target = folder.joinpath(*steps)
                    target.parent.mkdir(parents=True, exist_ok=True)
                    with open(target, "wb") as file:
                        file.writelines(_chunks(archive, entry))
    except _DAMAGE as error:
        raise Refusal(f"{quoted(path.name)} is a damaged zip ({error}). Fetch it again.") from None
    except OSError as error:
        raise Refusal(
            f"{quoted(path.name)} cannot be unpacked: {error.strerror or error}."
        ) from None


def _is_wanted(step: str) -> bool:
    """On Windows `what?.txt` cannot be written, and `COM1` would be a device."""
    return not is_clutter(step) and (sys.platform != "win32" or is_portable(step))


def _require_bearable(name: str, entries: list[zipfile.ZipInfo]) -> None:
    # zipfile reads no more of an entry than its stated size, so the sum can be trusted.
    if sum(entry.file_size for entry in entries) > MAX_BYTES:
        raise Refusal(f"{quoted(name)} is over {MAX_BYTES // 10**6} MB unpacked. Zip one pack.")
    if len(entries) > MAX_ENTRIES:
        raise Refusal(f"{quoted(name)} holds over {MAX_ENTRIES:,} files. Zip one pack.")
    if any(entry.flag_bits & _ENCRYPTED for entry in entries):
        raise Refusal(f"{quoted(name)} needs a password. Unzip it, and add the folder.")


def _chunks(archive: zipfile.ZipFile, entry: zipfile.ZipInfo) -> Iterator[bytes]:
    # Of bzip2 and LZMA, zipfile inflates all that it reads at once, and 4 KB can hold gigabytes.
    size = 64 if entry.compress_type in (zipfile.ZIP_BZIP2, zipfile.ZIP_LZMA) else 2**16
    with archive.open(entry) as packed:
        assert isinstance(packed, zipfile.ZipExtFile)
        packed.MIN_READ_SIZE = size
        while chunk := packed.read(size):
            yield chunk


def _name(entry: zipfile.ZipInfo) -> str:
    if not entry.flag_bits & _UTF8_NAME:
        for encoding in ("utf-8", "euc-kr"):  # what macOS and Korean Windows write, unmarked
            with suppress(UnicodeError):
                return entry.filename.encode("cp437").decode(encoding)
    return entry.filename


def _require_inside(link: list[str], target: str) -> None:
    if posixpath.normpath(posixpath.join(*link[:-1], target)).startswith(("/", "..")):
        raise Refusal(f"{quoted('/'.join(link))} is a link that leaves the pack.")
