"""A character's sheet."""

from dataclasses import dataclass, field
from typing import Literal

from .cards import SUIT_OF, SUITS, Card, Suit

BEST_MODIFIER, WORST_MODIFIER = -2, 2

Status = Literal["active", "facing_fate", "lost"]


@dataclass(frozen=True)
class Character:
    face: Card
    name: str
    modifiers: dict[Suit, int]
    abilities: tuple[str, ...] = ()
    pronouns: str = ""
    concept: str = ""
    weapon: str = ""
    weapon_concealed: bool = False
    tool: str = ""
    tool_concealed: bool = False
    damaged: tuple[Suit, ...] = ()
    #: The modifier advances taken, with repeats.
    advances: tuple[str, ...] = ()
    #: Advances earned and not yet chosen.
    picks: int = 0
    #: An ability's id for each choice that taking it has left to make.
    owed: tuple[str, ...] = ()
    spent: dict[str, int] = field(default_factory=dict)
    status: Status = "active"
    absent: bool = False
    seat: str | None = None
    #: Ready to be played, and no part of the crew until then.
    standby: bool = False
    #: They came from standby, and go back there if they were taken by mistake.
    ready_made: bool = False

    @property
    def present(self) -> bool:
        return self.status != "lost" and not self.absent and not self.standby


@dataclass(frozen=True)
class Former:
    """Someone who was deleted or replaced, and whom the story before `until` still names."""

    face: Card
    name: str
    until: int


def held_since(former: tuple[Former, ...], face: Card) -> int:
    """The version that tells a face's present character from the earlier ones."""
    return max((each.until for each in former if each.face == face), default=0)


def starting_modifiers(face: Card, weak_suit: Suit) -> dict[Suit, int]:
    return {suit: (suit == weak_suit) - (suit == SUIT_OF[face]) for suit in SUITS}
