"""Answering Codex from the card. Its terminal shows no prompt while the hook waits."""

from chillbi.agents.answering import held_answerer
from chillbi.agents.codex import WORK

ANSWERER = held_answerer(WORK)
