"""Orders of events that are easy to get wrong, played as Claude Code produces them."""

import json
import os
import shutil
import subprocess
import sys
import time
from datetime import datetime

import pytest

from chillbi.agents.claude import config_folder
from chillbi.core.context import Context
from chillbi.core.corrections import THINKING_SECONDS
from chillbi.rules.sessions.tracking import is_about_to_end
from chillbi.system.processes import find_agent
from tests.agents.events import event, tool
from tests.support import CHILLBI, need, posix_only, run_cli, shown_state

HOUR = 3600
STARTED = 1_780_000_000_000


class Client:
    """Claude Code's hooks and its status file. Each step takes a second."""

    def __init__(self, ctx, call):
        self.ctx, self.call = ctx, call

    def send(self, *payloads):
        for payload in payloads:
            self.ctx.clock.advance(1)
            self.call("agent_event", **payload)

    def status(self, word, lasting=0.5, **fields):
        """Write the status file, so that it has said this for `lasting` at the step's end."""
        self.ctx.clock.advance(1 - lasting)
        status = {"status": word, "statusUpdatedAt": self.ctx.clock.now() * 1000} if word else {}
        fields = {"sessionId": "s", "entrypoint": "cli", "startedAt": STARTED, **status, **fields}
        self._write(f"sessions/{find_agent().pid}.json", fields)
        self.ctx.clock.advance(lasting)

    def team(self, lead, name="ours", created=STARTED + 200, **teammate):
        self.ctx.clock.advance(1)
        members = [{"backendType": "in-process"}, {"backendType": "tmux", **teammate}]
        team = {"leadSessionId": lead, "createdAt": created, "members": members}
        self._write(f"teams/{name}/config.json", team)

    def _write(self, name, content):
        (path := config_folder() / name).parent.mkdir(parents=True, exist_ok=True)
        path.write_text(json.dumps(content))
        os.utime(path, (self.ctx.clock.now(),) * 2)

    def begin(self):
        self.status("busy")
        self.send(event("UserPromptSubmit"))

    def row(self, *keys):
        (row,) = shown_state(self.ctx)["agents"]["sessions"]
        return tuple(row[key] for key in keys) if keys else row["activity"]

    def turns(self):
        return self.call("get_day_report")["turns"]


@pytest.fixture
def client(ctx, call):
    return Client(ctx, call)


def stop(*tasks, **fields):
    listed = [{"id": name, "type": kind, "status": "running"} for kind, name in tasks]
    return event("Stop", background_tasks=listed, **fields)


def notified(task, turn):
    prompt = f"<task-notification>\n<task-id>{task}</task-id>\n<status>completed</status>"
    return event("UserPromptSubmit", turn=turn, prompt=prompt)


def notification(kind):
    return event("Notification", notification_type=kind)


def test_a_teammate_works_on_after_stop_and_then_wakes_the_lead(client, clock):
    client.begin()
    client.send(event("SubagentStart", agent_id="a"), tool("PreToolUse", agent_id="a"))
    client.send(stop(("teammate", "t1")))
    clock.advance(60)
    assert client.row() == "working"
    client.send(tool("PostToolUse", agent_id="a"), event("SubagentStop", agent_id="a"))
    client.status("idle", lasting=1)  # until the lead reads its mail, which fires no prompt
    assert client.row() == "thinking"
    client.status("busy")
    clock.advance(10)
    assert (client.row(), client.turns()) == ("thinking", 0)
    client.send(stop(("teammate", "t1")))  # an idle teammate stays listed
    client.status("idle")
    clock.advance(3)
    assert (client.row("activity", "turn_seconds"), client.turns()) == (("done", 78), 1)


def test_the_hub_looks_often_only_just_after_a_stop_with_nothing_left_running(client, ctx, clock):
    def looks_often():
        return is_about_to_end(ctx.read()[0].live["agents"]["sessions"]["s"], clock.now())

    client.begin()
    client.send(event("SubagentStart", agent_id="a"), stop(("teammate", "t1")))
    client.send(tool("PreToolUse", agent_id="a"))
    assert not looks_often()
    client.send(event("SubagentStop", agent_id="a"))
    assert looks_often()
    clock.advance(2)
    assert not looks_often()


def test_with_no_status_file_a_teammate_works_until_it_stops(client):
    client.send(event("UserPromptSubmit"), event("SubagentStart", agent_id="a"))
    client.send(stop(("teammate", "t1")))
    assert client.row() == "working"
    client.send(event("SubagentStop", agent_id="a"))
    assert (client.row(), client.turns()) == ("done", 1)


@pytest.mark.parametrize("lead", ["s", "the session before /clear"])
def test_a_teammate_in_a_pane_keeps_the_file_busy_so_the_team_tells(client, clock, lead):
    client.team("another", "theirs", STARTED + 5000, isActive=False)
    client.begin()
    client.team(lead)
    client.send(stop(("teammate", "t1")))
    clock.advance(5)
    assert client.row() == "thinking"
    client.team(lead, isActive=True)
    client.send(notification("idle_prompt"))
    clock.advance(HOUR)
    assert client.row() == "thinking"
    client.team(lead, isActive=False)
    clock.advance(10)
    assert client.row() == "thinking"  # the lead answers it
    client.send(stop(("teammate", "t1")))
    clock.advance(3)
    assert (client.row("activity", "turn_seconds"), client.turns()) == (("done", HOUR + 21), 1)


def test_a_teammate_in_a_pane_is_in_the_background_with_no_prompt(home):
    agent = "import subprocess, sys; subprocess.run(sys.argv[2:])"
    command = [sys.executable, "-c", agent, "--parent-session-id=lead", *CHILLBI, "hook"]
    payload = json.dumps(tool("PreToolUse", turn=""))
    subprocess.run(command, input=payload, text=True, check=True)
    assert shown_state(Context(home))["agents"]["sessions"][0]["background"]


@pytest.mark.parametrize("has_file", [True, False])
def test_a_workflow_works_until_its_own_prompt_s_turn_ends(client, has_file):
    client.begin() if has_file else client.send(event("UserPromptSubmit"))
    client.send(stop(("workflow", "w1")))
    for name in "ab":
        for kind in ("SubagentStart", "SubagentStop"):
            client.send(event(kind, agent_id=name))
            assert client.row() == "working"
    client.send(notified("w1", "t2"), stop(turn="t2"))
    if has_file:
        client.status("idle")
    assert (client.row("activity", "turn_seconds"), client.turns()) == (("done", 7), 1)


@pytest.mark.parametrize(("busy", "idle"), [("busy", "idle"), (None, None)])
def test_a_subagent_s_result_is_part_of_the_same_turn(client, busy, idle):
    client.status(busy)
    client.send(event("UserPromptSubmit"), event("SubagentStart", agent_id="a"))
    client.send(stop(("subagent", "a")), event("SubagentStop", agent_id="a"))
    client.status(idle, lasting=0.02)
    assert client.row() == "thinking"
    client.status(busy)
    client.send(notified("a", "t2"), stop(turn="t2"))
    client.status(idle)
    assert (client.row("activity", "turn_seconds"), client.turns()) == (("done", 7), 1)


def test_a_subagent_that_wakes_nobody_ends_the_turn_where_the_file_has_no_status(client, clock):
    client.status(None)
    client.send(event("UserPromptSubmit"), event("SubagentStart", agent_id="a"))
    client.send(stop(("subagent", "a")))
    clock.advance(60)
    assert client.row() == "working"
    client.send(event("SubagentStop", agent_id="a"))
    clock.advance(3)
    assert client.row("activity", "turn_seconds") == ("done", 63)


def test_the_moment_before_a_queued_prompt_is_no_end(client):
    client.begin()
    client.send(stop())
    client.status("idle", lasting=0.02)
    assert client.row() == "thinking"


def test_a_prompt_that_was_reported_as_it_was_queued_has_its_own_time(client, clock):
    client.begin()
    client.send(event("UserPromptSubmit"), stop())
    client.status("busy")
    clock.advance(40)
    client.send(stop(turn="t2"))
    client.status("idle")
    assert (client.row("activity", "turn_seconds"), client.turns()) == (("done", 42), 2)


def test_a_script_s_turn_ends_as_its_file_is_removed(client, monkeypatch):
    monkeypatch.setenv("CLAUDE_CODE_ENTRYPOINT", "sdk-cli")
    client.begin()
    client.send(stop())
    assert client.row() == "thinking"
    shutil.rmtree(config_folder() / "sessions")
    assert (client.row(), client.turns()) == ("done", 1)


def test_a_turn_ends_although_another_process_has_taken_its_file(client):
    client.begin()
    client.send(stop())
    client.status("busy", sessionId="with the same pid in another container")
    assert (client.row(), client.turns()) == ("done", 1)


def test_a_stop_that_another_hook_refuses_ends_nothing(client, clock):
    client.begin()
    client.send(stop())
    clock.advance(42)
    assert (client.row(), client.turns()) == ("thinking", 0)
    client.send(tool("PreToolUse"), tool("PermissionRequest"))
    assert client.row() == "needs_you"
    client.send(tool("PostToolUse"), stop(stop_hook_active=True, last_assistant_message="More?"))
    client.status("idle", lasting=1)
    clock.advance(99)
    assert client.row("activity", "waiting_for", "turn_seconds", "seconds") == (
        "done",
        "question",
        47,
        100,
    )
    assert client.turns() == 1


@pytest.mark.parametrize(
    "later",
    [event("UserPromptSubmit", turn="t2"), event("SessionEnd"), notification("idle_prompt")],
)
def test_a_turn_whose_end_nobody_looked_at_is_counted(client, later):
    client.begin()
    client.send(stop(), later)
    assert client.turns() == 1


def test_a_status_file_that_stays_busy_does_not_lose_the_turn(client, clock):
    client.begin()
    client.send(stop())
    clock.advance(HOUR)
    assert (client.row("activity", "turn_seconds"), client.turns()) == (("done", 1), 1)


@pytest.mark.parametrize(
    "ignored", [notification("auth_success"), event("SubagentStop", agent_id="own")]
)
@pytest.mark.parametrize(("word", "activity"), [("idle", "idle"), ("waiting", "needs_you")])
def test_an_ignored_event_masks_nothing(client, ignored, word, activity):
    client.begin()
    client.status(word)
    client.send(ignored)
    assert client.row() == activity


@pytest.mark.parametrize("dialog", ["elicitation_dialog", "elicitation_url_dialog"])
def test_an_mcp_form_or_link_needs_the_user_from_start_to_answer(client, dialog):
    client.begin()
    client.send(tool("PreToolUse", tool_name="mcp__shop__sign_in"))
    client.status("waiting", waitingFor="input needed")
    assert client.row("activity", "waiting_for") == ("needs_you", "question")
    client.send(notification(dialog))
    assert client.row("activity", "seconds") == ("needs_you", 1)
    client.send(notification("elicitation_response"))
    assert client.row() == "working"


@pytest.mark.parametrize("dialog", ["elicitation_url_dialog", "worker_permission_prompt"])
def test_a_notification_alone_tells_of_waiting(client, dialog):
    client.send(tool("PreToolUse"), notification(dialog))
    assert client.row() == "needs_you"


def test_an_unknown_reason_is_still_waiting_while_other_tools_report(client):
    client.begin()
    client.send(tool("PreToolUse"))
    client.status("waiting", waitingFor="a reason of next year")
    client.send(tool("PreToolUse", "2", "pwd", agent_id="a"))
    assert client.row() == "needs_you"
    client.status("busy")
    client.send(tool("PreToolUse", "3", "id", agent_id="a"))
    assert client.row() == "working"


def test_a_background_shell_shows_and_its_end_has_the_whole_time(client, clock):
    client.begin()
    client.send(stop(("shell", "b1")))
    client.status("shell")
    assert client.row("activity", "shells") == ("done", 1)
    client.call("dismiss_session")
    clock.advance(300)
    assert client.row("activity", "shells") == ("idle", 1)  # a dev server is not work

    client.status("busy")
    client.send(event("UserPromptSubmit", turn="t2", prompt="Hi"), stop(("shell", "b1"), turn="t2"))
    client.status("shell")
    assert client.row("activity", "shells", "turn_seconds") == ("done", 1, 1)

    client.status("busy")
    client.send(notified("b1", "t3"))
    assert client.row("activity", "shells") == ("thinking", 0)
    client.send(stop(turn="t3"))
    client.status("idle")
    assert client.row("activity", "shells", "turn_seconds") == ("done", 0, 309)


def test_a_shell_that_the_user_kills_is_no_longer_shown(client):
    client.begin()
    client.send(stop(("shell", "b1")))
    client.status("shell")
    client.status("idle")
    assert client.row("activity", "shells") == ("done", 0)


def test_in_an_editor_the_file_says_idle_while_a_shell_runs(client):
    client.begin()
    client.send(stop(("shell", "b1")))
    client.status("idle", entrypoint="claude-vscode")
    assert client.row("activity", "shells") == ("done", 1)


def test_a_daemon_s_session_leads_to_no_terminal(client, monkeypatch):
    monkeypatch.setenv("WINDOWID", "77")
    client.begin()
    assert client.row("pid", "window_id") == (find_agent().pid, 77)
    client.status("busy", kind="bg")
    client.send(tool("PreToolUse"))
    assert client.row("pid", "window_id") == (None, None)


@pytest.mark.parametrize("name", ["my secret prompt (Branch)", "x" * 200 + " (Branch 2)"])
def test_the_prompt_that_names_a_branched_session_is_no_label(client, name):
    client.begin()
    client.status("idle", name=name, nameSource="user")
    assert client.row("label") == ("s-project",)


@pytest.mark.parametrize(
    ("folder", "branch", "shown"),
    [
        ("shop/.claude/worktrees/fix-login", "worktree-fix-login", "fix-login"),
        ("elsewhere", "feed", "feed"),
    ],
)
def test_a_worktree_belongs_to_its_repository(client, tmp_path, folder, branch, shown):
    need(shutil.which("git"), "git")
    git = ["git", "-C", tmp_path / "shop", "-c", "user.name=a", "-c", "user.email=a@example.com"]
    subprocess.run(["git", "init", "-q", tmp_path / "shop"], check=True)
    subprocess.run([*git, "commit", "-q", "--allow-empty", "-m", "First"], check=True)
    subprocess.run([*git, "worktree", "add", "-q", "-b", branch, tmp_path / folder], check=True)
    client.send(*(event(name, cwd=str(tmp_path / folder)) for name in ("UserPromptSubmit", "Stop")))
    assert client.row("project", "branch", "label") == ("shop", shown, f"shop · {shown}")
    assert [row["project"] for row in client.call("get_day_report")["projects"]] == ["shop"]


@pytest.mark.parametrize(
    ("flags", "shown"),
    [
        (["--name", "Droid"], ("other", "Droid")),
        (["--agent", "qwen", "--name=Fork"], ("qwen", "Fork")),
    ],
)
def test_a_hook_can_name_its_program(home, flags, shown):
    run_cli("hook", *flags, input=json.dumps(event("Stop", turn_id="1")))
    (row,) = shown_state(Context(home))["agents"]["sessions"]
    assert (row["agent"], row["agent_name"], row["activity"]) == (*shown, "done")


def test_a_named_claude_code_is_done_at_stop_since_nothing_observes_it(client, home):
    client.status("busy")
    (path,) = config_folder().glob("sessions/*")
    path.replace(path.with_stem(str(os.getpid())))  # the hook's agent is this process
    run_cli("hook", "--name", "Fork", input=json.dumps(stop()))
    assert shown_state(Context(home))["agents"]["activity"] == "done"


@pytest.mark.parametrize("late", [tool("PreToolUse"), tool("PermissionRequest")])
@pytest.mark.parametrize("told_by", ["hook", "file"])
def test_a_late_tool_of_an_interrupted_turn_starts_nothing(client, late, told_by):
    client.begin()
    client.send(event("Interrupt")) if told_by == "hook" else client.status("idle")
    assert client.row() == "idle"
    client.send(late)
    assert client.row() == "idle"


@pytest.mark.parametrize("late", ["UserPromptSubmit", "SessionStart"])
def test_a_late_start_erases_no_request(client, late):
    client.send(tool("PermissionRequest"), event(late))
    assert client.row() == "needs_you"


def test_a_turn_whose_prompt_comes_after_its_end_is_counted(client):
    client.send(event("UserPromptSubmit"), stop())
    client.send(stop(turn="t2"), event("UserPromptSubmit", turn="t2"))
    assert (client.row(), client.turns()) == ("done", 2)


def test_sleep_is_no_part_of_a_turn(client, clock):
    client.send(event("UserPromptSubmit"), tool("PreToolUse"))
    clock.time += 8 * HOUR
    client.send(tool("PostToolUse"), stop())
    assert client.row("turn_seconds") == (3,)


def test_sleep_is_no_silence_of_the_model(client, clock):
    client.begin()
    clock.time += 8 * HOUR
    assert client.row() == "thinking"
    client.send(stop())
    client.status("idle", lasting=1)
    clock.advance(HOUR)
    assert (client.row("activity", "turn_seconds"), client.turns()) == (("done", 1), 1)


def test_a_turn_that_was_given_up_for_its_silence_still_ends(client, clock):
    client.begin()
    clock.advance(THINKING_SECONDS + 1)
    assert client.row() == "idle"
    client.send(stop())
    client.status("idle")
    assert (client.row(), client.turns()) == ("done", 1)


def test_a_clock_that_is_set_back_costs_neither_a_turn_s_time_nor_its_age(client, clock):
    client.send(event("UserPromptSubmit"))
    clock.time -= HOUR
    client.send(stop())
    assert client.row("activity", "turn_seconds") == ("done", 1)
    clock.time -= HOUR
    client.row()
    clock.advance(40)
    assert client.row("seconds") == (40,)


def test_a_session_that_is_resumed_soon_after_a_reboot_is_heard(client, clock):
    clock.advance(500)
    client.send(event("UserPromptSubmit"), tool("PreToolUse"), tool("PostToolUse"), stop())
    clock.time, clock.elapsed = clock.time + HOUR, 100
    client.send(event("UserPromptSubmit", turn="t2"), tool("PreToolUse", "2", turn="t2"))
    client.send(tool("PermissionRequest", turn="t2"))
    assert client.row() == "needs_you"


@pytest.mark.parametrize("ends_by", ["hook", "file"])
def test_a_compaction_between_turns_leaves_the_last_turn_s_time(client, clock, ends_by):
    client.send(event("UserPromptSubmit"))
    clock.advance(99)
    client.send(stop(), event("PreCompact"))
    assert client.row() == "working"
    client.send(event("PostCompact")) if ends_by == "hook" else client.status("idle")
    assert (client.row("activity", "turn_seconds"), client.turns()) == (("done", 100), 1)
    client.send(event("PreCompact"), event("UserPromptSubmit", turn="t2"), stop(turn="t2"))
    assert (client.row("activity", "turn_seconds"), client.turns()) == (("done", 1), 2)


@posix_only
@pytest.mark.parametrize("day", ["2026-03-08", "2026-11-01"])
def test_work_is_drawn_at_its_hour_on_the_day_that_clocks_change(client, clock, monkeypatch, day):
    with monkeypatch.context() as patch:
        patch.setenv("TZ", "EST5EDT,M3.2.0,M11.1.0")
        time.tzset()
        try:
            clock.time = datetime.fromisoformat(f"{day}T09:59:59").timestamp()
            client.send(event("UserPromptSubmit"))
            clock.advance(599)
            client.send(stop())
            (project,) = client.call("get_day_report", timeline=True)["projects"]
        finally:
            patch.undo()
            time.tzset()
    assert project["spans"] == [[10 * HOUR, 10 * HOUR + 600, "busy"]]
