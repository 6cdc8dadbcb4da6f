"""Talks to a macOS terminal by AppleScript. Values are passed as arguments, never as source."""

from typing import ClassVar

from chillbi.terminals.programs import run
from chillbi.terminals.tab import TerminalTab

_PROMPT_SECONDS = 30  # the first script waits while macOS asks the user to allow it

# A `tell` would start an application that has quit, and iTerm2's sessions outlive it. An
# application that is named by its id and is not installed is an error, and brings up no dialog.
_SCRIPT = """
on run argv
    if application id "{application}" is not running then error "It is not running."
    tell application id "{application}"
{body}
    end tell
    return ""
end run
"""

# The applications that have obeyed a script of this process, so that another brings no prompt.
_allowed: set[str] = set()


class ScriptedTab(TerminalTab):
    """Scripts select this kind of tab by a key, which is its tty unless a subclass has another."""

    REACHES = "the exact tab, once you allow it under Privacy & Security, Automation"
    APPLICATION: ClassVar[str]  # its bundle's id
    SELECT: ClassVar[str]  # takes the tab's key, and returns "selected" if it finds the tab
    FOCUSED: ClassVar[str]  # returns the key of the tab that has the focus, if any

    @classmethod
    def script(cls, body: str) -> str:
        """Return a whole script that tells the application these statements."""
        return _SCRIPT.format(application=cls.APPLICATION, body=body)

    def key(self) -> str | None:
        return self.lineage.tty

    def select(self) -> bool:
        key = self.key()
        return key is not None and self.tell(self.SELECT, key) == "selected"

    def ask_focus(self) -> bool | None:
        answers = self.survey.focused_tabs
        if self.NAME in _allowed and self.NAME not in answers:
            # With no window, or Settings in front, it is an error, which is not a refusal.
            answers[self.NAME] = self.tell(f"try{self.FOCUSED}end try")
        if (focused := answers.get(self.NAME)) is None:
            return None
        return bool(focused) and focused == self.key()

    def tell(self, body: str, *arguments: str) -> str | None:
        """Run statements in the application. The first time may bring up macOS's prompt."""
        command = ("osascript", "-e", self.script(body), "--", *arguments)
        answer = run(*command) if self.NAME in _allowed else run(*command, seconds=_PROMPT_SECONDS)
        if answer is None:
            _allowed.discard(self.NAME)
            return None
        _allowed.add(self.NAME)
        return answer.removesuffix("\n")
