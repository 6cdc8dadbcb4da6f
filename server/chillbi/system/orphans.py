"""On Windows, starting a process outside this one's tree.

An agent ends its server with `taskkill /T`, which takes every descendant. It finds them by their
parents, so it cannot reach a process whose parent has already gone.
"""

import subprocess
import sys
from collections.abc import Callable, Sequence

_QUERY_LIMITED_INFORMATION = 0x1000
# The go-between keeps the process's handle, and so its pid, until its own input closes.
_GO_BETWEEN = """
import subprocess, sys
def start(flags):
    return subprocess.Popen(
        sys.argv[1:], stdin=subprocess.DEVNULL, stdout=sys.stderr, creationflags=flags
    )
flags = subprocess.CREATE_NO_WINDOW | subprocess.CREATE_NEW_PROCESS_GROUP
try:
    process = start(flags | subprocess.CREATE_BREAKAWAY_FROM_JOB)
except PermissionError:
    process = start(flags)
print(process.pid, flush=True)
sys.stdin.read()
"""

if sys.platform == "win32":
    import _winapi

    def start_by_go_between(
        command: Sequence[str], start: Callable[..., subprocess.Popen[bytes]]
    ) -> "Orphan":
        go_between = [sys.executable, "-I", "-S", "-c", _GO_BETWEEN, *command]
        with start(go_between, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as parent:
            assert parent.stdout is not None
            if not (pid := parent.stdout.readline().strip()).isdigit():
                raise OSError(f"{command[0]} could not be started")
            return Orphan(int(pid))

    class Orphan:
        def __init__(self, pid: int) -> None:
            access = _winapi.SYNCHRONIZE | _QUERY_LIMITED_INFORMATION
            self._handle = _winapi.OpenProcess(access, False, pid)

        def poll(self) -> int | None:
            if _winapi.WaitForSingleObject(self._handle, 0) == _winapi.WAIT_OBJECT_0:
                return _winapi.GetExitCodeProcess(self._handle)
            return None

        def __del__(self) -> None:
            if hasattr(self, "_handle"):
                _winapi.CloseHandle(self._handle)
