"""Reading what Chillbi's own plugins send from inside an agent: a list of hook events, in order."""

from collections.abc import Mapping

from chillbi.agents.fields import flag, percent, text
from chillbi.agents.hook_format import as_denied, is_shell_end, read_hook, with_exit_code
from chillbi.jsontext import Json
from chillbi.rules.sessions.activity import Work
from chillbi.rules.sessions.events import Event

MAX_EVENTS = 200  # in one payload, as in relay.js


def read_relayed(payload: Json, work: Mapping[str, Work]) -> list[Event]:
    batch = payload.get("events", [payload])
    events = []
    for one in batch[:MAX_EVENTS] if isinstance(batch, list) else ():
        if isinstance(one, dict) and (event := read_hook(one, work)):
            if flag(one.get("was_blocked")):
                event = as_denied(event)
            elif is_shell_end(event):
                event = with_exit_code(event, one.get("exit_code"))
            events.append(
                event._replace(
                    background=flag(one.get("background")),
                    title=text(one.get("title"), 60),
                    context_percent=percent(one.get("context_percent")),
                )
            )
    return events
