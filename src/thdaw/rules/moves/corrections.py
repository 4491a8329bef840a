"""The GM's last word on cards and Challenges. Each correction is told to everyone."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated

from ..engine.command import Actor, Move
from ..engine.difficulty import TARGET_FLOOR, difficulty_of
from ..engine.draws import CardStep
from ..engine.fields import Among, Amount, AnyCard, Base, Face, Name, Sentence
from ..engine.game import Game
from ..values.cards import CHARACTER_FACES, Card, Suit, is_face, without
from ..values.challenge import Difficulty, Term
from ..values.copying import replace
from ..values.refusal import Refusal
from ..values.state import PILES, Line, Place, State, Task
from .calling import reveal_defences
from .omens import require_cards
from .turn import fix_difficulty, whose
from .weak_points import follow_card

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
            state.in_crew(self.to)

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
        follow_card(game, card, source)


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
        state.in_crew(self.character)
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


def latest_call(story: Sequence[Line]) -> int:
    """Its version, or 0 once it has left the story's tail. A Help's does not count."""
    calls = (it for it in reversed(story) if it.code.startswith("story.called."))
    return next((it.version for it in calls if it.code != "story.called.help"), 0)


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
    #: Whose it must be, since a Help or the next Reaction can take the table at any moment.
    character: Face | None = None
    #: The version that called it or, for a Help, the Challenge that it helps.
    call: int | None = None

    def check(self, state: State, actor: Actor) -> None:
        challenge, call = state.running, latest_call(state.story)
        if self.character not in (None, challenge.who) or self.call not in (None, call):
            raise Refusal("stale")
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
        game.tell("story.challenge_edited", **whose(new), suit=new.suit, difficulty=value)
        if new.stake and new.stake != old.stake:
            game.tell("story.stake", text=new.stake)
