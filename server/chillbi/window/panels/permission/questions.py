"""The form for an agent's questions, which the card shows one at a time."""

from functools import partial
from typing import NamedTuple

from chillbi.rules.sessions.permissions import Answer, is_complete
from chillbi.sprites.palette import ACCENT, CHOSEN, HOVER, MUTED, PAPER, SILHOUETTE, WHITE
from chillbi.window.model.words import Phrase
from chillbi.window.paint.sheet import Sheet
from chillbi.window.paint.verbatim import spelled_out
from chillbi.window.panels.permission.form import BACK, NARROW, Form, FormButton, FormHost
from chillbi.window.panels.permission.grid import file_rows
from chillbi.window.panels.permission.pages import PageRow, Pages
from chillbi.window.panels.permission.prose import Gap, TextRow, wrapped
from chillbi.wire.messages import Decision, Permission

INDENT = 30  # for the mark that shows whether a choice is made
MAX_BOXED_ROWS = 8  # any more of a choice's text go under its box, where a page can break

ONE = Phrase("A question", "질문")
NUMBERED = Phrase("Question {n} of {count}", "질문 {n} / {count}")
SEVERAL = Phrase("Choose any number.", "여러 개 고를 수 있어요.")
OWN_ANSWER = Phrase("Or type your own answer", "직접 입력해도 돼요")
ANY_ANSWER = Phrase("Type your answer", "답을 입력해 주세요")
NEXT = Phrase("Next", "다음")
SEND = Phrase("Send", "보내기")


class QuestionForm(Form):
    def __init__(
        self, card: FormHost, request: Permission, earlier: "QuestionForm | None" = None
    ) -> None:
        self._earlier = earlier
        self._later: QuestionForm | None = None
        self.number: int = earlier.number + 1 if earlier else 1
        self.question = question = request.questions[self.number - 1]
        self.chosen: set[int] = set()
        words, count = card.words, len(request.questions)
        title = words(NUMBERED, n=self.number, count=count) if count > 1 else words(ONE)
        title += f" · {spelled_out(question.header[:40])}" * bool(question.header)
        rows: list[PageRow] = [*wrapped(TextRow(question.text, 15, "bold"), NARROW)]
        if question.multiple:
            rows += wrapped(TextRow(words(SEVERAL), 12, colour=MUTED), NARROW)
        rows.append(Gap(4))
        for place, choice in enumerate(question.choices):
            lines = wrapped(TextRow(choice.label, 14, "bold", indent=INDENT), NARROW - 24)
            lines += wrapped(TextRow(choice.description, 12, "regular", MUTED, INDENT), NARROW - 24)
            rows += [_ChoiceRow(self, place, lines[:MAX_BOXED_ROWS]), *lines[MAX_BOXED_ROWS:]]
            rows += file_rows(choice.preview, NARROW)
        super().__init__(card, request, title, Pages(rows, NARROW, 330))
        if question.takes_text:
            self.hint = OWN_ANSWER if question.choices else ANY_ANSWER

    def answers(self) -> tuple[Answer, ...]:
        """Return the answers so far, with this question's last."""
        own = Answer(tuple(sorted(self.chosen)), self.typed)
        return (*(self._earlier.answers() if self._earlier else ()), own)

    def facts(self) -> object:
        return sorted(self.chosen)

    def buttons(self) -> list[FormButton]:
        label = SEND if self.number == len(self.request.questions) else NEXT
        send = FormButton("send", label, self.submit_typed if self._is_ready else None, True)
        back = [FormButton("back", BACK, self.go_back)] * bool(self._earlier)
        return [*back, self.once_read(send)]

    def first_spot(self) -> str:
        if self.pages.count > 1:
            return "next"
        return "choice:0" if self.question.choices else "field"

    def toggle(self, place: int) -> None:
        self.card.stop_typing()
        if self.question.multiple:
            self.chosen ^= {place}
        else:
            self.chosen, self.typed = {place}, ""
            self.card.choose("send" if self.pages.was_read else "next")

    def press(self, key: str) -> bool:
        digits = [str(place + 1) for place in range(len(self.question.choices))]
        if key in digits:
            self.toggle(digits.index(key))
        return key in digits

    def note_typed(self, text: str) -> None:
        self.typed = text
        if text and not self.question.multiple:
            self.chosen = set()

    def submit_typed(self) -> None:
        if not self._is_ready:
            return
        if self.number == len(self.request.questions):
            self.card.decide(Decision(self.request.id, "allow", answers=self.answers()))
        else:
            # One that was answered before has a live button where this one's was.
            is_answered = self._later is not None
            self._later = self._later or QuestionForm(self.card, self.request, self)
            self.card.show(self._later, is_guarded=is_answered)

    def go_back(self) -> bool:
        if self._earlier:
            self.card.show(self._earlier, is_guarded=False)
        return self._earlier is not None

    @property
    def _is_ready(self) -> bool:
        return self.pages.was_read and is_complete(self.answers()[-1], self.question)


class _ChoiceRow(NamedTuple):
    form: QuestionForm
    place: int
    lines: list[TextRow]

    @property
    def height(self) -> float:
        return sum(line.height for line in self.lines) + 16

    def draw(self, sheet: Sheet, left: float, top: float, width: float) -> None:
        form, box = self.form, (left + 8, top + 3, width - 16, self.height - 5)
        is_chosen = self.place in form.chosen
        toggle = partial(form.toggle, self.place) if form.card.is_armed else None
        is_lit = sheet.spot(f"choice:{self.place}", box, toggle)
        fill = CHOSEN if is_chosen else HOVER if is_lit else PAPER
        sheet.box(box, 12, fill, ACCENT if is_chosen else SILHOUETTE, 1.5)
        radius, y = 4 if form.question.multiple else 8, top + 8
        sheet.box((left + 18, y + 2, 16, 16), radius, WHITE, ACCENT if is_chosen else MUTED, 1.5)
        if is_chosen:
            sheet.box((left + 22, y + 6, 8, 8), radius / 2, ACCENT)
        number = (left + width - 20, y + 10)  # the key that chooses it
        sheet.text(number, str(self.place + 1), 12, colour=MUTED, align="right")
        for line in self.lines:
            line.draw(sheet, left, y, width)
            y += line.height
