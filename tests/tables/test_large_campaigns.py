"""A large campaign is stored and deleted in parts, with other tables' moves in between."""

import asyncio
import threading
import time
from contextlib import contextmanager

import pytest
from sqlalchemy import event, func, select

from tests.support.damage import played
from tests.tables.test_service import another, enter, until
from thdaw.errors import Unavailable
from thdaw.rules import RollDie
from thdaw.slow import Dropped, Waiter
from thdaw.store import Entry, Write, exports, hiding, parts, schema
from thdaw.store.backup import back_up, campaign_from, campaigns_in
from thdaw.tables import creating

pytestmark = pytest.mark.anyio


@pytest.fixture
def large(store, monkeypatch):
    """The id of a table of 40 moves, which is large now that a part is ten rows."""
    table = played(store)
    monkeypatch.setattr(parts, "MOST_ROWS", 10)
    return table


@pytest.fixture
def backup(store, large, tmp_path):
    back_up(store, tmp_path / "backup")
    return tmp_path / "backup"


def stored(store):
    """The moves of each table, hidden or not."""
    tables, log = schema.tables, schema.log
    query = select(tables.c.id, func.count(log.c.seq)).outerjoin(log).group_by(tables.c.id)
    with store.engine.connect() as connection:
        return dict(connection.execute(query).all())


@contextmanager
def after_each_part(monkeypatch, do):
    """Where the store rests."""
    with monkeypatch.context() as patched:
        patched.setattr(parts, "_rest", lambda _: do())
        yield


def on_loop(loop, work):
    return asyncio.run_coroutine_threadsafe(work, loop).result(30)


async def test_another_table_moves_between_the_parts_and_nothing_shows_until_it_is_whole(
    tables, table, store, large, backup, monkeypatch, tmp_path
):
    gm, loop, seen = await enter(tables, table), asyncio.get_running_loop(), []
    file, others = exports.exact(store, large), stored(store).keys()

    def look():
        assert on_loop(loop, gm.run(RollDie()))
        ((new, moves),) = (each for each in stored(store).items() if each[0] not in others)
        assert {each.id for each in store.listings()} == others and store.count() == 2
        assert (store.head(new), store.read(new)) == (None, None)
        assert not store.append([Write(new, Entry(999, 0, "[]"))])
        seen.append(moves)

    for make in (lambda: tables.import_file(file), lambda: tables.restore(backup, large)):
        with after_each_part(monkeypatch, look):
            copy = await make()
        whole = stored(store)[copy.id]
        assert seen == list(range(10, whole, 10)) and len(seen) >= 3
        assert exports.exact(store, copy.id) == file
        seen.clear()
        with after_each_part(monkeypatch, look):
            await (await enter(tables, copy)).keeping.delete()
        assert seen == list(range(whole - 10, 0, -10))
        assert stored(store).keys() == others
        seen.clear()


def test_a_part_is_bounded_in_bytes_too():
    picture = {"id": "a", "small": bytes(50_000), "whole": bytes(200_000)}
    assert [len(part) for part in parts.to_write({"thdaw_pictures": [picture] * 5})] == [2, 2, 1]


@pytest.mark.parametrize("database", ["sqlite"], indirect=True)
def test_a_move_that_waits_for_the_writer_goes_before_the_next_part(store, large, monkeypatch):
    campaign, order = creating.from_file(exports.exact(store, large)), []
    move = Write(large, Entry(store.head(large) + 1, 0, "[]"))
    moving = threading.Thread(target=store.append, args=([move],))

    @event.listens_for(store._writer, "commit")
    def note(_):
        order.append(threading.current_thread() is moving)
        if len(order) == 2:
            moving.start()
            while not store._turnstile.locked():
                time.sleep(0.001)

    with after_each_part(monkeypatch, lambda: None):
        creating.save(store, campaign)
    moving.join()
    assert order[:4] == [False, False, True, False]


async def test_what_a_client_that_left_began_is_cleared_away(tables, store, large, monkeypatch):
    file, before, waiter = exports.exact(store, large), stored(store), Waiter()
    with after_each_part(monkeypatch, waiter.gone.set), waiter.waiting(), pytest.raises(Dropped):
        await tables.import_file(file)
    await until(lambda: stored(store) == before)


async def test_a_stop_waits_for_one_part_and_the_next_start_clears_the_rest(
    store, large, monkeypatch
):
    file, before, loop = exports.exact(store, large), stored(store), asyncio.get_running_loop()
    async with another(store) as tables:

        async def stop():
            tables.open.dismiss()

        with (
            after_each_part(monkeypatch, lambda: on_loop(loop, stop())),
            pytest.raises(Unavailable, match="stopping"),
        ):
            await tables.import_file(file)
    assert sorted(stored(store).values()) == [10, before[large]]
    async with another(store):
        await until(lambda: stored(store) == before)


async def test_what_a_crash_left_is_in_no_backup_and_goes_once_its_lease_is_over(
    store, large, monkeypatch, tmp_path
):
    campaign, before = creating.from_file(exports.exact(store, large)), stored(store)

    def crash():
        raise SystemExit

    with monkeypatch.context() as patched, pytest.raises(SystemExit):
        patched.setattr(store, "discard", lambda _: None)
        creating.save(store, campaign, crash)
    # For all that anyone knows, another process is still storing it.
    assert len(stored(store)) == 2 and store.leftovers() == []
    assert not back_up(store, tmp_path / "backup").damaged
    assert [each.id for each in campaigns_in(tmp_path / "backup")] == [large]
    monkeypatch.setattr(time, "time", lambda now=time.time: now() + hiding.LEASE_SECONDS + 1)
    async with another(store):
        await until(lambda: stored(store) == before)


def test_one_that_was_taken_for_crashed_is_never_shown_with_parts_missing(store, large):
    campaign = creating.from_file(exports.exact(store, large))

    def swept():
        for new in stored(store).keys() - {large}:
            store.discard(new)

    with pytest.raises(Unavailable):
        creating.save(store, campaign, swept)
    assert [each.id for each in store.listings()] == [large]


def test_a_backup_is_of_one_moment_though_moves_go_on_between_its_parts(
    store, large, monkeypatch, tmp_path
):
    monkeypatch.setattr("thdaw.store.copying._PAGES_AT_A_TIME", 5)
    monkeypatch.setattr("thdaw.store.copying._ROWS_IN_A_PART", 10)
    head = store.head(large)

    def move():
        assert store.head(large) < head + 100, "the copy keeps starting again"
        assert store.append([Write(large, Entry(store.head(large) + 1, 0, "[]"))])

    back_up(store, tmp_path / "backup", move)
    assert store.head(large) > head + 3
    assert campaign_from(tmp_path / "backup", large)[0].state.version == head
