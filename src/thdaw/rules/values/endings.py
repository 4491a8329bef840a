"""How the cards on the table end a Challenge."""

from collections.abc import Iterable
from enum import StrEnum
from typing import Literal, NamedTuple

from .cards import DIAMONDS, SUIT_OF, VALUE, Card


class Outcome(StrEnum):
    TRIUMPH = "triumph"
    CRITICAL_SUCCESS = "critical_success"
    SUCCESS = "success"
    FAILURE = "failure"
    COMPROMISED = "compromised"
    CRITICAL_FAILURE = "critical_failure"
    FOLDED = "folded"


SUCCESSES = frozenset({Outcome.TRIUMPH, Outcome.CRITICAL_SUCCESS, Outcome.SUCCESS})
FAILURES = frozenset({Outcome.FAILURE, Outcome.COMPROMISED, Outcome.CRITICAL_FAILURE})
MISS_LIMIT = 4
DIAMOND_LIMIT = 3

#: A diamond is `wild` until the group is Compromised. After that it is `fatal`, or a `miss`
#: that makes a failure critical.
Diamonds = Literal["wild", "fatal", "miss"]


class Contest(NamedTuple):
    """All that decides what a card means in one Challenge."""

    suit: str
    difficulty: int
    face: Card | None = None
    miss_limit: int = MISS_LIMIT
    diamonds: Diamonds = "wild"


class Tally(NamedTuple):
    hits: int
    misses: int
    diamonds: int
    outcome: Outcome | None


def is_hit(card: Card, contest: Contest) -> bool:
    suit = SUIT_OF[card]
    return suit == contest.suit or (suit == DIAMONDS and contest.diamonds == "wild")


def failure_of(contest: Contest, diamonds: int) -> Outcome:
    """The failure that too many misses, or having no card left to draw, brings."""
    critical = diamonds and contest.diamonds == "miss"
    return Outcome.CRITICAL_FAILURE if critical else Outcome.FAILURE


def tally(cards: Iterable[Card], contest: Contest) -> Tally:
    """Count the cards in the order played, as far as the first ending."""
    wanted, difficulty, own_face, miss_limit, diamonds_are = contest
    hits = misses = diamonds = 0
    for card in cards:
        suit = SUIT_OF[card]
        if suit == DIAMONDS:
            diamonds += 1
            if diamonds_are == "fatal":
                return Tally(hits, misses, diamonds, Outcome.CRITICAL_FAILURE)
            if diamonds_are == "wild":
                if diamonds == DIAMOND_LIMIT:
                    return Tally(hits + 1, misses, diamonds, Outcome.COMPROMISED)
                suit = wanted
        if suit == wanted:
            hits += 1
            if card not in VALUE:
                best = Outcome.TRIUMPH if card == own_face else Outcome.CRITICAL_SUCCESS
                return Tally(hits, misses, diamonds, best)
            if hits >= difficulty:
                return Tally(hits, misses, diamonds, Outcome.SUCCESS)
        else:
            misses += 1
            if misses >= miss_limit:
                return Tally(hits, misses, diamonds, failure_of(contest, diamonds))
    return Tally(hits, misses, diamonds, None)
