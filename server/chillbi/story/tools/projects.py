"""Projects, and the backups of what tools replaced or deleted."""

from typing import Annotated

from chillbi.core.context import Context
from chillbi.errors import Refusal
from chillbi.jsontext import Json
from chillbi.mcp.arguments import Arg
from chillbi.mcp.registry import Toolset
from chillbi.story import forms, limits, start_sets
from chillbi.story.exchange.export_files import place_of, restore_export
from chillbi.story.markup import first_heading
from chillbi.story.names import find
from chillbi.story.play.contract import read_contract
from chillbi.story.play.sessions import session_names
from chillbi.story.project import STORY, Project
from chillbi.story.text import HANGUL, clean
from chillbi.story.tools.common import (
    MAX_LINE,
    MAX_TEXT,
    LanguageArg,
    NewNameArg,
    VariantArg,
    allowed_path,
    current,
    library_of,
    require_text,
)

toolset = Toolset()

MAX_LISTED_BACKUPS = 50
NameArg = Annotated[str, Arg("A name from list_projects.")]


def summary(project: Project) -> Json:
    return {"project": project.name, "title": project.title, "path": str(project.root)}


@toolset.tool("Create a project")
def create_project(
    ctx: Context,
    title: Annotated[str, Arg("The story's title.", max_length=MAX_LINE)],
    premise: Annotated[str, Arg("Where, when, and what is at stake.", max_length=MAX_TEXT)],
    project_name: NewNameArg = None,
) -> Json:
    """Start a story with the main prompt's template in the premise's language, and open it."""
    require_text(title=title)
    korean = HANGUL.search(clean(title + premise))
    texts = forms.blank_project(title, premise, "ko" if korean else "en")
    library = library_of(ctx)
    with library.lock():
        project = library.create(title, project_name, {f: t.encode() for f, t in texts.items()})
    return summary(project) | {"next_step": "Fill the blanks of get_prompt, then update_prompt."}


@toolset.tool("Create the sample project")
def create_sample_project(
    ctx: Context, language: LanguageArg = None, project_name: NewNameArg = None
) -> Json:
    """Copy a small finished story, the pet's office comedy, to read or play, and open it."""
    files, library = forms.sample_project(language or ctx.language), library_of(ctx)
    title = first_heading(files[STORY].decode()) or ""
    with library.lock():
        return summary(library.create(title, project_name, files))


@toolset.tool("List projects", read_only=True)
def list_projects(ctx: Context) -> Json:
    """The projects in the stories folder, and which one is current."""
    library = library_of(ctx)
    projects = [summary(Project(library.root / name)) for name in library.names()]
    return {"folder": str(library.root), "current": library.current_name(), "projects": projects}


@toolset.tool("Switch project", idempotent=True)
def switch_project(ctx: Context, project_name: NameArg) -> Json:
    """Make a project the current one, which all other story tools work on."""
    library = library_of(ctx)
    with library.lock():
        return summary(library.switch(library.find(project_name)))


@toolset.tool("Describe the project", read_only=True)
def describe_project(ctx: Context, variant: VariantArg = None) -> Json:
    """The current project's sizes, start sets, sessions, and the output rules its prompt states."""
    project, spec = current(ctx), library_of(ctx).spec
    book = project.book(variant)
    files = {
        "main_prompt": project.prompt_file(variant),
        **{
            kind: start_sets.opening_file(project, part) for part, kind in start_sets.LIMITS.items()
        },
    }
    return summary(project) | {
        "variant": project.choose(variant),
        "variants": project.variants(),
        **{
            kind: {
                "file": project.locate(file),
                **limits.measure_file(spec, kind, project.text(file)),
            }
            for kind, file in files.items()
        },
        "entries": len(book.entries),
        "shortcuts": len(book.shortcuts),
        "start_sets": [each.id for each in start_sets.list_sets(project)],
        "sessions": session_names(project),
        "contract": read_contract(project.text(files["main_prompt"])).rules(),
    }


@toolset.tool("Reload the project", read_only=True)
def reload_project(ctx: Context, variant: VariantArg = None) -> Json:
    """Describe the project after edits by hand. Every tool reads the files afresh anyway."""
    return describe_project(ctx, variant)


@toolset.tool("Delete a project", destructive=True)
def delete_project(
    ctx: Context,
    project_name: NameArg,
    confirm: Annotated[bool, Arg("True, once the user has agreed.")] = False,
) -> Json:
    """Move a project to the trash, from which restore_backup brings it back."""
    library = library_of(ctx)
    with library.lock():
        project = library.find(project_name)
        if not confirm:
            raise Refusal(f"Ask the user, then pass confirm=true to delete {project.name}.")
        return {"deleted": project.name, "backup": library.delete(project, ctx.clock.now())}


@toolset.tool("List backups", read_only=True)
def list_backups(ctx: Context) -> Json:
    """Earlier versions of the current project's files, newest first, and deleted projects."""
    library, backups = library_of(ctx), []
    if library.current_name():
        project = library.current()
        newest = project.backups()[:MAX_LISTED_BACKUPS]
        backups = [{"backup": each, "files": _files_in(project, each)} for each in newest]
    return {"backups": backups, "deleted_projects": library.deleted()}


@toolset.tool("Restore a backup", destructive=True)
def restore_backup(
    ctx: Context, backup: Annotated[str, Arg("An id from list_backups, a save or a delete.")]
) -> Json:
    """Put back a deleted project, or whole files as they were. What they replace is kept too."""
    library = library_of(ctx)
    with library.lock():
        if "/" in backup:
            return summary(library.undelete(find(backup, library.deleted(), "deleted project")))
        project = library.current()
        backup = find(backup, project.backups(), "backup")
        now = ctx.clock.now()
        if (place := place_of(project, backup)) is None:
            undo = project.restore(backup, now)
        else:
            undo = restore_export(library, project, backup, allowed_path(ctx, place), now)
        return {"project": project.name, "restored": _files_in(project, backup), "backup": undo}


def _files_in(project: Project, backup: str) -> list[str]:
    place = place_of(project, backup)
    return project.backup_files(backup) if place is None else [place]
