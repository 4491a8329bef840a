"""A table with some of everything that can be written."""

import asyncio
from dataclasses import replace

from tests.support.campaigns import EXAMPLE
from tests.support.pictures import picture
from thdaw import prep
from thdaw.prep.dealing.acts import DealComplication, DealMission
from thdaw.rules import HEARTS, CallChallenge
from thdaw.story import belongings, clocks, dossiers, evening, talk
from thdaw.story.pictures import scaled
from thdaw.tables import Tables, creating


async def seats_at(tables, table):
    """Each seat's session, by "gm" or its character's face."""
    return {
        "gm" if seat.role == "gm" else seat.character or seat.seat: await tables.enter(
            table.id, seat.token
        )
        for seat in table.seats
    }


async def upload(session, data):
    """As `add_picture`, without the wait for a worker to start."""
    made = scaled(data)
    act = belongings.AddPicture(made.width, made.height, len(made.whole) + len(made.small))
    return (await session.scribe._write(act, None, {}, made)).item


async def write_in_the_open(gm, player):
    """All that the GM may read. `player` has a character."""

    async def do(session, act):
        return (await session.scribe.do(act)).item

    art, face = await upload(gm, picture("JPEG", (400, 300))), (await player.look()).you.character
    scene = await do(gm, dossiers.AddDossier("scene", "Il molo", "*Fog.*", "A trap", art, "KD"))
    await do(gm, dossiers.AddObstacle(scene, "The gate"))
    gate = gm.scribe.reading().dossiers[scene].obstacles[0].id
    await do(gm, dossiers.EditApproach(scene, gate, 1, "Climb it", difficulty=4))
    await do(gm, dossiers.ShowDossier(scene))
    spy = await do(gm, dossiers.AddDossier("person", "Vesna", secret="She lies"))
    await do(gm, dossiers.EditDossier("JD", text="Feared"))
    await do(gm, clocks.AddClock("Alarm", 6, secret=True, move="Dogs", cards_a_tick=3))
    await do(gm, belongings.WriteNotes("Remember the dogs"))
    await upload(gm, picture(colour="green"))
    clear = picture(mode="P", transparency=0)
    await do(player, belongings.SetPortrait(face, await upload(player, clear)))
    await do(gm, talk.Say("مرحبا 🐺\nPerché?", speaker=spy))
    await do(player, talk.MendEntry(await do(player, talk.Say("Helo")), "Hello"))
    await do(player, talk.StrikeEntry(await do(player, talk.Say("Regretted"))))
    await do(player, talk.Say("Only for the GM", to=("gm",)))
    await do(player, talk.RaiseHand("act", HEARTS, "I charm the guard"))
    await do(gm, evening.EndEvening("They came to the dock.", "A light goes on."))


async def write_behind_the_gms_back(player, other):
    await player.scribe.do(talk.Say("Between us", to=(other.seat.id,)))
    await player.scribe.do(belongings.WriteNotes("My own suspicion"))
    await upload(player, picture(colour="purple"))


async def deal_a_mission_and_a_complication(gm, player):
    await gm.scribe.do(DealMission("it", weak_point="2D"))
    await gm.run(CallChallenge((await player.look()).you.character, HEARTS, 1))
    while not (view := await player.look()).recent:
        moves = (it.command for it in view.options if it.command.type in ("draw", "answer"))
        await player.run(next(moves))
    await gm.scribe.do(DealComplication())


def written_demo(store, dealt=False):
    """Its `NewTable`. For tests that have no event loop."""
    translations = prep.read_setup(EXAMPLE.encode()).translations if dealt else ()
    setup = replace(prep.demo("en"), translations=translations)
    campaign = creating.fresh("Written", setup, with_seats=True)
    table = creating.save(store, campaign)

    async def write():
        async with Tables(store) as tables:
            seats = await seats_at(tables, table)
            await write_in_the_open(seats["gm"], seats["QH"])
            await write_behind_the_gms_back(seats["QH"], seats["JC"])
            if dealt:
                await deal_a_mission_and_a_complication(seats["gm"], seats["QH"])

    asyncio.run(write())
    return table
