"""Toolset `pet`: where the agents' day went."""

from datetime import date, timedelta
from typing import Annotated

from chillbi.core.context import Context
from chillbi.core.corrections import current_state
from chillbi.errors import Refusal, quoted
from chillbi.jsontext import Json
from chillbi.mcp.arguments import Arg
from chillbi.mcp.registry import Toolset
from chillbi.rules.days import add_days, day_of, is_day
from chillbi.rules.sessions.session import Moment
from chillbi.rules.sessions.transitions import unfinished
from chillbi.store import journal
from chillbi.store.day_report import summarise

toolset = Toolset()


@toolset.tool("Get the day's report", read_only=True)
def get_day_report(
    ctx: Context,
    day: Annotated[str | None, Arg("YYYY-MM-DD or yesterday; by default today.")] = None,
    timeline: Annotated[bool, Arg("Add time spans, and the week.")] = False,
) -> Json:
    """Turns, busy and waiting time, green tests and breaks, by project. Only when the user asks."""
    state, now = current_state(ctx)
    chosen, agents = _parse_day(day, now), state.live["agents"]
    enabled = journal.is_enabled(ctx.home)
    ongoing = unfinished(agents["sessions"], Moment(now, ctx.clock.monotonic())) if enabled else []
    lines = [line for transition in ongoing for line in journal.lines_of(transition)]

    def report(day: str, timeline: bool = False) -> Json:
        text = journal.read_day(ctx.home, day) + "".join(line for on, line in lines if on == day)
        return {"day": day, **summarise(day, text, timeline=timeline)}

    result = {
        "enabled": enabled,
        "truncated": journal.is_full(ctx.home, chosen),
        **report(chosen, timeline),
    }
    if timeline:
        week = [report(add_days(chosen, -back)) for back in range(6, 0, -1)]
        names = ("day", "turns", "busy_seconds", "waiting_seconds")
        result["week"] = [{name: each[name] for name in names} for each in (*week, result)]
    return result


@toolset.tool("Erase the journal", destructive=True, idempotent=True, listed=False)
def forget_journal(ctx: Context) -> Json:
    """Erase every day of the journal, and the time of the turns that are under way."""
    with ctx.change(activity=False) as change:
        for session in change.agents["sessions"].values():
            session["counted_at"] = change.now
        return {"days": journal.forget(ctx.home)}


def _parse_day(text: str | None, now: float) -> str:
    word = (text or "today").strip().lower()
    try:
        if word in ("today", "yesterday"):
            day = date.fromisoformat(day_of(now)) - timedelta(days=word == "yesterday")
        else:
            day = date.fromisoformat(word)
    except ValueError:
        day = date.min
    if not is_day(day.isoformat()):
        raise Refusal(f"{quoted(text or day_of(now))} is no day. Write one as {day_of(now)}.")
    return day.isoformat()
