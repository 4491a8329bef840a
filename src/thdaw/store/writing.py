"""The writing and the pictures of every table. Calls block, and may come from any thread.

A change adds a row under the table's next `rev`, so two processes cannot both make it, and empties
the row that it replaces, so that what is struck is gone.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any
from zlib import crc32

from sqlalchemy import Connection, Engine, Select, Text, bindparam, func, or_, select

from thdaw.story.items import ENDING_IDS, Entry
from thdaw.story.searching import folded
from thdaw.story.writing import LATEST_ENTRIES

from . import word_index
from .database import asking, reading
from .schema import pictures, writing
from .writing_rows import ENTRIES, OTHERS, SPENT, WHISPERS, Row, item_of

#: Old versions of SQLite take 999 in a query.
_MOST_PARAMETERS = 900
_TABLE = bindparam("table", type_=Text)
_ROWS = select(*(writing.c[name] for name in Row._fields)).where(writing.c.table_id == _TABLE)
_ON_SHELF = _ROWS.where(writing.c.shelf == bindparam("shelf"))
_SHELF = _ON_SHELF.order_by(writing.c.place.desc())
#: A large campaign has hundreds, and opening it needs no more of them than this.
_OTHERS = _ON_SHELF.with_only_columns(writing.c.item, writing.c.body)
_LATEST = _SHELF.limit(bindparam("most"))
_SPAN = _SHELF.where(writing.c.place >= bindparam("start"), writing.c.place < bindparam("end"))
_NUMBERED = (
    _ON_SHELF.add_columns(
        func.row_number()
        .over(partition_by=writing.c.readers, order_by=writing.c.place.desc())
        .label("number")
    )
    .where(writing.c.place > bindparam("start"))
    .subquery()
)
_LATEST_WHISPERS = select(*(_NUMBERED.c[name] for name in Row._fields)).where(
    _NUMBERED.c.number <= LATEST_ENTRIES
)
_HEAD = _ROWS.order_by(writing.c.rev.desc()).limit(1)
_AFTER = _ROWS.where(writing.c.rev > bindparam("rev")).order_by(writing.c.rev)
_ITEM = _ROWS.where(writing.c.item == bindparam("item"), writing.c.shelf != SPENT)
_ENDINGS = _ROWS.where(
    writing.c.item.between(f"entry {ENDING_IDS[0]}", f"entry {ENDING_IDS[1]}"),
    writing.c.shelf != SPENT,
)
_RECEIPT = _ROWS.where(writing.c.receipt == bindparam("receipt"))
_SMALL_PICTURE, _WHOLE_PICTURE = (
    select(column).where(pictures.c.table_id == _TABLE, pictures.c.id == bindparam("id"))
    for column in (pictures.c.small, pictures.c.whole)
)
_SPEND = (
    writing.update()
    .where(writing.c.table_id == _TABLE, writing.c.item == bindparam("old"))
    .where(writing.c.shelf != SPENT, writing.c.rev < bindparam("first"))
    .values(shelf=SPENT, readers=None, folded=None, body=None)
)


@dataclass(frozen=True, slots=True)
class Jotting:
    """All that one writing command changes. It is stored whole or not at all."""

    table_id: str
    #: The play's when it was decided. After any later move, other people may sit there.
    version: int
    rows: tuple[Row, ...]
    #: The items that had a row before.
    replaced: tuple[str, ...] = ()
    #: A new picture's id, small bytes and whole bytes.
    picture: tuple[str, bytes, bytes] | None = None

    @property
    def only_adds_rows(self) -> bool:
        return not (self.replaced or self.picture or word_index.blocks_changed(self.rows))


def picture_row(id: str, small: bytes, whole: bytes) -> dict[str, Any]:
    return {"id": id, "checksum": crc32(whole, crc32(small)), "small": small, "whole": whole}


def follow_up(connection: Connection, jottings: Sequence[Jotting]) -> None:
    """After their rows: whoever has lost a race for a `rev` then holds no lock on any other row."""
    for each in jottings:
        if each.replaced:
            table = {"table": each.table_id, "first": each.rows[0].rev}
            connection.execute(_SPEND, [table | {"old": item} for item in each.replaced])
        if each.picture:
            row = picture_row(*each.picture)
            connection.execute(pictures.insert(), {"table_id": each.table_id, **row})
        if gone := [item[8:] for item in each.replaced if item.startswith("picture ")]:
            theirs = pictures.c.table_id == each.table_id
            connection.execute(pictures.delete().where(theirs, pictures.c.id.in_(gone)))
        word_index.keep_up(connection, each.table_id, each.rows)


@dataclass(frozen=True, slots=True)
class Fetched:
    """Rows as they stood at one moment, and the last of all the table's rows."""

    head: Row | None
    rows: list[Row]
    #: The journal's latest, oldest first, where they were asked for or have changed.
    latest: list[Row] | None


class WritingStore:
    def __init__(self, engine: Engine) -> None:
        self._engine = engine

    def opening(self, table_id: str) -> Fetched:
        """All but the journal's older entries, so it takes no longer as the journal grows."""
        with reading(self._engine) as connection:
            head = _rows(connection, _HEAD, table_id)
            if not head:
                return Fetched(None, [], [])
            found = connection.execute(_OTHERS, {"table": table_id, "shelf": OTHERS}).all()
            others = [Row(0, OTHERS, 0, item, 0, 0, body=body) for item, body in found]
            return Fetched(head[0], others, _latest(connection, table_id))

    def after(self, table_id: str, rev: int) -> Fetched:
        with asking(self._engine) as connection:
            rows = _rows(connection, _AFTER, table_id, rev=rev)
        if all(row.body and row.place == row.rev for row in rows if row.item.startswith("entry ")):
            return Fetched(rows[-1] if rows else None, rows, None)
        with reading(self._engine) as connection:
            rows = _rows(connection, _AFTER, table_id, rev=rev)
            return Fetched(rows[-1] if rows else None, rows, _latest(connection, table_id))

    def entry(self, table_id: str, id: str) -> tuple[int, Entry] | None:
        """With its place."""
        if not id.isprintable():
            return None
        with asking(self._engine) as connection:
            found = _entries(_rows(connection, _ITEM, table_id, item=f"entry {id}"))
            return found[0] if found else None

    def receipt(self, table_id: str, receipt: str) -> Row | None:
        with asking(self._engine) as connection:
            return next(iter(_rows(connection, _RECEIPT, table_id, receipt=receipt)), None)

    def journal(
        self,
        table_id: str,
        seats: Sequence[str],
        *,
        words: Sequence[str] = (),
        before: int | None = None,
        limit: int | None = None,
    ) -> list[Entry]:
        """The last that any of these seats may read and that have all the words, oldest first."""
        query = _SPAN.where(*(writing.c.folded.contains(word, autoescape=True) for word in words))
        query = query.limit(limit)
        among = [writing.c.readers.contains(f" {it} ", autoescape=True) for it in seats]
        shelves = {ENTRIES: query} | ({WHISPERS: query.where(or_(*among))} if seats else {})
        rows: list[Row] = []
        with reading(self._engine) as connection:
            head = _rows(connection, _HEAD, table_id)
            last = before - 1 if before else head[0].rev if head else 0
            every = [(0, last + 1)]
            spans = word_index.spans_with(connection, table_id, words, last) if words else every
            for start, end in spans:
                span = {"start": start, "end": min(end, last + 1)}
                for shelf, theirs in shelves.items():
                    rows += _rows(connection, theirs, table_id, shelf=shelf, **span)
                if limit and len(rows) >= limit:
                    break
        found = [entry for _, entry in _entries(sorted(rows, key=lambda row: row.place))]
        # SQLite's LIKE ignores case, which a seat's id does not.
        allowed = [each for each in found if not each.to or any(map(each.is_read_by, seats))]
        return allowed[-limit:] if limit else allowed

    def saying(
        self, table_id: str, texts: Sequence[str], *, before: int | None, limit: int
    ) -> list[Entry]:
        """The last that everyone may read and whose whole text is one of these, oldest first."""
        query = _SHELF.where(writing.c.place < before) if before else _SHELF
        sought, rows = [folded(each) for each in texts], []
        with reading(self._engine) as connection:
            for start in range(0, len(sought), _MOST_PARAMETERS):
                some = query.where(writing.c.folded.in_(sought[start : start + _MOST_PARAMETERS]))
                rows += _rows(connection, some.limit(limit), table_id, shelf=ENTRIES)
        return [entry for _, entry in _entries(sorted(rows, key=lambda row: row.place))][-limit:]

    def endings(self, table_id: str) -> list[Entry]:
        """Of every evening, oldest first."""
        with reading(self._engine) as connection:
            return [entry for _, entry in _entries(_endings(connection, table_id))]

    def picture(self, table_id: str, id: str, *, small: bool = False) -> bytes | None:
        query = _SMALL_PICTURE if small else _WHOLE_PICTURE
        with asking(self._engine) as connection:
            found: bytes | None = connection.execute(query, {"table": table_id, "id": id}).scalar()
            return found


def _rows(connection: Connection, query: Select[Any], table_id: str, **more: object) -> list[Row]:
    return [Row._make(row) for row in connection.execute(query, {"table": table_id, **more}).all()]


def _latest(connection: Connection, table_id: str) -> list[Row]:
    rows = _rows(connection, _LATEST, table_id, shelf=ENTRIES, most=LATEST_ENTRIES)
    start = rows[-1].place if len(rows) == LATEST_ENTRIES else 0
    rows += _rows(connection, _LATEST_WHISPERS, table_id, shelf=WHISPERS, start=start)
    return sorted({*rows, *_endings(connection, table_id)[-1:]}, key=lambda row: row.place)


def _endings(connection: Connection, table_id: str) -> list[Row]:
    return sorted(_rows(connection, _ENDINGS, table_id), key=lambda row: row.place)


def _entries(rows: Sequence[Row]) -> list[tuple[int, Entry]]:
    return [(row.place, item) for row in rows if isinstance(item := item_of(row), Entry)]
