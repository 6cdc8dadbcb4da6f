"""On Windows, starting a process outside a job that would end it together with the agent.

Codex keeps its servers in a job that no child may leave. A process that Windows's management
service (WMI) starts is no child of ours, and so is in none of our jobs.

Run as a script, this file is what WMI starts. It must import only the standard library.
"""

import ctypes
import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

WAIT_SECONDS = 10
COMMAND_VARIABLE = "WMI_COMMAND_LINE"  # a variable needs no quoting for PowerShell
# 0x1000000 leaves the service's own job.
CREATE_THROUGH_WMI = f"""
$ErrorActionPreference = 'Stop'
$hidden = @{{ShowWindow = [uint16]0; CreateFlags = [uint32]0x1000000}}
$startup = New-CimInstance -ClassName Win32_ProcessStartup -ClientOnly -Property $hidden
$call = @{{CommandLine = $env:{COMMAND_VARIABLE}; ProcessStartupInformation = $startup}}
(Invoke-CimMethod -ClassName Win32_Process -MethodName Create -Arguments $call).ReturnValue
"""
_ORDER, _PID = "order.json", "pid"
_SUSPENDED, _QUERY_INFORMATION = 0x4, 0x400


def powershell_environment(command: Sequence[str]) -> dict[str, str]:
    """Return the variables with which `CREATE_THROUGH_WMI` starts the command."""
    # With PowerShell 7's module path, Windows PowerShell finds modules that it cannot load.
    kept = {name: text for name, text in os.environ.items() if name.upper() != "PSMODULEPATH"}
    return {**kept, COMMAND_VARIABLE: subprocess.list2cmdline(command)}


if sys.platform == "win32":
    _NO_WINDOW = subprocess.CREATE_NO_WINDOW

    def children_stay_in_a_job() -> bool:
        """Find out with a child that never runs.

        Being allowed to break away proves nothing: the child may leave the job of a venv's
        `python.exe`, and still be in the agent's job around it.
        """
        flags = _NO_WINDOW | _SUSPENDED
        try:
            leaving = flags | subprocess.CREATE_BREAKAWAY_FROM_JOB
            child = subprocess.Popen([sys.executable], creationflags=leaving)
        except PermissionError:
            child = subprocess.Popen([sys.executable], creationflags=flags)
        kernel32, is_inside = ctypes.WinDLL("kernel32"), ctypes.c_int()
        kernel32.OpenProcess.restype = ctypes.c_void_p
        with child:
            handle = ctypes.c_void_p(kernel32.OpenProcess(_QUERY_INFORMATION, 0, child.pid))
            kernel32.IsProcessInJob(handle, None, ctypes.byref(is_inside))
            kernel32.CloseHandle(handle)
            child.kill()
        return bool(is_inside)

    @contextmanager
    def started_outside(
        command: Sequence[str], log: Path, environment: Mapping[str, str]
    ) -> Iterator[int | None]:
        """Give the new process's pid, which is valid within the block, or None if WMI refuses."""
        with tempfile.TemporaryDirectory(prefix="chillbi-", ignore_cleanup_errors=True) as name:
            order = {"command": list(command), "log": str(log), "environment": dict(environment)}
            Path(name, _ORDER).write_text(json.dumps(order), encoding="utf-8")
            answer = Path(name, _PID)
            go_between = [sys.executable, "-I", "-S", __file__, name]
            is_started = create_through_wmi(go_between) and _wait_until(answer.exists)
            yield int(answer.read_text(encoding="ascii")) if is_started else None

    def create_through_wmi(command: Sequence[str]) -> bool:
        system = Path(os.environ.get("SYSTEMROOT", r"C:\Windows"), "System32")
        powershell = system / "WindowsPowerShell" / "v1.0" / "powershell.exe"
        with suppress(OSError, subprocess.TimeoutExpired):
            done = subprocess.run(
                [powershell, "-NoProfile", "-NonInteractive", "-Command", CREATE_THROUGH_WMI],
                env=powershell_environment(command),
                stdin=subprocess.DEVNULL,
                capture_output=True,
                timeout=WAIT_SECONDS,
                creationflags=_NO_WINDOW,
            )
            return done.stdout.strip() == b"0"
        return False

    def _wait_until(condition: Callable[[], bool]) -> bool:
        deadline = time.monotonic() + WAIT_SECONDS
        while not condition() and time.monotonic() < deadline:
            time.sleep(0.02)
        return condition()

    def _carry_out_order(folder: Path) -> None:
        """Start the process with the variables and the log that WMI cannot hand on."""
        order = json.loads((folder / _ORDER).read_bytes())
        flags = os.O_WRONLY | os.O_CREAT | os.O_TRUNC | os.O_APPEND
        log = os.open(order["log"], flags)
        process = subprocess.Popen(
            order["command"],
            env=order["environment"],
            cwd=Path(sys.executable).anchor,
            stdin=subprocess.DEVNULL,
            stdout=log,
            stderr=log,
            creationflags=_NO_WINDOW | subprocess.CREATE_NEW_PROCESS_GROUP,
        )
        (draft := folder / "draft").write_text(str(process.pid), encoding="ascii")
        draft.replace(folder / _PID)
        # Until then, the handle in `process` keeps the pid from being given to another process.
        _wait_until(lambda: not (folder / _ORDER).exists())

    if __name__ == "__main__":
        _carry_out_order(Path(sys.argv[1]))
