"""One detached process, with a record and a log in the home."""

import os
import re
import signal
import sys
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil

from chillbi import jsontext
from chillbi.errors import Refusal
from chillbi.system import files
from chillbi.system.clock import wait_until
from chillbi.system.processes import end_family, start_time
from chillbi.system.spawn import spawn

START_SECONDS = 45
STOP_SECONDS = 5
COMMAND_LOCK = "http.lock"  # held by `up`, `restart` and `down`


class Daemon:
    def __init__(self, home: Path, name: str) -> None:
        self.name = name
        self.log = home / f"http-{name}.log"
        self._path = home / f"http-{name}.json"
        self.record = files.read_object(self._path)

    @property
    def pid(self) -> int | None:
        """Return the pid, or None if that process has ended, even if another now has its pid."""
        pid, started = self.record.get("pid"), self.record.get("started")
        alive = isinstance(pid, int) and started is not None and start_time(pid) == started
        return pid if alive else None

    def start(
        self, command: Sequence[str], environment: Mapping[str, str], ready: re.Pattern[str]
    ) -> re.Match[str]:
        """Run the command until its log shows `ready`, or stop it and say why not."""
        pid = spawn(command, self.log, environment).pid
        try:
            self.note(pid=pid, started=start_time(pid))
            wait_until(
                lambda: self.pid is None or bool(ready.search(self._output())), START_SECONDS
            )
            if self.pid and (match := ready.search(self._output())):
                return match
            last = (self._output().strip().splitlines() or ["it left no message"])[-1]
            raise Refusal(f"The {self.name} did not start: {last[:300]} (see {self.log})")
        except BaseException:
            self.stop()
            raise

    def note(self, **fields: object) -> None:
        """Add the fields to the record on disk."""
        self.record |= fields
        files.write_atomic(self._path, jsontext.encode(self.record, pretty=True))

    def stop(self) -> bool:
        """End the process, and return whether there was one."""
        if (pid := self.pid) is None:
            return False
        for number in (signal.SIGTERM, getattr(signal, "SIGKILL", signal.SIGTERM)):
            with suppress(ProcessLookupError):  # cloudflared may be behind a wrapper script
                if sys.platform == "win32":
                    end_family(pid)
                else:
                    os.killpg(pid, number)
            if wait_until(lambda: self.pid is None, STOP_SECONDS):
                return True
        raise Refusal(f"The {self.name} (pid {pid}) does not end. End it by hand.")

    @contextmanager
    def paused(self) -> Iterator[None]:
        """Suspend the process and its descendants for the length of the block."""
        family = []
        with suppress(psutil.NoSuchProcess):
            if pid := self.pid:
                family = [head := psutil.Process(pid), *head.children(recursive=True)]
        try:
            for process in family:
                with suppress(psutil.NoSuchProcess):
                    process.suspend()
            yield
        finally:
            for process in family:
                with suppress(psutil.NoSuchProcess):
                    process.resume()

    def forget(self) -> None:
        self.record = {}
        files.remove(self._path)

    def _output(self) -> str:
        return (files.read_bytes(self.log) or b"").decode(errors="replace")
