"""Real desktops, each inside an Xvfb, where xdotool is the user's hand and a screenshot the eye."""

import os
import re
import shutil
import signal
import subprocess
import sys
import tempfile
from contextlib import ExitStack, suppress
from pathlib import Path

from PIL import ImageGrab

from tests.desktops.driver import PICOM, run
from tests.support import Xvfb, need, wait_until

WIDTH, HEIGHT = 1280, 720
EMPTY = (60, 300)  # where only the terminal ever is, without the pointer
NOBODY = 65534
# It reports clicks, hides its cursor, and writes all that it is sent to a file.
RECORDER = r"stty raw -echo; printf '\033[?1000h\033[?25l'; tty > terminal.tty; exec cat > terminal"
SAVE_ENVIRONMENT = "env -0 > draft; mv draft environment; exec sleep infinity"
FOR_CLIENTS = ("DISPLAY", "XAUTHORITY", "WAYLAND_DISPLAY", "XDG_RUNTIME_DIR", "SWAYSOCK")


class Session(ExitStack):
    """A desktop that a terminal fills. On Wayland the terminal is a native one."""

    def __init__(self, name):
        super().__init__()
        self.name = name
        self.environment = {}  # for its clients

    def __enter__(self):
        super().__enter__()
        try:
            self._need("Xvfb", "xdotool")
            # Not pytest's folder: a socket's path must be short.
            self.folder = Path(self.enter_context(tempfile.TemporaryDirectory()))
            if shutil.which("fusermount3"):  # a portal that is killed leaves its mount behind
                self.callback(subprocess.run, ["fusermount3", "-uzq", self.folder / "doc"])
            self.outer = self.enter_context(Xvfb(f"{WIDTH}x{HEIGHT}")).name
            self.environment = {"DISPLAY": self.outer, "XDG_RUNTIME_DIR": str(self.folder)}
            getattr(self, f"_start_{self.name}")()
            self._start_terminal()
        except BaseException:
            with suppress(OSError, AttributeError):
                print((self.folder / "log").read_text(errors="replace")[-2000:])
            self.close()
            raise
        return self

    def start(self, *command, **options):
        """It ends with the session, and so does all that it starts."""
        own = {"PATH": os.environ["PATH"], "HOME": str(self.folder), "LANG": "C.UTF-8"}
        with open(self.folder / "log", "ab") as log:
            process = subprocess.Popen(
                list(map(str, command)),
                env=own | self.environment,
                cwd=self.folder,
                stdout=log,
                stderr=log,
                start_new_session=True,
                **options,
            )
        self.callback(stop, process)
        return process

    def xdotool(self, *arguments):
        return run("xdotool", *arguments, env=os.environ | {"DISPLAY": self.outer})

    def move(self, x, y):
        """In two steps, since a nested compositor may take the first for the pointer's arrival."""
        self.xdotool("mousemove", x + 1, y, "sleep", 0.05, "mousemove", x, y, "sleep", 0.05)

    def click(self, x, y, button=1):
        self.move(x, y)
        self.xdotool("click", button)

    def screenshot(self, box=None):
        return ImageGrab.grab(box, xdisplay=self.outer)

    def paint_terminal(self, grey):
        with open(self._tty, "w", encoding="ascii") as tty:
            tty.write(f"\033]11;#{f'{grey:02x}' * 3}\033\\")
        wait_until(lambda: self.screenshot().getpixel(EMPTY) == (grey,) * 3, "the terminal")

    def heard(self):
        """What the terminal has been sent since `forget`, with each click as `*`."""
        sent = (self.folder / "terminal").read_bytes()[self._forgotten :]
        presses = re.sub(rb"\033\[M ..", b"*", sent, flags=re.DOTALL)
        return re.sub(rb"\033\[M...", b"", presses, flags=re.DOTALL).decode("latin-1")

    def forget(self):
        self._forgotten = (self.folder / "terminal").stat().st_size

    def focus_terminal(self):
        def is_heard():
            self.click(60, 100)
            self.xdotool("key", "z", "sleep", 0.1)
            return self.heard().endswith("*z")

        self.forget()
        wait_until(is_heard, "the terminal to have the keyboard")
        self.forget()

    def _start_terminal(self):
        recorder = self.script("recorder", RECORDER)
        if self.name == "kwin":  # where foot divides by zero
            self._need("sakura")
            self.start("env", "GDK_BACKEND=wayland", "sakura", "--maximize", "-e", recorder)
        elif "WAYLAND_DISPLAY" in self.environment:
            self._need("foot")
            self.start("foot", f"--window-size-pixels={WIDTH}x{HEIGHT}", recorder)
        else:
            self._need("xterm")
            self.start("xterm", "-maximized", "-e", recorder)
        wait_until((self.folder / "terminal").exists, "the terminal to start")
        self._tty = (self.folder / "terminal.tty").read_text().strip()
        self.paint_terminal(0x30)

    def _start_openbox(self):
        self._need("openbox", "xprop")
        self.start("openbox")
        asked = ("xprop", "-display", self.outer, "-root", "_NET_WORKAREA")
        wait_until(lambda: "=" in run(*asked), "openbox")

    def _start_picom(self):
        self._start_openbox()
        self.start_compositor()

    def start_compositor(self):
        self._need("picom")
        return self.start(*PICOM)

    def _start_mutter(self):
        self._need("mutter", "dbus-run-session", "Xwayland")
        options = ("LIBGL_ALWAYS_SOFTWARE=1", f"MUTTER_DEBUG_DUMMY_MODE_SPECS={WIDTH}x{HEIGHT}")
        mutter = ("mutter", "--wayland", "--nested", "--sm-disable", "--", self._first_client())
        self.start("env", *options, "dbus-run-session", "--", *mutter)
        self._join()

    def _start_kwin(self):
        self._need("kwin_wayland", "dbus-run-session", "Xwayland")
        # A copy asks for no file capability, which a container does not grant.
        kwin = shutil.copyfile(shutil.which("kwin_wayland"), self.folder / "kwin_wayland")
        kwin.chmod(0o755)
        size = ("--width", WIDTH, "--height", HEIGHT)
        options = ("--x11-display", self.outer, "--xwayland", *size, "--no-lockscreen")
        session = ("--exit-with-session", self._first_client())
        self.start("env", "KWIN_COMPOSE=Q", "dbus-run-session", "--", kwin, *options, *session)
        self._join("DBUS_SESSION_BUS_ADDRESS")
        self.environment["XDG_CURRENT_DESKTOP"] = "KDE"

    def _start_sway(self):
        self._need("sway", "Xwayland", "xhost")
        user = {"user": NOBODY, "group": NOBODY} if os.geteuid() == 0 else {}  # it refuses root
        os.chown(self.folder, user.get("user", -1), -1)
        config = self.folder / "config"
        lines = ("xwayland force", "default_border none", f"output * mode {WIDTH}x{HEIGHT}")
        # Its XWayland lets in only its own user, so add the one that runs the tests.
        start = f"exec xhost '+si:localuser:#{os.geteuid()}' && {self._first_client()}"
        config.write_text("\n".join([*lines, start, ""]))
        options = ("WLR_BACKENDS=x11", "WLR_RENDERER=pixman")
        self.start("env", *options, "sway", "--config", config, **user)
        self._join()

    def _first_client(self):
        """Only a child of the compositor is told its displays."""
        return self.script("first-client", SAVE_ENVIRONMENT)

    def script(self, name, commands):
        script = self.folder / name
        script.write_text(f"#!/bin/sh\ncd '{self.folder}'\n{commands}\n")
        script.chmod(0o755)
        return script

    def _join(self, *more):
        saved = self.folder / "environment"
        wait_until(saved.exists, f"{self.name} to start")
        given = dict(line.split("=", 1) for line in saved.read_text().split("\0") if line)
        self.environment = {name: given[name] for name in FOR_CLIENTS + more if name in given}
        # With no window manager outside, the keys go to the compositor only if it is told so.
        self.move(WIDTH // 2, HEIGHT // 2)
        with suppress(IndexError):
            self.xdotool("windowfocus", self.xdotool("getmouselocation").split("window:")[1])

    def _need(self, *programs):
        for program in programs:
            need(sys.platform == "linux" and shutil.which(program), program)


def stop(process):
    if process.returncode is None:
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGTERM)
        with suppress(subprocess.TimeoutExpired):
            process.wait(3)
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)
        process.wait()
