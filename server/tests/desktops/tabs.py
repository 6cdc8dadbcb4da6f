"""Real terminals with agents in their tabs, on a desktop and a bus of the test's own."""

import json
import os
import re
import shlex
import signal
import sys
from itertools import count
from pathlib import Path

import psutil
from PIL import Image

from chillbi.terminals import SessionLocation
from tests.desktops.sessions import HEIGHT, WIDTH, Session
from tests.support import CHILLBI, SERVER_DIR, kill, wait_until

AGENT = Path(__file__).with_name("tab_agent.py")
MULTIPLEXERS = ("tmux", "screen", "zellij")
START_SECONDS = 90  # a terminal's first start reads many libraries, and may draw in software
# Each new tab runs this in place of a shell.
SHELL = "mv next-command command-$$ && . ./command-$$"
SETTINGS = """
[org/gnome/terminal/legacy]
shell-integration-enabled={search_provider}
[com/gexperts/Tilix]
warn-vte-config-issue=false
[com/gexperts/Tilix/profiles/2b7c4080-0ddd-46c5-8f23-563fd3ba789d]
use-custom-command=true
custom-command='{shell}'
[org/gnome/desktop/interface]
enable-animations=false
cursor-blink=false
enable-hot-corners=false
[org/gnome/shell]
welcome-dialog-last-shown-version='999'
"""


class TabbedDesktop(Session):
    """An empty desktop: `openbox` on X11, or `gnome` (GNOME Shell) or `kwin` on Wayland."""

    def __init__(self, name, *, search_provider=False, accessibility=True):
        super().__init__(name)
        self.sessions = {}
        self._search_provider, self._accessibility = search_provider, accessibility
        self._words = (f"word{number}" for number in count())

    def agent(self, name):
        return [sys.executable, "-I", "-S", str(AGENT), str(self.folder), name]

    def queue(self, *command):
        """Set what the next new tab runs."""
        (self.folder / "next-command").write_text(shlex.join(map(str, command)))

    def wait_for_agent(self, name):
        note = self.folder / f"{name}.pid"
        wait_until(note.exists, f"the agent {name}", START_SECONDS)
        self.callback(kill, pid := int(note.read_text()))
        self.sessions[name] = SessionLocation(name, name, pid)

    def end_server_of(self, name):
        """End an agent's multiplexer with the desktop, whose process groups it has left."""
        parents = psutil.Process(self.sessions[name].pid).parents()
        server = next(each for each in parents if each.name().startswith(MULTIPLEXERS))
        self.callback(kill, server.pid)

    def open_terminal(self, name, *command):
        self._need(command[0])
        self.queue(*self.agent(name))
        self.start(*command)
        self.wait_for_agent(name)
        self.wait_for_keyboard(name)

    def open_by_key(self, key, name):
        self.queue(*self.agent(name))
        self.xdotool("key", key)
        self.wait_for_agent(name)
        self.wait_for_keyboard(name)

    def open_running(self, *command):
        """Open a tab that runs a multiplexer, and not an agent."""
        self.queue(*command)
        self.xdotool("key", "ctrl+shift+t")

    def open_six_tabs(self, *command):
        """Open a1 to a3 in one window and b1 to b3 in another, as a user does."""
        self.open_terminal("a1", *command)
        for name in ("a2", "a3", "b1", "b2", "b3"):
            self.open_by_key("ctrl+shift+n" if name == "b1" else "ctrl+shift+t", name)

    def type_a_line(self):
        """Type a new word, and return a function that names the agents that have read it."""
        word = next(self._words)
        self.xdotool("type", f"{word}\n")
        logs = list(self.folder.glob("*.typed"))
        return lambda: [log.stem for log in logs if f"{word}\n" in log.read_text()]

    def who_has_the_keyboard(self):
        """Return the agent that reads what is typed, and check that its tab is on the screen."""
        self.move(WIDTH - 10, HEIGHT - 10)  # or the pet's hover card may cover the terminal
        self.xdotool("type", "flash\n")
        wait_until(self._shows_flash, "the tab with the keyboard to be on the screen")
        (name,) = wait_until(self.type_a_line(), "the typed line")
        wait_until(lambda: not self._shows_flash(), "the flash to end")
        return name

    def _shows_flash(self):
        colours = self.screenshot().resize((160, 90), Image.Resampling.NEAREST).getcolors(160 * 90)
        return any(number > 20 and min(r, b) > 2 * g + 60 for number, (r, g, b) in colours)

    def wait_for_keyboard(self, *names):
        lines = []

        def has_arrived():
            lines.append(self.type_a_line())
            self.xdotool("sleep", 0.1)
            return any(set(names) & set(readers()) for readers in lines)

        wait_until(has_arrived, f"one of {names} to have the keyboard", START_SECONDS)

    def report(self, name, event, home):
        payload = {"hook_event_name": event, "session_id": name, "cwd": f"/code/{name}"}
        variables = {"CHILLBI_HOME": str(home), "PYTHONPATH": str(SERVER_DIR)}
        hook = {"command": [*CHILLBI, "hook"], "payload": json.dumps(payload), "env": variables}
        (self.folder / f"{name}.hook").write_text(json.dumps(hook))
        os.kill(self.sessions[name].pid, signal.SIGUSR1)

    def focus_terminal(self):
        """Do nothing, since the test opens its own terminals."""

    def _start_terminal(self):
        """Do nothing, since the test opens its own terminals."""

    def _start_openbox(self):
        self._start_buses()
        super()._start_openbox()

    def _start_kwin(self):
        self._start_buses()
        own = self.environment
        super()._start_kwin()  # which has a session bus of its own
        self.environment = own | self.environment | {"QT_QPA_PLATFORM": "wayland"}

    def _start_gnome(self):
        self._need("gnome-shell", "Xwayland")
        self._start_buses()
        size = f"MUTTER_DEBUG_DUMMY_MODE_SPECS={WIDTH}x{HEIGHT}"
        self.start("env", size, "gnome-shell", "--wayland", "--nested", "--sm-disable")
        log = self.folder / "log"
        wait_until(lambda: b"GNOME Shell started" in log.read_bytes(), "GNOME Shell", START_SECONDS)
        display = re.search(rb"public X11 display (:\d+)", log.read_bytes())[1].decode()
        self.environment |= {
            "DISPLAY": display,
            "XAUTHORITY": str(next(self.folder.glob(".mutter-Xwaylandauth.*"))),
            "WAYLAND_DISPLAY": "wayland-0",
            "XDG_CURRENT_DESKTOP": "GNOME",
        }
        self._need("dbus-update-activation-environment")  # the bus starts GNOME Terminal's server
        self.start("dbus-update-activation-environment", "--all").wait()
        self.move(WIDTH // 2, HEIGHT // 2)
        self.xdotool("windowfocus", self.xdotool("getmouselocation").split("window:")[1])
        self.xdotool("key", "Escape")  # it starts in the overview

    def _start_buses(self):
        self._need("dbus-daemon", "gdbus")
        self.shell = self.script("shell", SHELL)
        settings = self.folder / ".config" / "glib-2.0" / "settings" / "keyfile"
        settings.parent.mkdir(parents=True)
        search_provider = json.dumps(self._search_provider)
        settings.write_text(SETTINGS.format(search_provider=search_provider, shell=self.shell))
        self.environment |= {
            "SCREENDIR": str(self.folder / "screens"),
            "SHELL": str(self.shell),
            "GSETTINGS_BACKEND": "keyfile",
            # GNOME's IBus delays a key but not its modifiers, so Ctrl+Shift+T may arrive as Ctrl+T.
            "GTK_IM_MODULE": "gtk-im-context-simple",
            "LIBGL_ALWAYS_SOFTWARE": "1",
            "NO_AT_BRIDGE": str(int(not self._accessibility)),
            "DBUS_SESSION_BUS_ADDRESS": f"unix:path={self.folder / 'bus'}",
            "DBUS_SYSTEM_BUS_ADDRESS": f"unix:path={self.folder / 'system-bus'}",
        }
        for name in ("system-bus", "bus"):
            self.start("dbus-daemon", "--session", f"--address=unix:path={self.folder / name}")
            wait_until((self.folder / name).exists, f"the {name}")
