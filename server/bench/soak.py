"""`make soak`: eight busy servers and a window, under random `kill -9`. Linux only; needs picom.

The servers report as several agents, one from a pid namespace of its own. The state's lock is
often held for a second or more, and a compositor runs.
`python -m bench.soak [MINUTES]`. Two servers are never killed, and the hub and the window are
spared for the second half, so that a leak has time to show. Any broken promise raises.
"""
# mypy: allow-untyped-calls

import os
import sys
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from itertools import count
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

import psutil

from chillbi.core.context import Context
from chillbi.launch.presence import window_pid
from chillbi.poses import BREAKS
from chillbi.rules.game.calls import CALLS_PER_TICKET, SLICES_PER_TICKET
from chillbi.rules.game.gacha import STARTER
from chillbi.rules.game.stamps import CAST_TICKETS
from chillbi.store.hook_log import read_failures
from chillbi.store.store import STATE_LOCK
from chillbi.system.lock import FileLock
from chillbi.tools.collection import get_inventory
from chillbi.tools.day import get_day_report
from chillbi.wire.address import read_address
from tests.desktops.driver import compositor
from tests.support import (
    CHILLBI,
    StdioServer,
    Xvfb,
    end_detached,
    kill,
    wait_until,
)

SERVERS, SPARED, SANDBOXED = 8, 2, 1
# The shell stands in for the agent, as the namespace's first process.
SANDBOX = [
    *("unshare", "--user", "--map-root-user", "--pid", "--fork", "--kill-child", "--mount-proc"),
    *("sh", "-c", '"$@"; exit', "sh"),
]
TURN = ("UserPromptSubmit", "PreToolUse", "PostToolUse", "Stop")
TURNS = {
    "claude": TURN,
    "gemini": ("BeforeAgent", "BeforeTool", "AfterTool", "AfterAgent"),
    "codex": TURN,
    "kimi": TURN,
}


class Usage(NamedTuple):
    mebibytes: float
    threads: int
    descriptors: int
    children: int


LIMITS = {
    "server": Usage(20, 8, 16, 3),
    "hub": Usage(30, 10, 24, 0),
    # 60 MiB, and 7 for each of two crew members: one on screen, and the next being drawn.
    "window": Usage(74, 12, 32, 3),  # 11 threads, and one while a loop plays
}
MAX_GROWTH_MIB = 4
REST_SECONDS = 15
MAX_HOME_BYTES = 256 * 1024  # without the journal


class Ledger:
    """What was acknowledged. One grant and one pull are in flight at most, so each is exact."""

    def __init__(self, home: Path) -> None:
        self._store = Context(home).store
        self._free_days: set[str | None] = {None}
        self.locks = {"add_ticket": threading.Lock(), "pull_gacha": threading.Lock()}
        self.totals = dict.fromkeys(self.locks, 0)
        self._bought = self.crumbs_spent = 0

    def exchange(self, agent: "Agent") -> None:
        """Buy the cheapest missing character, if the crumbs reach. Hold the pull's lock."""
        inventory = agent.call("get_inventory")
        offers = sorted(
            (price, name) for name, price in (inventory or {}).get("prices", {}).items()
        )
        if not offers or offers[0][0] > inventory["crumbs"]:
            return
        with self.locks["add_ticket"]:  # no check may run between the purchase and its record
            result = agent.call("exchange_crumbs", character_id=offers[0][1])
            if result or offers[0][1] in self._store.read()[0].collection["inventory"]:
                self._bought += 1
                self.crumbs_spent += offers[0][0]

    def stored(self) -> dict[str, int]:
        with self._store.edit() as ((collection, live), _):
            self._free_days.add(collection["last_free_pull_date"])
        pulls, counters = collection["total_pulls"], live["counters"]
        assert pulls + self._bought == sum(o["count"] for o in collection["inventory"].values())
        assert collection["crumbs_spent"] == self.crumbs_spent
        assert live["notice"] is None, live["notice"]
        earned = counters["calls_total"] // CALLS_PER_TICKET
        earned += counters["slices_total"] // SLICES_PER_TICKET
        earned += CAST_TICKETS * ("full_cast" in collection["stamps"])
        spent = pulls - (len(self._free_days) - 1)
        return {"add_ticket": collection["tickets"] + spent - earned, "pull_gacha": pulls}

    def record(self, tool: str, result: Any) -> None:
        """With no result the server died, and the change either happened whole or not at all."""
        stored, expected = self.stored()[tool], self.totals[tool]
        allowed = (0, 1) if result is None else (int("reason" not in result),)
        assert stored - expected in allowed, (tool, stored, expected, result)
        self.totals[tool] = stored


class Agent:
    def __init__(self, number: int) -> None:
        self.name = f"agent{number}"
        self._command = [*SANDBOX, *CHILLBI] if number == SANDBOXED else CHILLBI
        self._client = list(TURNS)[number % len(TURNS)]
        self.server = StdioServer(command=self._command)
        self.at_work = threading.Lock()  # held for each turn, and by whoever wants it to rest
        self.calls = 0
        self.turns = 0
        self._rng = Random(number)

    def call(self, tool: str, **arguments: object) -> Any:
        """None if the server was killed first; a new one then takes its place."""
        self.calls += 1
        try:
            result = self.server.call(tool, **arguments)
        except (AssertionError, OSError):
            assert self.server.wait() == -9, self.server.log
            self.server.kill()
            self.server = StdioServer(command=self._command)
            return None
        assert "Traceback" not in self.server.log, self.server.log
        assert "reason" not in result or tool in ("pull_gacha", "open_pet_window"), (tool, result)
        return result

    def work(self, ledger: Ledger, over: threading.Event) -> None:
        for turn in count():
            with self.at_work:
                self._take_turn(turn, ledger)
            if over.wait(self._rng.uniform(0, 0.6)):
                return

    def _take_turn(self, turn: int, ledger: Ledger) -> None:
        fields = {"session_id": self.name, "cwd": self.name, "prompt_id": str(turn)}
        fields |= {"agent": self._client, "tool_use_id": str(turn), "prompt_response": "Done"}
        for name in TURNS[self._client]:
            # An event whose server was killed may or may not have arrived, so it is sent again.
            while self.call("agent_event", hook_event_name=name, **fields) is None:
                pass
        self.turns += 1
        tool = self._rng.choice(list(ledger.locks))
        with ledger.locks[tool]:
            ledger.record(tool, result := self.call(tool))
            if tool == "pull_gacha":
                ledger.exchange(self)
        if result and result.get("drawn"):
            self.call("set_active_character", character_id=result["drawn"]["id"])
        state = self.call("get_pet_state")
        listed = self.call("list_agent_sessions")
        assert not (listed and any(row["died"] for row in listed["sessions"])), listed
        is_safe = state and state["shift"]["boss_alert"] < 4  # a rare delay is welcome
        self.call(self._rng.choice(BREAKS) if is_safe else "leave_work")


def usage(pid: int) -> Usage:
    process = psutil.Process(pid)
    memory = process.memory_full_info().uss / 2**20
    return Usage(memory, process.num_threads(), process.num_fds(), len(process.children()))


def memory_at_rest(agents: list[Agent], pids: dict[str, int]) -> dict[str, float]:
    """With one character and no work, since a busy window's memory swings by over 10 MiB."""
    with ExitStack() as resting:
        for agent in agents:
            resting.enter_context(agent.at_work)
        agents[0].call("set_active_character", character_id=STARTER)
        time.sleep(REST_SECONDS)
        return {name: usage(pid).mebibytes for name, pid in pids.items()}


def disturb(home: Path, agents: list[Agent], seconds: float, over: threading.Event) -> None:
    rng, kills, held = Random(0), Counter[str](), 0
    samples: dict[str, list[Usage]] = {name: [] for name in LIMITS}
    early: dict[str, float] = {}
    opener, start = Agent(SERVERS), time.monotonic()
    try:
        while (elapsed := time.monotonic() - start) < seconds and not over.wait(
            rng.uniform(0.5, 2)
        ):
            # On busy cores a window may be ready only after the tool has stopped waiting for it.
            answer = opener.call("open_pet_window")
            window = wait_until(lambda: window_pid(home), f"a window, after {answer}")
            wait_until(lambda: opener.call("pet_say", text="Still here.")["broadcasted"], "a hub")
            hub = wait_until(lambda: read_address(home)).pid
            pids = {"server": agents[0].server.process.pid, "hub": hub, "window": window}
            if elapsed > 0.6 * seconds:
                early = early or memory_at_rest(agents, pids)
                for name, pid in pids.items():
                    samples[name].append(usage(pid))
            for name in ("window.log", "hub.log"):
                assert b"Traceback" not in (text := (home / name).read_bytes()), text.decode()
            if rng.random() < 0.2:
                with FileLock(home / STATE_LOCK):
                    time.sleep(rng.uniform(0.7, 2))
                held += 1
            victim = rng.choice(["server"] * 4 + ["hub", "window"] * (elapsed < seconds / 2))
            kills[victim] += 1
            kill(
                rng.choice(agents[SPARED:]).server.process.pid
                if victim == "server"
                else pids[victim]
            )
        late = memory_at_rest(agents, pids)
    finally:
        over.set()
        opener.server.kill()
    print(f"killed: {dict(kills)}; the lock was held {held} times")
    for name, history in samples.items():
        peak = Usage(*map(max, zip(*history, strict=True)))
        print(f"{name}: {early[name]:.1f} to {late[name]:.1f} MiB at rest; at most {peak}")
        assert all(used <= limit for used, limit in zip(peak, LIMITS[name], strict=True)), name
        assert late[name] - early[name] < MAX_GROWTH_MIB, name


def check_journal(home: Path, agents: list[Agent]) -> None:
    days = [path.stem for path in (home / "journal").iterdir()]
    reports = [get_day_report(Context(home), day) for day in days]
    turns = Counter[str]()
    for row in (row for report in reports for row in report["projects"]):
        turns[row["project"]] += row["turns"]
    assert turns == {agent.name: agent.turns for agent in agents}, (
        turns,
        [a.turns for a in agents],
    )
    assert not read_failures(home), read_failures(home)
    print(f"the journal has exactly the {turns.total()} turns that were reported")


def soak(home: Path, seconds: float) -> None:
    ledger, over = Ledger(home), threading.Event()
    agents = [Agent(number) for number in range(SERVERS)]
    try:
        with ThreadPoolExecutor(SERVERS) as pool:
            jobs = [pool.submit(agent.work, ledger, over) for agent in agents]
            for job in jobs:
                job.add_done_callback(lambda _: over.set())
            try:
                disturb(home, agents, seconds, over)
            finally:
                for job in jobs:
                    job.result()
    finally:
        for agent in agents:
            agent.server.kill()
    assert ledger.stored() == ledger.totals
    check_journal(home, agents)
    inventory = get_inventory(Context(home))
    print(f"crumbs: {ledger.crumbs_spent} spent and {inventory['crumbs']} left, as counted")
    sizes = {path.name: path.stat().st_size for path in home.iterdir() if path.is_file()}
    print(f"{sum(agent.calls for agent in agents)} calls; exact totals: {ledger.totals}")
    print(f"the home holds {sum(sizes.values())} bytes: {sorted(sizes)}")
    assert sum(sizes.values()) < MAX_HOME_BYTES
    assert window_pid(home)


def main(minutes: float) -> None:
    with TemporaryDirectory() as user, Xvfb() as display, compositor(display.name):
        home = Path(user, ".chillbi")
        os.environ.update(HOME=user, DISPLAY=display.name, CHILLBI_WS_PORT="0")
        os.environ.update(CHILLBI_HOME=str(home), CHIBI_RUNTIME_DIR=user, CODEX_HOME=user)
        try:
            soak(home, 60 * minutes)
        finally:
            with suppress(OSError):
                end_detached(home)


if __name__ == "__main__":
    main(float(sys.argv[1]) if sys.argv[1:] else 10)
