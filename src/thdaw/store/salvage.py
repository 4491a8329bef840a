"""A table's whole log in a form that replays, and its writing, whatever the disk has done."""

from contextlib import suppress
from dataclasses import dataclass
from itertools import islice, takewhile
from typing import Literal

from thdaw.errors import Missing, Unavailable, excerpt
from thdaw.rules import Chance, Event, Line, State, StateLoaded, Told, reshuffled
from thdaw.rules.engine.events import STORY_TAIL, Highlighted, RoomChanged
from thdaw.rules.moves.seating import MOST_SEATS
from thdaw.rules.values.copying import replace
from thdaw.slow import counted
from thdaw.story.archive import Archive

from . import codec, damage, history
from .archives import archive_of
from .damage import DamagedMove
from .records import Entry, Key
from .store import Store

#: The first move that cannot be read or else, if any of that cannot, the writing.
Damage = int | Literal["writing"]


@dataclass(frozen=True, slots=True)
class WholeLog:
    state: State
    entries: list[Entry]
    writing: Archive
    #: A move that cannot be read. With one, the entries are the story and then the state.
    damaged: int | None = None
    #: Nothing leads past that move, so the cards and the sheets are as they stood before it.
    rewound: bool = False

    @property
    def damage(self) -> Damage | None:
        return "writing" if self.damaged is None and self.writing.damaged else self.damaged


def whole_log(store: Store, table_id: str) -> WholeLog:
    """Raises `DamagedMove` only if not even the table's beginning can be read."""
    head = store.head(table_id) if table_id.isprintable() else None
    if head is None:
        raise Missing("server.no_table", table=excerpt(table_id))
    entries = list(history.backwards(store, table_id, head + 1))[::-1]
    state, damaged = _as_far_as_it_goes(State(), entries)
    stop = damaged
    kept = None if stop is None else store.any_snapshot(table_id)
    if kept and kept.seq >= (stop or 0) and (start := history.state_in(kept)):
        state, stop = _as_far_as_it_goes(start, [each for each in entries if each.seq > kept.seq])
    if not state.room.gm:
        raise DamagedMove.at(head if stop is None else stop)
    if damaged is None:
        damaged = next((entry.seq for entry in entries if not damage.is_legible(entry)), None)
    writing = archive_of(store.engine, table_id).up_to(head)
    if damaged is None:
        return WholeLog(state, entries, writing)
    marks = [damage.gap(damaged)]
    if stop is not None:
        marks += [damage.gap(stop), damage.rewound(head, stop)]
    retold = _retold(replace(state, version=head), entries, marks)
    return WholeLog(*retold, writing, damaged if stop is None else stop, rewound=stop is not None)


def load(store: Store, table_id: str) -> history.Loaded | None:
    """`history.load` or, where a move keeps that from its end, the table as it stood before it."""
    try:
        return history.load(store, table_id)
    except Unavailable as problem:
        damaged = isinstance(problem, DamagedMove) or problem.code == "server.database_damaged"
        if not (damaged and (loaded := _before_damage(store, table_id))):
            raise
        return loaded


def _before_damage(store: Store, table_id: str) -> history.Loaded | None:
    head, kept = store.head(table_id), store.any_snapshot(table_id)
    if head is None or not (reading := store.read(table_id, after=head)):
        return None
    start = history.state_in(kept) if kept else None
    known = start.version if start else -1
    newest_first = history.backwards(store, table_id, head + 1)
    entries = list(takewhile(lambda it: it.seq > known, newest_first))[::-1]
    state, stop = _as_far_as_it_goes(start or State(), entries)
    if stop is None or not state.room.gm:
        return None
    state = _with_late_seats(state, reading.keys, [it for it in entries if it.seq > stop])
    tail = tuple(history.story(store, table_id, head + 1, STORY_TAIL)[-STORY_TAIL:])
    # A button of one of the lost moves must stay stale.
    step = state.step + head - state.version + 1
    state = replace(damage.with_legible_lines(state), version=head, step=step, story=tail)
    size = 0
    with suppress(Unavailable):
        size = store.measure(table_id)
    return history.Loaded(state, head, reading.keys, size, store.writing.opening(table_id), stop)


def _with_late_seats(state: State, keys: list[Key], lost: list[Entry]) -> State:
    """Whoever joined in the lost moves has a key all the same, and perhaps a name in one."""
    names: dict[str, str] = {}
    for entry in lost:
        with suppress(DamagedMove):
            for changed in damage.events_of(entry, RoomChanged):
                names |= changed.room.players
    players = dict(state.room.players)
    for key in keys:
        if key.kind == "seat" and key.seat and key.seat != state.room.gm:
            players.setdefault(key.seat, names.get(key.seat, ""))
    seated = dict(islice(players.items(), MOST_SEATS))
    return replace(state, room=replace(state.room, players=seated))


def going_on(state: State, damaged: int, chance: Chance) -> tuple[StateLoaded, Told, Highlighted]:
    """The move after which such a table can be played. Everyone has seen what would be drawn."""
    after = replace(reshuffled(state, chance), version=state.version + 1)
    return StateLoaded(after), Told(damage.rewound(after.version, damaged)), Highlighted()


def _as_far_as_it_goes(state: State, entries: list[Entry]) -> tuple[State, int | None]:
    """The state before the first damaged move, and that move's number."""
    for entry in counted(entries):
        try:
            state = history.replay(state, [entry])
        except DamagedMove as move:
            return state, move.version
    return state, None


def _retold(state: State, entries: list[Entry], marks: list[Line]) -> tuple[State, list[Entry]]:
    """As an import of the GM's download is stored, but with the deck's order and Undo."""
    story = {entry.seq: damage.lines_of(entry) for entry in entries}
    for mark in marks:
        if mark.version in story and mark not in story[mark.version]:
            story[mark.version].append(mark)
    tail = [line for lines in story.values() for line in lines][-STORY_TAIL:]
    state = replace(damage.with_legible_lines(state), story=tuple(tail))
    retold = []
    for entry in entries:
        events: list[Event] = [Told(line) for line in story[entry.seq]]
        if entry is entries[-1]:
            events.append(StateLoaded(state))
        if events:
            retold.append(Entry(entry.seq, entry.at, codec.dump_events(events)))
    return state, retold
