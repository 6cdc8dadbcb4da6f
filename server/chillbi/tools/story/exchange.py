"""Import and export."""

import os
from pathlib import Path
from typing import Annotated

from chillbi.errors import Refusal, quoted
from chillbi.jsontext import Json
from chillbi.mcp.registry import Arg, Toolset
from chillbi.story.exchange import SUFFIXES, Format, read_story, write_story
from chillbi.story.exchange.parcel import MAX_BYTES
from chillbi.story.folder import PRIVATE, write_file
from chillbi.story.text import fold, read_limited
from chillbi.tools.context import Context
from chillbi.tools.story.common import NewNameArg, VariantArg, editing, library_of, require_text
from chillbi.tools.story.projects import summary

toolset = Toolset()

MAX_NOTES = 100
PathArg = Annotated[str, Arg("Absolute, or relative to the stories folder.", max_length=4096)]


@toolset.tool("Import a story")
def import_story(ctx: Context, path: PathArg, project_name: NewNameArg = None) -> Json:
    """Make a new project, and open it, from a project zip or folder, a Markdown export, a keyword
    book, a Character Card (JSON, PNG, CHARX) or a SillyTavern World Info book."""
    parcel, library = read_story(_allowed(ctx, path), ctx.language), library_of(ctx)
    with library.lock():
        project = library.create(parcel.title, project_name, parcel.files)
    notes = parcel.notes[:MAX_NOTES]
    if more := len(parcel.notes) - len(notes):
        notes.append(f"And {more} more.")
    outcome = {"format": parcel.format, "notes": notes, "next_step": "Call audit_project."}
    return summary(project) | outcome


@toolset.tool("Export the story")
def export_story(
    ctx: Context,
    path: PathArg,
    format: Annotated[Format, Arg("A card is a PNG if the path ends in .png, else JSON.")],
    overwrite: Annotated[bool, Arg("Whether an existing file may be replaced.")] = False,
    variant: VariantArg = None,
) -> Json:
    """Write the current project to one file. A zip and Markdown hold every variant."""
    target = _allowed(ctx, path)
    if (suffix := target.suffix.lower()) not in SUFFIXES[format]:
        raise Refusal(f"The path of a {format} export ends in {' or '.join(SUFFIXES[format])}.")
    with editing(ctx) as project:
        if target.exists() and not overwrite:
            raise Refusal(f"{target} exists. Choose another path, or pass overwrite=true.")
        data, notes = write_story(project, format, suffix, variant)
        old = {f"exports/{target.name}": read_limited(target, MAX_BYTES)} if target.exists() else {}
        backup = project.keep(old, ctx.clock.now())
        write_file(target, data)
    where = {"project": project.name, "path": str(target), "format": format}
    return where | {"bytes": len(data), "notes": notes, "backup": backup}


def _allowed(ctx: Context, path: str) -> Path:
    require_text(path=path)
    if "\0" in path:
        raise Refusal("`path` holds a NUL character.")
    root = library_of(ctx).root
    wanted = Path(os.path.abspath(root / os.path.expanduser(path)))
    if not ctx.remote:
        return wanted
    # As written first, since on Windows merely resolving a network path contacts its host.
    if wanted.is_relative_to(root):
        real, real_root = Path(os.path.realpath(wanted)), os.path.realpath(root)
        if real.is_relative_to(real_root):
            parts = real.relative_to(real_root).parts
            if PRIVATE not in (fold(part).rstrip(". ") for part in parts):
                return real
    raise Refusal(f"Over HTTP, a path must be under the stories folder, and {quoted(path)} is not.")
