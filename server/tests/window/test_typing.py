"""The card under real keys: a Korean input method, and an Enter that is held down."""

import shutil

import pytest

from chillbi.wire.address import read_address
from tests.support import Listener, need, wait_until
from tests.window.desktop import run, running, xdotool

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


def test_a_held_enter_does_not_answer_the_following_questions(pet):
    pet.open(answer_permissions=True)
    questions = [{"text": text, "choices": [{"label": "Yes"}]} for text in ("One?", "Two?")]
    asker = ask(pet, detail="", kind="question", questions=questions)
    click_field(pet)
    xdotool("type", "No")
    xdotool("keydown", "Return", "sleep", 1.2, "keyup", "Return")
    pet.settle()
    assert "Two?" in pet.texts(CARD) and not pet.is_enabled(CARD, "send")
    xdotool("key", "--delay", 100, "Return", "Return")
    assert [answer["chosen"] for answer in asker.next("decision")["answers"]] == [[], [0]]
