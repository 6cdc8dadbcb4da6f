"""The macOS desktop away from a Mac: its decisions, and its AppKit calls on GNUstep."""

import signal
import subprocess
import sys

import pytest

from chillbi.launch.obstacles import try_tk
from chillbi.system.spawn import spawn
from chillbi.window.checkup import appkit_finding
from chillbi.window.desktop.macos import verdict
from chillbi.window.geometry import Rect
from tests.desktops.driver import Sample
from tests.desktops.pets import need_gnustep
from tests.desktops.sample import PINK
from tests.desktops.sessions import Session
from tests.support import PATIENCE, wait_until

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")

SAMPLE = """
import sys
from tests.desktops import on_gnustep, sample
sample.Sample.tcl = lambda self, script: self.desktop.root.tk.eval(script)
sample.serve(on_gnustep.open_desktop(sample.find_home(), *sys.argv[1:]))
"""
CRASHES = "import os; os.abort()"
ONLY_CARD_PASSES = "import os, sys; print('passed') if 'card' in sys.argv else os.abort()"
WAIT = """
import pathlib, sys
from chillbi.window.desktop.macos import verdict
verdict.record_crashes(pathlib.Path(sys.argv[1]))
print(flush=True)
input()
"""


@pytest.fixture
def trial(home, monkeypatch):
    """Puts a program in the trial's place."""
    home.mkdir()
    return lambda source: monkeypatch.setattr(verdict, "TRIAL", ("-c", source))


@pytest.mark.parametrize(
    ("source", "reason"),
    [
        (CRASHES, "crashed with signal 6"),
        ("print('the window is hidden or opaque')", "failed: the window is hidden or opaque"),
        ("import no_such_module", "No module named 'no_such_module'"),
        ("pass", "no answer"),
    ],
)
def test_a_failed_trial_is_remembered_and_doctor_says_why(home, trial, source, reason):
    assert appkit_finding(home).detail == "AppKit is tried when the pet next opens"
    trial(source)
    assert not verdict.decide(home).works
    trial("print('passed')")
    assert not verdict.decide(home).works
    finding = appkit_finding(home)
    assert finding.level == "warning" and reason in finding.detail
    assert str(home / verdict.VERDICT) in finding.fix
    (home / verdict.VERDICT).unlink()
    assert verdict.decide(home).works and appkit_finding(home).level == "ok"


@pytest.mark.parametrize(("source", "may_patch"), [(CRASHES, False), (ONLY_CARD_PASSES, True)])
def test_the_card_leaves_tk_alone_unless_a_trial_shows_the_patch_safe(
    home, trial, source, may_patch
):
    trial(source)
    expected = verdict.TrialResult(False, "its trial crashed with signal 6", True, may_patch)
    assert verdict.decide(home) == verdict.remembered(home) == expected


def test_another_version_or_a_damaged_record_gets_a_new_trial(home, trial, monkeypatch):
    trial("pass")
    verdict.decide(home)
    trial("print('passed')")
    monkeypatch.setattr(verdict, "__version__", "99")
    assert verdict.decide(home).works
    trial("pass")
    (home / verdict.VERDICT).write_bytes(b'{"works": tr')
    assert not verdict.decide(home).works


def test_a_trial_that_hangs_gets_one_more_chance(home, trial, monkeypatch):
    monkeypatch.setattr(verdict, "TRIAL_SECONDS", 0.05)
    trial("import time; time.sleep(60)")
    assert [verdict.decide(home).is_final for _ in range(2)] == [False, True]
    assert "took over" in appkit_finding(home).detail


def test_a_trial_whose_click_misses_gets_one_more_chance(home, trial):
    trial(f"print({verdict.CLICK_MISSES!r})")
    assert [verdict.decide(home)[::2] for _ in range(2)] == [(False, False), (False, True)]


def test_no_process_that_starts_tk_has_a_device_for_its_input(home, trial):
    """Tk on a Mac would open a console, in an interpreter that cannot start in uv's venvs."""
    pytest.importorskip("tkinter")
    source = "import os, stat; assert stat.S_ISFIFO(os.fstat(0).st_mode); print('passed')"
    trial(source)
    assert verdict.decide(home).works
    assert try_tk(source) == (True, "passed")
    spawn([sys.executable, "-c", source], home / "log", {})
    wait_until(lambda: (home / "log").read_text("utf-8") == "passed\n", "the detached process")


@pytest.mark.parametrize(
    ("name", "is_crash"),
    [
        ("SIGSEGV", True),
        ("SIGABRT", True),
        ("SIGTRAP", True),
        ("SIGTERM", False),
        ("SIGKILL", False),
    ],
)
def test_appkit_is_given_up_after_a_crash_but_not_after_being_ended(home, trial, name, is_crash):
    trial("print('passed')")
    assert verdict.decide(home).works
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", WAIT, home], cwd=home, **pipes) as window:
        window.stdout.readline()
        window.send_signal(getattr(signal, name))
        window.wait(PATIENCE)
    assert [verdict.decide(home).works for _ in range(2)] == [not is_crash] * 2
    assert ("crashed" in appkit_finding(home).detail) == is_crash


def test_hovering_follows_the_solid_part_and_clicks_pass_only_over_the_clear_part():
    pytest.importorskip("tkinter")
    from chillbi.window.desktop.macos.pointer import PointerRouter

    class Desktop:
        at, density = (0, 0), 1

        def pointer(self):
            return self.at

        def call_later(self, seconds, action):
            return list

    class Surface:
        """Its right half is solid."""

        rect, level, passes, is_covered = Rect(100, 100, 100, 100), 0, None, False

        def is_solid_at(self, point):
            return not Rect(150, 100, 50, 100).distance_to(*point)

        def is_covered_at(self, point):
            return self.is_covered

        def let_clicks_through(self, through):
            self.passes = through

        def report(self, kind, point, steps=0):
            heard.append(kind)

    desktop, below, above, heard = Desktop(), Surface(), Surface(), []
    router = PointerRouter(desktop, lambda: None, list)
    below.report = lambda *_: pytest.fail("it is covered")
    router.put_on_top(below)
    router.put_on_top(above)

    def move(x):
        heard.clear()
        desktop.at = (x, 150)
        router.poll()
        return *heard, above.passes

    assert [move(x) for x in (50, 120, 160, 160, 170, 120)] == [
        (False,),
        (True,),
        ("enter", False),
        (False,),
        ("motion", False),
        ("leave", True),
    ]
    above.is_covered = True
    assert move(160) == (False,)
    router.handle("press", (160, 150), 0)
    assert move(120) == (False,)  # a drag outruns its window


@pytest.fixture(scope="module")
def session():
    need_gnustep()
    with Session("picom") as session:
        yield session


@pytest.mark.desktops
class TestOnGNUstep:
    def open(self, session, *style):
        return Sample(*style, program=("-c", SAMPLE), env=session.environment)

    def test_the_real_trial_passes_and_a_crash_leads_to_the_card(self, session, home):
        home.mkdir()
        with self.open(session) as sample:
            seen = sample.conditions()
            assert (seen["alpha"], seen["style"], seen["scale"]) == ("full", "shaped", 2)
            assert appkit_finding(home).detail.startswith("AppKit passed")
            sample.open("pet", at=(200, 200), size=400)
            wait_until(lambda: session.screenshot().getpixel((200, 200))[0] > 240, "the picture")
            assert max(session.screenshot().getpixel((105, 105))) < 0x38
            sample.process.send_signal(signal.SIGSEGV)
            sample.process.wait(PATIENCE)
        with self.open(session) as sample:
            seen = sample.conditions()
            assert (seen["alpha"], seen["style"]) == ("none", "card")
            sample.open("pet", at=(200, 200), size=400)
            wait_until(lambda: session.screenshot().getpixel((200, 200)) == PINK, "the card")
            session.click(200, 200)
            sample.wait_for("pet", "release", [200, 200])
            sample.tcl("::tk::mac::Quit")
            sample.wait_for("change", "quit")
        assert "crashed" in appkit_finding(home).detail

    def test_a_logout_ends_the_pet_without_counting_as_the_user_s_quit(self, session, home):
        home.mkdir()
        with self.open(session) as sample:
            sample.tcl("after 100 ::tk::mac::Quit")
            assert sample.process.wait(PATIENCE) == 0  # an announced quit leaves a sample running

    def test_the_card_shows_even_if_any_use_of_objective_c_is_fatal(self, session, home):
        home.mkdir()
        fatal = f"""
import os
from chillbi.window.desktop.macos import objc, verdict
objc.runtime, verdict.TRIAL = os.abort, ("-c", {CRASHES!r})
"""
        with Sample(program=("-c", fatal + SAMPLE), env=session.environment) as sample:
            sample.open("pet", at=(200, 200), size=400)
            wait_until(lambda: session.screenshot().getpixel((200, 200)) == PINK, "the card")

    def test_the_card_s_real_trial_passes(self, session, monkeypatch):
        monkeypatch.setenv("DISPLAY", session.outer)
        assert verdict._run_trial(verdict.CARD).works

    def test_shaped_keeps_tk_s_own_transparency_where_appkit_failed(self, session, home):
        home.mkdir()
        verdict.remember(home, verdict.TrialResult(False, "its trial failed"))
        with self.open(session, "shaped") as sample:
            assert sample.conditions()["alpha"] == "mask"
            sample.open("pet", at=(200, 200), size=400)
            wait_until(lambda: session.screenshot().getpixel((200, 200)) == PINK, "the picture")
