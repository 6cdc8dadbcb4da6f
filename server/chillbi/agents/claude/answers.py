"""Answering Claude Code from the card: its tools, its questions and its plans."""

from chillbi.agents.answering import Answerer, hook_reply
from chillbi.agents.claude import WORK
from chillbi.agents.claude.suggestions import read_grants
from chillbi.agents.fields import string, text, unwrap
from chillbi.agents.hook_format import tool_input
from chillbi.agents.requests import answer_texts, new_request, read_questions, read_tool_request
from chillbi.jsontext import Json
from chillbi.rules.sessions.session import Session, waits_for_subagent
from chillbi.wire.messages import Ask, Decision

# Its own dialog for a plan offers this too, though the hook gets no suggestion.
_ACCEPT_EDITS = [{"type": "setMode", "mode": "acceptEdits", "destination": "session"}]


def _read(payload: Json, session: Session) -> Ask | None:
    arguments = tool_input(payload)
    match payload.get("tool_name"):
        case "AskUserQuestion":
            request = read_questions(payload, arguments.get("questions"), "multiSelect")
        case "ExitPlanMode":
            plan = string(arguments.get("plan"))
            request = new_request(payload, "plan", plan) if plan.strip() else None
        case _:
            request = read_tool_request(payload, WORK)
    if request is None:
        return None
    # A subagent in the foreground is one that an open tool waits for.
    is_foreground = waits_for_subagent(session) and len(session["subagents"]) == 1
    holds = bool(text(payload.get("agent_id"))) and not is_foreground
    return request._replace(holds_prompt=holds, grants=read_grants(_updates(payload, request)))


def _updates(payload: Json, request: Ask) -> object:
    """Return the changes to the permissions that *Always allow* would send."""
    if request.kind == "question":
        return None
    return (
        _ACCEPT_EDITS if request.kind == "plan" else unwrap(payload.get("permission_suggestions"))
    )


def _reply(payload: Json, request: Ask, decision: Decision) -> Json:
    arguments = tool_input(payload)
    fields: Json = {}
    if decision.stop:
        fields["interrupt"] = True
    if decision.always:
        fields["updatedPermissions"] = _updates(payload, request)
    # For a question or a plan, an `allow` with no input is ignored.
    if decision.behavior == "allow" and request.kind == "question":
        pairs = zip(request.questions, decision.answers, strict=True)
        answers = {asked.text: ", ".join(answer_texts(asked, answer)) for asked, answer in pairs}
        fields["updatedInput"] = {"questions": arguments["questions"], "answers": answers}
    elif decision.behavior == "allow" and request.kind == "plan":
        # Any other key could allow something that the card did not show.
        shown = ("plan", "planFilePath")
        fields["updatedInput"] = {name: arguments[name] for name in shown if name in arguments}
    return hook_reply(request, decision, **fields)


ANSWERER = Answerer(_read, _reply)
