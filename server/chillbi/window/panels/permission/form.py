"""The base of what the card holds at one step of an answer."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol

from chillbi.window.desktop.protocol import Action
from chillbi.window.model.words import Phrase, Words
from chillbi.window.panels.permission.pages import Pages
from chillbi.wire.messages import Decision, Permission

NARROW, WIDE = 404, 514  # of the pages

BACK = Phrase("Back", "뒤로")
READ_ON = Phrase("Read to the end", "끝까지 읽어 주세요")


class FormButton(NamedTuple):
    key: str
    label: Phrase
    action: Action | None  # with none, it is greyed out
    is_main: bool = False


class FormHost(Protocol):
    """What a form needs of the card."""

    words: Words

    @property
    def is_armed(self) -> bool:
        """Whether the card has been in sight long enough to take a press."""

    def show(self, form: "Form", *, is_guarded: bool = True) -> None:
        """Go to another step. If it is guarded, its buttons are briefly greyed out."""

    def choose(self, key: str) -> None:
        """Move the focus ring to a spot, if the card has the keyboard."""

    def start_typing(self) -> None: ...

    def stop_typing(self) -> None: ...

    def dismiss(self) -> None: ...

    def decide(self, decision: Decision) -> None: ...


class Form:
    """The card draws a form's parts in the order in which they are listed here."""

    def __init__(self, card: FormHost, request: Permission, title: str, pages: Pages) -> None:
        self.card, self.request = card, request
        self.title = title
        self.claim = ""  # the model's own description of the request
        self.warnings: Sequence[Phrase] = ()
        self.pages = pages
        self.hint: Phrase | None = None  # with one, there is a text field
        self.typed = ""

    def links(self) -> list[FormButton]:
        """Return the rarer answers, which get small buttons."""
        return []

    def buttons(self) -> list[FormButton]:
        raise NotImplementedError

    def first_spot(self) -> str:
        """Return the key of the spot that Enter presses until the user moves."""
        raise NotImplementedError

    def facts(self) -> object:
        """Return whatever else the picture depends on."""
        return None

    def note_typed(self, text: str) -> None:
        self.typed = text

    def submit_typed(self) -> None:
        """Handle Enter in the text field, which is not empty."""

    def press(self, key: str) -> bool:
        """Return True after handling a key."""
        return False

    def go_back(self) -> bool:
        """Return to the step before this one, or return False if there is none."""
        return False

    def once_read(self, button: FormButton) -> FormButton:
        """Return the button, or one that asks for the remaining pages to be read."""
        return button if self.pages.was_read else button._replace(label=READ_ON, action=None)
