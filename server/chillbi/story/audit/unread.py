"""Files that look like part of the story, and that nothing reads."""

import re
from collections.abc import Collection, Iterator
from contextlib import suppress

from chillbi.errors import Refusal
from chillbi.story.book.parser import Book
from chillbi.story.findings import StoryFinding
from chillbi.story.folder import PRIVATE, files_under
from chillbi.story.project import BOOK_NAME, OPENING_NAME, PROMPT_NAME, Project, plain_name
from chillbi.story.start_sets import BUILD, SET_FOLDERS, folders
from chillbi.story.text import fold

MAX_OPENED = 200

_SKIPPED = (PRIVATE, ".git", "__MACOSX", "exports", "node_modules")
_BOOK = re.compile(BOOK_NAME)
_PLACES = {
    PROMPT_NAME: "A main prompt is build/integrated-prompt{,-safe,-unsafe}.md.",
    OPENING_NAME: "An opening is in build/ or start-sets/<id>/.",
}


def unread_files(
    project: Project, read: Collection[str], has_entries: bool
) -> Iterator[StoryFinding]:
    """Yield the misplaced files. A misplaced book is an error if the books in use are empty."""
    # A compiled copy of a set is not read while the set itself is there.
    copies = tuple(
        f"{SET_FOLDERS[1]}/{n}/"
        for n, at in folders(project).items()
        if at != f"{SET_FOLDERS[1]}/{n}"
    )
    known, opened = set(map(fold, read)), 0
    for file in files_under(project.root, _SKIPPED):
        base = file.rpartition("/")[2]
        name = plain_name(base)
        if not (name or has_entries) and _BOOK.search(plain_name(f"{base}.md") or ""):
            message = "This is not read. Save it as Markdown, or pass JSON to merge_lorebook."
            yield StoryFinding("unread_file", "error", message, 1, file)
        is_twin = fold(file) in known and file not in read and _is_same(project, file, read)
        if not name or file in read or is_twin or file.startswith(copies) or "/._" in f"/{file}":
            continue
        opened += 1
        is_suspect = opened <= MAX_OPENED and (not has_entries or file.startswith(f"{BUILD}/"))
        if _BOOK.search(name) or (is_suspect and _is_book(project, file)):
            message = "This is not read. A book is build/keyword-book{,-safe,-unsafe}.md."
            yield StoryFinding(
                "unread_file", "warning" if has_entries else "error", message, 1, file
            )
        for pattern, place in _PLACES.items():
            if re.search(pattern, name):
                yield StoryFinding("unread_file", "warning", f"This is not read. {place}", 1, file)


def _is_same(project: Project, file: str, read: Collection[str]) -> bool:
    """Return whether the file is one that was read under another letter case, as on Windows."""
    twins = (project.root / each for each in read if fold(each) == fold(file))
    return any(twin.exists() and twin.samefile(project.root / file) for twin in twins)


def _is_book(project: Project, file: str) -> bool:
    with suppress(Refusal):
        return bool(Book(project.text(file)).entries)
    return False
