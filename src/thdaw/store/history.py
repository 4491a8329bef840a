"""From a table's log to its state and its story."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import msgspec

from thdaw.errors import Unavailable
from thdaw.rules import Event, Line, State, Told

from . import codec
from .records import Entry, Key, Snapshot
from .store import Store

# Opening a table replays at most this many commands, however long its campaign is.
SNAPSHOT_EVERY = 100
_STORY_CHUNK = 500


@dataclass(frozen=True, slots=True)
class Loaded:
    state: State
    snapshot_seq: int
    keys: list[Key]


def snapshot(state: State) -> Snapshot:
    return Snapshot(state.version, codec.shape(), codec.dump_state(state))


def events_of(entry: Entry, only: type[Event] | None = None) -> list[Any]:
    try:
        return codec.load_events(entry.events, only)
    except (msgspec.DecodeError, KeyError, TypeError) as error:
        raise Unavailable("server.log_unreadable", version=entry.seq) from error


def replay(state: State, entries: Iterable[Entry]) -> State:
    for entry in entries:
        for event in events_of(entry):
            state = event.apply(state)
    return state


def load(store: Store, table_id: str, *, from_snapshot: bool = True) -> Loaded | None:
    reading = store.read(table_id, shape=codec.shape() if from_snapshot else None)
    if reading is None:
        return None
    state, seq = State(), 0
    if reading.snapshot:
        try:
            state, seq = codec.load_state(reading.snapshot.state), reading.snapshot.seq
        except (msgspec.DecodeError, KeyError):
            return load(store, table_id, from_snapshot=False)
    state = replay(state, reading.entries)
    if len(reading.entries) > SNAPSHOT_EVERY:
        # A full disk must not keep a group from reading their table.
        with suppress(Unavailable):
            store.keep_snapshot(table_id, snapshot(state))
            seq = state.version
    return Loaded(state, seq, reading.keys)


def story(store: Store, table_id: str, before: int, limit: int | None = None) -> list[Line]:
    """The last `limit` lines, oldest first, of the commands before version `before`.

    A command's lines are never split, so there may be a few more, and the next page begins
    before the first line's version.
    """
    newest_first: list[Line] = []
    while entries := store.entries_before(table_id, before, min(limit or 10**9, _STORY_CHUNK)):
        for entry in entries:
            newest_first += [told.line for told in events_of(entry, Told)][::-1]
            if limit and len(newest_first) >= limit:
                return newest_first[::-1]
        before = entries[-1].seq
    return newest_first[::-1]
