"""The interface of an agent's adapter, which translates its events for the rules."""

import os
from collections.abc import Callable, Sequence
from typing import Literal, NamedTuple

from chillbi.jsontext import Json
from chillbi.rules.sessions.events import Event, Observation, Place
from chillbi.rules.sessions.session import Session
from chillbi.system import processes

# What a client takes from the card besides Allow and Deny.
Extra = Literal["reason", "stop", "always", "questions", "plans"]


class Abilities(NamedTuple):
    """Which things Chillbi can detect or do for an agent."""

    needs_you: bool = False  # a prompt for permission
    escape: bool = False  # a turn that the user interrupts
    errors: bool = False  # a turn that a model error ends
    exit_codes: bool = False  # failed commands, and so tests that turn green
    answering: bool = False  # its prompts can be answered from the pet, by its module `answers`
    extra_answers: tuple[Extra, ...] = ()
    tested_with: str = ""  # the version that `make test-agents` or `make test-claude` runs
    limits: str = ""  # what else cannot be known, for the table in the docs


def find_caller(payload: Json) -> Place:
    """Return the agent that started this process, and its terminal's window."""
    return Place(processes.find_agent(), window_number(os.environ.get("WINDOWID", "")))


def window_number(variable: str) -> int | None:
    is_number = variable.isascii() and variable.isdecimal() and len(variable) < 20
    return int(variable) if is_number else None


class Adapter(NamedTuple):
    id: str
    name: str
    can: Abilities
    # Translates a payload. It also gets the event's name, if the hook's arguments have one.
    read: Callable[[Json, str | None], Sequence[Event]]
    # Returns the hook's exact stdout when the user has decided nothing. It must allow nothing.
    reply: Callable[[Json], str] = lambda payload: ""
    # Returns None if the session's stored place is to be kept.
    locate: Callable[[Json], Place | None] = find_caller
    # Detects the changes that fire no hook, from status files, transcripts and child processes. It
    # gets the session's id, and runs every 2 s.
    observe: Callable[[str, Session], Observation | None] = lambda name, session: None
    # Returns the transcript of a session that has none stored, or "".
    find_transcript: Callable[[str, Session], str] = lambda name, session: ""
    # Translates one record of a session's transcript into events that have only `said`. The hub
    # reads them for what no hook tells, and for what was said before it started.
    recall: Callable[[Json], Sequence[Event]] | None = None
    # The command that resumes a session, if its id is added as the last word.
    resume: tuple[str, ...] = ()
    # Returns the session's id and usage figures from the input of its status line.
    read_statusline: Callable[[Json], tuple[str, Observation]] | None = None
