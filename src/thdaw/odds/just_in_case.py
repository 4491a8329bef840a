"""Just In Case: the first draw is two cards, and the better one is kept."""

from functools import lru_cache

from .pools import DIAMOND, DIAMOND_FACE, FACE, HIT, KINDS, NO_CARDS, OWN_FACE, Supply, plus
from .race import Standing, draw_to_the_end
from .weights import Weights, blend

_TRIUMPH, _CRITICAL = Weights(1, triumph=1), Weights(1, critical_success=1)
_SUCCESS, _FATAL = Weights(1, success=1), Weights(1, critical_failure=1)
# Ten number cards and two diamonds.
_MOST_HITS = 12


@lru_cache(maxsize=256)
def draw_two_first(standing: Standing, supply: Supply, up_to: int = 0) -> Weights:
    """`standing` is that of a Challenge with no card yet."""
    if sum([draws for _, draws in supply]) < 2:
        return draw_to_the_end(standing, supply)
    up_to = max(up_to, min(standing[0], _MOST_HITS))
    branches = []
    for (one, other, rest), ways in _pairs(supply).items():
        # A face that wins is kept without a second thought.
        if one == OWN_FACE:
            best = _TRIUMPH
        elif one == FACE or (DIAMOND_FACE in (one, other) and standing[3] == "wild"):
            best = _CRITICAL
        else:
            best = _keeping(standing, one, other, rest, up_to)
            if one != other:
                rival = _keeping(standing, other, one, rest, up_to)
                best = rival if rival.beats(best) else best
        branches.append((ways, best))
    return blend(Weights(sum([ways for ways, _ in branches])), branches, turned=1)


def _keeping(standing: Standing, kept: int, dropped: int, supply: Supply, up_to: int) -> Weights:
    needed, misses_left, _, diamonds_are = standing
    diamonds = int(kept in (DIAMOND, DIAMOND_FACE))
    if diamonds and diamonds_are == "fatal":
        return _FATAL
    hit = kept == HIT or (kept == DIAMOND and diamonds_are == "wild")
    if hit and needed == 1:
        return _SUCCESS
    # The other card is discarded at once, so a reshuffle can bring it back.
    discard, size = supply[-1]
    supply = (*supply[:-1], (plus(discard, dropped), size + 1))
    standing = (needed - hit, misses_left - (not hit), diamonds, diamonds_are)
    return draw_to_the_end(standing, supply, up_to)


@lru_cache(maxsize=64)
def _pairs(supply: Supply) -> dict[tuple[int, int, Supply], int]:
    """The ways to turn each two kinds of card, the lower kind first, by what they leave."""
    pairs: dict[tuple[int, int, Supply], int] = {}
    for first, ways, after_one in _next_card(supply):
        for second, more_ways, rest in _next_card(after_one):
            pair = (first, second, rest) if first < second else (second, first, rest)
            pairs[pair] = pairs.get(pair, 0) + ways * more_ways
    return pairs


def _next_card(supply: Supply) -> list[tuple[int, int, Supply]]:
    """Each kind that the next card can be, how many such cards there are, and what is left."""
    while not supply[0][1]:
        supply = supply[1:]
    (pool, draws), rest = supply[0], supply[1:] or ((NO_CARDS, 0),)
    return [
        (kind, pool[kind], ((plus(pool, kind, -1), draws - 1), *rest))
        for kind in KINDS
        if pool[kind]
    ]
