"""Measures, wraps and draws text, choosing a font for each run of characters."""

import re
import unicodedata
from collections.abc import Iterator
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from PIL import Image, ImageDraw, ImageFont

from chillbi.window.paint import fonts
from chillbi.window.paint.fonts import Weight

ELLIPSIS = "..."  # CJK fonts draw the single character wide and mid-line
EMOJI_WIDTH = 1.3
MAX_EVEN_LINES = 4  # a longer text reads well as it is

_PICTURE = "[\U0001f000-\U0001faff\u2600-\u27bf\u2b50\u2b55\u231a\u231b\u23e9-\u23fa]"
_MODIFIED = f"(?:{_PICTURE}\ufe0f?[\U0001f3fb-\U0001f3ff\U000e0020-\U000e007f]*|.\ufe0f\u20e3?)"
_EMOJI = f"[\U0001f1e6-\U0001f1ff]{{2}}|{_MODIFIED}(?:\u200d{_MODIFIED})*"
_CLUSTER = re.compile(f"({_EMOJI})|.", re.DOTALL)
_JOINED_SCRIPTS = re.compile("[\u0590-\u109f]")  # Hebrew to Myanmar need a shaping engine


class Style(NamedTuple):
    px: int
    weight: Weight = "regular"


class _Run(NamedTuple):
    text: str
    ink: ImageFont.FreeTypeFont | Image.Image  # a font, or an emoji's picture
    width: float


def measure(text: str, style: Style) -> float:
    return sum(run.width for run in _runs(text, style))


def draw(image: Image.Image, x: float, y: float, text: str, style: Style, colour: str) -> None:
    """Draw one line from `x`, with its capitals centred on `y`."""
    pen = ImageDraw.Draw(image)
    for run in _runs(text, style):
        if isinstance(run.ink, Image.Image):
            corner = (round(x + (run.width - run.ink.width) / 2), round(y - run.ink.height / 2))
            image.alpha_composite(run.ink, corner)
        else:
            pen.text((round(x), round(y + style.px * 0.37)), run.text, colour, run.ink, "ls")
        x += run.width


def shorten(text: str, style: Style, width: float) -> str:
    if measure(text, style) <= width:
        return text
    return _fitting_start(text, style, width - measure(ELLIPSIS, style)).rstrip() + ELLIPSIS


def shorten_middle(text: str, style: Style, width: float) -> str:
    """Cut out the middle of a name, since its end often tells it from similar names."""
    if measure(text, style) <= width:
        return text
    width -= measure(ELLIPSIS, style)
    tail, room = "", width * 0.55
    for cluster in reversed([match[0] for match in _CLUSTER.finditer(text)]):
        if (room := room - _advance(cluster, style)) < 0:
            break
        tail = cluster + tail
    return (
        _fitting_start(text, style, width - measure(tail, style)).rstrip()
        + ELLIPSIS
        + tail.lstrip()
    )


def wrap(text: str, style: Style, width: float, max_lines: int) -> list[str]:
    """Break at spaces, and inside a word only if it is wider than a line."""
    lines: list[str] = []
    rest = " ".join(text.split())
    while rest and len(lines) < max_lines - 1:
        line = _fitting_start(rest, style, width)
        if line != rest and rest[len(line)] != " " and " " in line:
            line = line.rpartition(" ")[0]
        lines.append(line)
        rest = rest[len(line) :].lstrip()
    return [*lines, shorten(rest, style, width)] if rest else lines


def wrap_evenly(text: str, style: Style, width: float, max_lines: int) -> list[str]:
    """Wrap into as many lines as `wrap` would, but make them about equally long."""
    lines = wrap(text, style, width, max_lines)
    words = " ".join(lines).split()
    while 1 < len(lines) <= MAX_EVEN_LINES and (width := width - style.px) > 0:
        narrower = wrap(text, style, width, max_lines)
        if len(narrower) != len(lines) or " ".join(narrower).split() != words:
            break
        lines = narrower
    return lines


def _fitting_start(text: str, style: Style, width: float) -> str:
    """Return the longest start of the text that fits, and at least one character."""
    for cluster in _CLUSTER.finditer(text):
        width -= _advance(cluster[0], style)
        if width < 0 and cluster.start():
            return text[: cluster.start()]
    return text


@lru_cache(maxsize=1024)
def _advance(cluster: str, style: Style) -> float:
    return measure(cluster, style)


def _runs(text: str, style: Style) -> Iterator[_Run]:
    for ink, group in groupby(_pieces(text, style), key=lambda piece: piece[1]):
        parts = [part for part, _ in group]
        if isinstance(ink, Image.Image):
            yield from (_Run(part, ink, style.px * EMOJI_WIDTH) for part in parts)
        else:
            run = "".join(parts)
            font = fonts.load(ink, style.px, shaping=bool(_JOINED_SCRIPTS.search(run)))
            yield _Run(run, font, font.getlength(run))


def _pieces(text: str, style: Style) -> Iterator[tuple[str, fonts.FontFace | Image.Image]]:
    face = fonts.face_for(" ", style.weight) or fonts.BUILT_IN
    for cluster in _CLUSTER.finditer(unicodedata.normalize("NFC", text)):
        first = cluster[0][0]
        if cluster[1] and (picture := _emoji(cluster[0], style.px)):
            yield cluster[0], picture
        elif first.isspace():
            yield " ", face  # the previous face, so that right-to-left words keep their order
        elif unicodedata.category(first) not in ("Cc", "Cf", "Cs") and first != "\ufe0f":
            face = fonts.face_for(first, style.weight) or fonts.BUILT_IN
            yield first, face


@lru_cache(maxsize=64)
def _emoji(cluster: str, px: int) -> Image.Image | None:
    if (font := fonts.emoji_font(cluster[0])) is None:
        return None
    if font.layout_engine == ImageFont.Layout.BASIC:  # it cannot combine an emoji sequence
        cluster = cluster[0]
    _, _, width, height = font.getbbox(cluster, "RGBA")
    large = Image.new("RGBA", (max(1, int(width)), max(1, int(height))))
    ImageDraw.Draw(large).text((0, 0), cluster, "black", font, embedded_color=True)
    large = large.crop(large.getbbox())
    large.thumbnail((px * 1.15, px * 1.15), Image.Resampling.LANCZOS)
    return large
