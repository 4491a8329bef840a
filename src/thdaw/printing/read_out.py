"""Prepared words that were narrated for an outcome or a fate that did not stay."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import islice, takewhile
from math import inf
from typing import NamedTuple

from thdaw.rules import Line, Outcome
from thdaw.rules.moves.undo import undos
from thdaw.story.items import Entry, branch_of
from thdaw.story.moments import OUTCOMES, outcome_in
from thdaw.story.telling import CALLED, ENDED, FATES

#: Unless it is set by an approach, the GM has no words ready for such a Challenge.
UNSCRIPTED = ("prepared", "help")


class _Turn(NamedTuple):
    """A way that things went, for which words may have been prepared."""

    version: int
    #: As in `Entry.prepared`.
    tells: str
    #: An obstacle and how it went, or a Target and their fate.
    what: tuple[object, object]
    #: It is another outcome for the Challenge before it.
    amends: bool = False


def as_it_went(
    every: Sequence[Line], standing: Sequence[Line], entries: Iterable[Entry]
) -> tuple[list[Entry], set[str]]:
    """The entries, and the ids of those that tell of something that was taken back.

    Words that hold are moved to the last time that their outcome or fate was given.
    """
    undone_at = dict(undos(every))
    ever, now = list(_turns(every)), list(_turns(standing))
    kept, untrue = [], set()
    for entry in entries:
        told = _told_by(entry, ever, undone_at) if entry.prepared else None
        turn = told and _as_it_stands(told, now, is_mended=entry.edits > 0)
        if told and not turn:
            untrue.add(entry.id)
        kept.append(replace(entry, version=max(entry.version, turn.version)) if turn else entry)
    return kept, untrue


def _as_it_stands(told: _Turn, now: Sequence[_Turn], *, is_mended: bool) -> _Turn | None:
    """Words that were mended, as by the button that narrates others instead, hold in any case."""
    later = [it for it in now if it.tells == told.tells and it.version >= told.version]
    if told.amends and later[:1] != [told]:
        before = (it for it in reversed(now) if it.version < told.version)
        later = [*islice((it for it in before if it.tells == told.tells), 1), *later]
    if not later:
        return None
    *_, last = later[0], *takewhile(lambda it: it.amends, later[1:])
    is_same = last.what == told.what or (is_mended and last.what[0] == told.what[0])
    return last if is_same else None


def _told_by(entry: Entry, turns: Sequence[_Turn], undone_at: Mapping[int, int]) -> _Turn | None:
    """The latest of its kind that stood when it was narrated."""
    for turn in reversed(turns):
        stood = turn.version <= entry.version < undone_at.get(turn.version, inf)
        if stood and turn.tells == entry.prepared:
            return turn
    return None


def _turns(lines: Iterable[Line]) -> Iterator[_Turn]:
    facing: dict[object, object] = {}
    called = None
    for line in lines:
        code, who = line.code, line.params.get("who")
        if code.startswith(CALLED):
            facing[who] = None if code.removeprefix(CALLED) in UNSCRIPTED else ""
            called = who
        elif code == "story.deed":
            facing[called] = line.params["name"]
        elif code.startswith(OUTCOMES) and facing.get(who) is not None:
            branch = branch_of(Outcome(outcome_in(line)))
            yield _Turn(line.version, "outcome", (facing[who], branch), not code.startswith(ENDED))
        elif code in FATES:
            yield _Turn(line.version, "ending", (line.params["target"], line.params["fate_key"]))
