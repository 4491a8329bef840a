"""What a move changes in the writing is stored with it, or neither is."""

import asyncio

import pytest

from tests.support.pictures import picture
from tests.support.writing import seats_at, upload
from thdaw.errors import Unavailable
from thdaw.rules import CLUBS, CallChallenge, Draw, EditDefence, MoveCard, RemoveCharacter, Undo
from thdaw.story.belongings import SetPortrait
from thdaw.story.clocks import AddClock, EditClock
from thdaw.story.dossiers import AddDossier, AddObstacle, EditObstacle
from thdaw.story.talk import Say
from thdaw.tables import Tables

pytestmark = pytest.mark.anyio


async def a_defence(gm):
    name = (await gm.look()).campaign.targets[0].defences[0].name
    scene = (await gm.scribe.do(AddDossier("scene", "The yard"))).item
    await gm.scribe.do(AddObstacle(scene, "The gate"))
    gate = gm.scribe.reading().dossiers[scene].obstacles[0].id
    await gm.scribe.do(EditObstacle(scene, gate, defence=f"JD {name}"))
    return (
        EditDefence(0, 0, name="A moat"),
        lambda reading: reading.dossiers[scene].obstacles[0].defence == "JD A moat",
    )


async def a_portrait(gm):
    await gm.scribe.do(SetPortrait("QH", await upload(gm, picture())))
    return RemoveCharacter("QH"), lambda reading: "QH" not in reading.portraits


async def a_clock(gm):
    clock = (await gm.scribe.do(AddClock("Alarm", 2, cards_a_tick=1))).item
    await gm.scribe.do(EditClock(clock, filled=1))
    return MoveCard("5H", "lost"), lambda reading: "clock" in [it.kind for it in reading.entries]


each_case = pytest.mark.parametrize("prepare", [a_defence, a_portrait, a_clock])


@pytest.fixture
async def gm(tables, table):
    return (await seats_at(tables, table))["gm"]


def stop_after(commits, store, monkeypatch):
    append, left = store.append, iter(range(commits))

    def appending(writes):
        if next(left, None) is None:
            raise Unavailable("server.database_away")
        return append(writes)

    monkeypatch.setattr(store, "append", appending)


@each_case
@pytest.mark.parametrize("commits", [0, 1])
async def test_a_stop_leaves_both_or_neither(store, table, gm, monkeypatch, prepare, commits):
    command, followed = await prepare(gm)
    version = gm.version
    stop_after(commits, store, monkeypatch)
    await asyncio.gather(gm.run(command), return_exceptions=True)
    async with Tables(store) as restarted:
        for each in gm, await restarted.enter(table.id, table.seats[0].token):
            assert (each.version - version, followed(each.scribe.reading())) == (commits, commits)


@each_case
async def test_it_takes_its_turn_among_what_others_write(gm, prepare):
    command, followed = await prepare(gm)
    lines = [f"Line {number}" for number in range(6)]
    talk = [gm.scribe.do(Say(each)) for each in lines]
    await asyncio.wait_for(asyncio.gather(*talk[:3], gm.run(command), *talk[3:]), 60)
    reading = gm.scribe.reading()
    assert followed(reading)
    assert [each.text for each in reading.entries if each.kind == "talk"] == lines


@pytest.mark.parametrize("prepare", [a_defence, a_portrait])
async def test_it_follows_in_what_another_process_has_just_written(store, table, gm, prepare):
    # Not started, so it hears of nothing.
    behind = Tables(store)
    late = (await seats_at(behind, table))["gm"]
    command, followed = await prepare(gm)
    await late.run(command)
    assert followed(late.scribe.reading())
    await behind.open.stop()


async def test_an_undo_strikes_the_line_in_the_same_commit(store, gm, monkeypatch):
    command, followed = await a_clock(gm)
    await gm.run(command)
    stop_after(1, store, monkeypatch)
    await gm.run(Undo(reshuffle=False))
    assert not followed(gm.scribe.reading())


async def test_a_plain_draw_never_looks_at_the_writing(tables, table, gm, monkeypatch):
    await a_clock(gm)
    await gm.run(MoveCard("5C", "deck", on_top=True))
    await gm.run(CallChallenge("QH", CLUBS, 3))
    writing, queen = tables.open.by_id[table.id].writing, (await seats_at(tables, table))["QH"]
    for name in "settled", "follow":
        monkeypatch.setattr(writing, name, None)
    assert await queen.run(Draw())
