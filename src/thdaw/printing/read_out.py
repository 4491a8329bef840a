"""Words that were narrated for an outcome or a fate that did not stay."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from math import inf
from operator import attrgetter
from typing import NamedTuple

from thdaw.rules import Line, Outcome
from thdaw.rules.moves.undo import undos
from thdaw.story.items import Entry, branch_of
from thdaw.story.moments import OUTCOMES, outcome_in
from thdaw.story.overruled import as_ruled
from thdaw.story.telling import CALLED, ENDED, FATES, MISSION, MISSION_END, SESSION, stands_among

#: Unless it is set by an approach, the GM has no words ready for such a Challenge.
UNSCRIPTED = ("prepared", "help")
#: Of those in one move, the first is what a typed line tells: a fall's fate is often chosen later.
_KINDS = ("outcome", "ending", "survival")
_VERSION = attrgetter("version")
_MOVES_ON = (CALLED, SESSION, *MISSION, *MISSION_END, "story.question", "story.omen.")


class _Turn(NamedTuple):
    """A way that things went, for which words may have been prepared."""

    version: int
    #: As in `Entry.prepared`, or `survival` for a character who has Faced Fate.
    tells: str
    #: An obstacle (with none, whoever tried) and how it went, or someone and their fate.
    what: tuple[object, object]
    #: It is another outcome for the Challenge before it.
    amends: bool = False


def what_stands(lines: Sequence[Line]) -> list[Line]:
    return as_ruled(list(filter(stands_among(lines), lines)))


def as_it_went(
    every: Sequence[Line], standing: Sequence[Line], entries: Iterable[Entry]
) -> tuple[list[Entry], set[str]]:
    """The entries, and the ids of those that tell of something that was taken back.

    Prepared words that hold are moved to the last time that their outcome or fate was given.
    """
    now = _by_kind(standing)
    kept, untrue = [], set()
    for entry, told in _with_what_they_tell(every, entries):
        if told and entry.mended > entry.version:
            # Whoever mended them knew how things stood by then.
            then = what_stands([line for line in every if line.version <= entry.mended])
            known = _as_it_stands(told, _by_kind(then))
            told = known if known and known.what[0] == told.what[0] else None
            entry = entry if told or not entry.prepared else replace(entry, prepared="story")
        turn = told and _as_it_stands(told, now)
        if told and not (turn and turn.what == told.what):
            untrue.add(entry.id)
        elif turn and entry.prepared:
            entry = replace(entry, version=max(entry.version, turn.version))
        kept.append(entry)
    return kept, untrue


def _with_what_they_tell(
    lines: Sequence[Line], entries: Iterable[Entry]
) -> Iterator[tuple[Entry, _Turn | None]]:
    """Of what the GM types, only the first line after an outcome or a fate is taken to tell it."""
    turns, undone_at = _by_kind(lines), dict(undos(lines))
    moved_on = [0, *(line.version for line in lines if line.code.startswith(_MOVES_ON))]
    # The version at which the GM last typed a line or showed something.
    last = -1
    for entry in entries:
        told = None
        if entry.prepared:
            told = _told_by(entry, turns[entry.prepared], undone_at)
        elif entry.kind == "shown":
            last = entry.version
        elif entry.kind == "talk" and not (entry.face or entry.speaker):
            since = max(last + 1, moved_on[bisect_right(moved_on, entry.version) - 1])
            latest = (_told_by(entry, turns[each], undone_at, since) for each in _KINDS)
            told, last = max(filter(None, latest), key=_VERSION, default=None), entry.version
        yield entry, told


def _as_it_stands(told: _Turn, now: Mapping[str, Sequence[_Turn]]) -> _Turn | None:
    """The turn itself, or what has taken its place."""
    turns = now[told.tells]
    at = bisect_left(turns, told.version, key=_VERSION)
    if at and told.amends and told not in turns[at : at + 1]:
        at -= 1
    while at + 1 < len(turns) and turns[at + 1].amends:
        at += 1
    return turns[at] if at < len(turns) else None


def _told_by(
    entry: Entry, turns: Sequence[_Turn], undone_at: Mapping[int, int], since: int = 0
) -> _Turn | None:
    """The latest that stood when it was narrated."""
    first = bisect_left(turns, since, key=_VERSION)
    for turn in reversed(turns[first : bisect_right(turns, entry.version, key=_VERSION)]):
        if entry.version < undone_at.get(turn.version, inf):
            return turn
    return None


def _by_kind(lines: Iterable[Line]) -> dict[str, list[_Turn]]:
    turns = defaultdict(list)
    for turn in _turns(lines):
        turns[turn.tells].append(turn)
    return turns


def _turns(lines: Iterable[Line]) -> Iterator[_Turn]:
    facing: dict[object, object] = {}
    called = None
    for line in lines:
        code, who = line.code, line.params.get("who")
        if code.startswith(CALLED):
            facing[who] = None if code.removeprefix(CALLED) in UNSCRIPTED else who
            called = who
        elif code == "story.deed":
            facing[called] = line.params["name"] or called
        elif code.startswith(OUTCOMES) and facing.get(who) is not None:
            branch = branch_of(Outcome(outcome_in(line)))
            yield _Turn(line.version, "outcome", (facing[who], branch), not code.startswith(ENDED))
        elif code in ("story.survived", "story.character_lost"):
            yield _Turn(line.version, "survival", (who, code))
        elif code in FATES:
            yield _Turn(line.version, "ending", (line.params["target"], line.params["fate_key"]))
