"""Use the pet on this machine's own desktop, as a user would, and keep what it looked like.

`python -m tests.desktops.screenshot FOLDER` opens it with the plugin's launcher, on this Python.
It then takes over the mouse, and fails unless a click, a drag and the menu all work.
"""

import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from PIL import ImageChops, ImageGrab

from chillbi.core.context import Context
from chillbi.launch.presence import WINDOW_LOCK, window_pid
from chillbi.store.preferences import PREFERENCES, read_preferences
from chillbi.window.desktop.macos import verdict
from tests.desktops.hands import hands_for_this_system
from tests.support import PATIENCE, SERVER_DIR, end_detached, run_cli, wait_until

LAUNCHER = SERVER_DIR / ("start.cmd" if sys.platform == "win32" else "start")
FEET = (400, 500)  # away from clocks and trays, which change by themselves
BELLY = (400, 460)
DRAG = 120  # to the right
AROUND_THE_PET = (100, 100, 1000, 1000)  # also at two pixels to a point
LEAST_PIXELS = 5000
PAUSE = 0.6  # as a hand rests, and longer than a double click


def grab():
    return ImageGrab.grab().convert("RGB")


def wait_for_change(before, what):
    def has_changed():
        difference = ImageChops.difference(before, grab()).crop(AROUND_THE_PET)
        return sum(difference.convert("L").histogram()[16:]) > LEAST_PIXELS

    wait_until(has_changed, what)


class User:
    def __init__(self, home):
        self.home, self.hands = home, hands_for_this_system()

    def open_pet(self):
        prefs = {"position": FEET, "reduced_motion": True}
        (self.home / PREFERENCES).write_text(json.dumps(prefs), encoding="utf-8")
        (self.home / WINDOW_LOCK).touch()  # as after an earlier run, so there is no tour
        before = grab()
        # The status is not checked, since a first start may outlast the command's wait.
        subprocess.run([LAUNCHER, "open"], stdin=subprocess.DEVNULL, timeout=4 * PATIENCE)
        wait_until(lambda: window_pid(self.home), "the window")
        wait_for_change(before, "the pet's pixels")
        if sys.platform == "darwin":
            assert (tried := verdict.remembered(self.home)).works, tried.reason

    def pat(self):
        def last_activity():
            with Context(self.home).change(activity=False) as change:
                return change.live["activity_at"]

        self._point_at(*BELLY)
        before = last_activity()
        self._click("left")
        wait_until(lambda: last_activity() != before, "the first click to pat the pet")

    def drag(self):
        self._point_at(*BELLY)
        self.hands.button("left", is_down=True)
        for step in range(10, DRAG + 1, 10):
            time.sleep(0.05)
            self.hands.move(BELLY[0] + step, BELLY[1])
        time.sleep(PAUSE)
        self.hands.button("left", is_down=False)
        goal = FEET[0] + DRAG
        wait_until(
            lambda: abs(read_preferences(self.home)["position"][0] - goal) <= 2,
            "the pet to be put down",
        )

    def open_menu(self):
        self._point_at(BELLY[0] + DRAG, BELLY[1])
        before = grab()
        self._click("right")
        wait_for_change(before, "the menu")
        time.sleep(PAUSE)

    def choose_quit(self):
        self.hands.key("End")
        self.hands.key("Return")
        wait_until(lambda: not window_pid(self.home), "the menu's last entry to close the pet")

    def _point_at(self, x, y):
        self.hands.move(x, y)
        time.sleep(PAUSE)

    def _click(self, which):
        self.hands.button(which, is_down=True)
        self.hands.button(which, is_down=False)


def main(folder):
    folder.mkdir(parents=True, exist_ok=True)
    home = Path(tempfile.mkdtemp())
    os.environ.update(CHILLBI_HOME=str(home), CHILLBI_PYTHON=sys.executable)
    user = User(home)
    try:
        for step in (user.open_pet, user.pat, user.drag, user.open_menu, user.choose_quit):
            try:
                step()
            finally:
                grab().save(folder / f"{step.__name__}.png")
    finally:
        (folder / "doctor.txt").write_text(run_cli("doctor").stdout, encoding="utf-8")
        end_detached(home)
        for kept in (*home.glob("*.log"), *home.glob(verdict.VERDICT)):
            shutil.copy(kept, folder)
        shutil.rmtree(home, ignore_errors=True)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
