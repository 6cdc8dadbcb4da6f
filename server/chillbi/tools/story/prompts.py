"""The main prompt, the opening, and the author's notes."""

from typing import Annotated, Literal

from chillbi.errors import Refusal
from chillbi.jsontext import Json
from chillbi.mcp.registry import Arg, Toolset
from chillbi.story import limits, start_sets
from chillbi.story.project import CHARACTERS, STORY, prompt_file
from chillbi.story.spec import Spec
from chillbi.story.start_sets import PROLOGUE, START_PROMPT
from chillbi.story.text import clean, units
from chillbi.tools.context import Context
from chillbi.tools.story.common import MAX_TEXT, VariantArg, current, editing, library_of

toolset = Toolset()

Target = Literal["main", "prologue", "opening_situation", "story", "characters"]
TargetArg = Annotated[
    Target, Arg("opening_situation is the start prompt. story and characters are private notes.")
]
SetArg = Annotated[str | None, Arg("For an opening's text. If omitted: the chosen start set.")]

_PARTS = {"prologue": PROLOGUE, "opening_situation": START_PROMPT}
_NOTES = {"story": STORY, "characters": CHARACTERS}
_LIMITS = {"main": "main_prompt", "prologue": "prologue", "opening_situation": "start_prompt"}


@toolset.tool("Get a prompt", read_only=True)
def get_prompt(
    ctx: Context, target: TargetArg = "main", variant: VariantArg = None, start_set: SetArg = None
) -> Json:
    """A text of the current project, with its size and limit."""
    project = current(ctx)
    if target in _PARTS:
        file = start_sets.opening_file(project, _PARTS[target], start_set)
    else:
        file = _NOTES.get(target) or project.prompt_file(variant)
    text = project.main_prompt(variant) if target == "main" else project.text(file)
    where = {"project": project.name, "target": target, "file": file}
    return where | {"content": text} | _size(library_of(ctx).spec, target, text)


@toolset.tool("Save a prompt", idempotent=True)
def update_prompt(
    ctx: Context,
    content: Annotated[str, Arg("The whole new text.", max_length=MAX_TEXT)],
    target: TargetArg = "main",
    variant: VariantArg = None,
    start_set: SetArg = None,
) -> Json:
    """Replace a text. It is saved even if too long: then `alert` says how to shorten it."""
    if start_set is not None and target not in _PARTS:
        raise Refusal(f"With `start_set`, `target` must be {' or '.join(_PARTS)}.")
    size, now = _size(library_of(ctx).spec, target, clean(content)), ctx.clock.now()
    with editing(ctx) as project:
        if target in _PARTS:
            file, backup = start_sets.save_part(project, _PARTS[target], content, start_set, now)
        else:
            file = _NOTES.get(target) or prompt_file(project.choose(variant))
            backup = project.save_texts({file: content}, now)
    return {"project": project.name, "target": target, "file": file, "backup": backup} | size


def _size(spec: Spec, target: Target, text: str) -> Json:
    if target in _LIMITS:
        return limits.measure_file(spec, _LIMITS[target], text)
    no_limit = {"limit": None, "over_by": 0, "needs_compression": False, "alert": None}
    return {"chars": units(text.rstrip("\n")), **no_limit}
