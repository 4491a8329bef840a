"""The event log and the keys of every table. Calls block, and may come from any thread."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import asdict
from functools import cached_property

from sqlalchemy import (
    Connection,
    Executable,
    Integer,
    Null,
    Text,
    bindparam,
    exc,
    func,
    or_,
    select,
    union_all,
)

from thdaw.errors import Missing, Unavailable, excerpt

from . import appending, capacity, hiding, listing, notices, parts
from .appending import HEAD
from .database import asking, reading
from .open_database import OpenDatabase
from .parts import Between
from .records import Content, Entry, Key, KeyChange, Listing, Reading, Snapshot, Write
from .schema import keys, log, snapshots, tables
from .schema import writing as written
from .writing import Jotting, WritingStore, follow_up


def _nulls(count: int) -> list[Null]:
    return [Null() for _ in range(count)]


_TABLE = bindparam("table", type_=Text)
_ENTRIES = select(log.c.seq, log.c.at, log.c.events, log.c.receipt, log.c.fingerprint).where(
    log.c.table_id == _TABLE
)
_LAST_REV = select(func.max(written.c.rev)).where(written.c.table_id == _TABLE)
_HEADS = select(HEAD.scalar_subquery(), _LAST_REV.scalar_subquery())
_KEYS = select(keys.c.digest, keys.c.kind, keys.c.seat, keys.c.parent, keys.c.epoch).where(
    keys.c.table_id == _TABLE
)
#: One statement, since a process that follows another asks it at every move. Each row is an
#: entry's five columns, or a key's five, or the head.
_SINCE: Executable = union_all(
    _ENTRIES.add_columns(*_nulls(5), Null().cast(Integer)).where(log.c.seq > bindparam("seq")),
    _KEYS.with_only_columns(*_nulls(5), *_KEYS.selected_columns, Null()),
    select(*_nulls(10), HEAD.scalar_subquery()),
)
_ANY_SNAPSHOT = select(snapshots.c.seq, snapshots.c.shape, snapshots.c.state).where(
    snapshots.c.table_id == _TABLE
)
_SNAPSHOT = _ANY_SNAPSHOT.where(snapshots.c.shape == bindparam("shape"))
_DROP_SNAPSHOT = snapshots.delete().where(snapshots.c.table_id == _TABLE)
_ADD_SNAPSHOT = snapshots.insert()


class Store(OpenDatabase):
    @cached_property
    def writing(self) -> WritingStore:
        return WritingStore(self.engine)

    def create(
        self,
        table_id: str,
        name: str,
        entries: Sequence[Entry],
        first_keys: Sequence[Key],
        snapshot: Snapshot | None,
        now: int,
        rows: Content | None = None,
        between: Between | None = None,
    ) -> None:
        """A large one is stored in parts, with others' moves in between, and hidden until whole.

        One that fails, or that `between` stops, is among the `leftovers`.
        """
        moves = [appending.row_of(entry) for entry in entries]
        *earlier, last = parts.to_write({log.name: moves, **(rows or {})})
        table = {"id": table_id, "name": name, "created_at": now}
        if earlier:
            with self._writing() as connection:
                connection.execute(tables.insert(), table)
                hiding.hide(connection, table_id)
        try:
            for part in parts.with_rests(earlier, between):
                with self._writing() as connection:
                    hiding.renew(connection, table_id)
                    parts.write(connection, table_id, part)
            with self._writing() as connection:
                if earlier:
                    hiding.renew(connection, table_id)
                    hiding.show(connection, table_id)
                else:
                    connection.execute(tables.insert(), table)
                parts.write(connection, table_id, last)
                _change_keys(connection, table_id, KeyChange(add=tuple(first_keys)))
                if snapshot:
                    _keep(connection, table_id, snapshot)
        except BaseException:
            if earlier:
                # If this fails too, it lapses by itself.
                with suppress(Unavailable):
                    self.discard(table_id)
            raise

    def append(self, writes: Sequence[Write | Jotting]) -> bool:
        """Stores them all in one transaction, on disk when this returns.

        False, and nothing is stored, if any one's place in its log or its receipt is taken, or its
        table is gone, or has moved on from the version that a jotting was decided at.
        """
        # In one order everywhere, or two processes could wait for each other.
        ordered = sorted(writes, key=lambda write: write.table_id)
        moves = [each for each in ordered if isinstance(each, Write)]
        jottings = [each for each in ordered if isinstance(each, Jotting)]
        fits_one = not self.file or (len(moves) == 1 and not jottings)
        one_statement = fits_one and all(each.only_adds_rows for each in writes)
        try:
            with self._one_statement() if one_statement else self._writing() as connection:
                if self.file:
                    added = appending.to_sqlite(connection, moves, jottings)
                else:
                    added = appending.to_postgres(connection, moves, jottings, self.origin)
                if added:
                    follow_up(connection, jottings)
                    for write in moves:
                        _follow_up(connection, write)
        except exc.IntegrityError:
            return False
        return added

    def change_keys(self, table_id: str, change: KeyChange) -> None:
        try:
            with self._writing() as connection:
                _change_keys(connection, table_id, change)
        except exc.IntegrityError:
            raise Missing("server.no_table", table=excerpt(table_id)) from None

    def keep_snapshot(self, table_id: str, snapshot: Snapshot) -> None:
        try:
            with self._writing() as connection:
                _keep(connection, table_id, snapshot)
        except exc.IntegrityError:
            return  # Deleted, or another process has just kept one.

    def delete(self, table_id: str) -> None:
        self.discard(table_id)
        self.clear(table_id)

    def discard(self, table_id: str) -> None:
        """The table is gone at once, however large. Its rows are left for `clear`."""
        with self._writing() as connection:
            hiding.give_up(connection, table_id)
            connection.execute(keys.delete().where(keys.c.table_id == table_id))
            if not self.file:
                notices.send(connection, self.origin, notices.CHANGED, [table_id])

    def clear(self, table_id: str, between: Between | None = None) -> None:
        """Deletes a discarded table's rows in parts, with others' moves in between."""
        with self._writing() as connection:
            if not hiding.claim(connection, table_id):
                return
        with asking(self.engine) as connection:
            *earlier, _ = parts.to_delete(connection, table_id)
        for part in parts.with_rests(earlier, between):
            with self._writing() as connection:
                parts.delete(connection, table_id, part)
        with self._writing() as connection:
            connection.execute(tables.delete().where(tables.c.id == table_id))

    def leftovers(self) -> list[str]:
        """The tables that were left half stored or half cleared, and are for `clear`."""
        with asking(self.engine) as connection:
            return hiding.lapsed(connection)

    def head(self, table_id: str) -> int | None:
        """The last entry's number, or None if there is no such table."""
        with asking(self.engine) as connection:
            return connection.execute(HEAD, {"table": table_id}).scalar()

    def heads(self, table_id: str) -> tuple[int | None, int]:
        """`head`, and the number of the last change to its writing."""
        with asking(self.engine) as connection:
            seq, rev = connection.execute(_HEADS, {"table": table_id}).one()
            return seq, rev or 0

    def read(self, table_id: str, *, after: int = -1, shape: str | None = None) -> Reading | None:
        """The entries after `after` or, given a `shape`, after the snapshot that has it."""
        if not table_id.isprintable():
            return None  # The drivers would fail on it.
        table = {"table": table_id}
        with (reading if shape else asking)(self.engine) as connection:
            row = connection.execute(_SNAPSHOT, table | {"shape": shape}).first() if shape else None
            snapshot = Snapshot(*row) if row else None
            start = {"table": table_id, "seq": snapshot.seq if snapshot else after}
            rows = connection.execute(_SINCE, start).all()
        if all(row[10] is None for row in rows):
            return None
        entries = [Entry(*row[:5]) for row in rows if row[0] is not None]
        found = [Key(*row[5:10]) for row in rows if row[5] is not None]
        return Reading(snapshot, sorted(entries, key=lambda entry: entry.seq), found)

    def any_snapshot(self, table_id: str) -> Snapshot | None:
        """Whatever its shape."""
        with reading(self.engine) as connection:
            row = connection.execute(_ANY_SNAPSHOT, {"table": table_id}).first()
            return Snapshot(*row) if row else None

    def entries_before(self, table_id: str, seq: int, limit: int) -> list[Entry]:
        """Newest first. One that lies on a damaged page of the file comes with no text."""
        query = _ENTRIES.where(log.c.seq < seq).order_by(log.c.seq.desc()).limit(limit)
        if (entries := self._if_readable(query, table_id)) is not None:
            return entries
        with reading(self.engine) as connection:
            numbers = query.with_only_columns(log.c.seq)
            listed = connection.execute(numbers, {"table": table_id}).scalars().all()
        singly = ((n, self._if_readable(_ENTRIES.where(log.c.seq == n), table_id)) for n in listed)
        return [found[0] if found else Entry(number, 0, "") for number, found in singly]

    def _if_readable(self, query: Executable, table_id: str) -> list[Entry] | None:
        try:
            with reading(self.engine) as connection:
                return [Entry(*row) for row in connection.execute(query, {"table": table_id})]
        except Unavailable as problem:
            if problem.code != "server.database_damaged":
                raise
            return None

    def entries_with(self, table_id: str, seq: int, types: Sequence[str]) -> list[Entry]:
        """That entry, and the later ones that have an event of one of these types."""
        typed = [log.c.events.contains(f'"type":"{each}"') for each in types]
        query = _ENTRIES.where(log.c.seq >= seq, or_(log.c.seq == seq, *typed))
        with reading(self.engine) as connection:
            return [Entry(*row) for row in connection.execute(query, {"table": table_id})]

    def measure(self, table_id: str) -> int:
        """The bytes of its log."""
        with reading(self.engine) as connection:
            return capacity.measure(connection, table_id)

    def fingerprint(self, table_id: str, receipt: str) -> str | None:
        """That of the command which was accepted with this receipt, if any was."""
        with asking(self.engine) as connection:
            query = select(log.c.fingerprint).where(
                log.c.table_id == table_id, log.c.receipt == receipt
            )
            return connection.execute(query).scalar()

    def table_with(self, digest: str) -> str | None:
        """The id of the table that has this key."""
        with asking(self.engine) as connection:
            query = select(keys.c.table_id).where(keys.c.digest == digest)
            return connection.execute(query).scalar()

    def count(self) -> int:
        with asking(self.engine) as connection:
            query = select(func.count()).select_from(tables).where(hiding.is_shown(tables.c.id))
            return connection.execute(query).scalar_one()

    def listings(
        self,
        ids: Sequence[str] | None = None,
        *,
        skip: int = 0,
        most: int | None = None,
        openly: bool = False,
    ) -> list[Listing]:
        """The most recently played first. Writing is play: `openly`, only what all may read."""
        with reading(self.engine) as connection:
            return listing.listed(connection, ids, skip, most, openly)


def _follow_up(connection: Connection, write: Write) -> None:
    for old in write.rewritten:
        row = log.c.table_id == write.table_id, log.c.seq == old.seq
        connection.execute(log.update().where(*row), {"events": old.events})
    if write.keys:
        _change_keys(connection, write.table_id, write.keys)
    if write.snapshot:
        _keep(connection, write.table_id, write.snapshot)
    if write.name is not None:
        renamed = tables.update().where(tables.c.id == write.table_id)
        connection.execute(renamed, {"name": write.name})


def _keep(connection: Connection, table_id: str, snapshot: Snapshot) -> None:
    connection.execute(_DROP_SNAPSHOT, {"table": table_id})
    connection.execute(_ADD_SNAPSHOT, {"table_id": table_id, **asdict(snapshot)})


def _change_keys(connection: Connection, table_id: str, change: KeyChange) -> None:
    drop = keys.delete().where(keys.c.table_id == table_id)
    if change.drop_seats:
        connection.execute(drop.where(keys.c.seat.in_(change.drop_seats)))
    if change.drop_kind:
        # An invitation that a screen has shown goes with it.
        dropped = select(keys.c.digest).where(
            keys.c.table_id == table_id, keys.c.kind == change.drop_kind
        )
        connection.execute(drop.where(keys.c.parent.in_(dropped)))
        connection.execute(drop.where(keys.c.kind == change.drop_kind))
    if digests := [*change.drop, *(key.digest for key in change.add)]:
        connection.execute(drop.where(keys.c.digest.in_(digests)))
    if change.add:
        rows = [{"table_id": table_id, **asdict(key)} for key in change.add]
        connection.execute(keys.insert(), rows)
