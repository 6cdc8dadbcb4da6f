"""The keyword book's entries and shortcuts."""

from typing import Annotated, NotRequired, TypedDict

from chillbi.errors import Refusal, quoted
from chillbi.jsontext import Json
from chillbi.mcp.registry import Arg, Toolset
from chillbi.story import limits
from chillbi.story.book import edits
from chillbi.story.book.parser import Book, Entry, Shortcut
from chillbi.story.names import find
from chillbi.story.project import Variant
from chillbi.story.spec import Spec
from chillbi.story.text import clean, units
from chillbi.tools.context import Context
from chillbi.tools.story.common import (
    MAX_LINE,
    MAX_TEXT,
    VariantArg,
    current,
    editing,
    library_of,
    require_text,
)

toolset = Toolset()

MAX_ITEMS = 200
Title = Annotated[str, Arg("The entry's title, which only the author sees.", max_length=MAX_LINE)]
Keywords = Annotated[list[str], Arg("Words that load it, even inside others.", max_items=MAX_ITEMS)]
Content = Annotated[str | None, Arg("The body. If omitted, it stays.", max_length=MAX_TEXT)]
Bullets = Annotated[list[str] | None, Arg("Facts, added as `- ` lines.", max_items=MAX_ITEMS)]
ShortcutName = Annotated[str, Arg("What the player types after the slash.", max_length=MAX_LINE)]
OwnVariant = Annotated[Variant | None, Arg("Gives this variant a book of its own. Usually omit.")]


class NewEntry(TypedDict):
    title: Title
    keywords: Keywords
    content: NotRequired[Content]
    bullets: NotRequired[Bullets]


@toolset.tool("List keyword entries", read_only=True)
def list_keyword_entries(ctx: Context, variant: VariantArg = None) -> Json:
    """The book's entries in document order, which is their priority for a slot."""
    project = current(ctx)
    entries = [e._asdict() | {"chars": units(e.content)} for e in project.book(variant).entries]
    return {"project": project.name, "file": project.book_file(variant), "entries": entries}


@toolset.tool("Get a keyword entry", read_only=True)
def get_keyword_entry(ctx: Context, title: Title, variant: VariantArg = None) -> Json:
    """One entry, with its size and limit."""
    book = current(ctx).book(variant)
    entry = book.entries[edits.entry_index(book, title)]
    return entry._asdict() | _measured(library_of(ctx).spec, entry)


@toolset.tool("Save a keyword entry", idempotent=True)
def update_keyword_entry(
    ctx: Context,
    title: Title,
    keywords: Keywords,
    content: Content = None,
    bullets: Bullets = None,
    variant: OwnVariant = None,
) -> Json:
    """Replace the entry with this title, or add it last. Past a limit it is saved, with `alert`."""
    given = NewEntry(title=title, keywords=keywords, content=content, bullets=bullets)
    saved = batch_import_keywords(ctx, [given], variant)
    result: Json = saved.pop("entries")[0]
    return saved | result | {"alert": _joined(result["alert"], saved["alert"])}


@toolset.tool("Save several keyword entries", idempotent=True)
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
    with editing(ctx) as project:
        book = project.book(variant)
        complete = [_complete(book, given) for given in entries]
        edited = edits.put_entries(book, complete)
        saved: Json = project.save_book(edited, variant, ctx.clock.now())
    results = [
        {"title": entry.title, "created": edits.index_to_replace(book, entry.title) is None}
        | _measured(spec, entry)
        for entry in complete
    ]
    return saved | {
        "entries": results,
        "needs_compression": any(result["needs_compression"] for result in results),
        "alert": limits.entry_count_alert(spec, len(edited.entries)),
    }


def _complete(book: Book, given: NewEntry) -> Entry:
    title, content, bullets = given["title"], given.get("content"), given.get("bullets")
    require_text(title=title)
    if not all(word.strip() and len(word) <= MAX_LINE for word in given["keywords"]):
        raise Refusal(f"{quoted(title)} has a keyword that is blank or over {MAX_LINE} characters.")
    if bullets:
        lines = [f"- {bullet.strip().removeprefix('- ')}" for bullet in bullets]
        content = "\n".join([content, *lines] if content else lines)
    if content is None:
        if (index := edits.index_to_replace(book, title)) is None:
            raise Refusal(f"{quoted(title)} is a new entry, so it needs `content` or `bullets`.")
        content = book.entries[index].content
    return Entry(title, given["keywords"], content)


def _measured(spec: Spec, entry: Entry) -> Json:
    size = limits.measure(spec, "entry_body", entry.content)
    alert = _joined(size["alert"], limits.keyword_count_alert(spec, entry.keywords))
    return size | {"alert": alert}


def _joined(*alerts: str | None) -> str | None:
    return " ".join(filter(None, alerts)) or None


@toolset.tool("Delete a keyword entry", destructive=True)
def delete_keyword_entry(ctx: Context, title: Title, variant: OwnVariant = None) -> Json:
    """Remove an entry from the book."""
    with editing(ctx) as project:
        book = project.book(variant)
        index = edits.entry_index(book, title)
        saved = project.save_book(edits.delete_entry(book, index), variant, ctx.clock.now())
    return saved | {"deleted": book.entries[index].title}


@toolset.tool("Reorder keyword entries", idempotent=True)
def reorder_keyword_entries(
    ctx: Context,
    titles: Annotated[list[str], Arg("These go first; the rest follow.", max_items=MAX_ITEMS)],
    variant: OwnVariant = None,
) -> Json:
    """Set the entries' priority: when too many fire, the first in the book load."""
    with editing(ctx) as project:
        book = edits.reorder_entries(project.book(variant), titles)
        saved: Json = project.save_book(book, variant, ctx.clock.now())
    return saved | {"titles": [entry.title for entry in book.entries]}


@toolset.tool("List shortcuts", read_only=True)
def list_shortcuts(ctx: Context, variant: VariantArg = None) -> Json:
    """The commands that a player can type as /name."""
    shortcuts = current(ctx).book(variant).shortcuts
    return {"shortcuts": [each._asdict() | {"chars": units(each.prompt)} for each in shortcuts]}


@toolset.tool("Save a shortcut", idempotent=True)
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
    with editing(ctx) as project:
        book = project.book(variant)
        index = edits.shortcut_index(book, name)
        if description is None:
            description = "" if index is None else book.shortcuts[index].description
        edited = edits.put_shortcut(book, Shortcut(name, description, prompt))
        saved: Json = project.save_book(edited, variant, ctx.clock.now())
    return saved | {"name": name, "created": index is None} | size


@toolset.tool("Delete a shortcut", destructive=True)
def delete_shortcut(ctx: Context, name: ShortcutName, variant: OwnVariant = None) -> Json:
    """Remove a shortcut from the book."""
    with editing(ctx) as project:
        book = project.book(variant)
        names = [shortcut.name for shortcut in book.shortcuts]
        name = find(name.strip().lstrip("/"), names, "shortcut")
        edited = edits.delete_shortcut(book, names.index(name))
        return project.save_book(edited, variant, ctx.clock.now()) | {"deleted": name}
