"""`push.json`, which holds the secret URL, and `push-record.json`, which says what was sent."""

from pathlib import Path
from typing import Literal, NamedTuple

from chillbi import jsontext
from chillbi.errors import Refusal
from chillbi.system import files
from chillbi.system.home import make_private_folder

PUSH_FILE = "push.json"
RECORD_FILE = "push-record.json"
_REMEMBERED = 300  # sessions

PushFormat = Literal["text", "json"]


class PushSettings(NamedTuple):
    url: str
    after: int  # seconds that the user must have been idle
    format: PushFormat
    since: float  # when pushes were turned on
    # These two come from the shell that ran `chillbi push`, since the pusher inherits neither.
    proxy: str = ""
    certificates: str = ""


class PushRecord(NamedTuple):
    handled: dict[str, float]  # by session, the `identity` of what was last sent or dropped
    tried_at: float = 0
    failure: str = ""  # why that try failed, in words that hold no part of the URL


def read_settings(home: Path) -> PushSettings | None:
    """Return the settings, or None if pushes are off. A damaged file is refused."""
    if not (home / PUSH_FILE).exists():
        return None
    stored = files.read_object(home / PUSH_FILE)
    types = {"url": str, "after": int, "since": int | float, "proxy": str, "certificates": str}
    fits = all(isinstance(stored.get(key), kind) for key, kind in types.items())
    if not fits or stored.get("format") not in ("text", "json"):
        raise Refusal(f"{home / PUSH_FILE} is damaged. Run `chillbi push URL` again.")
    return PushSettings(*(stored[key] for key in PushSettings._fields))


def save_settings(home: Path, settings: PushSettings) -> None:
    make_private_folder(home)
    files.write_atomic(home / PUSH_FILE, jsontext.encode(settings._asdict()))


def read_record(home: Path) -> PushRecord:
    stored = files.read_object(home / RECORD_FILE)
    handled, tried_at = stored.get("handled"), stored.get("tried_at")
    times = handled.items() if isinstance(handled, dict) else ()
    return PushRecord(
        {name: at for name, at in times if isinstance(at, int | float)},
        tried_at if isinstance(tried_at, int | float) else 0,
        str(stored.get("failure", "")),
    )


def note_handled(home: Path, session_id: str, identity: float | None) -> None:
    """Record that a session's occurrence was sent or dropped. None takes that back."""
    record = read_record(home)
    handled = [each for each in record.handled.items() if each[0] != session_id]
    if identity is not None:
        handled.append((session_id, identity))
    _save_record(home, record._replace(handled=dict(handled[-_REMEMBERED:])))


def note_outcome(home: Path, at: float, failure: str) -> None:
    _save_record(home, read_record(home)._replace(tried_at=at, failure=failure))


def _save_record(home: Path, record: PushRecord) -> None:
    files.write_atomic(home / RECORD_FILE, jsontext.encode(record._asdict()), sync=False)
