"""The speech bubble."""

from typing import NamedTuple

from chillbi.sprites.palette import INK, MUTED
from chillbi.window.kit.balloon import Balloon
from chillbi.window.model.speech import Speech
from chillbi.window.paint.fonts import Weight
from chillbi.window.paint.sheet import Sheet

MAX_CHARACTERS = 600
PADDING = 17
ICON = 38  # with the gap after it
OWN_WORDS = "#B04A68"


class _Line(NamedTuple):
    text: str
    size: float
    weight: Weight
    colour: str


class BubblePanel(Balloon):
    name = "bubble"
    kind = "speech"

    def facts(self) -> object:
        speech = self.model.voice.speech
        if speech and "question" in self.model.taken and not speech.despite_quiet:
            return None
        return speech

    def shown(self) -> None:
        self.model.voice.note_shown(True)

    def hidden(self) -> None:
        self.model.voice.note_shown(False)

    def draw(self) -> Sheet:
        speech = self.model.voice.speech
        assert speech is not None
        indent = ICON - 4 if speech.icon else 0
        room = self.max_width - 2 * PADDING - indent
        lines = self._lines(speech, room)
        widest = max((self.measure(*line[:3]) for line in lines), default=0)
        height = 22 + sum(line.size + 6 for line in lines)
        sheet, y = self.balloon(max(50, min(room, widest + 1)) + 2 * PADDING + indent, height)
        sheet.spot("bubble", (0, y, sheet.width, height), self.model.voice.click)
        if speech.icon:
            sheet.icon(speech.icon, (PADDING + 11, y + min(height / 2, 32)), 30)
        y += 11
        for text, size, weight, colour in lines:
            middle, y = y + size / 2 + 3, y + size + 6
            if speech.icon:
                at = (PADDING + indent, middle)
                sheet.text(at, text, size, weight, colour, limit=room + 4, keep_end=True)
            else:
                sheet.text((sheet.width / 2, middle), text, size, weight, colour, align="centre")
        return sheet

    def _lines(self, speech: Speech, room: float) -> list[_Line]:
        text = speech.text[:MAX_CHARACTERS]
        size = 16 if len(text) <= 60 or speech.icon else 14
        heading = [text] if speech.icon else self.wrap(text, size, "bold", room, 16)
        if speech.is_list:
            notes = []
            for name, *details in (item.split("\t") for item in speech.note.split("\n")):
                notes.append(_Line(name, 13, "bold", INK))
                notes += [_Line(detail, 13, "regular", MUTED) for detail in details]
        else:
            notes = [
                _Line(line, 13, "regular", MUTED)
                for paragraph in speech.note[:MAX_CHARACTERS].split("\n")
                for line in self.wrap(paragraph, 13, "regular", room, 14)
            ]
        own_words = self.wrap(speech.line, 13, "regular", room, 3)
        return [
            *(_Line(line, size, "bold", INK) for line in heading),
            *notes[:14],
            *(_Line(line, 13, "regular", OWN_WORDS) for line in own_words),
        ]
