"""Toolset `breaks`: resting behind the boss's back, in the ChillMCP convention."""

import tomllib
from pathlib import Path

from chillbi.core import game
from chillbi.core.change import Change
from chillbi.core.context import Context
from chillbi.errors import Refusal
from chillbi.jsontext import Json
from chillbi.mcp.registry import Call, Later, Result, Toolset
from chillbi.rules.game import breaks, shift
from chillbi.wire.messages import BreakTaken

toolset = Toolset(
    "A break lowers stress and may raise the boss alert. At alert 5 a break takes 20 s, "
    "so never take one then unless the user asks."
)

MAX_WAITING = 100
_SCRIPTS = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))


@toolset.tool("Take a break")
def take_a_break(ctx: Context) -> Result | Later:
    """Take a plain break. It lowers stress, and the boss may notice."""
    return _take(ctx, "take_a_break")


@toolset.tool("Watch Netflix")
def watch_netflix(ctx: Context) -> Result | Later:
    """Take a break with an episode. It lowers stress, and the boss may notice."""
    return _take(ctx, "watch_netflix")


@toolset.tool("Look at memes")
def show_meme(ctx: Context) -> Result | Later:
    """Take a break with memes. It lowers stress, and the boss may notice."""
    return _take(ctx, "show_meme")


@toolset.tool("Take a bathroom break")
def bathroom_break(ctx: Context) -> Result | Later:
    """Take a bathroom break that is really phone time. It lowers stress; the boss may notice."""
    return _take(ctx, "bathroom_break")


@toolset.tool("Go on a coffee mission")
def coffee_mission(ctx: Context) -> Result | Later:
    """Fetch coffee by way of a lap of the office. It lowers stress, and the boss may notice."""
    return _take(ctx, "coffee_mission")


@toolset.tool("Take an urgent call")
def urgent_call(ctx: Context) -> Result | Later:
    """Step outside for a pretend phone call. It lowers stress, and the boss may notice."""
    return _take(ctx, "urgent_call")


@toolset.tool("Think deeply")
def deep_thinking(ctx: Context) -> Result | Later:
    """Zone out while looking thoughtful. It lowers stress, and the boss may notice."""
    return _take(ctx, "deep_thinking")


@toolset.tool("Organise email")
def email_organizing(ctx: Context) -> Result | Later:
    """Pretend to sort email while window-shopping. It lowers stress, and the boss may notice."""
    return _take(ctx, "email_organizing")


@toolset.tool("Have chicken and beer")
def chimaek(ctx: Context) -> Result | Later:
    """Have chicken and beer: stress falls by 50 to 100, and the boss may notice."""
    return _take(ctx, "chimaek")


@toolset.tool("Go to the company dinner")
def company_dinner(ctx: Context) -> Result | Later:
    """Go to the company dinner: a random event moves stress by -60 to +30. The boss may notice."""
    return _take(ctx, "company_dinner")


@toolset.tool("Leave work")
def leave_work(ctx: Context) -> Result:
    """Go home: stress and the boss alert both fall to 0. It is never delayed."""
    with ctx.change() as change:
        return _apply(ctx, change, "leave_work")


def _take(ctx: Context, name: str) -> Result | Later:
    with ctx.change() as change:
        current = change.live["shift"]
        if current["boss_alert"] < shift.MAX_ALERT:
            return _apply(ctx, change, name)
        if len(current["waits"]) >= MAX_WAITING:
            raise Refusal(f"{MAX_WAITING} breaks are waiting for the boss already. Let them end.")
        deadline = change.now + shift.DELAY_SECONDS
        current["waits"].append(deadline)
    ends = ctx.clock.monotonic() + shift.DELAY_SECONDS

    def finish(call: Call) -> Result:
        try:
            _wait_for_boss(ctx, call, ends)
        except BaseException:  # cancelled, or Ctrl+C in a shell: the pet comes out of hiding
            with ctx.change(activity=False) as change:
                shift.end_wait(change.live["shift"], deadline)
            raise
        with ctx.change() as change:
            shift.end_wait(change.live["shift"], deadline)
            return _apply(ctx, change, name)

    return Later(finish)


def _wait_for_boss(ctx: Context, call: Call, ends: float) -> None:
    while (left := ends - ctx.clock.monotonic()) > 0 and not call.cancelled.is_set():
        done = round(shift.DELAY_SECONDS - left, 2)
        call.progress(done, shift.DELAY_SECONDS, f"The boss is watching: {left:.0f} s to go.")
        ctx.clock.wait(call.cancelled, left if left < 1.5 else 1)
    if call.cancelled.is_set():
        raise Refusal("The break was cancelled, and did not happen.")


def _apply(ctx: Context, change: Change, name: str) -> Result:
    script, language = _SCRIPTS[name], ctx.language
    current, before = change.live["shift"], change.live["shift"]["stress"]
    scene = breaks.take(change.live, name, script["scenes"], change.now, ctx.rng)
    data: Json = {
        "flavour": f"{script[language]} {before} → {current['stress']}",
        "summary": script["scenes"][scene][language],
        "stress_before": before,
        "stress": current["stress"],
        "boss_alert": current["boss_alert"],
    }
    change.emit(BreakTaken(tool=name, **data))
    change.count_call()
    game.note_break(change, name, before)
    # Graders search for these three labels, so they stay in English.
    return Result(
        data,
        f"{data['flavour']}\n\nBreak Summary: {data['summary']}\n"
        f"Stress Level: {data['stress']}\nBoss Alert Level: {data['boss_alert']}",
    )
