import shutil
import signal
import sqlite3
import subprocess
import sys
from contextlib import closing
from threading import Timer

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import inspect

from thdaw.errors import Invalid, Unavailable
from thdaw.store import Entry, Store, locate
from thdaw.store.database import connect
from thdaw.store.migrate import MIGRATIONS, VERSION_TABLE, migrate, revisions
from thdaw.store.schema import metadata

NEXT = f"{int(revisions()[-1]) + 1:04}"
MIGRATE = """
import pathlib, sys
from thdaw.store.database import connect, locate
from thdaw.store.migrate import migrate
migrate(connect(locate(database=sys.argv[1])), pathlib.Path(sys.argv[2]))
"""


def next_release(folder, last_step="pass"):
    """Our migrations, and one more."""
    shutil.copytree(MIGRATIONS, folder, ignore=shutil.ignore_patterns("__pycache__"))
    (folder / "versions" / f"{NEXT}_next.py").write_text(f"""
import os, signal, sqlalchemy as sa
from alembic import op
revision, down_revision = {NEXT!r}, {revisions()[-1]!r}
def upgrade():
    op.add_column("thdaw_tables", sa.Column("motto", sa.Text))
    op.execute("UPDATE thdaw_tables SET name = 'Migrated'")
    {last_step}
""")
    return folder


def fill(store):
    store.create("one", "Before", [Entry(1, 0, "[]")], [], None, now=0)


def found(store):
    columns = {column["name"] for column in inspect(store.engine).get_columns("thdaw_tables")}
    return store.listings()[0].name, "motto" in columns


def test_the_migrations_build_the_schema_that_the_code_uses(database, tmp_path):
    # From a copy, since our own folder would have a new database made without them.
    engine = connect(locate(database=database))
    migrate(engine, shutil.copytree(MIGRATIONS, tmp_path / "scripts"))
    with engine.connect() as connection:
        context = MigrationContext.configure(connection, opts={"version_table": VERSION_TABLE})
        assert compare_metadata(context, metadata) == []
        assert context.get_current_revision() == revisions()[-1]
    engine.dispose()


def test_file_names_give_alembics_own_order():
    scripts = ScriptDirectory(str(MIGRATIONS)).walk_revisions()
    assert [script.revision for script in scripts][::-1] == revisions()


def test_sqlite_is_backed_up_before_it_is_migrated(tmp_path):
    with Store(locate(tmp_path)) as store:
        fill(store)
        migrate(store.engine, next_release(tmp_path / "next"))
        assert found(store) == ("Migrated", True)
    with Store(locate(database=f"sqlite:///{tmp_path}/thdaw.before-{NEXT}.sqlite3")) as backup:
        assert found(backup) == ("Before", False)


def test_a_migration_that_is_killed_changes_nothing_and_runs_again(store, database, tmp_path):
    fill(store)
    dying = next_release(tmp_path / "dying", "os.kill(os.getpid(), signal.SIGKILL)")
    done = subprocess.run([sys.executable, "-c", MIGRATE, database, dying], check=False)
    assert done.returncode == -signal.SIGKILL
    with Store(store.url) as reopened:
        assert found(reopened) == ("Before", False)
        migrate(reopened.engine, next_release(tmp_path / "next"))
        assert found(reopened) == ("Migrated", True)


def test_processes_that_start_together_migrate_once(database, tmp_path):
    command = [sys.executable, "-c", MIGRATE, database, MIGRATIONS]
    starting = [subprocess.Popen(command) for _ in range(2)]
    assert [process.wait(60) for process in starting] == [0, 0]


@pytest.fixture
def being_written(tmp_path):
    """Another program's connection, in mid-write, to a file that is as a backup leaves it."""
    Store(locate(tmp_path)).close()
    with closing(sqlite3.connect(tmp_path / "thdaw.sqlite3", check_same_thread=False)) as other:
        other.execute("PRAGMA journal_mode=DELETE")
        other.execute("BEGIN IMMEDIATE")
        yield other


def test_a_start_waits_for_another_that_is_writing_the_file(tmp_path, being_written):
    done = Timer(0.3, being_written.commit)
    done.start()
    with Store(locate(tmp_path)) as store, store.engine.connect() as connection:
        assert connection.exec_driver_sql("PRAGMA journal_mode").scalar() == "wal"
    done.join()


def test_a_start_gives_up_on_a_file_that_stays_locked(tmp_path, being_written, monkeypatch):
    monkeypatch.setattr("thdaw.store.database.PATIENCE", 0.2)
    with pytest.raises(Unavailable, match=r"cannot_open.*database is locked"):
        Store(locate(tmp_path))


def test_a_newer_database_is_refused(store, tmp_path):
    fill(store)
    migrate(store.engine, next_release(tmp_path / "next"))
    with pytest.raises(Invalid) as refused:
        Store(store.url)
    assert (refused.value.code, refused.value.params["found"]) == ("server.database_newer", NEXT)
    assert found(store) == ("Migrated", True)


def test_a_newer_sqlite_file_keeps_every_byte(tmp_path):
    file = tmp_path / "thdaw.sqlite3"
    with closing(sqlite3.connect(file)) as newer:
        newer.executescript(f"CREATE TABLE {VERSION_TABLE} AS SELECT '9999' AS version_num")
    before = file.read_bytes()
    with pytest.raises(Invalid, match="database_newer"):
        Store(locate(tmp_path))
    assert file.read_bytes() == before
    assert list(tmp_path.iterdir()) == [file]


def test_a_file_that_is_no_database_is_refused_and_left_alone(tmp_path):
    file = tmp_path / "thdaw.sqlite3"
    file.write_text("Dear diary, " * 100)
    with pytest.raises(Unavailable, match="not a database"):
        Store(locate(tmp_path))
    assert file.read_text() == "Dear diary, " * 100
