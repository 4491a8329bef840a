"""What earlier releases wrote must always open."""

import gzip
import json

import pytest

from tests.fixtures.generate import HERE, facts
from thdaw.rules import Undo
from thdaw.store import Store, exports, history, locate
from thdaw.store.migrate import revisions
from thdaw.tables import Tables

pytestmark = pytest.mark.anyio
FORMATS = sorted(HERE.glob("format-*"))


@pytest.fixture(params=FORMATS, ids=lambda folder: folder.name)
def kept(request):
    return {
        file.stem: gzip.decompress(file.read_bytes()) for file in request.param.glob("*.gz")
    } | (json.loads((request.param / "expected.json").read_text(encoding="utf-8")))


def found(store, table_id, **options):
    state = history.load(store, table_id, **options).state
    return facts(state, history.story(store, table_id, state.version + 1))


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
        async with Tables(store) as tables:
            await move_on(tables, kept["id"], kept["gm_token"])


@pytest.mark.parametrize("kind", ["exact", "present"])
async def test_an_export_imports_and_play_goes_on(kept, kind, tmp_path):
    with Store(locate(tmp_path)) as store:
        async with Tables(store) as tables:
            table = await tables.import_file(kept[f"{kind}.json"])
            now, then = found(store, table.id), kept["facts"]
            if kind == "present":
                now["deck"], then["deck"], then["undo"] = set(now["deck"]), set(then["deck"]), 0
            assert now == then
            await move_on(tables, table.id, table.seats[0].token)
