"""The response to a call that takes time: JSON at its end, or progress as an event stream."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import suppress

from starlette.datastructures import Headers
from starlette.responses import Response, StreamingResponse
from starlette.types import Receive, Scope, Send

from chillbi import jsontext
from chillbi.mcp.protocol import Pending, Reply
from chillbi.web.bodies import JsonReply, refuse
from chillbi.web.waits import Waits

_EVENT_STREAM = "text/event-stream"
_UNBUFFERED = {"Cache-Control": "no-cache", "X-Accel-Buffering": "no"}


class LateReply(Response):
    def __init__(self, pending: Pending, waits: Waits, *, hangup_cancels: bool) -> None:
        super().__init__()
        self._waits = waits
        self._wait = waits.start(pending.wait, pending.cancel)
        self._has_progress = pending.has_progress
        self._hangup_cancels = hangup_cancels

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        accepted = Headers(scope=scope).get("accept", "*/*").lower()
        watcher = asyncio.create_task(self._watch(receive))
        try:
            if self._has_progress and (_EVENT_STREAM in accepted or "*/*" in accepted):
                stream = StreamingResponse(self._events(), 200, _UNBUFFERED, _EVENT_STREAM)
                with suppress(OSError):  # the caller has gone
                    await stream.stream_response(send)
            else:
                await (await self._whole())(scope, receive, send)
        finally:
            watcher.cancel()
            self._hung_up()

    async def _watch(self, receive: Receive) -> None:
        while (await receive())["type"] != "http.disconnect":
            pass
        self._hung_up()

    def _hung_up(self) -> None:
        if self._hangup_cancels:
            self._wait.cancel()

    async def _events(self) -> AsyncIterator[bytes]:
        async for notification in self._wait:
            yield _event(notification)
        if self._wait.answer is not None:
            yield _event(self._wait.answer)

    async def _whole(self) -> Response:
        async for _ in self._wait:
            pass
        if self._wait.answer is not None:
            return JsonReply(self._wait.answer)
        if self._waits.stopped:
            return refuse(503, "The server is stopping, and the call did not happen.")
        return Response(media_type=_EVENT_STREAM)  # a cancelled request gets no message


def _event(message: Reply) -> bytes:
    return b"event: message\ndata: " + jsontext.encode(message) + b"\n\n"
