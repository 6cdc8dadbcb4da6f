"""The files of a story that is being imported, and the record of its source for later exports."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from chillbi import jsontext
from chillbi.errors import Refusal, quoted
from chillbi.jsontext import Json
from chillbi.story.project import Project
from chillbi.story.text import fold, read_limited
from chillbi.system.filenames import is_portable

MAX_BYTES = 100 * 1024 * 1024
MAX_FILES = 10_000
RECORD_FILE, PICTURE_FILE = "imported.json", "imported.png"
RECORD_VERSION = 1


class ImportedStory(NamedTuple):
    format: str
    title: str
    files: dict[str, bytes]
    notes: list[str]


def encoded(texts: Mapping[str, str]) -> dict[str, bytes]:
    # JSON from elsewhere may hold half a surrogate pair.
    return {file: text.encode(errors="replace") for file, text in texts.items()}


def check_size(name: str, sizes: list[int]) -> None:
    if sum(sizes) > MAX_BYTES:
        raise Refusal(f"{name} is over {MAX_BYTES // 2**20} MB unpacked, so none of it was taken.")
    if len(sizes) > MAX_FILES:
        raise Refusal(f"{name} has over {MAX_FILES:,} files, so none of it was taken.")


def check_paths(paths: Iterable[str], name: str) -> None:
    """Refuse paths that repeat, leave the project, or cannot name a file on every system."""
    seen: set[str] = set()
    for path in paths:
        if not all(map(is_portable, path.split("/"))):
            raise Refusal(
                f"{name} holds the path {quoted(path)}, which leaves the project or cannot name "
                "a file. Nothing was imported."
            )
        if fold(path) in seen:
            raise Refusal(f"{name} holds {quoted(path)} twice. Nothing was imported.")
        seen.add(fold(path))


class ImportRecord(NamedTuple):
    """What `imported.json` holds."""

    source: Json  # the card or book that the project was imported from; empty if there was none
    merged: list[tuple[Json, list[str]]]  # each book added since, and its titles that were skipped
    renamed: dict[str, str]  # an entry's title now, and its title at import

    def to_files(self) -> dict[str, bytes]:
        merged = [{"source": source, "skipped": skipped} for source, skipped in self.merged]
        later = {
            key: value for key, value in (("merged", merged), ("renamed", self.renamed)) if value
        }
        stored = {"version": RECORD_VERSION, "source": self.source, **later}
        return {RECORD_FILE: jsontext.encode(stored, pretty=True)}


def record_source(source: Json) -> dict[str, bytes]:
    return ImportRecord(source, [], {}).to_files()


def read_record(project: Project) -> ImportRecord:
    if not project.has(RECORD_FILE):
        return ImportRecord({}, [], {})
    path = project.path_of(RECORD_FILE)
    return parse_record(read_limited(path, 2 * MAX_BYTES), str(path))


def parse_record(data: bytes, name: str = RECORD_FILE) -> ImportRecord:
    try:
        kept = jsontext.decode(data)
        if kept["version"] != RECORD_VERSION:
            raise Refusal(f"A newer Chillbi wrote {name}. Upgrade to use it.")
        merged = [(dict(each["source"]), list(each["skipped"])) for each in kept.get("merged", ())]
        renamed = {new: str(old) for new, old in dict(kept.get("renamed", {})).items()}
        return ImportRecord(dict(kept["source"]), merged, renamed)
    except (ValueError, LookupError, TypeError):
        raise Refusal(f"{name} is damaged. Mend it, or delete it to go on without it.") from None
