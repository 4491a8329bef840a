"""The 52 cards. A card is its notation: `AH`, `10C`, `QS`."""

from collections.abc import Iterable
from enum import StrEnum

Card = str
Cards = tuple[Card, ...]


class Suit(StrEnum):
    """A suit that a Challenge can be in. Diamonds are wild, so they are not one."""

    CLUBS = "clubs"
    HEARTS = "hearts"
    SPADES = "spades"


SUITS = tuple(Suit)
CLUBS, HEARTS, SPADES = SUITS
DIAMONDS = "diamonds"

RANKS = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K")
LETTERS: dict[str, str] = {CLUBS: "C", HEARTS: "H", SPADES: "S", DIAMONDS: "D"}
SYMBOLS: dict[str, str] = {CLUBS: "♣", HEARTS: "♥", SPADES: "♠", DIAMONDS: "♦"}

SUIT_OF: dict[Card, str] = {
    rank + letter: suit for suit, letter in LETTERS.items() for rank in RANKS
}
ALL_CARDS: Cards = tuple(SUIT_OF)
STARTING_DECK: Cards = ALL_CARDS[:39]
WEAK_POINT_CARDS: Cards = ALL_CARDS[39:49]
TARGET_CARDS: Cards = ALL_CARDS[49:]
STARTING_BOARD: Cards = WEAK_POINT_CARDS + TARGET_CARDS

#: The number cards, with what each is worth against the die.
VALUE: dict[Card, int] = {
    rank + letter: value for letter in "CHSD" for value, rank in enumerate(RANKS[:10], 1)
}
CHARACTER_FACES: Cards = tuple(card for card in STARTING_DECK if card not in VALUE)
DIE_SIDES = 10

_POSITION = {card: position for position, card in enumerate(ALL_CARDS)}


def is_face(card: Card) -> bool:
    return card not in VALUE


def is_diamond(card: Card) -> bool:
    return card[-1] == "D"


def rank_of(card: Card) -> str:
    return card[:-1]


def numbers(cards: Iterable[Card]) -> Cards:
    return tuple([card for card in cards if card in VALUE])


def without(cards: Iterable[Card], gone: Cards) -> Cards:
    return tuple([card for card in cards if card not in gone])


def in_order(cards: Iterable[Card]) -> Cards:
    """By suit and rank: an order that tells nothing about where the cards lay."""
    return tuple(sorted(cards, key=_POSITION.__getitem__))


def pretty(card: Card) -> str:
    return rank_of(card) + SYMBOLS[SUIT_OF[card]]
