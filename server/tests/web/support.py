"""A real `chillbi http` process on a free loopback port, and plain requests to it."""

import http.client
import json
import os
import re
import subprocess
import tempfile
import threading
from contextlib import closing, contextmanager
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlsplit

from chillbi.jsontext import Json
from chillbi.web.app import build_app
from chillbi.web.server import Server
from chillbi.web.settings import listen
from chillbi.web.slow_calls import SlowCalls
from tests.support import CHILLBI, PATIENCE, SERVER_DIR, wait_until

STATELESS = "2026-07-28"
META = {
    "io.modelcontextprotocol/protocolVersion": STATELESS,
    "io.modelcontextprotocol/clientCapabilities": {},
}
METRE = {"name": "convert_length", "arguments": {"value": 1, "from_unit": "m", "to_unit": "cm"}}
TOKEN = "a-test-token"
_SETTINGS = ("CHILLBI_", "CHIBI_", "CODEX_", "XDG_")


def message(method: str, params: Json | None = None, request_id: int | str = 1) -> Json:
    return {"jsonrpc": "2.0", "id": request_id, "method": method, "params": params or {}}


def stateless(method: str, params: Json | None = None) -> tuple[Json, dict[str, str]]:
    """A 2026-07-28 request, and the headers that go with it."""
    params = params or {}
    headers = {"MCP-Protocol-Version": STATELESS, "Mcp-Method": method}
    if "name" in params:
        headers["Mcp-Name"] = params["name"]
    return message(method, params | {"_meta": META | params.get("_meta", {})}), headers


class Received(NamedTuple):
    status: int
    headers: http.client.HTTPMessage
    body: bytes

    @property
    def json(self):
        return json.loads(self.body)

    @property
    def result(self):
        return self.json["result"]

    @property
    def error(self):
        return self.json["error"]


class Site:
    def __init__(self, url, token=None):
        self.url = url
        self.root = url.removesuffix("/mcp")
        self.port = urlsplit(url).port
        self.headers = {"Authorization": f"Bearer {token}"} if token else {}

    def begin(self, body=None, headers=None, *, verb="POST", path="/mcp"):
        """Send a request, and return its connection without waiting. None drops a header."""
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=PATIENCE)
        data = json.dumps(body).encode() if isinstance(body, dict | list) else body
        sent = {n: v for n, v in (self.headers | (headers or {})).items() if v is not None}
        connection.request(verb, path, data, sent)
        return connection

    def send(self, body=None, headers=None, **options):
        return finish(self.begin(body, headers, **options))

    def get(self, path, headers=None):
        return self.send(None, headers, verb="GET", path=path)

    def call(self, tool, /, **arguments):
        return self.send(message(tool, arguments)).result["structuredContent"]


def finish(connection):
    with closing(connection):
        response = connection.getresponse()
        return Received(response.status, response.headers, response.read())


@contextmanager
def in_this_process(service, settings, token=None, clock=None):
    """For a test that holds the server's clock or adds a tool."""
    slow_calls = SlowCalls()
    server = Server(build_app(service, settings, token, slow_calls), slow_calls, clock)
    with listen(settings._replace(port=0)) as listener:
        thread = threading.Thread(target=server.run, args=([listener],))
        thread.start()
        try:
            yield Site(f"http://127.0.0.1:{listener.getsockname()[1]}/mcp", token)
        finally:
            server.should_exit = True
            thread.join()


@contextmanager
def running(*arguments, token=None, prefix=(), **variables):
    """It has a scratch home and no settings of the user's, so a fixture of any scope may use it."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        log = Path(folder, "log")
        environment = {n: v for n, v in os.environ.items() if not n.startswith(_SETTINGS)} | {
            "HOME": folder,
            "USERPROFILE": folder,
            "CHILLBI_HOME": str(Path(folder, "home")),
            "CHILLBI_WS_PORT": "0",
            "CHILLBI_HTTP_TOKEN": token or "",
            "PYTHONPATH": str(SERVER_DIR),
            "PORT": "0",
            **{name: str(value) for name, value in variables.items()},
        }
        with log.open("wb") as output:
            command = [*prefix, *CHILLBI, "http", *map(str, arguments)]
            process = subprocess.Popen(command, env=environment, stdout=output, stderr=output)

        def read_log():
            return log.read_text(encoding="utf-8", errors="replace")

        def announced():
            assert process.poll() is None, read_log()
            return re.search(r"Listening at (\S+) ", read_log())

        try:
            site = Site(wait_until(announced, "the server", 2 * PATIENCE)[1], token)
            site.process, site.read_log = process, read_log
            site.home = Path(environment["CHILLBI_HOME"])
            yield site
            assert "Traceback" not in read_log(), read_log()
        finally:
            process.kill()
            process.wait()
