"""Just In Case: the first draw is two cards, and the better one is kept."""

from collections.abc import Iterator
from functools import lru_cache

from .pools import KINDS, NO_CARDS, Supply, plus
from .race import Standing, draw_to_the_end
from .weights import Weights, blend


@lru_cache(maxsize=256)
def draw_two_first(standing: Standing, supply: Supply) -> Weights:
    if sum(draws for _, draws in supply) < 2:
        return draw_to_the_end(standing, supply)
    pairs: dict[tuple[int, int, Supply], int] = {}
    for first, ways, after_one in _next_card(supply):
        for second, more_ways, rest in _next_card(after_one):
            pair = (min(first, second), max(first, second), rest)
            pairs[pair] = pairs.get(pair, 0) + ways * more_ways
    branches = []
    for (one, other, rest), ways in pairs.items():
        best = _keeping(standing, one, other, rest)
        # Nothing beats the character's own face, the first kind.
        if one not in (0, other) and (rival := _keeping(standing, other, one, rest)).beats(best):
            best = rival
        branches.append((ways, best))
    return blend(Weights(sum(pairs.values())), branches)


def _keeping(standing: Standing, kept: int, dropped: int, supply: Supply) -> Weights:
    # The other card is discarded at once, so a reshuffle can bring it back.
    discard, size = supply[-1]
    kept_on_top = (plus(NO_CARDS, kept), 1)
    return draw_to_the_end(
        standing, (kept_on_top, *supply[:-1], (plus(discard, dropped), size + 1))
    )


def _next_card(supply: Supply) -> Iterator[tuple[int, int, Supply]]:
    """Each kind that the next card can be, how many such cards there are, and what is left."""
    while not supply[0][1]:
        supply = supply[1:]
    (pool, draws), rest = supply[0], supply[1:] or ((NO_CARDS, 0),)
    for kind in KINDS:
        if pool[kind]:
            yield kind, pool[kind], ((plus(pool, kind, -1), draws - 1), *rest)
