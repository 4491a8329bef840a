"""A database that was emptied, or taken away, is never mistaken for a sound one."""

import shutil
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from tests.support.damage import played
from thdaw.errors import Missing, Unavailable
from thdaw.store import Entry, KeyChange, Store, Write, locate
from thdaw.store.backup import back_up


def test_an_emptied_file_is_refused_and_its_last_moves_are_left_beside_it(tmp_path):
    file, recent = tmp_path / "thdaw.sqlite3", tmp_path / "thdaw.sqlite3-wal"
    file.touch()
    recent.write_bytes(b"the last moves")
    for create in (True, False):
        with pytest.raises(Unavailable, match="file_emptied"):
            Store(locate(tmp_path), create=create)
    assert (file.read_bytes(), recent.read_bytes()) == (b"", b"the last moves")

    file.unlink()
    with Store(locate(tmp_path)) as store:
        assert store.count() == 0
    assert (tmp_path / "thdaw.sqlite3-wal.orphaned").read_bytes() == b"the last moves"


def test_a_file_with_no_tables_is_emptied_too(tmp_path):
    with closing(sqlite3.connect(tmp_path / "thdaw.sqlite3")) as connection:
        connection.executescript("CREATE TABLE gone (a); DROP TABLE gone")
    with pytest.raises(Unavailable, match="file_emptied"):
        Store(locate(tmp_path))


@pytest.mark.parametrize(
    "harm", ["DROP TABLE thdaw_log", "DROP TABLE thdaw_version", "DELETE FROM thdaw_version"]
)
def test_a_database_that_has_lost_a_table_is_refused(store, harm):
    with store.engine.begin() as connection:
        connection.exec_driver_sql(harm)
    with pytest.raises(Unavailable, match="emptied"):
        Store(store.url)


def test_a_command_that_only_reads_starts_no_database(database):
    for _ in range(2):
        with pytest.raises(Missing, match="no_database"):
            Store(locate(database=database), create=False)


def test_those_who_start_a_new_file_together_get_the_same_one(tmp_path):
    def start(_):
        with Store(locate(tmp_path)) as store:
            played(store, 1)

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(start, range(4)))
    with Store(locate(tmp_path)) as store:
        assert store.count() == 4
        assert store.file.stat().st_mode & 0o077 == 0


def replaced(file):
    shutil.copy(file, file.with_name("copy"))
    file.with_name("copy").replace(file)


HARMS = {
    "folder deleted": lambda file: shutil.rmtree(file.parent),
    "folder moved": lambda file: file.parent.rename(file.parent.with_name("elsewhere")),
    "file deleted": lambda file: file.unlink(),
    "file replaced": replaced,
    "recent moves deleted": lambda file: file.with_name("thdaw.sqlite3-wal").unlink(),
}


@pytest.mark.parametrize("harm", HARMS)
def test_nothing_is_acknowledged_once_the_file_is_gone_and_all_can_be_saved(tmp_path, harm):
    with Store(locate(tmp_path / "data")) as store:
        table = played(store, 5)
        before = store.listings()
        HARMS[harm](store.file)
        left = set(tmp_path.rglob("*"))
        store.engine.dispose()
        for use in (
            lambda: store.append([Write(table, Entry(999, 1, "[]"))]),
            lambda: store.change_keys(table, KeyChange(drop_kind="seat")),
            lambda: store.delete(table),
            lambda: played(store, 1),
            lambda: store.head(table),
            store.check,
        ):
            with pytest.raises(Unavailable, match="data_gone"):
                use()
        assert set(tmp_path.rglob("*")) == left
        assert back_up(store, tmp_path / "rescued").campaigns == before


def test_a_file_that_is_emptied_while_open_takes_no_more(tmp_path):
    with Store(locate(tmp_path)) as store:
        store.file.write_bytes(b"")
        with pytest.raises(Unavailable, match=r"data_gone|damaged"):
            played(store, 1)


def test_play_goes_on_when_a_folder_is_moved_back(tmp_path):
    with Store(locate(tmp_path / "data")) as store:
        (tmp_path / "data").rename(tmp_path / "away")
        assert store.gone
        (tmp_path / "away").rename(tmp_path / "data")
        assert store.head(played(store, 5))
