"""What single adapters do that the recorded tours do not show."""

import json
import os
import shutil
import subprocess
import time

import pytest

from chillbi import jsontext
from chillbi.agents import find_adapter, is_headless, transcripts
from chillbi.agents.codex.daemon import Terminal, choose
from chillbi.cli import main
from chillbi.rules.sessions.events import EventKind
from chillbi.rules.sessions.verdicts import result_of
from chillbi.system.processes import identify
from tests.clients.replay import Player, recording
from tests.support import posix_only, run_cli

BASH = {"tool_name": "Bash", "tool_input": {"command": "pytest"}}


def event(name, **fields):
    return {"hook_event_name": name, "session_id": "s", "cwd": "/code/shop", **fields}


def test_a_transcript_is_read_backwards_past_long_and_broken_lines(tmp_path):
    records = [{"n": n, "text": "é" * size} for n, size in enumerate([1, 300_000, 5, 70_000])]
    lines = [*map(json.dumps, records), '["n"]', '{"n": 4, "text": "half writ']
    (path := tmp_path / "transcript").write_bytes("\r\n".join(lines).encode())
    assert list(transcripts.newest_first(str(path), '"n"')) == records[::-1]


@posix_only
def test_a_transcript_that_is_no_file_is_not_waited_for(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    for path in (tmp_path / "pipe", tmp_path, tmp_path / "missing", "\0"):
        assert list(transcripts.newest_first(str(path), "")) == []


def test_codex_s_own_reviewer_calls_nobody_and_is_not_held_up(ctx, home):
    changed = {'"approvals_reviewer":"user"': '"approvals_reviewer":"auto_review"'}
    player, lines = Player(ctx, "codex"), recording("codex", home.parent, **changed)
    request = next(i for i, line in enumerate(lines) if line.get("hook") == "PermissionRequest")
    player.play(lines[:request])
    assert player.send(lines[request]["payload"]) is None
    assert player.activity() == "working"


def test_codex_s_plan_is_a_question_and_its_implementation_is_not(ctx, home):
    player, lines = Player(ctx, "codex"), recording("codex-plan", home.parent)
    answer = next(i for i, line in enumerate(lines) if "user" in line)
    for turn, waiting_for in ((lines[:answer], "question"), (lines[answer:], None)):
        player.play(turn)
        (row,) = player.sessions()
        assert (row["activity"], row["waiting_for"]) == ("done", waiting_for)


def test_codex_s_stop_that_another_hook_refuses_ends_nothing(ctx, home, call):
    player = Player(ctx, "codex")
    shown = player.play(recording("codex-refused", home.parent))
    assert shown == [("waits", "thinking"), ("looks", "done")]
    assert (player.sessions()[0]["turn_seconds"], call("get_day_report")["turns"]) == (6, 1)


def test_codex_s_context_and_quota_come_from_its_transcript(ctx, home):
    week = '"secondary":{"used_percent":61.5,"window_minutes":10080,"resets_at":4102444800}'
    changed = {'"secondary":null': week, '"total_tokens":15}': '"total_tokens":64600}'}
    player = Player(ctx, "codex")
    player.play(recording("codex", home.parent, **changed))
    assert player.sessions()[0]["context_percent"] == 25
    assert player.state()["agents"]["quota"] == [
        {"agent": "codex", "window": "7d", "used_percent": 61.5, "resets_at": 4102444800}
    ]


@pytest.mark.parametrize(
    ("launches", "begun_at", "chosen"),
    [
        ([("shop", 0), ("blog", 99)], 100, 0),
        ([("blog", 99)], 100, None),
        ([("shop", 0), ("shop", 97)], 100, 1),
        ([("shop", 97), ("shop", 200)], 100, 0),
        ([("shop", 0), ("shop", 50)], 100, None),  # /new, in either
        ([("shop", 97), ("shop", 98)], 100, None),  # launched together
        ([("shop", 0), ("shop", 97)], None, None),  # resumed
    ],
)
def test_a_codex_session_gets_its_own_terminal_or_none(launches, begun_at, chosen):
    terminals = [Terminal(pid, *launch, None) for pid, launch in enumerate(launches)]
    assert choose(terminals, "shop", begun_at) == (None if chosen is None else terminals[chosen])


@posix_only
def test_only_a_marked_child_shows_that_a_codex_request_was_allowed(ctx, tmp_path):
    player = Player(ctx, "codex")
    for name in ("UserPromptSubmit", "PreToolUse", "PermissionRequest"):
        player.send(event(name, **BASH))
    (program := tmp_path / "codex").symlink_to(shutil.which("sh"))
    script = 'while read id; do CODEX_THREAD_ID=$id sh -c "echo; exec sleep 60" & done; kill 0'
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "bufsize": 0}
    with subprocess.Popen([program, "-c", script], start_new_session=True, **pipes) as codex:
        with ctx.change() as change:
            session = change.agents["sessions"]["s"]
            session["process"] = identify(codex.pid)
            session["requests"][0]["process_time"] -= 5
            for call in session["tools"].values():
                call["process_time"] -= 5
        shown = []
        for mark in (b"", b"another-session", b"s"):  # the first is a server or a hook
            codex.stdin.write(mark + b"\n")
            codex.stdout.readline()
            shown.append(player.activity())
    assert shown == ["needs_you", "needs_you", "working"]


def test_a_codex_request_ends_with_the_last_terminal(ctx, tmp_path, monkeypatch):
    terminals = [Terminal(pid, "elsewhere", 0, None) for pid in (1, 2)]
    monkeypatch.setattr("chillbi.agents.codex.daemon.find_terminals", lambda: terminals)
    monkeypatch.setattr("chillbi.agents.caller.command_line", lambda: ["codex", "app-server"])
    (path := tmp_path / "transcript").write_text('{"payload": {"originator": "codex-tui"}}\n')
    player = Player(ctx, "codex")
    for name in ("SessionStart", "UserPromptSubmit", "PreToolUse", "PermissionRequest"):
        player.send(event(name, transcript_path=str(path), **BASH))
    assert [(s["activity"], s["pid"]) for s in player.sessions()] == [("needs_you", None)]
    terminals.clear()
    assert player.sessions() == []


@pytest.mark.parametrize(
    ("agent", "prompt", "step"),
    [
        ("codex", "UserPromptSubmit", {"payload": {"type": "token_count"}}),
        ("gemini", "BeforeAgent", {"timestamp": "", "type": "gemini", "toolCalls": [{}]}),
    ],
)
def test_a_long_turn_is_not_read_back_to_its_start(ctx, tmp_path, monkeypatch, agent, prompt, step):
    (path := tmp_path / "transcript").write_bytes(f"{json.dumps(step)}\n".encode() * 1000)
    player, parsed, decode = Player(ctx, agent), [], jsontext.decode
    player.send(event(prompt, transcript_path=str(path)))
    monkeypatch.setattr(jsontext, "decode", lambda data: parsed.append(data) or decode(data))
    assert player.activity() == "thinking"
    assert 0 < parsed.count(json.dumps(step).encode()) < 100


def test_what_cmd_passes_on_of_a_powershell_command_is_no_event_name(ctx):
    payload = json.dumps(event("UserPromptSubmit"))
    run_cli("hook", "--agent", "codex", ";", "exit", "0", input=payload)
    assert Player(ctx, "codex").activity() == "thinking"


def test_a_codex_hook_from_1_0_names_no_agent_and_still_works(ctx, home):
    payload = next(line for line in recording("codex", home.parent) if "hook" in line)["payload"]
    result = run_cli("hook", input=json.dumps(payload))
    assert (result.returncode, result.stdout, result.stderr) == (0, "", "")
    assert [session["agent"] for session in Player(ctx, "codex").sessions()] == ["codex"]


@pytest.mark.parametrize(
    ("agent", "fields"), [("copilot", {}), ("cursor", {"cursor_version": "3"})]
)
def test_a_client_that_also_runs_claude_s_hooks_counts_once(call, monkeypatch, agent, fields):
    monkeypatch.delenv("COPILOT_HOME", raising=False)
    monkeypatch.setattr("chillbi.cli.setup.require_installed", lambda: None)
    if agent == "copilot":
        monkeypatch.setenv("COPILOT_PROJECT_DIR", "/code/shop")
    payload = event({"copilot": "PostToolUse", "cursor": "postToolUse"}[agent], **BASH, **fields)
    call("agent_event", **payload)
    state = call("get_pet_state")
    assert [session["agent"] for session in state["agents"]["sessions"]] == [agent]
    main(["setup", agent])
    call("agent_event", **payload | {"session_id": "another"})
    assert len(call("get_pet_state")["agents"]["sessions"]) == 1


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("node gemini.js -p hello", True),
        ("opencode run hello", True),
        ("/bin/codex exec hello", True),
        ("/bin/codex -p work", False),
        ("node qwen.js", False),
    ],
)
def test_a_server_knows_a_script_s_run(monkeypatch, line, expected):
    monkeypatch.setattr("chillbi.agents.caller.command_line", line.split)
    assert is_headless() is expected


def test_gemini_s_error_after_some_words_is_still_a_failure(ctx, home):
    lines = recording("gemini", home.parent, **{"[no response text]": "Let me look."})
    early = [line for line in lines if "API Error" not in str(line.get("transcript"))]
    assert dict(Player(ctx, "gemini").play(early))["clear"] == "failed"


def test_gemini_s_esc_is_seen_behind_the_prompt_that_it_takes_back(ctx, tmp_path):
    player, path = Player(ctx, "gemini"), tmp_path / "transcript"
    player.send(event("BeforeAgent", transcript_path=str(path)))
    ctx.clock.advance(1)
    player.write(path, {"timestamp": "", "type": "user", "content": [{"text": "Hello"}]})
    assert player.activity() == "thinking"
    player.write(path, {"timestamp": "", "type": "info", "content": "Request cancelled."})
    player.write(path, {"$rewindTo": "the prompt"})
    assert player.activity() == "idle"


@pytest.mark.parametrize(
    ("content", "name", "is_result"),
    [
        ("Output: Exit Code: 1\nExit Code: 1\nok\nProcess Group PGID: 5", "PostToolUse", True),
        ("Output: x\nExit Code: 1\nProcess Group PGID: 5", "PostToolUseFailure", True),
        ("Output: x\nSignal: 9\nProcess Group PGID: 5", "PostToolUse", False),
        ("Command was automatically cancelled because it exceeded the", "PostToolUse", False),
    ],
)
def test_gemini_s_exit_code_is_not_taken_from_the_output(content, name, is_result):
    fields = BASH | {"tool_name": "run_shell_command", "tool_response": {"llmContent": content}}
    (read,) = find_adapter("gemini").read(event("AfterTool", **fields), None)
    assert (read.kind == EventKind.TOOL_FAILURE, result_of(read) is not None) == (
        name == "PostToolUseFailure",
        is_result,
    )


@pytest.mark.parametrize(
    ("hooks", "age", "shown"),
    [
        (["SessionStart"], 5, "thinking"),
        (["UserPromptSubmit", "SessionStart"], 5, "thinking"),
        (["SessionStart"], 3600, "idle"),
    ],
)
def test_copilot_s_transcript_tells_of_a_turn_that_its_hooks_did_not(ctx, home, hooks, age, shown):
    player = Player(ctx, "copilot")
    ctx.clock.time = time.time() - age
    for name in hooks:
        player.send(event(name))
    ctx.clock.advance(1)
    path = home.parent / ".copilot" / "session-state" / "s" / "events.jsonl"
    player.write(path, {"type": "assistant.turn_start", "timestamp": ""})
    assert player.activity() == shown
    ctx.clock.advance(1)
    player.write(path, {"type": "abort", "timestamp": ""})
    assert player.activity() == "idle"


def test_copilot_s_last_message_counts_when_it_is_written_after_the_stop_hook(ctx, home):
    player = Player(ctx, "copilot")
    path = home.parent / ".copilot" / "session-state" / "s" / "events.jsonl"
    player.write(path, {"type": "user.message"})
    for message, waiting_for in (("Shall I go on?", "question"), ("All done.", None)):
        player.send(event("UserPromptSubmit"))
        player.send(event("Stop"))
        ctx.clock.advance(0.1)
        player.write(path, {"type": "assistant.message", "data": {"content": message}})
        assert [(s["activity"], s["waiting_for"]) for s in player.sessions()] == [
            ("done", waiting_for)
        ]


def test_copilot_s_permission_hook_is_no_call_for_the_user(ctx):
    player = Player(ctx, "copilot")
    player.send(event("PreToolUse", **BASH))
    assert player.send({"sessionId": "s", "toolName": "bash"}, "PermissionRequest") is None
    assert player.activity() == "working"
    player.send(event("ErrorOccurred", error_context="model_call"))  # and it has no transcript
    assert player.activity() == "failed"


def test_cursor_as_its_documents_describe_it(ctx):
    player = Player(ctx, "cursor")

    def send(name, turn="1", **fields):
        common = {"conversation_id": "c", "generation_id": turn, "workspace_roots": ["/code/shop"]}
        player.send({"hook_event_name": name, **common, **fields})
        return player.activity()

    tickets = player.state()["gacha"]["tickets"]
    assert send("beforeSubmitPrompt") == send("sessionStart") == "thinking"
    for code in (1, 0):
        output = json.dumps({"exitCode": code})
        send(
            "postToolUse",
            **BASH | {"tool_name": "Shell"},
            tool_use_id=str(code),
            tool_output=output,
        )
    assert player.state()["gacha"]["tickets"] == tickets + 1
    assert [(s["id"], s["project"]) for s in player.sessions()] == [("c", "shop")]
    for status, shown in (("completed", "done"), ("aborted", "idle"), ("error", "failed")):
        assert send("beforeSubmitPrompt") == "thinking"
        assert send("stop", status=status) == shown
    send("sessionEnd")
    assert player.sessions() == []


@pytest.mark.parametrize(
    ("arguments", "output"),
    [(["--agent", "cursor"], '{"continue": true}\n'), (["--agent", "nobody", "--new"], "")],
)
def test_bad_input_and_bad_arguments_stop_no_agent(arguments, output):
    result = run_cli("hook", *arguments, input="{not json")
    assert (result.returncode, result.stdout, result.stderr) == (0, output, "")


def test_qwen_goes_on_with_its_turn_when_a_hook_refuses_the_stop(ctx):
    player = Player(ctx, "qwen")
    steps = [
        (event("UserPromptSubmit", prompt="Hi", submitted_prompt="Hi"), "thinking"),
        (event("Stop"), "done"),
        (event("UserPromptSubmit", prompt="The tests fail."), "thinking"),
        (event("Stop", stop_hook_active=True), "done"),
    ]
    for payload, activity in steps:
        ctx.clock.advance(10)
        player.send(payload | {"prompt_id": "1"})
        assert player.activity() == activity
    assert player.sessions()[0]["turn_seconds"] == 30


def test_copilot_s_refusal_counts_when_it_is_written_after_its_prompt(ctx, home, call, monkeypatch):
    player = Player(ctx, "copilot")
    path = home.parent / ".copilot" / "session-state" / "s" / "events.jsonl"

    def write_end(**data):
        player.write(path, {"type": "hook.end", "data": data, "timestamp": ""})

    player.send(event("UserPromptSubmit"))
    write_end(hookType="userPromptSubmitted")
    player.send(event("Stop"))
    monkeypatch.setattr(
        time, "sleep", lambda _: write_end(hookType="agentStop", output={"decision": "block"})
    )
    player.send(event("UserPromptSubmit"))
    assert (player.activity(), call("get_day_report")["turns"]) == ("thinking", 0)


def test_copilot_is_done_only_when_its_stop_hooks_have_allowed_it(ctx, home):
    player = Player(ctx, "copilot")
    path = home.parent / ".copilot" / "session-state" / "s" / "events.jsonl"
    steps = [
        ("UserPromptSubmit", {"hookType": "userPromptSubmitted"}),
        ("Stop", {"hookType": "agentStop", "output": {"decision": "block"}}),
        ("UserPromptSubmit", {"hookType": "userPromptSubmitted"}),
        ("Stop", {"hookType": "agentStop"}),
    ]
    for name, data in steps:
        player.send(event(name))
        ctx.clock.advance(10)
        assert player.activity() == "thinking"
        player.write(path, {"type": "hook.end", "data": data, "timestamp": ""})
    ctx.clock.advance(1)
    assert [(s["activity"], round(s["turn_seconds"], -1)) for s in player.sessions()] == [
        ("done", 40)
    ]


@pytest.mark.parametrize("tools", [(), ("PreToolUse", "PostToolUse")])
def test_kimi_s_transcript_ends_a_turn_whose_only_stop_was_refused(ctx, home, tools):
    player = Player(ctx, "kimi")
    path = home.parent / ".kimi-code/sessions/wd_shop/s/agents/main/wire.jsonl"
    player.write(path, {"type": "agent.turn.started"})
    for name in ("UserPromptSubmit", "Stop", *tools):
        player.send(event(name))
    ctx.clock.advance(30.5)
    assert player.activity() == "thinking"
    player.write(
        path, {"type": "turn.ended", "reason": "completed", "time": ctx.clock.now() * 1000}
    )
    assert [(s["activity"], s["turn_seconds"]) for s in player.sessions()] == [("done", 30)]
