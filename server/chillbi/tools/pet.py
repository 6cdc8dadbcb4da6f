"""Toolset `pet`: how the pet feels, what it says, and its slices."""

from typing import Annotated

from chillbi.core.context import Context
from chillbi.core.corrections import corrected
from chillbi.core.roster import only_of
from chillbi.core.snapshot import counters_view, make_snapshot, mood_of
from chillbi.errors import Refusal
from chillbi.jsontext import Json
from chillbi.mcp.arguments import Arg
from chillbi.mcp.registry import Toolset
from chillbi.rules.game.gacha import MAX_SLICE_INTERVAL
from chillbi.rules.speech import speakable
from chillbi.wire import codec
from chillbi.wire.messages import Say

toolset = Toolset(
    "Chillbi is a pet on the user's desktop. Use pet_say sparingly, for a milestone. "
    "Spend tickets or change the collection only when the user asks."
)


@toolset.tool("Get the pet's state")  # not read-only: it counts as a call, and may earn a ticket
def get_pet_state(ctx: Context) -> Json:
    """The pet's mood, stress, boss alert, counters and tickets; your own session; machine load."""
    with ctx.change(activity=False) as change:
        sample = change.live["sample"] = ctx.sample(change.live["sample"], change.now)
        # Before the count, since this very call may be the one that slices the pet.
        feeling = mood_of(change.live, sample, change.now)
        change.count_call()
    snapshot = make_snapshot(
        ctx, corrected(ctx, change.state, change.now), sample, feeling, change.now
    )
    return snapshot._replace(
        agents=only_of(snapshot.agents, ctx.own_sessions(change.agents))
    ).to_json()


@toolset.tool("Make the pet speak")
def pet_say(
    ctx: Context, text: Annotated[str, Arg("What to say: one line, cut at 200 characters.")]
) -> Json:
    """Show a speech bubble. `broadcasted` is true only if an open window got it."""
    return _say(ctx, text, counted=True)


def _say(ctx: Context, text: str, *, counted: bool) -> Json:
    if not (spoken := speakable(text)):
        raise Refusal("There is nothing to say: `text` is blank.")
    with ctx.change() as change:
        if counted:
            change.count_call()
    return {"spoken": spoken, "broadcasted": ctx.hub.deliver(Say(spoken))}


@toolset.tool("Slice the pet now")
def slice_now(ctx: Context) -> Json:
    """Slice the pet like a rice cake to mark a milestone. Every 10th slice gives a ticket."""
    with ctx.change() as change:
        earned = change.count_call(force_slice=True)
    counter = codec.to_json(counters_view(change.state, change.now)) | {
        "call_count": change.live["counters"]["calls_total"],
        "sliced": earned.sliced,
        "ticket_grants": earned.tickets,
        "tickets": change.collection["tickets"],
    }
    return {"forced": True, "counter": counter}


@toolset.tool("Set the slice interval", idempotent=True)
def set_slice_interval(
    ctx: Context,
    n: Annotated[int, Arg("Calls between slices.", minimum=1, maximum=MAX_SLICE_INTERVAL)],
) -> Json:
    """Set how many calls pass between automatic slices (10 at first)."""
    with ctx.change() as change:
        previous = change.collection["slice_interval"]
        change.collection["slice_interval"] = n
    return {"previous": previous, "current": n}


@toolset.tool("Get the licence status", read_only=True)
def get_license_status() -> Json:
    """The licence tier. It is always free, with everything unlocked."""
    return {"tier": "free", "reason": "Chillbi is MIT-licensed, and everything is unlocked."}


@toolset.tool("Pet the pet", listed=False)
def poke_pet(ctx: Context) -> Json:
    """A pat from the window: it is activity, and no call."""
    with ctx.change():
        return {"ok": True}


@toolset.tool("Report activity", listed=False)
def report_activity(
    ctx: Context,
    text: Annotated[str, Arg("What to say, if anything.")] = "",
    counted: Annotated[bool, Arg("Whether it counts as a call.")] = True,
) -> Json:
    """What the hub's `say` and `tool_call` messages do."""
    if speakable(text) or not counted:
        return _say(ctx, text, counted=counted)
    with ctx.change() as change:
        change.count_call()
    return {"ok": True}
