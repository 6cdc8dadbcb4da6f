"""The window starts, ends and survives as it should."""

import subprocess
import sys
import time

import psutil
import pytest

from chillbi.launch.presence import window_pid
from chillbi.poses import MOODS
from chillbi.store.preferences import PREFERENCES
from chillbi.wire.address import read_address
from tests.support import PATIENCE, kill, wait_until
from tests.window.desktop import hook, xdotool


def test_the_tools_open_and_close_the_one_window(home, display, call):
    pid = call("open_pet_window")["pid"]
    assert call("pet_say", text="안녕 🍡 [$x] {")["spoken"]
    second = subprocess.run([sys.executable, "-m", "chillbi.window"], timeout=PATIENCE)
    assert (second.returncode, window_pid(home)) == (0, pid)
    assert call("close_pet_window")["had_window"]
    assert (home / "window.log").read_bytes() == b""


@pytest.mark.parametrize("was_shown", [False, True])
def test_only_a_home_that_has_never_shown_the_pet_gets_the_introduction(pet, was_shown):
    pet.open(is_first=not was_shown)
    assert bool(pet.speech and pet.speech[0].startswith("Hello! I'm")) != was_shown


def test_the_pet_comes_back_after_the_hub_is_killed(pet):
    pet.open()
    hook("PreToolUse")
    pet.wait_for_pose("working")
    kill(read_address(pet.home).pid)
    pet.wait_for(connected=False)
    wait_until(lambda: list(pet.spots("badges")) == ["session:one"])
    pet.wait_for_pose("working")
    pet.click("toolbar", "pull")
    wait_until(lambda: pet.call("get_inventory")["inventory"])


def test_with_the_hub_stuck_it_claims_no_work_and_buttons_say_why(pet):
    pet.open()
    hook("PreToolUse")
    pet.wait_for_pose("working")
    psutil.Process(read_address(pet.home).pid).suspend()
    wait_until(lambda: list(pet.spots("badges")) == ["lost"])
    wait_until(lambda: pet.describe()["pose"] != "working")
    pet.click("toolbar", "pull")
    pet.wait_for_speech("Reconnecting")


def test_damaged_preferences_give_the_defaults_and_are_kept(pet):
    (pet.home / PREFERENCES).write_bytes(b'{"size": "large", \xff')
    pet.open()
    assert pet.body.height == 160
    pet.click("toolbar", "quiet")
    wait_until(lambda: b'"quiet"' in (pet.home / PREFERENCES).read_bytes())
    assert (pet.home / f"{PREFERENCES}.damaged").read_bytes() == b'{"size": "large", \xff'


def test_a_notice_is_told_once(pet):
    with pet.ctx.change() as change:
        change.live["notice"] = {"text": "The collection was restored.", "at": change.now}
    pet.open()
    pet.wait_for_speech("restored")
    pet.close()
    assert "restored" not in str(pet.open().speech)


def test_it_exits_when_the_display_goes(pet, display):
    pet.faults_expected = True  # Xlib has a last word
    pet.open()
    display.process.terminate()
    pet.process.wait(PATIENCE)


def test_it_loads_neither_store_nor_tools(pet):
    pet.open()
    pet.click("toolbar", "collection")
    pet.rect("collection")
    assert not {"core", "tools", "mcp"} & set(pet.describe()["packages"])


def test_it_sleeps_when_left_alone_and_hover_shows_its_mood(pet):
    pet.leave_alone(1900)
    pet.open()
    pet.wait_for_pose("asleep")
    xdotool("mousemove", *pet.belly)
    wait_until(lambda: pet.describe()["pose"] in MOODS)  # lonely, or on a busy machine panting


def test_it_hides_from_the_boss_with_a_countdown(pet):
    pet.open()
    pet.set_shift(boss_alert=5, waits=[time.time() + 20])
    pet.wait_for_pose("hiding")
    pet.spot("badges", "countdown")
    pet.wait_for(boss=5)
    pet.set_shift(boss_alert=0, waits=[])
    pet.wait_for(boss=0)
    pet.wait_until_closed("badges")


def test_the_first_frame_waits_for_no_sockets_fonts_or_drawing_code():
    script = "import sys, chillbi.window.__main__; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], encoding="utf-8").split()
    assert "chillbi.window.scene.stage" in loaded
    late = {"websockets", "PIL.ImageFont", "chillbi.sprites.draw", "psutil", "chardet"}
    assert not late & set(loaded)
