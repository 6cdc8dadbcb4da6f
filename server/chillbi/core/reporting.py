"""The hook's side of an event: making a report, and leaving it in the inbox.

While a hub runs, that is all that a hook does, so this module does not import the state.
"""

from collections.abc import Sequence
from enum import Enum, auto
from pathlib import Path

from chillbi import __version__, jsontext
from chillbi.agents.adapter import Adapter
from chillbi.agents.caller import IS_REMOTE
from chillbi.agents.git import find_project
from chillbi.jsontext import Json
from chillbi.rules.days import usable_time
from chillbi.rules.sessions.events import Event, EventKind, Place, Report
from chillbi.rules.sessions.session import Moment
from chillbi.store.inbox import Inbox
from chillbi.store.preferences import read_preferences
from chillbi.system import lifelines, processes
from chillbi.wire import codec
from chillbi.wire.address import running_hub
from chillbi.wire.datagram import send_datagram

HUB_BACKLOG = 20  # with more reports waiting than this, the hub is taken to be stuck


def read_report(
    adapter: Adapter, payload: Json, name: str | None, now: Moment, *, remote: bool = False
) -> Report | None:
    """Translate a hook's payload, or return None if it tells nothing.

    If it is `remote`, this machine's processes, files and variables say nothing of it.
    """
    token = IS_REMOTE.set(remote)
    try:
        events = adapter.read(payload, name)
    finally:
        IS_REMOTE.reset(token)
    if not events:
        return None
    if remote:
        events = [event._replace(transcript="", background=False) for event in events]
    place = Place() if remote else adapter.locate(payload)
    return make_report(adapter.id, adapter.name, events, place, now, remote=remote)


def make_report(
    agent_id: str,
    agent_name: str,
    events: Sequence[Event],
    place: Place | None,
    now: Moment,
    *,
    remote: bool = False,
) -> Report:
    """Date the events, and replace each one's folder with what may be stored of it."""
    projects = {
        folder: find_project(folder, remote=remote) for folder in {e.folder for e in events}
    }
    process_time, dated = processes.process_time(), []
    for event in events:
        project, checkout = projects[event.folder]
        dated.append(
            event._replace(
                awake=now.awake,
                process_time=process_time,
                folder="",
                project=project,
                checkout=checkout,
            )
        )
    return Report(agent_id, agent_name, usable_time(now.time), tuple(dated), place)


class Delivery(Enum):
    WITH_HUB = auto()  # it is in the inbox, and the hub will apply it
    WAITING = auto()  # it is in the inbox, and no hub will
    UNWRITTEN = auto()


def leave(home: Path, report: Report) -> Delivery:
    """Put the report in the inbox, and wake the hub."""
    if report.place and report.place.process:
        lifelines.forget_released(home, report.place.process)
    try:
        waiting = Inbox(home).put(report.at, jsontext.encode(codec.to_json(report)))
    except OSError:
        return Delivery.UNWRITTEN
    address = running_hub(home)
    if address is None or address.version != __version__:
        return Delivery.WAITING
    send_datagram(address)
    return Delivery.WITH_HUB if waiting <= HUB_BACKLOG else Delivery.WAITING


def may_be_answered(home: Path, report: Report) -> bool:
    """Return whether the report asks for a permission, and the user answers those from the pet."""
    is_request = report.events[-1].kind == EventKind.PERMISSION_REQUEST
    return is_request and read_preferences(home).get("answer_permissions") is True
