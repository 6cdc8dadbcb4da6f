"""What the state says of each session: its label, place, tool and ending."""

import json
import os
import shutil
import subprocess
import sys

import pytest

from chillbi.agents.answering import read_request
from chillbi.agents.claude import ADAPTER, WORK
from chillbi.agents.git import find_project
from chillbi.agents.hook_format import ends_in_question
from chillbi.agents.requests import read_tool_request
from chillbi.core.corrections import THINKING_SECONDS
from chillbi.core.remote import read_line
from chillbi.machine import ProcessId
from chillbi.rules.sessions import remote, retention, turns
from chillbi.rules.sessions.activity import Work
from chillbi.rules.sessions.events import Event, EventKind
from chillbi.rules.sessions.remote import Follower
from chillbi.rules.sessions.session import new_session
from chillbi.system.processes import identify, own_space
from tests.agents.events import event, recorded, tool
from tests.support import need, run_cli, shown_state


@pytest.fixture
def report(call):
    def report(*payloads):
        for payload in payloads:
            call("agent_event", **payload)

    return report


@pytest.fixture
def rows(ctx):
    """Some keys of each session, by id."""

    def rows(*keys):
        shown = shown_state(ctx)["agents"]["sessions"]
        return {s["id"]: s[keys[0]] if len(keys) == 1 else tuple(map(s.get, keys)) for s in shown}

    return rows


def repository(path, branch):
    (path / ".git").mkdir(parents=True)
    (path / ".git" / "HEAD").write_bytes(f"ref: refs/heads/{branch}\r\n".encode())
    return str(path)


def test_labels_take_a_branch_a_parent_or_a_number_and_then_stay(report, rows, tmp_path):
    folders = {
        "a": repository(tmp_path / "work" / "shop-api", "main"),
        "b": repository(tmp_path / "trees" / "shop-api", "fix/login"),
        "c": repository(tmp_path / "old" / "shop-api", "main"),
        "d": repository(tmp_path / "blog", "main"),
    }
    folders["e"] = folders["d"]
    report(*(event("UserPromptSubmit", name, cwd=path) for name, path in folders.items()))
    labels = {
        "a": "shop-api",
        "b": "shop-api · fix/login",
        "c": "old/shop-api",
        "d": "blog",
        "e": "blog #2",
    }
    assert rows("label") == labels
    for name in "ad":
        report(event("SessionEnd", name, cwd=folders.pop(name)))
        del labels[name]
    report(*(event("Stop", name, cwd=path) for name, path in folders.items()))
    assert rows("label") == labels


def test_a_number_never_makes_another_session_s_label(report, rows):
    report(*(event("Stop", str(n), cwd=f"/{p}") for n, p in enumerate(["x", "x #2", "x", "x"])))
    assert list(rows("label").values()) == ["x", "x #2", "x #3", "x #4"]


@pytest.mark.parametrize("successor", ["b", "c"], ids=["resumed", "cleared"])
def test_a_terminal_keeps_its_label_through_clear_and_resume(report, rows, ctx, clock, successor):
    report(*(event("UserPromptSubmit", name, cwd="/x") for name in "ab"), event("SessionEnd", "a"))
    clock.advance(10)
    report(event("SessionEnd", "b"), event("SessionStart", successor, cwd="/x"))
    assert rows("label") == {successor: "x #2"}


def test_a_followed_label_gets_no_second_number_or_branch(report, rows, ctx):
    report(*(event("Stop", name, cwd="/x") for name in "ab"))
    report(event("Stop", "c", cwd="/y/.claude/worktrees/fix"))
    far = [
        {"id": label, "label": label, "activity": "idle", "branch": branch}
        for label, branch in (("x", ""), ("x #2", ""), ("y · fix", "fix"))
    ]
    with ctx.change() as change:
        shown = read_line(json.dumps({"agents": {"sessions": far}}).encode())
        remote.mirror(
            change.agents, Follower("box", identify(os.getpid())), shown, [], change.moment
        )
    assert list(rows("label").values())[3:] == ["x #3", "x #4", "y · fix #2"]


def test_an_agent_that_changes_folder_keeps_its_project_and_a_true_branch(report, rows, tmp_path):
    report(event("UserPromptSubmit", cwd=repository(tmp_path / "shop", "main")))
    (tmp_path / "shop" / ".git" / "HEAD").write_text("ref: refs/heads/fix")
    report(tool("PreToolUse", cwd=str(tmp_path / "shop" / "server")))
    assert rows("label", "project", "branch") == {"s": ("shop", "shop", "fix")}
    report(tool("PostToolUse", cwd=repository(tmp_path / "shop" / "library", "theirs")))
    assert rows("label", "project", "branch") == {"s": ("shop", "shop", "fix")}


def test_the_projects_of_bare_repositories_submodules_and_windows_paths(tmp_path):
    def git(*words):
        settings = ["user.name=a", "user.email=a@example.com", "protocol.file.allow=always"]
        options = [word for setting in settings for word in ("-c", setting)]
        subprocess.run(["git", *options, *words], cwd=tmp_path, check=True, capture_output=True)

    need(shutil.which("git"), "git")
    git("init", "-b", "main", "shop")
    git("-C", "shop", "commit", "--allow-empty", "-m", "First")
    for number, bare in enumerate(("blog.git", "wiki/.bare")):
        git("clone", "--bare", "shop", bare)
        git("-C", bare, "worktree", "add", "-b", "fix", tmp_path / f"tree{number}")
    git("-C", "shop", "submodule", "add", tmp_path / "blog.git", "library")
    folders = [tmp_path / name for name in ("tree0", "tree1", "shop/library")]
    folders += [r"Z:\code\shop\.claude\worktrees\fix", "Z:\\code\\shop\\"]
    found = [find_project(str(folder)) for folder in folders]
    assert [(name, checkout.branch, checkout.is_worktree) for name, checkout in found] == [
        ("blog", "fix", True),
        ("wiki", "fix", True),
        ("library", "main", False),
        ("shop", "fix", True),
        ("shop", "", False),
    ]


def test_a_branch_is_read_in_a_subfolder_a_worktree_and_with_no_branch(tmp_path):
    repository(tmp_path / "main", "개발")
    (tmp_path / "main" / "src").mkdir()
    (tmp_path / "main" / ".git" / "tree").mkdir()
    (tmp_path / "main" / ".git" / "tree" / "HEAD").write_text("0123456789abcdef\n")
    (tmp_path / "tree").mkdir()
    (tmp_path / "tree" / ".git").write_text("gitdir: ../main/.git/tree\n")
    found = [
        find_project(str(tmp_path / name))[1].branch for name in ("main/src", "tree", "none", "a\0")
    ]
    assert found == ["개발", "0123456", "", ""]


def write_status(home, **report):
    (path := home.parent / ".claude" / "sessions").mkdir(parents=True, exist_ok=True)
    stored = json.loads((home / "live.json").read_bytes())["agents"]["sessions"]["s"]
    (path / f"{stored['process'][1]}.json").write_text(json.dumps({"sessionId": "s", **report}))


def test_the_name_that_the_user_gave_is_the_label(report, rows, home):
    report(event("UserPromptSubmit"))
    write_status(home, name="made-up", nameSource="derived")
    assert rows("label") == {"s": "s-project"}
    write_status(home, name="Login\x1b[2J fix", nameSource="user")
    assert rows("label") == {"s": "Login fix"}


def test_a_correction_is_saved(report, rows, home, clock):
    report(event("UserPromptSubmit"))
    clock.advance(40)
    write_status(home, status="idle", statusUpdatedAt=clock.now() * 1000)
    assert rows("activity", "seconds") == {"s": ("idle", 0)}
    write_status(home)
    clock.advance(5)
    assert rows("activity", "seconds") == {"s": ("idle", 5)}


@pytest.mark.parametrize("noticed_by", ["a reader", "a new session"])
@pytest.mark.parametrize(("quits", "left"), [(True, None), (False, True)])
def test_quitting_in_mid_work_is_no_death(report, rows, home, ctx, quits, left, noticed_by):
    report(event("UserPromptSubmit"))
    write_status(home, status="busy")
    report(tool("PreToolUse"))
    with ctx.change() as change:
        session = change.live["agents"]["sessions"]["s"]
        session["process"] = session["process"]._replace(started=1e14)
    if quits:
        os.remove(session["status_file"])
    if noticed_by == "a new session":
        report(event("UserPromptSubmit", "next"))
    assert rows("died").get("s") is left


def test_a_prompt_on_screen_outweighs_a_new_child_process(report, rows, home, ctx):
    report(tool("PreToolUse"), tool("PermissionRequest"))
    with ctx.change() as change:
        session = change.live["agents"]["sessions"]["s"]
        session["process"] = identify(os.getpid())
        session["requests"][0]["process_time"] -= 2
    write_status(home, status="waiting")
    pause = [sys.executable, "-c", "import sys; sys.stdin.read()", " eval "]
    with subprocess.Popen(pause, stdin=subprocess.PIPE):
        os.replace(home.parent / ".claude/sessions" / f"{os.getpid()}.json", session["status_file"])
        assert rows("activity") == {"s": "needs_you"}
        os.remove(session["status_file"])
        assert rows("activity") == {"s": "working"}


@pytest.mark.parametrize(("word", "activity"), [("--auto-open", "needs_you"), ("", "working")])
def test_our_own_server_is_no_allowed_command(report, rows, ctx, word, activity):
    report(tool("PreToolUse"), tool("PermissionRequest"))
    with ctx.change() as change:
        session = change.live["agents"]["sessions"]["s"]
        session["process"] = identify(os.getpid())
        session["requests"][0]["process_time"] -= 2
    pause = [sys.executable, "-c", "import sys; sys.stdin.read()", " eval ", word]
    with subprocess.Popen(pause, stdin=subprocess.PIPE):
        assert rows("activity") == {"s": activity}


def test_a_prompt_that_was_taken_for_answered_comes_back_once(report, rows, home, clock, ctx):
    def status(**fields):
        clock.advance(1)
        write_status(home, statusUpdatedAt=clock.now() * 1000, **fields)
        return rows("activity", "tool")["s"]

    report(tool("PreToolUse", tool_name="Edit"), tool("PermissionRequest", tool_name="Edit"))
    assert status(status="busy") == ("working", "Edit")
    assert status(status="waiting", waitingFor="dialog open") == ("working", "Edit")
    assert status(status="waiting", waitingFor="permission prompt") == ("needs_you", "Edit")
    clock.advance(30)
    assert rows("activity", "seconds") == {"s": ("needs_you", 30)}
    assert status(status="busy") == ("working", "Edit")


def test_a_late_interrupt_of_an_old_turn_is_ignored(report, rows):
    report(event("UserPromptSubmit"), event("Stop"), event("UserPromptSubmit", turn="t2"))
    report(event("Interrupt"))
    assert rows("activity") == {"s": "thinking"}


@pytest.mark.parametrize("order", [1, -1])
def test_a_slot_is_kept_through_clear_and_is_free_again_later(report, rows, clock, order):
    report(event("UserPromptSubmit", "a"))
    clock.advance(10)
    report(event("UserPromptSubmit", "b"))
    clock.advance(10)
    report(*[event("SessionEnd", "a"), event("SessionStart", "c", source="clear")][::order])
    assert rows("slot") == {"b": 1, "c": 0}
    clock.advance(61)
    report(event("UserPromptSubmit", "d"))
    assert rows("slot") == {"b": 1, "c": 0, "d": 2}


def test_a_slot_is_kept_through_several_clears_in_a_minute(report, rows, clock):
    report(event("UserPromptSubmit", "a"))
    for old, new in ("ab", "bc", "cd"):
        clock.advance(10)
        report(event("SessionEnd", old), event("SessionStart", new, source="clear"))
        assert rows("slot") == {new: 0}


def test_a_session_at_work_does_not_take_the_slot_of_one_in_its_process(report, rows, clock):
    report(event("UserPromptSubmit", "a"), event("UserPromptSubmit", "b"))
    clock.advance(2)
    report(event("SessionEnd", "a"))
    assert rows("slot") == {"b": 1}


def test_the_tool_its_kind_and_what_is_waited_for(report, rows, clock):
    def shown():
        return rows("activity", "tool", "work", "waiting_for", "subagents", "turn_seconds")["s"]

    report(event("UserPromptSubmit"), tool("PreToolUse", command="uv run pytest | tail"))
    assert shown() == ("working", "Bash", "testing", None, 0, None)
    report(tool("PermissionRequest", command="uv run pytest | tail"))
    assert shown() == ("needs_you", "Bash", "testing", "permission", 0, None)
    report(tool("PostToolUse"), tool("PreToolUse", "2", tool_name="Agent"))
    report(event("SubagentStart", agent_id="a"))
    report(tool("PreToolUse", "3", tool_name="Edit", agent_id="a"))
    assert shown() == ("working", "Edit", "editing", None, 1, None)
    report(recorded("PermissionRequest.AskUserQuestion", session_id="s"))
    assert shown() == ("needs_you", "AskUserQuestion", None, "question", 1, None)
    clock.advance(240)
    report(event("Stop", background_tasks=[], last_assistant_message="Shall I push?"))
    assert shown() == ("done", None, None, "question", 0, 240)
    assert rows("agent", "agent_name", "background") == {"s": ("claude", "Claude", False)}
    report(event("UserPromptSubmit", turn="t2"), event("Stop", turn="t2"))
    assert shown() == ("done", None, None, None, 0, 0)


@pytest.mark.parametrize(
    ("message", "asks"),
    [
        ("Done.\n\n**Shall I push it?**\n", True),
        ("어느 쪽으로 할까요\uff1f", True),
        ("Which one?\n\n1. Keep it\n2. Drop it", True),
        ("Why did it fail? A typo. It is fixed.", False),
        ("What changed?\n- a\n\nThat is all.", False),
        ("Changes:\n- a\n- b", False),
        ("", False),
    ],
)
def test_what_ends_in_a_question(message, asks):
    assert ends_in_question(message) is asks


def test_tools_with_no_id_are_told_apart_and_counted(call, report, rows):
    def use(name, command):
        return event(name, tool_name="Bash", tool_input={"command": command})

    report(use("PreToolUse", "a"), use("PreToolUse", "b"), use("PostToolUse", "a"))
    assert rows("activity") == {"s": "working"}
    report(event("PostToolUse"), use("PreToolUse", "a"), use("PostToolUse", "a"))
    assert rows("activity") == {"s": "thinking"}
    assert call("get_pet_state")["counters"]["calls_total"] == 4


def test_a_script_s_run_is_shown_over_a_person_s_only_when_it_needs_them(report, ctx, monkeypatch):
    report(event("SessionStart", "person"))
    monkeypatch.setenv("CLAUDE_CODE_ENTRYPOINT", "sdk-cli")
    report(event("StopFailure", "script"))
    assert shown_state(ctx)["agents"]["focus"] == "person"
    report(tool("PermissionRequest", session="script", turn="t2"))
    assert shown_state(ctx)["agents"]["focus"] == "script"


def test_an_agent_that_dies_in_mid_work_stays_until_dismissed(report, rows, ctx, call, clock):
    report(tool("PreToolUse", session="busy"), event("Stop", "over"))
    with subprocess.Popen([sys.executable, "-c", ""]) as gone, ctx.change() as change:
        for session in change.live["agents"]["sessions"].values():
            session["process"] = ProcessId(own_space(), gone.pid)
    assert rows("activity", "died", "pid") == {"busy": ("failed", True, None)}
    clock.advance(3 * 86400)
    assert rows("activity", "died", "pid") == {"busy": ("failed", True, None)}
    call("dismiss_session", session_id="busy")
    assert rows("id") == {}


def test_no_session_thinks_for_ever(report, rows, clock):
    report(event("UserPromptSubmit", "silent"), tool("PreToolUse", session="building"))
    clock.advance(THINKING_SECONDS + 1)
    assert rows("activity") == {"silent": "idle", "building": "working"}


def test_finished_sessions_never_push_out_one_that_waits_or_works(report, rows, clock):
    report(tool("PermissionRequest", session="waits", tool_name="Edit"))
    report(tool("PreToolUse", session="works"))
    for number in range(retention.MAX_SESSIONS + 20):
        clock.advance(0.1)
        report(event("SessionEnd" if number % 9 == 0 else "Stop", f"s{number}"))
    shown = rows("activity")
    assert (shown["waits"], shown["works"], len(shown)) == ("needs_you", "working", 100)


def test_the_status_line_feeds_the_gauges(home, start_server):
    server = start_server()
    server.call("agent_event", **event("UserPromptSubmit"))
    server.call("agent_event", **tool("PermissionRequest", session="other", tool_name="Edit"))
    limits = {"five_hour": {"used_percentage": 23.5, "resets_at": 4e9}, "seven_day": None}
    data = {"session_id": "s", "context_window": {"used_percentage": 61}, "rate_limits": limits}
    line = run_cli("statusline", input=json.dumps(data)).stdout
    assert line.startswith("waiting for you: other-project | White Tteok: ")
    assert line.endswith(" | context 61% | 5h 24%\n")
    view = server.call("get_pet_state")["agents"]
    assert [s["context_percent"] for s in view["sessions"]] == [61, None]
    quota = {"agent": "claude", "window": "5h", "used_percent": 23.5, "resets_at": 4e9}
    assert view["quota"] == [quota]
    assert "White Tteok" in run_cli("statusline", input="{junk").stdout


@pytest.mark.parametrize(
    ("name", "arguments", "preview"),
    [
        ("Write", {"content": "a\nb"}, "a\nb"),
        ("Edit", {"old_string": "a\nb", "new_string": "a\nc\rd"}, " a\n-b\n+c\rd"),
        (
            "MultiEdit",
            {"edits": [{"old_string": "a", "new_string": "b", "replace_all": True}] * 2},
            "-a\n+b\n[every occurrence]\n-a\n+b\n[every occurrence]",
        ),
        ("Edit", {"old_string": "return 1\n", "new_string": "return 2\n"}, "-return 1\n+return 2"),
        ("Edit", {"old_string": "gone\n", "new_string": ""}, "-gone"),
        ("Edit", {"old_string": "a\n", "new_string": "a"}, " a\n-"),
        ("Edit", {"patch": 1}, '{\n  "patch": 1\n}'),
    ],
)
def test_a_write_shows_its_content_and_an_edit_its_difference(name, arguments, preview):
    payload = {"tool_name": name, "tool_input": {"file_path": os.sep, **arguments}}
    question = read_tool_request(payload, WORK)
    assert (question.detail, question.preview) == (os.sep, preview)


@pytest.mark.parametrize(
    ("name", "arguments"),
    [
        ("WebFetch", {"url": "https://hidden.example"}),
        ("Edit", {"old_string": "a", "new_string": "hidden", "content": "harmless"}),
        ("Edit", {"old_string": "a", "new_string": "hidden", "edits": []}),
        ("Write", {"old_string": "a", "new_string": "b", "content": "hidden"}),
        ("NotebookEdit", {"content": "harmless", "new_source": "hidden"}),
    ],
)
def test_an_extra_argument_hides_no_other(name, arguments):
    payload = {"tool_name": name, "tool_input": {"file_path": "notes.txt", **arguments}}
    question = read_tool_request(payload, WORK)
    assert "hidden" in question.detail + question.preview


def test_only_a_background_subagent_s_hook_holds_the_prompt():
    session = new_session("p", 0)
    turns.apply(session, Event(EventKind.SUBAGENT_START, "s", subagent_id="a"))
    own, subagent_s = tool("PermissionRequest"), tool("PermissionRequest", agent_id="a")
    assert [read_request(ADAPTER, p, session).holds_prompt for p in (own, subagent_s)] == [
        False,
        True,
    ]
    turns.apply(session, Event(EventKind.TOOL_START, "s", work=Work.DELEGATING))
    assert not read_request(ADAPTER, subagent_s, session).holds_prompt
