"""What the user can ask for, from the toolbar, the menu or the keyboard."""

from collections.abc import Callable
from contextlib import suppress
from itertools import cycle
from typing import NamedTuple

from chillbi.jsontext import Json
from chillbi.launch import presence
from chillbi.rules.sessions.activity import Activity
from chillbi.window.desktop.protocol import Action, ScreenPoint
from chillbi.window.model.context import Command, WindowContext
from chillbi.window.model.settings import PRESENTING, QUIET
from chillbi.window.model.speech import INTRODUCING, REPLY, Speech
from chillbi.window.model.words import Phrase

RESTFUL_BREAKS = (  # without the evening ones: chimaek, company_dinner and leave_work
    "take_a_break",
    "watch_netflix",
    "show_meme",
    "bathroom_break",
    "coffee_mission",
    "urgent_call",
    "deep_thinking",
    "email_organizing",
)

PET = Phrase("Pet", "쓰다듬기")
BREAK = Phrase("Take a break (stress: {n})", "잠깐 쉬기 (스트레스 {n})")
PULL_FREE = Phrase("Free pull", "무료 뽑기")
PULL_TICKETS = Phrase("Pull (tickets: {n})", "뽑기 (티켓 {n}장)")
QUIET_ON = Phrase("Quiet mode", "조용히 모드")
QUIET_OFF = Phrase("Leave quiet mode", "조용히 모드 끄기")
PRESENT = Phrase("Presenting", "발표 모드")
STOP_PRESENTING = Phrase("Stop presenting", "발표 모드 끄기")
QUIT = Phrase("Quit", "종료")
BOSS_WATCHES = Phrase("Shh, the boss is watching!", "쉿, 부장님이 보고 있어요!")
NO_TICKETS = Phrase("No tickets left", "티켓이 없어요")
FREE_IN = Phrase("Next free pull in {time}", "무료 뽑기까지 {time}")
PLAIN_LINES = (
    Phrase("Hello!", "안녕하세요!"),
    Phrase("That tickles.", "간지러워요."),
    Phrase("I'm right here.", "나 여기 있어요."),
)


class CommandEntry(NamedTuple):
    """A command, with its place in the menu and on the toolbar."""

    order: int
    key: str
    icon: str
    label: Phrase | Callable[[], str]
    action: Action
    shortcut: str = ""
    on_toolbar: bool = True


class Commands:
    def __init__(self, context: WindowContext) -> None:
        self._context = context
        self._breaks = cycle(RESTFUL_BREAKS)
        self.pull_is_blocked = False  # while a capsule is still closed
        self._entries = [
            CommandEntry(10, "pet", "heart", PET, self.pet, "ctrl+p"),
            CommandEntry(20, "break", "cup", self._break_label, self.take_break, "ctrl+b"),
            CommandEntry(30, "pull", "ticket", self.pull_label, self.pull, "ctrl+g"),
            CommandEntry(60, "quiet", "moon", self._quiet_label, self.toggle_quiet, "ctrl+m"),
            CommandEntry(
                65,
                "presenting",
                "presenting",
                self._presenting_label,
                self.toggle_presenting,
                on_toolbar=False,
            ),
            CommandEntry(100, "quit", "power", QUIT, self.quit, "ctrl+q", on_toolbar=False),
        ]

    def add(self, entry: CommandEntry) -> None:
        self._entries = sorted([*self._entries, entry], key=lambda entry: entry.order)

    def for_toolbar(self) -> list[Command]:
        return [self._command(entry) for entry in self._entries if entry.on_toolbar]

    def open_menu(self, at: ScreenPoint) -> None:
        self._context.menu_asked([self._command(entry) for entry in self._entries], at)

    def press(self, key: str) -> None:
        """Run the command that has this shortcut, if there is one."""
        for entry in self._entries:
            if key and entry.shortcut == key:
                self._context.menu_asked((), (0, 0))
                entry.action()

    def pet(self) -> None:
        context = self._context
        context.cue("poked")
        context.voice.withdraw(INTRODUCING)
        if not context.hub.send("poke_pet"):
            return
        context.voice.play("poke", important=True)
        if context.view.agents.activity != Activity.NEEDS_YOU:
            context.voice.say(
                Speech(context.line("petted", PLAIN_LINES), topic=REPLY), at_once=True
            )

    def take_break(self) -> None:
        context = self._context
        if context.view.shift.delay_seconds_left > 0:
            context.voice.explain(context.words(BOSS_WATCHES))
        else:
            context.hub.send(next(self._breaks))

    def pull(self, action: str = "pull_gacha", /, **arguments: object) -> None:
        if not self.pull_is_blocked:
            self._context.hub.send(action, None, self._explain_no_pull, **arguments)

    def pull_label(self) -> str:
        gacha, words = self._context.view.gacha, self._context.words
        return words(PULL_FREE) if gacha.has_free_pull else words(PULL_TICKETS, n=gacha.tickets)

    def toggle_quiet(self) -> None:
        self._context.change(QUIET, not self._context.prefs[QUIET])

    def toggle_presenting(self) -> None:
        self._context.change(PRESENTING, not self._context.is_presenting)

    def quit(self) -> None:
        with suppress(OSError):
            presence.mark_closed(self._context.home)
        self._context.loop.quit()

    def _command(self, entry: CommandEntry) -> Command:
        label = entry.label() if callable(entry.label) else self._context.words(entry.label)
        return Command(entry.key, entry.icon, label, entry.action)

    def _break_label(self) -> str:
        return self._context.words(BREAK, n=self._context.view.shift.stress)

    def _quiet_label(self) -> str:
        return self._context.words(QUIET_OFF if self._context.prefs[QUIET] else QUIET_ON)

    def _presenting_label(self) -> str:
        return self._context.words(STOP_PRESENTING if self._context.is_presenting else PRESENT)

    def _explain_no_pull(self, result: Json) -> None:
        context, words = self._context, self._context.words
        if "next_free_in_seconds" in result:
            wait = words.duration(result["next_free_in_seconds"])
            context.voice.explain(words(NO_TICKETS), words(FREE_IN, time=wait))
        else:
            context.hub.explain_refusal(result)
