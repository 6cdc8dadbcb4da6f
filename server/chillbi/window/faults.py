"""Logging what a callback raised, without ever filling the disk."""

import sys

from chillbi.errors import log

MAX_FAULTS = 50
MAX_CHARACTERS = 4000

_seen: set[object] = set()


def log_fault(*_: object) -> None:
    """Log the exception being handled, once for each place that raises."""
    import traceback

    kind, _error, trace = sys.exc_info()
    steps = [(frame.f_code, line) for frame, line in traceback.walk_tb(trace)]
    log_once((kind, *steps[-1:]), traceback.format_exc().rstrip())


def log_once(key: object, text: str) -> None:
    if key not in _seen and len(_seen) < MAX_FAULTS:
        _seen.add(key)
        log(text[-MAX_CHARACTERS:])
