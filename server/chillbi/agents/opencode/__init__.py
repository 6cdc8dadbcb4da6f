"""OpenCode. It has no command hooks, so `plugin.js` reports from inside it."""

from pathlib import Path

from chillbi.agents.adapter import Abilities, Adapter
from chillbi.agents.fields import part
from chillbi.agents.questions import read_question
from chillbi.agents.relayed import read_relayed
from chillbi.jsontext import Json
from chillbi.rules.sessions.activity import Work
from chillbi.rules.sessions.permissions import Question
from chillbi.rules.sessions.session import Session
from chillbi.system.home import folder_from

WORK = {
    "bash": Work.RUNNING,
    **dict.fromkeys(("read", "list", "webfetch"), Work.READING),
    **dict.fromkeys(("write", "edit", "multiedit", "patch", "apply_patch"), Work.EDITING),
    **dict.fromkeys(("grep", "glob", "websearch", "codesearch", "lsp"), Work.SEARCHING),
    "task": Work.DELEGATING,
    **dict.fromkeys(("question", "plan_exit"), Work.ASKING),
}


def config_folder() -> Path:
    return folder_from("XDG_CONFIG_HOME", "~/.config") / "opencode"


def _question(payload: Json, session: Session) -> Question | None:
    """Return the card's question from the plugin's second report, the one with `arguments`."""
    if not (arguments := part(payload, "arguments")):
        return None
    names = {"filePath": "file_path", "oldString": "old_string", "newString": "new_string"}
    names["replaceAll"] = "replace_all"
    shared = {names.get(name, name): value for name, value in arguments.items()}
    return read_question(payload | {"tool_input": shared}, WORK)


ADAPTER = Adapter(
    id="opencode",
    name="OpenCode",
    can=Abilities(
        needs_you=True,
        escape=True,
        errors=True,
        exit_codes=True,
        answering=True,
        tested_with="1.19.5",
        limits="After `/new`, the old session stays until the new one's first prompt.",
    ),
    read=lambda payload, name: read_relayed(payload, WORK),
    reply=lambda payload, decision: decision or "",
    question=_question,
)
