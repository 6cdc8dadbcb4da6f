"""Bringing what earlier releases stored up to today's formats."""

from contextlib import suppress
from itertools import count

from chillbi.jsontext import Json
from chillbi.rules.sessions.labels import assign_label
from chillbi.rules.sessions.session import Life, new_session
from chillbi.system.processes import own_space

_RENAMED = {
    "agent": "agent_id",
    "rest": "base_activity",
    "turn": "turn_id",
    "asks": "requests",
    "asked": "ends_in_question",
}


def live_from_version_1(stored: Json) -> None:
    """Convert the sessions of releases 1.0 and 1.1 in place. A damaged one is dropped later."""
    agents = stored.get("agents")
    if not isinstance(agents, dict) or not isinstance(sessions := agents.get("sessions"), dict):
        return
    stored["agents"] = {"closed": {}, "reported": {}, "quota": {}, **agents}
    taken = [old.get("slot") for old in sessions.values() if isinstance(old, dict)]
    free_slots = (slot for slot in count() if slot not in taken)
    converted: Json = {}
    for name, old in sessions.items():
        with suppress(AttributeError, KeyError, TypeError):
            # Release 1.0 stored neither a slot nor the agent.
            defaults = {"slot": next(free_slots), "agent": "claude", "agent_name": "Claude"}
            sessions[name] = converted[name] = _session_from_version_1(defaults | old)
            assign_label(converted, name)


def _session_from_version_1(old: Json) -> Json:
    new: Json = {**new_session(old["project"], old["seen_at"]), "born_at": None}
    new |= {key: value for name, value in old.items() if (key := _RENAMED.get(name, name)) in new}
    if new["status_file"]:  # it may be a prompt; the status file gives a real name again
        new["title"] = ""
    new["process"] = None if old["pid"] is None else [own_space(), old["pid"], old["started"]]
    if "turn_at" in old:
        new["turn_began"] = [old["turn_at"], None]
        new["turn_seconds"] = max(0, old["changed_at"] - old["turn_at"])
    new["tools"] = {key: _call_from_version_1(call) for key, call in old["tools"].items()}
    new["requests"] = [_call_from_version_1(call) for call in old["asks"]]
    if old["ended"] or old.get("died"):
        new["life"] = Life.ENDED if old["ended"] else Life.DIED
    elif old.get("kept") and not old["tools"]:
        new["life"] = Life.EXITED
    return new


def _call_from_version_1(old: Json) -> Json:
    return {
        "subagent_id": old["agent"],
        "tool": old["tool"],
        "work": old.get("work") or None,
        "input_hash": old["mark"],
        "process_time": old["process_time"],
        "awake": None,
    }
