"""What earlier releases wrote must always open."""

import gzip
import json

import pytest
from alembic import command
from alembic.config import Config
from sqlalchemy import MetaData, select

from tests.fixtures.generate import HERE, facts, prepared_facts, whole_state, written
from tests.store.test_stored_form import holds
from thdaw import prep
from thdaw.rules import Undo
from thdaw.store import Store, exports, history, locate
from thdaw.store.archives import archive_of
from thdaw.store.database import connect, url_of
from thdaw.store.migrate import MIGRATIONS, VERSION_TABLE, revision_of, revisions
from thdaw.story.talk import MendEntry, Say, StrikeEntry
from thdaw.tables import Tables

pytestmark = [pytest.mark.anyio, pytest.mark.usefixtures("reused_workers")]
FORMATS = sorted(file.parent for file in HERE.glob("format-*/**/expected.json"))


@pytest.fixture(params=FORMATS, ids=lambda folder: str(folder.relative_to(HERE)))
def kept(request):
    return {
        file.stem: gzip.decompress(file.read_bytes()) for file in request.param.glob("*.gz")
    } | (json.loads((request.param / "expected.json").read_text(encoding="utf-8")))


def found(store, table_id, **options):
    state = history.load(store, table_id, **options).state
    return facts(state, history.story(store, table_id, state.version + 1))


def has_its_writing(store, table_id, kept, kind):
    now, then = written(archive_of(store.engine, table_id)), kept.get("writing", {}).get(kind, {})
    return now.keys() == then.keys() and holds(now, then)


def as_it_was(file, url):
    """Makes the database at this address what that release would have left there."""
    source, target, schema = connect(url_of(file)), connect(url), MetaData()
    with source.connect() as old, target.begin() as new:
        config = Config(attributes={"connection": new, "version_table": VERSION_TABLE})
        config.set_main_option("script_location", str(MIGRATIONS))
        command.upgrade(config, revision_of(old, revisions()))
        schema.reflect(old, only=lambda name, _: name != VERSION_TABLE)
        for table in schema.sorted_tables:
            if rows := [dict(row) for row in old.execute(select(table)).mappings()]:
                new.execute(table.insert(), rows)
    source.dispose()
    target.dispose()


async def move_on(tables, table_id, token):
    gm = await tables.enter(table_id, token)
    waiting = (await gm.look()).waiting[0]
    seat = gm.acting_as(None if waiting == "gm" else waiting)
    assert await seat.run((await seat.look()).options[0].command)
    assert await gm.run(Undo(reshuffle=False))


def test_todays_format_has_its_fixtures():
    assert HERE / f"format-{exports.VERSION}-revision-{revisions()[-1]}" in FORMATS


async def test_a_database_opens_with_its_links_and_play_goes_on(kept, tmp_path):
    (tmp_path / "thdaw.sqlite3").write_bytes(kept["thdaw.sqlite3"])
    with Store(locate(tmp_path)) as store:
        assert found(store, kept["id"]) == kept["facts"]
        assert found(store, kept["id"], from_snapshot=False) == kept["facts"]
        if "state" in kept:
            for snapshot in (True, False):
                state = history.load(store, kept["id"], from_snapshot=snapshot).state
                assert holds(whole_state(state), kept["state"])
        assert has_its_writing(store, kept["id"], kept, "exact")
        async with Tables(store) as tables:
            await move_on(tables, kept["id"], kept["gm_token"])


async def test_its_notes_are_in_place_and_can_be_mended_and_struck(kept, database, tmp_path):
    (tmp_path / "kept").write_bytes(kept["thdaw.sqlite3"])
    as_it_was(tmp_path / "kept", locate(database=database))
    with Store(locate(database=database)) as store:
        async with Tables(store) as tables:
            scribe = (await tables.enter(kept["id"], kept["gm_token"])).scribe

            async def notes():
                entries = await scribe.journal_with_notes(999)
                return {each.id: each.text for each in entries if each.id.startswith("note-")}

            before = await notes()
            told = [code for code in kept["facts"]["story"] if code.endswith("note")]
            assert len(before) == len(told) >= 2
            struck, mended, *_ = before
            await scribe.do(StrikeEntry(struck))
            await scribe.do(MendEntry(mended, "Mended"))
            await scribe.do(Say("And on we go"))
            del before[struck]
            assert await notes() == before | {mended: "Mended"}
            copy = await tables.import_file(exports.exact(store, kept["id"]))
            assert found(store, copy.id) == found(store, kept["id"])


@pytest.mark.parametrize("kind", ["exact", "present"])
async def test_an_export_imports_and_play_goes_on(kept, kind, tmp_path):
    with Store(locate(tmp_path)) as store:
        async with Tables(store) as tables:
            table = await tables.import_file(kept[f"{kind}.json"])
            now, then = found(store, table.id), kept["facts"]
            if kind == "present":
                now["deck"], then["deck"], then["undo"] = set(now["deck"]), set(then["deck"]), 0
            assert now == then
            assert has_its_writing(store, table.id, kept, kind)
            await move_on(tables, table.id, table.seats[0].token)


@pytest.mark.parametrize(
    "file", sorted(HERE.glob("format-*/setup.*")), ids=lambda file: str(file.relative_to(HERE))
)
async def test_a_set_up_file_is_read_whole_and_starts_a_table(file, tmp_path):
    then = json.loads(file.with_name("setups.json").read_text(encoding="utf-8"))[file.name]
    assert holds(prepared_facts(prep.read_setup(file.read_bytes())), then)
    with Store(locate(tmp_path)) as store:
        async with Tables(store) as tables:
            table = await tables.import_file(file.read_bytes())
            gm = await tables.enter(table.id, table.seats[0].token)
            assert (await gm.look()).mission.name == then["first_mission"]["name"]
            assert {it["name"] for it in then["dossiers"]} <= {
                it.name for it in gm.scribe.reading().dossiers.values()
            }
