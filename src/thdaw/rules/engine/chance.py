"""Where shuffles and dice come from."""

import random
from collections.abc import Iterable
from typing import Protocol

from ..values.cards import DIE_SIDES, Card, Cards, without


class Chance(Protocol):
    def shuffled(self, cards: Cards) -> Cards: ...

    def roll(self) -> int: ...


class RandomChance:
    """The system's secure generator or, given a seed, a repeatable one."""

    def __init__(self, seed: int | str | None = None) -> None:
        self.random = random.SystemRandom() if seed is None else random.Random(seed)

    def shuffled(self, cards: Cards) -> Cards:
        order = list(cards)
        self.random.shuffle(order)
        return tuple(order)

    def roll(self) -> int:
        return self.random.randrange(DIE_SIDES) + 1


class StackedChance(RandomChance):
    """Every shuffle leaves `top` on top, as far as it holds those cards; `dice` come first."""

    def __init__(
        self, top: Iterable[Card] = (), dice: Iterable[int] = (), seed: int | None = None
    ) -> None:
        super().__init__(seed)
        self.top = tuple(top)
        self.dice = list(dice)

    def shuffled(self, cards: Cards) -> Cards:
        top = tuple(card for card in self.top if card in cards)
        return top + super().shuffled(without(cards, top))

    def roll(self) -> int:
        return self.dice.pop(0) if self.dice else super().roll()
