"""The writing of a running table: its space, its search, its old notes, and a second process."""

import random
from io import BytesIO

import pytest
from PIL import Image
from sqlalchemy import func, select

from tests.support.campaigns import EXAMPLE
from tests.support.pictures import picture
from tests.support.writing import seats_at, upload
from thdaw import prep
from thdaw.errors import Missing, TooLarge, Unauthorized
from thdaw.rules import AddNote, AssignCharacter, EditDefence
from thdaw.store import exports, history, schema, word_index
from thdaw.store.backup import back_up
from thdaw.story.belongings import RemovePicture, SetPortrait, WriteNotes
from thdaw.story.dossiers import AddDossier, ClearStage, EditDossier, RemoveDossier
from thdaw.story.talk import MendEntry, Say, StrikeEntry
from thdaw.story.writing import LATEST_ENTRIES
from thdaw.tables import Tables, creating, live_writing
from thdaw.tables.limits import Limits

pytestmark = pytest.mark.anyio
SMALL = Limits(table_bytes=300_000)


@pytest.fixture
async def tables(store):
    async with Tables(store, SMALL) as opened:
        yield opened


@pytest.fixture
async def table(tables):
    return await tables.create_demo("Written", "en")


@pytest.fixture
async def seats(tables, table):
    return await seats_at(tables, table)


async def do(session, act, *more):
    return (await session.scribe.do(act, *more)).item


def noise():
    file = BytesIO()
    Image.frombytes("RGB", (150, 150), random.Random(0).randbytes(150 * 150 * 3)).save(file, "PNG")
    return file.getvalue()


def stored(store):
    """Every text in the database."""
    with store.engine.connect() as connection:
        return str([connection.execute(select(it)).all() for it in schema.metadata.sorted_tables])


async def fill(gm):
    """With dossiers that each have a picture, and then with talk."""
    made = []
    with pytest.raises(TooLarge, match="table_full"):
        for _ in range(20):
            art = await upload(gm, noise())
            made.append((await do(gm, AddDossier("place", "Here", picture=art)), art))
    await top_up(gm)
    return made


async def top_up(gm):
    for text in "x" * 2000, "x":
        with pytest.raises(TooLarge, match="table_full"):
            for _ in range(100):
                await do(gm, Say(text))


async def test_a_full_table_travels_and_has_room_again_without_a_picture(store, tables, seats):
    gm = seats["gm"]
    made = await fill(gm)
    for file in exports.exact(store, gm.table_id), await gm.keeping.download():
        assert len(file) < SMALL.table_bytes * 4 / 3
        copy = await tables.import_file(file)
        assert all(store.writing.picture(copy.id, art) for _, art in made)
    with pytest.raises(TooLarge, match="table_full"):
        for _ in range(5):
            await do(gm, ClearStage())
    for (_, art), removal in zip(
        made,
        (
            EditDossier(made[0][0], no_picture=True),
            RemoveDossier(made[1][0]),
            RemovePicture(made[2][1]),
        ),
        strict=False,
    ):
        await do(gm, removal)
        assert store.writing.picture(gm.table_id, art) is None
        await do(gm, Say("x" * 9000))
        await top_up(gm)
    assert gm.scribe.reading().dossiers[made[2][0]].picture == ""


async def test_a_picture_goes_with_the_last_thing_that_it_is_on(store, seats):
    gm, queen = seats["gm"], seats["QH"]
    art = await upload(queen, picture())
    await do(queen, SetPortrait("QH", art))
    poster = await do(gm, AddDossier("handout", "Wanted", picture=art))
    await do(queen, SetPortrait("QH", await upload(queen, picture())))
    await do(gm, EditDossier(poster, text="Alive"))
    assert await gm.scribe.picture(art)
    await do(gm, RemoveDossier(poster))
    with pytest.raises(Missing):
        await queen.scribe.picture(art)
    with store.engine.connect() as connection:
        assert connection.execute(select(func.count()).select_from(schema.pictures)).scalar() == 1


@pytest.mark.parametrize("kind", ["played", "imported"])
async def test_a_notes_old_words_are_nowhere_once_it_is_mended_or_struck(
    store, tables, seats, kind, monkeypatch
):
    monkeypatch.setattr(history, "SNAPSHOT_EVERY", 1)
    await seats["QH"].run(AddNote("First words"))
    await seats["JC"].run(AddNote("Another note"))
    monkeypatch.undo()
    if kind == "imported":
        copy = creating.save(store, creating.from_file(await seats["gm"].keeping.download()))
        await seats["gm"].keeping.delete()
        seats = await seats_at(tables, copy)
    queen = seats["QH"]
    note = (await queen.scribe.journal_with_notes(9))[0].id
    await do(queen, MendEntry(note, "Second words"))
    await do(queen, MendEntry(note, "Third words"))
    assert [f"{word} words" in stored(store) for word in ("First", "Second", "Third")] == [
        False,
        False,
        True,
    ]
    await do(queen, StrikeEntry(note), "strike")
    await do(queen, StrikeEntry(note), "strike")
    assert "Third" not in stored(store)
    again = creating.save(store, creating.from_file(exports.exact(store, queen.table_id)))
    left = await (await seats_at(tables, again))["gm"].scribe.journal_with_notes(9)
    assert [each.text for each in left] == ["Another note"]


async def test_a_mended_notes_size_is_counted_by_every_process(store, tables, table, seats):
    await seats["QH"].run(AddNote("Short"))
    async with Tables(store) as other:
        there = await seats_at(other, table)
        (note,) = await seats["QH"].scribe.journal_with_notes(9)
        await do(seats["QH"], MendEntry(note.id, "Long " * 1000))
        await there["gm"].run(AddNote("Another"))
        await seats_at(tables, table)
        counted = [each.open.by_id[table.id].space.log_bytes for each in (tables, other)]
    assert counted == [store.measure(table.id)] * 2 == [history.load(store, table.id).log_bytes] * 2


async def test_a_later_backup_has_no_trace_of_what_was_struck(store, seats, tmp_path):
    await do(seats["QH"], StrikeEntry(await do(seats["QH"], Say("Regretted " * 1000))))
    await do(seats["gm"], RemovePicture(await upload(seats["gm"], noise())))
    back_up(store, tmp_path / "backup")
    saved = (tmp_path / "backup").read_bytes().lower()
    assert (b"regretted" in saved, b"jfif" in saved) == (False, False)


async def test_a_search_finds_the_same_whatever_the_blocks(store, tables, seats, monkeypatch):
    monkeypatch.setattr(word_index, "BLOCK", 8)
    gm, dice, texts = seats["gm"], random.Random(0), {}
    for number in range(70):
        text = " ".join(dice.sample(["owl", "heron", "100%", "wren", "kite"], 2)) + f" n{number}."
        who, to = dice.choice([("gm", None), ("gm", None), ("QH", ("gm",)), ("QH", ("JC",))])
        said = await do(seats[who], Say(text, to))
        texts |= {} if to == ("JC",) else {said: text}
    struck, mended, *_ = texts
    await do(gm, StrikeEntry(struck))
    await do(gm, MendEntry(mended, "a late albatross"))
    assert texts.pop(struck).split()[-1] not in stored(store)
    texts[mended] = "a late albatross"
    copy = creating.save(store, creating.from_file(exports.exact(store, gm.table_id)))
    searches = [
        ["owl"],
        ["ero", "wren"],
        ["batr"],
        ["%"],
        ["emu"],
        *([f"n{n}."] for n in range(70)),
    ]
    for reader in gm, (await seats_at(tables, copy))["gm"]:
        for words in searches:
            expected = [text for text in texts.values() if all(word in text for word in words)]
            assert [each.text for each in await reader.scribe.journal(12, words)] == expected[-12:]
        middle = list(texts)[20]
        earlier = await reader.scribe.journal(99, ["n"], before=middle)
        assert [each.id for each in earlier] == [id for id in list(texts)[:20] if "n" in texts[id]]


async def test_no_number_of_others_whispers_pushes_one_off_a_screen(store, tables, table, seats):
    await do(seats["gm"], Say("For the King", ("KS",)))
    for number in range(LATEST_ENTRIES + 5):
        await do(seats["QH"], Say(f"{number}", ("JC",)))
    async with Tables(store) as restarted:
        for each in seats, await seats_at(restarted, table):
            assert [it.text for it in each["KS"].scribe.reading().entries] == ["For the King"]
            assert each["JC"].scribe.reading().entries[0].text == "5"


async def test_a_process_that_is_behind_writes_for_nobody_who_has_left(store, table, seats):
    # Not started, so it hears of nothing.
    behind = Tables(store)
    late = await seats_at(behind, table)
    await seats["gm"].run(AssignCharacter("QH"))
    await seats["gm"].run(AssignCharacter("KS"))
    await seats["gm"].run(AssignCharacter("QH", seats["KS"].seat.id))
    await do(late["JC"], Say("For whoever plays the Queen", ("QH",)))
    assert [bool(await seats[who].scribe.journal(9)) for who in ("QH", "KS")] == [False, True]
    await seats["gm"].doors.new_seat_token(seats["JC"].seat.id)
    with pytest.raises(Unauthorized):
        await do(late["JC"], Say("With a link that has ended"))
    await behind.open.stop()


async def test_a_text_sent_again_is_answered_with_what_stands(seats):
    scribe = seats["QH"].scribe
    await scribe.do(WriteNotes("Rope"), "first", {"text": ""})
    await scribe.do(WriteNotes("Lamp"), "second", {"text": "Rope"})
    again = await scribe.do(WriteNotes("Rope"), "first", {"text": ""})
    assert (again.texts, again.clashed) == ({"text": "Lamp"}, False)


async def test_writing_is_play_and_only_the_host_is_told_of_the_secret_kind(
    store, seats, monkeypatch
):
    (before,) = store.listings()

    async def later(seconds, act):
        with monkeypatch.context() as clock:
            clock.setattr(live_writing.time, "time", lambda: before.played_at + seconds)
            await do(seats["QH"], act)
        return [store.listings(openly=it)[0].played_at - before.played_at for it in (False, True)]

    assert await later(100, Say("Hello")) == [100, 100]
    assert await later(200, Say("Psst", ("JC",))) == [200, 100]
    (listed,) = store.listings()
    await later(200, WriteNotes("In the same second"))
    assert store.listings() != [listed]


async def test_an_obstacle_follows_its_defence_to_a_new_name(tables):
    table = await tables.create("", prep.read_setup(EXAMPLE.encode()))
    gm = await tables.enter(table.id, table.seats[0].token)
    await gm.run(EditDefence(0, 0, name="Five bouncers"))
    assert gm.scribe.reading().dossiers["yard"].obstacles[0].defence == "JD Five bouncers"
