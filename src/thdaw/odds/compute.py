"""From real cards to the odds of a Challenge."""

from collections.abc import Iterable
from fractions import Fraction
from typing import NamedTuple

from thdaw.rules.values.cards import DIE_SIDES, VALUE, Card, Cards
from thdaw.rules.values.endings import Contest, Outcome, tally

from .just_in_case import draw_two_first
from .pools import BIT, Supply, bits_of, pile_of
from .race import draw_to_the_end
from .weights import Weights, certain

#: The difficulties that tables of odds show.
USUAL_DIFFICULTIES = range(1, 9)


class DeckKnowledge(NamedTuple):
    """What somebody knows of the cards that could yet be drawn. Sets are `bits_of` the cards."""

    #: The deck below its known top, together with any hands that are hidden.
    unseen: int
    #: How many of the unseen cards are in the deck.
    depth: int
    discard: int = 0
    #: The deck's known top cards, the topmost first.
    top: Cards = ()

    def discarding(self, card: Card) -> "DeckKnowledge":
        return self._replace(discard=self.discard | BIT[card])


def knowledge_of(unseen: Cards, deck_size: int, known_top: Cards, discard: Cards) -> DeckKnowledge:
    """From the fields of a view that have these names."""
    below = bits_of(unseen) & ~bits_of(known_top) if known_top else bits_of(unseen)
    return DeckKnowledge(below, deck_size - len(known_top), bits_of(discard), known_top)


def compute(
    contest: Contest, table: Cards, deck: DeckKnowledge, two_first: bool = False, up_to: int = 0
) -> Weights:
    """The odds when drawing to the end. `two_first` is Just In Case.

    `up_to` changes no result: it makes the other difficulties as far as that one cheap to ask for.
    """
    suit, needed, face, misses_left, diamonds_are = contest
    diamonds = 0
    if table:
        hits, misses, diamonds, outcome = tally(table, contest)
        if outcome:
            return certain(outcome)
        needed, misses_left, two_first = needed - hits, misses_left - misses, False
    unseen, depth, discard, top = deck
    supply: Supply = (
        pile_of(unseen, suit, face, depth),
        pile_of(discard, suit, face, discard.bit_count()),
    )
    if top:
        supply = (*[pile_of(BIT[card], suit, face, 1) for card in top], *supply)
    standing = (needed, misses_left, diamonds, diamonds_are)
    if two_first:
        return draw_two_first(standing, supply, up_to)
    return draw_to_the_end(standing, supply, up_to)


def better_card(contest: Contest, pair: Cards, deck: DeckKnowledge) -> Card:
    """Which of Just In Case's two cards to keep: a face that wins, or the one with better odds."""
    first, second = pair
    for ending in (Outcome.TRIUMPH, Outcome.CRITICAL_SUCCESS):
        for card in pair:
            if tally((card,), contest).outcome is ending:
                return card
    with_first = compute(contest, (first,), deck.discarding(second))
    with_second = compute(contest, (second,), deck.discarding(first))
    return second if with_second.beats(with_first) else first


def losing_rolls(cards: Iterable[Card], bonus: int = 0) -> int:
    """Over all these cards, how many sides of the die would lose one in a Fold."""
    return sum([max(DIE_SIDES - VALUE[card] - bonus, 0) for card in cards if card in VALUE])


def fold_loss(cards: Iterable[Card], bonus: int = 0) -> Fraction:
    """The mean number of these cards that a Fold would lose."""
    return Fraction(losing_rolls(cards, bonus), DIE_SIDES)
