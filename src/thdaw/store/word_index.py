"""The different words of each finished block of the journal, so that a search can pass it over.

An entry's block follows from its place. What a search looks for has no spaces, so it is in an entry
only if it is within one of these words.
"""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from sqlalchemy import Connection, Text, bindparam, select

from .schema import words, writing
from .writing_rows import ENTRIES, WHISPERS, Row

BLOCK = 1024
_TABLE = bindparam("table", type_=Text)
_TEXTS = select(writing.c.folded).where(
    writing.c.table_id == _TABLE,
    writing.c.shelf.in_((ENTRIES, WHISPERS)),
    writing.c.place >= bindparam("start"),
    writing.c.place < bindparam("end"),
)
_DROP = words.delete().where(words.c.table_id == _TABLE, words.c.block == bindparam("number"))
_BLOCKS = select(words.c.block).where(
    words.c.table_id == _TABLE, words.c.block < bindparam("below")
)
_NEXT = _BLOCKS.order_by(words.c.block.desc()).limit(1)


def _different(texts: Iterable[object]) -> str:
    # A damaged text must not keep the journal from growing.
    joined = " ".join([text for text in texts if isinstance(text, str)])
    return " ".join(sorted(set(joined.encode(errors="ignore").decode().split())))


def rows_for(rows: Sequence[Row]) -> list[dict[str, Any]]:
    """For a new table, whose places run from 1 with no gap."""
    texts = [None, *(row.folded for row in rows)]
    return [
        {"block": block, "words": _different(texts[block * BLOCK : (block + 1) * BLOCK])}
        for block in range(len(rows) // BLOCK)
    ]


def blocks_changed(rows: Sequence[Row]) -> list[int]:
    """The block that these rows finish, and any finished one whose entry they change."""
    was_open, is_open = (rows[0].rev - 1) // BLOCK, rows[-1].rev // BLOCK
    changed = {row.place // BLOCK for row in rows if row.item.startswith("entry ")}
    return sorted({*changed, *range(was_open, is_open)} - {is_open})


def keep_up(connection: Connection, table_id: str, rows: Sequence[Row]) -> None:
    """Once these rows are stored."""
    for block in blocks_changed(rows):
        span = {"table": table_id, "start": block * BLOCK, "end": (block + 1) * BLOCK}
        found = _different(connection.execute(_TEXTS, span).scalars())
        connection.execute(_DROP, {"table": table_id, "number": block})
        connection.execute(words.insert(), {"table_id": table_id, "block": block, "words": found})


def spans_with(
    connection: Connection, table_id: str, sought: Sequence[str], head: int
) -> Iterator[tuple[int, int]]:
    """The first place and the end of each block that may have them all, the latest first."""
    having = _NEXT.where(*(words.c.words.contains(word, autoescape=True) for word in sought))
    block: int | None = head // BLOCK
    while block is not None:
        yield block * BLOCK, (block + 1) * BLOCK
        block = connection.execute(having, {"table": table_id, "below": block}).scalar()
