"""The sessions that were open before a reboot, each with the command that resumes it."""

import os
import re

from chillbi.agents import IDS, find_adapter
from chillbi.rules.sessions.tracking import Agents
from chillbi.system.shell import in_folder
from chillbi.wire.messages import Resumable

_PLAIN_ID = re.compile(r"[A-Za-z0-9][A-Za-z0-9_.:-]*")  # no shell reads anything into these


def resumable_sessions(agents: Agents) -> tuple[Resumable, ...]:
    """Return those that are listed, except any whose id or folder could not be pasted safely."""
    found = []
    for name, closed in agents["closed"].items():
        agent_id, folder = closed["agent_id"], closed["folder"]
        is_safe = _PLAIN_ID.fullmatch(name) and folder.isprintable() and os.path.isabs(folder)
        is_shown = closed["is_listed"] and is_safe and agent_id in IDS
        if is_shown and (words := find_adapter(agent_id).resume):
            command = in_folder(folder, [*words, name])
            found.append(Resumable(name, agent_id, closed["agent_name"], closed["label"], command))
    return tuple(found)
