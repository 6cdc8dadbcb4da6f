"""Answering OpenCode from the card. `plugin.js` posts the reply's body to its server."""

from chillbi.agents.answering import Answerer, denial_message
from chillbi.agents.fields import part, string
from chillbi.agents.opencode import WORK
from chillbi.agents.requests import answer_texts, command_grant, read_questions, read_tool_request
from chillbi.jsontext import Json
from chillbi.rules.sessions.permissions import Grant
from chillbi.rules.sessions.session import Session
from chillbi.wire.messages import Ask, Decision

_SHARED_NAMES = {
    "filePath": "file_path",
    "oldString": "old_string",
    "newString": "new_string",
    "replaceAll": "replace_all",
    "patchText": "command",
}


def _read(payload: Json, session: Session) -> Ask | None:
    """Read the plugin's second report of a request, the one with `questions` or `arguments`."""
    if "questions" in payload:
        return read_questions(payload, payload["questions"], "multiple")
    arguments = part(payload, "arguments")
    shared = {_SHARED_NAMES.get(name, name): value for name, value in arguments.items()}
    if not shared or len(shared) != len(arguments):
        return None
    request = read_tool_request(payload | {"tool_input": shared}, WORK)
    return request and request._replace(grants=_grants(payload))


def _grants(payload: Json) -> tuple[Grant, ...]:
    """Return all that the reply `always` would set, or nothing if a part cannot be described."""
    patterns, permission = payload.get("always"), string(payload.get("permission"))
    if not isinstance(patterns, list):
        return ()
    grants = [_grant(permission, string(pattern)) for pattern in patterns]
    return tuple(filter(None, grants)) if all(grants) else ()


def _grant(permission: str, pattern: str) -> Grant | None:
    rule = f"{permission}: {pattern}"
    if permission == "bash":
        meaning = None if "?" in pattern else command_grant(pattern)  # ? is a wildcard here
        return meaning and Grant(meaning[0], "until_restart", meaning[1], rule)
    if pattern != "*" or not permission:
        return None
    if permission == "edit":
        return Grant("edit_anything", "until_restart", "", rule)
    return Grant("use_tool", "until_restart", permission, rule)


def _reply(payload: Json, request: Ask, decision: Decision) -> Json:
    if request.questions and decision.behavior == "allow":
        return {"answers": list(map(answer_texts, request.questions, decision.answers))}
    if decision.behavior == "allow":
        return {"reply": "always" if decision.always else "once"}
    # A rejection ends the turn unless it has a message.
    message = {} if decision.stop else {"message": denial_message(request, decision)}
    return {"reply": "reject", **message}


ANSWERER = Answerer(_read, _reply)
