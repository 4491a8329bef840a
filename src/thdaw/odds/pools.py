"""Cards as the odds see them: how many there are of each kind that matters to one Challenge."""

from collections.abc import Sequence
from functools import cache, lru_cache
from operator import itemgetter

from thdaw.rules.values.cards import ALL_CARDS, DIAMONDS, SUIT_OF, VALUE, Card

#: How many there are of: the character's own face, other faces of the suit, number cards of the
#: suit, number diamonds, diamond faces, and cards of the two other suits.
Pool = tuple[int, int, int, int, int, int]

#: Cards in random order, and how many can be drawn from them. That is fewer than all of them
#: where hidden hands hold the rest.
Pile = tuple[Pool, int]

#: The piles in the order that they will be drawn from. A known top card is a pile of one, and
#: the last pile is always the discard pile, even if it is empty.
Supply = tuple[Pile, ...]

NO_CARDS: Pool = (0, 0, 0, 0, 0, 0)
KINDS = OWN_FACE, FACE, HIT, DIAMOND, DIAMOND_FACE, MISS = range(6)

#: A set of cards is a sum of these. It is counted with one `&` a kind, and makes a cheap key.
BIT: dict[Card, int] = {card: 1 << position for position, card in enumerate(ALL_CARDS)}


def bits_of(cards: Sequence[Card]) -> int:
    if len(cards) < 2:
        return BIT[cards[0]] if cards else 0
    bits: int = sum(itemgetter(*cards)(BIT))
    return bits


_NUMBERS = bits_of([*VALUE])
_DIAMONDS = bits_of([card for card in ALL_CARDS if SUIT_OF[card] == DIAMONDS])


@cache
def _kinds(suit: str, face: Card | None) -> tuple[int, ...]:
    suited = bits_of([card for card in ALL_CARDS if SUIT_OF[card] == suit])
    own = BIT[face] & suited if face else 0
    return (
        own,
        suited & ~_NUMBERS & ~own,
        suited & _NUMBERS,
        _DIAMONDS & _NUMBERS,
        _DIAMONDS & ~_NUMBERS,
        bits_of(ALL_CARDS) & ~suited & ~_DIAMONDS,
    )


@lru_cache(maxsize=1024)
def pile_of(cards: int, suit: str, face: Card | None, draws: int) -> Pile:
    own, faces, hits, diamonds, diamond_faces, misses = _kinds(suit, face)
    pool = (
        (cards & own).bit_count(),
        (cards & faces).bit_count(),
        (cards & hits).bit_count(),
        (cards & diamonds).bit_count(),
        (cards & diamond_faces).bit_count(),
        (cards & misses).bit_count(),
    )
    return pool, draws


@lru_cache(maxsize=1024)
def plus(pool: Pool, kind: int, count: int = 1) -> Pool:
    counts = list(pool)
    counts[kind] += count
    own, faces, hits, diamonds, diamond_faces, misses = counts
    return own, faces, hits, diamonds, diamond_faces, misses
