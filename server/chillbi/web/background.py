"""A server in the background, and a tunnel whose life is apart from it."""

import os
import re
import shutil
import signal
import sys
import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path

from chillbi import jsontext
from chillbi.errors import Refusal
from chillbi.host import files
from chillbi.host.processes import start_time
from chillbi.host.spawn import child_environment, spawn
from chillbi.jsontext import Json
from chillbi.web.settings import LISTENING, TOKEN_VARIABLE, Settings, listen

START_SECONDS = 45
STOP_SECONDS = 5

# When cloudflared fails, its message names api.trycloudflare.com, which is no tunnel.
_TUNNEL_HOST = re.compile(r"https://(?!api\.)([a-z0-9-]+\.trycloudflare\.com)")


class Daemon:
    """One detached process, with a record and a log in the home."""

    def __init__(self, home: Path, name: str) -> None:
        self.name = name
        self.log = home / f"http-{name}.log"
        self._path = home / f"http-{name}.json"
        self.record = files.read_object(self._path)

    @property
    def pid(self) -> int | None:
        """None unless the very process that was started still runs: pids get reused."""
        pid, started = self.record.get("pid"), self.record.get("started")
        alive = isinstance(pid, int) and started is not None and start_time(pid) == started
        return pid if alive else None

    def start(
        self, command: Sequence[str], environment: Mapping[str, str], ready: re.Pattern[str]
    ) -> re.Match[str]:
        """Run the command until its log shows `ready`, or stop it and say why not."""
        pid = spawn(command, self.log, environment).pid
        try:
            self.note(pid=pid, started=start_time(pid))
            _wait(lambda: self.pid is None or bool(ready.search(self._output())), START_SECONDS)
            if self.pid and (match := ready.search(self._output())):
                return match
            last = (self._output().strip().splitlines() or ["it left no message"])[-1]
            raise Refusal(f"The {self.name} did not start: {last[:300]} (see {self.log})")
        except BaseException:
            self.stop()
            raise

    def note(self, **fields: object) -> None:
        self.record |= fields
        files.write_atomic(self._path, jsontext.encode(self.record, pretty=True))

    def stop(self) -> bool:
        """End the process, and say whether there was one."""
        if (pid := self.pid) is None:
            return False
        for number in (signal.SIGTERM, getattr(signal, "SIGKILL", signal.SIGTERM)):
            with suppress(ProcessLookupError):
                if sys.platform == "win32":
                    os.kill(pid, number)
                else:
                    os.killpg(pid, number)  # cloudflared may be behind a wrapper script
            if _wait(lambda: self.pid is None, STOP_SECONDS):
                return True
        raise Refusal(f"The {self.name} (pid {pid}) does not end. End it by hand.")

    def forget(self) -> None:
        self.record = {}
        self._path.unlink(missing_ok=True)

    def _output(self) -> str:
        return (files.read_bytes(self.log) or b"").decode(errors="replace")


class Background:
    def __init__(self, home: Path) -> None:
        self.home = home
        self.server = Daemon(home, "server")
        self.tunnel = Daemon(home, "tunnel")

    @property
    def settings(self) -> Settings | None:
        """What the server was last started with."""
        saved: Json = self.server.record.get("settings", {})
        if saved.keys() != set(Settings._fields):
            return None
        fields: Json = {name: tuple(v) if isinstance(v, list) else v for name, v in saved.items()}
        return Settings(**fields)

    @property
    def token(self) -> str:
        """The token that the server was given, if it does not use the home's."""
        return str(self.server.record.get("token", ""))

    @property
    def tunnel_host(self) -> str | None:
        return self.tunnel.record.get("host") if self.tunnel.pid else None

    def with_tunnel(self, settings: Settings) -> Settings:
        hosts = [self.tunnel_host] if self.tunnel_host else []
        return settings._replace(allow_host=(*settings.allow_host, *hosts))

    def start(self, settings: Settings, token: str, *, tunnel: bool, fresh_shift: bool) -> None:
        """Start the server, in place of any that runs. A running tunnel is left alone."""
        settings.check()
        if self.tunnel_host and settings.url != self.tunnel.record.get("target"):
            raise Refusal(
                f"The tunnel leads to {self.tunnel.record.get('target')}, so the server must stay "
                "there. To move it, run `chillbi http down` first; the public URL will change."
            )
        cloudflared = _find_cloudflared() if tunnel and not self.tunnel_host else None
        settings = self._check_address(settings)
        try:
            if cloudflared:
                self._start_tunnel(cloudflared, settings.url)
            self.server.stop()
            self._start_server(settings, token, fresh_shift)
        except BaseException:
            if cloudflared:
                self.tunnel.stop()
                self.tunnel.forget()
            raise

    def _check_address(self, settings: Settings) -> Settings:
        """A tunnel to a port that another program holds would publish that program."""
        running = self.settings if self.server.pid else None
        if running and running.port == settings.port:
            if running.host == settings.host:
                return settings
            listen(settings._replace(port=0)).close()  # a mistyped host stops no server
            self.server.stop()
        with listen(settings) as probe:
            return settings._replace(port=probe.getsockname()[1])

    def _start_tunnel(self, cloudflared: str, target: str) -> None:
        self.tunnel.stop()
        self.tunnel.forget()
        # An update would restart it, under a new hostname.
        command = [cloudflared, "tunnel", "--no-autoupdate", "--url", target]
        match = self.tunnel.start(command, child_environment(self.home), _TUNNEL_HOST)
        self.tunnel.note(host=match[1], target=target)

    def _start_server(self, settings: Settings, token: str, fresh_shift: bool) -> None:
        self.server.note(settings=settings._asdict(), token=token)
        arguments = self.with_tunnel(settings).arguments() + ["--fresh-shift"] * fresh_shift
        command = [sys.executable, "-P", "-m", "chillbi", "http", *arguments]
        environment = {**child_environment(self.home), TOKEN_VARIABLE: token}
        if "story" in settings.toolsets:
            environment |= _story_variables()
        self.server.start(command, environment, re.compile(LISTENING))


def _story_variables() -> dict[str, str]:
    variables = {n: value for n, value in os.environ.items() if n.startswith("CHILLBI_MODEL")}
    if folder := os.environ.get("CHILLBI_STORIES"):  # the server starts in another directory
        variables["CHILLBI_STORIES"] = os.path.abspath(os.path.expanduser(folder))
    return variables


def _find_cloudflared() -> str:
    if path := shutil.which("cloudflared"):
        return os.path.abspath(path)
    raise Refusal("--tunnel needs Cloudflare's `cloudflared` on the PATH. Install it, then retry.")


def _wait(condition: Callable[[], bool], seconds: float) -> bool:
    deadline = time.monotonic() + seconds
    while not (met := condition()) and time.monotonic() < deadline:
        time.sleep(0.03)
    return met
