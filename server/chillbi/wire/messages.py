"""Every message to or from the hub. `docs/hub.md` says when each is sent."""

from typing import NamedTuple

from chillbi.errors import quoted
from chillbi.jsontext import Json
from chillbi.rules.sessions.permissions import (
    MAX_DETAIL,
    MAX_PLAN,
    Answer,
    Behavior,
    Grant,
    Question,
    RequestKind,
)
from chillbi.wire import codec
from chillbi.wire.snapshot import Snapshot

Message = NamedTuple


# From the hub.


class NewState(NamedTuple):
    payload: Snapshot


class StateUnreadable(NamedTuple):
    """Sent in place of a state that could not be read."""

    reason: str


class Say(NamedTuple):
    """A line for the pet's speech bubble. A client may send it too."""

    text: str


class Sliced(NamedTuple):
    pass


class Sound(NamedTuple):
    name: str


class BreakTaken(NamedTuple):
    tool: str
    flavour: str
    summary: str
    stress_before: int
    stress: int
    boss_alert: int


class Drawn(NamedTuple):
    id: str
    name_en: str
    name_ko: str
    category: str
    rarity: int


class OnePull(NamedTuple):
    id: str
    rarity: int
    owned_count: int
    crumbs: int


class Pulled(NamedTuple):
    """The result of `pull_gacha`."""

    drawn: Drawn  # the best of the pulls
    pulls: tuple[OnePull, ...]
    was_free: bool
    owned_count: int  # copies of the drawn character
    tickets: int
    total_pulls: int
    next_free_in_seconds: int
    crumbs: int
    active_character_id: str | None = None
    previous_character_id: str | None = None


class Exchanged(NamedTuple):
    """The result of `exchange_crumbs`."""

    drawn: Drawn
    price: int
    crumbs: int
    ok: bool = True


class Show(NamedTuple):
    pass


class ShowSessions(NamedTuple):
    """The user ran `chillbi sessions`."""


class SetView(NamedTuple):
    view_mode: str


class Wince(NamedTuple):
    pass


class Celebrate(NamedTuple):
    project: str
    ticket: bool


class SuggestBreak(NamedTuple):
    pass


class FriendshipGrew(NamedTuple):
    character_id: str
    level: int
    unlocked: str


class StampEarned(NamedTuple):
    id: str


class CastComplete(NamedTuple):
    tickets: int


class Visited(NamedTuple):
    session: str
    failure: str | None = None


class Permission(NamedTuple):
    """An `Ask` on its way to the window, with the id that its `Decision` must have."""

    id: str
    project: str
    tool: str
    detail: str
    session: str = ""
    description: str = ""
    preview: str = ""
    holds_prompt: bool = False
    kind: RequestKind = "tool"
    questions: tuple[Question, ...] = ()
    grants: tuple[Grant, ...] = ()
    takes_reason: bool = False
    takes_stop: bool = False


class PermissionClosed(NamedTuple):
    id: str


class Answerable(NamedTuple):
    """The card could have answered this session's request, so the window may offer the setting."""

    session: str


class SharedFile(NamedTuple):
    name: str
    session: str  # the other session that edits it


class SessionDetails(NamedTuple):
    """What a session's user typed and its model wrote, masked. A field is empty if unknown."""

    session: str
    task: str = ""  # the client's title, else the first line of the prompt
    subject: str = ""  # the command, file or query of the tool that runs or asks
    purpose: str = ""  # the model's own description of that tool call
    question: str = ""  # what it asks the user
    gist: str = ""  # the last reply, in one sentence
    reply: str = ""  # the last reply, in a paragraph
    error: str = ""  # the client's words for why the turn failed
    files: tuple[str, ...] = ()  # some of those that the turn changed, the latest first
    file_count: int = 0
    shared_files: tuple[SharedFile, ...] = ()


class Resumable(NamedTuple):
    """A session that was open before a reboot."""

    session: str
    agent: str
    agent_name: str
    label: str
    command: str  # for the user's shell; it holds the path of the session's folder


class Details(NamedTuple):
    """Every session's details. Only the window gets them, and they are never stored."""

    sessions: tuple[SessionDetails, ...] = ()
    resumable: tuple[Resumable, ...] = ()


class Welcome(NamedTuple):
    pass


class ActionResult(NamedTuple):
    ok: bool
    result: Json
    id: object = None
    action: object = None


class Refused(NamedTuple):
    """The error for a message that had no `id`."""

    reason: str


# To the hub.


class Hello(NamedTuple):
    role: str = ""  # "window", or any other


class CountCall(NamedTuple):
    text: str = ""


class RunAction(NamedTuple):
    action: str  # a tool's name
    arguments: Json  # in JSON they stand beside the other keys
    id: object = None


class Ask(NamedTuple):
    """All that the user must see to answer an agent's request, and the answers that it takes."""

    project: str
    tool: str
    detail: str  # the whole command, path, arguments or plan
    session: str = ""
    description: str = ""  # written by the model, so it may be untrue
    preview: str = ""
    holds_prompt: bool = False  # the terminal shows no prompt while the hook waits
    kind: RequestKind = "tool"
    questions: tuple[Question, ...] = ()
    grants: tuple[
        Grant, ...
    ] = ()  # all that *Always allow* would set; with none, it is not offered
    takes_reason: bool = False
    takes_stop: bool = False


class Answering(NamedTuple):
    """The user is busy with a card, so its hook should go on holding the terminal's prompt."""

    id: str


class Decision(NamedTuple):
    """The user's answer. The window sends it, and the hub passes it on to whoever asked."""

    id: str
    behavior: Behavior | None = None  # None leaves the request to the terminal
    always: bool = False  # with "allow": also set the request's grants
    answers: tuple[Answer, ...] = ()  # with "allow": one for each of its questions
    reason: str = ""  # with "deny": the user's words for the agent
    stop: bool = False  # with "deny": also end the turn


_TYPES: dict[str, type[Message]] = {
    "state": NewState,
    "say": Say,
    "slice": Sliced,
    "sound": Sound,
    "break": BreakTaken,
    "pull": Pulled,
    "exchange": Exchanged,
    "show": Show,
    "show_sessions": ShowSessions,
    "view": SetView,
    "wince": Wince,
    "celebrate": Celebrate,
    "suggest_break": SuggestBreak,
    "friendship": FriendshipGrew,
    "stamp": StampEarned,
    "cast_complete": CastComplete,
    "visited": Visited,
    "permission": Permission,
    "permission_closed": PermissionClosed,
    "answerable": Answerable,
    "details": Details,
    "welcome": Welcome,
    "result": ActionResult,
    "error": Refused,
    "hello": Hello,
    "tool_call": CountCall,
    "action": RunAction,
    "ask": Ask,
    "answering": Answering,
    "decision": Decision,
}
_NAMES = {kind: name for name, kind in _TYPES.items()} | {StateUnreadable: "error"}
# These are sent with `"private": true`. Only `hub.audience` decides what a guest receives.
_MARKED_PRIVATE = (
    StateUnreadable,
    ShowSessions,
    Wince,
    Celebrate,
    SuggestBreak,
    StampEarned,
    Visited,
    Permission,
    PermissionClosed,
    Answerable,
    Details,
)


def fits_card(request: Ask | Permission) -> bool:
    """Return whether a request is short enough for the card to show all of it."""
    texts = [request.detail, request.preview]
    texts += [text for grant in request.grants for text in grant[2:]]
    for question in request.questions:
        texts += [question.text, question.header, *map("".join, question.choices)]
    return sum(map(len, texts)) <= (MAX_PLAN if request.kind == "plan" else MAX_DETAIL)


def to_json(message: Message) -> Json:
    if isinstance(message, NewState):
        fields = {"payload": message.payload.to_json()}
    else:
        fields = codec.to_json(message)
    arguments = fields.pop("arguments", {})
    private = {"private": True} if isinstance(message, _MARKED_PRIVATE) else {}
    return {**arguments, "type": _NAMES[type(message)], **fields, **private}


def from_json(data: Json) -> Message:
    """Raise ValueError, which names the cause, if the object is not a valid message."""
    name = data.get("type")
    if not isinstance(name, str) or (kind := _TYPES.get(name)) is None:
        raise ValueError(f"Unknown message type {quoted(name)}.")
    if kind is Refused and data.get("private"):
        kind = StateUnreadable
    elif kind is RunAction:
        arguments = {k: v for k, v in data.items() if k not in ("type", "id", "action")}
        data = data | {"arguments": arguments}
    try:
        return codec.from_json(kind, data)
    except ValueError as error:
        raise ValueError(f"This `{name}` is not valid: {error}.") from None
