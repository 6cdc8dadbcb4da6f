"""Playing recorded events to an adapter.

Each line of a recording has `at`, in seconds, and one of: `user`, what the person did next;
`hook` and `payload`, what arrived; `transcript`, a record that the client wrote; `file`
and `content`, a JSON file that it wrote anew. They come from the
versions in suite.mk, with bulky fields cut and the transcript's timestamps blanked.
"""

import json
import os
import shutil
import subprocess
import sys
import time
from datetime import UTC, datetime
from pathlib import Path
from unittest.mock import patch

from chillbi.agents import find_adapter
from chillbi.agents.setup.settings import find_installer
from chillbi.core.reporting import read_report
from tests.support import need, shown_state

HERE = Path(__file__).parent
PLUGINS = {
    "opencode": ".config/opencode/plugins/chillbi.js",
    "pi": ".pi/agent/extensions/chillbi.js",
}


def recording(name, user, **replacements):
    """Its lines, as they would reach `chillbi hook` in this user folder."""
    text = (HERE / "events" / f"{name}.jsonl").read_text(encoding="utf-8")
    for old, new in {"/home/user": user.as_posix(), **replacements}.items():
        text = text.replace(old, new)
    agent = name.partition("-")[0]
    if agent in PLUGINS:
        text = _through_plugin(agent, text, user)
    return [json.loads(line) for line in text.splitlines() if line]


def run_plugin(agent, text, user, python):
    """Install the plugin for this interpreter, and play the recording to it in Node."""
    need(shutil.which("node"), "Node.js")
    with patch.object(sys, "executable", str(python)):
        for step in find_installer(agent).plan(remove=False):
            step.make()
    plugin = shutil.copy(user / PLUGINS[agent], user / "plugin.mjs")
    (user / "recording").write_text(text, encoding="utf-8")
    command = ["node", HERE / "host.mjs", plugin, user / "recording", user / "log"]
    return subprocess.run(command, capture_output=True, encoding="utf-8", timeout=60)


def _through_plugin(agent, text, user):
    python = user / "python"
    python.write_text(
        f"""#!/bin/sh\nprintf '{{"hook": "", "payload": %s}}\\n' "$(cat)" >>'{user}/log'\n"""
    )
    python.chmod(0o755)
    result = run_plugin(agent, text, user, python)
    assert (result.returncode, result.stdout, result.stderr) == (0, "", "")
    log = (user / "log").read_text(encoding="utf-8")
    (user / "log").unlink()
    return log


class Player:
    def __init__(self, ctx, agent):
        self.ctx, self.adapter = ctx, find_adapter(agent)
        ctx.clock.time = time.time() - 3600  # files' times are compared with the real clock too
        self.at, self.transcript = 0, None
        self.turn_seconds = []  # as shown at each of the user's steps
        self.verdicts = []  # likewise, each session's tests, failing runs and reason

    def play(self, lines):
        """Returns each of the user's steps with the activity that showed just before it."""
        paths = [line.get("payload", {}).get("transcript_path") for line in lines]
        self.transcript = next(filter(None, paths), self.transcript)
        shown = []
        for line in lines:
            at = line.get("at", self.at)
            self.ctx.clock.advance(max(0.001, at - self.at))
            self.at = at
            if "user" in line:
                shown.append((line["user"], self.activity()))
                self.turn_seconds.append(sum(row["turn_seconds"] or 0 for row in self.sessions()))
                keys = ("tests", "failing_runs", "reason")
                self.verdicts.append([tuple(row[key] for key in keys) for row in self.sessions()])
            elif "file" in line:
                self.rewrite(Path(line["file"]), line["content"])
            elif "transcript" in line:
                self.write(Path(self.transcript), line["transcript"])
            else:
                self.send(line["payload"], line["hook"] or None)
        return shown

    def send(self, payload, name=None):
        if report := read_report(self.adapter, payload, name, self.ctx.moment()):
            self.ctx.submit(report)
        return report

    def write(self, path, record):
        now = self.ctx.clock.now()
        if "timestamp" in record:
            record = record | {"timestamp": datetime.fromtimestamp(now, UTC).isoformat()}
        path.parent.mkdir(parents=True, exist_ok=True)
        with open(path, "a", encoding="utf-8") as file:
            file.write(json.dumps(record) + "\n")
        os.utime(path, (now, now))

    def rewrite(self, path, content):
        path.unlink(missing_ok=True)
        self.write(path, content)

    def state(self):
        return shown_state(self.ctx)

    def sessions(self):
        return self.state()["agents"]["sessions"]

    def activity(self):
        return self.state()["agents"]["activity"]
