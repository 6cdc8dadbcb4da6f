"""The keyword book's entries and shortcuts."""

from collections.abc import Collection
from typing import Annotated, NotRequired, TypedDict

from chillbi.core.context import Context
from chillbi.errors import Refusal, quoted
from chillbi.jsontext import Json
from chillbi.mcp.arguments import Arg
from chillbi.mcp.registry import Toolset
from chillbi.story import limits, scene_checks
from chillbi.story.book import edits
from chillbi.story.book.parser import Book, KeywordEntry, Shortcut
from chillbi.story.exchange.imported import RECORD_FILE, read_record
from chillbi.story.exchange.lore import kept_items
from chillbi.story.names import find, lookup
from chillbi.story.project import SCENES, Project
from chillbi.story.spec import CrackSpec
from chillbi.story.text import clean, utf16_length
from chillbi.story.tools.common import (
    MAX_LINE,
    MAX_TEXT,
    OwnVariant,
    VariantArg,
    Variants,
    current,
    edit_books,
    editing,
    encoding_notes,
    first_book,
    library_of,
    require_text,
    save_books,
)

toolset = Toolset()

MAX_ITEMS = 200
Title = Annotated[str, Arg("The entry's title, which only the author sees.", max_length=MAX_LINE)]
Keywords = Annotated[
    list[str] | None,
    Arg("Words that load it, even inside others. If omitted, they stay.", max_items=MAX_ITEMS),
]
Content = Annotated[str | None, Arg("The body. If omitted, it stays.", max_length=MAX_TEXT)]
Bullets = Annotated[list[str] | None, Arg("Facts, added as `- ` lines.", max_items=MAX_ITEMS)]
ShortcutName = Annotated[str, Arg("What the player types after the slash.", max_length=MAX_LINE)]


class NewEntry(TypedDict):
    title: Title
    keywords: NotRequired[Keywords]
    content: NotRequired[Content]
    bullets: NotRequired[Bullets]


@toolset.tool("List keyword entries", read_only=True)
def list_keyword_entries(ctx: Context, variant: VariantArg = None) -> Json:
    """The book's entries in document order, which is their priority for a slot."""
    project = current(ctx)
    entries = [
        e._asdict() | {"chars": utf16_length(e.content)} for e in project.book(variant).entries
    ]
    file = project.locate(project.book_file(variant))
    return {"project": project.name, "file": file, "entries": entries} | encoding_notes(project)


@toolset.tool("Get a keyword entry", read_only=True)
def get_keyword_entry(ctx: Context, title: Title, variant: VariantArg = None) -> Json:
    """One entry, with its size and limit. One that an import left out has `in_book` false."""
    project = current(ctx)
    book, left_out = project.book(variant), None
    if not lookup(title, [entry.title for entry in book.entries]):
        items = {
            t: item for t, item in kept_items(read_record(project)).items() if not item.in_book
        }
        left_out = items.get(lookup(title, items) or "")
    entry = left_out.entry if left_out else book.entries[edits.entry_index(book, title)]
    return entry._asdict() | {"in_book": not left_out} | _measured(library_of(ctx).spec, entry)


@toolset.tool("Save a keyword entry", destructive=True, idempotent=True)
def update_keyword_entry(
    ctx: Context,
    title: Title,
    keywords: Keywords = None,
    content: Content = None,
    bullets: Bullets = None,
    variant: OwnVariant = None,
) -> Json:
    """Change the entry with this title, or add it last. Past a limit it is saved, with `alert`."""
    given = NewEntry(title=title, keywords=keywords, content=content, bullets=bullets)
    saved = batch_import_keywords(ctx, [given], variant)
    result: Json = saved.pop("entries")[0]
    return saved | result | {"alert": _joined(result["alert"], saved["alert"])}


@toolset.tool("Save several keyword entries", destructive=True, idempotent=True)
def batch_import_keywords(
    ctx: Context,
    entries: Annotated[list[NewEntry], Arg("As for update_keyword_entry.", max_items=MAX_ITEMS)],
    variant: OwnVariant = None,
) -> Json:
    """Save all of these entries in one write, or none if one cannot be saved."""
    titles = [clean(given["title"]) for given in entries]
    if twice := next((title for title in titles if titles.count(title) > 1), None):
        raise Refusal(f"`entries` has the title {quoted(twice)} twice.")
    spec = library_of(ctx).spec

    def put(book: Book) -> Book:
        return edits.put_entries(book, [_complete(book, given) for given in entries])

    with editing(ctx) as project:
        book = first_book(project, variant)
        edited = edit_books(project, variant, put)
        saved = save_books(project, edited, ctx.clock.now())
    results = [
        {"title": entry.title, "created": edits.index_to_replace(book, entry.title) is None}
        | _measured(spec, entry)
        for entry in (_complete(book, given) for given in entries)
    ]
    return saved | {
        "entries": results,
        "needs_compression": any(result["needs_compression"] for result in results),
        "alert": limits.entry_count_alert(spec, max(len(b.entries) for b in edited.values())),
    }


def _complete(book: Book, given: NewEntry) -> KeywordEntry:
    title, keywords, content = given["title"], given.get("keywords"), given.get("content")
    require_text(title=title)
    if not all(word.strip() and len(word) <= MAX_LINE for word in keywords or ()):
        raise Refusal(f"{quoted(title)} has a keyword that is blank or over {MAX_LINE} characters.")
    if bullets := given.get("bullets"):
        lines = [f"- {bullet.strip().removeprefix('- ')}" for bullet in bullets]
        content = "\n".join([content, *lines] if content else lines)
    if keywords is not None and content is not None:
        return KeywordEntry(title, keywords, content)
    if (index := edits.index_to_replace(book, title)) is None:
        lacking = "`content` or `bullets`" if content is None else "`keywords`"
        near = lookup(title, [entry.title for entry in book.entries])
        hint = f" Did you mean {quoted(near)}?" if near else ""
        raise Refusal(f"{quoted(title)} is a new entry, so it needs {lacking}.{hint}")
    old = book.entries[index]
    return KeywordEntry(
        title,
        old.keywords if keywords is None else keywords,
        old.content if content is None else content,
    )


def _measured(spec: CrackSpec, entry: KeywordEntry) -> Json:
    size = limits.measure(spec, "entry_body", entry.content)
    alert = _joined(size["alert"], limits.keyword_count_alert(spec, entry.keywords))
    return size | {"alert": alert}


def _joined(*alerts: str | None) -> str | None:
    return " ".join(filter(None, alerts)) or None


@toolset.tool("Rename a keyword entry", destructive=True)
def rename_keyword_entry(
    ctx: Context,
    title: Title,
    new_title: Annotated[str, Arg("Its title from now on.", max_length=MAX_LINE)],
    variant: OwnVariant = None,
) -> Json:
    """Give an entry another title. It keeps its place, and scene checks follow it."""
    require_text(new_title=new_title)

    def rename(book: Book) -> Book:
        return edits.rename_entry(book, edits.entry_index(book, title), new_title)

    with editing(ctx) as project:
        books, book = edit_books(project, variant, rename), first_book(project, variant)
        old = book.entries[edits.entry_index(book, title)].title
        also = _references(project, old, new_title, variant, books)
        return save_books(project, books, ctx.clock.now(), also) | {"title": new_title, "was": old}


def _references(
    project: Project, old: str, new: str, variant: Variants | None, edited: Collection[str]
) -> dict[str, bytes]:
    """Return the changes that rename an entry in the scene checks and the import's record."""
    changes: dict[str, bytes] = {}
    if project.has(SCENES):
        readers = [
            v for v in project.variants() if v != variant and project.book_file(v) not in edited
        ]
        stays = any(entry.title == old for v in readers for entry in project.book(v).entries)
        text = scene_checks.with_title(project.text(SCENES), old, new, keep_old=stays)
        changes |= project.encode_texts({SCENES: text})
    if project.has(RECORD_FILE):
        kept = read_record(project)
        changes |= kept._replace(
            renamed=kept.renamed | {new: kept.renamed.get(old, old)}
        ).to_files()
    return changes


@toolset.tool("Delete a keyword entry", destructive=True)
def delete_keyword_entry(ctx: Context, title: Title, variant: OwnVariant = None) -> Json:
    """Remove an entry from the book."""
    with editing(ctx) as project:
        books = edit_books(
            project, variant, lambda b: edits.delete_entry(b, edits.entry_index(b, title))
        )
        book = first_book(project, variant)
        saved = save_books(project, books, ctx.clock.now())
    return saved | {"deleted": book.entries[edits.entry_index(book, title)].title}


@toolset.tool("Reorder keyword entries", destructive=True, idempotent=True)
def reorder_keyword_entries(
    ctx: Context,
    titles: Annotated[list[str], Arg("These go first; the rest follow.", max_items=MAX_ITEMS)],
    variant: OwnVariant = None,
) -> Json:
    """Set the entries' priority: when too many fire, the first in the book load."""
    with editing(ctx) as project:
        books = edit_books(project, variant, lambda book: edits.reorder_entries(book, titles))
        saved = save_books(project, books, ctx.clock.now())
    return saved | {"titles": [entry.title for entry in next(iter(books.values())).entries]}


@toolset.tool("List shortcuts", read_only=True)
def list_shortcuts(ctx: Context, variant: VariantArg = None) -> Json:
    """The commands that a player can type as /name."""
    shortcuts = current(ctx).book(variant).shortcuts
    return {
        "shortcuts": [each._asdict() | {"chars": utf16_length(each.prompt)} for each in shortcuts]
    }


@toolset.tool("Save a shortcut", destructive=True, idempotent=True)
def update_shortcut(
    ctx: Context,
    name: ShortcutName,
    prompt: Annotated[str, Arg("What the model gets in its place.", max_length=MAX_TEXT)],
    description: Annotated[str | None, Arg("For the player.", max_length=MAX_LINE)] = None,
    variant: OwnVariant = None,
) -> Json:
    """Replace the shortcut with this name, or add it."""
    name = name.strip().lstrip("/")
    require_text(name=name, prompt=prompt)
    size = limits.measure(library_of(ctx).spec, "shortcut_prompt", prompt)

    def put(book: Book) -> Book:
        index = edits.shortcut_index(book, name)
        old = "" if index is None else book.shortcuts[index].description
        return edits.put_shortcut(
            book, Shortcut(name, old if description is None else description, prompt)
        )

    with editing(ctx) as project:
        created = edits.shortcut_index(first_book(project, variant), name) is None
        saved = save_books(project, edit_books(project, variant, put), ctx.clock.now())
    return saved | {"name": name, "created": created} | size


@toolset.tool("Delete a shortcut", destructive=True)
def delete_shortcut(ctx: Context, name: ShortcutName, variant: OwnVariant = None) -> Json:
    """Remove a shortcut from the book."""

    def index_in(book: Book) -> int:
        names = [shortcut.name for shortcut in book.shortcuts]
        return names.index(find(name.strip().lstrip("/"), names, "shortcut"))

    with editing(ctx) as project:
        books = edit_books(project, variant, lambda b: edits.delete_shortcut(b, index_in(b)))
        book = first_book(project, variant)
        saved = save_books(project, books, ctx.clock.now())
    return saved | {"deleted": book.shortcuts[index_in(book)].name}
