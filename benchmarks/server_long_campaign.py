"""Opening a campaign of 50,000 commands and making a move, beside one of 5,000.

python benchmarks/server_long_campaign.py
"""

import asyncio
import statistics
import tempfile
import time
from pathlib import Path

from thdaw import prep, rules
from thdaw.store import Entry, Store, Write, capacity, codec, history, locate
from thdaw.store.backup import back_up
from thdaw.tables import NewTable, Tables, creating
from thdaw.web.api.views import ViewWriter
from thdaw.words import words_for

LENGTHS = (5_000, 50_000)
REPEATS = 40


def next_move(state: rules.State) -> tuple[rules.Seat, rules.Command]:
    gm = rules.Seat(state.room.gm)
    if state.waiting:
        seat = gm if state.waiting[0] == rules.GM else rules.Seat(gm.id, state.waiting[0])
        return seat, rules.options(state, seat)[0].command
    if not state.mission:
        return gm, rules.StartMission()
    if len(state.lost) > 15:
        return gm, rules.EndMission(won=True, advance=False)
    face = list(state.characters)[state.played % 3]
    return gm, rules.CallChallenge(face, rules.SUITS[state.played // 3 % 3], 3)


def build(store: Store, commands: int) -> NewTable:
    """Real play, stored as the server would, with half the usual gap since the last snapshot."""
    campaign = creating.fresh("Long", prep.demo("en"), with_seats=True)
    table, state, chance = creating.save(store, campaign), campaign.state, rules.RandomChance(1)
    writes, size = [], campaign.size
    while state.version < commands:
        state, events = rules.play(state, *next_move(state), chance)
        entry = Entry(state.version, 0, codec.dump_events(events), f"{state.version}", "")
        due = state.version == commands - history.SNAPSHOT_EVERY // 2
        size += capacity.log_bytes([entry])
        snapshot = history.snapshot(state, size) if due else None
        writes.append(Write(table.id, entry, snapshot=snapshot))
    store.append(writes)
    return table


async def open_and_move(store: Store, table: NewTable) -> float:
    """From nothing in memory to a move on disk, with the GM's JSON view before and after."""
    async with Tables(store) as tables:
        started = time.perf_counter()
        gm = await tables.enter(table.id, table.seats[0].token)
        writer = ViewWriter(gm, words_for("en"))
        writer.whole(await gm.look())
        seat, command = next_move(tables.open.by_id[table.id].state)
        await gm.acting_as(seat.acting_as).run(command, f"move-{gm.version}")
        writer.whole(await gm.look())
        return time.perf_counter() - started


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, Store(locate(Path(folder))) as store:
        tables = [build(store, length) for length in LENGTHS]
        runs = [[asyncio.run(open_and_move(store, t)) for t in tables] for _ in range(REPEATS)]
        back_up(store, Path(folder) / "whole")
        size = (Path(folder) / "whole").stat().st_size
    short, long = (statistics.median(times) for times in zip(*runs, strict=True))
    print(f"{LENGTHS[0]:,} commands: {short * 1000:.1f} ms")
    print(f"{LENGTHS[1]:,} commands: {long * 1000:.1f} ms, {long / short:.2f} times as long")
    print(f"On disk: {size / sum(LENGTHS):.0f} bytes a command")


if __name__ == "__main__":
    main()
