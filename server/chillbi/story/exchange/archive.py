"""A project as a zip. An archive is checked whole before anything is unpacked."""

import io
import stat
import unicodedata
import zipfile
import zlib
from collections.abc import Mapping

from chillbi.errors import Refusal, quoted
from chillbi.story.exchange.parcel import check_paths, check_size, is_story_file
from chillbi.story.project import MARKERS
from chillbi.story.text import as_cp949

_ENCRYPTED, _UTF8_NAME = 0x1, 0x800


def pack(name: str, files: Mapping[str, bytes]) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for file, data in files.items():
            archive.writestr(f"{name}/{file}", data)
    return buffer.getvalue()


def unpack(data: bytes, name: str) -> dict[str, bytes]:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            members = [(path, each) for each in archive.infolist() if (path := _path_of(each))]
            check_size(name, [member.file_size for _, member in members])
            check_paths((path.removesuffix("/") for path, _ in members), name)
            for path, member in members:
                _check_member(member, f"{quoted(path)} in {name}")
            wanted = [(p, m) for p, m in members if is_story_file(p) and not p.endswith("/")]
            return {path: _read(archive, member) for path, member in wanted}
    except (zipfile.BadZipFile, zlib.error, EOFError, ValueError, NotImplementedError) as error:
        raise Refusal(f"{name} is a damaged zip: {error}. Nothing was imported.") from None


def project_in(files: Mapping[str, bytes], name: str) -> tuple[str, dict[str, bytes]]:
    """The topmost project's folder in the archive, and its files."""
    split = [path.split("/") for path in files]
    roots = {tuple(parts[:i]) for parts in split for i, part in enumerate(parts) if part in MARKERS}
    if not roots:
        raise Refusal(f"{name} holds no project: no story.md, build/ or start-sets/.")
    depth = min(map(len, roots))
    top = sorted("/".join(root) for root in roots if len(root) == depth)
    if len(top) > 1:
        raise Refusal(f"{name} holds several projects ({', '.join(top[:9])}). Zip one at a time.")
    prefix = f"{top[0]}/" if depth else ""
    return top[0], {p.removeprefix(prefix): d for p, d in files.items() if p.startswith(prefix)}


def _path_of(member: zipfile.ZipInfo) -> str:
    path = member.orig_filename
    if not member.flag_bits & _UTF8_NAME:  # macOS means UTF-8 anyway, and Korean Windows cp949
        raw = path.encode("cp437")
        try:
            path = raw.decode()
        except UnicodeDecodeError:
            path = as_cp949(raw) or path
    return unicodedata.normalize("NFC", path).replace("\\", "/").removeprefix("./")


def _check_member(member: zipfile.ZipInfo, where: str) -> None:
    if stat.S_ISLNK(member.external_attr >> 16):
        raise Refusal(f"{where} is a link, which could leave the project. Nothing was imported.")
    if member.flag_bits & _ENCRYPTED:
        raise Refusal(f"{where} is encrypted. Zip it again with no password.")
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise Refusal(f"{where} is not compressed with Deflate. Zip it again the ordinary way.")


def _read(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> bytes:
    """No more than its stated size is ever inflated, even if the statement is false."""
    with archive.open(member) as file:
        return file.read(member.file_size + 1)
