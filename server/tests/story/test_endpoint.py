"""Turns that a model writes, against a mock endpoint on loopback."""

import socket
from concurrent.futures import ThreadPoolExecutor

import pytest

from chillbi.story.play.chat_endpoint import ChatEndpoint
from tests.story.support import completion, reply, rules
from tests.support import PATIENCE, wait_until

KEY = "sk-test-0123456789"
TURN = {"session": "s", "input": "Open the fridge."}


@pytest.fixture
def shop(shop, monkeypatch):
    monkeypatch.setenv("CHILLBI_MODEL_KEY", KEY)
    shop.start_session(session="s")
    return shop


def stored_turns(shop):
    return shop.get_session(session="s")["turns"]


def begin_turn(server, model):
    asked = len(model.requests)
    sent = server.send("tools/call", {"name": "play_turn", "arguments": TURN})
    wait_until(lambda: len(model.requests) > asked)
    return sent


def test_the_model_gets_the_narrators_context_and_the_key_is_never_stored(shop, model):
    context = shop.get_tester_context(role="narrator", **TURN)["messages"]
    model.answer(completion(f"<think>Hm.</think>\n{reply(KEY)}", "length"))
    turn = shop.play_turn(**TURN)
    [request] = model.requests
    assert (request["path"], request["model"]) == ("/v1/chat/completions", "tiny")
    assert request["messages"] == context
    assert request["headers"]["Authorization"] == f"Bearer {KEY}"
    assert (turn["reply"], rules(turn["findings"])) == (reply("[key]"), ["cut_short"])
    files = [path for path in shop.ctx.home.rglob("*") if path.is_file()]
    assert not [path for path in files if KEY.encode() in path.read_bytes()]
    assert shop.play_turn(**TURN)["resent"] and len(model.requests) == 1


@pytest.mark.parametrize(
    ("body", "options", "cause"),
    [
        ({"error": "slow down"}, {"status": 429, "Retry_After": 7}, "rate limit"),
        ({"error": {"code": "insufficient_quota"}}, {"status": 429}, "credit is used up"),
        ({"error": "pay first"}, {"status": 402}, "credit is used up"),
        ({"error": f"bad key {KEY}"}, {"status": 401}, "CHILLBI_MODEL_KEY"),
        (b"", {"status": 307, "Location": "/elsewhere"}, "HTTP 307"),
        (completion("  "), {}, "empty reply"),
        (completion(None), {}, "empty reply"),
        (completion("<think>and never done"), {}, "empty reply"),
        ({"error": {"message": "overloaded"}}, {}, "overloaded"),
        (b"<html>", {}, "no chat completion"),
    ],
)
def test_a_failed_call_is_explained_and_stores_nothing(shop, model, body, options, cause):
    model.answer(body, **options)
    reason = shop.refusal("play_turn", **TURN)
    assert cause in reason and "not stored" in reason and KEY not in reason
    assert (stored_turns(shop), len(model.requests)) == (0, 1)
    model.answer(completion(reply()))
    assert shop.play_turn(**TURN)["turn"] == 1


def test_a_timeout_stores_nothing(shop, model, monkeypatch):
    monkeypatch.setenv("CHILLBI_MODEL_TIMEOUT", "0.2")
    assert "timed out after 0.2 s" in shop.refusal("play_turn", **TURN)
    assert stored_turns(shop) == 0


def test_faulty_settings_are_named(shop, monkeypatch):
    assert "Pass `reply`" in shop.refusal("play_turn", **TURN)
    monkeypatch.setenv("CHILLBI_MODEL_URL", "no address")
    assert "must look like" in shop.refusal("play_turn", **TURN)
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        monkeypatch.setenv("CHILLBI_MODEL_URL", f"http://127.0.0.1:{deaf.getsockname()[1]}")
        monkeypatch.setenv("CHILLBI_MODEL_TIMEOUT", "20")
        assert "not stored" in shop.refusal("play_turn", **TURN)
    monkeypatch.setenv("CHILLBI_MODEL_KEY", f"{KEY}\nx")
    assert KEY not in shop.refusal("play_turn", **TURN)


def test_https_goes_through_the_proxy_which_sees_no_key(shop, monkeypatch):
    def open_tunnel(listener):
        with listener.accept()[0] as connection, connection.makefile("rb") as reader:
            head = b"".join(iter(reader.readline, b"\r\n"))
            connection.sendall(b"HTTP/1.1 200 OK\r\n\r\n")
            return head, reader.read1()

    monkeypatch.setenv("CHILLBI_MODEL_URL", "https://model.invalid/v1")
    monkeypatch.setenv("no_proxy", "other.invalid")
    with socket.create_server(("127.0.0.1", 0)) as listener, ThreadPoolExecutor() as pool:
        listener.settimeout(PATIENCE)
        monkeypatch.setenv("https_proxy", f"http://me:p%40ss@127.0.0.1:{listener.getsockname()[1]}")
        tunnel = pool.submit(open_tunnel, listener)
        reason = shop.refusal("play_turn", **TURN)
        head, greeting = tunnel.result()
    assert head.startswith(b"CONNECT model.invalid:443 ") and b"Basic bWU6cEBzcw==" in head
    assert b"model.invalid" in greeting and KEY.encode() not in head + greeting
    assert "through the proxy at 127.0.0.1" in reason and "p%40ss" not in reason


@pytest.mark.parametrize("proxy", ["socks5://127.0.0.1:1", "http://127.0.0.1:port", "http://"])
def test_a_faulty_proxy_is_named_unless_it_is_not_needed(shop, monkeypatch, proxy):
    monkeypatch.setenv("https_proxy", proxy)
    monkeypatch.setenv("no_proxy", "inside.invalid")
    monkeypatch.setenv("CHILLBI_MODEL_URL", "https://model.invalid/v1")
    assert "HTTPS_PROXY must look like" in shop.refusal("play_turn", **TURN)
    for host in ("inside.invalid", "localhost", "127.0.0.1", "[::1]"):
        monkeypatch.setenv("CHILLBI_MODEL_URL", f"https://{host}/v1")
        ChatEndpoint()  # this connects to nothing


def test_a_waiting_turn_blocks_nothing_and_a_cancelled_one_stores_nothing(
    shop, model, start_server
):
    server = start_server("--toolsets", "story")
    sent = begin_turn(server, model)
    cancel = '{"jsonrpc":"2.0","method":"notifications/cancelled","params":{"requestId":%d}}\n'
    server.write((cancel % sent).encode())
    assert server.call("update_prompt", target="story", content="# Still here")["file"]
    model.answer(completion(reply()))
    server.process.stdin.close()
    server.wait()
    assert (server.read_line(), stored_turns(shop)) == (b"", 0)


def test_a_turn_resent_while_the_model_writes_is_stored_once(shop, model, start_server):
    server = start_server("--toolsets", "story")
    for _ in range(2):
        begin_turn(server, model)
    for line in ("One.", "Two."):
        model.answer(completion(reply(line)))
    first, second = (server.read()["result"]["structuredContent"] for _ in range(2))
    assert first["reply"] == second["reply"] and first["resent"] != second["resent"]
    assert stored_turns(shop) == 1


def test_a_turn_that_another_overtook_is_returned_but_not_stored(shop, model, start_server):
    server = start_server("--toolsets", "story")
    begin_turn(server, model)
    shop.play_turn(session="s", input="Something else.", reply=reply())
    model.answer(completion(reply("Late.")))
    late = server.read()["result"]["structuredContent"]
    assert "changed" in late["reason"] and late["reply"] == reply("Late.")
    assert stored_turns(shop) == 1
