"""Talks to a macOS terminal by AppleScript. Values are passed as arguments, never as source."""

from typing import ClassVar

from chillbi.terminals.programs import run
from chillbi.terminals.tab import TerminalTab

_PROMPT_SECONDS = 30  # the first script waits while macOS asks the user to allow it

# The applications that have obeyed a script of this process, so that another brings no prompt.
_allowed: set[str] = set()


class ScriptedTab(TerminalTab):
    """A tab that its terminal's scripts know by its tty."""

    REACHES = "the exact tab, once you allow it under Privacy & Security, Automation"
    SELECT: ClassVar[str]  # takes the tab's key, and returns "selected" if it finds the tab
    FOCUSED: ClassVar[str]  # returns the key of the tab that has the focus, if any

    def key(self) -> str | None:
        return self.lineage.tty

    def select(self) -> bool:
        key = self.key()
        return key is not None and self.tell(self.SELECT, key) == "selected"

    def ask_focus(self) -> bool | None:
        if self.NAME not in _allowed or (focused := self.tell(self.FOCUSED)) is None:
            return None
        return bool(focused) and focused == self.key()

    def tell(self, script: str, *arguments: str) -> str | None:
        """Run a script. The first one for an application may bring up macOS's prompt."""
        command = ("osascript", "-e", script, "--", *arguments)
        answer = run(*command) if self.NAME in _allowed else run(*command, seconds=_PROMPT_SECONDS)
        if answer is None:
            _allowed.discard(self.NAME)
            return None
        _allowed.add(self.NAME)
        return answer.removesuffix("\n")
