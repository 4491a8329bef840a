"""Claiming a Weak Point, swapping its diamond into the deck, and correcting either."""

from dataclasses import dataclass

from ..engine.agenda import Answer, Step, choice, require_idle
from ..engine.command import Actor, Command, Move, Option
from ..engine.fields import AnyCard, Name, WeakPointCard
from ..engine.game import Game
from ..values.campaign import Campaign, WeakPoint
from ..values.cards import STARTING_DECK, Card, Cards, numbers, without
from ..values.copying import replace
from ..values.phrases import phrase
from ..values.refusal import Refusal
from ..values.state import GM, Place, State, Task


def swappable(campaign: Campaign, out: Cards, diamond: Card | None = None) -> Cards:
    """The number cards that are still in the game and not promised to another diamond."""
    promised = tuple(
        point.swapped_with
        for point in campaign.weak_points
        if point.swapped_with and point.status == "claimed" and point.card != diamond
    )
    return without(numbers(STARTING_DECK), out + promised)


def _require_swappable(state: State, diamond: Card, card: Card) -> None:
    if state.settings.weak_points == "add" and not state.campaign.weak_point(diamond).swapped_with:
        raise Refusal("no_swaps")
    if card not in swappable(state.campaign, state.out, diamond):
        raise Refusal("cannot_swap", card=card)


def claim(game: Game, diamond: Card, swap: Card | None = None) -> None:
    campaign = game.state.campaign
    point = campaign.weak_point(diamond)
    if point.status == "open":
        game.announce("story.weak_point_claimed", point=(diamond, point.name))
    if swap and swap != point.swapped_with and point.status == "claimed":
        game.tell("story.swap_promised", card=diamond, cards=(swap,))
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
        if self.swap:
            _require_swappable(state, self.card, self.swap)
        if self.now:
            require_idle(state)

    def run(self, game: Game, actor: Actor) -> None:
        claim(game, self.card, self.swap)
        if self.now:
            game.then(Task("swap_in", cards=(self.card,)), Task("shuffle"))


class SwapIn(Step):
    id = "swap_in"

    def choices(self, state: State, task: Task) -> list[Option]:
        cards = swappable(state.campaign, state.out, task.cards[0])
        point = state.campaign.weak_point(task.cards[0])
        adds = state.settings.weak_points == "add"
        if adds or point.status != "claimed" or point.swapped_with in cards:
            return []
        return [choice(GM, "card", phrase("option.swap", card=c), cards=(c,)) for c in cards]

    def answer(self, game: Game, task: Task, answer: Answer, who: str) -> None:
        self._swap(game, task.cards[0], answer.cards[0])

    def run(self, game: Game, task: Task) -> None:
        state, diamond = game.state, task.cards[0]
        picked = state.campaign.weak_point(diamond).swapped_with
        cards = swappable(state.campaign, state.out, diamond)
        swaps = state.settings.weak_points == "swap" and picked in cards
        if state.campaign.weak_point(diamond).status == "claimed":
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


@dataclass(frozen=True)
class EditWeakPoint(Command, name="edit_weak_point"):
    """Write on a Weak Point's line. If its diamond is in play, the cards follow the board."""

    card: WeakPointCard
    name: Name | None = None
    discovered: bool | None = None
    swapped_with: AnyCard | None = None
    #: Wipe the claim and the swap.
    unclaim: bool = False

    def check(self, state: State, actor: Actor) -> None:
        point = state.campaign.weak_point(self.card)
        if swap := self._new_swap(point):
            _require_swappable(state, self.card, swap)
        leaving = self.card if self.unclaim else swap
        if point.status == "in_play" and leaving in state.table + state.turned:
            raise Refusal("card_on_table", card=leaving or "")

    def can_be_undone(self, state: State) -> bool:
        point = state.campaign.weak_point(self.card)
        wipes = self.unclaim and (point.status, point.swapped_with) != ("open", None)
        marks = self.discovered not in (None, point.discovered)
        return wipes or marks or bool(self._new_swap(point))

    def run(self, game: Game, actor: Actor) -> None:
        game.write(self.card, self)
        old = game.state.campaign.weak_point(self.card)
        point = replace(old, **self.given("discovered"))
        _record(game, point)
        if point.discovered and not old.discovered:
            game.tell("story.weak_point_discovered", point=(point.card, point.name))
        if self.unclaim:
            _unclaim(game, point, game.state.place_of(point.card))
        elif swap := self._new_swap(point):
            _change_swap(game, point, swap)

    def _new_swap(self, point: WeakPoint) -> Card | None:
        same = self.unclaim or self.swapped_with == point.swapped_with
        return None if same else self.swapped_with


def _record(game: Game, point: WeakPoint) -> None:
    game.update(game.state.campaign.with_weak_point(point))


def _unclaim(game: Game, point: WeakPoint, place: Place) -> None:
    """`place` is where its diamond has been until now."""
    _record(game, replace(point, status="open", swapped_with=None))
    if point.status != "open":
        name = point.name if point.discovered else ""
        game.announce("story.weak_point_unclaimed", point=(point.card, name))
    if point.status == "in_play":
        _exchange(game, point.card, place, "board", point.swapped_with)


def _change_swap(game: Game, point: WeakPoint, swap: Card) -> None:
    _record(game, replace(point, swapped_with=swap))
    if point.status == "in_play" or point.discovered:
        code = "story.swap_corrected" if point.status == "in_play" else "story.swap_promised"
        game.tell(code, card=point.card, cards=(swap,))
    if point.status == "in_play":
        _exchange(game, swap, game.state.place_of(swap), "out", point.swapped_with)


def _exchange(game: Game, leaving: Card, place: Place, to: Place, back: Card | None) -> None:
    """The card that comes `back` takes the other's place in a pile, or else is shuffled in."""
    state, known = game.state, game.state.known_top()
    shuffles = state.real_deck and leaving in state.deck
    if leaving not in state.pile(to):
        game.fetch(leaving, to)
        game.announce("story.card_moved", card=leaving, place_key=f"term.to.{to}")
    # The board of an older log may name a card that never left, or the same one twice.
    kept_out = [it.swapped_with for it in state.campaign.weak_points if it.status == "in_play"]
    if back and back in state.out and back not in kept_out:
        pile = place if place in ("discard", "lost") else "deck"
        game.fetch(back, pile)
        game.announce("story.card_moved", card=back, place_key=f"term.to.{pile}")
        shuffles = shuffles or pile == "deck"
    if shuffles:
        game.shuffle()
        for card in reversed(without(known, (leaving,))):
            game.put_on_top(card)


def follow_card(game: Game, card: Card, source: Place) -> None:
    """The GM has moved a card from `source` by hand. If it is one of a swap, the board follows."""
    for point in game.state.campaign.weak_points:
        if point.status != "in_play":
            continue
        if card == point.card and card in game.state.board:
            _unclaim(game, point, source)
        elif card == point.swapped_with and card not in game.state.out:
            _record(game, replace(point, swapped_with=None))
            game.tell("story.swap_wiped", card=point.card, cards=(card,))
