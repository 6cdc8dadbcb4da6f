"""Stories in other shapes: a zip, one Markdown file, a Character Card, a World Info book."""

import zipfile
from pathlib import Path
from typing import Literal

from chillbi import jsontext
from chillbi.errors import Refusal
from chillbi.host.language import Language
from chillbi.story import forms
from chillbi.story.book.parser import Book
from chillbi.story.exchange import archive, cards, lore, markdown, png
from chillbi.story.exchange.parcel import (
    MAX_BYTES,
    Parcel,
    encoded,
    kept_source,
    link_notes,
    project_files,
)
from chillbi.story.library import is_project
from chillbi.story.project import MARKERS, Project, Variant, book_file
from chillbi.story.text import clean, decode, read_limited

Format = Literal["zip", "markdown", "card", "world_info"]
SUFFIXES = {
    "zip": (".zip",),
    "markdown": (".md", ".markdown", ".txt"),
    "card": (".json", ".png"),
    "world_info": (".json",),
}


def read_story(path: Path, language: Language) -> Parcel:
    """The kind of file is told by its content, not by its name."""
    if path.is_dir():
        if not is_project(path):
            raise Refusal(f"{path} is no project: it has no story.md, build/ or start-sets/.")
        return Parcel("folder", path.name, project_files(path), link_notes(path))
    if not (data := read_limited(path, MAX_BYTES)):
        raise Refusal(f"{path} is empty.")
    if data.startswith(png.SIGNATURE):
        picture, card = png.split_card(data, path.name)
        return cards.read_card(_parse(card, f"The card in {path.name}"), path.stem, picture)
    if data.startswith(b"PK\x03\x04") or zipfile.is_zipfile(path):
        return _read_zip(data, path)
    text = decode(data, path.name).raw
    if markdown.is_bundle(text):
        return Parcel("markdown", path.stem, markdown.unpack(text), [])
    blank = encoded(forms.blank_project(path.stem, "", language))
    if text.lstrip().startswith("{") or path.suffix.lower() == ".json":
        source = _parse(data, path.name)
        if isinstance(source, dict) and lore.is_lorebook(source):
            files, notes = lore.read_lorebook(source)
            return Parcel("world_info", path.stem, blank | files, notes)
        return cards.read_card(source, path.stem)
    if Book(clean(text)).entries:
        return Parcel("keyword_book", path.stem, blank | {book_file("default"): data}, [])
    raise Refusal(
        f"{path.name} is not a project zip, a Markdown export, a keyword book, a Character Card "
        "or a World Info book."
    )


def _read_zip(data: bytes, path: Path) -> Parcel:
    files = archive.unpack(data, path.name)
    if "card.json" in files and not any(file.split("/")[0] in MARKERS for file in files):  # CHARX
        parcel = cards.read_card(_parse(files.pop("card.json"), "card.json"), path.stem)
        left = [f"The archive's {len(files)} other files were not imported."] if files else []
        return parcel._replace(notes=parcel.notes + left)
    root, inside = archive.project_in(files, path.name)
    outside = len(files) - len(inside)
    notes = [f"{outside} files outside {root}/ were not imported."] if outside else []
    return Parcel("zip", root.rpartition("/")[2] or path.stem, inside, notes)


def _parse(data: bytes, name: str) -> object:
    try:
        return jsontext.decode(decode(data, name).raw)
    except ValueError as error:
        raise Refusal(f"{name} is not valid JSON: {error}.") from None


def write_story(
    project: Project, kind: Format, suffix: str, variant: Variant | None
) -> tuple[bytes, list[str]]:
    """The file's content, and notes on what the format has no place for."""
    if kind == "zip":
        return archive.pack(project.name, project_files(project.root)), link_notes(project.root)
    if kind == "markdown":
        data, notes = markdown.pack(project)
        return data, notes + link_notes(project.root)
    book = project.book(variant)
    notes = [f"Shortcuts are left out ({len(book.shortcuts)})."] if book.shortcuts else []
    if kind == "world_info":
        world = lore.write_world_info(book.entries, kept_source(project))
        return jsontext.encode(world, pretty=True), notes
    card = cards.write_card(project, variant, as_png=suffix == ".png")
    return card, notes + cards.lost_start_prompts(project)
