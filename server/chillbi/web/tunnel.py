"""`python -m chillbi.web.tunnel PROGRAM ...` runs the tunnel for as long as the server runs.

A tunnel that outlived the server would publish whichever program next took its port. This process
also bounds the tunnel's log.
"""

import logging
import os
import signal
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path

from chillbi.system.home import find_home
from chillbi.system.lock import FileLock
from chillbi.system.logs import log_to_stderr, trim_own_log
from chillbi.system.processes import end_family
from chillbi.web.daemon import COMMAND_LOCK, Daemon

log = logging.getLogger("chillbi.web.tunnel")

_POLL_SECONDS = 0.05


def _run(command: list[str], home: Path) -> None:
    log_to_stderr()
    if sys.platform == "win32":
        program = subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=2, stderr=2)
        try:
            _watch(home, lambda: program.poll() is None)
        finally:
            end_family(program.pid)
    else:
        # The program takes over this pid, so the pid on record is the one to signal.
        pid = os.getpid()
        if os.fork():
            os.execv(command[0], command)
        try:
            _watch(home, lambda: os.getppid() == pid)
        finally:
            os.killpg(pid, signal.SIGKILL)  # after SIGTERM it would go on forwarding for a while


def _watch(home: Path, tunnel_runs: Callable[[], bool]) -> None:
    """Return once the tunnel or the server has ended."""
    server = Daemon(home, "server")
    while tunnel_runs():
        if server.pid is None:
            lock = FileLock(home / COMMAND_LOCK, timeout=0)
            if lock.acquire():  # so no command is about to start a server
                server = Daemon(home, "server")
                lock.release()
                if server.pid is None:
                    log.warning("The server has ended, so the tunnel is closed.")
                    return
        trim_own_log()
        time.sleep(_POLL_SECONDS)


if __name__ == "__main__":
    try:
        _run(sys.argv[1:], find_home())
    except OSError as error:
        sys.exit(f"{sys.argv[1]} cannot be run: {error.strerror}")
