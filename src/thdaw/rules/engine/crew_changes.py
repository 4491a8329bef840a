"""Keeping Undo's history usable when someone joins or leaves the crew, neither of which is play.

Stored logs replay through these, so what they do to a state must not change.
"""

from dataclasses import dataclass

from ..values.cards import Card, in_order, without
from ..values.character import Former
from ..values.copying import replace
from ..values.state import GM, Checkpoint, State, Task
from .events import UNDO_DEPTH, Event

#: The name of a newcomer's abilities at the mission's start, as a move and as a step.
CATCH_UP = "catch_up"
#: The step that takes the place of a question to someone who has left.
LEFT = "left"


@dataclass(frozen=True)
class CatchUpBegun(Event, name="catch_up_begun"):
    """The rest of this command is a move that can be undone, though the arrival is not."""

    def apply(self, state: State) -> State:
        before = replace(state, version=state.version - 1, past=(), story=(), doubted=False)
        past = (*state.past[1 - UNDO_DEPTH :], Checkpoint(CATCH_UP, before))
        told = tuple(line for line in state.story if line.version == state.version)
        return replace(state, past=past, last_move=told, doubted=False)


@dataclass(frozen=True)
class CatchUpOwed(Event, name="catch_up_owed"):
    """Wherever in this mission Undo goes back to, a newcomer's abilities are still to come."""

    face: Card

    def apply(self, state: State) -> State:
        def owing(then: State) -> State:
            if not then.mission or then.began != state.began:
                return then
            agenda = (Task(CATCH_UP, self.face), *then.agenda)
            return replace(then, agenda=agenda, waiting=then.waiting or (self.face,))

        past = tuple(Checkpoint(each.command, owing(each.state)) for each in state.past)
        return replace(state, past=past)


@dataclass(frozen=True)
class CharacterForgotten(Event, name="character_forgotten"):
    """Takes a character out of every state that Undo can go back to. The present is left alone.

    A move that concerned only them drops out of the history. So does all up to a Challenge that
    names them, which can only be one that was cancelled.
    """

    face: Card
    #: They go to standby, and are not deleted.
    standby: bool
    #: Their leaving shuffles the deck, which is not to be laid to the move before it.
    shuffles: bool = False

    def apply(self, state: State) -> State:
        kept: list[Checkpoint] = []
        # Undo tells what a move showed from these totals, so what is passed over is added to them.
        after, shuffles, glimpses = state, int(self.shuffles), 0
        # The lines of each move that is kept, the latest first. The state after it holds them.
        told = []
        for each in reversed(state.past):
            then = each.state
            if self._in_a_challenge(then):
                break
            rest = self._without(then, state)
            nothing_left = _play(rest) == _play(self._without(after, state))
            if nothing_left and _play(then) != _play(after):
                shuffles += after.shuffles - then.shuffles
                glimpses += after.glimpses - then.glimpses
            else:
                rest = replace(rest, shuffles=then.shuffles + shuffles)
                rest = replace(rest, glimpses=then.glimpses + glimpses)
                kept.append(Checkpoint(each.command, rest))
                told.append(after.last_move)
            after = then
        last_move, *earlier = *told, ()
        past = [
            Checkpoint(each.command, replace(each.state, last_move=lines))
            for each, lines in zip(kept, earlier, strict=True)
        ]
        same_move = bool(past) and past[0].state.version == state.past[-1].state.version
        doubted = state.doubted and same_move
        return replace(state, past=tuple(reversed(past)), last_move=last_move, doubted=doubted)

    def _in_a_challenge(self, then: State) -> bool:
        challenges = (then.challenge, then.suspended, *(each.challenge for each in then.recent))
        return any(self.face in each.cast for each in challenges if each)

    def _without(self, then: State, now: State) -> State:
        face, leaver = self.face, now.characters[self.face]
        if self.standby:
            waits = replace(leaver, standby=True, status="active", seat=None)
            then = replace(then, characters=then.characters | {face: waits})
        else:
            then = replace(
                then,
                characters={it: who for it, who in then.characters.items() if it != face},
                acted={it: count for it, count in then.acted.items() if it != face},
                former=(*now.former, Former(face, leaver.name, now.version)),
            )
        assets = tuple(each for each in then.campaign.assets if each.owner != face)
        seen = {card: tuple(it for it in by if it != face) for card, by in then.seen.items()}
        return replace(
            self._not_waiting(then),
            campaign=replace(then.campaign, assets=assets),
            deck=then.deck + then.pile(face) + (then.turned if self._turning(then) else ()),
            turned=() if self._turning(then) else then.turned,
            hands={it: hand for it, hand in then.hands.items() if it != face},
            reserved=without(then.reserved, then.pile(face)),
            seen={card: by for card, by in seen.items() if by},
            highlights=tuple(it for it in then.highlights if face not in it.params.values()),
        )

    def _turning(self, then: State) -> bool:
        return bool(then.agenda) and then.agenda[-1].who == self.face

    def _not_waiting(self, then: State) -> State:
        theirs = [task for task in then.agenda if self.face in (task.who, task.other)]
        agenda = tuple(task for task in then.agenda if task not in theirs)
        waiting = tuple(who for who in then.waiting if who != self.face)
        if not agenda:
            waiting = ()
        elif not waiting or then.agenda[-1] in theirs:
            # Without a question to stop at, Undo would at once play on from here.
            agenda, waiting = (*agenda, Task(LEFT)), (GM,)
        if then.challenge and then.challenge.held_by == self.face:
            then = replace(then, challenge=replace(then.challenge, held_by=None))
        omen = None if any(task.omen for task in theirs) else then.omen
        return replace(then, agenda=agenda, waiting=waiting, omen=omen)


def _play(state: State) -> tuple[object, ...]:
    """What a move can be seen to have changed."""
    piles = state.table, state.turned, state.discard, state.lost, state.board, state.out
    hands = {face: hand for face, hand in state.hands.items() if hand}
    return (
        (in_order(state.deck), piles, hands, state.real_deck, state.dice),
        (state.characters, state.campaign, state.settings, state.session, state.mission),
        (state.challenge, state.suspended, state.agenda, state.recent, state.omen),
    )
