"""One socket that follows a table. It has no task of its own, unless its client is slow."""

import asyncio
import logging
from collections.abc import Callable, Coroutine, Generator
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
        self._behind: asyncio.Future[None] | None = None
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
        if self._timer and not self._behind:
            self._run(self._show())

    async def reply(self, text: bytes | None) -> None:
        """Send this or, with `None`, the view once more. A slow client's next command waits."""
        while self._behind:
            await asyncio.wait([self._behind])
        if text is None:
            self._shown = None
            self.catch_up()
        elif self._timer:
            self._run(self._send(text))

    async def _show(self) -> None:
        session = self._session
        session.check()
        if (stamp := session.stamp) != self._shown:
            if not (view := session.glance()):
                view, stamp = await session.look(), session.stamp
            self._shown = stamp
            if text := self._render(view, stamp):
                await self._send(text)

    async def _send(self, text: bytes) -> None:
        self._last_sent = self._loop.time()
        if self._write_now and self._write_now(text):
            return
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
            self._run(self._send(HEARTBEAT))

    def _run(self, work: Coroutine[Any, Any, None]) -> None:
        self._behind = _eagerly(self._guarded(work))
        if self._behind:
            self._behind.add_done_callback(self._caught_up)

    def _caught_up(self, _: object) -> None:
        self._behind = None
        self.catch_up()

    async def _guarded(self, work: Coroutine[Any, Any, None]) -> None:
        try:
            await work
            return
        except Refusal as refusal:
            await refuse(self._socket, refusal)
        except WebSocketDisconnect:
            pass
        except Exception:
            log.exception("push_failed")
            with suppress(WebSocketDisconnect, RuntimeError):
                await self._socket.close(_INTERNAL_ERROR)
        self.stop()


def _eagerly(work: Coroutine[Any, Any, None]) -> asyncio.Future[None] | None:
    """Runs it now, and as a task only from its first wait: Python 3.12's `eager_start`."""
    try:
        return asyncio.ensure_future(_Begun(work, work.send(None)))
    except StopIteration:
        return None


class _Begun:
    def __init__(self, work: Coroutine[Any, Any, None], waiting_for: object) -> None:
        self._work, self._waiting_for = work, waiting_for

    def __await__(self) -> Generator[Any, None, None]:
        try:
            yield self._waiting_for
            yield from self._work.__await__()
        finally:
            self._work.close()
