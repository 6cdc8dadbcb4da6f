"""MCP over standard input and output: one line of UTF-8 JSON for each message."""

import os
import select
import signal
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import suppress
from typing import BinaryIO, NoReturn

from chillbi import jsontext
from chillbi.errors import log, log_exception
from chillbi.mcp.jsonrpc import INTERNAL_ERROR, INVALID_REQUEST, RpcError
from chillbi.mcp.protocol import MAX_MESSAGE_BYTES, Connection, Pending, Reply, Service

_CHUNK = 64 * 1024


class _Server:
    def __init__(self, service: Service) -> None:
        self._connection = Connection(service)
        self._waiting: dict[threading.Thread, Pending] = {}
        self._writing = threading.Lock()
        # The protocol gets a private copy of stdout, so that a stray print cannot break it.
        self._output = open(os.dup(1), "wb")  # noqa: SIM115
        with suppress(OSError):
            os.dup2(2, 1)

    def run(self) -> None:
        if sys.platform != "win32":
            threading.Thread(target=self._watch_output, daemon=True).start()
        for line in _lines(sys.stdin.buffer):
            outcome = self._receive(line)
            if isinstance(outcome, Pending):
                thread = threading.Thread(target=self._finish, args=(outcome,), daemon=True)
                self._waiting[thread] = outcome
                thread.start()
            elif outcome is not None:
                self._send(outcome)
        for thread in list(self._waiting):
            thread.join()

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

    def _receive(self, line: bytes | None) -> Reply | Pending | None:
        if line is None:
            return RpcError(INVALID_REQUEST, "A message may be 4 MiB long at most.").reply()
        try:
            return self._connection.receive(line)
        except Exception:
            log_exception()  # an agent does not restart a server, so none may die of a bug
            return RpcError(INTERNAL_ERROR, "Chillbi hit a bug; see its stderr.").reply()

    def _finish(self, pending: Pending) -> None:
        try:
            if (reply := pending.wait(self._send)) is not None:
                self._send(reply)
        finally:
            del self._waiting[threading.current_thread()]

    def _send(self, message: Reply) -> None:
        try:
            with self._writing:
                self._output.write(jsontext.encode(message) + b"\n")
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
