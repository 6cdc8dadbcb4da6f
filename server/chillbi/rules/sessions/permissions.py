"""The parts of a request that the pet's card answers, and the limits on answering it."""

from typing import Literal, NamedTuple

# A request with more characters than its limit stays in the terminal.
MAX_DETAIL = 8000  # for the detail and the preview together
MAX_PLAN = 20_000
MAX_DESCRIPTION = 300
MAX_TYPED = 1000  # characters of a reason, a note or a free answer
HOOK_SECONDS = 600  # the timeout that a permission hook is installed with
HOLD_SECONDS = 20  # how long a hook may hide the terminal's prompt while the card is not in use

Behavior = Literal["allow", "deny"]
# What a request's detail and preview are. tool: a command or arguments, and further options.
# file: a path, and any new content. edit: a path, and a difference.
RequestKind = Literal["tool", "file", "edit", "question", "plan"]
GrantKind = Literal[
    "run_exactly",
    "run_starting",
    "run_matching",  # in the target, * stands for any text
    "read_folder",
    "edit_folder",
    "edit_anything",
    "fetch_domain",
    "use_tool",
    "add_folder",
    "accept_edits",
]
GrantScope = Literal["session", "until_restart", "own_project", "shared_project", "everywhere"]


class Grant(NamedTuple):
    """One thing that *Always allow* lets an agent do from then on without asking."""

    kind: GrantKind
    scope: GrantScope
    target: str = ""  # the command, folder, domain or tool
    rule: str = ""  # the rule or the mode, as the client writes it
    file: str = ""  # where the client saves it


class Choice(NamedTuple):
    label: str
    description: str = ""
    preview: str = ""  # code or a sketch, to be shown as it is


class Question(NamedTuple):
    text: str
    header: str = ""
    choices: tuple[Choice, ...] = ()
    multiple: bool = False
    takes_text: bool = True


class Answer(NamedTuple):
    """The user's answer to one question."""

    chosen: tuple[int, ...] = ()  # places among its choices, from 0
    text: str = ""


def is_complete(answer: Answer, question: Question) -> bool:
    """Return whether this is an answer that the question allows."""
    parts, chosen = len(answer.chosen) + bool(answer.text), set(answer.chosen)
    return (
        (parts >= 1 if question.multiple else parts == 1)
        and len(chosen) == len(answer.chosen)
        and chosen <= set(range(len(question.choices)))
        and (question.takes_text or not answer.text)
    )
