"""A database that is open: its one writer, the watch on its file, and copying it whole."""

import secrets
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Self

from sqlalchemy import URL, Connection, event, select

from thdaw.errors import Invalid, Missing, Problem, Unavailable, excerpt

from . import notices
from .copying import copy_pages, copy_rows
from .database import connect, describe, file_of, reading, reason_of, translated, url_of, writing
from .migrate import migrate
from .opening import FileWatch, found_file, revision_in
from .parts import Between
from .schema import tables


class OpenDatabase:
    def __init__(self, url: URL, *, create: bool = True, read_only: bool = False) -> None:
        """Opens the database and, unless it is only to be read, brings it up to date."""
        self.url = url
        self.file = file_of(url)
        missing = Missing("server.no_database", place=describe(url))
        if self.file and not self.file.is_file() and (read_only or not create):
            raise missing
        if self.file and not read_only:
            found_file(self.file)
        # Tells this process's notices from those of the others.
        self.origin = secrets.token_hex(4)
        self.engine = connect(url, read_only=read_only)
        self._lock, self._turnstile = threading.Lock(), threading.Lock()
        self._writer: Connection | None = None
        self._watch: FileWatch | None = None
        try:
            #: The revision that it had when it was opened.
            self.found_revision = revision_in(self.engine)
            if self.found_revision is None and (read_only or not create):
                raise missing
            if not read_only:
                migrate(self.engine)
                self._watch_file()
        except Problem as problem:
            self.close()
            if reason := reason_of(problem):
                damaged = self.file and problem.code == "server.database_damaged"
                code = "server.file_damaged" if damaged else "server.cannot_open"
                raise Unavailable(code, place=describe(url), reason=reason) from problem
            raise

    def _watch_file(self) -> None:
        if self.file:
            # This opens the writer, which keeps the `-wal` from being cleared away.
            self.outside_writes()
            self._watch = FileWatch(self.file)
            # A new connection would start an empty file in the old one's place.
            event.listen(self.engine, "do_connect", self._watch.require)

    def _require_file(self) -> None:
        if self._watch:
            self._watch.require()

    @property
    def gone(self) -> bool:
        """The SQLite file was deleted, moved or replaced since it was opened."""
        return bool(self._watch and self._watch.gone)

    def close(self) -> None:
        with self._lock:
            if self._writer is not None:
                self._writer.close()
                self._writer = None
        self.engine.dispose()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @contextmanager
    def _connection(self) -> Iterator[Connection]:
        with translated():
            if self.file:
                # SQLite has one writer at a time, and waiting here is cheaper than in its
                # busy handler, which sleeps.
                # Whoever waits holds the turnstile, so the last writer cannot slip in again.
                with self._turnstile:
                    self._lock.acquire()
                try:
                    self._writer = self._writer or self.engine.connect()
                    yield self._writer
                finally:
                    self._lock.release()
            else:
                with self.engine.connect() as connection:
                    yield connection

    @contextmanager
    def _writing(self) -> Iterator[Connection]:
        with self._connection() as connection, writing(connection):
            self._require_file()
            yield connection

    @contextmanager
    def _one_statement(self) -> Iterator[Connection]:
        """It is a transaction by itself, so the database hears no `BEGIN` and no `COMMIT`."""
        with self._connection() as connection, connection.begin():
            self._require_file()
            yield connection

    def announce(self, topic: str, items: Sequence[str]) -> None:
        """A notice for the other processes on PostgreSQL."""
        with self._connection() as connection:
            notices.send(connection, self.origin, topic, items)

    def outside_writes(self) -> int:
        """A number that changes whenever another process writes to the SQLite file."""
        with self._connection() as connection, connection.begin():
            return int(connection.exec_driver_sql("PRAGMA data_version").scalar_one())

    def check(self) -> None:
        """Raises `Unavailable` unless the database answers."""
        self._require_file()
        with reading(self.engine) as connection:
            connection.execute(select(tables.c.id).limit(1)).all()

    def refuse_own_file(self, target: Path) -> None:
        if self.file and target.resolve() in {
            Path(f"{self.file.resolve()}{suffix}") for suffix in ("", "-wal", "-shm")
        }:
            raise Invalid("server.own_file", path=excerpt(target, 200))

    def copy_to(self, draft: Path, between: Between | None = None) -> None:
        """Everything, unchecked, as one SQLite file. `backup.back_up` checks it."""
        if self.file:
            # Of a file that is gone, only the connection that stays open has anything to give.
            with translated(), self._connection() if self.gone else self.engine.connect() as source:
                copy_pages(source, draft, between)
            return
        copy = connect(url_of(draft))
        try:
            migrate(copy)
            copy_rows(self.engine, copy, between)
            with translated(), copy.connect() as connection:
                connection.exec_driver_sql("PRAGMA journal_mode=DELETE")
        finally:
            copy.dispose()
