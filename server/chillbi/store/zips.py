"""Reading a user's zip, with names in any usual encoding, and never past its stated sizes."""

import io
import lzma
import stat
import unicodedata
import zipfile
import zlib
from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from chillbi.errors import Refusal
from chillbi.store.charsets import guess_encoding

_ENCRYPTED, _UTF8_NAME = 0x1, 0x800
_METHODS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED, zipfile.ZIP_BZIP2, zipfile.ZIP_LZMA)
_DAMAGE = (zipfile.BadZipFile, zlib.error, lzma.LZMAError, EOFError, ValueError, RuntimeError)


class ZipMember(NamedTuple):
    path: str  # in NFC, with forward slashes. The caller must check it for `..`.
    info: zipfile.ZipInfo

    @property
    def is_folder(self) -> bool:
        return self.path.endswith("/")

    @property
    def is_link(self) -> bool:
        return stat.S_ISLNK(self.info.external_attr >> 16)


class Archive:
    """An open zip. `name` is what error messages call it."""

    def __init__(self, file: zipfile.ZipFile, name: str) -> None:
        self._file, self.name = file, name
        infos = file.infolist()
        names, guess = _decode_names(infos, name)
        note = f"The names in {name} are not Unicode, and were read as {guess}."
        self.notes = [note] if guess else []
        paths = (unicodedata.normalize("NFC", name).replace("\\", "/") for name in names)
        members = map(ZipMember, (path.removeprefix("./") for path in paths), infos)
        self.members = [member for member in members if member.path]

    def require_readable(
        self, members: Collection[ZipMember], max_bytes: int, max_files: int
    ) -> None:
        """Refuse members that are too large, too many or unreadable, before unpacking any."""
        infos = [member.info for member in members]
        # No more of a member is read than its stated size, so the sum can be trusted.
        if sum(info.file_size for info in infos) > max_bytes:
            unit = 10**6 if max_bytes % 2**20 else 2**20
            raise Refusal(f"{self.name} is over {max_bytes // unit} MB unpacked. Zip less.")
        if len(infos) > max_files:
            raise Refusal(f"{self.name} holds over {max_files:,} files. Zip less.")
        if any(info.flag_bits & _ENCRYPTED for info in infos):
            raise Refusal(f"{self.name} needs a password. Unzip it, and give the folder.")
        if any(info.compress_type not in _METHODS for info in infos):
            raise Refusal(f"{self.name} uses a rare compression. Unzip it, and give the folder.")

    def chunks(self, member: ZipMember) -> Iterator[bytes]:
        # Of bzip2 and LZMA, zipfile inflates all that it reads at once: 4 KB can hold gigabytes.
        size = 64 if member.info.compress_type in (zipfile.ZIP_BZIP2, zipfile.ZIP_LZMA) else 2**16
        with _refusing_damage(self.name), self._file.open(member.info) as packed:
            assert isinstance(packed, zipfile.ZipExtFile)
            packed.MIN_READ_SIZE = size
            while chunk := packed.read(size):
                yield chunk

    def read(self, member: ZipMember) -> bytes:
        return b"".join(self.chunks(member))


@contextmanager
def open_zip(source: Path | bytes, name: str) -> Iterator[Archive]:
    with _refusing_damage(name):
        file = zipfile.ZipFile(source if isinstance(source, Path) else io.BytesIO(source))
    with file:
        yield Archive(file, name)


@contextmanager
def _refusing_damage(name: str) -> Iterator[None]:
    try:
        yield
    except (*_DAMAGE, OSError) as error:
        if isinstance(error, OSError) and error.errno:  # bzip2's own errors have no number
            raise
        raise Refusal(f"{name} is a damaged zip ({error}). Fetch it again.") from None


def _decode_names(infos: list[zipfile.ZipInfo], zip_name: str) -> tuple[list[str], str | None]:
    """Return the members' names, and the encoding that was guessed for any that are not UTF-8."""
    names = [info.filename for info in infos]
    legacy: dict[int, bytes] = {}
    for at, info in enumerate(infos):
        if not info.flag_bits & _UTF8_NAME:  # zipfile has read it as cp437, but macOS writes UTF-8
            with suppress(UnicodeError):
                legacy[at] = info.filename.encode("cp437")
                names[at] = legacy[at].decode()
                del legacy[at]
    if not legacy:
        return names, None
    # One guess for all, since a folder must have the same name in every path.
    parts = dict.fromkeys(part for raw in legacy.values() for part in raw.split(b"/"))
    sample = b" ".join(part for part in parts if not part.isascii())
    encoding = guess_encoding(sample, f"A name in {zip_name}", "cp437") or "cp437"
    for at, raw in legacy.items():
        names[at] = raw.decode(encoding, errors="replace")
    return names, encoding
