"""The names of the poses that every character has."""

MOODS = ("calm", "happy", "joyful", "surprised", "panting", "drowsy", "lonely")
ACTIVITIES = ("thinking", "working", "needs_you", "done", "failed")
BREAKS = (
    "take_a_break",
    "watch_netflix",
    "show_meme",
    "bathroom_break",
    "coffee_mission",
    "urgent_call",
    "deep_thinking",
    "email_organizing",
    "chimaek",
    "company_dinner",
    "leave_work",
)
STATES = ("stressed", "asleep", "hiding", "speaking", "dragged_left", "dragged_right")
GESTURES = ("poked", "sliced", "wince")  # played once; every other pose loops
POSES = (*MOODS, *ACTIVITIES, *BREAKS, *STATES, *GESTURES)

# The poses for kinds of work. They are not in `POSES`, so a pack's pictures cannot be named so.
TASKS = ("reading", "editing", "running", "testing", "searching")

GAZES = 16  # the directions in which a character can look, clockwise from straight up
