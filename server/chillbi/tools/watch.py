"""The agents' sessions as they are now: the stored events, checked against living processes."""

from chillbi.host import files, processes
from chillbi.jsontext import Json
from chillbi.rules import agents, sessions
from chillbi.rules.agents import Agents
from chillbi.rules.sessions import Session, Use

SHELL_TOOLS = ("Bash", "PowerShell")
_HELPERS = ("chillbi hook", "caffeinate", "systemd-inhibit")


def refresh(everyone: Agents, now: float) -> None:
    """Drop the sessions of dead agents, and catch up with what happened in their terminals."""
    agents.prune(everyone, processes.is_alive, now)
    for name, session in everyone["sessions"].items():
        sessions.correct(session, _client_status(name, session))
        if (ask := _seen_to_run(session)) is not None:
            session["asks"].remove(ask)


def agents_view(everyone: Agents, now: float) -> Json:
    refresh(everyone, now)
    shown: list[Json] = [
        {
            "id": name,
            "project": session["project"],
            "activity": sessions.activity(session),
            "seconds": int(max(0, now - session["changed_at"])),
            "pid": session["pid"],
            "window_id": session["window_id"],
        }
        for name, session in everyone["sessions"].items()
        if not session["ended"]
    ]
    focus = min(shown, key=lambda s: agents.urgency(s["activity"], s["seconds"]), default=None)
    return {
        "activity": focus["activity"] if focus else "idle",
        "focus": focus["id"] if focus else None,
        "sessions": shown,
    }


def _client_status(name: str, session: Session) -> object:
    """What Claude Code last said of itself. The file is undocumented, so it may say nothing."""
    report = files.read_object(session["status_file"])
    at = report.get("statusUpdatedAt")
    is_newer = isinstance(at, int | float) and at > session["seen_at"] * 1000
    return report.get("status") if is_newer and report.get("sessionId") == name else None


def _seen_to_run(session: Session) -> Use | None:
    """Yes at a prompt fires no hook. For a shell command, a new child of the agent shows it."""
    ask = next((ask for ask in session["asks"] if ask["tool"] in SHELL_TOOLS), None)
    if ask is None or session["pid"] is None:
        return None
    asking = [each["mark"] for each in session["asks"]]
    # Shell commands that began since, and needed no permission, have a child each too.
    unasked = sum(
        use["tool"] in SHELL_TOOLS
        and use["mark"] not in asking
        and use["process_time"] > ask["process_time"] - 1
        for use in session["tools"].values()
    )
    commands = sum(
        _is_command(child.started - ask["process_time"], child.started, line)
        for child, line in processes.children(session["pid"])
    )
    return ask if commands > unasked else None


def _is_command(delay: float, started: float, line: str) -> bool:
    if delay < 0 or any(helper in line for helper in _HELPERS):
        return False
    if " eval " in line:  # how Claude Code's shell runs a command
        return True
    # Other hooks start with the prompt, and a status line's command is soon over.
    return delay > 0.5 and processes.process_time() - started > 2
