"""A project as one Markdown file: each text file is a heading and a code block."""

import re
from collections.abc import Collection

from chillbi.errors import Refusal, quoted
from chillbi.story.exchange.foreign_json import listed
from chillbi.story.exchange.imported import (
    PICTURE_FILE,
    RECORD_FILE,
    check_paths,
    encoded,
)
from chillbi.story.exchange.story_files import (
    NO_STORY,
    OutgoingProject,
    is_story_file,
    left_out_notes,
    marks_a_story,
)
from chillbi.story.markup import HEADING, fenced, fenced_lines, fences
from chillbi.story.text import clean

VERSION = 1
_MARK = re.compile(r"^<!-- chillbi-story (\d+) -->", re.M)


def is_bundle(text: str) -> bool:
    return bool(_MARK.search(clean(text[:2000])))


def pack(project: OutgoingProject, files: Collection[str]) -> tuple[bytes, list[str]]:
    parts = [f"<!-- chillbi-story {VERSION} -->\n# {project.title}"]
    for file in sorted(files, key=lambda file: ("/" in file, file == RECORD_FILE)):
        if file != PICTURE_FILE:
            label = "json" if file == RECORD_FILE else "markdown"
            parts.append(f"## {file}\n\n{fenced(project.text(file), label)}")
    notes = [f"Left out, but in a zip: {listed([PICTURE_FILE])}."] if PICTURE_FILE in files else []
    return ("\n\n".join(parts) + "\n").encode(), notes


def unpack(raw: str) -> tuple[dict[str, bytes], list[str]]:
    """Return the story's files, and a note on any others."""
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
    if not any(marks_a_story(file) for file, _ in found):
        raise Refusal(f"The Markdown export holds no project: {NO_STORY}.")
    files = encoded({file: content for file, content in found if is_story_file(file)})
    return files, left_out_notes(dict(found))


def stray_text_notes(raw: str) -> list[str]:
    """Return a note on text that someone added between the code blocks."""
    lines = clean(raw).split("\n")
    code = fenced_lines(lines)
    outside = ((at + 1, line) for at, line in enumerate(lines) if at not in code and line.strip())
    stray = [str(n) for n, line in outside if not (HEADING.match(line) or _MARK.match(line))]
    return (
        [f"Lines outside the code blocks are left out: {', '.join(stray[:50])}."] if stray else []
    )
