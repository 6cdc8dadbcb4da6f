"""The part of an adapter that answers from the card. Only a hook that will ask loads it."""

from collections.abc import Callable, Mapping
from importlib import import_module
from typing import NamedTuple

from chillbi import jsontext
from chillbi.agents import DEFAULT, OTHER
from chillbi.agents.adapter import Adapter
from chillbi.agents.requests import read_tool_request
from chillbi.jsontext import Json
from chillbi.rules.sessions.activity import Work
from chillbi.rules.sessions.permissions import MAX_TYPED, is_complete
from chillbi.rules.sessions.session import Session
from chillbi.wire.messages import Ask, Decision, fits_card


class Answerer(NamedTuple):
    """What the module `answers` of an agent's package has as its `ANSWERER`."""

    # Returns what the card shows of a PermissionRequest, or None to leave it to the terminal.
    read: Callable[[Json, Session], Ask | None]
    # Returns the hook's output. It gets only a decision that the request offered.
    reply: Callable[[Json, Ask, Decision], Json]


def read_request(adapter: Adapter, payload: Json, session: Session) -> Ask | None:
    """Return what the card shows, with only the answers that this client takes, or None."""
    request = _answerer(adapter).read(payload, session) if adapter.can.answering else None
    if request is None:
        return None
    extras = adapter.can.extra_answers
    needed = {"question": "questions", "plan": "plans"}.get(request.kind)
    if needed and needed not in extras:
        return None
    if "always" not in extras or not fits_card(request):
        request = request._replace(grants=())
    if not request.questions:
        request = request._replace(takes_reason="reason" in extras, takes_stop="stop" in extras)
    return request if fits_card(request) else None


def write_reply(adapter: Adapter, payload: Json, request: Ask, decision: Decision) -> str:
    """Return the hook's output, or "" unless the decision is one that the card offered."""
    if not _was_offered(request, decision):
        return ""
    return jsontext.encode(_answerer(adapter).reply(payload, request, decision)).decode()


def denial_message(request: Ask, decision: Decision) -> str:
    """Return what the model is told of a denial."""
    is_plan = request.kind == "plan"
    message = "The user sent the plan back. Keep planning." if is_plan else "The user denied this."
    return f"{message} They said: {decision.reason}" if decision.reason else message


def hook_reply(request: Ask, decision: Decision, **fields: object) -> Json:
    """Return the output of a PermissionRequest hook in the shared format, with further fields."""
    why = {"message": denial_message(request, decision)} if decision.behavior == "deny" else {}
    verdict = {"behavior": decision.behavior, **why, **fields}
    return {"hookSpecificOutput": {"hookEventName": "PermissionRequest", "decision": verdict}}


def held_answerer(work: Mapping[str, Work]) -> Answerer:
    """Return the answerer of an agent that shows no prompt while the hook waits."""

    def read(payload: Json, session: Session) -> Ask | None:
        request = read_tool_request(payload, work)
        return request and request._replace(holds_prompt=True)

    return Answerer(read, lambda payload, request, decision: hook_reply(request, decision))


def _answerer(adapter: Adapter) -> Answerer:
    agent_id = DEFAULT if adapter.id == OTHER else adapter.id
    answerer: Answerer = import_module(f"chillbi.agents.{agent_id}.answers").ANSWERER
    return answerer


def _was_offered(request: Ask, decision: Decision) -> bool:
    answers, questions = decision.answers, request.questions
    if any(len(text) > MAX_TYPED for text in (decision.reason, *(a.text for a in answers))):
        return False
    if decision.behavior == "deny":
        return (
            not (decision.always or answers or questions)
            and (request.takes_reason or not decision.reason)
            and (request.takes_stop or not decision.stop)
        )
    return (
        decision.behavior == "allow"
        and not (decision.reason or decision.stop)
        and (bool(request.grants) or not decision.always)
        and len(answers) == len(questions)
        and all(map(is_complete, answers, questions))
    )
