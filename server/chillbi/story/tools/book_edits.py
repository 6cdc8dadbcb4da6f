"""How a tool's edit reaches the book of one variant, or the books of all."""

from collections.abc import Callable, Mapping
from typing import Annotated

from chillbi.errors import Refusal
from chillbi.jsontext import Json
from chillbi.mcp.arguments import Arg
from chillbi.story.book.parser import Book
from chillbi.story.project import Project, book_file
from chillbi.story.tools.common import Variants

OwnVariant = Annotated[
    Variants | None, Arg("Gives this variant a book of its own; `both` edits every book.")
]


def edit_books(
    project: Project, variant: Variants | None, edit: Callable[[Book], Book]
) -> dict[str, Book]:
    """The edited books, by the file that each is to be saved in."""
    if variant != "both":
        file = book_file(variant) if variant else project.book_file(None)
        return {file: edit(project.book(variant))}
    books = {}
    for file, reader in project.books_in_use().items():
        try:
            books[file] = edit(project.book(reader))
        except Refusal as refusal:
            raise Refusal(f"No book was changed. In {file}: {refusal.reason}") from None
    return books


def first_book(project: Project, variant: Variants | None) -> Book:
    """The one that a result describes."""
    return project.book(None if variant == "both" else variant)


def save_books(
    project: Project, books: Mapping[str, Book], now: float, also: Mapping[str, bytes] | None = None
) -> Json:
    """With any other changes, in one save. A book that is left behind is named in `note`."""
    changes = project.encode_books(books)
    backup = project.save({**changes, **(also or {})}, now)
    others = ", ".join(file for file in project.books_in_use() if file not in books)
    note = f'{others} is unchanged. To edit every book, pass variant="both".' if others else None
    files = list(changes)
    return {
        "project": project.name,
        "file": files[0],
        "files": files,
        "backup": backup,
        "note": note,
    }
