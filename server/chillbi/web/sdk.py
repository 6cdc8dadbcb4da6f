"""The same tools through the official `mcp` SDK, to compare our transport with."""

from collections.abc import Collection
from functools import partial
from typing import Any

from mcp import MCPError, types
from mcp.server import Server, ServerRequestContext
from mcp.server.caching import CacheHint
from mcp.server.transport_security import TransportSecuritySettings
from starlette.applications import Starlette

from chillbi import __version__
from chillbi.mcp import prompts
from chillbi.mcp.jsonrpc import INTERNAL_ERROR, RpcError
from chillbi.mcp.protocol import CACHE_MILLISECONDS, MAX_MESSAGE_BYTES, Service
from chillbi.mcp.registry import Call, Later, Result
from chillbi.web.slow_calls import Report, SlowCalls, run_blocking


def build_sdk_app(service: Service, blocking: Collection[str], slow_calls: SlowCalls) -> Starlette:
    listing = types.ListToolsResult.model_validate({"tools": service.definitions()})

    async def list_tools(context: ServerRequestContext[Any], params: Any) -> types.ListToolsResult:
        return listing

    async def call_tool(
        context: ServerRequestContext[Any], params: types.CallToolRequestParams
    ) -> types.CallToolResult:
        try:
            tool = service.find(params.name)
        except RpcError as error:
            raise MCPError(error.code, str(error)) from None
        start = partial(tool.start, service.context, params.arguments or {})
        if tool.name in blocking:
            outcome = await run_blocking(start, urgent=tool.urgent)
        else:
            outcome = start()
        if isinstance(outcome, Later):
            outcome = await _finish(outcome, context, slow_calls)
        return types.CallToolResult.model_validate(outcome.to_mcp())

    async def list_prompts(context: ServerRequestContext[Any], _: Any) -> types.ListPromptsResult:
        return types.ListPromptsResult.model_validate(prompts.list_prompts(service.prompts))

    async def get_prompt(
        context: ServerRequestContext[Any], params: types.GetPromptRequestParams
    ) -> types.GetPromptResult:
        given = params.arguments or {}
        get = partial(prompts.get_prompt, service.prompts, service.context, params.name, given)
        try:
            prompt = await run_blocking(get)
        except RpcError as error:
            raise MCPError(error.code, str(error)) from None
        return types.GetPromptResult.model_validate(prompt)

    hint = CacheHint(CACHE_MILLISECONDS, "public")
    server = Server(
        service.name,
        version=__version__,
        instructions=service.instructions or None,
        cache_hints={"tools/list": hint, "server/discover": hint},
        get_tool_input_schema={name: tool.input_schema for name, tool in service.tools.items()}.get,
        on_list_tools=list_tools,
        on_call_tool=call_tool,
        on_list_prompts=list_prompts if service.prompts else None,
        on_get_prompt=get_prompt if service.prompts else None,
    )
    return server.streamable_http_app(
        # Progress needs a stream, and cancelling a session. The units service has neither.
        json_response=not blocking,
        stateless_http=not blocking,
        max_request_body_size=MAX_MESSAGE_BYTES,
        # Our own guards stand in front, so both servers admit the same callers.
        transport_security=TransportSecuritySettings(enable_dns_rebinding_protection=False),
    )


async def _finish(
    later: Later, context: ServerRequestContext[Any], slow_calls: SlowCalls
) -> Result:
    call = Call()

    def work(report: Report) -> Result:
        call.progress = lambda *progress: report(progress)
        return later.wait(call)

    wait = slow_calls.start(work, call.cancelled.set)
    try:
        async for progress in wait:
            await context.session.report_progress(*progress)
    finally:
        wait.cancel()  # the SDK cancels a call by cancelling this task
    if wait.answer is None:
        raise MCPError(INTERNAL_ERROR, "The call ended without an answer.")
    return wait.answer
