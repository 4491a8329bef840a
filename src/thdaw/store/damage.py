"""Reading a stored move that may be damaged, and keeping what is left of its story."""

import json
import re
from contextlib import suppress
from typing import Any

import msgspec

from thdaw.errors import Unavailable
from thdaw.rules import Event, Line, State, Told
from thdaw.rules.values.copying import replace

from . import codec
from .consistency import NONSENSE, can_be_said, check_story
from .records import Entry

_UNREADABLE = (msgspec.DecodeError, RecursionError, *NONSENSE)
# Inside a text these quotes would be escaped, so nobody's writing can pass for a line.
_TOLD = re.compile(r'\{(?:"v":\d+,)?"type":"told"')
_ONE_OBJECT = json.JSONDecoder(strict=False).raw_decode


class DamagedMove(Unavailable):
    @classmethod
    def at(cls, version: int) -> "DamagedMove":
        return cls("server.log_unreadable", version=version)

    @property
    def version(self) -> int:
        return int(str(self.params["version"]))


def gap(version: int) -> Line:
    """Stands in the story for what cannot be read."""
    return Line(version, "story.move_damaged", {"version": version})


def rewound(version: int, damaged: int) -> Line:
    """Ends a story that goes further than its cards."""
    return Line(version, "story.rewound", {"version": damaged})


def events_of(entry: Entry, only: type[Event] | None = None) -> list[Any]:
    try:
        return codec.load_events(entry.events, only)
    except Unavailable:
        raise
    except _UNREADABLE as error:
        raise DamagedMove.at(entry.seq) from error


def is_legible(entry: Entry) -> bool:
    return all(can_be_said(told.line) for told in events_of(entry, Told))


def with_legible_lines(state: State) -> State:
    story = tuple([line if can_be_said(line) else gap(line.version) for line in state.story])
    shown, last = (tuple(filter(can_be_said, some)) for some in (state.highlights, state.last_move))
    return replace(state, story=story, highlights=shown, last_move=last)


def lines_of(entry: Entry) -> list[Line]:
    """Its part of the story, with a `gap` for whatever of that is lost."""
    try:
        lines = [told.line for told in events_of(entry, Told)]
    except DamagedMove:
        return [*_lines_left(entry), gap(entry.seq)]
    return [line if can_be_said(line) else gap(entry.seq) for line in lines]


def _lines_left(entry: Entry) -> list[Line]:
    raw = entry.events
    text = (raw if isinstance(raw, bytes) else raw.encode(errors="surrogateescape")).decode(
        errors="replace"
    )
    lines = []
    for found in _TOLD.finditer(text):
        with suppress(*_UNREADABLE):
            event, _ = _ONE_OBJECT(text, found.start())
            (told,) = codec.load_events(json.dumps([event]))
            check_story([told.line])
            lines.append(told.line)
    return [line for line in lines if line.version == entry.seq]
