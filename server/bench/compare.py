"""`make bench`: Chillbi beside chibi-mcp, interleaved in one run. Needs Xvfb, picom and xdotool.

`python -m bench.compare [NAME ...]` runs some measures alone. Exits 1 if a target is missed.
"""
# mypy: allow-untyped-calls

import json
import mmap
import os
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from functools import partial
from itertools import count, cycle
from math import inf
from pathlib import Path
from typing import NamedTuple

from bench.subjects import BIN, Session, Subject, install
from chillbi.core.context import Context
from chillbi.rules.days import day_of, day_start
from chillbi.rules.game.gacha import Owned
from chillbi.rules.sessions.transitions import Transition
from chillbi.store import journal
from chillbi.window.scene.pastimes import FIRST_ACT_SECONDS
from chillbi.window.scene.pet import BUSY_SLICE_SECONDS
from chillbi.wire.address import read_address

OURS, PEER = "chillbi", "chibi-mcp"
IDLE_SECONDS = 30
CREW = ("mochi", "toast")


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
    yield Row("spawn to `tools/list` reply, ms", ours, peer, 0.4)


def round_trip() -> Iterator[Row]:
    with Subject(OURS) as us, Subject(PEER) as them:
        calls = [partial(subject.start().call, "get_pet_state") for subject in (us, them)]
        ours, peer = median_round(2000, *(partial(milliseconds, call) for call in calls))
    yield Row("`get_pet_state` round trip, ms", ours, peer, 1.2)


def _reporter(session: Session, name: str = "s") -> Callable[[], None]:
    """Reports a tool's start, then its end, and so on. Each is a line of the journal."""
    numbers = count()

    def report() -> None:
        session.call("agent_event", **_tool_event(name, next(numbers)))

    return report


def _tool_event(session: str, number: int) -> dict[str, str]:
    tool, ends = divmod(number, 2)
    name = "PostToolUse" if ends else "PreToolUse"
    fields = {"tool_name": "Bash", "tool_use_id": str(tool), "command": "git status"}
    return {"hook_event_name": name, "session_id": session, "cwd": "/a", **fields}


def agent_event() -> Iterator[Row]:
    with Subject(OURS, display=True) as us, Subject(PEER, display=True) as them:
        report = _reporter(_with_window(us))
        _with_window(them)
        say = partial(subprocess.run, [BIN / "chibi-say", "--tool-call"], env=them.env, check=True)
        measures = partial(milliseconds, report), partial(milliseconds, say)
        ours, peer = median_round(80, *measures)
        yield Row("one agent event, window open, ms", ours, peer, 0.02)
        hub = read_address(us.home)
        assert hub
        os.kill(hub.pid, signal.SIGSTOP)
        ours, peer = median_round(20, *measures)
        yield Row("the same with our hub frozen, ms", ours, peer, 0.02)


def many_sessions() -> Iterator[Row]:
    with Subject(OURS) as crowded, Subject(OURS) as alone:
        server = crowded.start()
        for number in range(29):
            report = _reporter(server, f"other-{number}")
            for _ in range(80):  # enough to fill what a session remembers
                report()
        reports = _reporter(server), _reporter(alone.start())
        many, one = median_round(1000, *(partial(milliseconds, each) for each in reports))
    yield Row("an event among 30 sessions, against one alone, ms", many, one, 3)


def hook_process() -> Iterator[Row]:
    with Subject(OURS, display=True) as us:
        session, numbers = _with_window(us), count()

        def python(*arguments: str) -> float:
            event = json.dumps(_tool_event("s", next(numbers) // 2)).encode()
            command = [str(BIN / "python"), *arguments]
            return milliseconds(lambda: subprocess.run(command, input=event, env=us.env))

        hook = partial(python, "-P", "-m", "chillbi", "hook", "--agent", "codex")
        ours, bare = median_round(101, hook, partial(python, "-c", "pass"))
        assert session.call("get_pet_state")["counters"]["calls_total"] > 50
    yield Row("a `chillbi hook` process, against `python -c pass`, ms", ours, bare, 3.8)


def burst_of_hooks() -> Iterator[Row]:
    """100 sessions ask for a permission at the same moment, while every core is busy."""
    with Subject(OURS) as us, ExitStack() as running:
        for _ in range(2 * (os.cpu_count() or 1)):
            spinner = running.enter_context(
                subprocess.Popen([sys.executable, "-c", "while 1: pass"])
            )
            running.callback(spinner.kill)
        command = [str(BIN / "python"), "-P", "-m", "chillbi", "hook", "--agent", "codex"]

        def ask(number: int) -> None:
            event = _tool_event(f"s{number}", 0) | {"hook_event_name": "PermissionRequest"}
            subprocess.run(command, input=json.dumps(event).encode(), env=us.env, check=True)

        with ThreadPoolExecutor(100) as pool:
            list(pool.map(ask, range(100)))
        rows = us.start().call("list_agent_sessions")["sessions"]
    wrong = 100 - sum(row["activity"] == "needs_you" for row in rows)
    yield Row("sessions left wrong by 100 hooks at once, on busy cores", wrong, 0, 0)


def day_report() -> Iterator[Row]:
    with Subject(OURS) as us:
        now, steps = time.time(), ("thinking", "working", "needs_you", "working", "done")
        midnight = day_start(day_of(now))
        changes = (
            Transition("s", "claude", f"p{n % 9}", steps[n % 5 - 1], steps[n % 5], at, 1, at, 1)
            for n, at in enumerate(range(int(midnight), int(midnight) + 50_000))
        )
        journal.record(
            us.home, journal.by_day(n for each in changes for n in journal.lines_of(each))
        )
        server = us.start()
        assert server.call("get_day_report")["turns"] == 10_000
        times = sorted(milliseconds(partial(server.call, "get_day_report")) for _ in range(11))
    yield Row("the report of a day of 50,000 events, against 0.2 s, ms", times[5], 200, 1)


def idle(*, compositor: bool = False) -> Iterator[Row]:
    where = ", composited" * compositor
    start = partial(Subject, display=True, compositor=compositor)
    with start(OURS) as us, start(PEER) as them:
        first_act = time.monotonic() + FIRST_ACT_SECONDS[0]
        session = _with_window(us)
        _with_window(them)
        for subject in (us, them, us, them):
            subject.start().call("get_pet_state")
        # An act costs as much as the whole span, so the row would depend on the draw.
        time.sleep(max(0, first_act - IDLE_SECONDS - time.monotonic()))
        yield Row(f"CPU at rest{where}, % of a core", *_cpu_percent(us, them), target=0.10)
        session.call("agent_event", **_tool_event("s", 0))
        time.sleep(5)
        yield Row(f"CPU in one long command{where}, %", *_cpu_percent(us, them), target=0.35)
        session.call("agent_event", **_tool_event("s", 1))
        _add_crew(us, session)
        with _real_work(session):
            first = _cpu_percent(us, them, 60)  # each kind of work is drawn for the first time
            yield Row(f"CPU in the first minute of real work{where}, %", *first, target=inf)
            later = _cpu_percent(us, them, BUSY_SLICE_SECONDS)  # so that it has one slice
            yield Row(f"CPU in real work{where}, %", *later, target=0.5)
            ours, peer = (
                [p.memory_full_info().uss / 2**20 for p in s.processes()] for s in (us, them)
            )
        measure = f"memory (USS) of window, hub and three sessions, while working{where}, MiB"
        yield Row(measure, sum(ours), sum(peer), 0.9)
        for name in CREW:
            session.call("agent_event", hook_event_name="SessionEnd", session_id=name)
        session.call("agent_event", hook_event_name="Stop", session_id="s")
        time.sleep(10)
        session.call("dismiss_session")
        _leave_alone(us, 6 * 60)  # the pet sleeps after five minutes
        yield Row(f"CPU with our pet asleep{where}, %", *_cpu_percent(us, them), target=0.05)
        if not compositor:
            yield Row("memory (USS) of one more session's server, MiB", ours[-1], peer[-1], 0.7)
            hide = ["xdotool", "search", "--onlyvisible", "--name", "^Chillbi$", "windowunmap"]
            subprocess.run(hide, env=us.env, check=True)
            _leave_alone(us, 40)
            yield Row("CPU with our pet hidden, %", *_cpu_percent(us, them), target=0.05)


def _add_crew(us: Subject, session: Session) -> None:
    """Add two projects with an idle session each, and enough characters for three faces."""
    with Context(us.home).change() as change:
        for name in (*CREW, "yakgwa"):
            owned = Owned(count=1, nickname=None, first_rolled_at=None)
            change.collection["inventory"][name] = owned
    for name in CREW:
        session.call("agent_event", hook_event_name="SessionStart", session_id=name, cwd=f"/{name}")
    assert len({row["character"] for row in session.call("list_agent_sessions")["sessions"]}) == 3


@contextmanager
def _real_work(session: Session) -> Iterator[None]:
    """Report another kind of tool every 2 s, with thinking between."""
    over = threading.Event()

    def work() -> None:
        tools = cycle(
            [("Read", ""), ("Edit", ""), ("Bash", "pytest"), ("Grep", ""), ("Bash", "ls")]
        )
        for number, (tool, command) in enumerate(tools):
            for step in (0, 1):
                fields = {"tool_name": tool, "command": command, "tool_use_id": f"real-{number}"}
                session.call("agent_event", **_tool_event("s", step) | fields)
                if over.wait(1):
                    return

    with ThreadPoolExecutor(1) as pool:
        job = pool.submit(work)
        try:
            yield
        finally:
            over.set()
        job.result()


def idle_composited() -> Iterator[Row]:
    return idle(compositor=True)


def first_frame() -> Iterator[Row]:
    def open_window(program: str, compositor: bool) -> float:
        with Subject(program, display=True, compositor=compositor) as subject:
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

    for compositor in (False, True):
        ours, peer = median_round(25, *(partial(open_window, p, compositor) for p in (OURS, PEER)))
        where = ", composited" * compositor
        yield Row(f"`open_pet_window` to first frame{where}, ms", ours, peer, 0.7)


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


def _cpu_percent(us: Subject, them: Subject, span: float = IDLE_SECONDS) -> tuple[float, float]:
    """Of all their processes and their X server."""

    def seconds(subject: Subject) -> float:
        assert subject.x
        pids = [subject.x.process.pid, *(process.pid for process in subject.processes())]
        # The scheduler's own count, since clock ticks are too coarse for a tenth of a percent.
        files = [path for pid in pids for path in Path(f"/proc/{pid}/task").glob("*/schedstat")]
        return sum(int(path.read_bytes().split()[0]) for path in files) / 1e9

    ours, peer = seconds(us), seconds(them)
    time.sleep(span)
    return 100 * (seconds(us) - ours) / span, 100 * (seconds(them) - peer) / span


MEASURES = (
    start_up,
    round_trip,
    agent_event,
    many_sessions,
    hook_process,
    burst_of_hooks,
    day_report,
    idle,
    idle_composited,
    first_frame,
    lost_tickets,
)


def main(names: list[str]) -> int:
    install()
    print("| measure | Chillbi | against | ratio | target |\n|---|---|---|---|---|")
    missed = False
    for measure in MEASURES:
        for row in measure() if measure.__name__ in names or not names else ():
            ratio = f"{row.ours / row.peer:.3f}" if row.peer else "-"
            bound = f"≤ {row.target:g}" if row.target < inf else ""
            verdict = bound + ("" if row.is_met else " MISSED")
            print(
                f"| {row.measure} | {row.ours:.3g} | {row.peer:.3g} | {ratio} | {verdict} |",
                flush=True,
            )
            missed |= not row.is_met
    return missed


if __name__ == "__main__":
    raise SystemExit(main(sys.argv[1:]))
