"""Playing one turn, with the caller's reply or a model's."""

from typing import Annotated

from chillbi.core.context import Context
from chillbi.errors import Refusal
from chillbi.jsontext import Json
from chillbi.mcp.arguments import Arg
from chillbi.mcp.registry import Call, Later, Toolset
from chillbi.rules.speech import speakable
from chillbi.story.findings import StoryFinding
from chillbi.story.play.chat_endpoint import ChatEndpoint
from chillbi.story.play.next_turn import NextTurn
from chillbi.story.play.replies import first_dialogue
from chillbi.story.play.sessions import PlaySession, Turn
from chillbi.story.tools.common import MAX_TEXT, SessionArg, editing, library_of, require_text
from chillbi.wire.messages import Say

toolset = Toolset()


@toolset.tool("Play a turn", open_world=True)
def play_turn(
    ctx: Context,
    session: SessionArg,
    input: Annotated[str, Arg("What the player says or does.", max_length=MAX_TEXT)],
    reply: Annotated[
        str | None, Arg("The narrator's. If omitted, the set model writes it.", max_length=MAX_TEXT)
    ] = None,
    turn: Annotated[int | None, Arg("Its number: pass it to repeat a turn.", minimum=1)] = None,
) -> Json | Later:
    """Store a turn, and get the entries that loaded or were dropped, and the reply's faults.
    The same turn sent twice in a row is stored once."""
    require_text(input=input, **({} if reply is None else {"reply": reply}))
    with editing(ctx) as project:
        played = PlaySession(project, session)
        if stored := _resent(played, input, reply, turn):
            return _result(stored, resent=True)
        next_turn = NextTurn(library_of(ctx).spec, played)
        prompt = next_turn.assemble(input)
        if reply is not None:
            played.append(record := next_turn.record(prompt, reply))
    if reply is not None:
        return _spoken(ctx, record)
    endpoint = ChatEndpoint()

    def finish(call: Call) -> Json:
        completion = endpoint.complete(prompt.messages, call.cancelled, call.progress)
        record = next_turn.record(prompt, completion.text)
        if completion.cut_short:
            last_line = completion.text.count("\n") + 1
            cut = StoryFinding("cut_short", "warning", "The model ran out of tokens.", last_line)
            record.findings.append(cut.to_json())
        with library_of(ctx).lock():
            if call.cancelled.is_set():
                raise Refusal("The turn was cancelled, and not stored.")
            now = PlaySession(project, played.name)
            if now.header.id != played.header.id or now.count() != record.turn - 1:
                return _overtaken(now, record)
            now.append(record)
        return _spoken(ctx, record)

    return Later(finish)


def _resent(session: PlaySession, said: str, reply: str | None, number: int | None) -> Turn | None:
    """Return the stored turn that this call repeats, or None."""
    count = session.count()
    if number == count + 1:
        return None
    wanted = number or count
    stored = next((turn for turn in session.newest_first() if turn.turn <= wanted), None)
    if stored and stored.turn == wanted and stored.input == said and reply in (None, stored.reply):
        return stored
    if number is not None:
        raise Refusal(f"The next turn of {session.name} is {count + 1}, not {number}.")
    return None


def _overtaken(session: PlaySession, record: Turn) -> Json:
    """Handle a session that changed while the model wrote. Only the same turn is no error."""
    for stored in session.recent(1):
        if (stored.turn, stored.input) == (record.turn, record.input):
            return _result(stored, resent=True)
    raise Refusal(
        f"The session {session.name} changed while the model wrote, so the turn was not stored.",
        reply=record.reply,
    )


def _spoken(ctx: Context, record: Turn) -> Json:
    line = speakable(first_dialogue(record.reply) or "")
    heard = bool(line) and ctx.hub.deliver(Say(line))
    return _result(record, resent=False) | {"spoken": line if heard else None}


def _result(record: Turn, *, resent: bool) -> Json:
    result = {k: v for k, v in record._asdict().items() if k not in ("input", "sent")}
    if resent:
        result["note"] = "This turn was stored before. To play it again, pass the next `turn`."
    return result | {"resent": resent, "spoken": None}
