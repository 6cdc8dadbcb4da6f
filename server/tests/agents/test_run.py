"""`chillbi run`: the command must not be able to tell."""

import os
import signal
import subprocess
import sys

import psutil
import pytest

from chillbi.core.context import Context
from tests.support import CHILLBI, make_program, posix_only, run_cli, shown_state, wait_until

ECHO = "import sys; print(input(), sys.argv[1:]); print('err', file=sys.stderr); sys.exit(3)"
COUNT_INTERRUPTS = """
import signal, sys
count = []
signal.signal(signal.SIGINT, lambda *_: (count.append(1), print("caught", flush=True)))
signal.signal(signal.SIGUSR1, lambda *_: sys.exit(10 * sys.stdin.isatty() + len(count)))
print("ready", flush=True)
while True:
    signal.pause()
"""


def shown(home, *keys):
    return [tuple(map(s.get, keys)) for s in shown_state(Context(home))["agents"]["sessions"]]


def test_it_works_then_fails_until_dismissed_with_the_command_s_own_streams(home):
    command = [*CHILLBI, "run", "--name", "빌드", "--", sys.executable, "-c", ECHO, "--name", "--"]
    pipe = subprocess.PIPE
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=pipe, text=True) as process:
        wait_until(lambda: shown(home, "activity") == [("working",)])
        assert process.communicate("hi\n") == ("hi ['--name', '--']\n", "err\n")
    assert process.returncode == 3
    assert shown(home, "label", "agent", "activity", "died") == [("빌드", "run", "failed", False)]
    assert "argv" not in (home / "live.json").read_text("utf-8")
    run_cli("call", "dismiss_session")
    assert shown(home, "id") == []


def test_done_outlives_its_shell_and_green_tests_earn_a_ticket(home, tmp_path):
    make_program(tmp_path / "pytest", "import os, sys; sys.exit(int(os.environ['STATUS']))")
    env = {**os.environ, "PATH": str(tmp_path)}
    shell = [sys.executable, "-c", "import subprocess, sys; subprocess.run(sys.argv[1:])"]
    for status in "10":
        subprocess.run([*shell, *CHILLBI, "run", "pytest", "-q"], env=env | {"STATUS": status})
    assert shown(home, "label", "activity", "pid") == [
        ("pytest", "failed", None),
        ("pytest #2", "done", None),
    ]
    assert shown_state(Context(home))["gacha"]["tickets"] == 1


def test_a_broken_home_changes_nothing(home):
    home.write_text("a file")
    result = run_cli("run", "--", sys.executable, "-c", ECHO, input="hi\n")
    assert (result.returncode, result.stdout, result.stderr) == (3, "hi []\n", "err\n")


def test_a_missing_program_exits_as_in_a_shell(home):
    result = run_cli("run", "--", "no-such-program")
    assert (result.returncode, "no-such-program" in result.stderr) == (127, True)
    assert run_cli("run").returncode == 2


@posix_only
@pytest.mark.parametrize("name", ["SIGTERM", "SIGINT"])
def test_a_signal_reaches_the_command_and_its_death_is_passed_on(home, name):
    with subprocess.Popen([*CHILLBI, "run", "sleep", "60"]) as process:
        wait_until(lambda: shown(home, "activity") == [("working",)])
        process.send_signal(getattr(signal, name))
        assert process.wait(30) == -getattr(signal, name)
    assert shown(home, "activity", "died") == [("failed", False)]


@posix_only
def test_ctrl_c_in_a_terminal_arrives_once(home):
    controller, terminal = os.openpty()
    login = "import os, sys; os.login_tty(0); os.execv(sys.argv[1], sys.argv[1:])"
    command = [*CHILLBI, "run", "--", sys.executable, "-c", COUNT_INTERRUPTS]
    process = subprocess.Popen([sys.executable, "-c", login, *command], stdin=terminal)
    with open(controller, "r+b", buffering=0) as screen, open(terminal):
        assert b"ready" in screen.readline()
        screen.write(b"\x03")
        assert b"caught" in screen.readline()
        process.send_signal(signal.SIGUSR1)
        assert process.wait(30) == 11


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
def test_the_command_inherits_what_it_would_have():
    probe = ["sh", "-c", "env | sort; grep -E '^Sig(Ign|Blk)' /proc/self/status; ls /proc/self/fd"]
    env = {name: os.environ[name] for name in ("PATH", "PYTHONPATH", "CHILLBI_HOME")}
    direct, wrapped = (
        subprocess.run(["nohup", *words], env=env, capture_output=True, input=b"").stdout
        for words in (probe, [*CHILLBI, "run", "--", *probe])
    )
    assert b"SigIgn" in direct
    assert wrapped == direct


@posix_only
def test_a_pipe_ends_when_the_command_closes_it(home):
    command = [*CHILLBI, "run", "sh", "-c", "echo hi; exec >&-; read -r line"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        os.set_blocking(process.stdout.fileno(), False)
        wait_until(lambda: process.stdout.read() == b"")
        assert process.poll() is None


@posix_only
def test_a_command_that_deletes_its_folder_is_done(home, tmp_path):
    (folder := tmp_path / "build").mkdir()
    assert run_cli("run", "rmdir", folder, cwd=folder).returncode == 0
    assert shown(home, "activity", "died") == [("done", False)]


@posix_only
@pytest.mark.parametrize(
    ("script", "is_signalled", "stops"),
    [
        ("echo; read -r line", True, True),
        ("echo; kill -TSTP $$; read -r line", False, True),
        ("trap 'kill -STOP $$' TSTP; echo; until read -r line; do :; done", True, True),
        ("trap '' TSTP; echo; read -r line", True, False),
    ],
)
def test_the_job_stops_only_when_the_command_does(home, script, is_signalled, stops):
    command = [*CHILLBI, "run", "sh", "-c", f"{script}; exit 7"]
    pipe = subprocess.PIPE
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, process_group=0) as process:
        try:
            process.stdout.readline()
            if is_signalled:
                process.send_signal(signal.SIGTSTP)
            if stops:
                job = psutil.Process(process.pid)
                wait_until(lambda: job.status() == psutil.STATUS_STOPPED)
                assert [child.status() for child in job.children()] == [psutil.STATUS_STOPPED]
                process.send_signal(signal.SIGCONT)
            process.communicate(b"\n", timeout=30)
        finally:
            if process.poll() is None:
                os.killpg(process.pid, signal.SIGKILL)
    assert process.returncode == 7
