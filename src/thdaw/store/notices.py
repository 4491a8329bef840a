"""Hints between processes, over PostgreSQL's LISTEN and NOTIFY. The log is the truth."""

from collections.abc import AsyncIterator, Sequence
from dataclasses import dataclass

from sqlalchemy import URL, Connection, func, select

from thdaw.errors import Unavailable

from .database import postgres_options

CHANNEL = "thdaw"
CHANGED = "changed"
# The first notice of each connection: anything may have been missed before it.
CONNECTED = "connected"
# PostgreSQL refuses a payload of 8,000 bytes.
_PAYLOAD = 7000


@dataclass(frozen=True, slots=True)
class Notice:
    origin: str
    topic: str
    items: list[str]


def send(connection: Connection, origin: str, topic: str, items: Sequence[str]) -> None:
    """Delivered when the transaction commits. Items are ASCII without spaces."""
    payloads = [f"{origin} {topic}"]
    for item in items:
        if len(payloads[-1]) + len(item) >= _PAYLOAD:
            payloads.append(f"{origin} {topic}")
        payloads[-1] += f" {item}"
    for payload in payloads:
        connection.execute(select(func.pg_notify(CHANNEL, payload)))


async def listen(url: URL) -> AsyncIterator[Notice]:
    """Notices until the connection breaks, which raises `Unavailable`."""
    import psycopg

    address = url.set(drivername="postgresql").render_as_string(hide_password=False)
    try:
        async with await psycopg.AsyncConnection.connect(
            address, autocommit=True, **postgres_options(url)
        ) as connection:
            await connection.execute(f"LISTEN {CHANNEL}")
            yield Notice("", CONNECTED, [])
            async for notice in connection.notifies():
                parts = notice.payload.split(" ")
                if len(parts) >= 2:
                    yield Notice(parts[0], parts[1], parts[2:])
    except psycopg.Error as error:
        raise Unavailable("server.database_away") from error
