"""What a server that an agent starts (`--auto-open`) has beyond the usual tools."""

import threading
from collections import deque
from collections.abc import Callable, Mapping

from chillbi.core.context import Context
from chillbi.errors import log_exception
from chillbi.mcp.registry import Later, Result, Tool, Toolset
from chillbi.system.plugin import command, is_plugin
from chillbi.tools import agents

# The client's first requests go first, and `claude mcp list` has ended its server by then.
ARRIVAL_SECONDS = 1

_notices: deque[Callable[[], str | None]] = deque(maxlen=1)
_for_hooks, plugin_toolset = Toolset(), Toolset()


@_for_hooks.tool("Report an agent's event", listed=False, urgent=True)
def agent_event(ctx: Context, **payload: object) -> Result | Later:
    """As the usual one, but its reply may tell the user why there is no pet."""
    outcome = agents.agent_event(ctx, **payload)
    if _notices:
        from chillbi.agents.notices import can_carry_notice, notice_reply

        if can_carry_notice(payload) and (text := _notices.pop()()):
            return Result(notice_reply(text))
    return outcome


@plugin_toolset.tool("Check the installation", read_only=True)
def run_doctor(ctx: Context) -> Later:
    """Check why the pet does not appear or react, and give each fix."""

    def finish(call: object) -> Result:
        from chillbi.cli.doctor import examine, report

        text = report(examine(ctx.home))
        return Result({"report": text}, text)

    return Later(finish)


def begin_session(ctx: Context) -> Mapping[str, Tool]:
    """Start the pet's arrival, and return the tools to add whatever the toolsets are."""
    threading.Timer(ARRIVAL_SECONDS, _arrive, (ctx,)).start()
    # Hooks would fail in plain view without their tool. The plugin has no `chillbi doctor`.
    return {
        **agents.toolset.tools,
        **_for_hooks.tools,
        **(plugin_toolset.tools if is_plugin() else {}),
    }


def _arrive(ctx: Context) -> None:
    try:
        from chillbi.launch.arrival import arrive

        arrive(ctx, _notices.append)
    except Exception as error:  # the user never sees stderr, and would be told nothing
        log_exception()
        text = f"Chillbi's pet cannot appear: {error!r}. Run {command('doctor')}."
        _notices.append(lambda: text)
