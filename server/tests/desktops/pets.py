"""The real pet in a `Session`: on Linux's Python, on Windows's under Wine, or on GNUstep."""

import json
import shutil
import subprocess
import sys
from contextlib import contextmanager
from ctypes.util import find_library

from PIL import Image, ImageChops

from chillbi.launch.presence import WINDOW_LOCK
from chillbi.store.preferences import PREFERENCES
from chillbi.window.geometry import Rect
from scripts import wine
from tests.support import ROOT, SERVER_DIR, need, wait_until
from tests.window.desktop import Pet

SCREENSHOTS = ROOT / ".scratch" / "desktops"
FEET = (1000, 560)


class SessionPet(Pet):
    """It starts its own hub, as the window does for a user. Places are in the screen's pixels."""

    def __init__(self, home, session, command, density=1):
        super().__init__(home)
        self.session, self._command, self._density = session, command, density

    def open(self, **prefs):
        prefs = {"position": FEET, "reduced_motion": True, "sound": "off", **prefs}
        (self.home / PREFERENCES).write_text(json.dumps(prefs), encoding="utf-8")
        (self.home / WINDOW_LOCK).touch()  # as after an earlier run, so there is no tour
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
        with open(self.home / "window.log", "wb") as log:
            self.process = subprocess.Popen(self._command, stderr=log, cwd=SERVER_DIR, **pipes)
        wait_until(lambda: (seen := self.describe())["connected"] and seen["pose"], "the pet", 90)
        return self

    def close(self):
        """Without reading its output to the end: GNUstep's and Wine's services keep that open."""
        if self.process:
            with self.process:
                self.process.kill()
            self.process = None

    def describe(self, message=None):
        seen = super().describe(message)
        seen["body"] = self._in_pixels(seen["body"])
        for panel in seen["panels"].values():
            for part in (panel, *panel["spots"].values()):
                part["rect"] = self._in_pixels(part["rect"])
        return seen

    def hover(self):
        wait_until(lambda: self.session.move(*self.belly) or self.panel("toolbar"), "the toolbar")

    def is_on_screen(self):
        """By its pixels: the terminal behind it is grey, and no character is."""
        return len(set(self.session.screenshot().getpixel(self.belly))) > 1

    def alpha_on_screen(self):
        """How much of the terminal each pixel hides, from screenshots over black and white."""
        body, shots = self.body, []
        for grey in (0, 255):
            self.session.paint_terminal(grey)
            shots.append(self.session.screenshot((*body[:2], body.right, body.bottom)))
        self.session.paint_terminal(0x30)
        both = Image.new("RGB", (2 * body.width, body.height))
        for column, shot in enumerate(shots):
            both.paste(shot, (column * body.width, 0))
        return ImageChops.invert(ImageChops.subtract(shots[1], shots[0]).convert("L")), both

    def _in_pixels(self, rect):
        return Rect(*(length // self._density for length in rect))


def keep(picture, name):
    SCREENSHOTS.mkdir(parents=True, exist_ok=True)
    picture.save(SCREENSHOTS / f"{name}.png")


def need_gnustep():
    need(sys.platform == "linux" and find_library("gnustep-gui"), "gnustep-gui-runtime")


@contextmanager
def pet_in(session, system, home, monkeypatch):
    """Not yet opened. Any fault that it logs fails the test."""
    for name, value in session.environment.items():
        monkeypatch.setenv(name, value)
    probe = ["-m", "tests.window.probe"]
    if system == "wine":
        need(shutil.which("wine") and wine.PYTHON.exists(), "Wine's Python (`make test-desktops`)")
        for name, value in wine.WINE.items():
            monkeypatch.setenv(name, value)
        # Through `cat`, since Python cannot start under Wine with a file as its output.
        relay = ["bash", "-c", 'exec "$@" 2> >(cat >&2)', "-"]
        pet = SessionPet(home, session, [*relay, "wine", wine.PYTHON, *probe])
    elif system == "gnustep":
        need_gnustep()
        pet = SessionPet(home, session, [sys.executable, "-m", "tests.desktops.on_gnustep"], 2)
    else:
        pet = SessionPet(home, session, [sys.executable, *probe])
    session.focus_terminal()
    try:
        yield pet
    finally:
        if system == "wine":
            subprocess.run(["wineserver", "-k"])  # only this prefix's processes
        pet.close()
    if (home / "window.log").exists():
        assert "Traceback" not in pet.log, pet.log
