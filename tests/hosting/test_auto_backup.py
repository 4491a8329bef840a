"""When a backup is made, and which are kept. The clock is the tests' own."""

import shutil
from datetime import datetime
from types import SimpleNamespace

import pytest

from tests.support.damage import spoil
from thdaw.errors import Invalid, Unavailable
from thdaw.hosting.auto_backup import LONGEST_SECONDS, QUIET_SECONDS, RETRY_SECONDS, AutoBackup
from thdaw.hosting.backups import Backups
from thdaw.rules import AddNote, RandomChance, Seat, play
from thdaw.store import Entry, Store, Write, codec, history, locate
from thdaw.store.schema import metadata
from thdaw.store.writing import Jotting
from thdaw.store.writing_rows import row_of
from thdaw.story.items import PrivateNotes
from thdaw.tables import creating
from thdaw.web.config_reading import read_config

EVENING, HOUR, DAY = int(datetime(2031, 1, 1, 18).timestamp()), 3600, 24 * 3600


class Host:
    def __init__(self, store, folder, days=3):
        self.store, self.backups = store, Backups(store.url, folder)
        self.auto = AutoBackup(store, self.backups, days)
        self.table = self.new_table()

    def new_table(self):
        return creating.save(self.store, creating.fresh("Friday", None, with_seats=False)).id

    def move(self, at):
        state = history.load(self.store, self.table).state
        state, events = play(state, Seat(state.room.gm), AddNote("Then…"), RandomChance(0))
        entry = Entry(state.version, at, codec.dump_events(events))
        assert self.store.append([Write(self.table, entry, snapshot=history.snapshot(state))])

    def game(self, at):
        self.move(at)
        self.auto.look(at + QUIET_SECONDS)

    @property
    def kept(self):
        """Oldest first, as `DD-HHMM`."""
        names = [file.stem.removeprefix("thdaw-2031-01-") for file in self.backups.automatic()]
        return [name[:7] + name[9:] for name in names][::-1]


@pytest.fixture
def host(store, tmp_path):
    return Host(store, tmp_path)


@pytest.fixture
def local(tmp_path):
    with Store(locate(tmp_path / "data")) as store:
        yield Host(store, tmp_path / "data")


def test_one_is_made_once_the_game_is_over_and_not_again_until_there_is_play(host):
    host.move(EVENING)
    host.auto.look(EVENING + QUIET_SECONDS - 1)
    assert (host.kept, host.backups.latest()) == ([], None)
    host.auto.look(EVENING + QUIET_SECONDS)
    assert host.backups.saved() == set(host.store.listings())
    AutoBackup(host.store, host.backups, 3).look(EVENING + DAY, at_once=True)
    assert host.kept == ["01-1830"]
    assert host.backups.folder.stat().st_mode & 0o077 == 0


def test_an_evening_of_only_writing_is_play(host):
    host.game(EVENING)
    line = row_of(PrivateNotes("gm ", "Next week, the vault"), 1, 1, EVENING + DAY)
    assert host.store.append([Jotting(host.table, host.store.head(host.table), (line,))])
    host.auto.look(EVENING + DAY + QUIET_SECONDS - 1)
    assert host.kept == ["01-1830"]
    host.auto.look(EVENING + DAY + QUIET_SECONDS)
    assert host.kept == ["01-1830", "02-1830"]


def test_a_server_that_is_never_quiet_gets_one_too(local):
    for at in (EVENING, EVENING + LONGEST_SECONDS - 1, EVENING + LONGEST_SECONDS):
        assert local.kept == []
        local.move(at)
        local.auto.look(at)
    assert local.kept == ["02-0000"]


def test_the_last_days_of_play_are_kept_however_long_ago_and_the_hosts_own_files_always(local):
    local.game(EVENING)
    own = shutil.copy(local.backups.files()[0], local.backups.folder / "thdaw-2030-06-01.sqlite3")
    for at in (7 * DAY, 14 * DAY, 14 * DAY + HOUR, 28 * DAY):
        local.game(EVENING + at)
    assert local.kept == ["08-1830", "15-1930", "29-1830"]
    (versions,) = local.backups.versions()
    assert [each.campaign.commands for each in versions] == [5, 4, 2, 1]
    assert str(versions[-1].file) == str(own)


def test_a_deleted_campaign_outlasts_later_backups_of_its_day(local):
    deleted = local.new_table()
    local.game(EVENING)
    local.store.delete(deleted)
    local.auto.look(EVENING + HOUR, at_once=True)
    assert local.kept == ["01-1830"]
    local.game(EVENING + HOUR)
    local.game(EVENING + 2 * HOUR)
    assert local.kept == ["01-1830", "01-2030"]


def test_a_damaged_move_stops_no_backup_and_pushes_out_no_sound_one(host):
    host.game(EVENING)
    spoil(host.store, host.table, 1)
    for day in range(1, 5):
        host.game(EVENING + day * DAY)
    assert host.kept == ["01-1830", "03-1830-damaged", "04-1830-damaged", "05-1830-damaged"]
    assert [(each.id, move) for each, move in host.auto.damaged] == [(host.table, 1)]
    host.store.delete(host.table)
    host.table = host.new_table()
    for day in range(5, 8):
        host.game(EVENING + day * DAY)
    host.game(EVENING + 8 * DAY)
    assert host.kept == ["07-1830", "08-1830", "09-1830"]


def test_a_backup_that_went_bad_counts_for_nothing(local):
    local.game(EVENING)
    local.backups.files()[0].write_bytes(b"")
    assert (local.backups.versions(), local.backups.latest()) == ([], None)
    local.auto.look(EVENING + HOUR)
    assert local.backups.saved() == set(local.store.listings())


def test_a_clock_that_was_put_back_keeps_the_newest(local):
    for day in (20, 21, 22, 0):
        local.game(EVENING + day * DAY)
    assert local.backups.saved() >= set(local.store.listings())


def test_a_failure_is_told_changes_nothing_and_is_tried_again(local, monkeypatch):
    local.game(EVENING)
    with monkeypatch.context() as patched:
        patched.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=1000))
        local.game(EVENING + DAY)
    assert (local.auto.failure.code, local.kept) == ("server.backup.no_room", ["01-1830"])
    (local.backups.folder / ".thdaw-of-a-killed-process").mkdir()
    local.auto.look(EVENING + DAY + QUIET_SECONDS + RETRY_SECONDS)
    assert (local.auto.failure, local.kept) == (None, ["01-1830", "02-1930"])
    assert not list(local.backups.folder.glob(".*"))


def test_a_folder_that_cannot_be_written_is_told(local):
    local.backups.folder.write_text("in the way")
    local.game(EVENING)
    assert str(local.backups.folder) in local.auto.failure.params.values()


def test_with_the_data_folder_gone_the_open_file_is_saved_once(local):
    local.move(EVENING)
    before = set(local.store.listings())
    shutil.rmtree(local.store.file.parent)
    for minute in (1, 2):
        local.auto.look(EVENING + minute * 60)
    assert (local.kept, local.backups.saved()) == (["01-1801"], before)


def test_each_database_has_a_folder_of_its_own(tmp_path):
    places = (None, f"sqlite:///{tmp_path}/b.db", "postgresql://h/a", "postgresql://h/b")
    folders = {Backups(locate(tmp_path, place), tmp_path).folder for place in places}
    assert len(folders) == len(places) and tmp_path / "backups" in folders


def test_an_emptied_postgres_is_not_taken_for_a_new_one(postgres, tmp_path):
    backups = Backups(locate(database=postgres.new_database()), tmp_path)
    with backups.open_store() as store:
        Host(store, tmp_path).game(EVENING)
        metadata.drop_all(store.engine)
        with store.engine.begin() as connection:
            connection.exec_driver_sql("DROP TABLE thdaw_version")
    with pytest.raises(Unavailable, match="all_gone"):
        backups.open_store()
    shutil.rmtree(backups.folder)
    backups.open_store().close()


def test_they_can_be_turned_off(local):
    days = read_config({"THDAW_BACKUP_DAYS": "0"}).backup_days
    with AutoBackup(local.store, local.backups, days):
        local.move(EVENING)
    assert not local.backups.folder.exists()
    with pytest.raises(Invalid, match="THDAW_BACKUP_DAYS"):
        read_config({"THDAW_BACKUP_DAYS": "-1"})


def test_a_campaign_is_saved_as_it_is_deleted_and_kept_as_long_as_a_backup(host):
    host.move(EVENING)
    (campaign,) = host.store.listings()
    host.backups.add_last_copy(host.store, campaign, EVENING)
    host.store.delete(host.table)
    host.table = host.new_table()
    for day, kept in (1, True), (2, True), (3, False):
        host.game(EVENING + day * DAY)
        found = [version.campaign for each in host.backups.versions() for version in each]
        assert (campaign in found) is kept
