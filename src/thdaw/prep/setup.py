"""What a campaign starts from: everything that a GM prepares, and nothing that play changes."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from thdaw.rules.cards import Card, Suit


@dataclass(frozen=True)
class DefenceSetup:
    name: str
    blocks: tuple[Suit, ...]


@dataclass(frozen=True)
class TargetSetup:
    card: Card
    name: str = ""
    defences: tuple[DefenceSetup, ...] = ()


@dataclass(frozen=True)
class WeakPointSetup:
    card: Card
    name: str = ""


@dataclass(frozen=True)
class Setup:
    name: str
    setting: str = ""
    genre: str = ""
    targets: tuple[TargetSetup, ...] = ()
    weak_points: tuple[WeakPointSetup, ...] = ()
    house_rules: Mapping[str, str] = field(default_factory=dict)
