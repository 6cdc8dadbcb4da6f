"""Selects and raises a tab of kitty, if the user has allowed remote control over a socket."""

from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from chillbi.terminals.programs import parse_json, run
from chillbi.terminals.tab import Advice, TerminalTab

_SETTINGS = "`allow_remote_control socket-only` and `listen_on unix:${XDG_RUNTIME_DIR}/kitty`"


class _Split(NamedTuple):
    """One split of a tab, which kitty calls a window."""

    id: int
    window_id: int | None
    has_focus: bool


class KittyTab(TerminalTab):
    NAME, PROGRAM = "kitty", "kitty"

    def select(self) -> bool:
        if self._split is None:
            return False
        self._send("focus-window", f"--match=id:{self._split.id}")
        return self.await_focus()

    def ask_focus(self) -> bool | None:
        split = self._find_split()
        return None if split is None else split.has_focus

    def advise(self) -> Advice | None:
        if self.survey.hides_windows and not self.owned:
            fix = f"Put `linux_display_server x11`, {_SETTINGS} in kitty.conf, and restart it."
            return Advice("this desktop lets nothing raise its Wayland windows", fix)
        if self._split is None:
            fix = f"Put {_SETTINGS} in kitty.conf, and restart it. On macOS, use ${{TMPDIR}}."
            return Advice("a click raises its window, but selects no tab", fix)
        return None

    def window_id(self) -> int | None:
        return self._split.window_id if self._split else super().window_id()

    @cached_property
    def _split(self) -> _Split | None:
        return self._find_split()

    def _find_split(self) -> _Split | None:
        # By its process, since the socket may be that of another kitty, which started this one.
        pids = {process.pid for process in self.lineage.inside}
        for window in parse_json(self._send("ls") or "") or ():
            for tab in window["tabs"]:
                for split in tab["windows"]:
                    if split["pid"] in pids:
                        has_focus = all(each["is_focused"] for each in (window, tab, split))
                        return _Split(split["id"], window.get("platform_window_id"), has_focus)
        return None

    def _send(self, *command: str) -> str | None:
        if not (socket := self.lineage.variable("KITTY_LISTEN_ON")).startswith("unix:"):
            return None
        program = self.lineage.executable()
        is_kitty = program and Path(program).name == "kitty"  # it may run as a Python script
        return run(program if program and is_kitty else "kitty", "@", f"--to={socket}", *command)
