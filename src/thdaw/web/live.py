"""Keeping a client up to date, over a WebSocket or by long polling, in whatever form it reads."""

import asyncio
from collections.abc import Awaitable, Callable

from starlette.requests import Request
from starlette.websockets import WebSocket, WebSocketDisconnect

from thdaw.rules import Refusal
from thdaw.tables import SeatSession

from .context import context_of
from .follower import HEARTBEAT, Follower, Render, accept, refuse

__all__ = ["HEARTBEAT", "LONGEST_POLL", "poll", "refuse", "stream", "wait"]

# The longest poll: proxies and tunnels give up on a silent request after 30 or 60 seconds.
LONGEST_POLL = 25

#: The reply to a client's message, or `None` if the next rendered view is to carry it.
Answer = Callable[[str | bytes], Awaitable[bytes | None]]


async def stream(socket: WebSocket, session: SeatSession, render: Render, answer: Answer) -> None:
    """Sends `render(view)` now, after each move and when someone comes or goes, until the end."""
    context = context_of(socket)
    admission = context.admission
    follower = Follower(socket, session, render, context.config.limits.heartbeat_seconds)
    try:
        with admission.seat_connection(session.identity), session.watching(follower.catch_up):
            await accept(socket)
            follower.start()
            while (message := await socket.receive())["type"] == "websocket.receive":
                admission.count_request(socket)
                text = message.get("text") or message.get("bytes") or ""
                await follower.reply(await answer(text))
    except Refusal as refusal:
        await refuse(socket, refusal)
    except WebSocketDisconnect:
        pass
    finally:
        follower.stop()


async def wait(
    request: Request, session: SeatSession, ready: Callable[[], bool], seconds: float = LONGEST_POLL
) -> None:
    """Holds a long poll until `ready()`, the time is up, or the client or the server goes."""
    admission = context_of(request).admission
    changed = asyncio.Event()
    with (
        admission.connection(request),
        admission.seat_connection(session.identity),
        session.watching(changed.set),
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


async def poll(request: Request, session: SeatSession, render: Render, since: str) -> bytes | None:
    """`render(view)` once `session.stamp` is no longer `since`, or None if it still is."""
    await wait(request, session, lambda: session.stamp != since)
    return None if session.stamp == since else render(await session.look(), session.stamp)


async def _until_disconnect(request: Request) -> None:
    while (await request.receive())["type"] != "http.disconnect":
        pass
