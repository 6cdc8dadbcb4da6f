"""Clients that connect and then say nothing, or too little."""

import select
import socket
import threading
from contextlib import ExitStack, closing, suppress

import pytest

from chillbi.mcp.protocol import Service
from chillbi.mcp.registry import Toolset
from chillbi.web.connections import IDLE_SECONDS
from chillbi.web.settings import HttpSettings
from tests.support import PATIENCE, FakeClock, posix_only
from tests.web.support import TOKEN, finish, in_this_process, message, running

PING = message("ping")
HEAD = b"POST /mcp HTTP/1.1\r\nHost: localhost\r\n"
HALF_A_BODY = HEAD + f"Authorization: Bearer {TOKEN}\r\nContent-Length: 50\r\n\r\n{{".encode()


@pytest.fixture
def connect():
    with ExitStack() as stack:

        def connect(site, start=b""):
            client = socket.create_connection(("127.0.0.1", site.port), PATIENCE)
            stack.enter_context(client).sendall(start)
            return client

        yield connect


def is_closed(client):
    """Waits for it."""
    with suppress(ConnectionError):
        return client.recv(1) == b""
    return True


def is_open(client):
    return not select.select([client], [], [], 0)[0]


@pytest.fixture(scope="module")
def small_server():
    limited = ("sh", "-c", 'ulimit -n 256 && exec "$@"', "sh")
    with running("--toolsets", "pet", token=TOKEN, prefix=limited) as site:
        yield site


@posix_only
@pytest.mark.parametrize("start", [b"", HEAD, HALF_A_BODY], ids=["nothing", "head", "body"])
def test_260_silent_clients_stop_no_server_with_256_descriptors(small_server, connect, start):
    silent = [connect(small_server, start) for _ in range(260)]
    assert small_server.call("get_pet_state")["mood"]
    assert is_closed(silent[0])
    assert is_open(silent[-1])
    assert small_server.read_log().count("128 connections are open") == 1
    assert len(small_server.read_log()) < 1000


@posix_only
def test_more_callers_than_the_limit_are_all_answered(small_server):
    calls = [small_server.begin(message("get_license_status")) for _ in range(200)]
    assert {finish(call).status for call in calls} == {200}


def test_requests_that_are_not_http_are_logged_once(units, connect):
    for _ in range(20):
        assert connect(units, b"\x16\x03\x01 not HTTP\r\n\r\n").recv(12) == b"HTTP/1.1 400"
    assert units.read_log().count("Invalid HTTP request") == 1


def test_silence_times_out_but_waiting_for_an_answer_does_not(connect):
    clock, released = FakeClock(), threading.Event()
    slow = Toolset()

    @slow.tool("Wait")
    def wait_for_the_test() -> dict:
        released.wait(PATIENCE)
        return {}

    service = Service("slow", slow.tools, None)
    with in_this_process(service, HttpSettings(), clock=clock) as site:
        silent, dribbling = connect(site), connect(site, HEAD)
        waiting = site.begin(message("wait_for_the_test"))
        with closing(site.begin(PING)) as used:
            used.getresponse().read()
            site.send(PING)  # by now the server has finished the above
            clock.advance(IDLE_SECONDS - 1)
            dribbling.sendall(b"X")
            used.sock.sendall(b"P")
            recent = connect(site)
            site.send(PING)
            assert is_open(silent)
            clock.advance(2)
            assert all(map(is_closed, (silent, dribbling, used.sock)))
        assert is_open(recent)
        released.set()
        assert finish(waiting).result["isError"] is False
