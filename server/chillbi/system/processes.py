"""Looking at other processes. On Linux that needs no psutil, which may not be installed yet."""

import os
import sys
import time
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple
from zlib import crc32

from chillbi.machine import ProcessId

if TYPE_CHECKING:
    import psutil

_UNSEEN = "unseen"  # ends the name of a namespace whose processes cannot be looked at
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
        if own_space().endswith(_UNSEEN):
            return None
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


@cache
def own_space() -> str:
    """Return the `ProcessId.space` of the processes that this one can see."""
    boot = namespace = ""
    if sys.platform == "linux":
        machine = os.uname().nodename.encode() + _read("/etc/machine-id")
        boot = _read("/proc/sys/kernel/random/boot_id").decode()[:8]
        try:
            namespace = str(os.stat("/proc/self/ns/pid").st_ino)
            # A sandbox may show the /proc of the namespace outside it, whose pids are not its own.
            namespace += _UNSEEN * (os.readlink("/proc/self") != str(os.getpid()))
        except OSError:
            namespace = _UNSEEN
    elif sys.platform == "darwin":  # whose host name changes with the network
        import ctypes

        uuid, no_wait = ctypes.create_string_buffer(16), (ctypes.c_long * 2)(0, 0)
        ctypes.CDLL(None).gethostuuid(uuid, no_wait)
        machine = uuid.raw
    else:
        machine = os.environ.get("COMPUTERNAME", "").encode()
    return f"{crc32(machine):08x}/{boot}/{namespace}"


def identify(pid: int) -> ProcessId:
    return ProcessId(own_space(), pid, start_time(pid))


def is_visible(process: ProcessId) -> bool:
    """Return whether its pid means the same process here."""
    machine, boot, namespace = _parts(process.space)
    our_machine, *ours = _parts(own_space())
    # On Linux the boot's id names the kernel, whatever host name a sandbox gives itself.
    is_same_machine = bool(boot) or machine == our_machine
    return is_same_machine and [boot, namespace] == ours and not namespace.endswith(_UNSEEN)


def shares_kernel(process: ProcessId) -> bool:
    boot = _parts(process.space)[1]
    return bool(boot) and boot == _parts(own_space())[1]


def _parts(space: str) -> list[str]:
    return [*space.split("/"), "", ""][:3]


def _read(path: str) -> bytes:
    with suppress(OSError):
        return Path(path).read_bytes()
    return b""


def is_alive(wanted: ProcessId) -> bool | None:
    """Return whether that very process still runs, or None if it cannot be seen from here."""
    if not is_visible(wanted):
        return False if is_of_earlier_boot(wanted) else None
    try:
        process = look_up(wanted.pid)
    except ImportError:
        return None
    return process is not None and wanted.started in (None, process.started)


def is_of_earlier_boot(process: ProcessId) -> bool:
    """Return whether the process ran on this machine, before it was last started."""
    (machine, boot, _), (our_machine, our_boot, _) = _parts(process.space), _parts(own_space())
    if machine != our_machine:
        return False
    if boot or our_boot:
        return "" not in (boot, our_boot) and boot != our_boot
    try:
        return process.started is not None and process.started < _boot_time()
    except ImportError:
        return False


def _boot_time() -> float:
    """Return when the machine started, or on Windows the login, since Fast Startup is no boot."""
    import psutil

    logins = [user.started for user in psutil.users()] if sys.platform == "win32" else []
    return max(psutil.boot_time(), min(logins, default=0))


def command_line(pid: int) -> list[str]:
    """Return a process's arguments, or none if they cannot be read."""
    if sys.platform == "linux":
        if own_space().endswith(_UNSEEN):
            return []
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
        return ProcessId(own_space(), os.getppid())


@cache
def _find_agent() -> ProcessId:
    process = look_up(os.getppid())
    while process and _only_starts_others(process):
        parent = look_up(process.parent) if process.parent > 1 else None
        if parent is None or parent.started > process.started:
            break
        process = parent
    return (
        ProcessId(own_space(), process.pid, process.started)
        if process
        else ProcessId(own_space(), os.getppid())
    )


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
