"""The service on both databases. Two `Tables` on one database stand for two processes."""

import asyncio
from contextlib import asynccontextmanager

import pytest

from thdaw.rules import (
    CLUBS,
    HEARTS,
    AddNote,
    CallChallenge,
    Draw,
    EditCampaign,
    MakeCharacter,
    Refusal,
    RollDie,
    Undo,
)
from thdaw.store import Store, codec, history
from thdaw.tables import Limits, Tables

pytestmark = pytest.mark.anyio


@asynccontextmanager
async def another(store, limits=None):
    with Store(store.url) as opened:
        async with Tables(opened, limits) as tables:
            yield tables


def enter(tables, table, seat=0, **options):
    return tables.enter(table.id, table.seats[seat].token, **options)


async def until(condition):
    async with asyncio.timeout(30):
        while not condition():
            await asyncio.sleep(0.01)


async def test_a_move_is_in_the_store_before_any_watcher_hears_of_it(tables, table, store):
    gm = await enter(tables, table)
    before = gm.version
    changed = asyncio.Event()
    with gm.watching(changed.set):
        await asyncio.sleep(0)
        changed.clear()
        moving = asyncio.create_task(gm.run(RollDie()))
        await changed.wait()
        assert store.head(table.id) == before + 1
        await moving


async def test_moves_at_many_tables_share_a_commit(tables):
    gms = [await enter(tables, await tables.create("Test")) for _ in range(8)]
    assert all(await asyncio.gather(*(gm.run(RollDie()) for gm in gms)))
    assert (tables.open.committer.stored, tables.open.committer.commits) == (8, 1)


async def test_one_tables_conflict_does_not_fail_the_rest_of_its_commit(tables, store):
    made = [await tables.create("Test") for _ in range(4)]
    gms = [await enter(tables, each) for each in made]
    store.delete(made[1].id)
    done = await asyncio.gather(*(gm.run(RollDie()) for gm in gms), return_exceptions=True)
    assert [each is True for each in done] == [True, False, True, True]
    assert done[1].code == "server.bad_token"


async def test_a_process_that_is_behind_decides_again_on_the_log(tables, table, store):
    jack = await enter(tables, table, 1)
    # Never started, so it gets no notices.
    deaf = Tables(store)
    behind = await enter(deaf, table, 1)
    await (await enter(tables, table)).run(CallChallenge("JC", CLUBS, 3))
    draw = (await jack.look()).options[0].command
    assert await behind.run(draw, "first")
    assert not await jack.run(draw, "first")
    with pytest.raises(Refusal, match="stale"):
        await jack.run(draw, "second")
    assert (await jack.look()).deck_size == 38
    await deaf.open.stop()


async def test_a_process_that_is_behind_lets_the_gm_act_for_a_new_character(tables, table, store):
    deaf = Tables(store)
    behind = await enter(deaf, table)
    await (await enter(tables, table)).run(MakeCharacter("QC", "Vera", "not-today", HEARTS))
    assert await behind.acting_as("QC").run(AddNote("Hello"))
    await deaf.open.stop()


async def test_a_replaced_token_makes_no_move_at_a_process_that_has_not_heard(tables, table, store):
    deaf = Tables(store)
    old = await enter(deaf, table)
    token = await tables.new_gm_token(table.id)
    with pytest.raises(Refusal, match="bad_token"):
        await old.run(RollDie())
    assert (await deaf.enter(table.id, token)).role == "gm"
    await deaf.open.stop()


async def test_racing_processes_keep_every_move_once(tables, table, store):
    async with another(store) as other:
        seats = [await enter(tables, table, 1), await enter(other, table, 2)]
        with seats[0].watching(lambda: None), seats[1].watching(lambda: None):
            await asyncio.gather(*(seats[n % 2].run(AddNote(f"{n}"), f"{n}") for n in range(30)))
            await until(lambda: seats[0].version == seats[1].version)
        notes = [line.params["text"] for line in await seats[0].story(limit=30)]
        assert sorted(map(int, notes)) == list(range(30))


async def test_a_watcher_hears_of_another_servers_move_and_deletion(tables, table, store):
    async with another(store) as other:
        queen, gm = await enter(other, table, 2), await enter(tables, table)
        changed = asyncio.Event()
        with queen.watching(changed.set):
            await gm.run(EditCampaign(name="Renamed"))
            await until(lambda: queen.name == "Renamed")
            assert store.listings()[0].name == "Renamed"
            changed.clear()
            await gm.keeping.delete()
            await until(lambda: table.id not in other.open.by_id)
            assert changed.is_set()
            with pytest.raises(Refusal, match="bad_token"):
                queen.check()


async def test_a_long_campaign_opens_from_its_snapshot_with_undo_intact(tables, table, store):
    gm = await enter(tables, table)
    for number in range(history.SNAPSHOT_EVERY + 5):
        await gm.run(EditCampaign(notes=f"{number}", compromised=number % 2 == 0))
    assert len(store.read(table.id, shape=codec.shape()).entries) == 5
    assert history.load(store, table.id).state == tables.open.by_id[table.id].state
    async with another(store) as other:
        reopened = await enter(other, table)
        for _ in range(11):
            await reopened.run(Undo())
        campaign = (await reopened.look()).campaign
        assert (campaign.compromised, campaign.notes) == (False, f"{history.SNAPSHOT_EVERY + 4}")


@pytest.mark.parametrize("damage", ["shape = 'older'", "state = '{\"present\": 1'"])
async def test_a_snapshot_is_disposable(tables, table, store, damage):
    before = history.load(store, table.id).state
    with store.engine.begin() as connection:
        connection.exec_driver_sql(f"UPDATE thdaw_snapshots SET {damage}")
    assert history.load(store, table.id).state == before


async def test_an_idle_table_leaves_memory_and_a_watched_one_stays(table, store):
    def an_hour_passes():
        for each in tables.open.by_id.values():
            each.used -= 3600

    async with another(store, Limits(idle_seconds=3000)) as tables:
        watched = await tables.create("Watched")
        with (await enter(tables, watched)).watching(lambda: None):
            await (await enter(tables, table)).run(CallChallenge("JC", CLUBS, 3))
            an_hour_passes()
            await until(lambda: table.id not in tables.open.by_id)
            assert list(tables.open.by_id) == [watched.id]
        an_hour_passes()
        await until(lambda: not tables.open.by_id)
        assert await (await enter(tables, table, 1)).run(Draw())


async def test_a_caller_that_gives_up_in_mid_commit_leaves_the_table_right(tables, table):
    gm = await enter(tables, table)
    before = gm.version
    moving = asyncio.create_task(gm.run(RollDie(), "roll"))
    await asyncio.sleep(0)
    moving.cancel()
    with gm.watching(lambda: None):
        await until(lambda: gm.version == before + 1)
    assert not await gm.run(RollDie(), "roll")
