"""A backup is a SQLite file that `thdaw serve` can open, whichever database it came from."""

import sqlite3
from contextlib import closing
from pathlib import Path

from sqlalchemy import Engine, select

from .database import PATIENCE, reading, translated, writing
from .files import replacing
from .schema import metadata


def copy_sqlite(source: Path, target: Path) -> None:
    with (
        replacing(target) as draft,
        translated(),
        closing(sqlite3.connect(source, timeout=PATIENCE)) as original,
        closing(sqlite3.connect(draft)) as copy,
    ):
        original.backup(copy)
        # One file that stands alone, even on a read-only disk.
        copy.execute("PRAGMA journal_mode=DELETE")


def copy_rows(source: Engine, target: Engine) -> None:
    """Everything in `source` at one moment, into an empty database of the same revision."""
    with reading(source) as original, target.connect() as copy, writing(copy):
        for table in metadata.sorted_tables:
            rows = original.execute(select(table).execution_options(yield_per=1000))
            for chunk in rows.mappings().partitions():
                copy.execute(table.insert(), [dict(row) for row in chunk])
