"""A table that is only partly stored, or partly cleared away, is hidden: it does not exist."""

import time

from sqlalchemy import ColumnElement, Connection, exists, select

from thdaw.errors import Unavailable

from .schema import hidden, tables

#: With no new part for this long, whoever was storing it has crashed.
LEASE_SECONDS = 300
_GIVEN_UP = 0


def is_shown(table_id: ColumnElement[str]) -> ColumnElement[bool]:
    return ~exists().where(hidden.c.table_id == table_id)


def hide(connection: Connection, table_id: str) -> None:
    """A new one, for as long as its parts keep coming."""
    connection.execute(hidden.insert(), {"table_id": table_id, "until": _lease()})


def renew(connection: Connection, table_id: str) -> None:
    """Refused once another process has begun to clear it away."""
    ours = hidden.update().where(hidden.c.table_id == table_id, hidden.c.until != _GIVEN_UP)
    if not connection.execute(ours, {"until": _lease()}).rowcount:
        raise Unavailable("server.work.died")


def show(connection: Connection, table_id: str) -> None:
    connection.execute(hidden.delete().where(hidden.c.table_id == table_id))


def give_up(connection: Connection, table_id: str) -> None:
    """Hides it for good, if it is there at all."""
    there = select(tables.c.id).where(tables.c.id == table_id).with_for_update()
    if connection.execute(there).first():
        show(connection, table_id)
        connection.execute(hidden.insert(), {"table_id": table_id, "until": _GIVEN_UP})


def lapsed(connection: Connection) -> list[str]:
    query = select(hidden.c.table_id).where(hidden.c.until < int(time.time()))
    return list(connection.execute(query).scalars())


def claim(connection: Connection, table_id: str) -> bool:
    """For clearing away. False if it has been renewed, shown or cleared since it lapsed."""
    still = hidden.update().where(hidden.c.table_id == table_id, hidden.c.until < int(time.time()))
    return bool(connection.execute(still, {"until": _GIVEN_UP}).rowcount)


def _lease() -> int:
    return int(time.time()) + LEASE_SECONDS
