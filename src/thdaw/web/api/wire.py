"""A view and a story as clients get them. Only what is written here goes out.

These classes share nothing with those of `thdaw.rules`: `views` fills them by the names of their
attributes, and `/openapi.json` describes them. Once released, a field stays as it is.
"""

from typing import Annotated, Any, Literal

from msgspec import Meta, Struct

from thdaw.rules.values.cards import ALL_CARDS, CHARACTER_FACES


def _among(name: str, *values: str) -> Meta:
    return Meta(title=name, extra_json_schema={"enum": list(values)})


Card = Annotated[str, _among("Card", *ALL_CARDS)]
Cards = tuple[Card, ...]
Face = Annotated[str, _among("Face", *CHARACTER_FACES)]
Who = Annotated[str, _among("Who", *CHARACTER_FACES, "gm")]
Suit = Literal["clubs", "hearts", "spades"]
Trigger = Literal["failure", "success"]
Outcome = Literal[
    "triumph", "critical_success", "success", "failure", "compromised", "critical_failure", "folded"
]
Effect = Literal["none", "lower_difficulty", "extra_miss", "fold_bonus", "steal", "cancel_harm"]
Params = dict[str, str | int | tuple[str, ...]]
Command = Annotated[Any, Meta(extra_json_schema={"$ref": "#/components/schemas/Command"})]


class Option(Struct):
    """A command that would be accepted now from `who`."""

    who: Who
    label: str
    command: Command
    warnings: tuple[str, ...]


class Phrase(Struct):
    """A key of the catalogues, with its parameters."""

    code: str
    params: Params


class StoryLine(Struct):
    """`proxy` is the character that the GM was acting for."""

    version: int
    code: str
    params: Params
    proxy: Face | None
    text: str


class Story(Struct):
    lines: tuple[StoryLine, ...]


class You(Struct):
    """`acting` says that the character is one whom the GM acts for."""

    seat: str
    role: Literal["gm", "player", "screen"]
    character: Face | None
    acting: bool


class Player(Struct):
    seat: str
    name: str
    gm: bool
    character: Face | None


class Settings(Struct):
    empty_deck: Literal["shuffle", "ask"]
    between_missions: Literal["all_return", "lost_stays", "hands_kept", "both"]
    compromised_diamonds: Literal["fatal", "miss"]
    help_attempts: Literal["per_challenge", "per_player"]
    weak_points: Literal["swap", "add"]
    healing: Literal["between_missions", "by_hand"]
    harm_effect: Literal["none", "plus_one"]
    lost_faces: Literal["leave", "stay"]
    hands: Literal["open", "secret"]
    odds: Literal["exact", "words", "off"]


class Defence(Struct):
    name: str
    blocks: tuple[Suit, ...]
    standing: bool
    known: bool


class Target(Struct):
    name: str
    fate: Literal["captured", "converted", "eliminated"] | None
    defences: tuple[Defence, ...]


class WeakPoint(Struct):
    card: Card
    name: str
    discovered: bool
    status: Literal["open", "claimed", "in_play"]
    swapped_with: Card | None


class Asset(Struct):
    """A favour or a piece of hidden gear that an ability has left on the board."""

    ability: str
    owner: Face
    text: str
    done: bool
    ends_with_mission: bool


class Rulings(Struct):
    """The group's own word where the table defers to the book. Each may be blank."""

    harm: str
    facing_fate: str
    critical_failure: str
    failed_mission: str
    new_character: str
    ending: str


class OwnAbility(Struct):
    """An ability that the GM wrote for this campaign. With 0 `uses` there is no limit.

    `amount` is that of a `lower_difficulty` or a `fold_bonus`, and a `steal` comes `after` that.
    """

    id: str
    name: str
    text: str
    rank: Literal["any", "J", "Q", "K"]
    uses: int
    per: Literal["mission", "campaign"]
    effect: Effect
    amount: int
    after: Literal["success", "critical_success", "failure", "fold"]


class Campaign(Struct):
    name: str
    setting: str
    genre: str
    origin: str
    notes: str
    gm_notes: str
    ending: str
    limits: str
    compromised: bool
    targets: tuple[Target, ...]
    weak_points: tuple[WeakPoint, ...]
    assets: tuple[Asset, ...]
    ended: bool
    epilogue: str
    rulings: Rulings
    abilities: tuple[OwnAbility, ...]


class Mission(Struct):
    number: int
    name: str
    target: int | None
    weak_point: Card | None
    status: Literal["under_way", "extraction", "won", "lost"]
    extraction_challenges: int


class Character(Struct):
    face: Face
    name: str
    modifiers: dict[Suit, int]
    abilities: tuple[str, ...]
    pronouns: str
    concept: str
    weapon: str
    weapon_concealed: bool
    tool: str
    tool_concealed: bool
    damaged: tuple[Suit, ...]
    advances: tuple[str, ...]
    picks: int
    owed: tuple[str, ...]
    spent: dict[str, int]
    status: Literal["active", "facing_fate", "lost"]
    absent: bool
    seat: str | None
    standby: bool


class Sheet(Struct):
    """`hand` is null where it is hidden from this seat."""

    character: Character
    hand: Cards | None
    hand_size: int
    reserved: Cards
    uses_left: dict[str, int]
    idle_for: int
    warnings: tuple[Phrase, ...]


class TrailPoint(Struct):
    """The size of the piles at a mission's start, or after one of its Challenges."""

    deck: int
    discard: int
    lost: int


class Term(Struct):
    """One part of a difficulty's sum."""

    code: str
    amount: int
    text: str
    personal: bool


class Difficulty(Struct):
    value: int
    terms: tuple[Term, ...]


class Help(Struct):
    who: Face
    suit: Suit | None
    ability: str
    status: Literal["offered", "declined", "accepted", "failed", "succeeded"]


class Preparation(Struct):
    who: Face
    when: Trigger
    plan: str


class Roll(Struct):
    card: Card
    die: int
    kept: bool


class Boost(Struct):
    """A use of one of the campaign's own abilities in this Challenge."""

    ability: str
    effect: Effect
    amount: int


class Challenge(Struct):
    who: Face
    suit: Suit
    base: int
    kind: Literal["action", "help", "prepared", "reaction"]
    stake: str
    target: int | None
    against_target: bool
    assistable: bool
    prepared_for: Trigger | None
    terms: tuple[Term, ...]
    helps: tuple[Help, ...]
    preparations: tuple[Preparation, ...]
    alone_by: str
    held_by: Face | None
    fixed: Difficulty | None
    from_hand: Cards
    outcome: Outcome | None
    played: Cards
    doomed: Cards
    rolls: tuple[Roll, ...]
    out_of_cards: bool
    boosts: tuple[Boost, ...]


class Contest(Struct, array_like=True):
    """The suit, the difficulty, the character, the misses that fail it, and what a diamond is."""

    suit: Suit
    difficulty: int
    face: Face | None
    miss_limit: int
    diamonds: Literal["wild", "fatal", "miss"]


class ChallengeView(Struct):
    """`cards` is all on the table: those `played`, then those `turned` and not yet chosen."""

    facts: Challenge
    cards: Cards
    played: Cards
    turned: Cards
    difficulty: Difficulty
    contest: Contest
    hits: int
    misses: int
    diamonds: int
    fold_bonus: int
    first_draw: str | None


class Result(Struct):
    """A finished Challenge. Cards played that went to neither pile went to a hand."""

    challenge: Challenge
    discarded: Cards
    lost: Cards


class Omen(Struct):
    """A Tempt Fate, or a loose card or die."""

    kind: Literal["tempt_fate", "card", "die"]
    question: str
    good: str
    bad: str
    cards: Cards
    die: int | None
    favourable: bool | None


class Undoable(Struct):
    """What Undo would take back: the `command` of that type, with the `dice` that it rolled."""

    version: int
    showed_something: bool
    depth: int
    command: str
    dice: int


class Tap(Struct):
    """With a real deck, the last move named a card or a die. `doubted`: it was the wrong one."""

    kind: Literal["card", "die"]
    who: Who
    version: int
    doubted: bool


class Figure(Struct):
    """`value` and the fraction `exact` are null where the table's odds are only in words."""

    kind: Literal["chance", "gain", "cards"]
    band: str
    value: float | None
    exact: str | None


class Prospect(Struct):
    """What comes of one choice."""

    win: Figure
    compromised: Figure
    critical_failure: Figure
    cards_lost: Figure


class HelpAdvice(Struct):
    who: Face
    suit: Suit | None
    attempt: Prospect
    difficulty: int
    win_if_helped: Figure
    win: Figure
    adds: Figure


class Advice(Struct):
    """The odds of drawing to the end, of Folding, of playing each card, and with own abilities."""

    outcomes: dict[str, Figure]
    draw: Prospect
    fold: Prospect | None
    cards: dict[str, Prospect]
    better: Card | None
    assumes: tuple[str, ...]
    helps: tuple[HelpAdvice, ...]
    abilities: dict[str, Prospect]


class Common(Struct):
    """The fields that every seat has alike."""

    version: int
    name: str
    step: int
    players: tuple[Player, ...]
    paused: bool
    join_code_shown: bool
    settings: Settings
    real_deck: bool
    can_switch_deck: bool
    free_faces: tuple[Face, ...]
    session: int
    mission: Mission | None
    missions: tuple[Mission, ...]
    epilogue_due: bool
    deck_size: int
    must_name_card: bool
    peeked: tuple[Face, ...]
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
    prompt: str
    waiting: tuple[Who, ...]
    question: str | None
    queued: tuple[Face, ...]
    chores: tuple[str, ...]
    deck_warnings: tuple[str, ...]
    story: tuple[StoryLine, ...]
    tap: Tap | None
    online: tuple[str, ...]


class View(Common):
    """What one seat may see. `undo`, `exposed`, `awardable` and `swappable` are the GM's alone."""

    you: You
    campaign: Campaign
    sheets: dict[str, Sheet]
    unseen: Cards
    known_top: Cards
    options: tuple[Option, ...]
    forms: tuple[Option, ...]
    undo: Undoable | None
    exposed: tuple[Face, ...]
    awardable: Cards
    swappable: Cards
    odds: Advice | None
