"""Starting a process from inside a job that no child may leave, as Codex keeps its servers."""

import subprocess
import sys
from pathlib import Path

import pytest

from chillbi.system import jobs
from chillbi.system.spawn import detach_module
from tests.support import PATIENCE, wait_until

IN_A_JOB = """
import ctypes, struct, subprocess, sys
kernel32 = ctypes.WinDLL("kernel32")
job = kernel32.CreateJobObjectW(None, None)
limits = struct.pack("16xI124x", int(sys.argv[1]))
assert kernel32.SetInformationJobObject(job, 9, limits, len(limits))
assert kernel32.AssignProcessToJobObject(job, ctypes.c_void_p(-1))
ask = "from chillbi.system import jobs; print(jobs.children_stay_in_a_job())"
subprocess.run([sys.executable, "-c", ask])
"""
BREAKAWAY_OK = 0x800


@pytest.mark.parametrize("limits", [0, BREAKAWAY_OK])
def test_a_job_that_holds_its_children_is_noticed_behind_a_launcher(limits):
    expected = not limits or jobs.children_stay_in_a_job()  # the tests may run in such a job
    command = [sys.executable, "-c", IN_A_JOB, str(limits)]
    done = subprocess.run(command, input="", capture_output=True, text=True, timeout=PATIENCE)
    assert done.stdout.strip() == str(expected), done


def test_powershell_gets_the_command_quoted_and_no_other_release_s_modules(monkeypatch):
    monkeypatch.setenv("PSModulePath", r"C:\Program Files\PowerShell\7\Modules")
    variables = jobs.powershell_environment([r"C:\O'Neil $x\python.exe", "-I"])
    assert variables[jobs.COMMAND_VARIABLE] == '"C:\\O\'Neil $x\\python.exe" -I'
    assert "PSMODULEPATH" not in map(str.upper, variables)


@pytest.mark.parametrize("wmi", ["real", "stand-in", "refusing"])
def test_the_process_starts_with_its_variables_and_its_log(tmp_path, monkeypatch, wmi):
    """Wine has no PowerShell, so there the real WMI refuses too."""
    started = []

    def stand_in(command):
        started.append(subprocess.Popen(command, env={"SYSTEMROOT": r"C:\Windows"}))
        return True

    monkeypatch.setattr(jobs, "children_stay_in_a_job", lambda: True)
    if wmi != "real":
        create = stand_in if wmi == "stand-in" else lambda _: False
        monkeypatch.setattr(jobs, "create_through_wmi", create)
    (tmp_path / "show.py").write_text(
        "import os; print(os.environ['WORD']); os.sys.exit(7)", "utf-8"
    )
    log = tmp_path / "show.log"
    process = detach_module("show", [], tmp_path, log, WORD="떡 & 50%", PYTHONPATH=str(tmp_path))
    assert wait_until(process.poll, "its end") == 7
    assert log.read_text("utf-8") == "떡 & 50%\n"
    for go_between in started:
        assert go_between.wait(PATIENCE) == 0
        assert not Path(go_between.args[-1]).exists()
