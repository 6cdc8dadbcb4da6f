"""Looking at other processes. On Linux that needs no psutil, which may not be installed yet."""

import os
import sys
import time
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from chillbi.machine import ProcessId

if TYPE_CHECKING:
    import psutil

_SHELLS = "sh bash dash zsh fish ksh ash csh tcsh nu cmd powershell pwsh conhost"
_LAUNCHERS = "uv uvx pipx chillbi py pymanager env timeout nice setsid"


class Process(NamedTuple):
    pid: int
    parent: int
    name: str
    started: float  # on `process_time`'s clock; with the pid, it tells one process from all others


def process_time() -> float:
    """Return the time on the clock that dates processes. On Linux it ignores clock changes."""
    if sys.platform == "linux":
        return time.clock_gettime(time.CLOCK_BOOTTIME)
    return time.time()


def look_up(pid: int) -> Process | None:
    """Return the process, or None if it has exited. Off Linux, this needs psutil."""
    if sys.platform == "linux":
        try:
            with open(f"/proc/{pid}/stat", "rb", buffering=0) as file:
                head, _, tail = file.read(4096).rpartition(b")")
        except OSError:
            return None
        if len(fields := tail.split()) < 20 or fields[0] == b"Z":
            return None
        name = head.partition(b"(")[2].decode(errors="replace")
        return Process(pid, int(fields[1]), name, int(fields[19]) / os.sysconf("SC_CLK_TCK"))
    import psutil

    try:
        process = psutil.Process(pid)
        if sys.platform != "win32" and process.status() == psutil.STATUS_ZOMBIE:
            return None
        try:
            name = process.name()
        except OSError:  # Wine cannot answer the call behind it
            name = os.path.basename(next(iter(process.cmdline()), ""))
        return Process(pid, process.ppid(), name, _creation_time(process))
    except (psutil.Error, OSError):  # psutil lets Windows's errors about an exiting process through
        return None


def _creation_time(process: "psutil.Process") -> float:
    """Return the process's start time as the kernel recorded it.

    On macOS, psutil 7.1 and later add to it however far the boot time has moved since their import.
    Sleep moves the boot time, so two readings of one process could disagree.
    """
    if sys.platform == "darwin":
        with suppress(AttributeError, TypeError):
            return float(getattr(process, "_proc").create_time(monotonic=True))  # noqa: B009
    return process.create_time()


def start_time(pid: int) -> float | None:
    try:
        process = look_up(pid)
    except ImportError:
        return None
    return process.started if process else None


def identify(pid: int) -> ProcessId:
    return ProcessId(pid, start_time(pid))


def is_alive(wanted: ProcessId) -> bool:
    """Return whether that same process still runs. Without psutil, it is assumed to."""
    try:
        process = look_up(wanted.pid)
    except ImportError:
        return True
    return process is not None and wanted.started in (None, process.started)


def command_line(pid: int) -> list[str]:
    """Return a process's arguments, or none if they cannot be read."""
    if sys.platform == "linux":
        try:
            return os.fsdecode(Path(f"/proc/{pid}/cmdline").read_bytes()).rstrip("\0").split("\0")
        except OSError:
            return []
    try:
        import psutil
    except ImportError:
        return []
    try:
        return psutil.Process(pid).cmdline()
    except (psutil.Error, OSError):
        return []


def environment(pid: int) -> dict[str, str]:
    """Return the variables that a process started with, or none if they cannot be read."""
    import psutil

    try:
        return psutil.Process(pid).environ()
    except (psutil.Error, OSError):
        return {}


def find_agent() -> ProcessId:
    """Return the nearest ancestor of this process that is not a shell or a launcher."""
    try:
        return _find_agent()
    except ImportError:  # not cached, since the plugin is still installing psutil
        return ProcessId(os.getppid(), None)


@cache
def _find_agent() -> ProcessId:
    process = look_up(os.getppid())
    while process and _only_starts_others(process):
        parent = look_up(process.parent) if process.parent > 1 else None
        if parent is None or parent.started > process.started:
            break
        process = parent
    return ProcessId(process.pid, process.started) if process else ProcessId(os.getppid(), None)


def _only_starts_others(process: Process) -> bool:
    name = process.name.lower().removesuffix(".exe").lstrip("-")
    if name in f"{_SHELLS} {_LAUNCHERS}".split():
        return True
    if sys.platform != "win32" or not name.startswith("python"):
        return False
    if process.pid == os.getppid() and sys.prefix != sys.base_prefix:
        return True  # a venv's python.exe
    import psutil

    # The install manager's python3.exe passes its arguments on. An agent in Python has others.
    try:
        return psutil.Process(process.pid).cmdline()[1:] == sys.orig_argv[1:]
    except (psutil.Error, OSError):
        return False


def children(pid: int) -> list[tuple[Process, str]]:
    """Return each child and its command line. This is slow, since it reads every process."""
    try:
        import psutil
    except ImportError:
        return []
    try:
        found = [(look_up(c.pid), " ".join(c.cmdline())) for c in psutil.Process(pid).children()]
    except (psutil.Error, OSError):
        return []
    return [(process, command) for process, command in found if process]


def end_family(pid: int) -> None:
    """Kill a process and its descendants. This is for Windows, which cannot signal a group."""
    import psutil

    with suppress(psutil.Error):
        head = psutil.Process(pid)
        family = [head, *head.children(recursive=True)]
        for process in family:
            with suppress(psutil.Error):
                process.kill()
        psutil.wait_procs(family, timeout=2)  # their ports and files are free only then
