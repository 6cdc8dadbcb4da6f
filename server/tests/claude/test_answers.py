"""Each kind of answer, from the real window to the real client, in one session for each way."""

import json
import re
import time
from pathlib import Path

import psutil
import pytest

from chillbi.system.files import read_object
from chillbi.window.panels.permission.card import REPEAT_SECONDS
from chillbi.wire.address import read_address
from tests.claude.conftest import bash, wait_for
from tests.support import run_cli, wait_until
from tests.window.conftest import notepad as notepad
from tests.window.conftest import pet as pet
from tests.window.desktop import xdotool

pytestmark = pytest.mark.claude

CARD = "permission"
COPIED = "찹쌀🍡떡"  # by the notepad
COLOURS = [{"label": label, "description": "A colour"} for label in ("Red", "Blue")]
QUESTIONS = [
    {"question": text, "header": "Colour", "options": COLOURS, "multiSelect": text == "Many?"}
    for text in ("One?", "Many?", "Free?")
]
ASKS = {"tool": "AskUserQuestion", "input": {"questions": QUESTIONS[:1]}}
PLAN = {"tool": "ExitPlanMode", "input": {}}


class Mouse:
    def __init__(self, pet):
        self.pet = pet

    def take(self):
        self.pet.rect(CARD)

    def use(self, *keys):
        for key in keys:
            self.pet.wait_until_enabled(CARD, key)
            self.pet.click(CARD, key)

    def type(self, text, button):
        self._write(text)
        self.use(button)

    def leave(self):
        pass

    def _write(self, text):
        self.pet.wait_until_enabled(CARD, "field")
        wait_until(lambda: xdotool("getwindowfocus", "getwindowname") == "Chillbi keyboard")
        # For a letter that the keyboard lacks, xdotool remaps a key, often too briefly.
        xdotool(*(("key", "ctrl+v") if text == COPIED else ("type", text)))
        wait_until(lambda: text in self.pet.texts(CARD), "the typed text")


class Keys(Mouse):
    def take(self):
        super().take()
        assert run_cli("sessions").returncode == 0
        wait_until(lambda: self.pet.panel("sessions").get("hovered"), "the chosen row")
        wait_until(lambda: xdotool("getwindowfocus", "getwindowname") == "Chillbi keyboard")
        xdotool("key", "Return")
        wait_until(lambda: self.pet.panel(CARD)["hovered"], "the card's focus ring")

    def use(self, *keys):
        for key in keys:
            self.pet.wait_until_enabled(CARD, key)
            if self.pet.panel(CARD)["hovered"] == key:
                time.sleep(REPEAT_SECONDS)  # or it is taken for a key that is held down
            wait_until(lambda key=key: self._tab_to(key), f"the focus ring on {key}")
            self._press("Return")

    def type(self, text, button):
        self._write(text)
        self.pet.wait_until_enabled(CARD, button)
        self._press("Return")

    def leave(self):
        def is_closed():
            return not self.pet.panel("sessions") or self._press("Escape")

        wait_until(is_closed, "the list to take Esc")

    def _tab_to(self, key):
        return self.pet.panel(CARD)["hovered"] == key or self._press("Tab")

    def _press(self, key):
        xdotool("key", key, "sleep", 0.1)  # Enter acts a moment after its release
        self.pet.settle()


def told(claude):
    """All that the model was sent in its latest request."""
    *whole, _being_written = claude.requests.read_bytes().split(b"\n")
    return json.dumps(json.loads(whole[-1]), ensure_ascii=False)


def write_plan(claude):
    """As the model would, to the file that the client has named."""
    plan = Path(re.search(r"create your plan at (\S+\.md)", told(claude))[1])
    plan.parent.mkdir(exist_ok=True)
    plan.write_text("# Paint\n\n1. Paint the shed.", encoding="utf-8")


@pytest.mark.parametrize("way", [Mouse, Keys])
def test_every_answer_reaches_the_client(claude, pet, notepad, home, way):
    claude.run("init", "-q", program="git")  # a rule is saved at the top of the nearest repository
    run = bash("python3 -m this")
    claude.script["GO"] = [
        {"tool": "AskUserQuestion", "input": {"questions": QUESTIONS}},
        *(PLAN, PLAN),
        *(run, run, run),  # denied, always allowed, and not asked about
        bash("touch made"),
        {"text": "Never said."},
    ]
    pet.open(answer_permissions=True)
    claude.open_terminal("--permission-mode", "plan")
    claude.type("GO")
    user = way(pet)

    def next_card(text):
        wait_until(lambda: text in "".join(pet.texts(CARD)), f"a card with {text!r}")
        assert xdotool("getwindowfocus") == notepad.id
        user.take()

    def heard(text):
        wait_until(lambda: text in told(claude), f"the model to hear {text!r}")
        user.leave()
        wait_until(lambda: xdotool("getwindowfocus") == notepad.id, "the keyboard to come back")

    next_card("One?")
    write_plan(claude)
    user.use("choice:1", "send", "choice:0", "choice:1", "send", "field")
    user.type(COPIED, "send")
    heard(COPIED)
    assert r"\"One?\"=\"Blue\"" in told(claude) and "Red, Blue" in told(claude)

    next_card("Paint the shed.")
    user.use("field")
    user.type("Sand it", "deny")
    heard("They said: Sand it")
    next_card("Paint the shed.")
    user.use("allow")
    heard("has approved")

    next_card("python3 -m this")
    user.use("reason")
    user.type("Not yet", "deny")
    heard("They said: Not yet")
    next_card("python3 -m this")
    user.use("always")
    rule = wait_until(lambda: [t for t in pet.texts(CARD) if t.startswith("Rule: ")])[0]
    user.use("confirm")
    heard("Beautiful is better")
    saved = wait_until(lambda: read_object(claude.project / ".claude" / "settings.local.json"))
    assert saved["permissions"]["allow"] == [rule.removeprefix("Rule: ")]

    next_card("touch made")
    user.use("stop")
    wait_for(home, "idle")
    assert "Never said." not in claude.screen() and not (claude.project / "made").exists()
    assert not [event for event in notepad.events() if event.startswith("key")]
    stored = b"".join(path.read_bytes() for path in home.rglob("*") if path.is_file())
    assert not [words for words in (COPIED, "Sand it", "Not yet") if words.encode() in stored]


def test_an_answer_in_the_terminal_leaves_nothing_behind(claude, pet, home):
    again = {"tool": "AskUserQuestion", "input": {"questions": QUESTIONS[2:]}}
    claude.script["GO"] = [ASKS, again, PLAN, {"text": "Over."}]
    pet.open(answer_permissions=True)
    claude.open_terminal("--permission-mode", "plan")
    pane = psutil.Process(int(claude.tmux("display", "-p", "#{pane_pid}")))
    (server,) = (child for child in pane.children() if "plugin.py" in " ".join(child.cmdline()))
    claude.type("GO")
    claude.wait_for("One?")
    write_plan(claude)
    for text, result in (("One?", '"One?\\"='), ("Free?", '"Free?\\"='), ("shed", "has approved")):
        wait_until(lambda text=text: text in "".join(pet.texts(CARD)), f"a card with {text!r}")
        wait_until(lambda: "more waiting" not in "".join(pet.texts(CARD)), "one card")
        waiting_threads = server.num_threads()
        claude.press_until("Enter", lambda result=result: result in told(claude))
    claude.wait_for("Over.")
    pet.wait_until_closed(CARD)
    hub = read_address(home).port
    wait_until(lambda: all(c.raddr[1:] != (hub,) for c in server.net_connections("tcp")), "no link")
    wait_until(lambda: server.num_threads() <= waiting_threads - 2, "the waiting threads to end")
    assert "hook error" not in claude.screen()
