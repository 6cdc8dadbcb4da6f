"""Raises a session's terminal, and tells whether the user is already in it.

Nothing here needs Tk. Any call may block, so the window makes them on a worker thread.
"""

from chillbi.terminals.finding import Locatable, SessionLocation
from chillbi.terminals.focus import focused, is_terminal
from chillbi.terminals.visiting import VisitFailure, VisitResult, visit

__all__ = [
    "Locatable",
    "SessionLocation",
    "VisitFailure",
    "VisitResult",
    "focused",
    "is_terminal",
    "visit",
]
