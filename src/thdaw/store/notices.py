"""Hints between processes, over PostgreSQL's LISTEN and NOTIFY. The log is the truth."""

import asyncio
import threading
from collections.abc import AsyncIterator, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass

from sqlalchemy import URL, Connection, func, select

from thdaw.errors import Unavailable

from .database import postgres_options

CHANNEL = "thdaw"
# Its log has grown, or it has been deleted.
CHANGED = "changed"
WRITTEN = "written"
# The first notice of each connection: anything may have been missed before it.
CONNECTED = "connected"
# PostgreSQL refuses a payload of 8,000 bytes.
_PAYLOAD = 7000
# How soon the waiting thread sees that it is no longer wanted.
_LOOK_SECONDS = 0.5


@dataclass(frozen=True, slots=True)
class Notice:
    origin: str
    topic: str
    items: list[str]


def payloads(origin: str, topic: str, items: Sequence[str]) -> list[str]:
    """Items are ASCII without spaces."""
    texts = [f"{origin} {topic}"]
    for item in items:
        if len(texts[-1]) + len(item) >= _PAYLOAD:
            texts.append(f"{origin} {topic}")
        texts[-1] += f" {item}"
    return texts


def send(connection: Connection, origin: str, topic: str, items: Sequence[str]) -> None:
    """Delivered when the transaction commits."""
    for payload in payloads(origin, topic, items):
        connection.execute(select(func.pg_notify(CHANNEL, payload)))


async def listen(url: URL, origin: str = "") -> AsyncIterator[Notice]:
    """All but `origin`'s own, until the connection breaks, which raises `Unavailable`.

    A thread waits for them, because psycopg's own async connection refuses Windows's event loop.
    """
    loop, done = asyncio.get_running_loop(), threading.Event()
    heard: asyncio.Queue[Notice | Exception] = asyncio.Queue()

    def pass_on(news: Notice | Exception) -> None:
        # The loop may have closed since.
        with suppress(RuntimeError):
            loop.call_soon_threadsafe(heard.put_nowait, news)

    def wait() -> None:
        try:
            for notice in _notices(url, done):
                if notice.topic == CONNECTED or notice.origin != origin:
                    pass_on(notice)
        except Exception as error:
            pass_on(error)

    threading.Thread(target=wait, name="notices", daemon=True).start()
    try:
        while isinstance(news := await heard.get(), Notice):
            yield news
        raise news
    finally:
        done.set()


def _notices(url: URL, done: threading.Event) -> Iterator[Notice]:
    import psycopg

    address = url.set(drivername="postgresql").render_as_string(hide_password=False)
    try:
        with psycopg.connect(address, autocommit=True, **postgres_options(url)) as connection:
            connection.execute(f"LISTEN {CHANNEL}")
            yield Notice("", CONNECTED, [])
            while not done.is_set():
                for notice in connection.notifies(timeout=_LOOK_SECONDS):
                    parts = notice.payload.split(" ")
                    if len(parts) >= 2:
                        yield Notice(parts[0], parts[1], parts[2:])
    except psycopg.Error as error:
        raise Unavailable("server.database_away") from error
