"""The campaign sheet, and the missions played on it."""

from dataclasses import dataclass, field
from typing import Literal

from .cards import CLUBS, HEARTS, SPADES, TARGET_CARDS, WEAK_POINT_CARDS, Card, Suit, pretty
from .copying import replace
from .own_rules import OwnAbility, Rulings

Fate = Literal["captured", "converted", "eliminated"]
FATE_OF: dict[Suit, Fate] = {CLUBS: "captured", HEARTS: "converted", SPADES: "eliminated"}


@dataclass(frozen=True)
class Defence:
    name: str
    blocks: tuple[Suit, ...]
    standing: bool = True
    known: bool = False


@dataclass(frozen=True)
class Target:
    name: str = ""
    fate: Fate | None = None
    defences: tuple[Defence, ...] = ()

    def in_the_way(self, approach: Suit) -> tuple[Defence, ...]:
        return tuple(each for each in self.defences if each.standing and approach in each.blocks)


@dataclass(frozen=True)
class WeakPoint:
    card: Card
    name: str = ""
    discovered: bool = False
    #: A `claimed` diamond waits for the next mission, and is then `in_play`.
    status: Literal["open", "claimed", "in_play"] = "open"
    swapped_with: Card | None = None


@dataclass(frozen=True)
class Asset:
    """A favour or a piece of hidden gear that an ability has left on the board."""

    ability: str
    owner: Card
    text: str = ""
    #: The favour has been called in, or the gear found.
    done: bool = False
    ends_with_mission: bool = False


@dataclass(frozen=True)
class Campaign:
    name: str = ""
    setting: str = ""
    #: Which suggestion tables fit the setting, and the ready-made campaign it began as, if any.
    genre: str = ""
    origin: str = ""
    notes: str = ""
    gm_notes: str = ""
    limits: str = ""
    compromised: bool = False
    targets: tuple[Target, ...] = (Target(),) * 3
    weak_points: tuple[WeakPoint, ...] = tuple(WeakPoint(card) for card in WEAK_POINT_CARDS)
    assets: tuple[Asset, ...] = ()
    ended: bool = False
    epilogue: str = ""
    rulings: Rulings = field(default_factory=Rulings)
    #: The GM is also the player, and is kept from what has yet to come up.
    solo: bool = False
    abilities: tuple[OwnAbility, ...] = ()
    #: The GM's secret, which is offered as the epilogue once all three Targets have fallen.
    ending: str = ""

    def own_ability(self, id: str) -> OwnAbility | None:
        for each in self.abilities:
            if each.id == id:
                return each
        return None

    def target_name(self, index: int) -> str:
        """Until a Target is named, their card stands for them."""
        return self.targets[index].name or pretty(TARGET_CARDS[index])

    def weak_point(self, card: Card) -> WeakPoint:
        return self.weak_points[WEAK_POINT_CARDS.index(card)]

    def with_weak_point(self, point: WeakPoint) -> "Campaign":
        points = tuple(point if old.card == point.card else old for old in self.weak_points)
        return replace(self, weak_points=points)

    def with_target(self, index: int, target: Target) -> "Campaign":
        return replace(self, targets=(*self.targets[:index], target, *self.targets[index + 1 :]))


@dataclass(frozen=True)
class Mission:
    number: int
    name: str = ""
    target: int | None = None
    weak_point: Card | None = None
    status: Literal["under_way", "extraction", "won", "lost"] = "under_way"
    #: Challenges played since the Extraction began.
    extraction_challenges: int = 0
    #: `State.ever_lost` as it began.
    lost_before: int = 0

    @property
    def aim(self) -> Card | None:
        return self.weak_point if self.target is None else TARGET_CARDS[self.target]
