"""How the hub hands the sessions' details to a window."""

import json

import pytest

from chillbi.wire.datagram import send_datagram, send_said
from tests.agents.events import event, tool
from tests.support import Listener


@pytest.fixture
def hub(start_hub):
    return start_hub()


def test_a_window_gets_the_details_on_connecting_and_before_each_state(
    hub, window_lock, start_server
):
    server = start_server()
    server.call("agent_event", **event("UserPromptSubmit", prompt="A task"))
    Listener(hub).state_where(lambda state: state["agents"]["sessions"])
    window = Listener(hub, window=True)
    assert window.next("details")["sessions"][0]["task"] == "A task"
    server.call("agent_event", **tool("PreToolUse", command="make"))
    window.state_where(lambda state: state["agents"]["activity"] == "working")
    heard = [message for message in window.heard if message["type"] == "details"]
    assert [message["sessions"][0]["subject"] for message in heard] == ["", "make"]


def test_no_datagram_relays_details_or_stops_the_hub(hub, window_lock):
    clients = Listener(hub, window=True), Listener(hub), Listener(hub, trusted=False)
    for broken in (None, {"kind": "prompt"}, {"kind": "prompt", "session_id": "s", "said": 1}):
        send_said(hub, broken)
    forged = {"type": "details", "sessions": [{"session": "s", "task": "MARK"}]}
    send_datagram(hub, [forged, {"type": "say", "text": "Over"}])
    for client in clients:
        client.next("say")
        assert "MARK" not in json.dumps(client.heard)
