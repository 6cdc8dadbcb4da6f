"""Scene checks: which entries a line of input loads, without playing a turn."""

from typing import Annotated, TypedDict

from chillbi.core.context import Context
from chillbi.errors import Refusal
from chillbi.jsontext import Json
from chillbi.mcp.arguments import Arg
from chillbi.mcp.registry import Toolset
from chillbi.story import scenes as checks
from chillbi.story.project import SCENES, Project, Variant
from chillbi.story.scenes import MAX_SCENES, Scene
from chillbi.story.spec import Spec
from chillbi.story.tools.common import (
    MAX_TEXT,
    VariantArg,
    current,
    editing,
    library_of,
    require_text,
)

toolset = Toolset()


class NewScene(TypedDict):
    input: Annotated[str, Arg("A line that a player might type.", max_length=2000)]
    expect: Annotated[list[str], Arg("Titles of the entries that should load.", max_items=20)]


@toolset.tool("Check scenes", read_only=True)
def check_scenes(
    ctx: Context,
    scenes: Annotated[
        list[NewScene] | None, Arg("If omitted: the saved ones.", max_items=MAX_SCENES)
    ] = None,
    hud: Annotated[
        str | None,
        Arg("A HUD from later in the story. If omitted: the opening's.", max_length=MAX_TEXT),
    ] = None,
    variant: VariantArg = None,
) -> Json:
    """Whether each input loads the entries that it should, beside those that the HUD fires."""
    project = current(ctx)
    given, unread = (_scenes(scenes), []) if scenes else checks.read_scenes(project.text(SCENES))
    if unread or len(given) > MAX_SCENES:
        line = unread[0] if unread else given[MAX_SCENES].line
        raise Refusal(f"{SCENES}, line {line}: it takes {MAX_SCENES} lines of `- input => Title`.")
    if not given:
        raise Refusal("There are no scenes. Pass `scenes`, or save some with update_scenes.")
    return _checked(project, library_of(ctx).spec, variant, given, hud)


@toolset.tool("Save scenes", idempotent=True)
def update_scenes(
    ctx: Context,
    scenes: Annotated[list[NewScene], Arg("The whole list.", max_items=MAX_SCENES)],
) -> Json:
    """Replace the saved scenes, which every audit then checks, and check them now."""
    given = _scenes(scenes)
    text = "".join(f"{checks.write_scene(scene)}\n" for scene in given)
    with editing(ctx) as project:
        checked = _checked(project, library_of(ctx).spec, None, given, None)
        backup = project.save_texts({SCENES: text}, ctx.clock.now())
    return checked | {"file": project.locate(SCENES), "backup": backup}


def _scenes(given: list[NewScene]) -> list[Scene]:
    for each in given:
        require_text(input=each["input"])
    return [Scene(each["input"], each["expect"]) for each in given]


def _checked(
    project: Project, spec: Spec, variant: Variant | None, scenes: list[Scene], hud: str | None
) -> Json:
    hud = checks.real_hud(project, spec, variant) if hud is None else hud
    results = [
        {"input": scene.input, "expect": scene.expect, "passed": not problems, "problems": problems}
        | selection.to_json()
        for scene, selection, problems in checks.check_scenes(project, spec, variant, scenes, hud)
    ]
    verdict = {"passed": all(each["passed"] for each in results), "hud": hud, "scenes": results}
    return {"project": project.name, "variant": project.choose(variant)} | verdict
