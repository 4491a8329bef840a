"""A copy is checked before it replaces anything, and one campaign can be taken out of it."""

import gzip

import pytest

from tests.fixtures.generate import HERE
from tests.support.damage import played, spoil
from thdaw.errors import Invalid, Missing, Unavailable
from thdaw.rules import AddNote
from thdaw.store import Store, backup, exports, history, locate, schema
from thdaw.store.backup import back_up, campaign_from, campaigns_in
from thdaw.store.database import url_of
from thdaw.tables import Tables, creating


@pytest.fixture
def target(tmp_path):
    (tmp_path / "out").mkdir()
    return tmp_path / "out" / "backup.db"


def test_a_backup_of_either_database_is_one_sqlite_file_that_opens(store, target):
    table = played(store)
    assert [each.id for each in back_up(store, target).campaigns] == [table]
    assert campaigns_in(target) == store.listings()
    assert list(target.parent.iterdir()) == [target]
    assert target.stat().st_mode & 0o077 == 0
    with Store(url_of(target)) as restored:
        assert restored.read(table) == store.read(table)
        assert restored.any_snapshot(table) == store.any_snapshot(table)


def test_a_backup_never_replaces_a_database_in_use(tmp_path):
    with Store(locate(tmp_path)) as store, Store(locate(tmp_path / "other")) as other:
        with pytest.raises(Invalid, match="own_file"):
            back_up(store, tmp_path / "." / "thdaw.sqlite3")
        with pytest.raises(Invalid, match="in_use"):
            back_up(store, other.file)


@pytest.mark.anyio
async def test_whichever_page_is_zeroed_the_last_good_backup_stays_or_all_is_there(
    tmp_path, target
):
    with Store(locate(tmp_path)) as store:
        async with Tables(store) as tables:
            table = await tables.create_demo("Friday", "en")
            gm = await tables.enter(table.id, table.seats[0].token)
            await gm.run(AddNote("A note that runs over several pages. " * 250), "note")
        back_up(store, target)
        everything = store.read(table.id), history.load(store, table.id).state
    good, whole, refused = target.read_bytes(), store.file.read_bytes(), set()
    for start in range(0, len(whole), 4096):
        store.file.write_bytes(whole[:start] + bytes(4096) + whole[start + 4096 :])
        target.write_bytes(good)
        try:
            with Store(store.url) as damaged:
                back_up(damaged, target)
        except (Invalid, Unavailable) as refusal:
            refused.add(refusal.code.removeprefix("server."))
            assert (target.read_bytes(), list(target.parent.iterdir())) == (good, [target])
        else:
            with Store(url_of(target), read_only=True) as copy:
                assert (copy.read(table.id), history.load(copy, table.id).state) == everything
    assert refused == {"file_damaged", "backup.damaged", "backup.would_spoil"}


def test_a_damaged_move_is_named_and_its_backup_replaces_nothing(store, target):
    table = played(store)
    back_up(store, target)
    good = target.read_bytes()
    spoil(store, table, 7)
    with pytest.raises(Invalid, match=r"would_spoil.*version=7"):
        back_up(store, target)
    assert target.read_bytes() == good
    checked = back_up(store, target.with_name("new.db"))
    assert [(campaign.id, move) for campaign, move in checked.damaged] == [(table, 7)]


def test_a_database_with_no_campaigns_does_not_replace_a_backup_with_some(store, target):
    back_up(store, target)
    table = played(store, 5)
    back_up(store, target)
    store.delete(table)
    with pytest.raises(Invalid, match="would_empty"):
        back_up(store, target)
    assert len(campaigns_in(target)) == 1


def test_a_campaign_that_has_lost_every_move_is_damage(store, target):
    played(store, 5)
    with store.engine.begin() as connection:
        connection.execute(schema.log.delete())
    with pytest.raises(Unavailable, match=r"backup\.damaged"):
        back_up(store, target)


def test_a_restored_campaign_is_the_same_with_none_of_the_links(store, target):
    table = played(store)
    back_up(store, target)
    before = target.read_bytes()
    copy = creating.save(store, campaign_from(target, table)[0]).id
    assert exports.exact(store, copy) == exports.exact(store, table)
    assert not set(store.read(copy).keys) & set(store.read(table).keys)
    assert (target.read_bytes(), list(target.parent.iterdir())) == (before, [target])


def test_what_is_no_backup_or_lacks_the_campaign_is_named(tmp_path, target):
    for content in (b"", b"Dear diary, " * 100):
        target.write_bytes(content)
        with pytest.raises(Invalid, match="no_backup"):
            campaigns_in(target)
    for nothing in (tmp_path, tmp_path / "none"):
        with pytest.raises(Invalid, match="no_backup"):
            campaigns_in(nothing)
    with Store(locate(tmp_path)) as store:
        played(store, 5)
        back_up(store, target)
    for table in ("nosuch", "\udcff"):
        with pytest.raises(Missing, match="not_in"):
            campaign_from(target, table)


def test_a_backup_of_an_earlier_revision_is_read_through_a_copy(target, monkeypatch):
    released = HERE / "format-1-revision-0001" / "thdaw.sqlite3.gz"
    target.write_bytes(before := gzip.decompress(released.read_bytes()))
    monkeypatch.setattr(backup, "revisions", lambda: ["0001", "9999"])
    (listed,) = campaigns_in(target)
    assert campaign_from(target, listed.id)[0].state.version == listed.commands
    assert target.read_bytes() == before
