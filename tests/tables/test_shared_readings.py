"""Seats share the work of reading a table's writing, and none gets another's secrets by it."""

from itertools import permutations

import pytest

from tests.support.writing import seats_at, write_behind_the_gms_back, write_in_the_open
from thdaw.story.clocks import AddClock
from thdaw.story.reading import Readings, reading_of

pytestmark = pytest.mark.anyio


async def test_a_seat_reads_the_same_whoever_has_read_before_it(tables, table):
    seats = await seats_at(tables, table)
    await write_in_the_open(seats["gm"], seats["QH"])
    await write_behind_the_gms_back(seats["QH"], seats["JC"])
    await seats["gm"].scribe.do(AddClock("Dawn", 4, move="The guard changes"))
    writing = seats["gm"]._table.writing.now
    readers = [("", False), *((each.seat.id, who == "gm") for who, each in seats.items())]
    alone = {reader: reading_of(writing, *reader) for reader in readers}
    for part in ("entries", "dossiers", "clocks", "notes"):
        assert len({repr(getattr(each, part)) for each in alone.values()}) > 1
    for first, second in permutations(readers, 2):
        shared = Readings()
        assert shared.of(writing, *first) == alone[first]
        assert shared.of(writing, *second) == alone[second]
