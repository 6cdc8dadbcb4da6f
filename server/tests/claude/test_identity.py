"""A session's name, project, terminal and process, however Claude Code is started."""

import re
import shutil
import subprocess

import psutil
import pytest

from tests.claude.conftest import agents, bash, gate, on_each_version, today
from tests.support import need, run_cli, wait_until

pytestmark = pytest.mark.claude

SANDBOX = ("bwrap", "--dev-bind", "/", "/", "--unshare-pid", "--proc", "/proc", "--die-with-parent")


@on_each_version
def test_a_daemon_s_session_does_not_lead_to_the_terminal_that_started_it(claude, hub):
    claude.env["WINDOWID"] = "11"
    # It starts at once, and 2.1.241 fails the hooks that come before its server has connected.
    claude.script["GO"] = [bash("sleep 0.2")] * 200
    claude.configure(permissions={"allow": ["Bash"]})
    try:
        options = ["--plugin-dir", claude.plugin, "--permission-mode", "default"]
        (job,) = re.findall(r"claude attach (\w+)", claude.run("--bg", *options, "GO"))
        hub.wait_for("working")
        claude.env["WINDOWID"] = "22"
        claude.tmux("new-session", "-d", claude.program, "attach", job)
        claude.script["GO"] = [{"text": "Over."}] * 200
        claude.wait_for("Over.")
        hub.wait_for("done")
        assert (hub.history("pid"), hub.history("window_id")) == ([None], [None])
        gone_to = run_cli("next")
        assert gone_to.returncode == 1 and "`claude agents`" in gone_to.stderr
        assert [row["activity"] for row in hub.look_again()] == ["done"]
        claude.run("stop", job)
        wait_until(lambda: not hub.states[-1], "the session's end")
    finally:
        claude.run("daemon", "stop", "--any")


@on_each_version
def test_the_prompt_that_names_a_branch_is_no_label(claude, hub):
    claude.open_terminal()
    claude.type("my secret prompt")
    first = hub.wait_for("done")
    claude.type("/branch")
    (status,) = claude.config.glob("sessions/*.json")
    wait_until(lambda: b"my secret prompt (Branch)" in status.read_bytes(), "its name")
    wait_until(lambda: not hub.states[-1], "the first session's end")
    claude.type("HELLO")
    assert hub.wait_for("done")["id"] != first["id"]
    assert hub.history("label") == ["shop"]


@on_each_version
def test_a_worktree_belongs_to_its_repository(claude, hub):
    author = ["-c", "user.name=test", "-c", "user.email=test@localhost"]
    claude.run("init", program="git")
    claude.run(*author, "commit", "--allow-empty", "-m", "First", program="git")
    claude.open_terminal("-w", "fix-login")
    claude.type("HELLO")
    row = hub.wait_for("done")
    assert (row["project"], row["branch"]) == ("shop", "fix-login")
    assert hub.history("label") == ["shop · fix-login"]
    assert [each["project"] for each in today()["projects"]] == ["shop"]


@on_each_version
def test_a_sandboxed_session_and_one_outside_both_live_until_one_ends(claude, home, hub):
    need(shutil.which("bwrap"), "bwrap (Debian: bubblewrap)")
    need(subprocess.run([*SANDBOX, "true"]).returncode == 0, "pid namespaces")
    claude.script["WORK"] = [bash(gate("go")), {"text": "Over."}]
    for row, wrapper in enumerate([(), SANDBOX]):
        claude.open_terminal("--allowedTools", "Bash", wrapper=wrapper)
        claude.type("WORK")
        hub.wait_for("working", row)
    outside, inside = hub.look_again()
    assert outside["pid"] and inside["pid"] is None  # here it would be a stranger's
    (claude.project / "go").touch()
    for row in (0, 1):
        hub.wait_for("done", row)
        assert hub.history("died", row) == [False]

    (claude.project / "go").unlink()
    claude.type("WORK again")
    hub.wait_for("working", 1)
    # Not the pane's own process: its end hangs up the terminal, and the agent may quit in order.
    (sandbox,) = psutil.Process(int(claude.tmux("display", "-p", "#{pane_pid}"))).children()
    sandbox.kill()
    hub.wait_for("failed", 1, died=True)
    assert [row["activity"] for row in agents(home)["sessions"]] == ["done", "failed"]
