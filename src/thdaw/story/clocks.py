"""The GM's clocks."""

from dataclasses import dataclass

from thdaw.errors import Missing, Problem
from thdaw.rules.engine.fields import Name, Notes
from thdaw.rules.values.copying import replace

from .acts import Act, Desk, require_text
from .items import Clock, ClockSize, Diamond, Gone, Id, Ticks

MOST_CLOCKS = 100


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
        if self.no_mission:
            new = replace(new, mission=None)
        if (new.cards_a_tick, new.mission) != (old.cards_a_tick, old.mission):
            new = replace(new, ticks=old.filled(state), lost_from=new.lost(state))
        if self.filled is not None:
            new = replace(new, ticks=min(self.filled, new.size) - new.by_cards(state))
        desk.changes.append(new if new.filled(state) == new.size else replace(new, done=False))


@dataclass(frozen=True)
class MakeMove(AboutClock, name="make_move"):
    """Narrate the move that was prepared for a clock, which then leaves the table."""

    def run(self, desk: Desk) -> None:
        clock = self.found(desk)
        desk.changes.append(replace(clock, done=True))
        if clock.move and not clock.done:
            desk.changes.append(desk.new_entry(clock.move))


@dataclass(frozen=True)
class RemoveClock(AboutClock, name="remove_clock"):
    def run(self, desk: Desk) -> None:
        desk.changes.append(Gone.of(self.found(desk)))
