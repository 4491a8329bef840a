"""The odds the slow way: every card, one at a time, judged by the rules' own `tally`."""

from collections import Counter
from fractions import Fraction
from itertools import combinations

from thdaw.rules.values.endings import FAILURES, failure_of, tally

OUTCOMES = ("triumph", "critical_success", "success", "failure", "compromised", "critical_failure")


def enumerate_odds(contest, deck, discard=(), drawn=(), top=(), hidden=0, two_first=False):
    """Each outcome's chance, and under `lost` the mean number of cards lost."""
    # The player chooses between two cards without knowing which cards are in hidden hands.
    piles = (tuple(top), frozenset(deck), len(deck) - hidden, frozenset(discard))
    if two_first and not drawn and len(top) + piles[2] + len(discard) >= 2:
        odds = _mean(
            _mean(
                _keep_the_better(contest, first, second, rest) for second, rest in _draws(after_one)
            )
            for first, after_one in _draws(piles)
        )
    else:
        odds = _play(contest, tuple(drawn), piles)
    return {name: Fraction(odds[name]) for name in (*OUTCOMES, "lost")}


def enumerate_hands(contest, deck, discard, hidden):
    """Deal every possible hidden hand, and average the odds of the real decks that are left."""
    decks = combinations(deck, len(deck) - hidden)
    odds = _mean(enumerate_odds(contest, each, discard) for each in decks)
    return {name: Fraction(odds[name]) for name in (*OUTCOMES, "lost")}


class Odds(Counter):
    def merit(self):
        won = self["triumph"] + self["critical_success"] + self["success"]
        danger = self["compromised"] + self["critical_failure"]
        return won, -danger, self["triumph"], self["critical_success"], -self["lost"]


def _keep_the_better(contest, first, second, piles):
    ways = []
    for kept, dropped in ((first, second), (second, first)):
        odds = _play(contest, (kept,), (*piles[:3], piles[3] | {dropped}))
        by_a_face = tally((kept,), contest).outcome in ("triumph", "critical_success")
        ways.append(((by_a_face, *odds.merit()), odds))
    return max(ways, key=lambda way: way[0])[1]


def _draws(piles):
    top, unseen, depth, discard = piles
    if top:
        return [(top[0], (top[1:], unseen, depth, discard))]
    if not depth:
        unseen, depth, discard = discard, len(discard), frozenset()
    return [(card, ((), unseen - {card}, depth - 1, discard)) for card in unseen]


def _play(contest, table, piles, memo=None):
    memo = {} if memo is None else memo
    count = tally(table, contest)
    draws = _draws(piles)
    if count.outcome or not draws:
        outcome = count.outcome or failure_of(contest, count.diamonds)
        return Odds({outcome.value: 1, "lost": len(table) if outcome in FAILURES else 0})
    played = frozenset(table)
    if played not in memo:
        memo[played] = _mean(_play(contest, (*table, card), rest, memo) for card, rest in draws)
    return memo[played]


def _mean(cases):
    cases = list(cases)
    names = {name for case in cases for name in case}
    return Odds({name: Fraction(sum(case[name] for case in cases), len(cases)) for name in names})
