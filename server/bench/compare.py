"""`make bench`: Chillbi beside chibi-mcp, interleaved in one run. Linux, with Xvfb and xdotool.

`python -m bench.compare [NAME ...]` runs some measures alone. Exits 1 if a target is missed.
"""
# mypy: allow-untyped-calls

import mmap
import os
import signal
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import count
from pathlib import Path
from typing import NamedTuple

from bench.subjects import BIN, Session, Subject, install
from chillbi.hub.address import read_address
from chillbi.tools.context import Context

OURS, PEER = "chillbi", "chibi-mcp"
IDLE_SECONDS = 30


class Row(NamedTuple):
    measure: str
    ours: float
    peer: float
    target: float

    @property
    def is_met(self) -> bool:
        return self.ours <= self.target * self.peer


def milliseconds(action: Callable[[], object]) -> float:
    start = time.perf_counter()
    action()
    return (time.perf_counter() - start) * 1000


def median_round(
    times: int, ours: Callable[[], float], peer: Callable[[], float]
) -> tuple[float, float]:
    """Measure both in turn, again and again, and give the round whose ratio is the median.

    A machine's speed moves between states, and two separate medians can fall in different ones.
    """
    rounds = [(ours(), peer()) for _ in range(times + 1)][1:]  # the first warms caches
    return sorted(rounds, key=lambda pair: pair[0] / pair[1])[times // 2]


def start_up() -> Iterator[Row]:
    def spawn(program: str) -> float:
        with Subject(program) as subject:
            subject.start().call("add_ticket")  # so that the home is a used one
            return milliseconds(subject.start)

    ours, peer = median_round(61, partial(spawn, OURS), partial(spawn, PEER))
    yield Row("spawn to `tools/list` reply, ms", ours, peer, 0.35)


def round_trip() -> Iterator[Row]:
    with Subject(OURS) as us, Subject(PEER) as them:
        calls = [partial(subject.start().call, "get_pet_state") for subject in (us, them)]
        ours, peer = median_round(2000, *(partial(milliseconds, call) for call in calls))
    yield Row("`get_pet_state` round trip, ms", ours, peer, 1.5)


def agent_event() -> Iterator[Row]:
    with Subject(OURS, display=True) as us, Subject(PEER, display=True) as them:
        session, numbers = _with_window(us), count()
        _with_window(them)

        def report() -> None:
            tool, ends = divmod(next(numbers), 2)
            name = "PostToolUse" if ends else "PreToolUse"
            fields = {"tool_name": "Bash", "tool_use_id": str(tool), "command": "git status"}
            session.call("agent_event", hook_event_name=name, session_id="s", cwd="/a", **fields)

        say = partial(subprocess.run, [BIN / "chibi-say", "--tool-call"], env=them.env, check=True)
        measures = partial(milliseconds, report), partial(milliseconds, say)
        ours, peer = median_round(80, *measures)
        yield Row("one agent event, window open, ms", ours, peer, 0.02)
        hub = read_address(us.home)
        assert hub
        os.kill(hub.pid, signal.SIGSTOP)
        ours, peer = median_round(20, *measures)
        yield Row("the same with our hub frozen, ms", ours, peer, 0.02)


def idle() -> Iterator[Row]:
    with Subject(OURS, display=True) as us, Subject(PEER, display=True) as them:
        for subject in (us, them):
            _with_window(subject)
            for _ in range(2):
                subject.start().call("get_pet_state")
        time.sleep(10)
        ours, peer = _cpu_percent(us, them)
        yield Row("idle CPU of all processes and the X server, % of a core", ours, peer, 0.3)
        memory = [[p.memory_full_info().uss / 2**20 for p in s.processes()] for s in (us, them)]
        yield Row(
            "memory (USS) of one more session's server, MiB", memory[0][-1], memory[1][-1], 0.7
        )
        yield Row(
            "memory (USS) of window and three sessions, MiB", sum(memory[0]), sum(memory[1]), 1
        )
        _leave_alone(us, 6 * 60)  # the pet sleeps after five minutes
        ours, peer = _cpu_percent(us, them)
        yield Row("idle CPU with our pet asleep, % of a core", ours, peer, 0.05)
        hide = ["xdotool", "search", "--onlyvisible", "--name", "^Chillbi$", "windowunmap"]
        subprocess.run(hide, env=us.env, check=True)
        _leave_alone(us, 40)
        ours, peer = _cpu_percent(us, them)
        yield Row("idle CPU with our pet hidden, % of a core", ours, peer, 0.05)


def first_frame() -> Iterator[Row]:
    def open_window(program: str) -> float:
        with Subject(program, display=True) as subject:
            session = subject.start()
            session.call("get_pet_state")
            with open(subject.folder / "Xvfb_screen0", "rb") as file:
                screen = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
            pixels = memoryview(screen)[-1366 * 768 * 4 :].cast("I")
            start = time.perf_counter()
            session.send("open_pet_window")
            while len(set(pixels[::53])) < 30:  # a picture, not an empty panel
                assert time.perf_counter() - start < 30, "nothing was painted"
                time.sleep(0.005)
            return (time.perf_counter() - start) * 1000

    ours, peer = median_round(11, partial(open_window, OURS), partial(open_window, PEER))
    yield Row("`open_pet_window` to first frame on screen, ms", ours, peer, 1.2)


def lost_tickets() -> Iterator[Row]:
    def lost(program: str) -> int:
        with Subject(program) as subject, ThreadPoolExecutor(4) as pool:
            sessions = [subject.start() for _ in range(4)]
            list(pool.map(lambda each: [each.call("add_ticket") for _ in range(100)], sessions))
            return 400 - int(subject.start().call("get_inventory")["tickets"])

    yield Row("tickets lost of 400, from four servers", lost(OURS), lost(PEER), 0)


def _with_window(subject: Subject) -> Session:
    session = subject.start()
    session.call("get_pet_state")
    assert session.call("open_pet_window")["opened"]
    return session


def _leave_alone(subject: Subject, seconds: float) -> None:
    with Context(subject.home).change(activity=False) as change:
        change.live["activity_at"] = change.now - seconds
    time.sleep(10)


def _cpu_percent(*subjects: Subject) -> list[float]:
    def seconds(subject: Subject) -> float:
        assert subject.x
        pids = [subject.x.process.pid, *(process.pid for process in subject.processes())]
        # The scheduler's own count, since clock ticks are too coarse for a tenth of a percent.
        files = [path for pid in pids for path in Path(f"/proc/{pid}/task").glob("*/schedstat")]
        return sum(int(path.read_bytes().split()[0]) for path in files) / 1e9

    before = [seconds(subject) for subject in subjects]
    time.sleep(IDLE_SECONDS)
    return [100 * (seconds(s) - b) / IDLE_SECONDS for s, b in zip(subjects, before, strict=True)]


MEASURES = (start_up, round_trip, agent_event, idle, first_frame, lost_tickets)


def main(names: list[str]) -> int:
    install()
    print("| measure | Chillbi | chibi-mcp | ratio | target |\n|---|---|---|---|---|")
    missed = False
    for measure in MEASURES:
        for row in measure() if measure.__name__ in names or not names else ():
            ratio = f"{row.ours / row.peer:.3f}" if row.peer else "-"
            verdict = f"≤ {row.target:g}" + ("" if row.is_met else " MISSED")
            print(
                f"| {row.measure} | {row.ours:.3g} | {row.peer:.3g} | {ratio} | {verdict} |",
                flush=True,
            )
            missed |= not row.is_met
    return missed


if __name__ == "__main__":
    raise SystemExit(main(sys.argv[1:]))
