"""How much a table holds: a count of bytes that its export never exceeds, but for base64."""

from collections.abc import Iterable
from typing import Any

from sqlalchemy import (
    Column,
    ColumnElement,
    Connection,
    LargeBinary,
    String,
    Table,
    func,
    literal,
    select,
)

from .records import Entry
from .schema import log

#: For a row's numbers, and for the names and punctuation around it in an export.
ROW_BYTES = 160


def row_bytes(values: Iterable[object]) -> int:
    texts = (each.encode(errors="replace") if isinstance(each, str) else each for each in values)
    return ROW_BYTES + sum(len(each) for each in texts if isinstance(each, bytes))


def log_bytes(entries: Iterable[Entry]) -> int:
    return sum(row_bytes((each.events, each.receipt, each.fingerprint)) for each in entries)


def length_of(connection: Connection, table: Table) -> ColumnElement[int]:
    """What `row_bytes` would say of a stored row."""

    def length(column: Column[Any]) -> ColumnElement[int]:
        if connection.dialect.name != "sqlite":
            return func.octet_length(column)
        return func.length(column.cast(LargeBinary) if isinstance(column.type, String) else column)

    sized = [each for each in table.c if isinstance(each.type, String | LargeBinary)]
    lengths = [func.coalesce(length(each), 0) for each in sized if each.name != "table_id"]
    return sum(lengths, literal(ROW_BYTES))


def measure(connection: Connection, table_id: str) -> int:
    """What `log_bytes` would say of all that is stored."""
    query = select(func.sum(length_of(connection, log))).where(log.c.table_id == table_id)
    return int(connection.execute(query).scalar() or 0)
