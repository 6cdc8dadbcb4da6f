"""A project's layout: which file holds which text, for which variant."""

from typing import Literal, get_args

from chillbi.errors import Refusal
from chillbi.story.book.parser import Book
from chillbi.story.folder import Folder, within_limit
from chillbi.story.markup import first_heading

Variant = Literal["safe", "default", "unsafe"]  # in the order of preference
VARIANTS: tuple[Variant, ...] = get_args(Variant)

STORY, CHARACTERS = "story.md", "characters.md"
MARKERS = (STORY, CHARACTERS, "build", "start-sets")


def prompt_file(variant: Variant) -> str:
    return f"build/integrated-prompt{_suffix(variant)}.md"


def book_file(variant: Variant) -> str:
    return f"build/keyword-book{_suffix(variant)}.md"


def _suffix(variant: Variant) -> str:
    return "" if variant == "default" else f"-{variant}"


class Project(Folder):
    @property
    def name(self) -> str:
        return self.root.name

    @property
    def title(self) -> str:
        try:
            return first_heading(self.text(STORY)) or self.name
        except Refusal:  # the audit reports it; a list of projects need not fail
            return self.name

    def variants(self) -> list[Variant]:
        """Those that have a main prompt, or failing that a book."""
        prompted = [variant for variant in VARIANTS if self.has(prompt_file(variant))]
        return prompted or [variant for variant in VARIANTS if self.has(book_file(variant))]

    def choose(self, variant: Variant | None) -> Variant:
        return variant or (self.variants() or VARIANTS)[0]

    def prompt_file(self, variant: Variant | None) -> str:
        """The variant's own prompt, else the one with no suffix."""
        own, shared = prompt_file(self.choose(variant)), prompt_file("default")
        return shared if not self.has(own) and self.has(shared) else own

    def main_prompt(self, variant: Variant | None) -> str:
        if not self.has(file := self.prompt_file(variant)):
            raise Refusal(f"{self.name} has no {file}. Save one with update_prompt.")
        return self.text(file)

    def book_file(self, variant: Variant | None) -> str:
        """The variant's own book, else the one that all variants share."""
        chosen, shared = self.choose(variant), book_file("default")
        # A prompt with no suffix may have only a SAFE book beside it.
        files = [shared, book_file("safe")] if chosen == "default" else [book_file(chosen)]
        return next(filter(self.has, files), shared)

    def book(self, variant: Variant | None) -> Book:
        return Book(self.document(self.book_file(variant)).raw)

    def save_book(self, book: Book, variant: Variant | None, now: float) -> dict[str, str | None]:
        """A variant that is named gets a book of its own, so that the others do not change."""
        source = self.book_file(variant)
        target = book_file(variant) if variant else source
        data = within_limit(self.document(source).encode("".join(book.lines)))
        return {"project": self.name, "file": target, "backup": self.save({target: data}, now)}
