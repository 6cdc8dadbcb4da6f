"""Scene checks: lines of input, and the entries that each should load beside the real HUD."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from chillbi.errors import quoted
from chillbi.story import start_sets
from chillbi.story.book import syntax
from chillbi.story.markup import HEADING
from chillbi.story.names import lookup
from chillbi.story.play.activation import Matcher, Selection
from chillbi.story.play.hud import opening_text, read_hud
from chillbi.story.project import Project, Variant
from chillbi.story.spec import CrackSpec

ARROW = "=>"
MAX_SCENES = 200

_COMMENT_LINES = re.compile(r"^<!--(?:(?!<!--).)*?-->", re.M | re.S)


class SceneCheck(NamedTuple):
    input: str
    expect: list[str]  # titles
    line: int = 0  # in the file, from 1


class SceneResult(NamedTuple):
    scene: SceneCheck
    selection: Selection
    problems: list[str]


def read_scenes(text: str) -> tuple[list[SceneCheck], list[int]]:
    """Return the scenes, and the numbers of lines that are no scene, heading or comment."""
    scenes, unread = [], []
    text = _COMMENT_LINES.sub(lambda comment: "\n" * comment[0].count("\n"), text)
    for number, whole in enumerate(text.split("\n"), 1):
        line = syntax.without_comments(whole).replace("\u00a0", " ").strip()
        said, _, titles = line.removeprefix("- ").removeprefix("* ").rpartition(ARROW)
        if said.strip() and not HEADING.match(line):
            scenes.append(SceneCheck(syntax.read_line(said), syntax.read_titles(titles), number))
        elif line and not HEADING.match(line):
            unread.append(number)
    return scenes, unread


def write_scene(scene: SceneCheck) -> str:
    titles = (
        syntax.quote(title).replace(">", "\\u003e")
        if ARROW in title
        else syntax.write_keywords([title])
        for title in scene.expect
    )
    return f"- {syntax.write_line(scene.input)} {ARROW} {', '.join(titles)}".rstrip()


def with_title(text: str, old: str, new: str, *, keep_old: bool) -> str:
    """Rename an entry in the file's text. `keep_old` if another variant keeps the old title."""
    lines = text.split("\n")
    for scene in read_scenes(text)[0]:
        if named := lookup(old, scene.expect):
            titles = [
                t for t in scene.expect for t in ([t] if t != named else [t] * keep_old + [new])
            ]
            lines[scene.line - 1] = write_scene(scene._replace(expect=titles))
    return "\n".join(lines)


def real_hud(project: Project, spec: CrackSpec, variant: Variant | None) -> str:
    """Return the text that the HUD adds to the keyword scan, after the chosen opening."""
    hud = read_hud(project.text(project.prompt_file(variant)))
    if not hud or not is_hud_scanned(spec):
        return ""
    return opening_text(hud, project.text(start_sets.opening_file(project, start_sets.PROLOGUE)))


def is_hud_scanned(spec: CrackSpec) -> bool:
    return spec.flag("keyword.scan_hud") and spec.number("keyword.scan_messages") > 0


def check_scenes(
    project: Project,
    spec: CrackSpec,
    variant: Variant | None,
    scenes: Sequence[SceneCheck],
    hud: str,
) -> Iterator[SceneResult]:
    """Yield each scene's result. An entry that only another variant has is not expected."""
    entries = project.book(variant).entries
    matcher, titles = Matcher(spec, entries), [entry.title for entry in entries]
    anywhere = [e.title for v in project.books_in_use().values() for e in project.book(v).entries]
    for scene in scenes:
        selection = matcher.select(scene.input, [hud])
        loaded, dropped = ([each.entry.title for each in part] for part in selection)
        problems = []
        for wanted in scene.expect:
            if (title := lookup(wanted, titles)) is None:
                problems += [f"There is no entry {quoted(wanted)}."] * (
                    not lookup(wanted, anywhere)
                )
            elif title in dropped:
                winners = ", ".join(map(quoted, loaded))
                problems.append(f"{quoted(title)} fires, but {winners} fill the slots.")
            elif title not in loaded:
                problems.append(f"No keyword of {quoted(title)} is in the input or the HUD.")
        yield SceneResult(scene, selection, problems)
