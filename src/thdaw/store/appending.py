"""The new rows of a group of commands: on PostgreSQL one statement, which also tells of them."""

from collections.abc import Sequence
from typing import Any

import msgspec
from sqlalchemy import Connection, Text, bindparam, func, select

from . import notices
from .hiding import is_shown
from .records import Entry, Write
from .schema import hidden, log, writing
from .writing import Jotting

_TABLE = bindparam("table", type_=Text)
HEAD = select(func.max(log.c.seq)).where(log.c.table_id == _TABLE, is_shown(_TABLE))
# A hidden table's id comes out as null, which the log refuses.
_MOVE = f"""
INSERT INTO {log.name} (table_id, seq, at, receipt, fingerprint, events) VALUES (
    (SELECT :table WHERE NOT EXISTS (SELECT 1 FROM {hidden.name} WHERE table_id = :table)),
    :seq, :at, :receipt, :fingerprint, :events
)
"""
_JOT = writing.insert()
_ALL_AT_ONCE = f"""
WITH late AS (
    SELECT FROM json_to_recordset(%(decided)s::json) AS decided(id text, version integer)
    WHERE EXISTS (SELECT FROM {hidden.name} WHERE table_id = id)
        OR version IS NOT NULL AND version <> (SELECT max(seq) FROM {log.name} WHERE table_id = id)
), moves AS (
    INSERT INTO {log.name}
    SELECT * FROM json_populate_recordset(NULL::{log.name}, %(moves)s::json)
    WHERE NOT EXISTS (SELECT FROM late)
), jottings AS (
    INSERT INTO {writing.name}
    SELECT * FROM json_populate_recordset(NULL::{writing.name}, %(jotted)s::json)
    WHERE NOT EXISTS (SELECT FROM late)
)
SELECT pg_notify('{notices.CHANNEL}', payload)
FROM json_array_elements_text(%(payloads)s::json) AS payload
WHERE NOT EXISTS (SELECT FROM late)
"""


def row_of(entry: Entry) -> dict[str, Any]:
    return {
        "seq": entry.seq,
        "at": entry.at,
        "receipt": entry.receipt,
        "fingerprint": entry.fingerprint,
        "events": entry.events,
    }


def to_sqlite(connection: Connection, moves: Sequence[Write], jottings: Sequence[Jotting]) -> bool:
    """False, with nothing added, if play has moved on from the version of a jotting."""
    for each in jottings:
        if connection.execute(HEAD, {"table": each.table_id}).scalar() != each.version:
            return False
    if moves:
        rows = [{"table": it.table_id, **row_of(it.entry)} for it in moves]
        connection.exec_driver_sql(_MOVE, rows)
    if jottings:
        connection.execute(_JOT, _jotted(jottings))
    return True


def to_postgres(
    connection: Connection, moves: Sequence[Write], jottings: Sequence[Jotting], origin: str
) -> bool:
    """The same. Each round trip costs about as much as all the rest of storing a move."""
    moved, written = [each.table_id for each in moves], [each.table_id for each in jottings]
    decided: list[dict[str, object]] = [{"id": table_id} for table_id in moved]
    lists = {
        "decided": decided + [{"id": it.table_id, "version": it.version} for it in jottings],
        "moves": [{"table_id": each.table_id, **row_of(each.entry)} for each in moves],
        "jotted": _jotted(jottings),
        "payloads": [
            *(notices.payloads(origin, notices.CHANGED, moved) if moved else ()),
            *(notices.payloads(origin, notices.WRITTEN, written) if written else ()),
        ],
    }
    texts = {name: msgspec.json.encode(items).decode() for name, items in lists.items()}
    return connection.exec_driver_sql(_ALL_AT_ONCE, texts).first() is not None


def _jotted(jottings: Sequence[Jotting]) -> list[dict[str, Any]]:
    return [{"table_id": each.table_id, **row._asdict()} for each in jottings for row in each.rows]
