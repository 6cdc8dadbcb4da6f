"""The audit: errors that stop a story from being published, and warnings about its book."""

from collections.abc import Iterator

from chillbi.errors import Refusal
from chillbi.jsontext import Json
from chillbi.story import limits, start_sets
from chillbi.story.audit import wording
from chillbi.story.audit.collisions import find_collisions
from chillbi.story.audit.entries import check_book
from chillbi.story.audit.symbols import undefined_symbols
from chillbi.story.book.parser import Book
from chillbi.story.findings import Finding, too_long
from chillbi.story.play.contract import read_contract
from chillbi.story.project import (
    CHARACTERS,
    STORY,
    VARIANTS,
    Project,
    Variant,
    book_file,
    prompt_file,
)
from chillbi.story.spec import Spec
from chillbi.story.start_sets import BUILD, LIMITS, META, PROLOGUE
from chillbi.story.text import units


def audit(project: Project, spec: Spec, variant: Variant | None = None) -> Json:
    """Of one variant, or of all."""
    variants = [variant] if variant else _publishable(project)
    # Variants may share a book, whose findings would then come twice.
    unique = {f[:5]: f for f in _Audit(project, spec).run(variants)}
    findings = sorted(unique.values(), key=lambda finding: (finding.file, finding.line))
    errors = [finding.to_json() for finding in findings if finding.severity == "error"]
    warnings = [finding.to_json() for finding in findings if finding.severity == "warning"]
    verdict = {"passed": not errors, "errors": errors, "warnings": warnings}
    return {"project": project.name, "variants": variants, **verdict}


def _publishable(project: Project) -> list[Variant]:
    """A variant that has only a book of its own counts, if it has a prompt to share."""
    with_book = [v for v in VARIANTS if project.has(book_file(v))]
    sharing = [v for v in with_book if project.has(project.prompt_file(v))]
    found = {*project.variants(), *sharing}
    return [variant for variant in VARIANTS if variant in found] or [project.choose(None)]


class _Audit:
    def __init__(self, project: Project, spec: Spec) -> None:
        self._project, self._spec = project, spec
        self._texts: dict[str, str] = {}
        self._unreadable: dict[str, Finding] = {}
        self._set_folders = list(start_sets.folders(project).values())
        self._openings = {
            f"{folder}/{part}": kind
            for folder in (BUILD, *self._set_folders)
            for part, kind in LIMITS.items()
        }

    def run(self, variants: list[Variant]) -> Iterator[Finding]:
        for file in (STORY, CHARACTERS, *(f"{folder}/{META}" for folder in self._set_folders)):
            self._text(file)
        for file, kind in self._openings.items():
            yield from self._check_file(file, kind)
        yield from self._check_copies()
        yield from self._check_unused_books()
        for variant in variants:
            yield from self._check_variant(variant)
        pair = prompt_file("safe"), prompt_file("unsafe")
        if all(self._project.has(file) and self._text(file) for file in pair):
            yield from wording.asymmetry({file: self._text(file) for file in pair})
        for file, text in self._texts.items():
            yield from wording.retired_names(file, text)
        yield from self._unreadable.values()

    def _text(self, file: str) -> str:
        """An unreadable file is one finding, and the audit goes on."""
        if file not in self._texts:
            try:
                self._texts[file] = self._project.text(file)
            except Refusal as refusal:
                self._texts[file] = ""
                line = int(str(refusal.details.get("line", 1)))
                self._unreadable[file] = Finding("unreadable", "error", refusal.reason, line, file)
        return self._texts[file]

    def _check_file(self, file: str, kind: str) -> Iterator[Finding]:
        text = self._text(file)
        size = limits.measure_file(self._spec, kind, text)
        if size["over_by"]:
            yield too_long(size, "", _line_past(text, size["limit"]), file)
        yield from wording.blanks(file, text)

    def _check_copies(self) -> Iterator[Finding]:
        project, copy = self._project, f"{BUILD}/{PROLOGUE}"
        if self._set_folders and not self._unreadable and project.has(copy):
            chosen = start_sets.chosen_set(project)
            if not start_sets.is_built(project, chosen):
                message = f"The opening in build/ matches no start set. Compare {chosen.folder}."
                yield Finding("stale_copy", "warning", message, 1, copy)

    def _check_unused_books(self) -> Iterator[Finding]:
        used = {self._project.book_file(variant) for variant in _publishable(self._project)}
        for file in map(book_file, VARIANTS):
            if file not in used and self._text(file).strip():
                message = f"No variant reads this book. In use: {', '.join(sorted(used))}."
                yield Finding("unused_book", "warning", message, 1, file)

    def _check_variant(self, variant: Variant) -> Iterator[Finding]:
        file, book_path = self._project.prompt_file(variant), self._project.book_file(variant)
        prompt, book = self._text(file), Book(self._text(book_path))
        if not prompt.strip() and file not in self._unreadable:
            yield Finding(
                "missing_prompt", "error", "The main prompt is missing or empty.", 1, file
            )
        yield from self._check_file(file, "main_prompt")
        yield from undefined_symbols(file, prompt)
        yield from check_book(self._spec, book_path, book)
        if variant == "unsafe":
            for each in (file, book_path):
                yield from wording.policy_phrases(each, self._text(each))
        seen = "\n".join([prompt, *map(self._text, self._openings)])
        yield from find_collisions(self._spec, book_path, book, read_contract(prompt).hud, seen)


def _line_past(text: str, limit: int) -> int:
    """The line on which the text passes the limit."""
    total = -1
    for number, line in enumerate(text.split("\n"), 1):
        if (total := total + 1 + units(line)) > limit:
            return number
    return 1
