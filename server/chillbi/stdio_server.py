"""The MCP server that an agent starts and talks to over stdio."""

import logging
import sys
import threading
from collections.abc import Mapping, Sequence
from functools import partial
from typing import NoReturn

from chillbi import __version__
from chillbi.core.context import Context
from chillbi.jsontext import Json
from chillbi.mcp import stdio
from chillbi.mcp.registry import Call, Later, Result, Tool, Toolset
from chillbi.store import catalog
from chillbi.system import lifelines
from chillbi.system.logs import log_to_stderr
from chillbi.system.plugin import claim_agent, command, is_plugin
from chillbi.system.processes import find_agent
from chillbi.tools import agents
from chillbi.tools.window import open_pet_window
from chillbi.toolsets import DEFAULT_TOOLSETS, build_service

log = logging.getLogger(__name__)

# The window opens after this delay, so that the client's first requests are answered first. By then
# `claude mcp list` has already ended its server.
ARRIVAL_SECONDS = 1
_HINT = """
It speaks JSON-RPC, one request a line. Paste this, or press Ctrl+C to stop:
{"jsonrpc": "2.0", "method": "%s", "id": 1}"""

plugin_toolset = Toolset()


def serve(ctx: Context, toolsets: Sequence[str], *, fresh_shift: bool, auto_open: bool) -> NoReturn:
    log_to_stderr()
    catalog.characters()  # read now, since an upgrade may take the file away
    service = build_service(toolsets, ctx)
    if set(toolsets) & set(DEFAULT_TOOLSETS):
        ctx.start_shift_soon(fresh=fresh_shift)
    if sys.platform == "linux" and (auto_open or "pet" in toolsets):  # elsewhere it needs psutil
        lifelines.hold(ctx.home, find_agent())
    if auto_open:
        service = service._replace(tools={**service.tools, **_begin_session(ctx)})
    greeting = f"Server started... (Chillbi {__version__}: {', '.join(toolsets)})"
    if sys.stdin.isatty():
        greeting += _HINT % ("take_a_break" if "breaks" in toolsets else "tools/list")
    stdio.serve(service, greeting)


@plugin_toolset.tool("Check the installation", read_only=True)
def run_doctor(ctx: Context) -> Later:
    """Check why the pet does not appear or react, and give each fix."""

    def finish(call: object) -> Result:
        from chillbi.doctor import examine, report

        text = report(examine(ctx.home))
        return Result({"report": text}, text)

    return Later(finish)


@plugin_toolset.tool("Answer a slash command", listed=False)
def slash_command(ctx: Context, name: str, words: str = "") -> Later:
    """Answer one of the plugin's commands from its hook, so that the model is not called."""

    def finish(call: Call) -> Json:
        from chillbi.slash_commands import SlashCommands

        text = SlashCommands(ctx, call).answer(name.rpartition(":")[2], words.strip())
        return {} if text is None else {"continue": False, "stopReason": text}

    return Later(finish)


def _begin_session(ctx: Context) -> Mapping[str, Tool]:
    """Schedule the window's opening, and return the tools that every agent's session needs."""
    threading.Timer(ARRIVAL_SECONDS, _arrive, (ctx,)).start()
    if is_plugin():
        claim_agent(ctx.home)
    # Without their tool, hooks would fail visibly. The plugin has no `chillbi doctor` command.
    return {**agents.toolset.tools, **(plugin_toolset.tools if is_plugin() else {})}


def _arrive(ctx: Context) -> None:
    try:
        from chillbi.launch.arrival import arrive

        arrive(ctx.home, ctx.clock, partial(open_pet_window, ctx), ctx.notices.append)
    except Exception as error:  # the user never sees stderr, so send a notice too
        log.exception("The pet could not be opened.")
        text = f"Chillbi's pet cannot appear: {error!r}. Run {command('doctor')}."
        ctx.notices.append(lambda: text)
