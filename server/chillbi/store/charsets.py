"""Finding the encoding of text that is not UTF-8: an author's file, or the names in a zip."""

import re

from chillbi.errors import Refusal

_CANDIDATES = ("utf-8", "utf-16-le", "utf-16-be", "cp949", "gb18030", "cp932", "euc-jp")
_BESIDE_LATIN = re.compile("[A-Za-z][가-힣]|[가-힣][A-Za-z]")


def guess_encoding(data: bytes, name: str, western: str) -> str | None:
    """Return the likeliest codec, or None if none fits. `western` is the one for Latin letters."""
    if _is_korean(data):
        return "cp949"
    try:
        import chardet  # the plugin's server starts before its libraries are installed
    except ImportError:
        raise Refusal(
            f"{name} is not in UTF-8, and chardet, which reads other encodings, is not installed. "
            "Save it as UTF-8, or run `chillbi doctor`."
        ) from None
    return chardet.detect(
        data,
        max_bytes=len(data),
        include_encodings=(*_CANDIDATES, western),
        no_match_encoding=None,
        compat_names=False,
    )["encoding"]


def _is_korean(data: bytes) -> bool:
    """Recognise cp949, which chardet misses in a short name and in mostly English text."""
    try:
        text = data.decode("cp949")
    except UnicodeDecodeError:
        return False
    wide = [char for char in text if not char.isascii()]
    if not wide or "\0" in text:
        return False
    # Other encodings can be valid cp949 too, but they give rare syllables: those outside EUC-KR.
    rare = [char for char in wide if min(char.encode("cp949")) <= 0xA0]
    return 2 * len(rare) <= len(wide) or (len(set(rare)) < 3 and not _BESIDE_LATIN.search(text))
