"""Muting, snoozing, the summary on the user's return, and the sessions from before a reboot."""

import subprocess
import sys

import pytest

from chillbi.window.model.silencing import SNOOZE_SECONDS
from tests.away.test_reboot import reboot
from tests.support import wait_until
from tests.window.desktop import hook
from tests.window.simulated import session

ASKS = session("shop", "needs_you", tool="Bash")
DONE = session("blog", "done", turn_seconds=250)
OLD = {"session": "a", "agent": "pi", "agent_name": "pi", "label": "shop", "command": "cd x && pi"}
MEANWHILE = "While you were away"


@pytest.fixture
def window(simulate):
    return simulate()


def text(window, panel):
    return " ".join(window.texts(panel))


def test_a_muted_project_calls_nobody_in_this_window_or_the_next(window, simulate):
    window.show(session("shop"))
    window.tell("show_sessions")
    window.click("sessions", "open:shop")
    window.click("sessions", "mute:shop")
    assert "muted" in text(window, "sessions")
    window = simulate()
    for row in (ASKS, session("shop", "failed")):
        window.show(row)
        assert window.describe()["pose"] not in ("needs_you", "failed")
        assert not window.panel("call") and not window.speech
        window.wait(400)
    assert window.sounds == []
    window.show(ASKS | {"seconds": 50}, session("blog", "needs_you"))
    assert list(window.spots("call")) == ["session:blog"] and window.sounds == ["attention"]


def test_a_snooze_ends_by_itself_and_calls_again(window):
    window.show(ASKS)
    window.tell("show_sessions")
    window.press("s")
    assert "until 12:30" in text(window, "sessions")
    window.press("escape")
    window.sounds.clear()
    window.wait(SNOOZE_SECONDS - 1)
    assert not window.panel("call") and window.sounds == []
    window.wait(2)
    assert window.panel("call") and window.sounds == ["attention"]


@pytest.mark.parametrize("key", ["s", "m"])
def test_the_same_key_undoes_it_even_while_presenting(simulate, key):
    window = simulate(presenting=True)
    window.show(ASKS)
    window.tell("show_sessions")
    for activity in ("idle", "needs_you"):
        window.press(key)
        assert window.model.view.agents.activity == activity


def test_a_silenced_request_goes_back_to_its_terminal(simulate):
    window = simulate(answer_permissions=True, muted_projects=["shop"])
    window.tell("permission", id="1", project="shop", tool="Bash", detail="ls", session="shop")
    assert not window.panel("permission")
    assert [m["behavior"] for m in window.sent if m["type"] == "decision"] == [None]


def go_away_during(window, *sessions):
    window.idle.input_at = window.desktop.now()
    window.wait(60)
    window.show(*sessions)
    window.wait(300)


def come_back(window):
    window.idle.input_at = window.desktop.now()
    window.wait(6)


def test_one_bubble_sums_up_what_still_holds(window):
    go_away_during(window, ASKS, DONE, session("answered", "needs_you"))
    window.show(ASKS | {"seconds": 300}, DONE | {"seconds": 300}, session("answered"))
    come_back(window)
    assert window.speech == [MEANWHILE, "shop\twants to use Bash\nblog\tdone in 4 min"]
    readings = window.idle.readings
    window.wait(600)
    assert not window.speech and window.idle.readings == readings


@pytest.mark.parametrize("moves_focus", [True, False])
def test_a_long_absence_costs_one_reading_a_minute_and_is_still_summed_up(window, moves_focus):
    go_away_during(window, DONE)
    window.idle.input_at -= 3600
    window.wait(10)
    readings = window.idle.readings
    window.wait(600)
    assert window.idle.readings - readings == 10
    window.idle.input_at = window.desktop.now()
    if moves_focus:
        window.move_focus()
    window.wait(1 if moves_focus else 60)
    assert window.speech[0] == MEANWHILE


def test_a_user_who_is_there_gets_no_summary_and_idle_time_is_left_alone(window):
    window.idle.input_at = window.desktop.now()
    window.show(session("blog"))
    window.wait(600)
    assert window.idle.readings == 0
    window.idle.input_at = window.desktop.now()
    window.show(DONE)
    window.wait(10)
    come_back(window)
    readings = window.idle.readings
    window.wait(600)
    come_back(window)
    assert not window.speech and window.idle.readings == readings


def test_the_summary_waits_for_a_full_screen_window_to_go(window):
    go_away_during(window, DONE)
    window.desktop.filled = window.desktop.screen
    window.move_focus()
    come_back(window)
    assert not window.panel("bubble")
    window.desktop.filled = None
    window.move_focus()
    assert MEANWHILE in text(window, "bubble")


def test_presenting_shows_neither_the_summary_nor_old_sessions(simulate):
    window = simulate(presenting=True)
    window.tell("details", resumable=[OLD])
    go_away_during(window, DONE)
    come_back(window)
    window.tell("show_sessions")
    assert not window.speech and "shop" not in text(window, "sessions")


def test_a_session_from_before_a_reboot_is_a_quiet_row(window):
    window.tell("details", resumable=[OLD | {"session": str(n)} for n in range(10)])
    assert not window.describe()["panels"] and not window.sounds
    window.tell("show_sessions")
    window.press("enter")
    assert window.desktop.clipboard == "cd x && pi" and "Copied" in text(window, "sessions")
    window.press("page_down")
    window.click("sessions", "forget:9")
    assert window.actions("dismiss_session")[0]["session_id"] == "9"


def test_a_click_on_the_real_pet_copies_the_command(pet):
    hook("UserPromptSubmit")
    reboot(pet.ctx)
    pet.open().hover()
    pet.click("status", "resume:one")
    wait_until(lambda: "Copied" in text(pet, "status"))
    paste = [sys.executable, "-c", "import tkinter; print(tkinter.Tk().clipboard_get())"]
    pasted = subprocess.run(paste, capture_output=True, text=True, timeout=30).stdout
    assert pasted == "cd '/code/shop' && claude --resume one\n"
