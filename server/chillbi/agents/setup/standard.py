"""The whole installer of an agent whose hooks and servers are set up as Claude Code's are."""

import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

from chillbi.agents.setup import hooks
from chillbi.agents.setup.hook_commands import for_cmd, for_sh, hook_words
from chillbi.agents.setup.server import is_present, judge, plan_server, server_in, with_server
from chillbi.agents.setup.settings import SettingsFile, Step
from chillbi.checkup import Finding
from chillbi.jsontext import Json


def plain_group(agent: str, event: str) -> Json:
    """Return the entry for an agent that runs its hooks in sh, and on Windows in cmd."""
    command = (for_cmd if sys.platform == "win32" else for_sh)(hook_words(agent))
    return hooks.command_group(command, hooks.SECONDS)


class StandardInstaller(NamedTuple):
    agent: str  # its id, which is also the name of its program
    folder: Callable[[], Path]
    events: Sequence[str]
    hooks_file: str = "settings.json"  # in that folder, with the key `hooks`
    servers_file: str = "settings.json"  # likewise, with `mcpServers`
    group: Callable[[str, str], Json] = plain_group  # builds the entry of an agent's event

    def found(self) -> bool:
        return is_present(self.agent, self.folder())

    def plan(self, *, remove: bool) -> list[Step]:
        groups = {} if remove else {event: self.group(self.agent, event) for event in self.events}
        edit, verb = hooks.with_hooks(groups), "remove" if remove else "add"
        settings = self.file(self.hooks_file)
        if self.servers_file != self.hooks_file:
            server = plan_server(self.file(self.servers_file), remove=remove)
            return server + settings.edit_json(f"{verb} Chillbi's hooks", edit)
        summary = f"{verb} the server and Chillbi's hooks"
        return settings.edit_json(summary, lambda data: edit(with_server(data, remove=remove)))

    def check(self) -> Finding:
        settings, servers = self.file(self.hooks_file), self.file(self.servers_file)
        count = len(hooks.installed_hooks(settings.data))
        return judge(self.agent, server_in(servers.data), count, hooks.all_disabled(settings))

    def file(self, name: str) -> SettingsFile:
        return SettingsFile(self.folder() / name)
