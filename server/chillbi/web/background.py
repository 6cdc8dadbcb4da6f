"""A server in the background, and a tunnel that outlasts a restart but not the server."""

import os
import re
import shutil
import sys
from pathlib import Path

from chillbi.errors import Refusal
from chillbi.jsontext import Json
from chillbi.system.home import folder_from
from chillbi.system.processes import end_family
from chillbi.system.spawn import child_environment
from chillbi.web.daemon import Daemon
from chillbi.web.settings import LISTENING, HttpSettings, listen
from chillbi.web.tokens import TOKEN_VARIABLE

# When cloudflared fails, its message names api.trycloudflare.com, which is no tunnel.
_TUNNEL_HOST = re.compile(r"https://(?!api\.)([a-z0-9-]+\.trycloudflare\.com)")
_STORIES = "CHILLBI_STORIES"


class BackgroundServer:
    def __init__(self, home: Path) -> None:
        self.home = home
        self.server = Daemon(home, "server")
        self.tunnel = Daemon(home, "tunnel")

    @property
    def settings(self) -> HttpSettings | None:
        """Return the settings that the server was last started with."""
        saved: Json = self.server.record.get("settings", {})
        if saved.keys() != set(HttpSettings._fields):
            return None
        fields: Json = {name: tuple(v) if isinstance(v, list) else v for name, v in saved.items()}
        return HttpSettings(**fields)

    @property
    def token(self) -> str:
        """Return the token that the server was given, or "" if it uses the stored one."""
        return str(self.server.record.get("token", ""))

    @property
    def stories(self) -> str:
        """Return the stories folder that the server was given, or "" if it uses the home's."""
        return str(self.server.record.get("stories", ""))

    @property
    def tunnel_host(self) -> str | None:
        return self.tunnel.record.get("host") if self.tunnel.pid else None

    def with_tunnel(self, settings: HttpSettings) -> HttpSettings:
        hosts = [self.tunnel_host] if self.tunnel_host else []
        return settings._replace(allow_host=(*settings.allow_host, *hosts))

    def start(
        self, settings: HttpSettings, token: str, stories: str, *, tunnel: bool, fresh_shift: bool
    ) -> None:
        """Start the server, in place of any that runs. A running tunnel keeps its URL."""
        settings.check()
        if self.tunnel_host and settings.url != self.tunnel.record.get("target"):
            raise Refusal(
                f"The tunnel leads to {self.tunnel.record.get('target')}, so the server must stay "
                "there. To move it, run `chillbi http down` first; the public URL will change."
            )
        cloudflared = _find_cloudflared() if tunnel and not self.tunnel_host else None
        # While the port is free, another program could take it and be published.
        with self.tunnel.paused():
            try:
                settings = self._check_address(settings)
                if cloudflared:
                    self._start_tunnel(cloudflared, settings.url)
                self.server.stop()
                self._start_server(settings, token, stories, fresh_shift)
            except BaseException:
                if cloudflared:
                    self.tunnel.stop()
                    self.tunnel.forget()
                elif self.server.pid is None and (pid := self.tunnel.pid):
                    end_family(pid)  # a suspended process would not heed a request to stop
                raise

    def _check_address(self, settings: HttpSettings) -> HttpSettings:
        """Check that the port is free, since a tunnel would publish whatever program holds it."""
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
        command = [sys.executable, "-P", "-m", "chillbi.web.tunnel", *command]
        match = self.tunnel.start(command, child_environment(self.home), _TUNNEL_HOST)
        self.tunnel.note(host=match[1], target=target)

    def _start_server(
        self, settings: HttpSettings, token: str, stories: str, fresh_shift: bool
    ) -> None:
        self.server.note(settings=settings._asdict(), token=token, stories=stories)
        arguments = self.with_tunnel(settings).arguments() + ["--fresh-shift"] * fresh_shift
        command = [sys.executable, "-P", "-m", "chillbi", "http", *arguments]
        environment = {**child_environment(self.home), TOKEN_VARIABLE: token}
        if "story" in settings.toolsets:
            environment |= {n: v for n, v in os.environ.items() if n.startswith("CHILLBI_MODEL")}
            environment[_STORIES] = stories
        self.server.start(command, environment, re.compile(LISTENING))


def given_stories() -> str:
    """Return the variable's folder as a whole path, since the server starts in another one."""
    return str(folder_from(_STORIES, "")) if os.environ.get(_STORIES) else ""


def _find_cloudflared() -> str:
    if path := shutil.which("cloudflared"):
        return os.path.abspath(path)
    raise Refusal("--tunnel needs Cloudflare's `cloudflared` on the PATH. Install it, then retry.")
