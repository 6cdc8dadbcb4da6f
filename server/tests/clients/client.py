"""A real client in a scratch user folder, worked as its user would."""

import json
import os
import re
import shlex
import subprocess
import sys
import threading
import time
from contextlib import suppress

import psutil
from websockets.exceptions import ConnectionClosed

from chillbi.core.context import Context
from tests.clients.model import Model
from tests.clients.recipes import RECIPES
from tests.support import ROOT, Listener, shown_state

INSTALLED = ROOT / ".scratch" / "agents"
PATIENCE = 90
_CAN_INTERRUPT = re.compile(r"esc .*interrupt\b")
SCRIPT = {
    "GO_TOUCH": [{"shell": "make touched"}, {"text": "Made."}],
    "GO_TEST": [{"shell": "make test"}, {"text": "Tested."}],
    "GO_DENY": [{"shell": "make denied"}, {"text": "Left alone."}],
    "GO_LONG": [{"shell": "make slow"}, {"text": "Waited."}],
    "GO_ASK": [{"text": "Shall I go on?"}],
    "GO_HOLD": [{"text": "Late.", "hold": True}],
    "GO_400": [{"status": 400}],
    "GO_429": [{"status": 429}],
}
MAKEFILE = """\
touched denied:
\ttouch $@
test:
\ttest -e fixed
gated:
\ttouch started; until test -e go; do sleep 0.2; done
slow:
\ttouch started; sleep 300
"""


class Client:
    def __init__(self, agent, home):
        self.agent, self.recipe = agent, RECIPES[agent]
        self.home, self.user = home, home.parent
        self.model = Model(dict(SCRIPT), self.recipe.risky)
        self.project = self.user / "shop"
        subprocess.run(["git", "init", "-q", self.project], check=True)
        (self.project / "Makefile").write_text(MAKEFILE, encoding="utf-8")
        for name, text in self.recipe.files.items():
            (self.user / name).parent.mkdir(parents=True, exist_ok=True)
            (self.user / name).write_text(self._filled(text), encoding="utf-8")
        (temporary := self.user.parent / "tmp").mkdir()
        programs = (INSTALLED / agent / self.recipe.programs, INSTALLED / "node" / "bin")
        self.env = {name: self._filled(value) for name, value in self.recipe.variables.items()} | {
            "PATH": os.pathsep.join([*map(str, programs), "/usr/bin", "/bin"]),
            "HOME": str(self.user),  # and so Chillbi's home is its usual one
            "TMPDIR": str(temporary),
            "XDG_CACHE_HOME": str(INSTALLED / agent / "cache"),  # where it unpacks itself, once
            "LANG": "C.UTF-8",
            "TERM": "xterm-256color",
            "SHELL": "/bin/bash",
            "CHILLBI_WS_PORT": "0",
        }
        # A link that a test can remove, as uninstalling Chillbi would.
        self.environment = self.user / "my 파이썬"
        self.environment.symlink_to(sys.prefix)
        self.terminals = []

    def _filled(self, text):
        return text.replace("<url>", self.model.url).replace("<project>", str(self.project))

    def run(self, *command):
        result = subprocess.run(
            list(map(str, command)),
            cwd=self.project,
            env=self.env,
            input="",
            capture_output=True,
            encoding="utf-8",
            timeout=2 * PATIENCE,
        )
        assert result.returncode == 0, result.stdout + result.stderr
        return result.stdout

    def chillbi(self, *arguments):
        return self.run(self.environment / "bin" / "python", "-m", "chillbi", *arguments)

    def open_terminal(self, *arguments, **variables):
        terminal = Terminal(self, f"tmux-{len(self.terminals)}")
        is_first = not self.terminals
        self.terminals.append(terminal)
        settings = [f"{name}={value}" for name, value in variables.items()]
        command = shlex.join(["env", *settings, *shlex.split(self.recipe.terminal), *arguments])
        terminal.tmux("new", "-d", "-x", 120, "-y", 45, f"{command}; echo EXITED; sleep 600")
        terminal.tmux("set", "-s", "escape-time", 0)
        if is_first and self.recipe.first_dialog:
            text, *keys = self.recipe.first_dialog
            terminal.see(text)
            terminal.press(*keys)
            self.wait(lambda: text not in terminal.screen(), "the dialog to close")
        terminal.see(self.recipe.ready)
        return terminal

    def state(self):
        return shown_state(Context(self.home))

    def sessions(self):
        return self.state()["agents"]["sessions"]

    def activities(self):
        return [session["activity"] for session in self.sessions()]

    def shows(self, *activities):
        """Wait until the sessions are these, see that they stay so, and return the first."""
        self.wait(lambda: self.activities() == list(activities), f"the sessions {activities}")
        time.sleep(1)
        assert self.activities() == list(activities), self._report()
        return next(iter(self.sessions()), None)

    def wait(self, condition, what, seconds=PATIENCE):
        deadline = time.monotonic() + seconds
        while not (value := condition()):
            assert time.monotonic() < deadline, f"timed out waiting for {what}\n{self._report()}"
            time.sleep(0.2)
        return value

    def _report(self):
        return "\n".join([str(self.sessions()), *(t.screen() for t in self.terminals)])

    def close(self):
        """End all that was started in this user folder, a client's daemon too."""
        for process in psutil.process_iter():
            with suppress(psutil.Error):
                is_ours = process.environ().get("HOME") == str(self.user)
                if is_ours and process.pid != os.getpid():
                    process.kill()
        self.model.close()


class Terminal:
    def __init__(self, client, name):
        self.client = client
        self._socket = client.user.parent / name

    def tmux(self, *arguments):
        return self.client.run("tmux", "-S", self._socket, "-f", os.devnull, *arguments)

    def screen(self):
        return "\n".join(filter(str.strip, self.tmux("capture-pane", "-p").splitlines()))

    def see(self, text):
        self.client.wait(lambda: text in self.screen(), repr(text))

    def press(self, *keys):
        """Not at once: a dialog ignores keys in its first moments, and fast keys are a paste."""
        for key in keys:
            time.sleep(0.8)
            self.tmux("send-keys", key)

    def answer(self, key):
        """Press it at the permission prompt, and again if the prompt was not ready for it."""
        asking = self.client.recipe.asking
        for _ in range(5):
            self.press(key)
            with suppress(AssertionError):
                return self.client.wait(lambda: asking not in self.screen(), "its end", 15)
        raise AssertionError(self.screen())

    def say(self, text):
        self.press("C-u")  # an interrupted prompt comes back into the input
        before = self.screen().count(text)
        self.tmux("send-keys", "-l", text)
        with suppress(AssertionError):  # an earlier one may scroll away just now
            self.client.wait(lambda: self.screen().count(text) > before, "the echo", 10)
        self.press("Enter")

    def interrupt(self):
        if not self.client.recipe.escapes_twice:
            return self.press(self.client.recipe.interrupt)
        escape = ["send-keys", "Escape"]
        for _ in range(5):  # a busy machine may deliver the two together, or too far apart
            time.sleep(0.8)
            self.tmux(*escape, ";", "run-shell", "sleep 0.4", ";", *escape)
            with suppress(AssertionError):
                return self.client.wait(lambda: not _CAN_INTERRUPT.search(self.screen()), "Esc", 5)
        raise AssertionError(self.screen())

    def quit(self):
        self.say(self.client.recipe.quit)
        self.see("EXITED")

    def kill(self):
        for process in self.processes():
            with suppress(psutil.NoSuchProcess):
                if "app-server" not in process.cmdline():  # Codex's daemon outlives a terminal
                    process.kill()

    def processes(self):
        return psutil.Process(int(self.tmux("display", "-p", "#{pane_pid}"))).children(True)


class Window:
    """Stands in for the pet's window, and keeps the permission cards that it is sent."""

    def __init__(self, hub):
        self._listener = Listener(hub, window=True)
        self.cards = []
        threading.Thread(target=self._listen, daemon=True).start()

    def _listen(self):
        with suppress(ConnectionClosed):
            for message in map(json.loads, self._listener.connection):
                self.cards += [message] * (message["type"] == "permission")

    def decide(self, behavior, **more):
        self._listener.send(type="decision", id=self.cards.pop()["id"], behavior=behavior, **more)
