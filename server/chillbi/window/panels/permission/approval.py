"""The forms for a request that is allowed or denied: a tool, a plan, and their further steps."""

from functools import partial

from chillbi.rules.sessions.permissions import MAX_DESCRIPTION
from chillbi.window.desktop.protocol import Action
from chillbi.window.model.dangers import find_dangers, warnings_of
from chillbi.window.model.words import Phrase
from chillbi.window.paint.verbatim import spelled_out
from chillbi.window.panels.permission.form import BACK, NARROW, WIDE, Form, FormButton, FormHost
from chillbi.window.panels.permission.grants import grant_rows
from chillbi.window.panels.permission.grid import ROW, Divider, command_rows, file_rows
from chillbi.window.panels.permission.pages import PageRow, Pages
from chillbi.window.panels.permission.prose import TextRow, markdown_rows, wrapped
from chillbi.wire.messages import Decision, Permission

MAX_TITLE_TOOL = 20  # characters of a tool's name that are sure to fit in the title

MAY_I = Phrase("Allow {tool}?", "{tool} 허용할까요?")
ALLOW = Phrase("Allow", "허용")
ALLOW_ANYWAY = Phrase("Allow anyway", "그래도 허용")
DENY = Phrase("Deny", "거부")
DENY_AND_STOP = Phrase("Deny and stop", "거부하고 중단")
WITH_REASON = Phrase("Deny with a reason...", "이유와 함께 거부...")
REASON = Phrase("Say why, or what to do instead", "이유나 대신 할 일을 적어 주세요")
ALWAYS_LINK = Phrase("Always allow...", "항상 허용...")
ALWAYS = Phrase("Always allow", "항상 허용")
ALWAYS_TITLE = Phrase("Allow this, and from now on?", "이번에도, 앞으로도 허용할까요?")
PLAN_TITLE = Phrase("Go ahead with this plan?", "이 계획대로 진행할까요?")
PLAN_AND_EDITS = Phrase("Approve the plan, and accept edits?", "계획을 승인하고 편집도 허용할까요?")
APPROVE = Phrase("Approve", "승인")
APPROVE_LINK = Phrase("Approve and accept edits...", "승인하고 편집 자동 허용...")
SEND_BACK = Phrase("Send back", "돌려보내기")
NOTE = Phrase("A note to send it back with", "돌려보낼 때 함께 전할 말")
SHOW = Phrase("Show", "보기")
SECRET = Phrase(
    "This seems to hold a secret, so it is covered.", "비밀 정보가 있는 것 같아 가려 두었어요."
)
ENDED = Phrase(
    "This request ended while you were typing, so nothing was sent. Esc closes this.",
    "입력하는 동안 요청이 끝나서 아무것도 보내지 않았어요. Esc를 누르면 닫혀요.",
)
CLOSE = Phrase("Close", "닫기")
TOO_LONG = Phrase("Too long to show: use the terminal.", "너무 길어요. 터미널에서 확인해 주세요.")


class ToolForm(Form):
    def __init__(self, card: FormHost, request: Permission) -> None:
        dangers = find_dangers(request.detail) if request.kind == "tool" else []
        marked = {place for danger in dangers for place in range(danger.start, danger.end)}
        is_file = bool(request.preview) and request.kind != "tool"
        width, rows_per_page = (WIDE, 13) if is_file else (NARROW, 10)
        rows: list[PageRow] = []
        if len(request.tool) > MAX_TITLE_TOOL:
            rows += [*command_rows(request.tool, width), Divider()]
        rows += command_rows(request.detail, width, marked)
        if request.preview:
            is_difference = request.kind == "edit"
            rows += [Divider(), *file_rows(request.preview, width, is_difference=is_difference)]
        pages = Pages(rows, width, rows_per_page * ROW)
        super().__init__(card, request, title_of(card, request), pages)
        self.claim = spelled_out(request.description[:MAX_DESCRIPTION])
        self.warnings = warnings_of(request.detail) if dangers else ()
        self._reason = ReasonForm(self)  # it keeps its text while the user looks back

    def links(self) -> list[FormButton]:
        request, links = self.request, []
        if request.grants and not self.warnings:
            links.append(FormButton("always", ALWAYS_LINK, _always_action(self)))
        if request.takes_reason:
            links.append(FormButton("reason", WITH_REASON, self._ask_for_reason))
        if request.takes_stop:
            stop = partial(self.card.decide, Decision(request.id, "deny", stop=True))
            links.append(FormButton("stop", DENY_AND_STOP, stop))
        return links

    def buttons(self) -> list[FormButton]:
        allow = partial(self.card.decide, Decision(self.request.id, "allow"))
        deny = partial(self.card.decide, Decision(self.request.id, "deny"))
        label, is_marked = ALLOW_ANYWAY if self.warnings else ALLOW, bool(self.warnings)
        return [
            FormButton("deny", DENY, deny, is_marked),
            self.once_read(FormButton("allow", label, allow, not is_marked)),
        ]

    def first_spot(self) -> str:
        return "deny" if self.warnings else "allow" if self.pages.count == 1 else "next"

    def _ask_for_reason(self) -> None:
        self.card.show(self._reason)
        self.card.start_typing()


class PlanForm(Form):
    def __init__(self, card: FormHost, request: Permission) -> None:
        pages = Pages(markdown_rows(request.detail, WIDE), WIDE, 300)
        super().__init__(card, request, title_of(card, request), pages)
        self.hint = NOTE if request.takes_reason else None

    def links(self) -> list[FormButton]:
        action = None if self.typed else _always_action(self)
        return [FormButton("always", APPROVE_LINK, action)] * bool(self.request.grants)

    def buttons(self) -> list[FormButton]:
        # An approval cannot carry the note, which would be lost.
        approve = partial(self.card.decide, Decision(self.request.id, "allow"))
        has_note = bool(self.typed)
        return [
            FormButton("deny", SEND_BACK, self.submit_typed, has_note),
            self.once_read(FormButton("allow", APPROVE, None if has_note else approve, True)),
        ]

    def first_spot(self) -> str:
        return "allow" if self.pages.count == 1 else "next"

    def submit_typed(self) -> None:
        self.card.decide(Decision(self.request.id, "deny", reason=self.typed))


class _LaterStep(Form):
    def __init__(self, earlier: Form, title: str, pages: Pages) -> None:
        super().__init__(earlier.card, earlier.request, title, pages)
        self._earlier = earlier

    def go_back(self) -> bool:
        self.card.show(self._earlier)
        return True


class ReasonForm(_LaterStep):
    def __init__(self, earlier: Form) -> None:
        super().__init__(earlier, earlier.title, earlier.pages)
        self.claim, self.warnings, self.hint = earlier.claim, earlier.warnings, REASON

    def buttons(self) -> list[FormButton]:
        deny = FormButton("deny", DENY, self.submit_typed, True)
        return [FormButton("back", BACK, self.go_back), deny]

    def first_spot(self) -> str:
        return "field"

    def submit_typed(self) -> None:
        self.card.decide(Decision(self.request.id, "deny", reason=self.typed))


class AlwaysForm(_LaterStep):
    def __init__(self, earlier: Form) -> None:
        is_plan = earlier.request.kind == "plan"
        words, width = earlier.card.words, earlier.pages.width
        pages = Pages(grant_rows(earlier.request.grants, words, width), width, 300)
        super().__init__(earlier, words(PLAN_AND_EDITS if is_plan else ALWAYS_TITLE), pages)
        self._label = APPROVE if is_plan else ALWAYS

    def buttons(self) -> list[FormButton]:
        confirm = partial(self.card.decide, Decision(self.request.id, "allow", always=True))
        return [
            FormButton("back", BACK, self.go_back),
            self.once_read(FormButton("confirm", self._label, confirm, True)),
        ]

    def first_spot(self) -> str:
        return "confirm" if self.pages.count == 1 else "next"


class CoveredForm(Form):
    """Stands in for a request that is too long, or whose `form` must first be asked for."""

    def __init__(self, card: FormHost, request: Permission, form: Form | None) -> None:
        rows = wrapped(TextRow(card.words(SECRET if form else TOO_LONG)), NARROW)
        super().__init__(card, request, title_of(card, request), Pages(rows, NARROW, 100))
        self._form = form

    def buttons(self) -> list[FormButton]:
        if self._form:
            return [FormButton("show", SHOW, partial(self.card.show, self._form), True)]
        return [
            FormButton("deny", DENY, partial(self.card.decide, Decision(self.request.id, "deny")))
        ]

    def first_spot(self) -> str:
        return "show" if self._form else "terminal"


class EndedForm(Form):
    """Keeps the keyboard after a request has ended, or typing would go on in another window."""

    def __init__(self, earlier: Form) -> None:
        card, width = earlier.card, earlier.pages.width
        pages = Pages(wrapped(TextRow(card.words(ENDED)), width), width, 100)
        super().__init__(card, earlier.request._replace(holds_prompt=False), earlier.title, pages)

    def buttons(self) -> list[FormButton]:
        return [FormButton("done", CLOSE, self.card.dismiss)]

    def first_spot(self) -> str:
        return "none"  # or a typed space would press it


def title_of(card: FormHost, request: Permission) -> str:
    if request.kind == "plan":
        return card.words(PLAN_TITLE)
    return card.words(MAY_I, tool=spelled_out(request.tool[:100]))


def _always_action(form: Form) -> Action | None:
    """Return the action that shows what *Always allow* sets, once the request has been read."""
    return (lambda: form.card.show(AlwaysForm(form))) if form.pages.was_read else None
