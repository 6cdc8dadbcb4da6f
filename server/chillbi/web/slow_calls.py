"""Runs calls off the event loop. A long one gets a thread of its own, so that it fills no pool."""

import asyncio
import threading
from collections.abc import Callable
from contextlib import suppress
from typing import Any, Generic, TypeVar

from starlette.concurrency import run_in_threadpool

Answer = TypeVar("Answer")
Report = Callable[[Any], None]


class SlowCall(Generic[Answer]):
    """Iterate over it for the work's progress reports. After that, `answer` holds the result."""

    def __init__(self, work: Callable[[Report], Answer], cancel: Callable[[], None]) -> None:
        self.cancel = cancel
        self.answer: Answer | None = None
        self._loop = asyncio.get_running_loop()
        self._reports: asyncio.Queue[Any] = asyncio.Queue()
        # No daemon: on exit, a cancelled break still has to remove its wait from the state.
        self.thread = threading.Thread(target=self._run, args=(work,), daemon=False)

    def _run(self, work: Callable[[Report], Answer]) -> None:
        try:
            self.answer = work(self._report)
        finally:
            self._report(None)

    def _report(self, report: Any) -> None:
        with suppress(RuntimeError):  # the loop has closed
            self._loop.call_soon_threadsafe(self._reports.put_nowait, report)

    def __aiter__(self) -> "SlowCall[Answer]":
        return self

    async def __anext__(self) -> Any:
        if (report := await self._reports.get()) is None:
            raise StopAsyncIteration
        return report


class SlowCalls:
    """A server's waiting calls, so that it can end them when it stops."""

    def __init__(self) -> None:
        self.stopped = False
        self._started: list[SlowCall[Any]] = []

    def start(
        self, work: Callable[[Report], Answer], cancel: Callable[[], None]
    ) -> SlowCall[Answer]:
        wait = SlowCall(work, cancel)
        self._started = [*(each for each in self._started if each.thread.is_alive()), wait]
        if self.stopped:
            cancel()
        wait.thread.start()
        return wait

    def stop(self) -> None:
        self.stopped = True
        for wait in self._started:
            wait.cancel()


async def run_blocking(work: Callable[[], Answer], *, urgent: bool = False) -> Answer:
    """Run work in a pool. Urgent work takes asyncio's, since slow tools may fill Starlette's."""
    return await (asyncio.to_thread(work) if urgent else run_in_threadpool(work))
