"""A campaign in a store, and what a failing disk does to it."""

import sqlite3
from contextlib import closing

from sqlalchemy import select

from tests.support.random_play import random_campaign
from thdaw.rules import StateLoaded
from thdaw.store import Entry, codec, imports
from thdaw.store.schema import log
from thdaw.tables import creating


def record(store, turns, at=1):
    first = Entry(0, at, codec.dump_events([StateLoaded(turns[0].before)]))
    rest = [Entry(turn.after.version, at, codec.dump_events(turn.events)) for turn in turns]
    return creating.save(store, imports.ImportedLog(turns[-1].after, [first, *rest])).id


def played(store, commands=40, at=1):
    """The id of a new table with this many moves of random play after its set-up."""
    return record(store, list(random_campaign(1, commands)), at)


def spoil(store, table_id, seq, how=lambda text: "garbage"):
    """Rewrites a stored move or, where `how` gives None, drops it."""
    move = (log.c.table_id == table_id) & (log.c.seq == seq)
    with store.engine.begin() as connection:
        text = how(connection.execute(select(log.c.events).where(move)).scalar_one())
        change = log.delete() if text is None else log.update().values(events=text)
        connection.execute(change.where(move))


def zero_page(file, holding):
    """Zeroes the first page of a closed SQLite file that has these bytes."""
    with closing(sqlite3.connect(file)) as connection:
        (size,) = connection.execute("PRAGMA page_size").fetchone()
    whole = bytearray(file.read_bytes())
    start = whole.index(holding) // size * size
    whole[start : start + size] = bytes(size)
    file.write_bytes(whole)
