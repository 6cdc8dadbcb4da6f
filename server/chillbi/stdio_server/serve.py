"""The stdio server's start. An agent waits for it, so it imports only what it must."""

import gc
import os
import sys
import threading
from collections.abc import Sequence
from typing import TYPE_CHECKING, NoReturn

from chillbi import __version__, jsontext
from chillbi.mcp import stdio
from chillbi.mcp.protocol import Service
from chillbi.toolsets import DEFAULT_TOOLSETS, build_service

if TYPE_CHECKING:
    from chillbi.rules.game.shift import Flags

HINT = """
It speaks JSON-RPC, one request a line. Paste this, or press Ctrl+C to stop:
{"jsonrpc": "2.0", "method": "%s", "id": 1}"""
# The default tools' definitions, which `make docs` writes from the registry.
LISTING = os.path.join(os.path.dirname(__file__), "listing.json")
LOAD_SECONDS = 0.2  # the client's first requests go first


def serve(
    toolsets: Sequence[str] = DEFAULT_TOOLSETS,
    flags: "Flags | None" = None,
    *,
    fresh_shift: bool,
    auto_open: bool,
) -> NoReturn:
    if flags is None and not fresh_shift and toolsets == DEFAULT_TOOLSETS:
        service = _listed_service(auto_open)
    else:
        service = _load(toolsets, flags, fresh_shift, auto_open)
    greeting = f"Server started... (Chillbi {__version__}: {', '.join(toolsets)})"
    if sys.stdin.isatty():
        greeting += HINT % ("take_a_break" if "breaks" in toolsets else "tools/list")
    stdio.serve(service, greeting)


def _listed_service(auto_open: bool) -> Service:
    """It answers the handshake and `tools/list` from a file, and loads the tools afterwards."""
    loaded: list[Service] = []
    loading = threading.Lock()

    def load() -> Service:
        with loading:
            if not loaded:
                loaded.append(_load(DEFAULT_TOOLSETS, None, False, auto_open))
        return loaded[0]

    timer = threading.Timer(LOAD_SECONDS, load)
    timer.daemon = True
    timer.start()
    with open(LISTING, "rb") as file:
        stored = jsontext.decode(file.read())
    listing = stored["tools"]
    if auto_open:
        from chillbi.system.plugin import is_plugin

        listing += stored["plugin_tools"] if is_plugin() else []
    return Service("chillbi", {}, None, stored["instructions"], listing=listing, load=load)


def _load(
    toolsets: Sequence[str], flags: "Flags | None", fresh_shift: bool, auto_open: bool
) -> Service:
    from chillbi.core.context import NO_FLAGS, Context
    from chillbi.system.home import home_path

    ctx = Context(home_path(), flags=flags or NO_FLAGS)
    service = build_service(toolsets, ctx)
    if set(toolsets) & set(DEFAULT_TOOLSETS):
        ctx.start_shift_soon(fresh=fresh_shift)
    if auto_open:
        from chillbi.stdio_server.session import begin_session

        service = service._replace(tools={**service.tools, **begin_session(ctx)})
    gc.freeze()  # what is loaded by now stays, so no collection need look at it
    gc.enable()
    return service
