"""One socket that follows a table. It has no task of its own, unless its client is slow."""

import asyncio
import logging
from collections.abc import Callable, Coroutine
from contextlib import suppress
from typing import Any

from starlette.websockets import WebSocket, WebSocketDisconnect, WebSocketState

from thdaw.rules import Refusal, View
from thdaw.tables import SeatSession

from .errors import status_of
from .socket_protocol import WRITE_NOW

log = logging.getLogger(__name__)

HEARTBEAT = b'{"type":"heartbeat"}'
_INTERNAL_ERROR = 1011
# Timers may fire a moment early.
_SOON = 0.1

#: The message for a view and its stamp, in UTF-8, or nothing if this client has no need of one.
Render = Callable[[View, str], bytes | None]


async def accept(socket: WebSocket) -> None:
    if socket.application_state is WebSocketState.CONNECTING:
        await socket.accept()


async def refuse(socket: WebSocket, refusal: Refusal) -> None:
    """Closes with 4000 plus the HTTP status, since a browser cannot read a refused handshake."""
    with suppress(WebSocketDisconnect, RuntimeError):
        await accept(socket)
        await socket.close(4000 + status_of(refusal), refusal.code.removeprefix("server."))


class Follower:
    """The table's fan-out calls `catch_up`, which writes to the socket there and then.

    Only when that would wait, because the client is not reading, does a task take over. Until it
    ends this client is passed over, and it then gets the newest view alone. So a slow client holds
    up nobody, and nothing piles up for it.
    """

    def __init__(
        self, socket: WebSocket, session: SeatSession, render: Render, heartbeat_seconds: float
    ) -> None:
        self._socket, self._session, self._render = socket, session, render
        self._seconds = heartbeat_seconds
        self._write_now = (socket.scope.get("extensions") or {}).get(WRITE_NOW)
        self._loop = asyncio.get_running_loop()
        self._shown: str | None = None
        self._last_sent = self._loop.time()
        self._behind: asyncio.Future[object] | None = None
        self._timer: asyncio.TimerHandle | None = None

    def start(self) -> None:
        self._timer = self._loop.call_later(self._seconds, self._beat)
        self.catch_up()

    def stop(self) -> None:
        for pending in (self._timer, self._behind):
            if pending:
                pending.cancel()
        self._timer = None

    def catch_up(self) -> None:
        if not self._timer or self._behind:
            return
        session = self._session
        try:
            session.check()
            if (stamp := session.stamp) == self._shown:
                return
            if view := session.glance():
                self._show(view, stamp)
            else:
                self._wait_for(session.look())
        except Exception as error:
            self._wait_for(self._end(error))

    async def reply(self, text: bytes | None) -> None:
        """Send this or, with `None`, the view once more. A slow client's next command waits."""
        while self._behind:
            await asyncio.wait([self._behind])
        if text is None:
            self._shown = None
            self.catch_up()
        elif self._timer:
            self._send(text)

    def _show(self, view: View, stamp: str) -> None:
        self._shown = stamp
        if text := self._render(view, stamp):
            self._send(text)

    def _send(self, text: bytes) -> None:
        self._last_sent = self._loop.time()
        if not (self._write_now and self._write_now(text)):
            self._wait_for(self._send_slowly(text))

    async def _send_slowly(self, text: bytes) -> None:
        try:
            await self._socket.send({"type": "websocket.send", "text": text.decode()})
        except RuntimeError as error:
            # It has been closed from our side.
            raise WebSocketDisconnect from error

    def _beat(self) -> None:
        """Any message shows that the line is alive, so only a silence needs a heartbeat."""
        left = self._last_sent + self._seconds - self._loop.time()
        self._timer = self._loop.call_later(self._seconds if left < _SOON else left, self._beat)
        if left < _SOON and not self._behind:
            self._send(HEARTBEAT)

    def _wait_for(self, work: Coroutine[Any, Any, object]) -> None:
        self._behind = asyncio.ensure_future(work)
        self._behind.add_done_callback(self._caught_up)

    def _caught_up(self, work: asyncio.Future[object]) -> None:
        self._behind = None
        if work.cancelled():
            return
        if error := work.exception():
            self._wait_for(self._end(error))
        else:
            self.catch_up()

    async def _end(self, error: BaseException) -> None:
        if isinstance(error, Refusal):
            await refuse(self._socket, error)
        elif not isinstance(error, WebSocketDisconnect):
            log.error("push_failed", exc_info=error)
            with suppress(WebSocketDisconnect, RuntimeError):
                await self._socket.close(_INTERNAL_ERROR)
        self.stop()
