"""A Challenge, from the GM's call to the record of how it ended."""

from dataclasses import dataclass
from typing import Literal

from .campaign import Mission
from .cards import Card, Cards, Suit
from .copying import quickly_made
from .endings import Diamonds, Outcome
from .own_rules import Boost, Effect

Kind = Literal["action", "help", "prepared", "reaction"]
Trigger = Literal["failure", "success"]


@dataclass(frozen=True)
class Term:
    """One part of a difficulty's sum. `code` is its catalogue key, `text` the GM's label."""

    code: str
    amount: int
    text: str = ""
    #: Only personal modifiers can take a Target's Challenge under its floor.
    personal: bool = False


@dataclass(frozen=True)
class Difficulty:
    value: int
    terms: tuple[Term, ...]


@quickly_made
@dataclass(frozen=True)
class Help:
    who: Card
    #: The helper's Challenge, or the ability that lets them do without one.
    suit: Suit | None
    ability: str = ""
    status: Literal["offered", "declined", "accepted", "failed", "succeeded"] = "offered"


@dataclass(frozen=True)
class Preparation:
    who: Card
    when: Trigger
    plan: str = ""


#: A `Roll`'s die where none was rolled, since none could have lost the card.
NO_DIE = 0


@dataclass(frozen=True)
class Roll:
    card: Card
    die: int
    kept: bool


@dataclass(frozen=True)
class Use:
    who: Card
    ability: str


@quickly_made
@dataclass(frozen=True)
class Challenge:
    who: Card
    suit: Suit
    base: int
    kind: Kind = "action"
    stake: str = ""
    #: The Target that this is the finishing Challenge against.
    target: int | None = None
    against_target: bool = False
    assistable: bool = True
    prepared_for: Trigger | None = None
    #: The GM's adjustments, Help and abilities.
    terms: tuple[Term, ...] = ()
    helps: tuple[Help, ...] = ()
    preparations: tuple[Preparation, ...] = ()
    #: The ability that was used on the understanding that nobody helps.
    alone_by: str = ""
    #: The bystander who has asked the table to wait.
    held_by: Card | None = None
    #: Set by the first card.
    fixed: Difficulty | None = None
    from_hand: Cards = ()
    outcome: Outcome | None = None
    #: The table as it was at the ending, and those of its cards that are bound for Lost.
    played: Cards = ()
    doomed: Cards = ()
    rolls: tuple[Roll, ...] = ()
    out_of_cards: bool = False
    #: What a diamond was worth at the ending, which may itself have changed that.
    diamonds: Diamonds | None = None
    #: The cards that an ability took as the price of the ending. They are no hits and no misses.
    paid: Cards = ()

    #: The rest is what its ending brought about, for the GM to take back. First, whether it is
    #: what made the group Compromised: `None` before the ending, and in logs that did not say.
    compromised: bool | None = None
    #: The cards that abilities have since taken into a hand, and the uses that they spent.
    taken: Cards = ()
    uses: tuple[Use, ...] = ()
    #: It gave its Target their fate, and the mission stood like this until then.
    felled: bool = False
    mission: Mission | None = None
    #: The defence that it aims at, as its Target's card, a space and its name; and whether it fell.
    defence: str = ""
    tore_down: bool = False
    #: The GM's own mark for what they had prepared.
    obstacle: str = ""
    #: What stands in the way, and what the character does about it.
    facing: str = ""
    deed: str = ""
    boosts: tuple[Boost, ...] = ()

    def boost(self, effect: Effect) -> int:
        return sum([each.amount for each in self.boosts if each.effect == effect])

    @property
    def stake_is_a_plan(self) -> bool:
        """It is what its player prepared, unless the GM has set it by an approach."""
        return bool(self.prepared_for) and not self.deed

    @property
    def participants(self) -> Cards:
        """Those who share the consequences."""
        tried = (each.who for each in self.helps if each.status in ("failed", "succeeded"))
        return (self.who, *tried)

    @property
    def cast(self) -> Cards:
        """Everyone that it names."""
        named: tuple[Help | Preparation | Use, ...] = (*self.helps, *self.preparations, *self.uses)
        return (self.who, *[each.who for each in named])


@dataclass(frozen=True)
class Result:
    """A finished Challenge. Cards played that went to neither pile went to a hand."""

    challenge: Challenge
    discarded: Cards
    lost: Cards


OracleAnswer = Literal["yes_and", "yes", "yes_but", "no_but", "no", "no_and"]


@dataclass(frozen=True)
class Omen:
    """A Tempt Fate, or a loose card or die."""

    kind: Literal["tempt_fate", "card", "die"]
    question: str = ""
    good: str = ""
    bad: str = ""
    cards: Cards = ()
    die: int | None = None
    favourable: bool | None = None
    #: The oracle's, if the die was rolled for that.
    answer: Literal["", OracleAnswer] = ""
