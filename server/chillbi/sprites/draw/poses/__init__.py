"""Every pose that the cast shares.

Each frame costs the window CPU. So a pose that can last for hours moves in its intro, and then is
mostly still.
"""

from chillbi.sprites.draw.poses import agent, breaks, handling, idle, moods, tasks

POSES = moods.POSES | agent.POSES | tasks.POSES | breaks.POSES | handling.POSES | idle.POSES
