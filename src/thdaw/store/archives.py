"""All of a table's writing out of the store, as far as it can be read, and into a new table."""

from collections.abc import Iterable
from typing import Any
from zlib import crc32

from sqlalchemy import Engine, Select, func, select

from thdaw.errors import Unavailable
from thdaw.story.archive import Archive, PictureFiles
from thdaw.story.items import Gone, Item, Picture

from . import capacity, word_index
from .database import reading
from .records import Content
from .schema import pictures, words, writing
from .writing import picture_row
from .writing_rows import SPENT, Row, bytes_of, item_of, row_of


def archive_of(engine: Engine, table_id: str) -> Archive:
    """Secrets included, so it is for the host alone until `read_by_gm` has been through it."""
    rows = select(*(writing.c[name] for name in Row._fields)).where(
        writing.c.table_id == table_id, writing.c.shelf != SPENT
    )
    files = select(pictures.c.id, pictures.c.checksum, pictures.c.small, pictures.c.whole).where(
        pictures.c.table_id == table_id
    )
    try:
        with reading(engine) as connection:
            return _gathered(connection.execute(rows).all(), connection.execute(files))
    except Unavailable as problem:
        if problem.code != "server.database_damaged":
            raise

    def readable(query: Select[Any]) -> list[Any]:
        try:
            with reading(engine) as connection:
                return list(connection.execute(query))
        except Unavailable as problem:
            if problem.code != "server.database_damaged":
                raise
            return []

    heads = readable(select(func.max(writing.c.rev)).where(writing.c.table_id == table_id))
    revs = range(1, (heads[0][0] or 0) + 1 if heads else 0)
    left = [row for rev in revs for row in readable(rows.where(writing.c.rev == rev))]
    ids = [row.item[8:] for row in left if str(row.item).startswith("picture ")]
    singly = (row for id in ids for row in readable(files.where(pictures.c.id == id)))
    return _gathered(left, singly, damaged=True)


def _gathered(rows: Iterable[Any], stored: Iterable[Any], *, damaged: bool = False) -> Archive:
    files = {
        id: PictureFiles(small, whole)
        for id, checksum, small, whole in stored
        if crc32(whole, crc32(small)) == checksum
    }
    items: list[Item] = []
    for row in sorted(map(Row._make, rows), key=lambda row: row.place):
        item = item_of(row)
        if isinstance(item, Gone) or (isinstance(item, Picture) and item.id not in files):
            damaged = True
        else:
            items.append(item)
    files = {each.id: files[each.id] for each in items if isinstance(each, Picture)}
    return Archive(tuple(items), files, damaged).tied_up()


def content_of(archive: Archive) -> Content:
    rows, size, at = [], 0, 0
    for rev, item in enumerate(archive.items, 1):
        at = max(at, getattr(item, "at", 0))
        row = row_of(item, rev, rev, at)
        size += capacity.ROW_BYTES + bytes_of(item, row)
        rows.append(row._replace(size=size))
    return {
        writing.name: [row._asdict() for row in rows],
        words.name: word_index.rows_for(rows),
        pictures.name: [picture_row(id, *files) for id, files in archive.files.items()],
    }


def bytes_in(content: Content) -> int:
    """As the table will count them."""
    rows = content.get(writing.name)
    return int(rows[-1]["size"]) if rows else 0
