"""The chance of the good answer when Tempting Fate."""

from collections import Counter
from fractions import Fraction
from functools import lru_cache

from thdaw.rules import View
from thdaw.rules.cards import SUIT_OF, Cards
from thdaw.rules.moves.omens import TEMPT_FATE_CARDS, is_favourable

from .figures import Figure, figure


def tempt_fate(view: View) -> Figure | None:
    """`None` when the `odds` setting is off, or there are not three cards to turn."""
    # With a real deck the three are named one at a time, and the chance moves with each.
    turned = view.turned if view.omen and view.omen.kind == "tempt_fate" else ()
    enough = len(turned) + view.deck_size + len(view.discard) >= TEMPT_FATE_CARDS
    if view.settings.odds == "off" or not enough:
        return None
    unseen = tuple([card for card in view.unseen if card not in view.known_top])
    depth = view.deck_size - len(view.known_top)
    chance = _chance((*turned, *view.known_top)[:TEMPT_FATE_CARDS], unseen, depth, view.discard)
    return figure("chance", chance.numerator, chance.denominator, view.settings.odds == "exact")


@lru_cache(maxsize=256)
def _chance(known: Cards, unseen: Cards, depth: int, discard: Cards) -> Fraction:
    # Only suits matter, so one card stands for each.
    example = {SUIT_OF[card]: card for card in unseen + discard}

    def good(turned: Cards, pile: Counter[str], left: int) -> Fraction:
        if len(turned) == TEMPT_FATE_CARDS:
            return Fraction(is_favourable(turned))
        if not left:
            pile, left = Counter(SUIT_OF[card] for card in discard), len(discard)
        ways = [
            count * good((*turned, example[suit]), pile - Counter([suit]), left - 1)
            for suit, count in pile.items()
        ]
        return Fraction(sum(ways), pile.total())

    return good(known, Counter(SUIT_OF[card] for card in unseen), depth)
