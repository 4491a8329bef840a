"""What claiming a Weak Point does to the odds."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from thdaw.rules import Malformed, Refusal, View
from thdaw.rules.engine.difficulty import diamonds_are
from thdaw.rules.values.cards import (
    STARTING_DECK,
    SUIT_OF,
    SUITS,
    VALUE,
    WEAK_POINT_CARDS,
    Card,
    Suit,
    numbers,
    without,
)
from thdaw.rules.values.endings import Contest

from .compute import DeckKnowledge
from .figures import Prospect
from .grids import fresh_prospect
from .pools import BIT, bits_of


@dataclass(frozen=True)
class Change:
    suit: Suit
    difficulty: int
    before: Prospect
    after: Prospect


@dataclass(frozen=True)
class Claim:
    diamond: Card
    #: The card that is taken to leave the game for it.
    swap: Card | None
    changes: tuple[Change, ...]
    assumes: tuple[str, ...]


def weak_point_effect(
    view: View,
    diamond: Card,
    swap: Card | None = None,
    *,
    now: bool = False,
    difficulties: Sequence[int] = (2, 4, 6),
) -> Claim | None:
    """The next mission's deck, or `now` today's, without this diamond and with it.

    `None` when the `odds` setting is off, or the diamond is in play already.
    """
    if diamond not in WEAK_POINT_CARDS:
        raise Malformed("not_a_weak_point", text=diamond)
    if swap and swap not in numbers(STARTING_DECK):
        raise Refusal("cannot_swap", card=swap)
    point = view.campaign.weak_point(diamond)
    if view.settings.odds == "off" or point.status == "in_play":
        return None
    swaps = view.settings.weak_points == "swap"
    before = _todays(view) if now else _next_missions(view)
    gone = list(view.out)
    for other in view.campaign.weak_points:
        if other.status == "claimed" and other is not point:
            leaving = (other.swapped_with or cheapest_swap(gone)) if swaps else None
            gone += [leaving] if leaving else []
            before = before if now else _swapped(before, other.card, leaving)
    swap = (swap or point.swapped_with or cheapest_swap(gone)) if swaps else None
    after = _swapped(before, diamond, swap)

    exact, diamonds = view.settings.odds == "exact", diamonds_are(view.campaign, view.settings)
    changes = []
    for suit in SUITS:
        for difficulty in difficulties:
            contest = Contest(suit, difficulty, diamonds=diamonds)
            both = [fresh_prospect(contest, deck, False, exact) for deck in (before, after)]
            changes.append(Change(suit, difficulty, *both))
    assumes = ("draws_to_the_end", "no_abilities", "shuffled_now" if now else "next_mission")
    return Claim(diamond, swap, tuple(changes), assumes)


def cheapest_swap(gone: Iterable[Card]) -> Card | None:
    """The lowest card of the longest suit: a Fold would be likeliest to lose it anyway."""
    left = without(numbers(STARTING_DECK), tuple(gone))
    suits = [SUIT_OF[card] for card in left]
    return min(left, key=lambda card: (-suits.count(SUIT_OF[card]), VALUE[card]), default=None)


def _todays(view: View) -> DeckKnowledge:
    return DeckKnowledge(bits_of(view.unseen), view.deck_size, bits_of(view.discard))


def _next_missions(view: View) -> DeckKnowledge:
    rule = view.settings.between_missions
    back = view.discard + (view.challenge.played if view.challenge else ()) + view.turned
    if rule not in ("lost_stays", "both"):
        back += view.lost
    depth = view.deck_size
    if rule not in ("hands_kept", "both"):
        back += tuple(card for sheet in view.sheets.values() for card in sheet.hand or ())
        depth = len(view.unseen)
    return DeckKnowledge(bits_of(view.unseen + back), depth + len(back))


def _swapped(deck: DeckKnowledge, diamond: Card, leaving: Card | None) -> DeckKnowledge:
    out = BIT[leaving] if leaving else 0
    unseen = deck.unseen & ~out | BIT[diamond]
    depth = deck.depth + unseen.bit_count() - deck.unseen.bit_count()
    return DeckKnowledge(unseen, max(depth, 0), deck.discard & ~out & ~BIT[diamond])
