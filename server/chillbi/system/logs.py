"""Keeping a detached process's log within a size."""

import io
import os
import sys
from contextlib import suppress
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from _typeshed import ReadableBuffer

MAX_BYTES = 512 * 1024
KEPT_BYTES = 64 * 1024  # its start, where the first fault is
OWN_LOG_VARIABLE = "CHILLBI_OWN_LOG"  # set by `host.spawn`; a user's own redirection is never cut

_is_bounded = False


class _BoundedLog(io.FileIO):
    def write(self, data: "ReadableBuffer", /) -> int:
        trim_own_log()
        with suppress(OSError):  # a full disk must not fail whatever was being reported
            super().write(bytes(data)[-KEPT_BYTES:])
        return memoryview(data).nbytes


def bound_own_log() -> None:
    """From here on, the log that this process was spawned with stays near `MAX_BYTES`."""
    global _is_bounded
    if os.environ.pop(OWN_LOG_VARIABLE, None):
        _is_bounded = True
        raw = _BoundedLog(2, "w", closefd=False)
        sys.stdout = sys.stderr = io.TextIOWrapper(
            raw, "utf-8", "backslashreplace", line_buffering=True
        )


def trim_own_log() -> None:
    """Each write from Python does this. Call it now and then if a C library writes there too."""
    with suppress(OSError):
        if _is_bounded and os.fstat(2).st_size > MAX_BYTES:
            os.ftruncate(2, KEPT_BYTES)
            os.lseek(2, 0, os.SEEK_END)
            os.write(2, b"\n[lines were dropped here]\n")
