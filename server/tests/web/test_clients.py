"""The official SDK as a client and as the oracle, and a remote agent driving the pet."""

import asyncio
import json

import httpx2
import pytest
from mcp import Client, MCPError
from mcp.client.streamable_http import streamable_http_client

from chillbi.wire.address import read_address
from chillbi.wire.client import connect_trusted
from tests.support import PATIENCE, wait_until
from tests.web.support import STATELESS, TOKEN, message, running

CALLS = [
    ("convert_length", {"value": "1,234.5", "from_unit": "Miles", "to_unit": "리"}),
    ("convert_weight", {"value": 2, "from_unit": "근", "to_unit": "kg"}),
    ("convert_temperature", {"value": -300, "from_unit": "℃", "to_unit": "f"}),
    ("convert_area", {"value": 84, "from_unit": "㎡", "to_unit": "pyeong"}),
    ("convert_volume", {"value": True}),
    ("list_supported_units", {}),
]


def converse(site, mode, talk, **headers):
    async def run():
        async with httpx2.AsyncClient(headers=site.headers | headers, trust_env=False) as http:
            transport = streamable_http_client(site.url, http_client=http)
            async with Client(transport, mode=mode) as client:
                return await talk(client)

    return asyncio.run(run())


async def everything(client):
    with pytest.raises(MCPError) as unknown:
        await client.call_tool("nope", {})
    return {
        "version": client.protocol_version,
        "server": client.server_info,
        "instructions": client.instructions,
        "tools": await client.list_tools(),
        "calls": [await client.call_tool(name, arguments) for name, arguments in CALLS],
        "unknown": (unknown.value.code, str(unknown.value)),
    }


@pytest.fixture(scope="module")
def units_by_sdk():
    with running("--sdk") as site:
        yield site


@pytest.fixture(scope="module")
def pet_by_sdk():
    flags = ("--sdk", "--toolsets", "pet,breaks,units", "--boss_alertness", 100)
    with running(*flags, token=TOKEN) as site:
        yield site


@pytest.mark.parametrize(("mode", "version"), [("legacy", "2025-11-25"), ("auto", STATELESS)])
@pytest.mark.parametrize("service", ["units", "pet"])
def test_the_sdk_client_gets_the_same_answers_from_both_servers(request, service, mode, version):
    ours = converse(request.getfixturevalue(service), mode, everything)
    assert ours["version"] == version
    assert ours["calls"][3].content[0].text == "84 m2 = 25.41 평"
    assert "poke_pet" not in [tool.name for tool in ours["tools"].tools]
    assert ours == converse(request.getfixturevalue(f"{service}_by_sdk"), mode, everything)


def test_the_sdk_server_has_the_guards_and_no_lab(units_by_sdk, pet_by_sdk):
    assert units_by_sdk.send(message("ping"), {"Host": "elsewhere.example"}).status == 403
    assert units_by_sdk.send({"scenario": "ok"}, path="/scenario").status == 404
    assert units_by_sdk.get("/healthz").json == {"ok": True, "service": "unitExpert"}
    assert pet_by_sdk.send(message("ping"), {"Authorization": None}).status == 401


def test_the_sdk_server_reports_the_progress_of_a_delayed_break(pet_by_sdk):
    async def first_progress(client):
        for _ in range(5):
            await client.call_tool("take_a_break", {})
        heard = asyncio.Queue()
        call = client.call_tool("take_a_break", {}, progress_callback=lambda *p: heard.put(p))
        task = asyncio.create_task(call)
        progress = await asyncio.wait_for(heard.get(), PATIENCE)
        task.cancel()
        return progress

    _, total, text = converse(pet_by_sdk, "auto", first_progress)
    assert total == 20
    assert "boss" in text


def test_the_old_server_scenario_reaches_a_client_that_tries_no_handshake_first(units):
    async def version(client):
        return client.protocol_version

    scenario = {"X-MCP-Test-Scenario": "unsupported-min-version"}
    assert converse(units, "auto", version, **scenario) == "2024-11-05"


def test_a_remote_pet_say_reaches_the_window_with_the_token_alone(home, start_server):
    start_server("--ws-only")
    with (
        running("--toolsets", "pet", token=TOKEN, CHILLBI_HOME=home) as site,
        connect_trusted(wait_until(lambda: read_address(home))) as window,
    ):
        heard = (json.loads(text) for text in window)
        window.send('{"type": "hello", "role": "window"}')
        next(each for each in heard if each["type"] == "welcome")
        refused = site.send(message("pet_say", {"text": "no token"}), {"Authorization": None})
        assert refused.status == 401
        assert site.call("pet_say", text="안녕 from afar")["spoken"] == "안녕 from afar"
        assert next(each for each in heard if each["type"] == "say")["text"] == "안녕 from afar"


def test_a_remote_agent_opens_the_real_window_and_speaks_through_it(home, display):
    with running("--toolsets", "pet", token=TOKEN, CHILLBI_HOME=home) as site:
        assert site.call("pet_say", text="Anyone?")["broadcasted"] is False
        wait_until(lambda: site.call("open_pet_window")["opened"], "the window")
        wait_until(lambda: site.call("pet_say", text="Hello")["broadcasted"], "the window to hear")
