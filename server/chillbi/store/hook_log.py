"""`hook.log`: where each failure of a hook is recorded, since an agent must not be shown it.

A line has the time, and the failure's kind and place. It never has the error's own text, which
may quote a prompt or a command. This module imports little, so that a broken install can use it.
"""

import re
import traceback
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from chillbi.errors import Refusal
from chillbi.resources import PACKAGE
from chillbi.system.home import make_private_folder

HOOK_LOG = "hook.log"
_EARLIER = "hook.earlier.log"
MAX_BYTES = 32 * 1024  # for each of the two files
_LINE = re.compile(r"^(\d{4}-\d\d-\d\dT[\d:+-]+) (.+)$", re.MULTILINE)


class HookFailure(NamedTuple):
    at: float
    summary: str


def record_failure(home: Path, error: BaseException) -> str:
    """Add a line to the log, if it can be written, and return the failure's summary."""
    summary = _summarise(error)
    now = datetime.now().astimezone().isoformat(timespec="seconds")
    line = f"{now} {summary}\n".encode(errors="replace")
    with suppress(OSError):
        make_private_folder(home)
        if (log := home / HOOK_LOG).exists() and log.stat().st_size + len(line) > MAX_BYTES:
            log.replace(home / _EARLIER)
        log.touch(mode=0o600)
        with log.open("ab") as file:
            file.write(line)
    return summary


def read_failures(home: Path) -> list[HookFailure]:
    """Return the recorded failures, oldest first."""
    failures = []
    for name in (_EARLIER, HOOK_LOG):
        with suppress(OSError, ValueError):
            for time, summary in _LINE.findall((home / name).read_text("utf-8", "replace")):
                failures.append(HookFailure(datetime.fromisoformat(time).timestamp(), summary))
    return failures


def _summarise(error: BaseException) -> str:
    frames = traceback.extract_tb(error.__traceback__)
    places = [(Path(frame.filename), frame.lineno) for frame in frames]
    if isinstance(error, SyntaxError) and error.filename:
        places.append((Path(error.filename), error.lineno))
    ours = [
        f"{p.relative_to(PACKAGE).as_posix()}:{n}" for p, n in places if p.is_relative_to(PACKAGE)
    ]
    summary = f"{type(error).__name__} at {ours[-1] if ours else 'an unknown place'}"
    # Only texts that Chillbi or the system wrote are safe to keep.
    cause = None
    if isinstance(error, Refusal):
        cause = error.reason
    elif isinstance(error, ImportError):
        cause = error.name
    elif isinstance(error, OSError):
        cause = error.strerror
    return " ".join(f"{summary}: {cause}".split())[:500] if cause else summary
