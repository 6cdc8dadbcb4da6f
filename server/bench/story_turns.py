"""A turn in a 2,000-turn session must cost at most twice one in a 200-turn session.

Run: make bench-story_turns
"""

import os
import statistics
import sys
import tempfile
import time
from pathlib import Path

from chillbi.core.context import Context
from chillbi.toolsets import build_service

LENGTHS = (200, 2000)
SAMPLES = 40
MAX_RATIO = 2
REPLY = (
    "*" + "Steam curls over the desks, and the fridge hums. " * 16 + "*\n\n"
    'Chillbi | "Shall we take a break?"\n\n```Info\nTime: 16:05\nPlace: desks\nGoal: ship\n```'
)


def measure(home: Path) -> dict[int, list[tuple[float, float]]]:
    """CPU and wall seconds of each sampled turn. The sessions take turns, to share the noise."""
    ctx = Context(home)
    tools = build_service(["story"], ctx).tools

    def call(tool: str, **arguments: object) -> None:
        result = tools[tool].run(ctx, arguments)
        if result.is_error or result.data.get("resent"):
            raise RuntimeError(result.data)

    def play(length: int, number: int) -> tuple[float, float]:
        cpu, wall = time.process_time(), time.perf_counter()
        call("play_turn", session=str(length), input=f"I ask the duck, {number}.", reply=REPLY)
        return time.process_time() - cpu, time.perf_counter() - wall

    call("create_sample_project", language="en")
    for length in LENGTHS:
        call("start_session", session=str(length))
        for number in range(length):
            play(length, number)
    rounds = [[play(length, length + number) for length in LENGTHS] for number in range(SAMPLES)]
    return dict(zip(LENGTHS, map(list, zip(*rounds, strict=True)), strict=True))


def main() -> int:
    os.environ.pop("CHILLBI_STORIES", None)
    with tempfile.TemporaryDirectory() as home:
        samples = measure(Path(home))
    # The mean for CPU time, whose clock ticks too coarsely on Windows for a median.
    cpu = {length: statistics.mean(each[0] for each in samples[length]) for length in LENGTHS}
    for length in LENGTHS:
        wall = statistics.median(each[1] for each in samples[length])
        print(f"{length:>5} turns: {1000 * cpu[length]:.2f} ms CPU, {1000 * wall:.2f} ms wall")
    ratio = cpu[LENGTHS[1]] / cpu[LENGTHS[0]]
    print(f"CPU ratio {ratio:.2f} (at most {MAX_RATIO})")
    return int(ratio > MAX_RATIO)


if __name__ == "__main__":
    sys.exit(main())
