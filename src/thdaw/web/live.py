"""Keeping a client up to date, over a WebSocket or by long polling, in whatever form it reads."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress

from starlette.requests import Request
from starlette.websockets import WebSocket, WebSocketDisconnect, WebSocketState

from thdaw.rules import Refusal, View
from thdaw.tables import SeatSession

from .context import context_of
from .errors import status_of

log = logging.getLogger(__name__)

HEARTBEAT = '{"type":"heartbeat"}'
# The longest poll: proxies and tunnels give up on a silent request after 30 or 60 seconds.
LONGEST_POLL = 25
_INTERNAL_ERROR = 1011
# Timers may fire a moment early.
_SOON = 0.1

#: The message for a view, or nothing if this client has no need of one.
Render = Callable[[View], str | None]
#: The reply to a client's message, if it needs one.
Answer = Callable[[str | bytes], Awaitable[str | None]]


async def accept(socket: WebSocket) -> None:
    if socket.application_state is WebSocketState.CONNECTING:
        await socket.accept()


async def refuse(socket: WebSocket, refusal: Refusal) -> None:
    """Closes with 4000 plus the HTTP status, since a browser cannot read a refused handshake."""
    with suppress(WebSocketDisconnect, RuntimeError):
        await accept(socket)
        await socket.close(4000 + status_of(refusal), refusal.code.removeprefix("server."))


async def stream(
    socket: WebSocket, session: SeatSession, render: Render, answer: Answer | None = None
) -> None:
    """Sends `render(view)` now, after each move and when someone comes or goes, until the end.

    Each client has a task of its own, which renders the newest view when the client is ready for
    it. So a slow one skips views, and holds up nobody.
    """
    admission = context_of(socket).admission
    try:
        with admission.seat_connection(session.identity), session.watching() as changed:
            await accept(socket)
            pushing = asyncio.create_task(_push(socket, session, render, changed))
            try:
                while (message := await socket.receive())["type"] == "websocket.receive":
                    admission.count_request(socket)
                    text = message.get("text") or message.get("bytes") or ""
                    if answer and (reply := await answer(text)):
                        await _send(socket, reply)
            finally:
                pushing.cancel()
    except Refusal as refusal:
        await refuse(socket, refusal)
    except WebSocketDisconnect:
        pass


async def _send(socket: WebSocket, text: str) -> None:
    try:
        await socket.send({"type": "websocket.send", "text": text})
    except RuntimeError as error:
        # The other task has closed it.
        raise WebSocketDisconnect from error


async def _push(
    socket: WebSocket, session: SeatSession, render: Render, changed: asyncio.Event
) -> None:
    loop = asyncio.get_running_loop()
    seconds = context_of(socket).config.limits.heartbeat_seconds
    beat_due = False
    last_sent = loop.time()
    timer: asyncio.TimerHandle

    def beat() -> None:
        """Any message shows that the line is alive, so only a silence needs a heartbeat."""
        nonlocal beat_due, timer
        left = last_sent + seconds - loop.time()
        if left < _SOON:
            beat_due, left = True, seconds
            changed.set()
        timer = loop.call_later(left, beat)

    timer = loop.call_later(seconds, beat)
    shown = None
    try:
        while True:
            changed.clear()
            session.check()
            if session.stamp != shown:
                view = await session.look()
                shown = session.stamp
                if text := render(view):
                    await _send(socket, text)
                    last_sent = loop.time()
                # Thousands of waiting sockets must not each keep their last message.
                del view, text
            if beat_due:
                beat_due = False
                await _send(socket, HEARTBEAT)
            await changed.wait()
    except Refusal as refusal:
        await refuse(socket, refusal)
    except WebSocketDisconnect:
        pass
    except Exception:
        log.exception("push_failed")
        with suppress(WebSocketDisconnect, RuntimeError):
            await socket.close(_INTERNAL_ERROR)
    finally:
        timer.cancel()


async def wait(
    request: Request, session: SeatSession, ready: Callable[[], bool], seconds: float = LONGEST_POLL
) -> None:
    """Holds a long poll until `ready()`, the time is up, or the client or the server goes."""
    admission = context_of(request).admission
    with (
        admission.connection(request),
        admission.seat_connection(session.identity),
        session.watching() as changed,
    ):
        leaving = asyncio.create_task(_until_disconnect(request))
        leaving.add_done_callback(lambda _: changed.set())
        try:
            async with asyncio.timeout(min(seconds, LONGEST_POLL)):
                while not (ready() or leaving.done() or session.dismissed):
                    await changed.wait()
                    changed.clear()
                    session.check()
        except TimeoutError:
            pass
        finally:
            leaving.cancel()


async def poll(request: Request, session: SeatSession, render: Render, since: str) -> str | None:
    """`render(view)` once `session.stamp` is no longer `since`, or None if it still is."""
    await wait(request, session, lambda: session.stamp != since)
    return None if session.stamp == since else render(await session.look())


async def _until_disconnect(request: Request) -> None:
    while (await request.receive())["type"] != "http.disconnect":
        pass
