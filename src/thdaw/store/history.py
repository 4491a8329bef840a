"""From a table's log to its state and its story."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass

import msgspec

from thdaw.errors import Unavailable
from thdaw.rules import Line, State
from thdaw.rules.engine.events import CommandAccepted

from . import capacity, codec, consistency, damage
from .damage import DamagedMove, events_of
from .records import Entry, Key, Reading, Snapshot
from .store import Store
from .writing import Fetched

# Opening a table replays at most this many commands, however long its campaign is.
SNAPSHOT_EVERY = 100
STORY_CHUNK = 500
_LOG_BYTES = re.compile(r'\{"log_bytes":(\d+),')
_PLAYED = re.compile(rf'\[\{{(?:"v":\d+,)?"type":"{CommandAccepted.type}"')


@dataclass(frozen=True, slots=True)
class Loaded:
    state: State
    snapshot_seq: int
    keys: list[Key]
    log_bytes: int
    writing: Fetched
    #: The move that nothing leads past. The state is that before it, with the last one's version.
    damaged: int | None = None


def snapshot(state: State, log_bytes: int | None = None) -> Snapshot:
    """With the log's size so far, opening the table need not measure it."""
    text = codec.dump_state(state)
    sized = text if log_bytes is None else f'{{"log_bytes":{log_bytes},{text[1:]}'
    return Snapshot(state.version, codec.shape(), sized)


def replay(state: State, entries: Iterable[Entry]) -> State:
    for entry in entries:
        before, events = state.version, events_of(entry)
        try:
            for event in events:
                state = event.apply(state)
        except consistency.NONSENSE as error:
            raise DamagedMove.at(min(before + 1, entry.seq)) from error
        # Until there is a GM, there is only the story that an import brought.
        if state.version != entry.seq and (state.room.gm or _was_played(entry)):
            raise DamagedMove.at(min(before + 1, entry.seq))
    return state


def load(store: Store, table_id: str, *, from_snapshot: bool = True) -> Loaded | None:
    try:
        reading = store.read(table_id, shape=codec.shape() if from_snapshot else None)
        if reading is None:
            return None
        start = state_in(reading.snapshot) if reading.snapshot else State()
        if start is None:
            return load(store, table_id, from_snapshot=False)
        state = replay(start, reading.entries)
    except Unavailable as problem:
        damaged = isinstance(problem, DamagedMove) or problem.code == "server.database_damaged"
        if not (damaged and (beyond := _beyond_damage(store, table_id))):
            raise
        state, reading = beyond
    if not state.room.gm:
        raise DamagedMove.at(reading.entries[-1].seq if reading.entries else 0)
    state = damage.with_legible_lines(state)
    seq = reading.snapshot.seq if reading.snapshot else 0
    size = _log_bytes(store, table_id, reading)
    if len(reading.entries) > SNAPSHOT_EVERY:
        # A full disk must not keep a group from reading their table.
        with suppress(Unavailable):
            store.keep_snapshot(table_id, snapshot(state, size))
            seq = state.version
    return Loaded(state, seq, reading.keys, size, store.writing.opening(table_id))


def state_in(kept: Snapshot) -> State | None:
    try:
        return codec.load_state(kept.state)
    except (msgspec.DecodeError, *consistency.NONSENSE):
        return None


def _beyond_damage(store: Store, table_id: str) -> tuple[State, Reading] | None:
    """Another release's snapshot is passed over, unless it is the only way past a damaged move."""
    kept = store.any_snapshot(table_id)
    reading = kept and store.read(table_id, shape=kept.shape)
    start = state_in(reading.snapshot) if reading and reading.snapshot else None
    if not (reading and start):
        return None
    return replay(start, reading.entries), reading


def _log_bytes(store: Store, table_id: str, reading: Reading) -> int:
    noted = _LOG_BYTES.match(reading.snapshot.state) if reading.snapshot else None
    if reading.snapshot and not noted:
        # A damaged page cannot be measured, and is no reason to keep the table shut.
        with suppress(Unavailable):
            return store.measure(table_id)
    return (int(noted[1]) if noted else 0) + capacity.log_bytes(reading.entries)


def story(store: Store, table_id: str, before: int, limit: int | None = None) -> list[Line]:
    """The last `limit` lines, oldest first, of the commands before version `before`.

    A command's lines are never split, so there may be a few more, and the next page begins
    before the first line's version.
    """
    newest_first: list[Line] = []
    for entry in backwards(store, table_id, before, min(limit or STORY_CHUNK, STORY_CHUNK)):
        newest_first += damage.lines_of(entry)[::-1]
        if limit and len(newest_first) >= limit:
            break
    return newest_first[::-1]


def backwards(
    store: Store, table_id: str, before: int, chunk: int = STORY_CHUNK
) -> Iterator[Entry]:
    """The entries before a version, newest first. One that is missing comes with no text."""
    later = None
    while entries := store.entries_before(table_id, before, chunk):
        for entry in entries:
            # The story that an import brought has gaps of its own.
            if later and later.seq - 1 != entry.seq and _was_played(later):
                yield Entry(later.seq - 1, later.at, "")
            yield (later := entry)
        before = entries[-1].seq


def _was_played(entry: Entry) -> bool:
    return isinstance(entry.events, str) and bool(_PLAYED.match(entry.events))
