"""Reading cards and suits as people type them."""

import re
from collections.abc import Iterable

from .cards import CLUBS, HEARTS, SPADES, SUIT_OF, Card, Cards, Suit
from .refusal import Malformed

_PLAIN = str.maketrans("♣♧♥♡❤♠♤♦♢", "CCHHHSSDD", "\ufe0e\ufe0f\ufeff")
_RANK_ALIASES = {"T": "10", "1": "A"}
_SUIT_WORDS = {
    word: suit
    for suit, words in (
        (CLUBS, "C CLUB CLUBS FIORI"),
        (HEARTS, "H HEART HEARTS CUORI"),
        (SPADES, "S SPADE SPADES PICCHE"),
    )
    for word in words.split()
}


def parse_card(text: str) -> Card:
    plain = str(text).translate(_PLAIN).strip().upper()
    card = _RANK_ALIASES.get(plain[:-1], plain[:-1]) + plain[-1:]
    if card not in SUIT_OF:
        raise Malformed("unknown_card", text=str(text))
    return card


def parse_cards(given: str | Iterable[str]) -> Cards:
    """Read a list of cards, or one text that holds them. No card may come twice."""
    words = re.findall(r"[^\s,;]+", given) if isinstance(given, str) else given
    cards = tuple(parse_card(word) for word in words)
    refuse_repeats(cards)
    return cards


def refuse_repeats(cards: Iterable[Card]) -> None:
    met: set[Card] = set()
    for card in cards:
        if card in met:
            raise Malformed("repeated_card", text=card)
        met.add(card)


def parse_suit(text: str) -> Suit:
    word = str(text).translate(_PLAIN).strip().upper()
    if word in _SUIT_WORDS:
        return _SUIT_WORDS[word]
    if word in ("D", "DIAMOND", "DIAMONDS", "QUADRI"):
        raise Malformed("diamonds_are_wild")
    raise Malformed("unknown_suit", text=str(text))
