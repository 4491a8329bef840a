"""The deck's health: what is left of each suit, and where the cards that matter most are."""

from collections import Counter
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import Literal

from thdaw.rules import View
from thdaw.rules.values.cards import (
    ALL_CARDS,
    CHARACTER_FACES,
    DIAMONDS,
    LETTERS,
    SUIT_OF,
    TARGET_CARDS,
    Card,
    Cards,
    is_face,
)

#: A card is `unseen` when it may be in the deck or in a hidden hand. Texts: `odds.place.<place>`.
Place = Literal["deck", "top", "unseen", "table", "hand", "discard", "lost", "board", "out"]


@dataclass(frozen=True)
class Whereabouts:
    card: Card
    place: Place
    holder: Card | None = None


@dataclass(frozen=True)
class SuitHealth:
    suit: str
    #: Its cards that could be drawn before a reshuffle, and how many of those are faces.
    left: int
    faces_left: int
    discarded: int
    lost: int
    #: On the table, or in a hand that this seat can see.
    held: int
    cards: tuple[Whereabouts, ...]


@dataclass(frozen=True)
class DeckHealth:
    suits: tuple[SuitHealth, ...]
    faces: tuple[Whereabouts, ...]
    #: The Weak Points' ten, and a Target's face if the GM has brought it into play.
    diamonds: tuple[Whereabouts, ...]
    #: How many of the cards counted as left are really in hands hidden from this seat.
    hidden: int


_Piles = tuple[tuple[Place, Cards], ...]
_at = cache(Whereabouts)


def deck_health(view: View) -> DeckHealth:
    """It only counts what the seat can already see, so the `odds` setting does not hide it."""
    hidden = len(view.unseen) - view.deck_size
    piles: _Piles = (
        ("unseen" if hidden else "deck", view.unseen),
        ("top", view.known_top),
        ("table", view.turned + (view.challenge.played if view.challenge else ())),
        ("discard", view.discard),
        ("lost", view.lost),
        ("board", view.board),
        ("out", view.out),
    )
    hands = tuple([(face, sheet.hand) for face, sheet in view.sheets.items() if sheet.hand])
    return _health(piles, hands, hidden)


@lru_cache(maxsize=128)
def _health(piles: _Piles, hands: tuple[tuple[Card, Cards], ...], hidden: int) -> DeckHealth:
    """The pages show it to every seat on every move."""
    where = {card: _at(card, place) for place, cards in piles for card in cards}
    where |= {card: _at(card, "hand", face) for face, hand in hands for card in hand}
    cards = [where[c] for c in ALL_CARDS if c not in TARGET_CARDS or where[c].place != "board"]
    by_suit = {
        suit: tuple(each for each in cards if SUIT_OF[each.card] == suit) for suit in LETTERS
    }
    return DeckHealth(
        tuple(_suit_health(suit, members) for suit, members in by_suit.items()),
        tuple(where[face] for face in CHARACTER_FACES),
        by_suit[DIAMONDS],
        hidden,
    )


def _suit_health(suit: str, cards: tuple[Whereabouts, ...]) -> SuitHealth:
    left = [each.card for each in cards if each.place in ("deck", "top", "unseen")]
    count = Counter(each.place for each in cards)
    held = count["hand"] + count["table"]
    faces = sum(map(is_face, left))
    return SuitHealth(suit, len(left), faces, count["discard"], count["lost"], held, cards)
