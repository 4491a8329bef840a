"""Claiming a Weak Point, and swapping its diamond into the deck."""

from dataclasses import dataclass

from ..engine.agenda import Answer, Step, choice, require_idle
from ..engine.command import Actor, Move, Option
from ..engine.fields import AnyCard, WeakPointCard
from ..engine.game import Game
from ..values.cards import STARTING_DECK, Card, Cards, numbers, without
from ..values.copying import replace
from ..values.phrases import phrase
from ..values.refusal import Refusal
from ..values.state import GM, State, Task


def swappable(state: State, diamond: Card | None = None) -> Cards:
    """The number cards that are still in the game and not promised to another diamond."""
    promised = tuple(
        point.swapped_with
        for point in state.campaign.weak_points
        if point.swapped_with and point.status == "claimed" and point.card != diamond
    )
    return without(numbers(STARTING_DECK), state.out + promised)


def claim(game: Game, diamond: Card, swap: Card | None = None) -> None:
    campaign = game.state.campaign
    point = campaign.weak_point(diamond)
    if point.status == "open":
        game.announce("story.weak_point_claimed", point=(diamond, point.name))
    point = replace(
        point, status="claimed", discovered=True, swapped_with=swap or point.swapped_with
    )
    game.update(campaign.with_weak_point(point))


@dataclass(frozen=True)
class ClaimWeakPoint(Move, name="claim_weak_point"):
    """Its diamond joins the deck `now`, or at the next mission. `swap` may be picked then."""

    card: WeakPointCard
    swap: AnyCard | None = None
    now: bool = False

    def check(self, state: State, actor: Actor) -> None:
        if state.campaign.weak_point(self.card).status == "in_play":
            raise Refusal("already_claimed", card=self.card)
        if self.swap and state.settings.weak_points == "add":
            raise Refusal("no_swaps")
        if self.swap and self.swap not in swappable(state, self.card):
            raise Refusal("cannot_swap", card=self.swap)
        if self.now:
            require_idle(state)

    def run(self, game: Game, actor: Actor) -> None:
        claim(game, self.card, self.swap)
        if self.now:
            game.then(Task("swap_in", cards=(self.card,)), Task("shuffle"))


class SwapIn(Step):
    id = "swap_in"

    def choices(self, state: State, task: Task) -> list[Option]:
        cards = swappable(state, task.cards[0])
        picked = state.campaign.weak_point(task.cards[0]).swapped_with
        if state.settings.weak_points == "add" or picked in cards:
            return []
        return [choice(GM, "card", phrase("option.swap", card=c), cards=(c,)) for c in cards]

    def answer(self, game: Game, task: Task, answer: Answer, who: str) -> None:
        self._swap(game, task.cards[0], answer.cards[0])

    def run(self, game: Game, task: Task) -> None:
        state, diamond = game.state, task.cards[0]
        picked = state.campaign.weak_point(diamond).swapped_with
        swaps = state.settings.weak_points == "swap" and picked in swappable(state, diamond)
        self._swap(game, diamond, picked if swaps else None)

    def _swap(self, game: Game, diamond: Card, leaving: Card | None) -> None:
        campaign = game.state.campaign
        point = replace(campaign.weak_point(diamond), status="in_play", swapped_with=leaving)
        game.update(campaign.with_weak_point(point))
        if diamond not in game.state.deck:
            game.fetch(diamond, "deck")
        if leaving:
            game.fetch(leaving, "out")
            game.tell("story.swapped_in", card=diamond, cards=(leaving,))
        else:
            game.tell("story.added_in", card=diamond)
