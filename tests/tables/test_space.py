"""What a table can hold."""

import re
from pathlib import Path

import pytest

from thdaw.errors import TooLarge
from thdaw.rules import AddNote, ChangeSetting
from thdaw.store import capacity, exports, history
from thdaw.tables import Tables
from thdaw.tables.limits import Limits
from thdaw.tables.space import with_reserve
from thdaw.web.config_reading import read_config

SMALL = Limits(table_bytes=200_000)
NOTE = AddNote("🐺" * 5000)


async def fill(gm):
    """Returns the id of the last note that fitted."""
    for number in range(20):
        try:
            await gm.run(NOTE, f"note-{number}")
        except TooLarge:
            return f"note-{number - 1}"
    raise AssertionError("it never filled")


@pytest.mark.anyio
async def test_a_full_table_refuses_more_and_its_gm_goes_on_in_a_copy(store):
    async with Tables(store, SMALL) as tables:
        table = await tables.create_demo("Full", "en")
        gm = await tables.enter(table.id, table.seats[0].token)
        await gm.run(ChangeSetting("hands", "secret"))
        last = await fill(gm)
        assert await gm.run(NOTE, last) is False
        with pytest.raises(TooLarge, match="table_full"):
            for _ in range(100):
                await gm.run(AddNote("A little more"))
    async with Tables(store, SMALL) as restarted:
        gm = await restarted.enter(table.id, await restarted.new_gm_token(table.id))
        with pytest.raises(TooLarge, match="table_full"):
            await gm.run(AddNote("A little more"))
        await gm.doors.new_seat_token(table.seats[1].seat)
        lighter = await restarted.import_file(await gm.keeping.download())
        assert store.head(lighter.id) == gm.version
        exact = exports.exact(store, table.id)
        assert len(exact) < store.measure(table.id) < with_reserve(SMALL.table_bytes)
        assert store.head((await restarted.import_file(exact)).id) == gm.version
    async with Tables(store, Limits(table_bytes=100_000)) as smaller:
        with pytest.raises(TooLarge, match="too_full"):
            await smaller.import_file(exact)


@pytest.mark.anyio
async def test_every_process_and_every_restart_count_the_same_bytes(store, monkeypatch):
    monkeypatch.setattr(history, "SNAPSHOT_EVERY", 3)
    async with Tables(store) as one, Tables(store) as other:
        table = await one.create_demo("Shared", "it")
        seats = [await each.enter(table.id, table.seats[0].token) for each in (one, other)]
        for number in range(8):
            await seats[number % 2].run(AddNote("Perché " * (number + 1)), f"note-{number}")
        size = capacity.log_bytes(store.read(table.id).entries)
        assert other.open.by_id[table.id].space.log_bytes == size
    loaded = history.load(store, table.id)
    assert loaded.log_bytes == size == store.measure(table.id)
    # As the first release left it.
    store.keep_snapshot(table.id, history.snapshot(loaded.state))
    assert history.load(store, table.id).log_bytes == size


@pytest.mark.parametrize("flags", [[], ["table-bytes=1000000000"]])
def test_a_full_table_of_pictures_fits_the_import_limit(flags):
    limits = read_config({}, limits=flags).limits
    assert with_reserve(limits.table_bytes) * 4 / 3 < limits.import_bytes


def test_the_manual_states_the_limits_and_its_proxy_lies_above_them():
    manual = (Path(__file__).parents[2] / "docs/hosting.md").read_text("utf-8")
    assert f"`THDAW_LIMIT_TABLE_BYTES` | {Limits().table_bytes} " in manual
    assert f"`THDAW_LIMIT_IMPORT_BYTES` | {Limits().import_bytes} " in manual
    assert int(re.search(r"client_max_body_size (\d+)m", manual)[1]) * 2**20 > Limits().import_bytes
