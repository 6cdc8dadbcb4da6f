import asyncio
import json
import os
import signal
import socket
import stat
import threading

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from chillbi.core.snapshot import read_snapshot
from chillbi.hub.audience import for_guest
from chillbi.hub.server import PUSH_SECONDS, QUIET_PUSH_SECONDS, Hub, listen
from chillbi.wire import codec
from chillbi.wire.address import read_address
from chillbi.wire.client import SILENCE_SECONDS
from chillbi.wire.messages import Celebrate, NewState, Permission, Pulled, StateUnreadable, Visited
from tests.release.test_promises import key_paths
from tests.support import FIXTURES, Listener, kill, posix_only, run_cli, wait_until


def test_every_process_s_changes_and_speech_are_broadcast(start_hub, start_server):
    hub, servers = start_hub(), [start_server(), start_server()]
    guest = Listener(hub, trusted=False)
    assert guest.next("state")["payload"]["gacha"]["tickets"] == 0
    assert not servers[0].call("pet_say", text="to guests alone")["broadcasted"]
    window = Listener(hub, window=True)
    for number, server in enumerate(servers, 1):
        wait_until(lambda s=server, n=number: s.call("pet_say", text=f"I am {n}")["broadcasted"])
        wait_until(lambda n=number: window.next("say")["text"] == f"I am {n}")
        server.call("add_ticket")
        guest.state_where(lambda state, n=number: state["gacha"]["tickets"] == n)
    servers[0].call("slice_now")
    assert guest.next("slice") == {"type": "slice"}


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Origin": "http://localhost"}, 403),
        ({"Origin": "null", "Authorization": "Bearer {token}"}, 403),
        ({"Authorization": "Bearer wrong"}, 401),
    ],
)
def test_refused_handshakes(start_hub, headers, status):
    hub = start_hub()
    headers = {name: value.format(token=hub.token) for name, value in headers.items()}
    with (
        pytest.raises(InvalidStatus) as refusal,
        connect(hub.url, additional_headers=headers, proxy=None),
    ):
        pass
    assert refusal.value.response.status_code == status


def test_a_guest_may_only_speak_and_count(start_hub, start_server):
    hub = start_hub()
    guest = Listener(hub, trusted=False)
    for kind in ("action", "hello", "ask", "decision"):
        guest.send(type=kind, action="add_ticket", role="window")
        assert "guest" in guest.next("error")["reason"]
    guest.send(type="say", text="one\ntwo")
    assert guest.next("say")["text"] == "one two"
    event = {"hook_event_name": "PostToolUseFailure", "cwd": "/secret", "tool_use_id": "1"}
    start_server().call("agent_event", **event)
    guest.send(type="tool_call")
    state = guest.state_where(lambda state: state["counters"]["calls_total"] == 2)
    assert state["gacha"]["tickets"] == 0
    assert not any(word in json.dumps(guest.heard) for word in ("secret", "agents", "wince"))


def test_a_guest_sees_only_the_keys_on_record(ctx):
    """A key that is added to a public part of the snapshot must be made public on purpose."""
    on_record = json.loads((FIXTURES / "promises-hub.json").read_bytes())["guest state"]
    assert sorted(key_paths(for_guest(NewState(read_snapshot(ctx))))) == on_record


@pytest.mark.parametrize(
    "message",
    [
        Celebrate("shop", True),
        Visited("s"),
        Permission("1", "shop", "Bash", "ls"),
        StateUnreadable("?"),
    ],
)
def test_a_guest_hears_no_private_message(message):
    assert for_guest(message) is None


def test_a_guest_sees_only_the_public_keys_of_a_pull(call):
    pull = codec.from_json(Pulled, call("pull_gacha"))
    hidden = {"pulls", "crumbs", "previous_character_id"}
    assert set(Pulled._fields) - set(for_guest(pull)) == hidden


def test_a_message_may_begin_with_a_bom(start_hub):
    client = Listener(start_hub())
    client.connection.send('\ufeff{"type": "say", "text": "hello"}')
    assert client.next("say")["text"] == "hello"


def test_actions_run_the_tools_and_a_delay_blocks_nothing(start_hub, start_server):
    start_server("--boss_alertness", 100).request("ping")
    window = Listener(start_hub(), window=True)
    for number in range(6):
        window.send(type="action", action="take_a_break", id=number)
    window.send(type="action", action="add_ticket", n=2, id="t")
    window.send(type="action", action="set_active_character", character_id="mochi", id="c")
    results = [window.next("result") for _ in range(7)]
    assert [result["id"] for result in results] == [0, 1, 2, 3, 4, "t", "c"]
    assert (results[5]["result"], results[6]["ok"]) == ({"tickets": 2}, False)
    window.state_where(lambda state: state["shift"]["delay_ends_at"])


def test_bad_messages_hurt_only_their_sender(start_hub):
    hub = start_hub()
    client = Listener(hub)
    for text in ("{", "[]", '{"type": []}', '{"type": "action"}', '{"type": "say"}', "[" * 60_000):
        client.connection.send(text)
        assert client.next("error")["reason"]
    with socket.socket(type=socket.SOCK_DGRAM) as channel:
        for data in (b"junk", b'{"token": "wrong", "events": [{"type": "slice"}]}'):
            channel.sendto(data, (hub.host, hub.datagram_port))
    client.send(type="say", text="x" * 70_000)
    with pytest.raises(ConnectionClosed):
        client.next("say")
    assert {"type": "slice"} not in client.heard
    assert Listener(hub).next("state")


def test_a_flooding_guest_that_never_reads_delays_nobody(start_hub):
    hub = start_hub()
    flood, window = Listener(hub, trusted=False), Listener(hub, window=True)
    for _ in range(3000):
        flood.send(type="say", text="spam")
    window.send(type="action", action="add_ticket", id=1)
    assert window.next("result")["ok"]
    assert sum(message["type"] == "say" for message in window.heard) < 3000


@posix_only
def test_tools_work_with_a_frozen_or_dead_hub(start_hub, start_server):
    hub, server = start_hub(), start_server()
    Listener(hub, window=True)
    os.kill(hub.pid, signal.SIGSTOP)
    for _ in range(600):  # more than its socket holds
        server.call("get_pet_state")
    assert not server.call("pet_say", text="anyone?")["broadcasted"]
    kill(hub.pid)
    assert not server.call("pet_say", text="anyone?")["broadcasted"]


def test_one_hub_for_each_home_on_a_free_port(start_hub, home):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        hub = start_hub(env={**os.environ, "CHILLBI_WS_PORT": "", "CHIBI_WS_PORT": str(port)})
    assert hub.port != port
    second = run_cli("--ws-only")
    assert (second.returncode, read_address(home)) == (1, hub)
    assert "already running" in second.stderr


@posix_only
def test_its_file_is_private_and_leaves_with_it(start_hub, home):
    hub = start_hub()
    assert stat.S_IMODE((home / "hub.json").stat().st_mode) == 0o600
    os.kill(hub.pid, signal.SIGTERM)
    wait_until(lambda: not (home / "hub.json").exists())


def test_a_detached_hub_exits_after_30_seconds_with_no_window(ctx, clock, home):
    ctx.start_shift(fresh=True)
    hub = Hub(ctx, exit_when_idle=True)
    thread = threading.Thread(target=lambda: asyncio.run(hub.run(listen())), daemon=True)
    thread.start()
    window = Listener(wait_until(lambda: read_address(home)), window=True)
    clock.advance(100)
    window.state_where(lambda state: state["timing"]["session_seconds"] == 100)
    window.connection.close()

    def has_exited():
        clock.advance(30)
        ctx.hub.publish()
        return not thread.is_alive()

    wait_until(has_exited)
    assert read_address(home) is None


def test_only_a_lone_window_with_nothing_going_on_gets_states_less_often(
    ctx, clock, home, window_lock, call
):
    call("get_pet_state")
    hub = Hub(ctx, exit_when_idle=False)
    thread = threading.Thread(target=lambda: asyncio.run(hub.run(listen())), daemon=True)
    thread.start()
    address = wait_until(lambda: read_address(home))
    window = Listener(address, window=True)
    window.next("details")
    assert hub._pause() == PUSH_SECONDS
    clock.advance(60)
    ctx.hub.publish()
    wait_until(lambda: hub._pause() == QUIET_PUSH_SECONDS)
    assert QUIET_PUSH_SECONDS < SILENCE_SECONDS
    guest = Listener(address, trusted=False)
    wait_until(lambda: hub._pause() == PUSH_SECONDS)
    guest.connection.close()
    wait_until(lambda: hub._pause() == QUIET_PUSH_SECONDS)
    call("agent_event", hook_event_name="UserPromptSubmit", session_id="s")
    window.state_where(lambda state: state["agents"]["sessions"])
    clock.advance(60)
    ctx.hub.publish()
    window.state_where(lambda state: state["timing"]["idle_seconds"] >= 60)
    assert hub._pause() == PUSH_SECONDS
    (home / "hub.json").unlink()
    ctx.hub.publish()
    wait_until(lambda: not thread.is_alive())
