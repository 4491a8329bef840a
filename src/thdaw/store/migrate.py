"""Bringing a database up to date: all at once or not at all, and after a backup."""

from pathlib import Path

from sqlalchemy import Column, Connection, Engine, MetaData, String, Table, inspect

from thdaw.errors import Invalid, excerpt

from .copying import copy_pages
from .database import file_of, translated, use_write_ahead_log, writing
from .files import replacing
from .schema import metadata

MIGRATIONS = Path(__file__).parent / "migrations"
VERSION_TABLE = "thdaw_version"
# Any number, as long as every process takes the same one.
_POSTGRES_LOCK = 0x7468646177


def revisions(scripts: Path = MIGRATIONS) -> list[str]:
    """Oldest first. From the files' names: Alembic is slow to import, and seldom needed."""
    return sorted(script.name[:4] for script in (scripts / "versions").glob("[0-9]*.py"))


def migrate(engine: Engine, scripts: Path = MIGRATIONS) -> None:
    known = revisions(scripts)
    file = file_of(engine.url)
    with translated(), engine.connect() as connection:
        found = revision_of(connection, known)
        if file:
            # Only now: this writes to the file, and a newer one must be left as it is.
            use_write_ahead_log(connection)
        connection.rollback()
        if found == known[-1]:
            return
        with writing(connection):
            if not file:
                connection.exec_driver_sql(f"SELECT pg_advisory_xact_lock({_POSTGRES_LOCK})")
            # Another process may have got here first.
            found = revision_of(connection, known)
            if found == known[-1]:
                return
            if found is None and scripts == MIGRATIONS:
                _create(connection, known[-1])
                return
            if file and found:
                before = file.with_name(f"{file.stem}.before-{known[-1]}{file.suffix}")
                with replacing(before) as draft, engine.connect() as source:
                    copy_pages(source, draft)
            _upgrade(connection, scripts)


def revision_of(connection: Connection, known: list[str]) -> str | None:
    if not inspect(connection).has_table(VERSION_TABLE):
        return None
    found: str | None = connection.exec_driver_sql(
        f"SELECT version_num FROM {VERSION_TABLE}"
    ).scalar()
    if found and found not in known:
        raise Invalid("server.database_newer", found=excerpt(found), known=known[-1])
    return found


def _create(connection: Connection, revision: str) -> None:
    """A new database needs no migration, which spares a first start 11 MB and half a second."""
    metadata.create_all(connection)
    column = Column("version_num", String(32), primary_key=True)
    versions = Table(VERSION_TABLE, MetaData(), column)
    versions.create(connection, checkfirst=True)
    connection.execute(versions.insert(), {"version_num": revision})


def _upgrade(connection: Connection, scripts: Path) -> None:
    from alembic import command
    from alembic.config import Config

    config = Config(attributes={"connection": connection, "version_table": VERSION_TABLE})
    config.set_main_option("script_location", str(scripts).replace("%", "%%"))
    command.upgrade(config, "head")
