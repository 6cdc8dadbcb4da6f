"""`python -m chillbi.web.bounded_log PROGRAM ...` runs a program, and bounds the log it writes.

The server cannot do that for the tunnel, which logs most while the server is down.
"""

import os
import subprocess
import sys
import time
from collections.abc import Callable

from chillbi.system.logs import log_to_stderr, trim_own_log

_TRIM_SECONDS = 1


def _run(command: list[str]) -> None:
    log_to_stderr()
    if sys.platform == "win32":
        program = subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=2, stderr=2)
        _trim_while(lambda: program.poll() is None)
    else:
        # The program takes over this pid, so the pid on record is the one to signal.
        pid = os.getpid()
        if os.fork():
            os.execv(command[0], command)
        _trim_while(lambda: os.getppid() == pid)


def _trim_while(is_running: Callable[[], bool]) -> None:
    while is_running():
        trim_own_log()
        time.sleep(_TRIM_SECONDS)


if __name__ == "__main__":
    try:
        _run(sys.argv[1:])
    except OSError as error:
        sys.exit(f"{sys.argv[1]} cannot be run: {error.strerror}")
