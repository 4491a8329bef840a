"""The one change that is ever made to moves in the log: taking a note's old words out of them."""

from thdaw.rules import Event, StateLoaded, Told
from thdaw.rules.engine.events import NoteAmended, with_note_amended
from thdaw.rules.values.copying import replace

from . import codec, damage
from .records import Entry
from .store import Store


def holders(store: Store, table_id: str, version: int) -> list[Entry]:
    """The entries that may have the words of that version's note."""
    return store.entries_with(table_id, version, (NoteAmended.type, StateLoaded.type))


def rewritten(entries: list[Entry], version: int, text: str) -> tuple[Entry, ...]:
    """Those that have, with this text in their place, or with no note at all."""
    changed = []
    for entry in entries:
        try:
            events = damage.events_of(entry)
        except damage.DamagedMove:
            if entry.seq == version:
                raise
            continue
        kept = [new for event in events for new in _amended(event, version, text)]
        if kept != events:
            changed.append(Entry(entry.seq, entry.at, codec.dump_events(kept)))
    return tuple(changed)


def _amended(event: Event, version: int, text: str) -> list[Event]:
    if isinstance(event, Told):
        return [Told(line) for line in with_note_amended((event.line,), version, text)]
    if isinstance(event, StateLoaded):
        story = with_note_amended(event.state.story, version, text)
        return [StateLoaded(replace(event.state, story=story))]
    return [] if isinstance(event, NoteAmended) and event.version == version else [event]
