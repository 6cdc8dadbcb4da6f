"""A user at an X11 desktop: the real window, the real hub, and xdotool for hands."""

import json
import os
import subprocess
import sys
from contextlib import contextmanager, suppress

from PIL import ImageGrab

from chillbi.core.context import Context
from chillbi.launch.launcher import start_hub
from chillbi.launch.presence import SNAPSHOT_VARIABLE, WINDOW_LOCK, window_pid
from chillbi.store.preferences import PREFERENCES
from chillbi.system.files import read_bytes
from chillbi.toolsets import build_service
from tests.support import CHILLBI, FIXTURES, PATIENCE, SERVER_DIR, shown_state, wait_until
from tests.window.seen import Observer


def run(*command):
    done = subprocess.run(list(map(str, command)), capture_output=True, timeout=PATIENCE)
    return done.stdout.decode().strip()


def xdotool(*arguments):
    return run("xdotool", *arguments)


def screenshot(box=None):
    return ImageGrab.grab(box, xdisplay=os.environ["DISPLAY"])


@contextmanager
def running(*command, **options):
    quiet = subprocess.DEVNULL
    process = subprocess.Popen(list(map(str, command)), stdout=quiet, stderr=quiet, **options)
    try:
        yield process
    finally:
        process.kill()
        process.wait()


@contextmanager
def window_manager():
    with running("openbox"):
        wait_until(lambda: "=" in run("xprop", "-root", "_NET_WORKAREA"), "openbox")
        xdotool("mousemove", 0, 0)
        yield


def hook_payload(event, **changes):
    recorded = (FIXTURES / "hook-events" / f"{event}.json").read_text(encoding="utf-8")
    return json.dumps(json.loads(recorded) | changes).encode()


def hook(event, session="one", project="shop", **changes):
    payload = hook_payload(event, session_id=session, cwd=f"/code/{project}", **changes)
    subprocess.run([*CHILLBI, "hook"], input=payload, check=True, timeout=PATIENCE)


class Pet(Observer):
    probe = "tests.window.probe"

    def __init__(self, home):
        self.home = home
        self.ctx = Context(home)
        self.tools = build_service(["pet", "breaks"], self.ctx).tools
        self.process = None
        self.ctx.start_shift(fresh=False)

    def open(self, *arguments, python=sys.executable, is_first=False, **prefs):
        if prefs:
            (self.home / PREFERENCES).write_text(json.dumps(prefs), encoding="utf-8")
        if not is_first:  # an earlier run leaves the lock
            (self.home / WINDOW_LOCK).touch()
        look = {SNAPSHOT_VARIABLE: json.dumps(shown_state(self.ctx))}
        start_hub(self.home)
        with open(self.home / "window.log", "wb") as log:
            self.process = subprocess.Popen(
                [python, "-m", self.probe, *arguments],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=log,
                env=os.environ | look,
                cwd=SERVER_DIR,
            )
        wait_until(lambda: window_pid(self.home) or self.process.poll() is not None, "the window")
        wait_until(lambda: (seen := self.describe())["connected"] and seen["pose"], "the pet")
        return self

    def close(self):
        if self.process:
            self.process.terminate()
            with suppress(OSError):
                self.process.communicate()
            self.process = None

    def call(self, tool, **arguments):
        return self.tools[tool].run(self.ctx, arguments).data

    def own(self, *characters, tickets=0):
        with self.ctx.change() as change:
            for name in characters:
                fresh = {"count": 0, "nickname": None, "first_rolled_at": None}
                change.collection["inventory"].setdefault(name, fresh)["count"] += 1
            change.collection.update(active_character_id=characters[0], tickets=tickets)

    def set_shift(self, **values):
        with self.ctx.change(activity=False) as change:
            change.live["shift"].update(values)

    def leave_alone(self, seconds):
        with self.ctx.change(activity=False) as change:
            change.live["activity_at"] = change.now - seconds

    def describe(self, message=None):
        """With a hub message, the window handles it first, and then ignores the hub's states."""
        self.process.stdin.write(json.dumps(message).encode() + b"\n")
        self.process.stdin.flush()
        line = self.process.stdout.readline()
        assert line, f"the window exited: {self.log}"
        return json.loads(line)

    def wait_for_activity(self, activity):
        wait_until(lambda: shown_state(self.ctx)["agents"]["activity"] == activity, activity)

    @property
    def log(self):
        return (self.home / "window.log").read_text(encoding="utf-8")

    @property
    def prefs(self):
        return json.loads(read_bytes(self.home / PREFERENCES) or b"{}")  # it retries on Windows

    def hover(self):
        xdotool("mousemove", *self.belly)
        self.rect("toolbar")

    def point(self, panel, key):
        if panel == "toolbar":
            self.hover()

        def is_on_it():
            xdotool("mousemove", *self.spot(panel, key))
            return self.panel(panel).get("hovered") == key

        wait_until(is_on_it, f"the pointer on {key}")

    def click(self, panel, key):
        self.point(panel, key)
        xdotool("click", 1)
        self.settle()

    def settle(self):
        """Return once the window has handled the input so far."""
        for _ in range(2):  # input may arrive in the same turn of its loop as the first question
            self.describe()
