"""Connecting to SQLite or PostgreSQL, and putting their failures into our words."""

import select
import sqlite3
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from sqlalchemy import URL, Connection, Engine, create_engine, event, exc, make_url

from thdaw.errors import Invalid, Problem, Unavailable, excerpt

from .folder import data_folder

FILE_NAME = "thdaw.sqlite3"
# Seconds before a locked file or a silent server counts as unavailable.
PATIENCE = 10
_BETWEEN_TRIES = 0.02
# Connections to PostgreSQL that are kept, since opening one costs as much as several moves.
_POOL = 10
# A small cache for each connection: tables in play are in memory, and the system caches the rest.
# A backup copies free pages too, so what is struck is overwritten.
_PRAGMAS = ("synchronous=FULL", "foreign_keys=ON", "secure_delete=ON", "cache_size=-500")
# On macOS a plain fsync leaves the data in the drive's own cache.
_PRAGMAS_FOR_MACOS = ("fullfsync=ON", "checkpoint_fullfsync=ON")


def locate(data: Path | None = None, database: str | None = None) -> URL:
    """The database that `--data` and `--database` name."""
    if not database:
        return url_of(data_folder(data) / FILE_NAME)
    try:
        url = make_url(database)
    except (exc.ArgumentError, ValueError):
        raise Invalid("server.database_url") from None
    if "\0" in (url.database or ""):
        raise Invalid("server.database_url")
    if url.get_backend_name() in ("postgres", "postgresql"):
        return url.set(drivername="postgresql+psycopg")
    if url.get_backend_name() == "sqlite" and url.database not in (None, "", ":memory:"):
        return url_of(Path(str(url.database)).absolute())
    raise Invalid("server.database_url")


def file_of(url: URL) -> Path | None:
    return Path(str(url.database)) if url.get_backend_name() == "sqlite" else None


def describe(url: URL) -> str:
    """Where the data is, without any password."""
    file = file_of(url)
    if file:
        return str(file)
    return url.set(drivername="postgresql", query={}).render_as_string(hide_password=True)


def url_of(file: Path) -> URL:
    return URL.create("sqlite", database=str(file))


def connect(url: URL, *, read_only: bool = False) -> Engine:
    return _sqlite(url, read_only) if file_of(url) else _postgres(url)


def _sqlite(url: URL, read_only: bool) -> Engine:
    engine = create_engine(url, connect_args={"timeout": PATIENCE}, hide_parameters=True)

    @event.listens_for(engine, "connect")
    def prepare(connection: sqlite3.Connection, _: Any) -> None:
        # The driver's own transactions leave out DDL, and a migration would not roll back.
        connection.isolation_level = None
        # A damaged text then fails where it is used, and not the whole query that finds it.
        connection.text_factory = lambda text: text.decode(errors="surrogateescape")
        for pragma in (*_PRAGMAS, *_PRAGMAS_FOR_MACOS, f"query_only={read_only}"):
            connection.execute(f"PRAGMA {pragma}")

    return engine


def use_write_ahead_log(connection: Connection) -> None:
    """SQLite does not wait for the lock that this takes, as it does for any other."""
    deadline = time.monotonic() + PATIENCE
    while True:
        try:
            connection.exec_driver_sql("PRAGMA journal_mode=WAL")
            return
        except exc.OperationalError as error:
            if not _name_of(error.orig).startswith("SQLITE_BUSY") or time.monotonic() > deadline:
                raise
        time.sleep(_BETWEEN_TRIES)


def postgres_options(url: URL) -> dict[str, Any]:
    """Timeouts that turn a vanished server into an error, unless the URL has its own."""
    defaults = {
        "connect_timeout": PATIENCE,
        "keepalives_idle": PATIENCE,
        "keepalives_interval": 2,
        "keepalives_count": 3,
        "tcp_user_timeout": PATIENCE * 1000,
        "application_name": "thdaw",
        "client_encoding": "utf8",
    }
    return {name: value for name, value in defaults.items() if name not in url.query}


def _postgres(url: URL) -> Engine:
    try:
        # As on SQLite, a transaction is begun by name, so that a lone statement needs none.
        engine = create_engine(
            url,
            connect_args=postgres_options(url),
            isolation_level="AUTOCOMMIT",
            pool_size=_POOL,
            max_overflow=_POOL // 2,
            # The connection that was last used has our statements prepared.
            pool_use_lifo=True,
            hide_parameters=True,
        )
    except ImportError:
        if find_spec("pip") is None:
            raise Invalid("server.postgres_absent") from None
        # Named in full: the `pip` on the PATH may belong to another Python, or refuse.
        python = f'"{sys.executable}"' if " " in sys.executable else sys.executable
        raise Invalid("server.postgres_extra", python=python) from None
    event.listen(engine, "checkout", _require_open)
    return engine


def _require_open(connection: Any, *_: object) -> None:
    """An idle connection hears nothing but its end. Unlike a ping, looking costs no round trip."""
    if connection.closed or _is_readable(connection.fileno()):
        raise exc.InvalidatePoolError


def _is_readable(descriptor: int) -> bool:
    if sys.platform == "win32":
        return bool(select.select([descriptor], [], [], 0)[0])
    # `select` fails on the high numbers that a server with many sockets has.
    poll = select.poll()
    poll.register(descriptor, select.POLLIN)
    return bool(poll.poll(0))


@contextmanager
def writing(connection: Connection) -> Iterator[Connection]:
    """A transaction that holds SQLite's write lock from the start, so that it cannot deadlock."""
    with connection.begin():
        sqlite = connection.dialect.name == "sqlite"
        connection.exec_driver_sql("BEGIN IMMEDIATE" if sqlite else "BEGIN")
        yield connection


@contextmanager
def asking(engine: Engine) -> Iterator[Connection]:
    """For a single query."""
    with translated(), engine.connect() as connection:
        yield connection


@contextmanager
def reading(engine: Engine) -> Iterator[Connection]:
    """A transaction whose queries all see the same moment."""
    with asking(engine) as connection:
        sqlite = connection.dialect.name == "sqlite"
        connection.exec_driver_sql("BEGIN" if sqlite else "BEGIN ISOLATION LEVEL REPEATABLE READ")
        yield connection
        if not sqlite:
            # At a rollback, psycopg would drop every statement that it has prepared.
            connection.commit()


@contextmanager
def translated() -> Iterator[None]:
    try:
        yield
    except exc.IntegrityError:
        raise
    except exc.DBAPIError as error:
        raise _problem(error.orig or error) from error
    except (sqlite3.Error, exc.TimeoutError) as error:
        raise _problem(error) from error


def _name_of(error: BaseException | None) -> str:
    return getattr(error, "sqlite_errorname", None) or getattr(error, "sqlstate", None) or ""


def _problem(error: BaseException) -> Problem:
    name = _name_of(error)
    if name in ("SQLITE_FULL", "53100"):
        return Unavailable("server.disk_full")
    if name.startswith(("SQLITE_IOERR", "SQLITE_READONLY", "SQLITE_CANTOPEN")):
        return Unavailable("server.disk_failed")
    if name.startswith(("SQLITE_NOTADB", "SQLITE_CORRUPT")):
        return Unavailable("server.database_damaged")
    return Unavailable("server.database_away")


def reason_of(problem: Problem) -> str:
    """The driver's own first line, for the host's eyes only: it may name a user or a server."""
    cause = getattr(problem.__cause__, "orig", problem.__cause__)
    return excerpt(str(cause).partition("\n")[0], 200) if cause else ""
