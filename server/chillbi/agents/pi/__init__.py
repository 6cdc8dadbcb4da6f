"""pi. It has no command hooks, so `plugin.js` reports from inside it."""

from pathlib import Path

from chillbi.agents.adapter import Abilities, Adapter
from chillbi.agents.relayed import read_relayed
from chillbi.rules.sessions.activity import Work
from chillbi.system.home import folder_from

WORK = {
    **dict.fromkeys(("bash", "powershell"), Work.RUNNING),
    **dict.fromkeys(("read", "ls"), Work.READING),
    **dict.fromkeys(("write", "edit"), Work.EDITING),
    **dict.fromkeys(("grep", "find"), Work.SEARCHING),
}


def config_folder() -> Path:
    return folder_from("PI_CODING_AGENT_DIR", "~/.pi/agent")


ADAPTER = Adapter(
    id="pi",
    name="pi",
    resume=("pi", "--session"),
    can=Abilities(
        needs_you=True,
        escape=True,
        errors=True,
        exit_codes=True,
        tested_with="1.10.0",
        limits="It asks nothing itself: `needs_you` is another extension's dialog in a turn.",
    ),
    read=lambda payload, name: read_relayed(payload, WORK),
)
