"""Telling a new database from one that was emptied, and noticing when its file is taken away."""

from contextlib import suppress
from pathlib import Path

from filelock import FileLock
from sqlalchemy import Engine, inspect

from thdaw.errors import Unavailable

from .database import connect, describe, file_of, reading, url_of
from .files import replacing
from .folder import prepared
from .migrate import migrate, revision_of, revisions
from .schema import metadata

_HEADER_BYTES = 100


def found_file(file: Path) -> None:
    """A new file appears whole or not at all, so an empty one is never of our making."""
    prepared(file.parent)
    if file.exists():
        return
    lock = Path(f"{file}.lock")
    with FileLock(lock):
        if not file.exists():
            _make(file.resolve())
    # Whoever still waits for it will find the file.
    with suppress(OSError):
        lock.unlink()


def _make(file: Path) -> None:
    with replacing(file) as draft:
        engine = connect(url_of(draft))
        try:
            migrate(engine)
        finally:
            engine.dispose()
        # SQLite would take these for the new file's. They may hold the old one's last moves.
        for left in filter(Path.exists, (Path(f"{file}-wal"), Path(f"{file}-shm"))):
            left.replace(f"{left}.orphaned")


def revision_in(engine: Engine) -> str | None:
    """None if thdaw has yet to make its tables there. Refused if it has, and they are gone."""
    file, place, known = file_of(engine.url), describe(engine.url), revisions()
    emptied = Unavailable("server.file_emptied" if file else "server.database_emptied", place=place)
    # Before SQLite sees it: it would delete the `-wal` of an empty file.
    if file and file.stat().st_size < _HEADER_BYTES:
        raise emptied
    with reading(engine) as connection:
        names = set(inspect(connection).get_table_names())
        revision = revision_of(connection, known)
    if revision is None and (names & metadata.tables.keys() or (file and not names)):
        raise emptied
    if revision == known[-1] and metadata.tables.keys() - names:
        raise emptied
    return revision


class FileWatch:
    """An open file that is deleted or replaced still takes every write, and keeps none."""

    def __init__(self, file: Path) -> None:
        """Made while a connection is open, which is for how long the `-wal` stays."""
        self._names = [name for name in (file, Path(f"{file.resolve()}-wal")) if name.exists()]
        self._first = self._look()

    @property
    def gone(self) -> bool:
        return self._look() != self._first

    def require(self, *_: object) -> None:
        if self.gone:
            raise Unavailable("server.data_gone")

    def _look(self) -> object:
        try:
            found = [name.stat() for name in self._names]
        except OSError:
            return None
        return found and (found[0].st_size > 0, [(each.st_dev, each.st_ino) for each in found])
