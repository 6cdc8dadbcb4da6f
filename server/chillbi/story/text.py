"""Reads and writes authors' text in its own encoding, and counts it as Crack does."""

import codecs
import re
import unicodedata
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from chillbi.errors import Refusal
from chillbi.store.charsets import guess_encoding

MAX_TEXT_BYTES = 8 * 1024 * 1024
HANGUL = re.compile("[가-힣]")

_NEWLINE = re.compile(r"\r\n|\r|\n")
# All but the letters that NFC would swap for others: Hanja with a second reading, and signs such as
# the ohm, which Korean keyboards type.
_COMPOSABLE = re.compile("[^\u2126\u212a\u212b\uf900-\ufaff\U0002f800-\U0002fa1f]+")
_BOMS = (
    (codecs.BOM_UTF8, "utf-8"),
    (codecs.BOM_UTF32_LE, "utf-32-le"),  # before UTF-16's, which it begins with
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
)


class Document(NamedTuple):
    """A file's text exactly as it stands, and how it was encoded."""

    raw: str = ""
    encoding: str = "utf-8"
    bom: bytes = b""

    @property
    def newline(self) -> str:
        return newline_of(self.raw)

    def notes(self, name: str) -> list[str]:
        """Return a note that names the encoding, unless it is Unicode."""
        note = f"{name} is not Unicode, and was read as {self.encoding}. Prefer UTF-8."
        return [] if self.encoding.startswith("utf-") else [note]

    def encode(self, raw: str) -> bytes:
        """Encode new text in this file's encoding, or in UTF-8 if it would not read back."""
        with suppress(UnicodeEncodeError, Refusal):
            data = self.bom + raw.encode(self.encoding)
            if decode(data, "").raw == raw:
                return data
        return codecs.BOM_UTF8 + raw.encode()


def utf16_length(text: str) -> int:
    """Return the length in UTF-16 code units, as a browser counts: most emoji are two."""
    return len(text.encode("utf-16-le", "surrogatepass")) // 2


def clean(text: str) -> str:
    """Return the text with Unix line ends and composed Hangul."""
    return _COMPOSABLE.sub(
        lambda run: unicodedata.normalize("NFC", run[0]), _NEWLINE.sub("\n", text)
    )


def storable(text: str) -> str:
    """Return the text cleaned, and refuse a NUL, after which it would not read as text."""
    if "\0" in text:
        raise Refusal("Nothing was saved: the text holds a NUL character. Remove it.")
    return clean(text)


def fold(name: str) -> str:
    """Return the form in which names are compared: composed, trimmed and case-folded."""
    return unicodedata.normalize("NFC", name).strip().casefold()


def newline_of(raw: str) -> str:
    return found[0] if (found := _NEWLINE.search(raw)) else "\n"


def split_lines(raw: str) -> list[str]:
    """Return the lines with their ends. Unlike `str.splitlines`, break only at CR and LF."""
    return re.findall(r"[^\r\n]*(?:\r\n|\r|\n)|[^\r\n]+", raw)


def read_limited(path: Path, limit: int) -> bytes:
    if not path.is_file():
        raise Refusal(f"{path} is not a file." if path.exists() else f"There is no file {path}.")
    if path.stat().st_size > limit:
        raise Refusal(f"{path} is over {limit // 2**20} MB, the most that is read.")
    return path.read_bytes()


def read_document(path: Path) -> Document:
    """Read a text file. A missing file counts as an empty one."""
    return decode(read_limited(path, MAX_TEXT_BYTES), str(path)) if path.exists() else Document()


def read_text(path: Path) -> str:
    return clean(read_document(path).raw)


def decode(data: bytes, name: str) -> Document:
    """Read the bytes as their BOM says, or else as UTF-8, or else in the likeliest encoding."""
    bom, encoding = next((pair for pair in _BOMS if data.startswith(pair[0])), (b"", "utf-8"))
    if not bom and not _is_utf8_text(data):
        encoding = guess_encoding(data, name, "cp1252") or encoding
    try:
        text = data[len(bom) :].decode(encoding)
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise Refusal(
            f"{name} is not text in a known encoding: line {line} has a byte that {encoding} "
            "does not allow. Save it as UTF-8.",
            line=line,
        ) from None
    if not bom and "\0" in text:
        raise Refusal(f"{name} holds NUL bytes, so it is not text. Save it as UTF-8.")
    return Document(text, encoding, bom)


def _is_utf8_text(data: bytes) -> bool:
    try:
        return "\0" not in data.decode()  # English in UTF-16 is valid UTF-8 too
    except UnicodeDecodeError:
        return False
