"""Reading and changing the state under one lock, and recovering it when a file is damaged."""

import os
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from chillbi.errors import Refusal, log
from chillbi.host import files
from chillbi.host.clock import Clock
from chillbi.host.home import StrPath
from chillbi.host.lock import FileLock
from chillbi.rules import shift
from chillbi.rules.gacha import Collection, new_collection
from chillbi.rules.state import Live, Notice, State, new_live
from chillbi.store import formats


class Store:
    """`state.json` holds the collection: synced, and written twice. `live.json` holds the rest."""

    def __init__(self, home: StrPath, clock: Clock) -> None:
        self._home = home
        self._clock = clock
        self._lock = os.path.join(home, "state.lock")
        self._main = os.path.join(home, "state.json")
        self._copy = os.path.join(home, "state.copy.json")
        self._live = os.path.join(home, "live.json")

    def read(self) -> tuple[State, float]:
        """The state, settled, and the moment that it is true of."""
        if sys.platform != "win32":
            # Without the lock, a reader that is stopped or slow (the hub) holds up no writer.
            # Whatever looks wrong this way gets a second look under the lock.
            with suppress(OSError, ValueError):
                live, main = (files.read_bytes(path) or b"" for path in (self._live, self._main))
                now = self._clock.now()
                collection = formats.parse_collection(main, self._main)
                return _join(collection, formats.parse_live(live, self._live, now), now), now
        with self._locked():
            now = self._clock.now()
            return self._load(now), now

    @contextmanager
    def edit(self, timeout: float = 10) -> Iterator[tuple[State, float]]:
        """Lend the state and the time, then save. After an exception nothing is saved."""
        with self._locked(timeout):
            now = self._clock.now()
            state = self._load(now)
            before = formats.serialise(state.collection)
            yield state, now
            if formats.serialise(state.collection) == before:
                self._save_live(state.live)
                return
            state.collection["counters"] = state.live["counters"]
            self._save_collection(state.collection)
            # The change is made: an error now would tell the caller that it was not.
            with suppress(OSError):
                self._save_live(state.live)

    @contextmanager
    def _locked(self, timeout: float = 10) -> Iterator[None]:
        try:
            with FileLock(self._lock, timeout):
                yield
        except OSError as error:
            raise Refusal(
                f"Could not use the state in {self._home}: {error.strerror or error}. Nothing was "
                "changed. Free some space or make the folder writable, then try again."
            ) from error

    def _load(self, now: float) -> State:
        collection, news = self._load_collection(now)
        live, broken = self._load_live(now)
        if news:
            log(news)
            live["notice"] = Notice(text=news, at=now)
        if news or broken:
            with suppress(OSError):  # a full disk must not stop a read
                self._save_live(live)
        return _join(collection, live, now)

    def _load_live(self, now: float) -> tuple[Live, bool]:
        # A blank file is one whose first write never happened.
        if data := (files.read_bytes(self._live) or b"").strip():
            try:
                return formats.parse_live(data, self._live, now), False
            except ValueError as error:
                # One slot: this file is unsynced, so every power cut could add another.
                aside = f"{self._live}.damaged"
                files.replace(self._live, aside)
                log(f"{self._live} was damaged ({error}) and is now {aside}. A shift begins.")
        return new_live(now), True

    def _load_collection(self, now: float) -> tuple[Collection, str | None]:
        """The collection, and what the user must be told if it took a repair."""
        damaged: dict[str, ValueError] = {}
        found = None
        for path in (self._main, self._copy):
            if (data := files.read_bytes(path)) is None:
                continue
            try:
                found = formats.parse_collection(data, path)
            except ValueError as error:
                damaged[path] = error
                continue
            if path == self._main:
                return found, None
        news = [f"{self._main} was missing."] if found and not damaged else []
        for path, fault in damaged.items():
            news.append(f"{path} was damaged ({fault}) and is kept as {_set_aside(path, now)}.")
        if found:
            news.append("Your collection was restored from the second copy of its latest save.")
        elif damaged:
            news.append("No good copy was left, so a new collection begins.")
        collection = found or (new_collection() if damaged else _first_collection(news))
        self._save_collection(collection)
        return collection, " ".join(news) or None

    def _save_collection(self, collection: Collection) -> None:
        collection["revision"] += 1
        data = formats.serialise(collection, pretty=True)
        files.remove_drafts(self._main)
        files.remove_drafts(self._copy)
        # The copy goes first, so that it is never older than what a reader has seen.
        files.write_together({self._copy: data, self._main: data})

    def _save_live(self, live: Live) -> None:
        files.write_in_place(self._live, formats.serialise(live))


def _join(collection: Collection, live: Live, now: float) -> State:
    if live["counters"]["calls_total"] < collection["counters"]["calls_total"]:
        live["counters"] = collection["counters"].copy()
    shift.settle(live["shift"], now)
    return State(collection, live)


def _set_aside(path: str, now: float) -> str:
    stamp = time.strftime("%Y%m%d-%H%M%S", time.localtime(now))
    aside, number = f"{path}.damaged-{stamp}", 1
    while os.path.exists(aside):
        number += 1
        aside = f"{path}.damaged-{stamp}-{number}"
    files.replace(path, aside)
    return os.path.basename(aside)


def _first_collection(news: list[str]) -> Collection:
    from chillbi.store import chibi

    path = chibi.chibi_state_path()
    try:
        if (data := files.read_bytes(path)) is None:
            return new_collection()
        collection = chibi.convert(data)
    except (OSError, ValueError) as error:
        news.append(f"{path} could not be imported ({error}), and was left untouched.")
        return new_collection()
    news.append(f"Your chibi-mcp collection was imported from {path}.")
    return collection
