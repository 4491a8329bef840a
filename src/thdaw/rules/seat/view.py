"""What a seat may see."""

from dataclasses import dataclass, field
from typing import Literal

from ..engine.command import Option
from ..values.campaign import Campaign, Mission
from ..values.cards import Card, Cards
from ..values.challenge import Challenge, Difficulty, Omen, Result
from ..values.character import Character, Former
from ..values.copying import quickly_made
from ..values.endings import Contest, Outcome
from ..values.phrases import Phrase
from ..values.settings import Settings
from ..values.state import GM, Line, SeatRequest, Tap, TrailPoint


@dataclass(frozen=True)
class You:
    seat: str
    role: Literal["gm", "player", "screen"]
    character: Card | None
    #: The character is one that the GM acts for, not their own.
    acting: bool


@dataclass(frozen=True)
class Player:
    seat: str
    name: str
    gm: bool
    character: Card | None


@quickly_made
@dataclass(frozen=True)
class Sheet:
    character: Character
    #: `None` where the hand is hidden from this seat.
    hand: Cards | None
    hand_size: int
    reserved: Cards
    uses_left: dict[str, int]
    #: Challenges finished since this character took part in one.
    idle_for: int
    warnings: tuple[Phrase, ...]


@quickly_made
@dataclass(frozen=True)
class ChallengeView:
    facts: Challenge
    #: Every card on the table: those `played`, then those `turned` and not yet chosen between.
    cards: Cards
    played: Cards
    turned: Cards
    difficulty: Difficulty
    contest: Contest
    hits: int
    misses: int
    diamonds: int
    fold_bonus: int
    #: The ability that will change the first draw, while that is still to come.
    first_draw: str | None


@quickly_made
@dataclass(frozen=True)
class Undoable:
    """What Undo would take back."""

    version: int
    showed_something: bool
    depth: int
    #: The command's `type`, the lines that it told, and how many dice it rolled.
    command: str = ""
    lines: tuple[Line, ...] = ()
    dice: int = 0
    showed_cards: bool = False
    #: The text that names it.
    move_key: str = ""
    #: A real deck was shuffled in it, so nobody can put the old order back.
    order_is_gone: bool = False


@quickly_made
@dataclass(frozen=True)
class View:
    name: str
    version: int
    step: int
    you: You
    players: tuple[Player, ...]
    paused: bool
    join_code_shown: bool
    settings: Settings
    real_deck: bool
    can_switch_deck: bool
    campaign: Campaign
    sheets: dict[Card, Sheet]
    free_faces: Cards
    session: int
    mission: Mission | None
    missions: tuple[Mission, ...]
    epilogue_due: bool

    deck_size: int
    #: The deck and the hands hidden from this seat as one pool, by suit and rank.
    unseen: Cards
    #: Those of `unseen` that this seat knows to lie on top, the top one first.
    known_top: Cards
    #: With a real deck, the next draw has to be told which card came up.
    must_name_card: bool
    #: The characters who have looked at the top card, where not everyone knows it.
    peeked: Cards
    discard: Cards
    lost: Cards
    board: Cards
    out: Cards
    turned: Cards
    trail: tuple[TrailPoint, ...]
    played: int

    challenge: ChallengeView | None
    suspended: ChallengeView | None
    recent: tuple[Result, ...]
    omen: Omen | None
    #: The name of the step that the table waits on, whom it waits for, and what it asks.
    prompt: str
    waiting: tuple[str, ...]
    question: Phrase | None
    #: Who faces a Reaction after this one, in order.
    queued: Cards
    options: tuple[Option, ...]
    forms: tuple[Option, ...]
    chores: tuple[Phrase, ...]
    #: What turning or shuffling the deck outside a Challenge would spoil.
    deck_warnings: tuple[Phrase, ...]
    story: tuple[Line, ...]

    #: These five are the GM's alone. `others` is what they could do for each other character,
    #: less any option that would show a secret.
    others: tuple[Option, ...] = ()
    undo: Undoable | None = None
    exposed: Cards = ()
    awardable: Cards = ()
    swappable: Cards = ()

    #: For every seat, and as in `State` and `Seating`.
    highlights: tuple[Line, ...] = ()
    stakes: tuple[str, ...] = ()
    invitations: int = 0
    #: The GM's alone. Some may have expired.
    requests: tuple[SeatRequest, ...] = ()
    #: For every seat.
    tap: Tap | None = None
    can_amend: bool = False
    #: For every seat, and as in `State` and `Seating`.
    ever_lost: int = 0
    faced: tuple[str, ...] = ()
    fared: Outcome | None = None
    notes_amended: int = 0
    opened: int = 0
    #: Those of `sheets`. Unlike them it outlasts a Challenge, and so does what is made from it.
    characters: dict[Card, Character] = field(default_factory=dict)
    #: The GM's alone.
    can_amend_help: bool = False
    #: For every seat: the characters who have taken part in a Challenge.
    veterans: Cards = ()
    failed: tuple[str, ...] = ()
    #: For every seat, and as in `State`.
    former: tuple[Former, ...] = ()
    had_a_turn: dict[Card, int] = field(default_factory=dict)

    @property
    def awaited(self) -> tuple[str, ...]:
        """Those of `waiting` or, while a tap is said to be wrong, the GM."""
        return (GM,) if self.tap and self.tap.doubted else self.waiting
