"""Packs in the real window, read back from the screen."""

import itertools
import shutil
import subprocess
import sys

import pytest
from PIL import ImageGrab

from chillbi.core.context import Context
from chillbi.machine import SensorReading
from chillbi.rules.game.mood import next_sample
from chillbi.store.preferences import PREFERENCES
from chillbi.tools.agents import toolset as agent_tools
from tests.packs import made
from tests.support import need, run_cli, wait_until

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="reads an X server's pixels")

FEET, BELLY = (600, 500), (600, 436)
TOOL = {"tool_name": "Bash", "tool_use_id": "1", "tool_input": {"command": "ls"}}
EVENTS = [
    ("UserPromptSubmit", {}, 8),
    ("PreToolUse", TOOL, 7),
    ("Notification", {"notification_type": "permission_prompt"}, 6),
    ("StopFailure", {}, 5),
    ("UserPromptSubmit", {}, 8),
    ("Stop", {}, 4),
]


class Screen:
    def __init__(self, home, display):
        self._home, self._display = home, display

    def open(self, character_id):
        made.write(self._home, {PREFERENCES: made.manifest(position=FEET)})
        done = run_cli("open", "--character-id", character_id)
        assert done.returncode == 0, done.stderr

    def pixel(self):
        return ImageGrab.grab(xdisplay=self._display.name).getpixel(BELLY)

    def wait_for_row(self, row):
        wait_until(lambda: (made.cell_of(self.pixel()) or [None])[0] == row, f"row {row}")

    def pointer(self, *steps):
        need(shutil.which("xdotool"), "xdotool (Debian: xdotool)")
        subprocess.run(["xdotool", *map(str, steps)], check=True)

    def keep_cool(self):
        """A busy machine would make the pet pant, and only a pet at rest looks around."""
        with Context(self._home).change() as change:
            change.live["sample"] = next_sample(None, SensorReading(), change.now)

    def tell(self, event, fields):
        payload = {"hook_event_name": event, "session_id": "s", "cwd": "/project", **fields}
        assert not agent_tools.tools["agent_event"].run(Context(self._home), payload).is_error


@pytest.fixture
def screen(home, display):
    yield Screen(home, display)
    assert "Traceback" not in (home / "window.log").read_text(encoding="utf-8")


@pytest.mark.parametrize("shape", made.SHAPES)
def test_every_shape_shows_each_activity_on_its_row(screen, add, tmp_path, shape):
    screen.open(add(made.SHAPES[shape](tmp_path)))
    for event, fields, row in EVENTS:
        screen.tell(event, fields)
        screen.wait_for_row(row)


def test_speech_and_dragging_have_their_rows(screen, codex):
    made.pack(codex / "cat")
    screen.open("pack_cat")
    run_cli("say", "Hello")
    screen.wait_for_row(3)
    x, y = BELLY
    screen.pointer("mousemove", x, y, "mousedown", 1, "mousemove", x + 15, y)
    screen.wait_for_row(1)
    screen.pointer("mousemove", x - 15, y)
    screen.wait_for_row(2)


def test_version_2_looks_toward_the_pointer(screen, codex):
    made.pack(codex / "cat", made.small_sheet(rows=11))
    screen.open("pack_cat")

    def looks_at(x, y, cell):
        wobble = itertools.cycle(range(5))

        def seen():
            screen.keep_cool()
            screen.pointer("mousemove", x + next(wobble), y)
            return made.cell_of(screen.pixel()) == cell

        wait_until(seen, f"cell {cell}")

    looks_at(850, 440, (9, 4))
    looks_at(350, 440, (10, 4))


@pytest.mark.parametrize("how", ["remove", "delete"])
def test_without_its_pack_the_pet_is_built_in(screen, add, cli, home, tmp_path, how):
    made.picture("#1030F0").save(tmp_path / "dot.png")
    screen.open(add(tmp_path / "dot.png"))
    wait_until(lambda: screen.pixel()[2] > screen.pixel()[0] + 50, "the blue picture")
    if how == "remove":
        assert cli("remove", "dot").status == 0
    else:
        shutil.rmtree(home / "packs" / "dot")
    wait_until(lambda: screen.pixel()[0] > 180, "the white rice cake")


def test_a_replaced_picture_shows_at_once(screen, add, tmp_path):
    made.picture("#1030F0").save(tmp_path / "dot.png")
    screen.open(add(tmp_path / "dot.png"))
    wait_until(lambda: screen.pixel()[2] > 150, "the blue picture")
    made.picture("#10F030").save(tmp_path / "dot.png")
    add(tmp_path / "dot.png", "--replace")
    wait_until(lambda: screen.pixel()[1] > screen.pixel()[2] + 50, "the green picture")
