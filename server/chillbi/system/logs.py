"""Logging for the long-running processes, whose stderr is a file that must not fill the disk."""

import logging
import os
from contextlib import suppress

MAX_BYTES = 512 * 1024
KEPT_BYTES = 64 * 1024  # of the start, where the first fault is
MAX_FAULTS = 50
OWN_LOG_VARIABLE = "CHILLBI_OWN_LOG"  # set by `system.spawn`; a user's own redirection is not cut

_is_bounded = False


class FirstFaults(logging.Filter):
    """A filter that passes one traceback for each place, since a timer may raise on every tick."""

    def __init__(self) -> None:
        super().__init__()
        self._seen: set[object] = set()

    def filter(self, record: logging.LogRecord) -> bool:
        if not record.exc_info:
            return True
        kind, _, trace = record.exc_info
        while trace and trace.tb_next:
            trace = trace.tb_next
        place = kind, trace and (trace.tb_frame.f_code, trace.tb_lineno)
        if place in self._seen or len(self._seen) >= MAX_FAULTS:
            return False
        self._seen.add(place)
        return True


class _Handler(logging.StreamHandler):  # type: ignore[type-arg]
    def format(self, record: logging.LogRecord) -> str:
        return super().format(record)[-KEPT_BYTES:]

    def emit(self, record: logging.LogRecord) -> None:
        trim_own_log()
        super().emit(record)


def log_to_stderr() -> None:
    """Set up logging. If Chillbi gave this process its log file, keep that near `MAX_BYTES`."""
    global _is_bounded
    _is_bounded = bool(os.environ.pop(OWN_LOG_VARIABLE, None))
    handler = _Handler()
    handler.addFilter(FirstFaults())
    logging.basicConfig(format="%(message)s", handlers=[handler])
    logging.getLogger("chillbi").setLevel(logging.INFO)
    logging.raiseExceptions = False  # a closed stderr or a full disk must not fail the caller


def trim_own_log() -> None:
    """Cut the log if it is too long. Call it now and then if a C library writes there too."""
    with suppress(OSError):
        if _is_bounded and os.fstat(2).st_size > MAX_BYTES:
            os.ftruncate(2, KEPT_BYTES)
            os.lseek(2, 0, os.SEEK_END)
            os.write(2, b"\n[lines were dropped here]\n")
