"""A project as a zip. An archive is checked whole before anything is unpacked."""

import io
import zipfile
from collections.abc import Mapping

from chillbi.errors import Refusal, quoted
from chillbi.store.zips import Archive
from chillbi.story.exchange.imported import MAX_BYTES, MAX_FILES, check_paths, is_story_file
from chillbi.story.project import MARKERS


def pack(name: str, files: Mapping[str, bytes]) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for file, data in files.items():
            archive.writestr(f"{name}/{file}", data)
    return buffer.getvalue()


def files_in(archive: Archive) -> dict[str, bytes]:
    archive.require_readable(archive.members, MAX_BYTES, MAX_FILES)
    check_paths((member.path.removesuffix("/") for member in archive.members), archive.name)
    if link := next((member for member in archive.members if member.is_link), None):
        raise Refusal(
            f"{quoted(link.path)} in {archive.name} is a link, which could leave the project. "
            "Nothing was imported."
        )
    wanted = [m for m in archive.members if is_story_file(m.path) and not m.is_folder]
    return {member.path: archive.read(member) for member in wanted}


def project_in(files: Mapping[str, bytes], name: str) -> tuple[str, dict[str, bytes]]:
    """Return the topmost project's folder in the archive, and its files."""
    split = [path.split("/") for path in files]
    roots = {tuple(parts[:i]) for parts in split for i, part in enumerate(parts) if part in MARKERS}
    if not roots:
        raise Refusal(f"{name} holds no project: no story.md, build/ or start-sets/.")
    depth = min(map(len, roots))
    top = sorted("/".join(root) for root in roots if len(root) == depth)
    if len(top) > 1:
        raise Refusal(f"{name} holds several projects ({', '.join(top[:9])}). Zip one at a time.")
    prefix = f"{top[0]}/" if depth else ""
    return top[0], {p.removeprefix(prefix): d for p, d in files.items() if p.startswith(prefix)}
