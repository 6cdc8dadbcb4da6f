"""The sessions as callers see them: the `agents` part of the state."""

from chillbi.jsontext import Json
from chillbi.rules.sessions import session as sessions
from chillbi.rules.sessions.labels import label_sessions
from chillbi.rules.sessions.session import MAIN, WORK, Session, Use
from chillbi.rules.sessions.tracking import Agents, urgency


def roster(agents: Agents, now: float) -> Json:
    living = {name: s for name, s in agents["sessions"].items() if not s["ended"]}
    labels = label_sessions(living)
    shown = [_row(name, session, labels[name], now) for name, session in living.items()]
    focus = min(shown, key=row_urgency, default=None)
    return {
        "activity": focus["activity"] if focus else "idle",
        "focus": focus["id"] if focus else None,
        "sessions": shown,
        "quota": [
            {"agent": agent, **quota}
            for agent, quotas in agents.get("quota", {}).items()
            for quota in quotas
            if quota["resets_at"] is None or now < quota["resets_at"]
        ],
    }


def row_urgency(row: Json) -> tuple[float, float]:
    return urgency(row["activity"], row["seconds"], row["background"])


def _row(name: str, session: Session, label: str, now: float) -> Json:
    activity, is_here = sessions.activity(session), "host" not in session
    use = _current_tool(session) if activity in ("needs_you", "working") else None
    work = use.get("work") if use else None
    waiting_for = None
    if activity == "needs_you":
        waiting_for = "question" if work == "asking" else "permission"
    elif activity == "done" and session.get("asked"):
        waiting_for = "question"
    turn_seconds = None
    if activity in ("done", "failed") and "turn_at" in session:
        turn_seconds = int(max(0, session["changed_at"] - session["turn_at"]))
    return {
        "id": name,
        "project": session["project"],
        "activity": activity,
        "seconds": int(max(0, now - session["changed_at"])),
        "pid": session["pid"] if is_here else None,
        "window_id": session["window_id"],
        "agent": session.get("agent"),
        "agent_name": session.get("agent_name"),
        "label": label,
        "host": session.get("host"),
        "slot": session.get("slot", 0),
        "tool": (use["tool"] or None) if use else None,
        "work": work if work in WORK else None,
        "subagents": len(session["subagents"]),
        "waiting_for": waiting_for,
        "background": session.get("background", False),
        "turn_seconds": turn_seconds,
        "died": session.get("died", False),
        "context_percent": session.get("context_percent"),
    }


def _current_tool(session: Session) -> Use | None:
    """The one that asks, else the newest: the main agent's own, unless it only waits."""
    tools = list(session["tools"].values())
    if session["asks"]:
        ask = session["asks"][0]
        return ask if ask["tool"] or ask.get("work") or not tools else tools[-1]
    acting = [use for use in tools if use.get("work") != "delegating"]
    own = [use for use in acting if use["agent"] == MAIN]
    return (own or acting or tools)[-1] if tools else None
