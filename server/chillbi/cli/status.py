"""`chillbi status [--json] [--watch]`."""

import select
import sys
import time
from collections.abc import Iterator

from chillbi import jsontext
from chillbi.console.arguments import new_parser
from chillbi.console.printing import print_error
from chillbi.core.context import Context
from chillbi.core.snapshot import read_snapshot
from chillbi.errors import Refusal
from chillbi.summaries import status_line
from chillbi.system import files
from chillbi.system.home import find_home
from chillbi.wire.snapshot import Snapshot

HEARTBEAT_SECONDS = 20
REFRESH_SECONDS = 2  # a change that writes no file, such as an agent's death, shows within this
POLL_SECONDS = 0.25
# These keys vary with the clock or the load, so they do not count as a change.
_DRIFTING = (
    "system",
    "timing",
    "seconds",
    "seconds_in_turn",
    "next_free_in_seconds",
    "delay_seconds_left",
)


def main(argv: list[str]) -> int:
    parser = new_parser("status")
    parser.add_argument("--json", action="store_true", help="print what get_pet_state returns")
    parser.add_argument(
        "--watch", action="store_true", help="go on: a line for each change, and one every 20 s"
    )
    options = parser.parse_args(argv)
    ctx = Context(find_home())
    for state in watch(ctx, as_json=options.json) if options.watch else [read_snapshot(ctx)]:
        if options.json:
            print(jsontext.encode(state.to_json()).decode(), flush=True)
        else:
            print(status_line(state, ctx.language), flush=True)
        if state.notice and not (options.json or options.watch):
            print_error(state.notice)
    return 0


def watch(ctx: Context, *, as_json: bool) -> Iterator[Snapshot]:
    """Yield the state at once, on each change and as a heartbeat, until the output is closed."""
    shown: object = None
    stored = fault = None
    shown_at = refreshed_at = float("-inf")
    while True:
        now, content = ctx.clock.monotonic(), _live_content(ctx)
        is_due = now - shown_at >= HEARTBEAT_SECONDS
        if is_due or content != stored or now - refreshed_at >= REFRESH_SECONDS:
            stored, refreshed_at = content, now
            try:
                state = read_snapshot(ctx)
            except Refusal as refusal:
                if shown is None:
                    raise
                if refusal.reason != fault:
                    print_error(fault := refusal.reason)
            else:
                key = _without_drifting(state.to_json()) if as_json else status_line(state, "en")
                if key != shown or is_due:
                    shown, shown_at = key, now
                    yield state
        if _output_closes(POLL_SECONDS):
            return


def _live_content(ctx: Context) -> bytes | None:
    try:
        return files.read_bytes(ctx.home / "live.json")
    except OSError:
        return None


def _without_drifting(value: object) -> object:
    if isinstance(value, dict):
        return {key: _without_drifting(part) for key, part in value.items() if key not in _DRIFTING}
    return list(map(_without_drifting, value)) if isinstance(value, list) else value


def _output_closes(seconds: float) -> bool:
    """Wait, and return whether stdout's reader has gone. Outside Linux only a write shows that."""
    if sys.platform == "linux":
        poller = select.poll()
        poller.register(1, 0)
        return bool(poller.poll(seconds * 1000))
    time.sleep(seconds)
    return False
