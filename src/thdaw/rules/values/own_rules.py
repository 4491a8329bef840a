"""What a group adds to the game for one campaign."""

from dataclasses import dataclass, fields
from typing import Literal


@dataclass(frozen=True)
class Rulings:
    """The group's word at each place where we defer to the book. A blank one leaves ours."""

    harm: str = ""
    facing_fate: str = ""
    critical_failure: str = ""
    failed_mission: str = ""
    new_character: str = ""
    ending: str = ""


RULING_TOPICS = tuple(each.name for each in fields(Rulings))

Rank = Literal["any", "J", "Q", "K"]
Per = Literal["mission", "campaign"]
Effect = Literal["none", "lower_difficulty", "extra_miss", "fold_bonus", "steal", "cancel_harm"]
After = Literal["success", "critical_success", "failure", "fold"]

MOST_ABILITIES, MOST_USES, GREATEST_AMOUNT = 60, 9, 3
#: The effects that have an `amount`.
MEASURED = ("lower_difficulty", "fold_bonus")


@dataclass(frozen=True)
class OwnAbility:
    """An ability as the GM wrote it. `abilities/own.py` plays it."""

    id: str
    name: str
    text: str = ""
    rank: Rank = "any"
    #: With 0 there is no limit.
    uses: int = 0
    per: Per = "mission"
    effect: Effect = "none"
    amount: int = 1
    #: The outcome that lets a `steal` happen.
    after: After = "success"

    def suits_rank(self, rank: str) -> bool:
        return self.rank in ("any", rank)


def own_id(number: int) -> str:
    return f"own-{number}"


@dataclass(frozen=True)
class Boost:
    """A use of an own ability in one Challenge. It stands whatever then becomes of the ability."""

    ability: str
    effect: Effect
    amount: int
