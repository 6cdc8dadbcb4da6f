"""Timers on a Tcl whose clock the test sets."""

import time

import pytest

tk = pytest.importorskip("tkinter")

from chillbi.window.loop import Mailbox, Timer  # noqa: E402

DAY = 86_400


@pytest.fixture
def tcl():
    """An interpreter whose `after` only notes what it is asked for."""
    tcl = tk.Tcl()
    tcl.eval("proc after {ms command} {if {$ms ne {cancel}} {set ::asked [list $ms $command]}}")
    return tcl


def asked(tcl):
    ms, command = tcl.splitlist(tcl.eval("set asked"))
    tcl.eval("unset asked")
    return int(ms), lambda: tcl.call(command)


def test_a_running_timer_is_set_anew_when_the_clock_goes_back(tcl, monkeypatch):
    timer = Timer(tcl, list)
    timer.start(600_000)
    asked(tcl)
    monkeypatch.setattr(Timer, "_clock_offset", time.time() - time.monotonic() + DAY)
    Timer.follow_clock()
    timer.cancel()
    assert 500_000 < asked(tcl)[0] <= 600_000
    assert not Timer.clock_was_set()


def test_a_timer_does_not_fire_early_when_the_clock_goes_forward(tcl):
    fired = []
    timer = Timer(tcl, lambda: fired.append(1))
    timer.start(600_000)
    asked(tcl)[1]()
    assert timer.running and not fired
    timer.start(0)
    asked(tcl)[1]()
    assert fired and not timer.running


def test_one_wake_up_delivers_every_letter(tcl):
    mailbox, read = Mailbox(tcl), []
    for letter in "ab":
        mailbox.post(lambda letter=letter: read.append(letter))
    asked(tcl)[1]()
    assert read == ["a", "b"]
