"""A pack's id, which follows from its folder's name alone and so never changes."""

import re
import unicodedata
from binascii import crc32

from chillbi.packs import PACK_PREFIX
from chillbi.system.filenames import is_portable

_PLAIN = re.compile(r"(?=.{1,36}\Z)[a-z0-9]+(-[a-z0-9]+)*")


def id_of(folder_name: str) -> str:
    """Return `pack_my_cat` for `my-cat`. Any other spelling gets a checksum, to keep ids unique."""
    if _PLAIN.fullmatch(folder_name):
        return PACK_PREFIX + folder_name.replace("-", "_")
    return f"{PACK_PREFIX}{_words(folder_name, 26)}--{_checksum(folder_name)}".replace("-", "_")


def folder_name_of(pack_id: str) -> str | None:
    """Return the folder's name for an id, or None if the id has a checksum."""
    name = pack_id.removeprefix(PACK_PREFIX).replace("_", "-")
    return name if _PLAIN.fullmatch(name) else None


def plain_name(text: str) -> str:
    """Return a folder name that suits every system, with room for a number at its end."""
    name = _words(text, 32)
    if is_portable(name):
        return name
    return f"pet-{name or _checksum(text)}"


def _words(text: str, limit: int) -> str:
    letters = (c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c))
    return "-".join(re.findall("[a-z0-9]+", "".join(letters).lower()))[:limit].rstrip("-")


def _checksum(text: str) -> str:
    # macOS and zips made there spell Hangul and accents decomposed.
    return f"{crc32(unicodedata.normalize('NFC', text).encode(errors='backslashreplace')):08x}"
