"""What happens in the background as an agent's session starts: libraries, then the pet."""

import os
import threading

from chillbi.errors import Refusal, log
from chillbi.hub.presence import CLOSED_MARK, window_pid
from chillbi.setup import libraries
from chillbi.tools.context import Context
from chillbi.tools.window import open_pet_window

# The client's first requests go first, and `claude mcp list` has ended its server by then.
DELAY_SECONDS = 1


def greet(ctx: Context) -> None:
    threading.Thread(target=arrive, args=(ctx,), daemon=True).start()


def arrive(ctx: Context) -> None:
    try:
        libraries.install(ctx.home)
        ctx.clock.wait(threading.Event(), DELAY_SECONDS)
        interactive = not os.environ.get("CLAUDE_CODE_ENTRYPOINT", "").startswith("sdk")
        if interactive and not (ctx.home / CLOSED_MARK).exists() and not window_pid(ctx.home):
            open_pet_window(ctx)
    except (Refusal, OSError) as error:
        log(f"The pet stays out of sight: {error}")
