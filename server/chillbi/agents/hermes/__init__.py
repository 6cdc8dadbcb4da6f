"""Hermes. Its command hooks each need the user's consent, so `plugin.py` reports from inside it."""

import os
import sys
from pathlib import Path

from chillbi.agents.adapter import Abilities, Adapter
from chillbi.agents.relayed import read_relayed
from chillbi.rules.sessions.activity import Work
from chillbi.system.home import folder_from

WORK = {
    **dict.fromkeys(("terminal", "process"), Work.RUNNING),
    **dict.fromkeys(("read_file", "web_extract", "skill_view"), Work.READING),
    **dict.fromkeys(("write_file", "patch"), Work.EDITING),
    **dict.fromkeys(("search_files", "web_search", "session_search"), Work.SEARCHING),
    "delegate_task": Work.DELEGATING,
    "clarify": Work.ASKING,
}


def config_folder() -> Path:
    local = os.environ.get("LOCALAPPDATA") or "~/AppData/Local"
    return folder_from("HERMES_HOME", f"{local}/hermes" if sys.platform == "win32" else "~/.hermes")


ADAPTER = Adapter(
    id="hermes",
    name="Hermes",
    can=Abilities(
        needs_you=True,
        escape=True,
        errors=True,
        exit_codes=True,
        tested_with="0.19.0",
        limits="A session appears with its first prompt. If a fallback model takes over after an "
        "error, `failed` shows until its next step. Only its classic terminal was run, not "
        "`--tui` or the gateway.",
    ),
    read=lambda payload, name: read_relayed(payload, WORK),
    resume=("hermes", "--resume"),
)
