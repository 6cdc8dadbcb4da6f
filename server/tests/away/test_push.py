"""Pushes, against a server of the test's own."""

import json
import os
import queue
import socket
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from chillbi.launch import pusher as launching
from chillbi.launch.pusher import PUSHER_LOCK, STARTING_MARK
from chillbi.push import sending
from chillbi.push.watching import RETRY_SECONDS, Pusher, run_pusher
from chillbi.store.preferences import save_preference
from chillbi.store.push import PUSH_FILE, read_record, save_settings
from chillbi.system.lock import FileLock, is_held
from chillbi.wire.address import WANTED_FILE, WINDOW_LOCK
from tests.agents.events import event, tool
from tests.support import PATIENCE, posix_only, run_cli, wait_until

SECRET = "s3cret-topic"


class Endpoint(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.status, self.received = 200, queue.SimpleQueue()
        self.may_answer = threading.Event()
        self.may_answer.set()
        self.url = f"http://127.0.0.1:{self.server_port}/{SECRET}"

    def texts(self):
        return [self.received.get().body for _ in range(self.received.qsize())]


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        self.body = self.rfile.read(int(self.headers.get("Content-Length", 0))).decode()
        self.server.received.put(self)
        self.server.may_answer.wait()
        self.send_response(self.server.status)
        self.send_header("Location", f"{self.server.url}-elsewhere")
        self.end_headers()

    do_GET = do_POST

    def log_message(self, *arguments):
        pass


@pytest.fixture
def endpoint():
    with Endpoint() as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.may_answer.set()
        server.shutdown()


class Desk:
    """A pusher in this process, and a user whose last input the test sets."""

    def __init__(self, ctx, call):
        self.clock, self._call = ctx.clock, call
        self.input_at, self.asked = ctx.clock.now(), 0
        self.pusher = Pusher(ctx, self._idle)

    def _idle(self):
        self.asked += 1
        return self.input_at and self.clock.now() - self.input_at

    def send(self, *payloads):
        for payload in payloads:
            self.clock.advance(0.1)
            self._call("agent_event", **payload)

    def wait(self, seconds, *, present=False):
        self.clock.advance(seconds)
        if present:
            self.input_at = self.clock.now()
        return self.pusher.look()


@pytest.fixture
def desk(ctx, call, home, endpoint):
    settings = sending.settings_for(endpoint.url, 120, None)
    save_settings(home, settings._replace(since=ctx.clock.now()))
    lock = FileLock(home / PUSHER_LOCK)  # so that no other pusher starts
    lock.acquire()
    yield Desk(ctx, call)
    lock.release()


ASK = (event("UserPromptSubmit"), tool("PreToolUse"), tool("PermissionRequest"))


def test_a_request_from_before_the_user_left_is_sent_once(desk, endpoint):
    desk.send(*ASK)
    desk.wait(600, present=True)
    desk.wait(119)
    assert endpoint.texts() == []
    desk.wait(1)
    assert endpoint.texts() == ["s-project needs you"]
    desk.wait(600)
    assert endpoint.texts() == []
    desk.send(tool("PostToolUse"), tool("PreToolUse", "2", "rm x"))
    desk.send(tool("PermissionRequest", command="rm x"))
    desk.wait(1)
    assert endpoint.texts() == ["s-project needs you"]


def test_a_prompt_counts_as_input_though_the_desktop_is_idle(desk, endpoint):
    desk.wait(3600)
    desk.send(*ASK)
    desk.wait(100)
    assert endpoint.texts() == []
    desk.wait(20)
    assert endpoint.texts() == ["s-project needs you"]


def test_one_failed_reading_of_the_idle_time_sends_nothing(desk, endpoint):
    desk.send(*ASK)
    desk.wait(600, present=True)
    desk.input_at = None
    assert desk.wait(2) and endpoint.texts() == []
    desk.wait(2)
    assert endpoint.texts() == ["s-project needs you"]


def test_nothing_is_watched_while_a_sent_request_waits(desk, endpoint):
    desk.send(*ASK)
    assert not desk.wait(120) and endpoint.texts() == ["s-project needs you"]


def test_a_pusher_with_no_display_of_its_own_uses_the_pet_s_desktop(desk, ctx, home, monkeypatch):
    monkeypatch.setattr(os, "environ", {})
    (home / WANTED_FILE).write_text(json.dumps({"DISPLAY": "the pet's"}))
    with FileLock(home / WINDOW_LOCK):
        run_pusher(ctx)
    assert os.environ == {"DISPLAY": "the pet's"}


def test_a_request_that_was_answered_is_never_sent(desk, endpoint):
    desk.send(*ASK)
    desk.wait(100)
    desk.send(tool("PostToolUse"))
    desk.wait(100)
    assert endpoint.texts() == []


def test_with_no_idle_time_it_goes_by_the_wait(desk, endpoint):
    desk.input_at = None
    desk.wait(600)
    desk.send(*ASK)
    desk.wait(119)
    assert endpoint.texts() == []
    desk.wait(2)
    assert endpoint.texts() == ["s-project needs you"]


@pytest.mark.parametrize(
    ("seconds", "ending", "sent"),
    [
        (5, event("Stop"), []),
        (60, event("Stop"), ["s-project is done"]),
        (5, event("Stop", last_assistant_message="Shall I?"), ["s-project has a question"]),
        (5, event("StopFailure", error="rate_limit"), ["s-project failed"]),
    ],
)
def test_which_endings_are_sent(desk, endpoint, seconds, ending, sent):
    desk.send(event("UserPromptSubmit"))
    desk.wait(seconds)
    desk.send(ending)
    assert not desk.wait(120)
    desk.send(event("PreCompact"), event("PostCompact"))
    desk.wait(120)
    assert endpoint.texts() == sent


def test_an_ending_that_the_user_was_there_for_is_dropped(desk, endpoint):
    desk.send(event("UserPromptSubmit"), event("StopFailure"))
    assert not desk.wait(40, present=True)
    desk.wait(600)
    assert endpoint.texts() == []


def test_idle_time_is_read_only_while_something_is_pending(desk):
    desk.send(event("UserPromptSubmit"))
    desk.wait(200)
    assert desk.asked == 0


def test_muting_and_snoozing_hold_pushes_back(desk, endpoint, home):
    save_preference(home, "muted_projects", ["m-project"])
    save_preference(home, "snoozed_sessions", {"s": desk.clock.now() + 900})
    desk.send(*ASK, tool("PermissionRequest", session="m"))
    desk.wait(800)
    assert endpoint.texts() == []
    desk.wait(200)
    desk.wait(2)
    assert endpoint.texts() == ["s-project needs you"]


def test_a_label_is_only_ever_text_in_the_body(desk, endpoint, monkeypatch):
    monkeypatch.setenv("CHILLBI_LANG", "ko")
    desk.send(tool("PermissionRequest", command="cat PRIVATE", cwd="/code/가게\r\nX-Email: a"))
    desk.wait(120)
    request = endpoint.received.get_nowait()
    assert request.body.startswith("가게") and request.body.endswith("확인이 필요해요")
    assert "X-Email" not in str(request.headers) and "PRIVATE" not in request.body


def test_a_webhook_gets_json_and_a_login_goes_in_its_header(endpoint):
    url = endpoint.url.replace("//", "//me:p%40ss@") + "/가게?key=1"
    push = sending.compose("가게", "failed", "en")
    assert sending.send(sending.settings_for(url, 0, None), push) is None
    request = endpoint.received.get_nowait()
    text = "가게 failed"
    expected = {"text": text, "content": text, "label": "가게", "activity": "failed"}
    assert json.loads(request.body) == expected
    assert request.path == f"/{SECRET}/%EA%B0%80%EA%B2%8C?key=1"
    assert request.headers["Authorization"] == "Basic bWU6cEBzcw=="


@pytest.mark.parametrize(("status", "tries"), [(403, 1), (307, 1), (302, 1), (503, 4)])
def test_a_refusal_is_recorded_and_tried_again_only_if_it_may_pass(
    desk, endpoint, home, status, tries
):
    endpoint.status = status
    desk.send(*ASK)
    for seconds in (120, 1, *RETRY_SECONDS, 1000):
        desk.wait(seconds)
    assert len(endpoint.texts()) == tries
    assert f"HTTP {status}" in read_record(home).failure


def test_a_hang_ends_at_the_timeout(endpoint):
    endpoint.may_answer.clear()
    settings = sending.settings_for(endpoint.url, 0, None)
    failure = sending.send(settings, sending.compose_test("en"), timeout=0.2)
    assert "did not answer" in failure.reason and not failure.may_retry


def test_with_no_pet_and_no_display_a_push_is_sent_and_a_hang_delays_no_agent(
    endpoint, home, start_server
):
    assert run_cli("push", "-", "--after", 0, input=endpoint.url).returncode == 0
    assert not is_held(home / PUSHER_LOCK)
    endpoint.may_answer.clear()
    server = start_server()
    server.call("agent_event", **tool("PermissionRequest"))
    assert endpoint.received.get(timeout=PATIENCE).body == "s-project needs you"
    server.call("agent_event", **event("Stop"))
    state = server.call("get_pet_state")
    assert state["agents"]["activity"] == "done" and not read_record(home).tried_at
    endpoint.may_answer.set()
    wait_until(lambda: not is_held(home / PUSHER_LOCK), "the pusher to end by itself")
    assert endpoint.texts() == [] and read_record(home).tried_at
    assert SECRET not in str(state) + server.log


def test_a_turn_is_watched_only_if_no_window_does_that(desk, ctx, home):
    desk.send(event("UserPromptSubmit"))
    state, now = ctx.read()
    assert launching.is_needed(home, state.live["agents"], now)
    with FileLock(home / "window.lock"):
        assert not launching.is_needed(home, state.live["agents"], now)
    assert not (home / STARTING_MARK).exists()


def test_doctor_tells_of_a_dead_endpoint_and_nothing_shows_the_url(home):
    with socket.socket() as unheard:  # bound, so that no other program can take the port
        unheard.bind(("127.0.0.1", 0))
        url = f"http://127.0.0.1:{unheard.getsockname()[1]}/{SECRET}"
        tried = run_cli("push", url, "--test")
    assert tried.returncode == 1 and "The test push failed" in tried.stderr
    doctor = run_cli("doctor")
    assert "warning  push: the last one failed" in doctor.stdout
    slips = [run_cli("push", *words) for words in (["--after", url], [url, url], [url[7:]])]
    assert [slip.returncode for slip in slips] == [2, 2, 1]
    assert not any(SECRET in run.stdout + run.stderr for run in (tried, doctor, *slips))
    holders = [p.name for p in home.iterdir() if p.is_file() and SECRET.encode() in p.read_bytes()]
    assert holders == [PUSH_FILE]
    run_cli("push", "--off")
    assert not (home / PUSH_FILE).exists()


@posix_only
def test_only_the_user_can_read_the_url(home, endpoint):
    assert "A test push was sent" in run_cli("push", endpoint.url, "--test").stdout
    assert len(endpoint.texts()) == 1
    assert (home / PUSH_FILE).stat().st_mode & 0o077 == 0


def test_uninstalling_ends_the_pusher_and_forgets_the_url(home, endpoint, start_server):
    start_server().call("agent_event", **tool("PermissionRequest"))
    run_cli("push", endpoint.url)
    wait_until(lambda: is_held(home / PUSHER_LOCK), "a pusher for the open request")
    assert "turn pushes off" in run_cli("uninstall", "--yes").stdout
    assert not is_held(home / PUSHER_LOCK)
    # Windows cannot delete the log of a process that is still ending. It holds no URL.
    may_stay = {"push.log"} if sys.platform == "win32" else set()
    assert {path.name for path in home.glob("push*")} <= may_stay
