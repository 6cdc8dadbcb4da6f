"""When the pet and its panels leave the screen."""

from collections.abc import Callable

from chillbi.rules.sessions.activity import IN_TURN, Activity
from chillbi.window.desktop.timers import Timer
from chillbi.window.geometry import Rect
from chillbi.window.model.context import WindowContext
from chillbi.window.model.full_screens import FullScreens
from chillbi.window.model.prefs import Setting
from chillbi.window.model.sessions import SpecialState, state_of
from chillbi.window.model.words import Phrase
from chillbi.wire.messages import Show
from chillbi.wire.snapshot import SessionRow

AWAY_SECONDS = 60 * 60
LINGER_SECONDS = 10  # after the last reason to show, when it shows only for agents

OVER_FULL_SCREEN = Setting(
    "over_full_screen",
    False,
    Phrase("Stay over full-screen windows", "전체 화면에서도 표시"),
    note=Phrase("Otherwise only when an agent needs you", "끄면 확인이 필요할 때만 나타나요"),
)
ONLY_FOR_AGENTS = Setting(
    "only_for_agents",
    False,
    Phrase("Show only for agents", "에이전트가 있을 때만 표시"),
    note=Phrase("While one is busy or waiting for you", "작업 중이거나 답을 기다릴 때만 보여요"),
    page="agents",
)


class Visibility:
    def __init__(
        self, context: WindowContext, full_screens: FullScreens, pet_screen: Callable[[], Rect]
    ) -> None:
        self._context, self._full_screens, self._pet_screen = context, full_screens, pet_screen
        self._away = Timer(context.loop, self._come_back)
        self._away_until = 0.0  # by the wall clock, since the loop's may stop while a laptop sleeps
        self._linger = Timer(context.loop, context.changed)
        self._was_wanted = True
        self._hides_for_full_screen = False
        context.voice.is_muted = lambda: self.is_away
        context.hub.on(Show, lambda _: self._come_back())
        context.hub.watch(lambda _: self.is_away)

    @property
    def is_away(self) -> bool:
        """Whether the user has hidden the pet for an hour. Only the user ends that early."""
        return self._away.running and self._context.wall_time() < self._away_until

    def go_away(self) -> None:
        self._away.start(AWAY_SECONDS)
        self._away_until = self._context.wall_time() + AWAY_SECONDS
        self._context.dialog_opened("")  # this closes any open dialog
        self._context.changed()

    def update(self) -> None:
        """Set `pet_is_hidden`."""
        context = self._context
        self._check_full_screen()
        is_unwanted = self._is_unwanted()
        is_needed = context.view.agents.activity == Activity.NEEDS_YOU or context.is_summoned
        context.pet_is_hidden = self.is_away or (
            not is_needed and (self._hides_for_full_screen or is_unwanted)
        )
        if context.pet_is_hidden:
            context.hover.reset()
            context.voice.drop_unimportant()

    def _is_unwanted(self) -> bool:
        context = self._context
        in_use = context.hover.active or context.taken.keys() & {"dialog", "menu", "popup"}
        wanted = bool(
            not context.prefs[ONLY_FOR_AGENTS]
            or in_use
            or any(map(_is_active, context.view.agents.sessions))
            or (context.voice.speech and context.voice.speech.icon)  # the news of a session
        )
        if self._was_wanted and not wanted:
            self._linger.start(LINGER_SECONDS)
        self._was_wanted = wanted
        return not (wanted or self._linger.running)

    def _come_back(self) -> None:
        self._away.cancel()
        self._was_wanted = True
        self._context.cue("wake")
        self._context.changed()

    def _check_full_screen(self) -> None:
        """Decide whether to step aside. While a window is being checked, a hidden pet stays so."""
        screen, full_screens = self._pet_screen(), self._full_screens
        is_covered = not self._context.prefs[OVER_FULL_SCREEN] and any(
            window.is_active and window.monitor.overlap(screen)
            for window in full_screens.non_terminals
        )
        if not (is_covered and full_screens.is_checking):
            self._hides_for_full_screen = is_covered


def _is_active(session: SessionRow) -> bool:
    if session.background:
        return session.activity == Activity.NEEDS_YOU
    return state_of(session) in (*IN_TURN, SpecialState.QUESTION, SpecialState.DIED)
