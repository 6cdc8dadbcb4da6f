"""What packs cost: `make bench-packs`. Needs Xvfb.

Exits 1 if a target is missed. The pack is an exported built-in character; for another, run
`python -m bench.packs --pack FOLDER` in `server/`.
"""
# mypy: allow-untyped-calls

import argparse
import json
import os
import runpy
import shutil
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

import psutil

from chillbi.core.context import Context
from chillbi.core.ownership import active_character, pack_inventory
from chillbi.launch.presence import window_pid
from chillbi.sprites.packs.exporting import export
from chillbi.wire.address import read_address
from tests.support import CHILLBI, SERVER_DIR, StdioServer, Xvfb, end_detached

MANY = 500
SETTLE_SECONDS = 35  # until the greeting is over and the mood is calm
IDLE_CPU_PERCENT = 1.1  # 0.3 of chibi-mcp's 3.7
MIB = 2**20


class Figure(NamedTuple):
    name: str
    value: float
    limit: float | None = None


class User:
    """A scratch user who has some copies of a pack in Codex's folder, and wears the first."""

    def __init__(self, folder: Path, pack: Path, copies: int) -> None:
        self.home = folder / ".chillbi"
        self.codex = folder / ".codex"
        paths = {"HOME": folder, "CODEX_HOME": self.codex, "CHILLBI_HOME": self.home}
        self.env = {**os.environ, **{name: str(path) for name, path in paths.items()}}
        self.env |= {"CHILLBI_WS_PORT": "0", "PYTHONPATH": str(SERVER_DIR)}
        for number in range(copies):
            shutil.copytree(pack, self.codex / "pets" / f"pet-{number}", copy_function=os.link)
        self.run("status")
        if copies:
            self.run("call", "set_active_character", "character_id=pack_pet_0")

    def run(self, *arguments: str) -> None:
        subprocess.run([*CHILLBI, *arguments], env=self.env, check=True, stdout=subprocess.DEVNULL)

    def open_window(self, stack: ExitStack) -> list[psutil.Process]:
        """The window, the hub and the X server."""
        display = stack.enter_context(Xvfb())
        stack.callback(end_detached, self.home)
        self.env["DISPLAY"] = display.name
        self.run("open")
        hub = read_address(self.home)
        assert hub is not None
        pids = (window_pid(self.home), hub.pid, display.process.pid)
        return [psutil.Process(pid) for pid in pids]


def milliseconds(action: Callable[[], object]) -> float:
    start = time.perf_counter()
    action()
    return (time.perf_counter() - start) * 1000


def start_up(plain: User, many: User) -> Iterator[Figure]:
    def once(user: User) -> float:
        start = time.perf_counter()
        server = StdioServer(env=user.env)
        server.request("tools/list")
        took = time.perf_counter() - start
        server.kill()
        return took * 1000

    without, with_packs = zip(*((once(plain), once(many)) for _ in range(31)), strict=True)
    yield Figure("spawn to tools/list, no packs, ms", statistics.median(without))
    yield Figure(f"spawn to tools/list, {MANY} packs, ms", statistics.median(with_packs))
    ratios = (a / b for a, b in zip(with_packs, without, strict=True))
    yield Figure("  median ratio", statistics.median(ratios), 1.1)


def reads(many: User) -> Iterator[Figure]:
    os.environ.update(many.env)
    ctx = Context(many.home)
    collection = ctx.store.read()[0].collection
    for turn in ("first", "next"):
        took = milliseconds(lambda: pack_inventory(ctx, collection))
        yield Figure(f"listing {MANY} packs, {turn} time, ms", took)
    times = [milliseconds(lambda: active_character(ctx, collection)) for _ in range(1001)]
    yield Figure(f"finding the active pack among {MANY}, ms", statistics.median(times))


def at_rest(plain: User, dressed: User, seconds: int) -> Iterator[Figure]:
    """Both pets at once, each on a display of its own."""

    def cpu(processes: list[psutil.Process]) -> float:
        return sum(sum(process.cpu_times()[:2]) for process in processes)

    with ExitStack() as stack:
        groups = [user.open_window(stack) for user in (plain, dressed)]
        for tool in ("slice_now", "coffee_mission"):  # memory counts once there has been drawing
            for user in (plain, dressed):
                user.run("call", tool)
            time.sleep(3)
        time.sleep(SETTLE_SECONDS)
        before = [cpu(group) for group in groups]
        time.sleep(seconds)
        shares = [100 * (cpu(g) - was) / seconds for g, was in zip(groups, before, strict=True)]
        memory = [sum(p.memory_full_info().uss for p in group[:2]) / MIB for group in groups]
    yield Figure("idle CPU of window, hub and X, built-in, % of a core", shares[0])
    yield Figure("idle CPU of window, hub and X, pack, % of a core", shares[1], IDLE_CPU_PERCENT)
    yield Figure("USS of window and hub, built-in, MiB", memory[0])
    yield Figure("USS of window and hub, pack, MiB", memory[1], memory[0] + 20)


def collection(user: User, label: str) -> Iterator[Figure]:
    with Xvfb() as display:
        command = [sys.executable, "-m", "bench.packs", "--probe"]
        env = {**user.env, "DISPLAY": display.name}
        try:
            output = subprocess.check_output(command, env=env, timeout=120)
        finally:
            end_detached(user.home)
    opened, filled, stall = json.loads(output)
    yield Figure(f"collection, {label}: on screen, ms", opened)
    yield Figure(f"collection, {label}: thumbnails in, ms", filled)
    yield Figure(f"collection, {label}: longest stall of Tk, ms", stall, 250)


def probe() -> None:
    """Be the real window, open the collection, and time a heartbeat on the Tk thread."""
    from chillbi.window.app import App

    start = App.start

    def watch(app: Any) -> None:
        began = last = time.perf_counter()
        stall = opened = 0.0

        collection = app.panels["collection"]

        def beat() -> None:
            nonlocal last, stall, opened
            now = time.perf_counter()
            stall, last = max(stall, now - last), now
            if collection.facts() is not None:
                opened = opened or now - began
            thumbnails = collection._thumbnails
            if thumbnails.arrivals and len(thumbnails._loaded) == len(thumbnails._wanted):
                print(json.dumps([1000 * t for t in (opened, now - began, stall)]), flush=True)
                app.desktop.quit()
            app.desktop.call_later(0.005, beat)

        collection.toggle()
        app.model.refresh()
        beat()

    def start_and_watch(app: Any) -> None:
        start(app)
        app.desktop.call_later(5, lambda: watch(app))  # by then it has a hub

    App.start = start_and_watch  # type: ignore[method-assign,assignment]
    sys.argv[1:] = []
    runpy.run_module("chillbi.window", run_name="__main__")


def measure(scratch: Path, given: Path | None, seconds: int) -> Iterator[Figure]:
    pack = scratch / "pack"
    if given:
        shutil.copytree(given, pack)
    else:
        export(scratch, "daltokki", pack, gaze=True)
    plain, dressed, many = (User(scratch / str(n), pack, n) for n in (0, 1, MANY))
    yield from start_up(plain, many)
    yield from reads(many)
    yield from collection(plain, "no packs")
    yield from collection(many, f"{MANY} packs, first time")
    yield from collection(many, f"{MANY} packs, next time")
    yield from at_rest(plain, dressed, seconds)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pack", type=Path, help="a pack's folder")
    parser.add_argument("--seconds", type=int, default=40, help="of idling to measure")
    parser.add_argument("--probe", action="store_true", help=argparse.SUPPRESS)
    options = parser.parse_args()
    if options.probe:
        probe()
    missed = False
    with TemporaryDirectory() as scratch:
        for name, value, limit in measure(Path(scratch), options.pack, options.seconds):
            over = limit is not None and value > limit
            target = f"{'MISSED' if over else 'ok'}, at most {limit:.4g}" if limit else ""
            print(f"{name:62} {value:8.2f}  {target}", flush=True)
            missed |= over
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
