"""The limits on answering an agent's permission prompt from the pet."""

from typing import Literal, NamedTuple

MAX_DETAIL = 8000  # characters of detail and preview together; longer ones stay in the terminal
MAX_DESCRIPTION = 300
HOOK_SECONDS = 600  # the timeout that a permission hook is installed with
HOLD_SECONDS = 20  # the longest that a waiting hook may hide the terminal's own prompt

Behavior = Literal["allow", "deny"]


class Question(NamedTuple):
    """All that the user must see to allow a tool."""

    detail: str  # the whole command, path or arguments
    description: str = ""  # written by the model, so it may be untrue
    preview: str = ""  # a write's content, or an edit's difference
    holds_prompt: bool = False  # the terminal shows no prompt while the hook waits

    @property
    def fits(self) -> bool:
        return len(self.detail) + len(self.preview) <= MAX_DETAIL
