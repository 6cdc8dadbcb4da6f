"""Calls that take time, on a real server in this process, whose clock the test holds."""

import json
import select
import signal
import threading
from contextlib import ExitStack, closing
from random import Random

import pytest

from chillbi.core.context import Context
from chillbi.machine import SensorReading
from chillbi.mcp.registry import Toolset
from chillbi.rules.game.shift import Flags
from chillbi.toolsets import build_service
from chillbi.web.settings import HttpSettings
from tests.agents.events import event
from tests.support import FakeClock, posix_only, shown_state, wait_until
from tests.web.support import METRE, TOKEN, finish, in_this_process, message, running, stateless

BREAK = {"name": "take_a_break"}
WITH_PROGRESS = BREAK | {"_meta": {"progressToken": "p"}}
STREAM = {"Accept": "application/json, text/event-stream"}
POOL_THREADS = 40  # Starlette's


class HeldClock(FakeClock):
    """Time stands still until the test lets it go."""

    def __init__(self):
        super().__init__()
        self.released = False

    def wait(self, event, seconds):
        while not (self.released or event.wait(0.05)):
            pass
        return super().wait(event, seconds)


@pytest.fixture
def ctx(home):
    flags = Flags(100, None)
    return Context(home, flags=flags, clock=HeldClock(), rng=Random(1), sensors=SensorReading)


@pytest.fixture
def site(ctx, call):
    for _ in range(5):
        call("take_a_break")
    settings = HttpSettings(toolsets=("pet", "breaks", "units"))
    with in_this_process(build_service(settings.toolsets, ctx), settings, TOKEN) as site:
        yield site


def waiting(ctx):
    with ctx.change(activity=False) as change:
        return len(change.live["shift"]["waits"])


def calls(ctx):
    with ctx.change(activity=False) as change:
        return change.live["counters"]["calls_total"]


def cancellation(request_id):
    params = {"requestId": request_id}
    return {"jsonrpc": "2.0", "method": "notifications/cancelled", "params": params}


def test_progress_comes_as_events_while_the_call_waits(site, ctx):
    with closing(site.begin(message("tools/call", WITH_PROGRESS), STREAM)) as connection:
        response = connection.getresponse()
        assert response.headers["Content-Type"].startswith("text/event-stream")
        events = (json.loads(line[5:]) for line in response if line.startswith(b"data:"))
        assert next(events)["params"]["progressToken"] == "p"
        ctx.clock.released = True
        *progress, last = events
    assert [event["params"]["progress"] for event in progress] == list(range(1, 20))
    assert "Break Summary" in last["result"]["content"][0]["text"]


@pytest.mark.parametrize(
    ("params", "headers"), [(BREAK, STREAM), (WITH_PROGRESS, {"Accept": "application/json"})]
)
def test_with_no_progress_to_send_the_answer_is_json(site, ctx, params, headers):
    ctx.clock.released = True
    assert site.send(message("tools/call", params), headers).result["isError"] is False


def test_sixty_waiting_calls_hold_up_no_other(site, ctx):
    connections = [site.begin(*stateless("tools/call", BREAK)) for _ in range(60)]
    wait_until(lambda: waiting(ctx) == 60)
    assert site.call("get_pet_state")["shift"]["boss_alert"] == 5
    ctx.clock.released = True
    assert all(finish(connection).result["isError"] is False for connection in connections)


def test_a_held_lock_stops_only_the_tools_that_need_it(site, ctx):
    with ctx.change():
        blocked = [site.begin(message("get_pet_state")) for _ in range(50)]
        assert site.send(message("tools/call", METRE)).result["isError"] is False
        assert site.send(message("tools/list")).result["tools"]
    assert all(finish(connection).result["isError"] is False for connection in blocked)


def test_a_stateless_stream_holds_progress_and_the_answer_alone(site, ctx):
    ctx.clock.released = True
    stream = site.send(*stateless("tools/call", WITH_PROGRESS)).body.splitlines()
    *notifications, last = (json.loads(line[5:]) for line in stream if line.startswith(b"data:"))
    kinds = {(each["method"], "id" in each) for each in notifications}
    assert kinds == {("notifications/progress", False)}
    assert last["result"]["resultType"] == "complete"


@pytest.mark.parametrize("sdk", [False, True])
def test_a_hook_is_answered_while_slow_tools_fill_every_thread(ctx, sdk):
    slow, started, released = Toolset(), [], threading.Event()

    @slow.tool("Wait")
    def wait_for_the_test() -> dict:
        started.append(1)
        released.wait()
        return {}

    settings = HttpSettings(toolsets=("pet",), sdk=sdk)
    service = build_service(settings.toolsets, ctx)
    service = service._replace(tools=service.tools | slow.tools)

    def begin(name, **arguments):
        body, headers = stateless("tools/call", {"name": name, "arguments": arguments})
        return site.begin(body, headers | STREAM | {"Content-Type": "application/json"})

    with in_this_process(service, settings, TOKEN) as site:
        try:
            blocked = [begin("wait_for_the_test") for _ in range(POOL_THREADS + 5)]
            wait_until(lambda: len(started) == POOL_THREADS)
            assert finish(begin("agent_event", **event("UserPromptSubmit"))).status == 200
            assert [s["activity"] for s in shown_state(ctx)["agents"]["sessions"]] == ["thinking"]
            assert select.select([each.sock for each in blocked], [], [], 0)[0] == []
        finally:
            released.set()
        assert {finish(each).status for each in blocked} == {200}


def test_a_server_starts_behind_a_stuck_lock_and_begins_its_shift_later(home):
    flags = ("--toolsets", "pet", "--boss_alertness", 77)
    with ExitStack() as stuck:
        stuck.enter_context(Context(home).change())
        with running(*flags, token=TOKEN, CHILLBI_HOME=home) as site:
            assert site.send(message("tools/list")).result["tools"]
            assert site.call("agent_event", **event("Stop")) == {}
            stuck.close()
            assert site.call("get_pet_state")["shift"]["boss_alertness"] == 77


@pytest.mark.parametrize("params", [BREAK, WITH_PROGRESS])
def test_hanging_up_cancels_a_stateless_call(site, ctx, params):
    before = calls(ctx)
    with closing(site.begin(*stateless("tools/call", params))):
        wait_until(lambda: waiting(ctx) == 1)
    wait_until(lambda: waiting(ctx) == 0)
    assert calls(ctx) == before


@pytest.mark.parametrize("params", [BREAK, WITH_PROGRESS])
def test_hanging_up_does_not_cancel_after_a_handshake(site, ctx, params):
    before = calls(ctx)
    with closing(site.begin(message("tools/call", params), STREAM)):
        wait_until(lambda: waiting(ctx) == 1)
    for _ in range(3):  # by now the server has seen the connection close
        site.send(message("ping"))
    ctx.clock.released = True
    wait_until(lambda: waiting(ctx) == 0)
    assert calls(ctx) == before + 1


def test_a_cancellation_stops_its_own_session_s_call_alone(site, ctx):
    first, second = (
        {"Mcp-Session-Id": site.send(message("initialize")).headers["Mcp-Session-Id"]}
        for _ in range(2)
    )
    cancelled = site.begin(message("tools/call", BREAK, 7), first)
    wait_until(lambda: waiting(ctx) == 1)
    kept = site.begin(message("tools/call", BREAK, 7), second)
    wait_until(lambda: waiting(ctx) == 2)
    assert site.send(cancellation(7), first).status == 202
    assert finish(cancelled).body == b""
    ctx.clock.released = True
    assert finish(kept).result["isError"] is False


@posix_only
@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGINT])
def test_a_signal_ends_the_server_and_brings_the_pet_out_of_hiding(home, number):
    flags = ("--toolsets", "breaks", "--boss_alertness", 100)
    with running(*flags, token=TOKEN, CHILLBI_HOME=home) as site:
        for _ in range(5):
            site.call("take_a_break")
        connection, ctx = site.begin(message("tools/call", BREAK)), Context(home)
        wait_until(lambda: waiting(ctx) == 1)
        site.process.send_signal(number)
        assert finish(connection).status == 503
        assert site.process.wait() == 0
        assert waiting(ctx) == 0
        assert shown_state(ctx)["shift"]["boss_alert"] == 5
