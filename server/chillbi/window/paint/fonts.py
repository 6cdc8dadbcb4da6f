"""Finds the system's fonts, and the one that has a given character."""

import os
import subprocess
import sys
from functools import cache, lru_cache
from pathlib import Path
from typing import Literal, NamedTuple

from PIL import ImageFont

Weight = Literal["regular", "bold", "mono"]

EMOJI_SIZES = (109, 96, 64)  # bitmap fonts load only at a size that they hold
MAX_SEARCHES = 32  # each search for a block of 128 characters runs `fc-match`

_SANS = "Noto Sans,Source Sans 3,Noto Sans CJK KR,Inter,Cantarell,Ubuntu,sans-serif"
_KOREAN = "Noto Sans CJK KR,Noto Sans KR,NanumGothic,sans-serif:lang=ko"
_PATTERNS = {
    "regular": (_SANS, _KOREAN),
    "bold": (f"{_SANS}:bold", f"{_KOREAN}:bold"),
    "mono": ("monospace", _KOREAN),
    "emoji": ("Noto Color Emoji,emoji",),
}
# Each entry is a file name, with the index in a collection after `#`.
_WINDOWS = {
    "regular": ("segoeui.ttf", "malgun.ttf", "seguisym.ttf", "msyh.ttc", "arial.ttf"),
    "bold": ("segoeuib.ttf", "malgunbd.ttf", "seguisym.ttf", "msyhbd.ttc", "arialbd.ttf"),
    "mono": ("consola.ttf", "cour.ttf", "malgun.ttf"),
    "emoji": ("seguiemj.ttf",),
}
_MAC_REST = ("Apple Symbols.ttf", "Hiragino Sans GB.ttc", "Supplemental/Arial Unicode.ttf")
_MACOS = {
    "regular": ("HelveticaNeue.ttc", "AppleSDGothicNeo.ttc", *_MAC_REST),
    "bold": ("HelveticaNeue.ttc#1", "AppleSDGothicNeo.ttc#6", *_MAC_REST),
    "mono": ("Menlo.ttc", "AppleSDGothicNeo.ttc"),
    "emoji": ("Apple Color Emoji.ttc",),
}


class FontFace(NamedTuple):
    path: str  # empty for the Latin font inside Pillow
    index_in_file: int = 0


BUILT_IN = FontFace("")
_searched: dict[int, FontFace | None] = {}


@cache
def faces(kind: str) -> tuple[FontFace, ...]:
    """Return the installed faces for a weight or for "emoji", in order of preference."""
    if sys.platform == "win32":
        found = _in_folder(Path(os.environ.get("WINDIR", "C:/Windows"), "Fonts"), _WINDOWS[kind])
    elif sys.platform == "darwin":
        found = _in_folder(Path("/System/Library/Fonts"), _MACOS[kind])
    else:
        found = [face for pattern in _PATTERNS[kind] if (face := _match(pattern))]
    return tuple(dict.fromkeys(found))


def find_all() -> None:
    """Look the fonts up in advance. Run this on a worker: a cold font cache takes seconds."""
    for kind in _PATTERNS:
        faces(kind)


@lru_cache(maxsize=2048)
def face_for(character: str, weight: Weight) -> FontFace | None:
    """Return the best face that has the character, or None if no font has it."""
    for face in (*faces(weight), BUILT_IN):
        if _has_glyph(face, character):
            return face
    block = ord(character) >> 7
    if block not in _searched and len(_searched) < MAX_SEARCHES:
        _searched[block] = _match(f":charset={ord(character):x}:color=false")
    other = _searched.get(block)
    return other if other and _has_glyph(other, character) else None


@lru_cache(maxsize=16)
def load(face: FontFace, px: int, *, shaping: bool = False) -> ImageFont.FreeTypeFont:
    if not face.path:
        font = ImageFont.load_default(px)
        assert isinstance(font, ImageFont.FreeTypeFont)
        return font
    layout = None if shaping else ImageFont.Layout.BASIC
    return ImageFont.FreeTypeFont(face.path, px, face.index_in_file, layout_engine=layout)


def emoji_font(character: str) -> ImageFont.FreeTypeFont | None:
    for face in faces("emoji"):
        for px in EMOJI_SIZES:
            try:
                font = load(face, px, shaping=True)
            except OSError:
                continue
            return font if _draws_glyph(font, character, "RGBA") else None
    return None


def release() -> None:
    """Close the loaded fonts. A CJK font holds megabytes, and reopens in a few milliseconds."""
    load.cache_clear()


def _has_glyph(face: FontFace, character: str) -> bool:
    try:
        return character == " " or _draws_glyph(load(face, 14), character, "L")
    except OSError:
        return False


def _draws_glyph(font: ImageFont.FreeTypeFont, character: str, mode: str) -> bool:
    """Compare with a character that no font has, since Pillow cannot list a font's characters."""
    own, missing = (font.getmask(text, mode) for text in (character, "\U0010ffff"))
    if own.size != missing.size:
        return bool(own.size[1])
    width, height = own.size
    points = ((x, y) for y in range(height) for x in range(width))
    return any(own.getpixel(point) != missing.getpixel(point) for point in points)


def _in_folder(folder: Path, names: tuple[str, ...]) -> list[FontFace]:
    places = ((folder / file, index) for file, _, index in (name.partition("#") for name in names))
    return [FontFace(str(path), int(index or 0)) for path, index in places if path.is_file()]


@cache
def _match(pattern: str) -> FontFace | None:
    if sys.platform in ("win32", "darwin"):
        return None
    try:
        command = ["fc-match", "--format", "%{index}|%{file}", pattern]
        answer = subprocess.run(command, capture_output=True, timeout=10, check=True).stdout
        index, _, path = os.fsdecode(answer).partition("|")
        return FontFace(path, int(index))
    except (OSError, ValueError, subprocess.SubprocessError):
        return None
