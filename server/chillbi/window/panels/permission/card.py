"""The permission card. Allow works only after a short delay, and once every page has been shown."""

from collections.abc import Container
from functools import partial

from chillbi.rules.sessions.permissions import HOLD_SECONDS, MAX_DESCRIPTION, MAX_DETAIL, Behavior
from chillbi.sprites.palette import INK, MUTED
from chillbi.window.desktop.timers import Timer
from chillbi.window.geometry import Rect
from chillbi.window.kit.balloon import Balloon
from chillbi.window.kit.controls import draw_pager
from chillbi.window.model.layout import Layout
from chillbi.window.model.prefs import Setting
from chillbi.window.model.sessions import name_of, origin
from chillbi.window.model.settings import QUIET
from chillbi.window.model.words import Phrase
from chillbi.window.paint.sheet import Sheet
from chillbi.window.paint.verbatim import spelled_out
from chillbi.window.panels.permission.pages import Pages
from chillbi.wire.client import Disconnected
from chillbi.wire.messages import Decision, Permission, PermissionClosed, Visited
from chillbi.wire.snapshot import SessionRow

GUARD_SECONDS = 0.5
MARGIN, HEADING, NOTE, PAGER, BUTTONS = 16, 62, 17, 30, 58
TITLE_ROOM = 270

ANSWER_PERMISSIONS = Setting(
    "answer_permissions",
    False,
    Phrase("Answer permission prompts", "권한 요청에 답하기"),
    note=Phrase("Allow or deny from the bubble", "말풍선에서 허용하거나 거부해요"),
    page="agents",
)

MAY_I = Phrase("Allow {tool}?", "{tool} 허용할까요?")
ALLOW = Phrase("Allow", "허용")
DENY = Phrase("Deny", "거부")
READ_ON = Phrase("Read to the end", "끝까지 읽어 주세요")
TOO_LONG = Phrase("Too long to show: use the terminal.", "너무 길어요. 터미널에서 확인해 주세요.")
IN_TERMINAL = Phrase("Answer in the terminal", "터미널에서 답하기")
GO = Phrase("Go to terminal", "터미널로 가기")
WAITING = Phrase("{n} more waiting", "{n}건 더 대기 중")
CLAIM = Phrase("The agent says: {text}", "에이전트의 설명: {text}")
HOLDS = Phrase(
    "The terminal asks only after you go there, or after {n} s.",
    "터미널에는 그쪽으로 가거나 {n}초가 지나야 질문이 떠요.",
)


class PermissionPanel(Balloon):
    name = "permission"
    kind = "question"
    smallest = 0.8  # reading the command matters more than seeing the pet

    def setup(self) -> None:
        self._requests: list[Permission] = []
        self._pages = Pages("", "")
        self._is_whole = self._is_armed = False
        self._guard = Timer(self.model.loop, self._arm)
        self._fixed: Layout | None = None
        self._place: Rect | None = None
        hub = self.model.hub
        hub.on(Permission, self._add)
        hub.on(PermissionClosed, lambda message: self._drop(message.id))
        hub.on(Visited, lambda message: self._release([message.session]))
        hub.on(Disconnected, lambda _: self._requests.clear())
        self.model.refresh.listen(self._review)
        self.model.focus_moved.listen(self._release_if_focused)

    @property
    def is_docked(self) -> bool:
        return False  # it is wider than the card

    def scroll(self, pages: int) -> None:
        self._pages.turn(pages)

    def facts(self) -> object:
        if not self._requests:
            return None
        # It holds still while the pet moves by itself, so that no button slides under a click.
        now, fixed = self.layout, self._fixed
        in_old_place = fixed and now._replace(body=fixed.body, scene=fixed.scene)
        if fixed is None or now.dragged or in_old_place != fixed:
            self._fixed = fixed = now
            self._place = None
        self.layout = fixed
        request = self._requests[0]
        self.model.asked_about = request.session
        shown = self._pages.page, self._is_armed, self._asker(request)
        return [request.id for request in self._requests], shown

    def place(self, width: int, height: int) -> Rect:
        if self._place is None or self._place[2:] != (width, height):
            self._place = super().place(width, height)
        return self._place

    def shown(self) -> None:
        if not self._is_armed and not self._guard.running:
            self._guard.start(GUARD_SECONDS)  # from when it shows, however long drawing took

    def hidden(self) -> None:
        if not self.model.can_show_text:  # it may come back under a click meant for something else
            self._is_armed = False
            self._guard.cancel()

    def draw(self) -> Sheet:
        request, pages = self._requests[0], self._pages
        inner, well = pages.size
        width, claim, hold = inner + 2 * MARGIN, *self._notes(request, inner - 4)
        notes = NOTE * len(claim + hold) + 6 * (bool(claim) + bool(hold))
        sheet, y = self.balloon(width, HEADING + notes + well + PAGER * (pages.count > 1) + BUTTONS)
        self._draw_heading(sheet, request, y)
        y = _draw_notes(sheet, claim, y + HEADING, MUTED)
        pages.draw(sheet, (MARGIN, y))
        y += well
        if pages.count > 1:
            draw_pager(sheet, (width / 2, y + 18), f"{pages.page + 1} / {pages.count}", self.scroll)
            y += PAGER
        self._draw_buttons(sheet, request, _draw_notes(sheet, hold, y + 10, INK) + 2)
        return sheet

    def _draw_heading(self, sheet: Sheet, request: Permission, top: float) -> None:
        words, room = self.words, sheet.width - 100
        sheet.icon("badge_needs_you", (MARGIN + 15, top + 32), 30)
        name, source = self._asker(request)
        source = source and f" · {source}"
        kept = min(room / 2, self.measure(source, 13) + 2)  # a long name must not hide the host
        used = sheet.text((56, top + 23), name, 16, "bold", limit=room - kept, keep_end=True)
        if source:
            at = (56 + used, top + 24)
            sheet.text(at, source, 13, colour=MUTED, limit=room - used, keep_end=True)
        used = sheet.text((56, top + 44), self._title(request), 14, "bold", limit=TITLE_ROOM)
        if others := len(self._requests) - 1:
            about, room = f" · {words(WAITING, n=others)}", sheet.width - 66 - used
            sheet.text((56 + used, top + 44), about, 13, colour=MUTED, limit=room)
        leave, corner = partial(self._decide, request, None), (sheet.width - 28, top + 26)
        sheet.icon_button("close", "close", corner, 16, leave, words(IN_TERMINAL))

    def _draw_buttons(self, sheet: Sheet, request: Permission, y: float) -> None:
        words, right = self.words, sheet.width - MARGIN
        deny = partial(self._decide, request, "deny") if self._is_armed else None
        sheet.button("terminal", (MARGIN, y, 122, 32), words(GO), partial(self._go, request))
        if not self._is_whole:
            sheet.button("deny", (right - 84, y, 84, 32), words(DENY), deny)
            return
        read = self._pages.was_read
        allow = partial(self._decide, request, "allow") if self._is_armed and read else None
        label = words(ALLOW if read else READ_ON)
        sheet.button("deny", (right - 222, y, 84, 32), words(DENY), deny)
        sheet.button("allow", (right - 130, y, 130, 32), label, allow, main=True)

    def _notes(self, request: Permission, width: float) -> tuple[list[str], list[str]]:
        """Return the lines that go above the request's text, and those that go below it."""
        words = self.words
        claim = spelled_out(request.description[:MAX_DESCRIPTION])
        below = [words(TOO_LONG)] * (not self._is_whole)
        below += [words(HOLDS, n=HOLD_SECONDS)] * request.holds_prompt
        above = self.wrap(words(CLAIM, text=claim), 12.5, "regular", width, 3) if claim else []
        return above, self.wrap(" ".join(below), 12.5, "regular", width, 3)

    def _asker(self, request: Permission) -> tuple[str, str]:
        """Return the session's name, and a text with its agent and host."""
        unlisted = SessionRow(project=request.project)
        session = self.model.view.agents.find(request.session) or unlisted
        return spelled_out(name_of(session, self.words)), spelled_out(origin(session, self.words))

    def _title(self, request: Permission) -> str:
        return self.words(MAY_I, tool=spelled_out(request.tool[:100]))

    def _add(self, request: Permission) -> None:
        self._requests.append(request)
        if len(self._requests) == 1:
            self._begin()
        self._review()
        self._release_if_focused()

    def _review(self) -> None:
        """Hand back to the terminal each request that the user will not answer here."""
        prefs = self.model.prefs
        if prefs[QUIET] or not prefs[ANSWER_PERMISSIONS] or self.model.visibility.is_away:
            for request in self._requests:
                self._send(request, None)
            self._requests.clear()
        elif self.is_withheld and not self.model.full_screens.is_checking:
            for request in list(self._requests):
                if request.holds_prompt:  # or it would show neither here nor in the terminal
                    self._send(request, None)
                    self._drop(request.id)

    def _release_if_focused(self) -> None:
        """Release a request whose terminal has the focus, since the hook hides its prompt."""
        if any(request.holds_prompt for request in self._requests):
            self.model.terminals.ask(
                "held prompt", self.model.terminals.system.focused, self._release
            )

    def _release(self, visited: Container[object]) -> None:
        for request in list(self._requests):
            if request.holds_prompt and request.session in visited:
                self._send(request, None)
                self._drop(request.id)
        self.model.changed()

    def _drop(self, request_id: object) -> None:
        shown = self._requests[:1]
        self._requests = [request for request in self._requests if request.id != request_id]
        if self._requests and self._requests[0] is not shown[0]:
            self._begin()

    def _begin(self) -> None:
        self._is_armed = self._is_whole = False
        self._pages, self._fixed, self.wants_new_surface = Pages("", ""), None, True
        self._guard.cancel()
        request = self._requests[0]
        detail, preview = request.detail, request.preview
        is_whole = len(detail) + len(preview) <= MAX_DETAIL
        if self.measure(self._title(request), 14, "bold") > TITLE_ROOM:
            is_whole &= len(request.tool) <= MAX_DETAIL
            tool = request.tool[:MAX_DETAIL]
            detail = f"{tool}\n{detail}"  # the title cuts the tool's name short
        self._pages = Pages(detail[: 2 * MAX_DETAIL + 1], preview[:MAX_DETAIL])
        self._is_whole = is_whole

    def _arm(self) -> None:
        self._is_armed = True
        self.model.changed()

    def _go(self, request: Permission) -> None:
        session = request.session
        if request.holds_prompt or not session:
            self._decide(request, None)
        if session:
            self.model.terminals.visit(session)

    def _decide(self, request: Permission, behavior: Behavior | None) -> None:
        self._send(request, behavior)
        self._drop(request.id)
        self.model.voice.play("click", important=True)

    def _send(self, request: Permission, behavior: Behavior | None) -> None:
        self.model.hub.link.send(Decision(request.id, behavior))


def _draw_notes(sheet: Sheet, lines: list[str], y: float, colour: str) -> float:
    for row, line in enumerate(lines):
        sheet.text((MARGIN + 2, y + (row + 0.4) * NOTE), line, 12.5, colour=colour)
    return y + NOTE * len(lines) + 6 * bool(lines)
