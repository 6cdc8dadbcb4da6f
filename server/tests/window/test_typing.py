"""The card under real keys: a Korean input method, a held Enter, and a long paste."""

import shutil
import sys

import pytest

from chillbi.wire.address import read_address
from tests.away.test_reboot import reboot
from tests.support import Listener, need, run_cli, wait_until
from tests.window.desktop import hook, run, running, xdotool

CARD = "permission"


@pytest.fixture
def korean(pet, tmp_path, monkeypatch):
    need(shutil.which("uim-xim"), "uim-xim (Debian: uim-xim, uim-byeoru, locales)")
    run("localedef", "-i", "ko_KR", "-f", "UTF-8", tmp_path / "ko_KR.UTF-8")
    variables = {"LOCPATH": str(tmp_path), "LC_ALL": "ko_KR.UTF-8", "XMODIFIERS": "@im=uim"}
    for name, value in variables.items():
        monkeypatch.setenv(name, value)
    with running("uim-xim", "--engine=byeoru"):
        wait_until(lambda: "uim" in run("xprop", "-root", "XIM_SERVERS"), "the input method")
        yield
        pet.close()


def ask(pet, **request):
    asker = Listener(read_address(pet.home))
    asker.send(type="ask", project="shop", tool="Tool", **request)
    return asker


def click_field(pet):
    pet.wait_until_enabled(CARD, "field")
    pet.click(CARD, "field")
    wait_until(lambda: xdotool("getwindowfocus", "getwindowname") == "Chillbi keyboard")
    pet.settle()


def test_a_click_sends_the_syllable_that_is_being_composed(pet, korean):
    pet.open(answer_permissions=True)
    # With one syllable the field is still empty, and the button greyed out, when it is pressed.
    for keys, text in (("sodlf gody", "내일 해요"), ("sp", "네")):
        asker = ask(pet, detail="", kind="question", questions=[{"text": "When?"}])
        click_field(pet)
        xdotool("key", "shift+space")
        xdotool("type", "--delay", 60, keys)
        pet.click(CARD, "send")
        assert asker.next("decision")["answers"] == [{"chosen": [], "text": text}]


def test_a_held_enter_answers_no_question(pet):
    pet.open(answer_permissions=True)
    questions = [{"text": text, "choices": [{"label": "Yes"}]} for text in ("One?", "Two?")]
    asker = ask(pet, detail="", kind="question", questions=questions)
    click_field(pet)
    xdotool("type", "No")
    xdotool("keydown", "Return", "sleep", 1.2, "keyup", "Return")
    pet.settle()
    assert "One?" in pet.texts(CARD)
    pet.wait_until_enabled(CARD, "send")
    xdotool("key", "Return")
    wait_until(lambda: "Two?" in pet.texts(CARD), "the second question")
    pet.wait_until_enabled(CARD, "field")
    xdotool("keydown", "Return", "sleep", 1.2, "keyup", "Return")
    pet.settle()
    assert not pet.is_enabled(CARD, "send")
    xdotool("key", "Return")
    pet.wait_until_enabled(CARD, "send")
    xdotool("key", "Return")
    assert [answer["chosen"] for answer in asker.next("decision")["answers"]] == [[], [0]]


def test_a_held_enter_never_repeats_into_the_window_that_gets_the_keyboard_next(pet, tmp_path):
    pet.open(answer_permissions=True)
    typed = tmp_path / "typed"
    with running("xterm", "-T", "agent", "-e", "sh", "-c", 'cat > "$0"', typed):
        terminal = xdotool("search", "--sync", "--onlyvisible", "--name", "^agent$")
        xdotool("windowactivate", "--sync", terminal)
        asker = ask(pet, detail="", kind="question", questions=[{"text": "When?"}])
        click_field(pet)
        xdotool("type", "Now")
        xdotool("keydown", "Return", "sleep", 1.2, "keyup", "Return")
        pet.wait_until_enabled(CARD, "send")
        xdotool("key", "Return")
        assert asker.next("decision")["answers"] == [{"chosen": [], "text": "Now"}]
        wait_until(lambda: xdotool("getwindowfocus") == terminal, "the terminal to get the keys")
        xdotool("key", "x", "Return")
        wait_until(lambda: "x" in typed.read_text())
        assert typed.read_text() == "x\n"


def test_a_row_is_pressed_by_a_tap_of_enter_and_not_while_it_is_held(pet):
    hook("UserPromptSubmit")
    reboot(pet.ctx)
    xdotool("mousemove", 0, 0)
    pet.open()
    # The row may reach the window after the command does.
    wait_until(lambda: run_cli("sessions") and pet.panel("sessions").get("hovered"), "a chosen row")
    wait_until(lambda: xdotool("getwindowfocus", "getwindowname") == "Chillbi keyboard")
    xdotool("keydown", "Return", "sleep", 1.2, "keyup", "Return")
    pet.settle()
    assert not any("Copied" in text for text in pet.texts("sessions"))
    xdotool("key", "Return")
    wait_until(lambda: any("Copied" in text for text in pet.texts("sessions")))


def test_a_paste_that_is_too_long_is_explained(pet):
    pet.open(answer_permissions=True)
    ask(pet, detail="", kind="question", questions=[{"text": "When?"}])
    click_field(pet)
    copy = "import tkinter; t = tkinter.Tk(); t.withdraw(); t.clipboard_append('a' * 1001)"
    note = "1,000 characters at most"
    with running(sys.executable, "-c", f"{copy}; t.mainloop()"):
        wait_until(lambda: xdotool("key", "ctrl+v") or note in pet.texts(CARD), "the note")
    xdotool("type", "b")
    wait_until(lambda: "b" in pet.texts(CARD) and note not in pet.texts(CARD))
