"""What `chillbi doctor` says of its own terminal, and of those that the open sessions run in."""

import os
from collections.abc import Iterable, Iterator

from chillbi.checkup import Finding
from chillbi.terminals import kinds, managers
from chillbi.terminals.finding import Locatable, Survey, ancestry, family_of
from chillbi.terminals.tab import TerminalTab


def check(sessions: Iterable[Locatable]) -> Iterator[Finding]:
    families = [ancestry(os.getpid()), *(family_of(each) for each in sessions if not each.host)]
    with managers.current() as manager:
        survey = Survey(manager)
        places = (kinds.locate(survey, family, "", None) for family in families if family)
        tabs = (tab for place in places for tab in kinds.outer_tabs(place) if tab.NAME)
        yield from dict.fromkeys(map(_judge, tabs))


def _judge(tab: TerminalTab) -> Finding:
    if advice := tab.advise():
        return Finding("terminal", "warning", f"{tab.NAME}: {advice.obstacle}", advice.fix)
    if tab.survey.hides_windows and not (tab.owned or tab.RAISES_ITSELF):
        detail = f"{tab.NAME}: this desktop lets nothing raise its Wayland windows"
        return Finding("terminal", "warning", detail, "Set it to use X11, and restart it.")
    return Finding("terminal", "ok", f"{tab.NAME}: a click reaches {tab.REACHES}")
