"""What the story tools share: the way to the current project, and common arguments."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated, Literal
from weakref import WeakKeyDictionary

from chillbi.core.context import Context
from chillbi.errors import Refusal
from chillbi.mcp.arguments import Arg
from chillbi.store.preferences import Language
from chillbi.story.library import Library
from chillbi.story.project import Project, Variant

MAX_TEXT = 200_000
MAX_LINE = 500

VariantArg = Annotated[Variant | None, Arg("If omitted: the first that the project has.")]
Variants = Literal[Variant, "both"]
LanguageArg = Annotated[Language | None, Arg("If omitted: the pet's language.")]
SessionArg = Annotated[str, Arg("The name given to start_session.")]
NewNameArg = Annotated[str | None, Arg("The new folder's name. If omitted: from the title.")]

_LIBRARIES: WeakKeyDictionary[Context, Library] = WeakKeyDictionary()


def library_of(ctx: Context) -> Library:
    if ctx not in _LIBRARIES:
        _LIBRARIES.setdefault(ctx, Library(ctx.home))
    return _LIBRARIES[ctx]


def current(ctx: Context) -> Project:
    return library_of(ctx).current()


@contextmanager
def editing(ctx: Context) -> Iterator[Project]:
    with library_of(ctx).lock():
        yield current(ctx)


def require_text(**arguments: str) -> None:
    for name, text in arguments.items():
        if not text.strip():
            raise Refusal(f"`{name}` is blank.")
