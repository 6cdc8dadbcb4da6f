"""The main prompt, the opening, and the author's notes."""

from typing import Annotated, Literal

from chillbi.core.context import Context
from chillbi.errors import Refusal
from chillbi.jsontext import Json
from chillbi.mcp.arguments import Arg
from chillbi.mcp.registry import Toolset
from chillbi.story import limits, sections, start_sets
from chillbi.story.project import CHARACTERS, STORY, VARIANTS, Project, Variant, prompt_file
from chillbi.story.spec import CrackSpec
from chillbi.story.start_sets import PROLOGUE, START_PROMPT
from chillbi.story.text import clean, utf16_length
from chillbi.story.tools.common import (
    MAX_TEXT,
    VariantArg,
    Variants,
    current,
    editing,
    encoding_notes,
    library_of,
)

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
    ctx: Context,
    target: TargetArg = "main",
    variant: VariantArg = None,
    start_set: SetArg = None,
    section: Annotated[str | None, Arg("Only the section with this heading.")] = None,
) -> Json:
    """A text of the current project, with the whole text's size and limit."""
    project = current(ctx)
    file, text = _read(project, target, variant, start_set)
    content = text if section is None else sections.find_section(text, section).text
    where = {"project": project.name, "target": target, "file": project.locate(file)}
    size = _size(library_of(ctx).spec, target, text)
    return where | {"content": content} | size | encoding_notes(project)


@toolset.tool("List a prompt's sections", read_only=True)
def list_prompt_sections(
    ctx: Context, target: TargetArg = "main", variant: VariantArg = None, start_set: SetArg = None
) -> Json:
    """A text's headings and the size of each section, which includes its subsections."""
    project = current(ctx)
    file, text = _read(project, target, variant, start_set)
    listed = [
        {
            "section": each.name,
            "level": each.level,
            "line": each.start + 1,
            "chars": utf16_length(each.text),
        }
        for each in sections.list_sections(text)
    ]
    where = {"project": project.name, "target": target, "file": project.locate(file)}
    return where | {"sections": listed} | _size(library_of(ctx).spec, target, text)


@toolset.tool("Save a prompt", destructive=True, idempotent=True)
def update_prompt(
    ctx: Context,
    content: Annotated[str, Arg("The whole new text, or the section's.", max_length=MAX_TEXT)],
    target: TargetArg = "main",
    variant: Annotated[
        Variants | None, Arg("If omitted: the first that the project has. `both`: safe and unsafe.")
    ] = None,
    start_set: SetArg = None,
    section: Annotated[
        str | None,
        Arg(
            "Replace only what is under this heading. Begin `content` with a heading to rename "
            "or add the section; empty `content` deletes it."
        ),
    ] = None,
) -> Json:
    """Replace a text, or one section of it. It is saved even if too long: then `alert` says how
    to shorten it."""
    if start_set is not None and target not in _PARTS:
        raise Refusal(f"With `start_set`, `target` must be {' or '.join(_PARTS)}.")
    spec, now = library_of(ctx).spec, ctx.clock.now()

    def new_text(project: Project, of: Variant | None) -> str:
        if section is None:
            return clean(content)
        file, old = _read(project, target, of, start_set)
        try:
            return sections.put_section(old, section, clean(content))
        except Refusal as refusal:
            raise Refusal(f"Nothing was saved. In {file}: {refusal.reason}") from None

    with editing(ctx) as project:
        if target in _PARTS:
            text = new_text(project, None)
            file, backup = start_sets.save_part(project, _PARTS[target], text, start_set, now)
            texts = {file: text}
        else:
            texts = {
                _NOTES.get(target) or prompt_file(project.choose(each)): new_text(project, each)
                for each in _variants(project, variant, is_whole=section is None)
            }
            backup = project.save_texts(texts, now)
    files = list(map(project.locate, texts))
    where = {"project": project.name, "target": target, "file": files[0], "files": files}
    return where | {"backup": backup} | _size(spec, target, max(texts.values(), key=utf16_length))


def _variants(
    project: Project, variant: Variants | None, *, is_whole: bool
) -> list[Variant | None]:
    """Return the variants to save. With `both`, a whole text makes safe and unsafe if missing."""
    if variant != "both":
        return [variant]
    having = [each for each in VARIANTS if project.has(prompt_file(each))]
    wanted = {*having, "safe", "unsafe"} if is_whole and "default" not in having else having
    return [each for each in VARIANTS if each in wanted] or [None]


def _read(
    project: Project, target: Target, variant: Variant | None, start_set: str | None
) -> tuple[str, str]:
    """Return a target's file and its text."""
    if target == "main":
        return project.prompt_file(variant), project.main_prompt(variant)
    file = _NOTES.get(target) or start_sets.opening_file(project, _PARTS[target], start_set)
    return file, project.text(file)


def _size(spec: CrackSpec, target: Target, text: str) -> Json:
    if target in _LIMITS:
        return limits.measure_file(spec, _LIMITS[target], text)
    no_limit = {"limit": None, "over_by": 0, "needs_compression": False, "alert": None}
    return {"chars": utf16_length(text.rstrip("\n")), **no_limit}
