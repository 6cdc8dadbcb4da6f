"""Start sets: the openings that a player chooses between."""

from typing import Annotated

from chillbi.core.context import Context
from chillbi.jsontext import Json
from chillbi.mcp.arguments import Arg
from chillbi.mcp.registry import Toolset
from chillbi.story import limits, start_sets
from chillbi.story.project import Project
from chillbi.story.spec import CrackSpec
from chillbi.story.start_sets import LIMITS, StartSet
from chillbi.story.tools.common import MAX_LINE, MAX_TEXT, current, editing, library_of

toolset = Toolset()

SetId = Annotated[str, Arg("The start set's id.")]


@toolset.tool("List start sets", read_only=True)
def list_start_sets(ctx: Context) -> Json:
    """The story's openings, and which one is chosen."""
    project = current(ctx)
    sets = [_heading(each) for each in start_sets.list_sets(project)]
    return {"start_sets": sets, "chosen": start_sets.chosen_set(project).id}


@toolset.tool("Get a start set", read_only=True)
def get_start_set(ctx: Context, start_set: SetId) -> Json:
    """An opening's prologue and start prompt, with their sizes."""
    project = current(ctx)
    found = start_sets.find_set(project, start_set)
    texts = {kind: project.text(found.file(part)) for part, kind in LIMITS.items()}
    return _heading(found) | texts | _sizes(library_of(ctx).spec, project, found)


@toolset.tool("Create a start set")
def create_start_set(
    ctx: Context,
    start_set: SetId,
    prologue: Annotated[str, Arg("The first message the player reads.", max_length=MAX_TEXT)] = "",
    start_prompt: Annotated[str, Arg("Hidden: sets up the first turn.", max_length=MAX_TEXT)] = "",
    title: Annotated[str, Arg("As the player sees it.", max_length=MAX_LINE)] = "",
) -> Json:
    """Add an opening. Change it later with update_prompt, and choose it with use_start_set."""
    spec, texts = library_of(ctx).spec, [prologue, start_prompt]
    with editing(ctx) as project:
        made = start_sets.create_set(project, start_set, title.strip(), texts, ctx.clock.now())
        return {"project": project.name} | _heading(made) | _sizes(spec, project, made)


@toolset.tool("Choose a start set", destructive=True, idempotent=True)
def use_start_set(ctx: Context, start_set: SetId) -> Json:
    """Make an opening the default, and copy it into build/."""
    with editing(ctx) as project:
        chosen = start_sets.find_set(project, start_set)
        backup = start_sets.use_set(project, chosen, ctx.clock.now())
    return {"project": project.name, "chosen": chosen.id, "backup": backup}


@toolset.tool("Delete a start set", destructive=True)
def delete_start_set(ctx: Context, start_set: SetId) -> Json:
    """Remove an opening. If it was the chosen one, the next takes its place."""
    with editing(ctx) as project:
        doomed = start_sets.find_set(project, start_set)
        backup = start_sets.delete_set(project, doomed, ctx.clock.now())
        chosen = start_sets.chosen_set(project).id
    return {"project": project.name, "deleted": doomed.id, "chosen": chosen, "backup": backup}


def _heading(start_set: StartSet) -> Json:
    return {name: value for name, value in start_set._asdict().items() if name != "folder"}


def _sizes(spec: CrackSpec, project: Project, start_set: StartSet) -> Json:
    sizes = {
        kind: limits.measure_file(spec, kind, project.text(start_set.file(part)))
        for part, kind in LIMITS.items()
    }
    alerts = [f"{kind}: {size['alert']}" for kind, size in sizes.items() if size["alert"]]
    return {"sizes": sizes, "needs_compression": bool(alerts), "alert": " ".join(alerts) or None}
