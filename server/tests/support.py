"""Real parts for tests and benchmarks: servers, hubs, X displays; and a clock to set by hand."""

import io
import json
import os
import queue
import shutil
import struct
import subprocess
import sys
import threading
import time
import zipfile
from contextlib import suppress
from datetime import datetime
from importlib import resources
from pathlib import Path

import psutil
import pytest
from websockets.sync.client import connect

from chillbi.core.snapshot import read_snapshot
from chillbi.launch.presence import WINDOW_LOCK, window_pid
from chillbi.system.clock import Clock
from chillbi.system.lock import is_held
from chillbi.wire.address import HUB_LOCK, read_address
from chillbi.wire.client import connect_trusted

SERVER_DIR = Path(__file__).resolve().parent.parent
ROOT = SERVER_DIR.parent
FIXTURES = SERVER_DIR / "tests" / "fixtures"
CHILLBI = [sys.executable, "-m", "chillbi"]
PATIENCE = 30
RELEASES = {"1.0": "55d3daf", "1.1": "e1f2a33"}

posix_only = pytest.mark.skipif(
    sys.platform == "win32", reason="needs POSIX signals, modes, links or sh"
)
# Turned on its side, with a number where the camera's make should be: Pillow cannot write it back.
ODD_EXIF = b"MM\0*" + struct.pack(">IHHHIfHHIHHI", 8, 2, 0x10F, 11, 1, 1.5, 0x112, 3, 1, 6, 0, 0)
BROKEN_EXIF = (b"II*\0\x08", b"no TIFF header", ODD_EXIF)


def need(present, what):
    """Skip loudly without an outside program, except in CI on Linux, where that fails."""
    if present:
        return
    if os.environ.get("CI") and sys.platform == "linux":
        pytest.fail(f"CI must provide {what}")
    pytest.skip(f"NOT TESTED: needs {what}")


def release_source(version, folder):
    """Unpack a release from this clone's history, and return what to put on PYTHONPATH."""
    commit = RELEASES[version]
    need(shutil.which("git"), "git")
    command = ["git", "-C", ROOT, "archive", "--format=zip", commit, "server/chillbi", "assets"]
    archive = subprocess.run(command, capture_output=True)
    need(archive.returncode == 0, f"commit {commit} in this clone (git fetch --unshallow)")
    zipfile.ZipFile(io.BytesIO(archive.stdout)).extractall(folder)
    return folder / "server"


def shown_state(ctx):
    """The state as `chillbi status --json` prints it."""
    return json.loads(json.dumps(read_snapshot(ctx).to_json()))


def wait_until(condition, what="the condition", seconds=PATIENCE):
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, f"timed out waiting for {what}"
        time.sleep(0.02)
    return value


def run_cli(*arguments, **options):
    return subprocess.run(
        [*CHILLBI, *map(str, arguments)],
        capture_output=True,
        encoding="utf-8",
        timeout=2 * PATIENCE,
        **{"input": "", **options},
    )


def make_program(path, source):
    """A command that runs Python source. On Windows it is behind one of pip's launchers."""
    if sys.platform != "win32":
        path.write_text(f"#!{sys.executable}\n{source}", encoding="utf-8")
        path.chmod(0o755)
        return
    with zipfile.ZipFile(script := io.BytesIO(), "w") as archive:
        archive.writestr("__main__.py", source)
    launcher = (resources.files("pip._vendor.distlib") / "t64.exe").read_bytes()
    shebang = f'#!"{sys.executable}"\n'.encode()
    path.with_suffix(".exe").write_bytes(launcher + shebang + script.getvalue())


def end_detached(home):
    """End the window and the hub that a test's home has, the window first: it restarts hubs."""
    with suppress(AssertionError):  # one that is still starting has no pid on record yet
        wait_until(lambda: window_pid(home) or not is_held(home / WINDOW_LOCK), seconds=10)
    if pid := window_pid(home):
        kill(pid)
    if is_held(home / HUB_LOCK):
        with suppress(AssertionError):
            address = wait_until(lambda: read_address(home), seconds=5)
            if address.pid != os.getpid():
                kill(address.pid)


def kill(pid):
    with suppress(psutil.NoSuchProcess):
        process = psutil.Process(pid)
        process.kill()
        wait_until(lambda: not process.is_running() or process.status() == psutil.STATUS_ZOMBIE)


class FakeClock(Clock):
    """Starts at local noon. Waiting takes no real time: it moves the clock."""

    def __init__(self):
        self.time = datetime(2026, 6, 15, 12).timestamp()
        self.elapsed = 0.0

    def advance(self, seconds):
        self.time += seconds
        self.elapsed += max(0, seconds)

    def now(self):
        return self.time

    def monotonic(self):
        return self.elapsed

    def wait(self, event, seconds):
        if not event.is_set():
            self.advance(seconds)
        return event.is_set()


class StdioServer:
    """A real server process, spoken to by hand."""

    def __init__(self, *arguments, command=CHILLBI, **options):
        pipe = subprocess.PIPE
        self.process = subprocess.Popen(
            [*command, *map(str, arguments)], stdin=pipe, stdout=pipe, stderr=pipe, **options
        )
        self.log = ""
        self._lines = queue.SimpleQueue()
        self._last_id = 0
        self._readers = [threading.Thread(target=f, daemon=True) for f in (self._read, self._hear)]
        for reader in self._readers:
            reader.start()

    def _read(self):
        with self.process.stdout as stdout:
            for line in stdout:
                self._lines.put(line)
        self._lines.put(b"")

    def _hear(self):
        with self.process.stderr as stderr:
            for line in stderr:
                self.log += line.decode()

    def write(self, data):
        self.process.stdin.write(data)
        self.process.stdin.flush()

    def send(self, method, params=None):
        """Send a request without waiting, and return its id."""
        self._last_id += 1
        request = {"jsonrpc": "2.0", "id": self._last_id, "method": method, "params": params or {}}
        self.write(json.dumps(request).encode() + b"\n")
        return self._last_id

    def read_line(self, seconds=PATIENCE):
        """The next line of output; empty once the server has exited."""
        return self._lines.get(timeout=seconds)

    def read(self, seconds=PATIENCE):
        line = self.read_line(seconds)
        assert line, f"the server exited: {self.log}"
        return json.loads(line)

    def request(self, method, params=None):
        sent = self.send(method, params)
        reply = self.read()
        assert reply["id"] == sent, reply
        return reply

    def call(self, tool, /, **arguments):
        """A tool's `structuredContent`."""
        reply = self.request("tools/call", {"name": tool, "arguments": arguments})
        return reply["result"]["structuredContent"]

    def wait(self):
        status = self.process.wait(2 * PATIENCE)
        for reader in self._readers:
            reader.join(PATIENCE)
        return status

    def kill(self):
        self.process.kill()
        self.wait()
        with suppress(OSError):
            self.process.stdin.close()


class Xvfb:
    def __init__(self, size="1366x768", *arguments):
        read_end, write_end = os.pipe()
        options = ["-screen", "0", f"{size}x24", "-noreset", "-nolisten", "tcp", *arguments]
        self.process = subprocess.Popen(
            ["Xvfb", "-displayfd", str(write_end), *options],
            pass_fds=[write_end],
            stderr=subprocess.DEVNULL,
        )
        os.close(write_end)
        with open(read_end, encoding="ascii") as announcement:
            number = announcement.readline().strip()
        assert number, "Xvfb did not start"
        self.name = f":{number}"

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        self.process.terminate()
        self.process.wait()


class Listener:
    """A hub client. With no token it is a guest."""

    def __init__(self, address, *, trusted=True, window=False):
        if trusted:
            connection = connect_trusted(address)
        else:  # one that never reads outlives its test, and each ping draws on the global `random`
            connection = connect(address.url, proxy=None, ping_interval=None)
        self.connection = connection.__enter__()  # it ends with its hub
        self.heard = []
        if window:
            self.send(type="hello", role="window")
            self.next("welcome")

    def send(self, **message):
        self.connection.send(json.dumps(message))

    def next(self, kind):
        deadline = time.monotonic() + PATIENCE
        while True:
            self.heard.append(json.loads(self.connection.recv(deadline - time.monotonic())))
            if self.heard[-1]["type"] == kind:
                return self.heard[-1]

    def state_where(self, condition):
        deadline = time.monotonic() + PATIENCE
        while not condition(payload := self.next("state")["payload"]):
            assert time.monotonic() < deadline, payload
        return payload
