"""Stand-ins for agents, each in a real terminal."""

import json
import os
import subprocess
import sys
from contextlib import ExitStack, contextmanager

from chillbi.terminals import SessionLocation
from tests.support import CHILLBI, kill, wait_until


def output(*command):
    done = subprocess.run(list(map(str, command)), capture_output=True, text=True, timeout=30)
    return done.stdout.strip()


class Terminals(ExitStack):
    def __init__(self, folder, **options):
        super().__init__()
        self.folder = folder
        self.options = options

    def start(self, *command):
        quiet = subprocess.DEVNULL
        words = list(map(str, command))
        process = subprocess.Popen(words, stdout=quiet, stderr=quiet, **self.options)
        self.callback(process.wait)
        self.callback(process.kill)
        return process

    def agent(self, name):
        """A command that says where it runs, and waits."""
        script, note = self.folder / f"{name}.sh", '"${0%.sh}"'
        script.write_text(f'echo "$$ $WINDOWID" > "$0.new"; mv "$0.new" {note}; exec cat')
        return ["sh", str(script)]

    def session(self, name, *, with_window_id=False):
        wait_until((self.folder / name).exists, f"the agent {name}")
        pid, *window = map(int, (self.folder / name).read_text().split())
        self.callback(kill, pid)
        return SessionLocation(name, name, pid, window[0] if with_window_id else None)

    @contextmanager
    def tmux(self):
        def tmux(*arguments):
            return output(*tmux.command, *arguments)

        tmux.command = ["tmux", "-S", self.folder / "tmux", "-f", os.devnull]
        try:
            yield tmux
        finally:
            tmux("kill-server")


def reporting_agent(name, event):
    """A command that reports one event as an agent's hook does, and waits."""
    payload = json.dumps({"hook_event_name": event, "session_id": name, "cwd": f"/code/{name}"})
    script = (
        "import subprocess, sys; subprocess.run(sys.argv[2:], input=sys.argv[1].encode()); input()"
    )
    return [sys.executable, "-c", script, payload, *CHILLBI, "hook"]
