"""Lists the terminals and multiplexers that Chillbi knows, and finds the one that a process is in.

Variables leak from a terminal to any other that it starts, so only the ancestry decides.
"""

import re
from collections.abc import Iterator, Sequence

from chillbi.system.processes import Process, environment
from chillbi.terminals import ttys
from chillbi.terminals.finding import Lineage, Survey, ancestry
from chillbi.terminals.kinds import (
    editors,
    ghostty,
    gnome_terminal,
    iterm2,
    kitty,
    konsole,
    screen,
    terminal_app,
    tilix,
    tmux,
    warp,
    wezterm,
    zellij,
)
from chillbi.terminals.pane import Pane
from chillbi.terminals.tab import TerminalTab

KINDS: tuple[type[TerminalTab] | type[Pane], ...] = (
    tmux.TmuxPane,
    screen.ScreenPane,
    zellij.ZellijPane,
    gnome_terminal.GnomeTerminalTab,
    konsole.KonsoleTab,
    kitty.KittyTab,
    tilix.TilixTab,
    iterm2.Iterm2Tab,
    terminal_app.TerminalAppTab,
    ghostty.GhosttyTab,
    wezterm.WezTermTab,
    warp.WarpTab,
    editors.VsCodeTab,
    editors.CursorTab,
)


def locate(
    survey: Survey, family: Sequence[Process], project: str, window_id: int | None
) -> TerminalTab | Pane:
    """Return the tab or the pane that the first of these processes runs in."""
    family = ttys.without_launcher(survey.ttys, family)
    # The first process is skipped because it may be a client, which has its server's name.
    for depth, process in enumerate(family[1:], 1):
        for kind in KINDS:
            if re.fullmatch(kind.PROGRAM, process.name.removesuffix(".exe"), re.IGNORECASE):
                return kind(Lineage(survey, project, window_id, family, depth))
        if any(window.pid == process.pid for window in survey.listed.windows):
            break
    return TerminalTab(Lineage(survey, project, window_id, family, len(family)))


def locate_clients(pane: Pane) -> Iterator[tuple[int, TerminalTab | Pane]]:
    """Yield each client of a multiplexer, and the tab or the outer pane that it runs in."""
    for client in pane.clients() or ():
        window_id = environment(client).get("WINDOWID", "")
        number = int(window_id) if window_id.isdecimal() else None
        outer = locate(pane.lineage.survey, ancestry(client), pane.lineage.project, number)
        if isinstance(outer, Pane):
            outer.inner_servers = (*pane.inner_servers, pane.server)
            if outer.server in outer.inner_servers:  # it was attached from inside itself
                continue
        yield client, outer


def outer_tabs(place: TerminalTab | Pane) -> Iterator[TerminalTab]:
    """Yield the tab itself, or each tab that a multiplexer is attached in."""
    if isinstance(place, TerminalTab):
        yield place
    else:
        for _, outer in locate_clients(place):
            yield from outer_tabs(outer)
