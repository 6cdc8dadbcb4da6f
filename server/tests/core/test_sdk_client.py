"""The official SDK as the client, and its published types as the judge of our replies."""

import asyncio
import os
import sys

import jsonschema
import pytest
from mcp import Client, StdioServerParameters

from chillbi.toolsets import DEFAULT_TOOLSETS, build_service

SERVER = ["-m", "chillbi", "--boss_alertness", "0"]


@pytest.mark.parametrize(("mode", "version"), [("legacy", "2025-11-25"), ("auto", "2026-07-28")])
def test_it_lists_the_default_tools_and_calls_each(ctx, mode, version):
    async def converse():
        server = StdioServerParameters(command=sys.executable, args=SERVER, env=dict(os.environ))
        async with Client(server, mode=mode) as client:
            assert client.protocol_version == version
            tools = (await client.list_tools()).tools
            owned = (await client.call_tool("pull_gacha")).structured_content["drawn"]["id"]
            await client.call_tool("add_ticket")
            values = {
                "text": "hi",
                "n": 5,
                "option_ids": [],
                "character_id": owned,
                "nickname": "Bo",
            }
            results = {}
            for tool in tools:
                arguments = {name: values[name] for name in tool.input_schema.get("required", ())}
                jsonschema.validate(arguments, tool.input_schema)
                results[tool.name] = await client.call_tool(tool.name, arguments)
            return results

    results = asyncio.run(converse())
    offered = build_service(DEFAULT_TOOLSETS, ctx).tools
    assert set(results) == {name for name, tool in offered.items() if tool.listed}
    assert all(result.structured_content for result in results.values())
    failed = {name for name, result in results.items() if result.is_error}
    # That character is owned already. The window has no display here, or may take over its 5 s.
    assert failed - {"open_pet_window"} == {"exchange_crumbs"}
    assert "open_pet_window" in failed or sys.platform != "linux"
