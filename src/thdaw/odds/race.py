"""Drawing to the end: a race between hits, misses and diamonds, summed in closed form.

While a Challenge is unfinished, the order of its cards does not matter. So each unfinished set
of cards is counted with binomials, and multiplied by the cards that would end it next.
"""

from collections.abc import Iterator
from functools import lru_cache
from math import comb, factorial, perm
from operator import add, mul

from thdaw.rules.values.endings import DIAMOND_LIMIT, Diamonds

from .pools import Pile, Supply
from .weights import Weights, blend

#: How a Challenge stands: the hits that it still needs, the misses that would end it, the
#: diamonds on the table, and what a diamond does.
Standing = tuple[int, int, int, Diamonds]


def draw_to_the_end(standing: Standing, supply: Supply, up_to: int = 0) -> Weights:
    """`up_to` says that other numbers of hits needed, as far as this, will be asked for too.

    The sums for each extend those for one less, so they are worked out in one pass.
    """
    needed, misses_left, diamonds, diamonds_are = standing
    if not supply:
        if diamonds and diamonds_are == "miss":
            return Weights(1, critical_failure=1)
        return Weights(1, failure=1)
    pile = supply[0]
    pool, draws = pile
    if not draws:
        return draw_to_the_end(standing, supply[1:], up_to)
    # One more hit than the pile could give is as far out of reach as any number more.
    reach = pool[2] + DIAMOND_LIMIT
    rung = needed if needed < reach else reach
    rungs = up_to if rung < up_to else rung
    ended = _endings(pile, misses_left, diamonds, diamonds_are, rungs)[rung - 1]
    if draws > rung + misses_left - 2:
        return ended
    return _into_the_next_pile(ended, standing, supply, max(up_to, rung))


def _into_the_next_pile(ended: Weights, standing: Standing, supply: Supply, up_to: int) -> Weights:
    rest = supply[1:]
    branches = [
        (share, draw_to_the_end(later, rest, up_to))
        for share, later in _unfinished(supply[0], standing)
    ]
    return blend(ended, branches, turned=supply[0][1])


@lru_cache(maxsize=1024)
def _endings(
    pile: Pile, misses_left: int, diamonds: int, diamonds_are: Diamonds, rungs: int
) -> list[Weights]:
    """The endings that come within this pile, for each number of hits needed up to `rungs`."""
    (own, faces, hits, wilds, wild_faces, misses), draws = pile
    size = own + faces + hits + wilds + wild_faces + misses
    plain_misses = misses
    if diamonds_are == "miss":
        plain_misses = 0 if diamonds else misses
        misses, wilds, wild_faces = misses + wilds + wild_faces, 0, 0
    spare = DIAMOND_LIMIT - 1 - diamonds if diamonds_are == "wild" else 0

    total, orders, lengths = _orders(size, draws, rungs + misses_left - 1)
    miss_sets = [comb(misses, count) for count in range(misses_left)]
    last_misses = misses_left * comb(misses, misses_left)
    last_plain_misses = misses_left * comb(plain_misses, misses_left)
    hit_sets, on_the_brink = _hit_sets(hits, wilds, spare, rungs)
    deadly = wilds - spare + wild_faces

    endings = []
    # Each is the weight of unfinished sets so far, to be multiplied by the cards that end them.
    unfinished = brink = one_miss_left = spent = 0
    for count in range(rungs):
        length = count + misses_left
        with_misses = sum(map(mul, miss_sets, orders[count:length]))
        unfinished += hit_sets[count] * with_misses
        failing = hit_sets[count] * orders[length - 1]
        one_miss_left += failing
        spent += failing * last_misses * length
        if sets := on_the_brink[count]:
            brink += sets * with_misses
            spent += sets * deadly * sum(map(mul, miss_sets, lengths[count:length]))
        by_diamond = brink * deadly
        by_misses = one_miss_left * last_misses
        failure = one_miss_left * last_plain_misses
        compromised = by_diamond if diamonds_are == "wild" else 0
        endings.append(
            Weights(
                total,
                unfinished * own,
                unfinished * faces + (unfinished - brink) * wild_faces,
                # Any card of a winning set could have been its last.
                hit_sets[count + 1] * (count + 1) * with_misses,
                failure,
                compromised,
                by_diamond - compromised + by_misses - failure,
                spent,
            )
        )
    return endings


@lru_cache(maxsize=256)
def _orders(size: int, draws: int, longest: int) -> tuple[int, list[int], list[int]]:
    """Count the ways to deal the top of a pile.

    Gives all of them; by `n`, those that begin with `n` given cards in any order and then one
    more given card; and those times `n + 1`.
    """
    depth = min(draws, longest)
    orders = [factorial(n) * perm(size - n - 1, depth - n - 1) for n in range(depth)]
    orders += [0] * (longest - depth)
    return perm(size, depth), orders, list(map(mul, orders, range(1, longest + 1)))


@lru_cache(maxsize=256)
def _hit_sets(hits: int, wilds: int, spare: int, most: int) -> tuple[list[int], list[int]]:
    """By size: the sets of hits with at most `spare` diamonds, and with exactly that many."""
    sets = brink = suited = [comb(hits, count) for count in range(most + 1)]
    for diamonds in range(1, spare + 1):
        ways = comb(wilds, diamonds)
        brink = [0] * diamonds + [ways * each for each in suited]
        sets = list(map(add, sets, brink))
    return sets, brink


def _unfinished(pile: Pile, standing: Standing) -> Iterator[tuple[int, Standing]]:
    """The ways to draw a whole pile with no ending, and how the Challenge then stands."""
    (_, _, hits, wilds, wild_faces, misses), draws = pile
    needed, misses_left, diamonds, diamonds_are = standing
    orders = factorial(draws)
    for missed in range(max(draws - needed + 1, 0), min(misses_left, draws + 1)):
        hit = draws - missed
        still, left = needed - hit, misses_left - missed
        plain = comb(misses, missed) * orders
        if diamonds_are == "wild":
            for wild in range(min(DIAMOND_LIMIT - diamonds, hit + 1)):
                if ways := plain * comb(hits, hit - wild) * comb(wilds, wild):
                    yield ways, (still, left, diamonds + wild, diamonds_are)
        elif suited := comb(hits, hit):
            if plain:
                yield suited * plain, (still, left, diamonds, diamonds_are)
            stained = comb(misses + wilds + wild_faces, missed) * orders - plain
            if stained and diamonds_are == "miss":
                yield suited * stained, (still, left, 1, diamonds_are)
