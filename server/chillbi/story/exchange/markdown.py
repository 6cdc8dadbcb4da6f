"""A project as one Markdown file: each text file is a heading and a code block."""

import re

from chillbi.errors import Refusal, quoted
from chillbi.story.exchange.foreign_json import listed
from chillbi.story.exchange.imported import (
    NOT_THE_STORY,
    RECORD_FILE,
    check_paths,
    encoded,
    is_story_file,
)
from chillbi.story.folder import files_under
from chillbi.story.markup import HEADING, fenced, fenced_lines, fences
from chillbi.story.project import (
    CHARACTERS,
    MARKERS,
    SCENES,
    STORY,
    VARIANTS,
    Project,
    book_file,
    plain_name,
)
from chillbi.story.text import clean

VERSION = 1
_MARK = re.compile(r"^<!-- chillbi-story (\d+) -->", re.M)


def is_bundle(text: str) -> bool:
    return bool(_MARK.search(clean(text[:2000])))


def pack(project: Project) -> tuple[bytes, list[str]]:
    everything = files_under(project.root, NOT_THE_STORY)
    # Another export may lie in the project's folder, so only its own layout is taken.
    named = set(map(project.locate, (STORY, CHARACTERS, SCENES, *map(book_file, VARIANTS))))
    in_layout = (f for f in everything if f in named or f.split("/")[0] in MARKERS)
    files = [file for file in in_layout if plain_name(file)]
    files += [RECORD_FILE] if RECORD_FILE in everything else []
    parts = [f"<!-- chillbi-story {VERSION} -->\n# {project.title}"]
    for file in sorted(files, key=lambda file: "/" in file):
        label = "json" if file == RECORD_FILE else "markdown"
        parts.append(f"## {file}\n\n{fenced(project.text(file), label)}")
    left = [file for file in everything if file not in files]
    notes = [f"Left out, but in a zip: {listed(left)}."] if left else []
    return ("\n\n".join(parts) + "\n").encode(), notes


def unpack(raw: str) -> dict[str, bytes]:
    text = clean(raw)
    if _MARK.findall(text)[0] != str(VERSION):
        raise Refusal("A newer Chillbi wrote this Markdown export. Upgrade to import it.")
    lines, found, previous_end = text.split("\n"), [], 0
    for block in fences(lines):
        titles = [line for line in lines[previous_end : block.first] if line.startswith("## ")]
        if not titles or block.last == len(lines):
            raise Refusal(
                f"The code block at line {block.first + 1} has no `## path` heading, or no end: "
                f"{quoted(block.text)}. Nothing was imported."
            )
        found.append((titles[-1][3:].strip(), block.text))
        previous_end = block.last
    check_paths((file for file, _ in found), "The Markdown export")
    if not any(file.split("/")[0] in MARKERS for file, _ in found):
        raise Refusal("The Markdown export holds no story.md, build/ or start-sets/.")
    return encoded({file: content for file, content in found if is_story_file(file)})


def stray_text_notes(raw: str) -> list[str]:
    """Return a note on text that someone added between the code blocks."""
    lines = clean(raw).split("\n")
    code = fenced_lines(lines)
    outside = ((at + 1, line) for at, line in enumerate(lines) if at not in code and line.strip())
    stray = [str(n) for n, line in outside if not (HEADING.match(line) or _MARK.match(line))]
    return (
        [f"Lines outside the code blocks are left out: {', '.join(stray[:50])}."] if stray else []
    )
