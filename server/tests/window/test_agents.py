"""Agent sessions in the window, driven by recorded hook events."""

import json
import os
import shlex
import shutil
import subprocess
from contextlib import contextmanager

import pytest

from tests.desktops.driver import compositor
from tests.support import CHILLBI, PATIENCE, need, wait_until
from tests.window.desktop import hook, hook_payload, run, running, screenshot, xdotool


@contextmanager
def asking(command="touch made.txt", session="one"):
    """A hook that waits for permission. It yields a function that gives the decision."""
    payload = hook_payload("PermissionRequest", session_id=session, tool_input={"command": command})
    pipe = subprocess.PIPE
    with subprocess.Popen([*CHILLBI, "hook"], stdin=pipe, stdout=pipe) as process:
        process.stdin.write(payload)
        process.stdin.close()

        def decision():
            process.wait(PATIENCE)
            output = process.stdout.read()
            return output and json.loads(output)["hookSpecificOutput"]["decision"]["behavior"]

        try:
            yield decision
        finally:
            process.kill()


def test_the_pet_follows_a_turn_and_a_click_dismisses_the_news(pet):
    pet.open()
    turn = {"UserPromptSubmit": "thinking", "PreToolUse": "working", "Stop": "done"}
    for event, pose in turn.items():
        hook(event)
        pet.wait_for_pose(pose)
    assert pet.wait_for_speech("shop")[0] == "shop"
    pet.point("badges", "session:one")
    assert wait_until(lambda: pet.texts("tooltip"))[0].startswith("shop: done")
    xdotool("mousemove", *pet.belly, "click", 1)
    pet.wait_for_speech("terminal")  # this session has none
    pet.click("bubble", "bubble")
    pet.wait_for_activity("idle")


def test_long_work_keeps_moving_on_a_new_surface_and_stops_with_the_turn(pet):
    def wait_for_loop(surfaces):
        wait_until(lambda: pet.describe()["replayed"] == surfaces, "the loop")
        x, y, width, height = pet.describe()["rect"]
        box, seen = (x, y, x + width, y + height), set()
        wait_until(lambda: seen.add(screenshot(box).tobytes()) or len(seen) > 8, "its pictures")

    need(shutil.which("picom"), "picom")
    pet.open()
    hook("PreToolUse")
    wait_for_loop(surfaces=1)
    with compositor(os.environ["DISPLAY"]):
        wait_for_loop(surfaces=2)
        hook("Stop")
        pet.wait_for_pose("done")


@pytest.mark.parametrize("way", ["window id", "ancestors", "tmux"])
def test_a_click_on_a_badge_raises_that_terminal(pet, notepad, tmp_path, way):
    for program in ("xterm", "tmux"):
        need(shutil.which(program), program)
    event, tmux = tmp_path / "event.json", ["tmux", "-S", tmp_path / "t", "-f", "/dev/null"]
    event.write_bytes(hook_payload("Stop", session_id="one"))
    script = (
        "import subprocess, sys; subprocess.run(sys.argv[2:], stdin=open(sys.argv[1])); input()"
    )
    agent = [CHILLBI[0], "-c", script, str(event), *CHILLBI, "hook"]
    command = {"window id": agent, "ancestors": ["env", "-u", "WINDOWID", *agent]}.get(way)
    if way == "tmux":
        run(*tmux, "new-session", "-d", shlex.join(agent), ";", "new-window", "cat")
    try:
        with running("xterm", "-T", "agent", "-e", *(command or [*tmux, "attach"])):
            terminal = wait_until(lambda: xdotool("search", "--onlyvisible", "--name", "^agent$"))
            pet.open()
            pet.spot("badges", "session:one")
            xdotool("windowactivate", "--sync", notepad.id)
            pet.click("badges", "session:one")
            wait_until(lambda: xdotool("getactivewindow") == terminal)
            pet.wait_for_activity("idle")
            if way == "tmux":
                assert run(*tmux, "display", "-p", "#{window_index}") == "0"
    finally:
        if way == "tmux":
            run(*tmux, "kill-server")


@pytest.mark.parametrize("behavior", ["allow", "deny"])
def test_a_click_answers_a_permission_request(pet, behavior):
    pet.open(answer_permissions=True)
    with asking() as decision:
        pet.wait_until_enabled("permission", "deny")
        pet.click("permission", behavior)
        assert decision() == behavior
    pet.wait_until_closed("permission")


def test_the_question_goes_when_its_hook_does(pet):
    pet.open(answer_permissions=True)
    with asking():
        pet.rect("permission")
    pet.wait_until_closed("permission")
