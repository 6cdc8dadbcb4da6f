"""Timers and posting, on a real Tcl with no display."""

import subprocess
import sys
import threading
import time

import pytest

from chillbi.window.desktop.textures import TextureCache
from chillbi.window.desktop.timers import Timer, Worker
from tests.support import PATIENCE

tk = pytest.importorskip("tkinter")
pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="there the loop needs a window")

from chillbi.window.desktop.loop import TkLoop  # noqa: E402

KEPT = []  # Tcl aborts if the garbage collector frees an interpreter on another thread

# With Tcl 9, `_tkinter` finds no `tcl_platform(threaded)`, and leaves this field at 0.
UNTHREADED = """
import ctypes, sys, threading, tkinter
from chillbi.window.desktop.loop import TkLoop

tcl = tkinter.Tcl()
after_interp_and_wantobjects = object.__basicsize__ + ctypes.sizeof(ctypes.c_void_p) + 4
ctypes.c_int.from_address(id(tcl.tk) + after_interp_and_wantobjects).value = 0
loop = TkLoop(tcl)
by_tcl = tcl.register(lambda: print("by Tcl"))

def elsewhere():
    tcl.tk.call("after", 0, by_tcl)
    loop.post(lambda: loop.call_later(0.05, lambda: (print("posted"), loop.quit())))

loop.call_later(0, threading.Thread(target=elsewhere).start)
loop.run()
"""


@pytest.fixture
def loop():
    loop = TkLoop(tk.Tcl())
    KEPT.append(loop)
    loop.call_later(PATIENCE, loop.quit)
    return loop


def test_posting_works_where_a_tcl_call_from_another_thread_is_lost():
    command = [sys.executable, "-c", UNTHREADED]
    done = subprocess.run(command, capture_output=True, text=True, timeout=PATIENCE)
    assert (done.stdout, done.stderr) == ("posted\n", "")


def test_timers_fire_in_order_unless_cancelled_and_a_fault_stops_nothing(loop, caplog):
    fired = []
    loop.call_later(0.02, lambda: (fired.append("late"), loop.quit()))
    loop.call_later(0, lambda: (fired.append("early"), cancel(), 1 / 0))
    cancel = loop.call_later(0, lambda: fired.append("cancelled"))
    timer = Timer(loop, lambda: fired.append("restarted"))
    timer.start(0)
    timer.start(600)
    loop.run()
    assert fired == ["early", "late"] and timer.running
    assert "ZeroDivisionError" in caplog.text


def test_a_flood_posted_before_the_loop_runs_arrives_in_order(loop):
    got = []
    for number in range(70_000):  # more than a pipe holds
        loop.post(lambda number=number: got.append(number))
    loop.post(loop.quit)
    loop.run()
    assert got == list(range(70_000))


def test_a_worker_answers_on_the_loop_s_thread(loop):
    threads = []

    def then(worker):
        threads.extend([worker, threading.get_ident()])
        loop.quit()

    Worker(loop).submit("job", threading.get_ident, then)
    loop.run()
    assert threads[0] != threads[1] == threading.get_ident()


def test_a_timer_that_waits_because_the_wall_clock_went_back_is_freed(loop, monkeypatch):
    """As after such a change, Tcl has longer to wait than the monotonic clock says."""
    fired, later = [], time.monotonic() + 10
    loop.call_later(10, lambda: (fired.append(1), loop.quit()))
    monkeypatch.setattr(time, "monotonic", lambda: later + 1)
    started = time.perf_counter()
    loop.check_clock()
    loop.run()
    assert fired and time.perf_counter() - started < 9


def test_a_timer_does_not_fire_early_when_the_wall_clock_goes_forward(loop, monkeypatch):
    fired, now = [], time.monotonic()
    monkeypatch.setattr(time, "monotonic", lambda: now)
    loop.call_later(0.001, lambda: fired.append(1))
    loop.root.tk.createtimerhandler(20, loop.quit)
    loop.run()
    assert not fired


def test_the_texture_cache_drops_the_least_recently_used():
    class Surface:
        def upload(self, cost):
            return type("Texture", (), {"cost": cost})

    cache = TextureCache(Surface(), budget=10)
    first = cache.get("a", lambda: 4)
    cache.get("b", lambda: 4)
    assert cache.get("a", pytest.fail) is first
    cache.get("c", lambda: 4)
    assert ("a" in cache, "b" in cache, cache.cost) == (True, False, 8)
    cache.get("huge", lambda: 50)
    assert ("huge" in cache, cache.cost) == (True, 50)
