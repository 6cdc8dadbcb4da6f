"""Finds entries that compete for a turn's few slots, with the same matcher that plays a turn."""

from collections.abc import Iterator

from chillbi.errors import quoted
from chillbi.story.book.parser import Book
from chillbi.story.findings import StoryFinding
from chillbi.story.play.activation import Matcher
from chillbi.story.play.hud import Hud, fixed_text, opening_text
from chillbi.story.scene_checks import is_hud_scanned
from chillbi.story.spec import CrackSpec
from chillbi.story.text import fold

MAX_KEYWORDS = 500  # each is compared with every other, and an imported book may have thousands

Problem = tuple[str, str]  # a rule and a message


def find_collisions(
    spec: CrackSpec, file: str, book: Book, hud: Hud | None, seen: str, prologue: str = ""
) -> Iterator[StoryFinding]:
    """Yield warnings on keywords. `seen` is the text that the narrator gets in every turn."""
    count = keywords = 0
    for entry in book.entries:
        if (keywords := keywords + max(1, len(entry.keywords))) > MAX_KEYWORDS:
            message = f"Collisions are not checked from here on: over {MAX_KEYWORDS} keywords."
            yield StoryFinding(
                "unchecked", "warning", message, book.entry_blocks[count].start + 1, file
            )
            break
        count += 1
    survey = _CollisionCheck(
        spec, book, count, hud if is_hud_scanned(spec) else None, seen, prologue
    )
    for place, block in enumerate(book.entry_blocks[:count]):
        line = block.fields["keywords"].start + 1
        for rule, message in survey.problems(place):
            yield StoryFinding(rule, "warning", f"{quoted(block.title)}: {message}", line, file)


class _CollisionCheck:
    def __init__(
        self, spec: CrackSpec, book: Book, count: int, hud: Hud | None, seen: str, prologue: str
    ) -> None:
        self._entries = book.entries[:count]
        self._matcher = matcher = Matcher(spec, self._entries)
        self._hud_labels = "\n".join([hud.label, *hud.fields]) if hud else ""
        sample, opening = (fixed_text(hud), opening_text(hud, prologue)) if hud else ("", "")
        self._huds = {"the HUD's sample": sample, "the prologue's HUD": opening}
        self._normal_huds = {where: matcher.normal(text) for where, text in self._huds.items()}
        self._seen = matcher.normal("\n".join([seen, *(each.prompt for each in book.shortcuts)]))
        self._bodies = [matcher.normal(entry.content) for entry in book.entries]

    def problems(self, place: int) -> Iterator[Problem]:
        entry = self._entries[place]
        if any(fold(other.title) == fold(entry.title) for other in self._entries[:place]):
            yield "duplicate_title", "an earlier entry has this title, and tools edit that one."
        for keyword, needle in self._matcher.needles[place].items():
            yield from self._overlaps(place, keyword, needle)
            yield from self._in_hud(keyword, needle)
        yield from self._found_nowhere(place)
        yield from self._never_wins(place)

    def _overlaps(self, place: int, keyword: str, needle: str) -> Iterator[Problem]:
        shared, inside = [], []
        for other, needles in enumerate(self._matcher.needles):
            title = quoted(self._entries[other].title)
            for word, longer in needles.items() if other != place else ():
                if longer == needle:
                    shared += [title] if other < place else []
                elif self._matcher.occurs(needle, longer):
                    inside.append(f"{quoted(word)} of {title}")
        if shared:
            yield "shared_keyword", f"{quoted(keyword)} also fires {', '.join(shared[:5])}."
        if inside:
            message = f"{quoted(keyword)} is inside {', '.join(inside[:5])}, and fires with it."
            yield "contained_keyword", message

    def _in_hud(self, keyword: str, needle: str) -> Iterator[Problem]:
        if self._matcher.occurs(needle, self._matcher.normal(self._hud_labels)):
            yield "hud_keyword", f"the HUD prints {quoted(keyword)}, so the entry is always on."
            return
        shown = (at for at, text in self._normal_huds.items() if self._matcher.occurs(needle, text))
        if where := next(shown, None):
            message = f"{quoted(keyword)} is in {where}: always on while the HUD shows it."
            yield "hud_keyword", message

    def _found_nowhere(self, place: int) -> Iterator[Problem]:
        occurs, needles = self._matcher.occurs, self._matcher.needles[place]
        texts = [self._seen, *self._bodies[:place], *self._bodies[place + 1 :]]
        lost = [k for k, needle in needles.items() if not any(occurs(needle, t) for t in texts)]
        if len(lost) < len(needles):  # once it loads, its body shows the model the other keywords
            lost = [k for k in lost if not occurs(needles[k], self._bodies[place])]
        if lost:
            words = ", ".join(map(quoted, lost))
            yield "keyword_nowhere", f"no prompt, opening or other entry mentions {words}."

    def _never_wins(self, place: int) -> Iterator[Problem]:
        if winners := self._winners_over(place, self._hud_labels):
            yield "never_wins", f"it can never win a slot: {winners} come first and fire with it."
            return
        for where, text in self._huds.items():
            if text and (winners := self._winners_over(place, text)):
                yield "never_wins", f"it cannot win a slot beside {where}: {winners} come first."
                return

    def _winners_over(self, place: int, hud: str) -> str:
        """Return the entries that take the slots even if the input is one of this entry's keys."""
        winners: list[str] = []
        for keyword in self._entries[place].keywords:
            loaded = self._matcher.select(keyword, [hud]).loaded
            if any(each.place == place for each in loaded):
                return ""
            winners = [quoted(each.entry.title) for each in loaded]
        return ", ".join(winners)
