"""The list of campaigns, with when each was last played."""

from collections.abc import Sequence

from sqlalchemy import Connection, case, func, select

from .hiding import is_shown
from .records import Listing
from .schema import log, tables
from .schema import writing as written
from .writing_rows import ENTRIES


def listed(
    connection: Connection, ids: Sequence[str] | None, skip: int, most: int | None, openly: bool
) -> list[Listing]:
    newer = log.alias()
    newest = select(func.max(newer.c.seq)).where(newer.c.table_id == tables.c.id)
    head = newest.scalar_subquery()
    theirs = written.c.table_id == tables.c.id
    wrote = select(written.c.at).where(theirs).limit(1)
    if openly:
        wrote = wrote.where(written.c.shelf == ENTRIES).order_by(written.c.place.desc())
    wrote_at = wrote.order_by(written.c.rev.desc()).scalar_subquery()
    played_at = case((wrote_at > log.c.at, wrote_at), else_=log.c.at).label("played_at")
    rev = select(func.coalesce(func.max(written.c.rev), 0)).where(theirs).scalar_subquery()
    query = (
        select(tables.c.id, tables.c.name, tables.c.created_at, played_at, log.c.seq, rev)
        .select_from(tables)
        .join(log, (log.c.table_id == tables.c.id) & (log.c.seq == head))
        .where(is_shown(tables.c.id))
        .order_by(played_at.desc(), tables.c.id)
        .offset(skip)
        .limit(most)
    )
    if ids is not None:
        query = query.where(tables.c.id.in_(ids))
    return [Listing(*row) for row in connection.execute(query)]
