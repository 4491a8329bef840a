"""A table's rows in parts that are each quick to write or to delete, since moves wait meanwhile."""

import time
from collections.abc import Callable, Iterable, Iterator
from itertools import groupby
from typing import Any, NamedTuple

from sqlalchemy import Column, Connection, Table, select

from . import capacity
from .records import Content
from .schema import log, metadata, pictures, words, writing

MOST_BYTES = 512 * 1024
MOST_ROWS = 250
#: Called between two parts. It raises to stop the work.
Between = Callable[[], None]


class Piece(NamedTuple):
    table: Table
    #: A row to write, or the key of one to delete.
    row: Any
    size: int


Part = list[Piece]


def to_write(content: Content) -> list[Part]:
    return _split(
        Piece(metadata.tables[name], row, capacity.row_bytes(row.values()))
        for name, rows in content.items()
        for row in rows
    )


def to_delete(connection: Connection, table_id: str) -> list[Part]:
    pieces = []
    for table in (pictures, words, writing, log):
        query = select(_key(table), capacity.length_of(connection, table))
        found = connection.execute(query.where(table.c.table_id == table_id).order_by(_key(table)))
        pieces += [Piece(table, key, size) for key, size in found]
    return _split(pieces)


def write(connection: Connection, table_id: str, part: Part) -> None:
    for table, rows in _by_table(part):
        connection.execute(table.insert(), [row | {"table_id": table_id} for row in rows])


def delete(connection: Connection, table_id: str, part: Part) -> None:
    for table, keys in _by_table(part):
        theirs = table.delete().where(table.c.table_id == table_id)
        connection.execute(theirs.where(_key(table).in_(keys)))


def with_rests(parts: Iterable[Part], between: Between | None) -> Iterator[Part]:
    """After each, a rest for as long as it took."""
    for part in parts:
        began = time.monotonic()
        yield part
        _rest(time.monotonic() - began)
        if between:
            between()


def _rest(seconds: float) -> None:
    """Another process that waits for SQLite is in no queue: it only tries again now and then."""
    time.sleep(seconds)


def split(pieces: Iterable[Piece], most_bytes: int, most_rows: int) -> Iterator[Part]:
    part: Part = []
    size = 0
    for piece in pieces:
        if part and (size + piece.size > most_bytes or len(part) == most_rows):
            yield part
            part, size = [], 0
        part.append(piece)
        size += piece.size
    if part:
        yield part


def _split(pieces: Iterable[Piece]) -> list[Part]:
    """There is always one."""
    return list(split(pieces, MOST_BYTES, MOST_ROWS)) or [[]]


def _by_table(part: Part) -> Iterator[tuple[Table, list[Any]]]:
    for table, pieces in groupby(part, lambda piece: piece.table):
        yield table, [piece.row for piece in pieces]


def _key(table: Table) -> Column[Any]:
    """What tells one table's rows apart."""
    return list(table.primary_key)[-1]
