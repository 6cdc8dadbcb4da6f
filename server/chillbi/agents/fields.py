"""Reading the nested fields of a payload, and a shell command's result."""

from chillbi.jsontext import Json
from chillbi.rules.sessions.session import Event


def part(value: Json, *names: str) -> Json:
    """The object under these names, or an empty one."""
    for name in names:
        value = found if isinstance(found := value.get(name), dict) else {}
    return value


def string(value: object) -> str:
    return value if isinstance(value, str) else ""


def with_exit_code(event: Event, code: object) -> Event:
    """A shell command's end as its exit code tells it. Without one it is no test result."""
    if isinstance(code, bool) or not isinstance(code, int):
        return event._replace(test="")
    return event._replace(name="PostToolUseFailure" if code else "PostToolUse")


def is_shell_end(event: Event) -> bool:
    return event.name.startswith("PostToolUse") and event.work in ("running", "testing")
