"""Authors' text: read in the encoding it came in, written back in it, counted as Crack counts."""

import codecs
import re
import unicodedata
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from chillbi.errors import Refusal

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

    def encode(self, raw: str) -> bytes:
        """New text in this file's encoding, or in UTF-8 if that would not read back."""
        with suppress(UnicodeEncodeError, Refusal):
            data = self.bom + raw.encode(self.encoding)
            if decode(data, "").raw == raw:
                return data
        return codecs.BOM_UTF8 + raw.encode()


def utf16_length(text: str) -> int:
    """Length in UTF-16 code units, as a browser counts: most emoji are two."""
    return len(text.encode("utf-16-le", "surrogatepass")) // 2


def clean(text: str) -> str:
    """With Unix line ends and composed Hangul."""
    return _COMPOSABLE.sub(
        lambda run: unicodedata.normalize("NFC", run[0]), _NEWLINE.sub("\n", text)
    )


def storable(text: str) -> str:
    """Clean, and sure to be read as text again."""
    if "\0" in text:
        raise Refusal("Nothing was saved: the text holds a NUL character. Remove it.")
    return clean(text)


def fold(name: str) -> str:
    """What two spellings of one name have in common."""
    return unicodedata.normalize("NFC", name).strip().casefold()


def newline_of(raw: str) -> str:
    return found[0] if (found := _NEWLINE.search(raw)) else "\n"


def split_lines(raw: str) -> list[str]:
    """Lines with their ends. Unlike `str.splitlines`, it breaks only where an editor does."""
    return re.findall(r"[^\r\n]*(?:\r\n|\r|\n)|[^\r\n]+", raw)


def read_limited(path: Path, limit: int) -> bytes:
    if not path.is_file():
        raise Refusal(f"{path} is not a file." if path.exists() else f"There is no file {path}.")
    if path.stat().st_size > limit:
        raise Refusal(f"{path} is over {limit // 2**20} MB, the most that is read.")
    return path.read_bytes()


def read_document(path: Path) -> Document:
    """A missing file is an empty one."""
    return decode(read_limited(path, MAX_TEXT_BYTES), str(path)) if path.exists() else Document()


def read_text(path: Path) -> str:
    return clean(read_document(path).raw)


def decode(data: bytes, name: str) -> Document:
    bom, encoding = next((pair for pair in _BOMS if data.startswith(pair[0])), (b"", "utf-8"))
    if not bom and b"\0" in data:  # UTF-16 with no BOM: the zero halves of ASCII tell the order
        little = data[1::2].count(0) >= data[::2].count(0)
        encoding = "utf-16-le" if little else "utf-16-be"
        wide = sum(data.count(mark.encode(encoding)) for mark in " \n")
        if 2 * wide <= data.count(b" ") + data.count(b"\n"):
            raise Refusal(f"{name} holds NUL bytes, so it is not text. Save it as UTF-8.")
    try:
        return Document(data[len(bom) :].decode(encoding), encoding, bom)
    except UnicodeDecodeError as error:
        if not bom and (korean := as_cp949(data)):
            return Document(korean, "cp949")
        line = data.count(b"\n", 0, error.start) + 1
        raise Refusal(
            f"{name} is not UTF-8, UTF-16 or cp949 text: line {line} has a byte that "
            f"{encoding} does not allow. Save it as UTF-8.",
            line=line,
        ) from None


def as_cp949(data: bytes) -> str | None:
    """The text, if it is Korean. Western text often decodes as cp949 too, into rare syllables."""
    try:
        text = data.decode("cp949")
    except UnicodeDecodeError:
        return None
    foreign = [char for char in text if not char.isascii()]
    common = sum(bool(HANGUL.match(c)) and min(c.encode("cp949")) > 0xA0 for c in foreign)
    return text if 2 * common > len(foreign) else None
