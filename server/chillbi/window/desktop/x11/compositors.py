"""Follows the windows of Sway, KWin and Hyprland, because XWayland cannot see native ones."""

import os
import socket
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple, Protocol

from chillbi.jsontext import Json
from chillbi.system import sway
from chillbi.terminals import kwin, managers
from chillbi.terminals.hyprland import HyprlandManager
from chillbi.terminals.programs import output_of, parse_json
from chillbi.window.desktop.loop import TkLoop
from chillbi.window.desktop.protocol import Action, ScreenPoint
from chillbi.window.geometry import Rect

TIMEOUT = 0.5  # seconds; short, because the window waits for the answer
_HYPRLAND_EVENTS = (b"activewindowv2>>", b"fullscreen>>", b"workspace>>", b"movewindow>>")
# Centres are shares of the whole desktop, since XWayland's pixels may be smaller than KWin's.
_KWIN_SCRIPT = """
const isSix = Boolean(workspace.windowList);
const all = () => Array.from(isSix ? workspace.windowList() : workspace.clientList());
const isOurs = w => String(w.resourceClass).toLowerCase() === "chillbi";
const isHere = w => w.onAllDesktops || (isSix
    ? w.desktops.includes(workspace.currentDesktop) : w.desktop === workspace.currentDesktop);
const screenOf = w => isSix ? w.output : w.screen;
let active = null;
function report() {
    const now = isSix ? workspace.activeWindow : workspace.activeClient;
    if (!now || !isOurs(now)) active = now ? String(now.internalId) : null;
    const shown = all().filter(w => !w.minimized && isHere(w) && !isOurs(w));
    const covers = (a, b) => a.normalWindow && !a.keepAbove && screenOf(a) === screenOf(b)
        && a.stackingOrder > b.stackingOrder;
    const isInFront = w => String(w.internalId) === active || !shown.some(a => covers(a, w));
    const size = workspace.virtualScreenSize;
    answer([active, shown.filter(w => w.fullScreen && isInFront(w)).map(w => [
        String(w.internalId),
        (w.x + w.width / 2) / size.width,
        (w.y + w.height / 2) / size.height,
    ])]);
}
function follow(w) {
    for (const name of ["fullScreenChanged", "minimizedChanged", "stackingOrderChanged",
                        isSix ? "outputChanged" : "screenChanged"]) {
        if (w[name]) w[name].connect(report);
    }
}
all().forEach(follow);
(isSix ? workspace.windowAdded : workspace.clientAdded).connect(w => { follow(w); report(); });
(isSix ? workspace.windowRemoved : workspace.clientRemoved).connect(report);
(isSix ? workspace.windowActivated : workspace.clientActivated).connect(report);
workspace.currentDesktopChanged.connect(report);
report();
"""


class Front(NamedTuple):
    """Windows are named by the handles that `chillbi.terminals` has for them."""

    active: str | None
    full_screen: Sequence[tuple[str, ScreenPoint]]  # each one in sight, with its centre


class Compositor(Protocol):
    def front(self, desktop: Rect) -> Front | None:
        """Return None if the compositor has not answered. `desktop` spans all the monitors."""


def follow(loop: TkLoop, on_change: Action) -> Compositor | None:
    """Start following this desktop's compositor, if it is one that tells of its windows."""
    with suppress(OSError):
        manager = managers.compositor()
        if isinstance(manager, HyprlandManager):
            return _Hyprland(loop, on_change)
        if isinstance(manager, kwin.KWinManager):
            return _KWin(loop, on_change)
        if manager:
            return _Sway(loop, on_change)
    return None


class _Sway:
    def __init__(self, loop: TkLoop, on_change: Action) -> None:
        self._loop, self._on_change = loop, on_change
        self._client = sway.SwayClient(os.environ["SWAYSOCK"], TIMEOUT)
        self._events = self._client.subscribe("window", "workspace")
        loop.on_readable(self._events.fileno(), self._read_event)

    def front(self, desktop: Rect) -> Front | None:
        nodes = self._client.nodes()
        active = next((str(node["id"]) for node in nodes if node.get("focused")), None)
        # Only windows have `visible`, which leaves out workspaces: they claim to be full screen.
        filling = [node for node in nodes if node.get("fullscreen_mode") and node.get("visible")]
        centres = [(str(n["id"]), Rect(*map(n["rect"].get, Rect._fields)).centre) for n in filling]
        return Front(active, centres) if nodes else None

    def _read_event(self) -> None:
        try:
            if sway.read_message(self._events).get("change") != "title":
                self._on_change()
        except (OSError, ValueError):  # a closed socket would be readable for ever
            self._loop.stop_reading(self._events.fileno())
            self._events.close()


class _KWin:
    def __init__(self, loop: TkLoop, on_change: Action) -> None:
        self._loop, self._on_change = loop, on_change
        self._script = kwin.LastingScript(_KWIN_SCRIPT)
        loop.on_readable(self._script.descriptor, self._read_answers)

    def front(self, desktop: Rect) -> Front | None:
        if self._script.answer is None:
            return None
        active, filling = self._script.answer
        width, height = desktop[2:]
        return Front(active, [(name, (int(x * width), int(y * height))) for name, x, y in filling])

    def _read_answers(self) -> None:
        before = self._script.answer
        if not self._script.read():
            self._loop.stop_reading(self._script.descriptor)
        if self._script.answer != before:
            self._on_change()


class _Hyprland:
    def __init__(self, loop: TkLoop, on_change: Action) -> None:
        self._loop, self._on_change = loop, on_change
        runtime, instance = os.getenv("XDG_RUNTIME_DIR"), os.getenv("HYPRLAND_INSTANCE_SIGNATURE")
        self._events = socket.socket(getattr(socket, "AF_UNIX"))  # noqa: B009 (not on Windows)
        self._events.settimeout(TIMEOUT)
        self._events.connect(f"{runtime}/hypr/{instance}/.socket2.sock")
        loop.on_readable(self._events.fileno(), self._read_events)

    def front(self, desktop: Rect) -> Front | None:
        clients, monitors, active = (
            parse_json(output_of("hyprctl", "-j", subject))
            for subject in ("clients", "monitors", "activewindow")
        )
        if clients is None or monitors is None:
            return None
        in_sight = [monitor["activeWorkspace"]["id"] for monitor in monitors]
        centres = [
            (client["address"], Rect(*client["at"], *client["size"]).centre)
            for client in clients
            if _fills_its_monitor(client) and client["workspace"]["id"] in in_sight
        ]
        return Front((active or {}).get("address"), centres)

    def _read_events(self) -> None:
        events = b""
        with suppress(OSError):
            events = self._events.recv(65536)
        if not events:  # a closed socket would be readable for ever
            self._loop.stop_reading(self._events.fileno())
            self._events.close()
        elif any(name in events for name in _HYPRLAND_EVENTS):
            self._on_change()


def _fills_its_monitor(client: Json) -> bool:
    """Return whether Hyprland's window is full screen. Mode 1 is a maximised one."""
    mode = client["fullscreen"]  # in older releases a flag, with the mode under another key
    return bool(mode) and client.get("fullscreenMode", mode) != 1
