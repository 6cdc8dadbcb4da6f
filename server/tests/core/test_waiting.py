"""A hook waits behind nothing, and other requests keep their order."""

import json
import time
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import pytest

from chillbi.core.context import Context
from chillbi.system import lock
from chillbi.system.lock import FileLock, is_held
from tests.agents.events import event
from tests.support import PATIENCE, run_cli, shown_state, wait_until


def test_a_hook_overtakes_a_tool_that_is_held_up_and_the_rest_keep_their_order(start_server, home):
    server = start_server()
    server.request("ping")
    with FileLock(home / "launch.lock"):
        held = [server.send(name) for name in ("close_pet_window", "add_ticket", "get_inventory")]
        assert server.call("agent_event", **event("Stop")) == {}
        state = shown_state(Context(home))
        assert (state["agents"]["activity"], state["gacha"]["tickets"]) == ("done", 0)
    replies = [server.read() for _ in held]
    assert [reply["id"] for reply in replies] == held
    assert replies[-1]["result"]["structuredContent"]["tickets"] == 1


def test_many_waiters_try_a_lock_no_more_often_than_one(home, monkeypatch):
    def take():
        with FileLock(home / "a.lock", PATIENCE):
            pass

    def sleep(seconds):
        pauses.append(seconds)
        time.sleep(seconds)

    pauses = []
    monkeypatch.setattr(lock, "time", SimpleNamespace(monotonic=time.monotonic, sleep=sleep))
    with ThreadPoolExecutor(20) as pool, FileLock(home / "a.lock"):
        waiters = [pool.submit(take) for _ in range(20)]
        wait_until(lambda: max(pauses, default=0) >= 0.02, "a twentieth of the rate")
    assert [waiter.exception() for waiter in waiters] == [None] * 20


def test_those_who_look_at_a_lock_at_once_do_not_take_each_other_for_its_holder(home):
    def look(_):
        return {is_held(home / "a.lock") for _ in range(500)}

    with ThreadPoolExecutor(4) as pool:
        with FileLock(home / "a.lock"):
            assert list(pool.map(look, range(4))) == [{True}] * 4
        assert list(pool.map(look, range(4))) == [{False}] * 4


def test_a_stuck_lock_silences_neither_a_new_server_nor_its_hooks(start_server, home):
    with FileLock(home / "state.lock"):
        server = start_server("--fresh-shift", "--boss_alertness", 7)
        assert server.request("tools/list")["result"]["tools"]
        waiting = server.send("add_ticket")
        hooks = [server.send("agent_event", event("Stop")) for _ in range(8)]
        assert [server.read()["id"] for _ in hooks] == hooks
    reply = server.read()
    assert (reply["id"], reply["result"]["isError"]) == (waiting, False)
    assert shown_state(Context(home))["shift"]["boss_alertness"] == 7


def test_a_tool_behind_a_stuck_lock_holds_up_no_hook_and_keeps_its_place(start_server, home):
    server = start_server()
    server.call("get_pet_state")
    with FileLock(home / "state.lock"):
        waiting = [server.send(tool) for tool in ("get_pet_state", "add_ticket", "get_pet_state")]
        hook = server.send("agent_event", event("Stop"))
        assert server.read()["id"] == hook
    replies = [server.read() for _ in waiting]
    assert [reply["id"] for reply in replies] == waiting
    states = [reply["result"]["structuredContent"] for reply in replies[::2]]
    assert [state["gacha"]["tickets"] for state in states] == [0, 1]


def test_a_server_begins_a_shift_with_no_call(start_server, home):
    start_server()
    wait_until((home / "live.json").exists)


def test_a_long_input_is_answered_whole_and_in_order():
    lines = [{"jsonrpc": "2.0", "id": number, "method": "ping"} for number in range(2000)]
    output = run_cli(input="\n".join(map(json.dumps, lines))).stdout
    assert [json.loads(line)["id"] for line in output.splitlines()] == list(range(2000))


@pytest.mark.parametrize(("version", "has_id"), [("2025-06-18", True), ("2025-11-25", False)])
def test_a_parse_error_has_no_id_where_the_version_allows(start_server, version, has_id):
    server = start_server()
    server.request("initialize", {"protocolVersion": version})
    server.write(b"{\n")
    reply = server.read()
    assert (reply["error"]["code"], "id" in reply) == (-32700, has_id)
