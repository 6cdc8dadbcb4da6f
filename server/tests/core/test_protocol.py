import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from chillbi import jsontext
from chillbi.mcp.protocol import META_CAPABILITIES, META_VERSION, Connection, Pending
from chillbi.rules.game.shift import Flags
from chillbi.toolsets import build_service

MODERN = {META_VERSION: "2026-07-28", META_CAPABILITIES: {}}


@pytest.fixture
def service(ctx):
    return build_service(["pet", "breaks"], ctx)


@pytest.fixture
def core(service):
    return Connection(service)


def request(method, request_id=1, **params):
    return {"jsonrpc": "2.0", "id": request_id, "method": method, "params": params}


@pytest.mark.parametrize(
    ("asked", "agreed"),
    [
        *((version, version) for version in ("2024-11-05", "2025-03-26", "2025-06-18")),
        *((version, "2025-11-25") for version in ("2025-11-25", "2026-07-28", "1999", None, [])),
    ],
)
def test_the_handshake_agrees_on_a_version(core, asked, agreed):
    result = core.handle(request("initialize", protocolVersion=asked))["result"]
    assert (result["protocolVersion"], result["serverInfo"]["name"]) == (agreed, "chillbi")
    assert core.handle(request("ping"))["result"] == {}


def test_2026_needs_no_handshake(core):
    for method in ("server/discover", "tools/list"):
        result = core.handle(request(method, _meta=MODERN))["result"]
        assert result["resultType"] == "complete"
        assert {"ttlMs", "cacheScope"} <= set(result)
    result = core.handle(request("tools/call", name="add_ticket", _meta=MODERN))["result"]
    assert (result["resultType"], result["structuredContent"]) == ("complete", {"tickets": 1})


@pytest.mark.parametrize(
    ("message", "code"),
    [
        (request("tools/list", _meta={META_VERSION: "2026-07-28"}), -32602),
        (request("tools/list", _meta={**MODERN, META_VERSION: "2099-01-01"}), -32022),
        (request("tools/call", name="nope"), -32602),
        (request("tools/call", name=["x"]), -32602),
        (request("tools/call", name="add_ticket", arguments=3), -32602),
        (request("nope"), -32601),
        ({"id": 1, "method": "ping"}, -32600),
        ({"jsonrpc": "2.0", "id": 1, "method": 7}, -32600),
        (request("ping", None), -32600),
        (request("ping", True), -32600),
        ([request("ping")], -32600),
        ("ping", -32600),
    ],
)
def test_errors(core, message, code):
    assert core.handle(message)["error"]["code"] == code


@pytest.mark.parametrize("request_id", [0, "", "0", -1, 2**70, "한"])
def test_ids_come_back_as_they_came(core, request_id):
    assert core.handle(request("ping", request_id))["id"] == request_id


@pytest.mark.parametrize(
    "fields", [{"method": "nope"}, {"method": "notifications/cancelled"}, {"id": 1, "result": {}}]
)
def test_notifications_and_stray_responses_get_no_reply(core, fields):
    assert core.handle({"jsonrpc": "2.0", **fields}) is None


def test_batches_and_their_delayed_breaks(core, ctx, clock):
    ctx.flags = Flags(100, 9999)
    core.handle(request("initialize", protocolVersion="2025-03-26"))
    assert core.handle([])["error"]["code"] == -32600
    assert core.handle([{"jsonrpc": "2.0", "method": "notifications/initialized"}]) is None
    pending = core.handle([request("take_a_break", number) for number in range(7)])
    assert [reply["id"] for reply in pending.wait(print)] == list(range(7))
    assert clock.elapsed == 20


def test_progress_and_cancellation(core, ctx):
    ctx.flags = Flags(100, 9999)
    for _ in range(5):
        core.handle(request("take_a_break"))
    notes = []
    assert core.handle(request("take_a_break", _meta={"progressToken": 0})).wait(notes.append)
    assert {(n["method"], n["params"]["progressToken"]) for n in notes} == {
        ("notifications/progress", 0)
    }
    pending = core.handle(request("take_a_break", "x"))
    core.handle(
        {"jsonrpc": "2.0", "method": "notifications/cancelled", "params": {"requestId": "x"}}
    )
    assert pending.wait(print) is None


@pytest.mark.parametrize(
    ("tool", "arguments", "expected"),
    [
        ("add_ticket", {"n": "3"}, {"tickets": 3}),
        ("add_ticket", {"n": 3.0}, {"tickets": 3}),
        ("add_ticket", {"n": None}, {"tickets": 1}),
        ("set_active_options", {"option_ids": '["honey_glaze"]'}, {"ok": True}),
        ("get_license_status", {"dummy": 1}, {"tier": "free"}),
    ],
)
def test_arguments_as_models_send_them(core, tool, arguments, expected):
    result = core.handle(request(tool, **arguments))["result"]
    assert expected.items() <= result["structuredContent"].items()
    assert json.loads(result["content"][0]["text"]) == result["structuredContent"]


@pytest.mark.parametrize(
    ("tool", "arguments", "cause"),
    [
        *(("add_ticket", {"n": n}, "from 1 to 100") for n in (0, 101, 1.5, True, "x", "NaN", [])),
        ("add_ticket", {"count": 2}, "Use: n"),
        ("pet_say", {}, "`text` is required"),
        ("pet_say", {"text": "\ud83d"}, "surrogate"),
        ("open_pet_window", {"view_mode": "huge"}, "normal, compact, debug"),
        ("set_active_options", {"option_ids": [1]}, "option_ids[0]"),
    ],
)
def test_bad_arguments_are_results_that_a_model_can_act_on(core, tool, arguments, cause):
    result = core.handle(request("tools/call", name=tool, arguments=arguments))["result"]
    assert result["isError"]
    assert result["structuredContent"]["ok"] is False
    assert cause in result["structuredContent"]["reason"]


def test_each_listed_tool_is_fully_described(core):
    tools = core.handle(request("tools/list"))["result"]["tools"]
    assert {"get_pet_state", "take_a_break"} <= {tool["name"] for tool in tools}
    hints = {"title", "readOnlyHint", "destructiveHint", "idempotentHint", "openWorldHint"}
    for tool in tools:
        assert tool["description"]
        assert set(tool["annotations"]) == hints
        assert all(part["description"] for part in tool["inputSchema"]["properties"].values())


scalars = st.none() | st.booleans() | st.integers() | st.floats() | st.text(st.characters())
anything = st.recursive(
    scalars,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(), inner, max_size=3),
)


@settings(max_examples=400)
@given(data=st.data())
def test_arbitrary_json_never_breaks_the_core(service, data):
    names = st.sampled_from(sorted(set(service.tools) - {"open_pet_window"}))
    keys = st.sampled_from(["n", "text", "option_ids", "character_id", "nickname", "_meta"])
    arguments = st.dictionaries(keys, anything, max_size=2)
    methods = st.sampled_from(["initialize", "tools/call", "tools/list", "server/discover"])
    params = st.fixed_dictionaries({"name": names, "arguments": arguments})
    shaped = st.fixed_dictionaries(
        {"jsonrpc": st.just("2.0"), "method": methods | names, "id": st.integers() | anything},
        optional={"params": params | arguments | anything},
    )
    core = Connection(service, "2025-03-26")
    outcome = core.receive(json.dumps(data.draw(shaped | st.lists(shaped) | anything)).encode())
    if isinstance(outcome, Pending):
        outcome = outcome.wait(print)
    assert b"hit a bug" not in (wire := jsontext.encode(outcome))
    assert b"\n" not in wire
    for reply in outcome if isinstance(outcome, list) else filter(None, [outcome]):
        assert set(reply) - {"jsonrpc"} in ({"id", "result"}, {"id", "error"}, {"error"})
    assert core.handle(request("ping"))["result"] == {}
