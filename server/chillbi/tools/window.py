"""Toolset `pet`: opening and closing the desktop window.

The launcher loads on first use: most servers never need it, and each would keep it in memory.
"""

from contextlib import suppress
from typing import Annotated

from chillbi.core.context import Context
from chillbi.core.snapshot import read_snapshot
from chillbi.errors import Refusal
from chillbi.jsontext import Json
from chillbi.mcp.arguments import Arg
from chillbi.mcp.registry import Toolset
from chillbi.store.catalog import DEFAULT_CHARACTER
from chillbi.store.preferences import ViewMode
from chillbi.tools.collection import ID_PATTERN, set_active_character
from chillbi.wire.messages import SetView, Show

toolset = Toolset()


@toolset.tool("Open the pet's window", idempotent=True)
def open_pet_window(
    ctx: Context,
    character_id: Annotated[
        str | None, Arg("An owned character, to make the active one.", pattern=ID_PATTERN)
    ] = None,
    view_mode: Annotated[
        ViewMode | None, Arg("compact is smaller; debug pins a card of raw figures.")
    ] = None,
) -> Json:
    """Show the pet on the desktop. If its window is already open, that one is used."""
    from chillbi.launch import launcher

    with launcher.explained("Call get_inventory to see what is owned, or leave character_id out."):
        if character_id is not None:
            set_active_character(ctx, character_id)
    with launcher.explained("Run `chillbi doctor`."):
        # Saving the state in today's format keeps an older server from replacing this window.
        with suppress(Refusal), ctx.change(activity=False, timeout=1):
            pass
        state = read_snapshot(ctx)
        pid, reused = launcher.open_window(ctx.home, state, view_mode)
    if reused:
        view = [SetView(view_mode)] if view_mode else []
        ctx.hub.publish([Show(), *view])
    character = state.gacha.active_character_id or DEFAULT_CHARACTER
    return {"opened": True, "pid": pid, "character": character, "already_open": reused}


@toolset.tool("Close the pet's window", idempotent=True)
def close_pet_window(ctx: Context) -> Json:
    """Take the pet off the desktop. Nothing is lost, and the other tools keep working."""
    from chillbi.launch import launcher

    return {"closed": True, "had_window": launcher.close_window(ctx.home)}
