"""MCP over standard input and output: one line of UTF-8 JSON for each message."""

import logging
import os
import select
import signal
import sys
import threading
import time
from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from typing import BinaryIO, NoReturn

from chillbi import jsontext
from chillbi.mcp.jsonrpc import INTERNAL_ERROR, INVALID_REQUEST, RpcError, id_of
from chillbi.mcp.protocol import MAX_MESSAGE_BYTES, Connection, Pending, Reply, Service, parse

log = logging.getLogger(__name__)

ORDER_SECONDS = 0.1  # the longest that an urgent request waits for the requests before it
MAX_QUEUED = 64  # with more queued, reading pauses and the client's pipe fills
_CHUNK = 64 * 1024


class _Server:
    def __init__(self, service: Service) -> None:
        self._connection = Connection(service)
        self._waiting: dict[threading.Thread, Pending] = {}
        self._lines = _lines(sys.stdin.buffer)
        self._queue: deque[object] = deque()
        self._reading, self._running, self._writing = (threading.Lock() for _ in range(3))
        # The protocol gets a private copy of stdout, so that a stray print cannot break it.
        self._output = open(os.dup(1), "wb")  # noqa: SIM115
        with suppress(OSError):
            os.dup2(2, 1)

    def run(self) -> None:
        if sys.platform != "win32":
            threading.Thread(target=self._watch_output, daemon=True).start()
        # Two threads take turns, so one reads while the other is busy. The thread that read a
        # request also runs it: handing it over would add to every reply's delay.
        other = threading.Thread(target=self._take_turns, daemon=True)
        other.start()
        self._take_turns()
        other.join()
        for thread in list(self._waiting):
            thread.join()

    def _take_turns(self) -> None:
        while self._read():
            # Check again after releasing the lock, for a request that was queued just before.
            while self._queue and self._running.acquire(blocking=False):
                try:
                    while self._queue:
                        self._handle(self._queue.popleft())
                finally:
                    self._running.release()

    def _read(self) -> bool:
        """Answer urgent requests until another kind is queued. Return False at the input's end."""
        with self._reading, suppress(OSError):
            for line in self._lines:
                message = _parse(line)
                if self._connection.is_urgent(message):
                    self._wait_for_queue(ORDER_SECONDS)
                    self._handle(message)
                else:
                    if len(self._queue) >= MAX_QUEUED:
                        self._wait_for_queue(float("inf"))
                    self._queue.append(message)
                    return True
        return False

    def _wait_for_queue(self, seconds: float) -> None:
        deadline = time.monotonic() + seconds
        while (self._queue or self._running.locked()) and time.monotonic() < deadline:
            time.sleep(0.001)

    def stop(self) -> NoReturn:
        """Cancel the waiting calls, give them a moment to clean up, and exit."""
        for number in (signal.SIGINT, signal.SIGTERM):
            with suppress(ValueError):  # only the main thread may
                signal.signal(number, signal.SIG_IGN)
        log.info("Shutting down...")
        waiting = self._waiting.copy()
        for pending in waiting.values():
            pending.cancel()
        deadline = time.monotonic() + 0.2
        for thread in waiting:
            with suppress(RuntimeError):  # it is this thread, or has not started
                thread.join(max(0, deadline - time.monotonic()))
        os._exit(0)  # other threads may be blocked on the pipes

    def _handle(self, message: object) -> None:
        connection = self._connection
        try:
            if isinstance(message, RpcError):
                self._send(connection.refuse(message))
                return
            outcome = connection.handle(message)
        except Exception:  # an agent does not restart a server, so a bug must not end it
            log.exception("A request failed.")
            error = RpcError(INTERNAL_ERROR, "Chillbi hit a bug; see its stderr.")
            outcome = connection.refuse(error, id_of(message))
        if isinstance(outcome, Pending):
            thread = threading.Thread(target=self._finish, args=(outcome,), daemon=True)
            self._waiting[thread] = outcome
            thread.start()
        elif outcome is not None:
            self._send(outcome)

    def _finish(self, pending: Pending) -> None:
        try:
            if (reply := pending.wait(self._send)) is not None:
                self._send(reply)
        finally:
            del self._waiting[threading.current_thread()]

    def _send(self, message: Reply) -> None:
        line = jsontext.encode(message) + b"\n"
        try:
            with self._writing:
                self._output.write(line)
                self._output.flush()
        except OSError:
            self.stop()

    if sys.platform != "win32":

        def _watch_output(self) -> None:
            """End when the client closes stdout, even if there is nothing to write."""
            poller = select.poll()
            poller.register(self._output, 0)
            if any(event & (select.POLLERR | select.POLLHUP) for _, event in poller.poll()):
                self.stop()


def _parse(line: bytes | None) -> object:
    """Return the parsed message, or the error to answer it with."""
    if line is None:
        return RpcError(INVALID_REQUEST, "A message may be 4 MiB long at most.")
    try:
        return parse(line)
    except RpcError as error:
        return error


def _lines(source: BinaryIO) -> Iterator[bytes | None]:
    """Yield each line that is not blank, or None in place of one that is too long."""
    while line := source.readline(MAX_MESSAGE_BYTES + 2):
        if len(line.rstrip(b"\r\n")) > MAX_MESSAGE_BYTES:
            yield None
            while line and not line.endswith(b"\n"):
                line = source.readline(_CHUNK)
        elif line.removeprefix(b"\xef\xbb\xbf").strip():
            yield line


def serve(service: Service, greeting: str) -> NoReturn:
    """Serve until the input ends, a signal comes, or the client stops listening."""
    server = _Server(service)

    def run() -> None:
        try:
            server.run()
        finally:
            server.stop()

    with suppress(KeyboardInterrupt):
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, signal.default_int_handler)
        log.info(greeting)
        # The main thread only sleeps: a signal always ends a sleep, but not a read from a pipe.
        threading.Thread(target=run, daemon=True).start()
        while True:
            time.sleep(3600)
    server.stop()
