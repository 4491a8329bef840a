"""Copying a whole database, as it is at one moment, into a SQLite file."""

import os
import sqlite3
from contextlib import closing
from pathlib import Path

from sqlalchemy import Connection, Engine, select

from .capacity import row_bytes
from .database import reading, translated, writing
from .parts import Between, Piece, split
from .schema import metadata

# A move's own write waits behind all that the disk has been given, so it gets little at a time.
_PAGES_AT_A_TIME = 1024
_ROWS_IN_A_PART = 5000
_BYTES_AT_A_TIME = 4 * 1024 * 1024


def copy_pages(source: Connection, target: Path, between: Between | None = None) -> None:
    original = source.connection.driver_connection
    assert isinstance(original, sqlite3.Connection)
    with translated(), target.open("ab") as file, closing(sqlite3.connect(target)) as copy:

        def after_a_step(*_: int) -> None:
            os.fsync(file.fileno())
            if between:
                between()

        # Outside a transaction, the copy would start again at every move.
        original.execute("BEGIN")
        try:
            original.execute("PRAGMA schema_version")
            original.backup(copy, pages=_PAGES_AT_A_TIME, progress=after_a_step)
        finally:
            original.rollback()
        # One file that stands alone, even on a read-only disk.
        copy.execute("PRAGMA journal_mode=DELETE")


def copy_rows(source: Engine, target: Engine, between: Between | None = None) -> None:
    """Into an empty database of the same revision."""
    with reading(source) as original, target.connect() as copy:
        for table in metadata.sorted_tables:
            query = select(table).execution_options(yield_per=100)
            with original.execute(query) as found:
                rows = (Piece(table, dict(it), row_bytes(it.values())) for it in found.mappings())
                for part in split(rows, _BYTES_AT_A_TIME, _ROWS_IN_A_PART):
                    with writing(copy):
                        copy.execute(table.insert(), [piece.row for piece in part])
                    if between:
                        between()
