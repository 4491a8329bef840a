"""The GM's clocks.

One that fills by itself reads `State.ever_lost`, so it follows an Undo. Only its line in the story
is written: with the move that fills it, and struck if that is taken back.
"""

from dataclasses import dataclass, fields
from typing import Any

from thdaw.errors import Missing, Problem
from thdaw.rules import State
from thdaw.rules.engine.fields import Name, Notes
from thdaw.rules.values.copying import replace

from .acts import Act, Desk, require_text
from .house_moves import parts_of
from .items import Clock, ClockSize, Diamond, EarlierTry, Gone, Id, Item, Ticks
from .writing import Writing

MOST_CLOCKS = 100
#: A try takes two moves at the least, so Undo reaches no more.
_TRIES_KEPT = 10
_OF_A_TRY = [each.name for each in fields(EarlierTry) if each.name != "number"]


@dataclass(frozen=True)
class AddClock(Act, name="add_clock"):
    name: Name
    size: ClockSize = 4
    secret: bool = False
    move: Notes = ""
    #: The house rule: it gains one for every so many cards that are Lost from now on.
    cards_a_tick: Ticks = 0
    #: It runs only in a mission with this aim.
    mission: Diamond | None = None

    def run(self, desk: Desk) -> None:
        others = desk.writing.clocks.values()
        require_text("name", self.name)
        if len(others) >= MOST_CLOCKS:
            raise Problem("writing.too_many_clocks", most=MOST_CLOCKS)
        made = max((each.made for each in others), default=0) + 1
        clock = desk.edited(Clock(desk.new_id(), "", made=made), self, *vars(self))
        desk.changes.append(replace(clock, lost_from=clock.lost(desk.state)))


@dataclass(frozen=True)
class AboutClock(Act):
    clock: Id

    def found(self, desk: Desk) -> Clock:
        if self.clock not in desk.writing.clocks:
            raise Missing("writing.no_clock")
        return desk.writing.clocks[self.clock]


@dataclass(frozen=True)
class EditClock(AboutClock, name="edit_clock"):
    """A tick says how full it is to be, so that one sent twice counts once."""

    filled: Ticks | None = None
    name: Name | None = None
    size: ClockSize | None = None
    secret: bool | None = None
    move: Notes | None = None
    cards_a_tick: Ticks | None = None
    done: bool | None = None
    mission: Diamond | None = None
    no_mission: bool = False

    def run(self, desk: Desk) -> None:
        old, state = self.found(desk), desk.state
        require_text("name", self.name)
        names = ("name", "size", "secret", "move", "cards_a_tick", "done", "mission")
        new = desk.edited(old, self, *names)
        if self.done is not None:
            new = replace(new, ordered_at=None)
        if self.no_mission:
            new = replace(new, mission=None)
        if (new.cards_a_tick, new.mission) != (old.cards_a_tick, old.mission):
            new = replace(new, ticks=old.filled(state), lost_from=new.lost(state))
        if self.filled is not None:
            new = replace(new, ticks=min(self.filled, new.size) - new.by_cards(state))
        if old.line and (new.secret != old.secret or not new.is_full(state)):
            # One that has had its move is being used again, and its filling did happen.
            taken_back, new = [] if old.done else _struck(desk, old), replace(new, line="")
        else:
            taken_back = []
        if new.move != old.move or (old.done and not new.is_full(state)):
            new = replace(new, narrated="")
        desk.changes += [*_told(desk, new), *taken_back]


@dataclass(frozen=True)
class FollowLostCards(Act):
    """Tell of the clocks that Lost cards have filled, and take that back after a correction."""

    def run(self, desk: Desk) -> None:
        for clock in untold(desk.writing, desk.state):
            desk.changes += [*_told(desk, replace(clock, line="")), *_struck(desk, clock)]


@dataclass(frozen=True)
class RestartClocks(Act):
    """Only the server sends it. A mission has begun again, after so many `tries`."""

    aim: Diamond
    tries: int

    def run(self, desk: Desk) -> None:
        for clock in desk.writing.clocks.values():
            if clock.mission == self.aim:
                earlier = (*clock.earlier, EarlierTry(self.tries, **_standing(clock)))
                empty = EarlierTry(self.tries + 1, lost_from=clock.lost(desk.state))
                new = replace(clock, **_standing(empty), earlier=earlier[-_TRIES_KEPT:])
                desk.changes.append(new)


@dataclass(frozen=True)
class ResumeClocks(Act):
    """Only the server sends it. Undo has taken back a mission's start, and left so many `tries`."""

    aim: Diamond
    tries: int

    def run(self, desk: Desk) -> None:
        for clock in desk.writing.clocks.values():
            last = clock.earlier[-1] if clock.earlier else None
            if clock.mission == self.aim and last and last.number == self.tries:
                old = replace(clock, **_standing(last), earlier=clock.earlier[:-1])
                desk.changes += [old, *_struck(desk, clock)]


def _standing(it: Clock | EarlierTry) -> dict[str, Any]:
    return {name: getattr(it, name) for name in _OF_A_TRY}


def untold(writing: Writing, state: State) -> list[Clock]:
    """Those of which the story says one thing and the cards another."""
    clocks = (each for each in writing.clocks.values() if each.cards_a_tick)
    return [each for each in clocks if each.is_full(state) != bool(each.line or each.done)]


def _told(desk: Desk, clock: Clock) -> list[Item]:
    """The clock and, if it has just filled, its line. A secret one's is for the GM alone."""
    if not clock.is_full(desk.state):
        return [replace(clock, done=False)]
    if clock.line or clock.done:
        return [clock]
    gm = desk.state.room.gm
    line = desk.new_entry(clock.name, kind="clock", to=(gm,) if clock.secret else ())
    stands = any(each.id == clock.narrated for _, each in desk.writing.entries)
    return [replace(clock, line=line.id, done=stands), replace(line, seat=gm)]


def _struck(desk: Desk, clock: Clock) -> list[Gone]:
    return [Gone.of(each) for _, each in desk.writing.entries if each.id == clock.line]


@dataclass(frozen=True)
class MakeMove(AboutClock, name="make_move"):
    """Narrate a clock's move, but for its lines that begin `GM:`. The clock leaves the table."""

    def run(self, desk: Desk) -> None:
        clock = self.found(desk)
        aloud, aside, reaction = parts_of(clock.move)
        told = [desk.new_entry(aloud, prepared="story")] if aloud and not clock.done else []
        if not clock.done:
            clock = replace(clock, ordered_at=desk.state.version if aside or reaction else None)
        narrated = told[0].id if told else clock.narrated
        desk.changes += [replace(clock, done=True, narrated=narrated), *told]


@dataclass(frozen=True)
class RemoveClock(AboutClock, name="remove_clock"):
    def run(self, desk: Desk) -> None:
        desk.changes.append(Gone.of(self.found(desk)))
