from concurrent.futures import ThreadPoolExecutor

import pytest

from thdaw.errors import Missing
from thdaw.store import Entry, Key, KeyChange, Snapshot, Store, Write, locate

GM = Key("gm-digest", "seat", "gm")


def entry(seq, receipt=None):
    return Entry(seq, 100 + seq, f'["Niccolò 🐺 {seq}"]', receipt, receipt and f"print-{seq}")


def create(store, table_id="one", name="Campaign", keys=(GM,)):
    store.create(table_id, name, [entry(1)], keys, None, now=100)


def test_entries_come_back_in_order_from_another_connection(store):
    create(store)
    assert store.append([Write("one", entry(2, "a"))])
    assert store.append([Write("one", entry(3, "b"))])
    with Store(store.url) as other:
        assert other.read("one").entries == [entry(1), entry(2, "a"), entry(3, "b")]
        assert other.read("one", after=2).entries == [entry(3, "b")]
        assert other.entries_before("one", 3, 5) == [entry(2, "a"), entry(1)]
        assert other.head("one") == 3
        assert other.fingerprint("one", "a") == "print-2"
        assert other.fingerprint("one", "c") is None


@pytest.mark.parametrize(
    "clash",
    [Write("one", entry(2, "new")), Write("one", entry(3, "a")), Write("gone", entry(1))],
    ids=["same place", "same receipt", "no table"],
)
def test_a_conflict_stores_nothing_of_its_group(store, clash):
    create(store)
    create(store, "before", keys=())
    store.append([Write("one", entry(2, "a"))])
    innocent = Write("before", entry(2), KeyChange(add=(Key("x", "screen"),)), name="Renamed")
    assert not store.append([innocent, clash])
    assert (store.head("one"), store.head("before")) == (2, 1)
    assert store.read("before").keys == []
    assert store.append([innocent])


def test_of_many_writers_racing_for_one_place_one_wins(store):
    create(store)
    with Store(store.url) as other, ThreadPoolExecutor(4) as pool:
        for seq in range(2, 12):
            racing = [
                pool.submit(writer.append, [Write("one", entry(seq, f"{seq}-{number}"))])
                for number, writer in enumerate([store, other] * 2)
            ]
            assert sum(race.result() for race in racing) == 1


def test_a_snapshot_is_used_only_if_its_shape_is_todays(store):
    create(store)
    store.append([Write("one", entry(2), snapshot=Snapshot(2, "old", "{}"))])
    store.append([Write("one", entry(3))])
    assert store.read("one", shape="old").entries == [entry(3)]
    assert store.read("one", shape="new").snapshot is None
    assert len(store.read("one", shape="new").entries) == 3


@pytest.mark.parametrize(
    ("change", "left"),
    [
        (KeyChange(drop_seats=("gm",), add=(Key("new", "seat", "gm"),)), "new ann tv in tv-in"),
        (KeyChange(drop_kind="screen"), "gm-digest ann in"),
        (KeyChange(drop_kind="invitation"), "gm-digest ann tv"),
    ],
)
def test_keys_change_alike_on_disk_and_in_memory(store, change, left):
    keys = [
        GM,
        Key("ann", "seat", "ann"),
        Key("tv", "screen", parent=GM.digest, epoch="1"),
        Key("in", "invitation", parent=GM.digest, epoch="2"),
        Key("tv-in", "invitation", parent="tv", epoch="3"),
    ]
    create(store, keys=keys)
    create(store, "other", keys=[Key("other-gm", "seat", "gm"), Key("other-tv", "screen")])
    store.append([Write("one", entry(2), change)])
    stored = {key.digest: key for key in store.read("one").keys}
    assert set(stored) == set(left.split())
    assert stored == change.applied_to({key.digest: key for key in keys})
    assert len(store.read("other").keys) == 2


def test_listings_follow_renames_and_put_the_latest_first(store):
    create(store)
    create(store, "two", keys=())
    store.append([Write("two", entry(2), name="Łódź")])
    listed = [(each.id, each.name, each.commands, each.played_at) for each in store.listings()]
    assert listed == [("two", "Łódź", 2, 102), ("one", "Campaign", 1, 101)]


def test_deleting_a_table_leaves_nothing_of_it_and_all_of_the_others(store):
    create(store)
    create(store, "two", keys=())
    store.append([Write("one", entry(2, "a"), snapshot=Snapshot(2, "shape", "{}"))])
    store.delete("one")
    with store.engine.connect() as connection:
        counts = [
            connection.exec_driver_sql(f"SELECT count(*) FROM thdaw_{name}").scalar()
            for name in ("tables", "log", "snapshots", "keys")
        ]
    assert counts == [1, 1, 0, 0]
    assert store.read("one") is None
    with pytest.raises(Missing):
        store.change_keys("one", KeyChange(add=(GM,)))


def test_sqlite_waits_for_the_disk(tmp_path):
    with Store(locate(tmp_path)) as store, store.engine.connect() as connection:
        settings = [
            connection.exec_driver_sql(f"PRAGMA {name}").scalar()
            for name in ("journal_mode", "synchronous", "foreign_keys", "fullfsync")
        ]
    assert settings == ["wal", 2, 1, 1]
