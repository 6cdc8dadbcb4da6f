"""Hook payloads for tests: the recorded ones, and the same shapes made to order."""

import json

from tests.support import FIXTURES

RECORDED = FIXTURES / "hook-events"


def recorded(name, **changes):
    return json.loads((RECORDED / f"{name}.json").read_bytes()) | changes


def event(name, session="s", turn="t1", **fields):
    common = {"session_id": session, "prompt_id": turn, "cwd": f"/work/{session}-project"}
    return {"hook_event_name": name, **common, **fields}


def tool(name, tool_id="1", command="ls", **fields):
    fields = {"tool_name": "Bash", "tool_input": {"command": command}, **fields}
    return event(
        name, **({} if name == "PermissionRequest" else {"tool_use_id": tool_id}), **fields
    )


def running(*subagents):
    return [{"id": name, "type": "subagent", "status": "running"} for name in subagents]
