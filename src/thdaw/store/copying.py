"""Copying a whole database, as it is at one moment, into a SQLite file."""

import sqlite3
from contextlib import closing
from pathlib import Path

from sqlalchemy import Connection, Engine, select

from .database import reading, translated, writing
from .schema import metadata


def copy_pages(source: Connection, target: Path) -> None:
    original = source.connection.driver_connection
    assert isinstance(original, sqlite3.Connection)
    with translated(), closing(sqlite3.connect(target)) as copy:
        original.backup(copy)
        # One file that stands alone, even on a read-only disk.
        copy.execute("PRAGMA journal_mode=DELETE")


def copy_rows(source: Engine, target: Engine) -> None:
    """Into an empty database of the same revision."""
    with reading(source) as original, target.connect() as copy, writing(copy):
        for table in metadata.sorted_tables:
            rows = original.execute(select(table).execution_options(yield_per=100))
            for chunk in rows.mappings().partitions():
                copy.execute(table.insert(), [dict(row) for row in chunk])
