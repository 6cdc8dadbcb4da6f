"""Going to a session's terminal, and knowing whether the user is already there.

Nothing here needs Tk. Each call may run a program, so the window makes them on a worker thread.
"""

from chillbi.terminals.focus import focused, in_front
from chillbi.terminals.visiting import visit
from chillbi.terminals.window_list import Failure, Session, Target, Visit

__all__ = ["Failure", "Session", "Target", "Visit", "focused", "in_front", "visit"]
