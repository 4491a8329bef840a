"""The chance of the good answer when Tempting Fate."""

from functools import lru_cache

from thdaw.rules import View
from thdaw.rules.moves.omens import TEMPT_FATE_CARDS, is_favourable
from thdaw.rules.values.cards import LETTERS, RANKS, Cards

from .compute import knowledge_of
from .figures import Figure, figure
from .pools import bits_of

# Only suits matter, so each one's ace stands for all of its cards.
_ACES = [f"A{letter}" for letter in LETTERS.values()]
_SUITS = [bits_of([rank + letter for rank in RANKS]) for letter in LETTERS.values()]


def tempt_fate(view: View) -> Figure | None:
    """`None` when the `odds` setting is off, or there are not three cards to turn."""
    # With a real deck the three are named one at a time, and the chance moves with each.
    turned = view.turned if view.omen and view.omen.kind == "tempt_fate" else ()
    enough = len(turned) + view.deck_size + len(view.discard) >= TEMPT_FATE_CARDS
    if view.settings.odds == "off" or not enough:
        return None
    known = (*turned, *view.known_top)[:TEMPT_FATE_CARDS]
    deck = knowledge_of(view.unseen, view.deck_size, view.known_top, view.discard)
    piles = _by_suit(deck.unseen), deck.depth, _by_suit(deck.discard)
    good, total = _ways(tuple(sorted(f"A{card[-1]}" for card in known)), *piles)
    return figure("chance", good, total, view.settings.odds == "exact")


def _by_suit(cards: int) -> tuple[int, ...]:
    return tuple([(cards & suit).bit_count() for suit in _SUITS])


@lru_cache(maxsize=1024)
def _ways(
    turned: Cards, pile: tuple[int, ...], depth: int, discard: tuple[int, ...]
) -> tuple[int, int]:
    """The ways to turn the rest that give the good answer, and all of them."""
    if len(turned) == TEMPT_FATE_CARDS:
        return is_favourable(turned), 1
    if not depth:
        pile, depth = discard, sum(discard)
    good = total = 0
    for suit, count in enumerate(pile):
        if count:
            rest = (*pile[:suit], count - 1, *pile[suit + 1 :])
            won, ways = _ways(tuple(sorted((*turned, _ACES[suit]))), rest, depth - 1, discard)
            good, total = good + count * won, total + count * ways
    return good, total
