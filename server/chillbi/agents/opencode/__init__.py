"""OpenCode. It has no command hooks, so `plugin.js` reports from inside it."""

from pathlib import Path

from chillbi.agents.adapter import Abilities, Adapter
from chillbi.agents.fields import part as part
from chillbi.agents.relayed import read_relayed
from chillbi.jsontext import Json as Json
from chillbi.rules.sessions.activity import Work
from chillbi.rules.sessions.session import Session as Session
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


ADAPTER = Adapter(
    id="opencode",
    name="OpenCode",
    resume=("opencode", "--session"),
    can=Abilities(
        needs_you=True,
        escape=True,
        errors=True,
        exit_codes=True,
        answering=True,
        extra_answers=("reason", "stop", "always", "questions"),
        tested_with="1.19.5",
        limits="After `/new`, the old session stays until the new one's first prompt.",
    ),
    read=lambda payload, name: read_relayed(payload, WORK),
)
