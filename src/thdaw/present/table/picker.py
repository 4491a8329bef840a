"""With a real deck: saying which card came up."""

from collections.abc import Mapping
from typing import NamedTuple

from thdaw.rules import Card, Command
from thdaw.rules.values.cards import LETTERS, RANKS, numbers

from ..controls import written


class PickerSuit(NamedTuple):
    suit: str
    #: Each card of the suit with its command, or with none if it cannot have come up.
    cards: tuple[tuple[Card, str], ...]


class Picker(NamedTuple):
    """Every card has a place of its own, whichever are left."""

    suits: tuple[PickerSuit, ...]
    acting_as: Card


def picker_of(commands: Mapping[Card, Command], acting_as: Card, faces: bool = True) -> Picker:
    suits = []
    for suit, letter in LETTERS.items():
        cards = [rank + letter for rank in RANKS]
        cards = cards if faces else list(numbers(tuple(cards)))
        row = [(card, written(commands[card]) if card in commands else "") for card in cards]
        suits.append(PickerSuit(suit, tuple(row) if commands.keys() & cards else ()))
    return Picker(tuple(suits), acting_as)
