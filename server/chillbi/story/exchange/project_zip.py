"""A project as a zip. An archive is checked whole before anything is unpacked."""

import io
import zipfile
from collections.abc import Iterable, Mapping

from chillbi.errors import Refusal, quoted
from chillbi.store.zips import Archive
from chillbi.story.exchange.foreign_json import listed
from chillbi.story.exchange.imported import MAX_BYTES, MAX_FILES, ImportedStory, check_paths
from chillbi.story.exchange.story_files import (
    NO_STORY,
    is_clutter,
    is_story_file,
    left_out_notes,
    marks_a_story,
)
from chillbi.story.project import MARKERS


def pack(name: str, files: Mapping[str, bytes]) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for file, data in files.items():
            archive.writestr(f"{name}/{file}", data)
    return buffer.getvalue()


def unpack(archive: Archive, fallback_title: str) -> ImportedStory:
    archive.require_readable(archive.members, MAX_BYTES, MAX_FILES)
    check_paths((member.path.removesuffix("/") for member in archive.members), archive.name)
    if link := next((member for member in archive.members if member.is_link), None):
        raise Refusal(
            f"{quoted(link.path)} in {archive.name} is a link, which could leave the project. "
            "Nothing was imported."
        )
    members = {m.path: m for m in archive.members if not (is_clutter(m.path) or m.is_folder)}
    root = _project_folder(members, archive.name)
    prefix = f"{root}/" if root else ""
    inside = {p.removeprefix(prefix): m for p, m in members.items() if p.startswith(prefix)}
    files = {path: archive.read(member) for path, member in inside.items() if is_story_file(path)}
    outside = [path for path in members if not path.startswith(prefix)]
    notes = [f"Files outside {root}/ were not imported: {listed(outside)}."] if outside else []
    notes += left_out_notes(inside) + archive.notes
    return ImportedStory("zip", root.rpartition("/")[2] or fallback_title, files, notes)


def _project_folder(paths: Iterable[str], name: str) -> str:
    """Return the topmost project's folder in the archive."""
    roots = {
        tuple(parts[:at])
        for parts in (path.split("/") for path in paths)
        for at, part in enumerate(parts)
        if part in MARKERS and marks_a_story("/".join(parts[at:]))
    }
    if not roots:
        raise Refusal(f"{name} holds no project: {NO_STORY}.")
    depth = min(map(len, roots))
    top = sorted("/".join(root) for root in roots if len(root) == depth)
    if len(top) > 1:
        raise Refusal(f"{name} holds several projects ({', '.join(top[:9])}). Zip one at a time.")
    return top[0]
