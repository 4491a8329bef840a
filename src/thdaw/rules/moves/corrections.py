"""The GM's last word on cards and Challenges. Each correction is told to everyone."""

from dataclasses import dataclass
from typing import Annotated

from ..engine.command import Actor, Move
from ..engine.difficulty import TARGET_FLOOR, difficulty_of
from ..engine.draws import CardStep
from ..engine.events import MissionChanged, OmenWithdrawn, ResultAmended
from ..engine.fields import Among, Amount, AnyCard, Base, Face, Name, Sentence
from ..engine.game import Game
from ..values.cards import CHARACTER_FACES, Card, Suit, is_face, without
from ..values.challenge import Difficulty, Result, Term
from ..values.copying import replace
from ..values.endings import FAILURES, SUCCESSES, Outcome
from ..values.refusal import Refusal
from ..values.state import PILES, Place, State, Task
from .aftermath import drop_challenge, end_challenge, record_fate
from .board import set_fate
from .calling import reveal_defences
from .omens import require_cards
from .turn import fix_difficulty

Destination = Annotated[
    Place, Among((*without(PILES, ("turned",)), *CHARACTER_FACES), "unknown_place")
]


@dataclass(frozen=True)
class MoveCard(Move, name="move_card"):
    """Move a card from wherever it is to a pile, or to the hand of the face in `to`."""

    card: AnyCard
    to: Destination
    #: A card put in the deck is shuffled in unless it goes on top.
    on_top: bool = False

    def check(self, state: State, actor: Actor) -> None:
        if self.to == "table" and state.challenge is None:
            raise Refusal("no_challenge")
        if self.to not in PILES:
            state.living(self.to)

    def run(self, game: Game, actor: Actor) -> None:
        card, to = self.card, self.to
        source = game.state.place_of(card)
        if to == "table":
            fix_difficulty(game)
        game.fetch(card, to)
        searched = source == "deck" and game.state.real_deck
        if searched or (to == "deck" and not self.on_top):
            game.shuffle()
        if to == "deck" and self.on_top:
            game.put_on_top(card)
        if to in PILES:
            place = "top" if to == "deck" and self.on_top else to
            game.announce("story.card_moved", card=card, place_key=f"term.to.{place}")
        else:
            game.announce("story.card_handed", card=card, who=to)


def awardable(state: State) -> tuple[Card, ...]:
    """The table's cards or, once they have gone to their piles, the last Challenge's."""
    last = state.recent[-1].challenge.played if state.recent else ()
    return state.table or tuple(card for card in last if card in state.discard + state.lost)


@dataclass(frozen=True)
class AwardCard(Move, name="award_card"):
    """Let a character Steal a card from the table or, with no `card`, the deck's top one."""

    character: Face
    card: AnyCard | None = None
    #: A face is a sure critical success, so awarding a known one takes this.
    confirm: bool = False

    def check(self, state: State, actor: Actor) -> None:
        state.living(self.character)
        if self.card is None:
            require_cards(state, 1)
        elif self.card not in awardable(state):
            raise Refusal("not_on_table", card=self.card)
        for card in (self.card,) if self.card else state.known_top()[:1]:
            if is_face(card) and not self.confirm:
                raise Refusal("confirm_face", card=card)

    def run(self, game: Game, actor: Actor) -> None:
        if self.card is None:
            game.then(Task("award", other=self.character))
        else:
            game.fetch(self.card, self.character)
            game.announce("story.awarded", who=self.character, card=self.card)


class Award(CardStep):
    id = "award"

    def got(self, game: Game, task: Task, card: Card) -> None:
        if game.state.characters[task.other].status == "lost":
            return
        game.move((card,), "deck", task.other)
        if game.state.hands_are_secret:
            game.announce("story.awarded_unseen", who=task.other)
        else:
            game.announce("story.awarded", who=task.other, card=card)


@dataclass(frozen=True)
class EditChallenge(Move, name="edit_challenge"):
    """Change the running Challenge, even after its first card."""

    suit: Suit | None = None
    difficulty: Base | None = None
    adjustment: Amount = 0
    adjustment_label: Name = ""
    stake: Sentence | None = None
    against_target: bool | None = None
    allow_assist: bool | None = None

    def check(self, state: State, actor: Actor) -> None:
        challenge = state.running
        if challenge.target is not None and (self.difficulty or TARGET_FLOOR) < TARGET_FLOOR:
            raise Refusal("target_base", least=TARGET_FLOOR)
        if self.allow_assist and challenge.kind == "help":
            raise Refusal("help_unassisted")

    def run(self, game: Game, actor: Actor) -> None:
        old = game.state.running
        new = replace(old, base=self.difficulty or old.base, fixed=None)
        new = replace(new, **self.given("suit", "stake", "against_target"))
        if new.suit != old.suit:
            # What an ability did to one suit's modifier says nothing about another's.
            new = replace(new, terms=tuple(term for term in new.terms if not term.personal))
        if self.allow_assist is not None:
            new = replace(new, assistable=self.allow_assist)
        if self.adjustment:
            term = Term("term.sum.adjustment", self.adjustment, self.adjustment_label)
            new = replace(new, terms=(*new.terms, term))
        game.update(new)
        fixed: Difficulty | None = old.fixed
        if (new.suit, new.base, new.terms) != (old.suit, old.base, old.terms):
            reveal_defences(game)
            fixed = fixed and difficulty_of(game.state, new)
        game.update(replace(new, fixed=fixed))
        value = difficulty_of(game.state, game.state.running).value
        game.tell("story.challenge_edited", who=new.who, suit=new.suit, difficulty=value)


@dataclass(frozen=True)
class SetOutcome(Move, name="set_outcome"):
    """End the running Challenge this way, or amend the one that has just finished."""

    outcome: Outcome

    def check(self, state: State, actor: Actor) -> None:
        if state.challenge is None and not state.recent:
            raise Refusal("no_challenge")

    def run(self, game: Game, actor: Actor) -> None:
        outcome = Outcome(self.outcome)
        if game.state.challenge:
            game.tell("story.outcome_set")
            fix_difficulty(game)
            end_challenge(game, outcome)
        else:
            self._amend(game, game.state.recent[-1], outcome)

    def _amend(self, game: Game, old: Result, outcome: Outcome) -> None:
        """Its cards change pile with it. Abilities and prepared actions are not asked again."""
        discarded, lost = old.discarded, old.lost
        if outcome in FAILURES:
            moving = tuple(card for card in discarded if card in game.state.discard)
            game.move(moving, "discard", "lost")
            discarded, lost = without(discarded, moving), lost + moving
        elif outcome in SUCCESSES:
            moving = tuple(card for card in lost if card in game.state.lost)
            game.move(moving, "lost", "discard")
            discarded, lost = discarded + moving, without(lost, moving)
        was, challenge = old.challenge.outcome, replace(old.challenge, outcome=outcome)
        game.emit(ResultAmended(Result(challenge, discarded, lost)))
        game.tell("story.outcome_amended", who=challenge.who, outcome=outcome)
        if Outcome.COMPROMISED in (was, outcome):
            game.update(replace(game.state.campaign, compromised=outcome is Outcome.COMPROMISED))
        if was not in SUCCESSES:
            record_fate(game, challenge)
        elif outcome not in SUCCESSES and challenge.target is not None:
            set_fate(game, challenge.target, "none")
            if mission := game.state.mission:
                game.emit(MissionChanged(replace(mission, status="under_way")))


@dataclass(frozen=True)
class Cancel(Move, name="cancel"):
    """Drop the running Challenge, discarding its cards, or else whatever the table waits for."""

    def check(self, state: State, actor: Actor) -> None:
        if not state.agenda:
            raise Refusal("nothing_asked")

    def run(self, game: Game, actor: Actor) -> None:
        if game.state.challenge:
            game.announce("story.cancelled", who=game.state.running.who)
            drop_challenge(game)
            return
        game.tell("story.step_cancelled")
        game.move(game.state.turned, "turned", "discard")
        while (task := game.agenda.pop()).name == "turn_up":
            pass
        if task.omen:
            game.emit(OmenWithdrawn())
