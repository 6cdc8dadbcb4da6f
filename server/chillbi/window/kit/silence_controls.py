"""A row's buttons for snoozing and muting, and the mark that shows either."""

import time
from functools import partial
from typing import NamedTuple

from chillbi.sprites.palette import MUTED
from chillbi.window.kit.panel import Panel
from chillbi.window.model.model import Model
from chillbi.window.model.silencing import SNOOZE_SECONDS
from chillbi.window.model.words import Phrase
from chillbi.window.paint.sheet import Sheet, SheetPoint

BUTTONS_HEIGHT = 34
BUTTON_WIDTH = 176

SNOOZE = Phrase("Snooze {time}", "{time} 동안 조용히")
END_SNOOZE = Phrase("End the snooze", "다시 알림 받기")
MUTE = Phrase("Mute the project", "프로젝트 알림 끄기")
UNMUTE = Phrase("Unmute the project", "프로젝트 알림 켜기")
IS_MUTED = Phrase("muted", "알림 꺼짐")
SNOOZED_UNTIL = Phrase("until {clock}", "{clock}까지")


class Silence(NamedTuple):
    can_mute: bool  # it has a project
    is_muted: bool
    snoozed_until: str  # a time of day, or ""


def silence_of(model: Model, session_id: str) -> Silence:
    session = model.view.agents.find(session_id)  # a shown row has no project while presenting
    if session is None:
        return Silence(False, False, "")
    until = model.silencing.snoozed_until(session)
    clock = time.strftime("%H:%M", time.localtime(until)) if until and until < 1e10 else ""
    return Silence(bool(session.project), model.silencing.is_muted(session), clock)


def draw_mark(sheet: Sheet, model: Model, silence: Silence, right: SheetPoint) -> float:
    """Draw the mark of a muted or snoozed row leftwards from a point, and return its width."""
    if silence.is_muted:
        icon, text = "mute", model.words(IS_MUTED)
    elif silence.snoozed_until:
        icon, text = "moon", model.words(SNOOZED_UNTIL, clock=silence.snoozed_until)
    else:
        return 0
    used = sheet.text(right, text, 12, "bold", MUTED, align="right")
    sheet.icon(icon, (right[0] - used - 11, right[1]), 16)
    return used + 28


def draw_buttons(
    sheet: Sheet, panel: Panel, session_id: str, silence: Silence, corner: SheetPoint
) -> None:
    (x, y), words, silencing = corner, panel.words, panel.model.silencing
    snooze = END_SNOOZE if silence.snoozed_until else SNOOZE
    buttons = [("snooze", "S", snooze, silencing.toggle_snooze)]
    if silence.can_mute:
        buttons.append(("mute", "M", UNMUTE if silence.is_muted else MUTE, silencing.toggle_mute))
    for name, key, phrase, toggle in buttons:
        label = words(phrase, time=words.duration(SNOOZE_SECONDS))
        label += f" ({key})" * (panel.kind == "dialog")  # the hover card gets no keys
        box = x, y, BUTTON_WIDTH, 26
        sheet.button(f"{name}:{session_id}", box, label, partial(toggle, session_id))
        x += BUTTON_WIDTH + 8
