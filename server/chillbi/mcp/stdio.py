"""MCP over standard input and output: one line of UTF-8 JSON for each message."""

import os
import select
import signal
import sys
import threading
import time
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import ExitStack, suppress
from typing import BinaryIO, NoReturn

from chillbi import jsontext
from chillbi.errors import log, log_exception
from chillbi.mcp.jsonrpc import INTERNAL_ERROR, INVALID_REQUEST, RpcError, id_of
from chillbi.mcp.protocol import MAX_MESSAGE_BYTES, Connection, Pending, Reply, Service, parse
from chillbi.mcp.registry import Encoded
from chillbi.system.lock import this_thread

ORDER_SECONDS = 0.1  # how long an urgent request keeps its place behind the others
MAX_QUEUED = 64  # beyond it, the client is slowed by its own pipe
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
            # Looks again after the release, for what was queued just before it.
            while self._queue and self._running.acquire(blocking=False):
                try:
                    while self._queue:
                        self._handle(self._queue.popleft())
                finally:
                    self._running.release()

    def _read(self) -> bool:
        """Answer urgent and quick requests until one may be slow. False at the end of the input."""
        with ExitStack() as turn, suppress(OSError):
            turn.enter_context(self._reading)
            for line in self._lines:
                message = _parse(line)
                tool = self._connection.tool_of(message)
                if tool and tool.urgent:
                    self._wait_for_queue(ORDER_SECONDS)
                    self._handle(message)
                elif tool and tool.quick and not self._queue and self._running.acquire(False):
                    if not self._run_quickly(message, turn.close):
                        return True
                else:
                    if len(self._queue) >= MAX_QUEUED:
                        self._wait_for_queue(float("inf"))
                    self._queue.append(message)
                    return True
        return False

    def _run_quickly(self, message: object, let_other_read: Callable[[], None]) -> bool:
        """Waking the other thread is a fifteenth of such a call. False if a lock made it needed."""

        def before_wait() -> None:
            this_thread.before_wait = None
            let_other_read()

        this_thread.before_wait = before_wait
        try:
            self._handle(message)
            return this_thread.before_wait is not None
        finally:
            this_thread.before_wait = None
            self._running.release()

    def _wait_for_queue(self, seconds: float) -> None:
        deadline = time.monotonic() + seconds
        while (self._queue or self._running.locked()) and time.monotonic() < deadline:
            time.sleep(0.001)

    def stop(self) -> NoReturn:
        """Give waiting calls a moment to withdraw, and exit."""
        for number in (signal.SIGINT, signal.SIGTERM):
            with suppress(ValueError):  # only the main thread may
                signal.signal(number, signal.SIG_IGN)
        log("Shutting down...")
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
        except Exception:
            log_exception()  # an agent does not restart a server, so none may die of a bug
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
        line = encode_line(message)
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


def encode_line(message: Reply) -> bytes:
    """A tool's data is in its reply twice, and is encoded once."""
    match message:
        case {"result": {"content": [{"text": Encoded() as text}]} as result, **envelope}:
            rest = dict(result)
            del rest["structuredContent"]
            head = jsontext.encode({**envelope, "result": rest}).removesuffix(b"}}")
            return b'%s,"structuredContent":%s}}\n' % (head, text.encode())
    return jsontext.encode(message) + b"\n"


def _parse(line: bytes | None) -> object:
    """The message, or the error to answer it with."""
    if line is None:
        return RpcError(INVALID_REQUEST, "A message may be 4 MiB long at most.")
    try:
        return parse(line)
    except RpcError as error:
        return error


def _lines(source: BinaryIO) -> Iterator[bytes | None]:
    """Each line that holds something, or None in place of one that is too long to keep."""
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
    with suppress(KeyboardInterrupt, OSError):
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, signal.default_int_handler)
        log(greeting)
        if sys.platform == "win32":
            _run_aside(server)
        else:
            server.run()
    server.stop()


def _run_aside(server: _Server) -> NoReturn:
    """On Windows Ctrl+C ends a sleep, but neither a read from a pipe nor a wait for a thread."""

    def run() -> None:
        try:
            server.run()
        finally:
            server.stop()

    threading.Thread(target=run, daemon=True).start()
    while True:
        time.sleep(3600)
