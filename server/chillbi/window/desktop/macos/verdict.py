"""Decides whether AppKit may be used: only after a trial passes, and never after a crash.

The trial runs in a child process, because a wrong AppKit call ends the process instead of raising
an exception. Importing this module loads no Tk.
"""

import faulthandler
import os
import platform
import signal
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from chillbi import __version__, jsontext
from chillbi.system import files

VERDICT, CRASH_LOG = "appkit.json", "appkit-crash.log"
TRIAL = ("-P", "-m", "chillbi.window.desktop.macos.trial")
TRIAL_SECONDS = 15
PASSED, CARD = "passed", "card"
CLICK_MISSES = "a click on the pet would miss it"


class TrialResult(NamedTuple):
    works: bool
    reason: str = ""  # why it does not work
    is_final: bool = True  # if not, the next start tries again
    may_patch_tk: bool = True  # whether `objc.keep_tk_from_activating` is safe to call


def remembered(home: Path) -> TrialResult | None:
    """Return the stored verdict for these versions of Chillbi, Python and macOS, if any."""
    stored = files.read_object(home / VERDICT)
    if stored.get("versions") != _versions() or not isinstance(stored.get("works"), bool):
        return None
    with suppress(OSError):
        if stored["works"] and (home / CRASH_LOG).stat().st_size:
            return TrialResult(False, f"the window crashed; see {home / CRASH_LOG}")
    final, patch = (stored.get(key) is not False for key in ("final", "patch_tk"))
    return TrialResult(stored["works"], str(stored.get("reason", "")), final, patch)


def decide(home: Path) -> TrialResult:
    known = remembered(home)
    if known and known.is_final:
        return known
    verdict = _run_trial()
    if not verdict.works:  # the card must not fail for the same reason
        verdict = verdict._replace(may_patch_tk=_run_trial(CARD).works)
    if known:  # a busy machine may be too slow once, but each start must not wait for it
        verdict = verdict._replace(is_final=True)
    with suppress(OSError):
        files.remove(home / CRASH_LOG)
    remember(home, verdict)
    return verdict


def remember(home: Path, verdict: TrialResult) -> None:
    stored = {"schema_version": 1, "versions": _versions(), "works": verdict.works}
    stored |= {
        "reason": verdict.reason,
        "final": verdict.is_final,
        "patch_tk": verdict.may_patch_tk,
    }
    with suppress(OSError):  # then the next start tries again
        files.write_atomic(home / VERDICT, jsontext.encode(stored), sync=False)


def record_crashes(home: Path) -> None:
    """Log fatal signals to the crash log. Being killed or losing power leaves it empty."""
    with suppress(OSError):
        log = os.open(home / CRASH_LOG, os.O_WRONLY | os.O_CREAT | os.O_TRUNC, 0o600)
        faulthandler.enable(log)
        if sys.platform != "win32":  # how AppKit ends a process on Arm
            faulthandler.register(signal.SIGTRAP, log, chain=True)


def _versions() -> str:
    return f"Chillbi {__version__}, Python {sys.version}, system {platform.release()}"


def _run_trial(*arguments: str) -> TrialResult:
    try:
        done = subprocess.run(
            [sys.executable, *TRIAL, *arguments],
            input=b"",  # with /dev/null, Tk would open a console
            capture_output=True,
            timeout=TRIAL_SECONDS,
        )
    except subprocess.TimeoutExpired:
        return TrialResult(False, f"its trial took over {TRIAL_SECONDS} s", is_final=False)
    except OSError as error:
        return TrialResult(False, f"its trial did not start: {error}", is_final=False)
    if done.returncode < 0:
        return TrialResult(False, f"its trial crashed with signal {-done.returncode}")
    said = (done.stdout.strip() or done.stderr.strip() or b"no answer").splitlines()[-1]
    answer = said.decode(errors="replace")[:200]
    if answer == PASSED:
        return TrialResult(True)
    # A locked screen may make a click miss too.
    return TrialResult(False, f"its trial failed: {answer}", is_final=answer != CLICK_MISSES)
