"""Marked words go through every adapter, and reach the real window and nothing else."""

import json
import time
from functools import partial
from pathlib import Path

from chillbi.agents import IDS
from chillbi.agents.claude.install import claude_hooks
from chillbi.system.files import read_bytes
from chillbi.wire.address import read_address
from tests.agents.events import event, tool
from tests.clients.replay import Player, recording
from tests.clients.test_contract import OK
from tests.support import Listener, run_cli, wait_until

MARKS = {"GO_OK": "MARK task", OK: "MARK command", '"done"': '"MARK reply"'}
MARKS["scripted failure"] = "MARK error"
# What the window must have by each of the user's steps.
EXPECTED = {
    "allow": {"task": "MARK task", "subject": "MARK command"},
    "GO_400": {"gist": "MARK reply"},
    "clear": {"error": "MARK error"},
}
# Cursor does not tell. Two recordings lack the replies, which the real clients' tours check.
UNTOLD = {("cursor", "subject"), ("kimi", "gist"), ("opencode", "gist")}


def claude_lines():
    """Return two turns, with only the fields that the installed hooks pass."""

    def passed(payload):
        fields = claude_hooks("")[payload["hook_event_name"]][-1]["hooks"][0]["input"]
        return {"payload": {key: payload.get(key, "") for key in fields}}

    return [
        passed(event("UserPromptSubmit", prompt="MARK task")),
        passed(tool("PreToolUse") | {"command": "MARK command"}),
        {"user": "allow"},
        passed(event("Stop", last_assistant_message="MARK reply")),
        {"user": "GO_400"},
        passed(event("UserPromptSubmit", turn="2", prompt="go on")),
        passed(event("StopFailure", turn="2", last_assistant_message="MARK error")),
        {"user": "clear"},
    ]


def lines_of(agent, user):
    """Return the agent's first turn and its failing one, with marked words in them."""
    if agent == "claude":
        return claude_lines()
    if agent == "cursor":
        asked = {"hook_event_name": "beforeSubmitPrompt", "conversation_id": "c"}
        return [{"payload": asked | {"prompt": "MARK task"}}, {"user": "allow"}]
    lines = recording(agent, user, **MARKS)
    at = {line["user"]: index for index, line in enumerate(lines) if "user" in line}
    return lines[: at["GO_FAIL"]] + lines[at["GO_400"] : at["clear"] + 1]


def stored(home):
    texts = (read_bytes(path) for path in home.rglob("*") if path.is_file())
    return [text.decode(errors="replace") for text in texts if text]


def test_marked_words_reach_the_window_and_nothing_else(pet, home, ctx, start_server):
    pet.open()
    hub, server = read_address(home), start_server()
    others = Listener(hub, trusted=False), Listener(hub), Listener(hub, window=True)
    outputs = []

    def shows(agent, key, words):
        rows = server.call("list_agent_sessions")["sessions"]
        names = [row["id"] for row in rows if row["agent"] == agent]
        return any(
            words in row[key] for row in pet.describe()["details"] if row["session"] in names
        )

    def read_up():
        """The hub drops a client that leaves its messages unread for long."""
        server.call("pet_say", text="Over")
        for client in others:
            client.next("say")

    for agent in IDS:
        read_up()
        writer, lines = Player(ctx, agent), lines_of(agent, home.parent)
        paths = (line.get("payload", {}).get("transcript_path") for line in lines)
        transcript = next(filter(None, paths), None)
        for line in lines:
            if "transcript" in line:
                ctx.clock.time = time.time()
                writer.write(Path(transcript), line["transcript"])
            elif "file" in line:
                ctx.clock.time = time.time()
                writer.rewrite(Path(line["file"]), line["content"])
            elif "payload" in line and agent == "claude":
                outputs.append(json.dumps(server.call("agent_event", **line["payload"])))
            elif "payload" in line:
                command = ("hook", "--agent", agent, *filter(None, [line.get("hook")]))
                outputs.append(run_cli(*command, input=json.dumps(line["payload"])).stdout)
            for key, words in EXPECTED.get(line.get("user"), {}).items():
                if (agent, key) not in UNTOLD:
                    wait_until(partial(shows, agent, key, words), f"{agent}'s {key}")
                for name in ("get_pet_state", "list_agent_sessions", "get_day_report"):
                    outputs.append(json.dumps(server.call(name)))
                outputs += stored(home)

    for command in (["status"], ["status", "--json"], ["today", "--json"], ["statusline"]):
        outputs.append(run_cli(*command, input="{}").stdout)
    read_up()
    outputs += [json.dumps(client.heard) for client in others]
    assert [text for text in (*outputs, *stored(home), server.log) if "MARK" in text] == []
