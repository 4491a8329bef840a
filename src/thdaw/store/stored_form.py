"""Events, and the values in them, as they are written in the log and in exported files.

These classes are the format, and share nothing with those of `thdaw.rules`. `codec` copies
between the two by the names of their attributes, and `tests/store/test_stored_form.py` fails
while they differ.

- **To add an optional field**, add the same line at the end of its class here, with a default.
  The default is what the field means in everything that was stored without it.
- **To add an event**, add a class with its name as the `tag`.
- **To rename an attribute in the rules**, keep its stored name: `new: int = field(name="old")`.
- **Any other change** to what is written is a new version, which needs a step in `upgrades`.
"""

from typing import Literal

from msgspec import Struct, field

from .strict_json import StrictStruct

Card = str
Cards = tuple[Card, ...]
Suit = Literal["clubs", "hearts", "spades"]
Trigger = Literal["failure", "success"]
Outcome = Literal[
    "triumph", "critical_success", "success", "failure", "compromised", "critical_failure", "folded"
]
Effect = Literal["none", "lower_difficulty", "extra_miss", "fold_bonus", "steal", "cancel_harm"]
Params = dict[str, str | int | tuple[str, ...]]


def _cards(ranks: str, suits: str) -> Cards:
    return tuple(rank + suit for suit in suits for rank in ranks.split())


_NUMBERS = "A 2 3 4 5 6 7 8 9 10"


class Phrase(StrictStruct):
    code: str
    params: Params = field(default_factory=dict)


class Line(StrictStruct):
    version: int
    code: str
    params: Params = field(default_factory=dict)
    proxy: Card | None = None


class Term(StrictStruct):
    code: str
    amount: int
    text: str = ""
    personal: bool = False


class Difficulty(StrictStruct):
    value: int
    terms: tuple[Term, ...]


class Help(StrictStruct):
    who: Card
    suit: Suit | None
    ability: str = ""
    status: Literal["offered", "declined", "accepted", "failed", "succeeded"] = "offered"


class Preparation(StrictStruct):
    who: Card
    when: Trigger
    plan: str = ""


class Roll(StrictStruct):
    card: Card
    die: int
    kept: bool


class Use(StrictStruct):
    who: Card
    ability: str


class Mission(StrictStruct):
    number: int
    name: str = ""
    target: int | None = None
    weak_point: Card | None = None
    status: Literal["under_way", "extraction", "won", "lost"] = "under_way"
    extraction_challenges: int = 0
    lost_before: int = 0


class Boost(StrictStruct):
    ability: str
    effect: Effect
    amount: int


class Challenge(StrictStruct):
    who: Card
    suit: Suit
    base: int
    kind: Literal["action", "help", "prepared", "reaction"] = "action"
    stake: str = ""
    target: int | None = None
    against_target: bool = False
    assistable: bool = True
    prepared_for: Trigger | None = None
    terms: tuple[Term, ...] = ()
    helps: tuple[Help, ...] = ()
    preparations: tuple[Preparation, ...] = ()
    alone_by: str = ""
    held_by: Card | None = None
    fixed: Difficulty | None = None
    from_hand: Cards = ()
    outcome: Outcome | None = None
    played: Cards = ()
    doomed: Cards = ()
    rolls: tuple[Roll, ...] = ()
    out_of_cards: bool = False
    diamonds: Literal["wild", "fatal", "miss"] | None = None
    paid: Cards = ()
    compromised: bool | None = None
    taken: Cards = ()
    uses: tuple[Use, ...] = ()
    felled: bool = False
    mission: Mission | None = None
    defence: str = ""
    tore_down: bool = False
    obstacle: str = ""
    facing: str = ""
    deed: str = ""
    boosts: tuple[Boost, ...] = ()


class Result(StrictStruct):
    challenge: Challenge
    discarded: Cards
    lost: Cards


class Omen(StrictStruct):
    kind: Literal["tempt_fate", "card", "die"]
    question: str = ""
    good: str = ""
    bad: str = ""
    cards: Cards = ()
    die: int | None = None
    favourable: bool | None = None
    answer: Literal["", "yes_and", "yes", "yes_but", "no_but", "no", "no_and"] = ""


class Character(StrictStruct):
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
    advances: tuple[str, ...] = ()
    picks: int = 0
    owed: tuple[str, ...] = ()
    spent: dict[str, int] = field(default_factory=dict)
    status: Literal["active", "facing_fate", "lost"] = "active"
    absent: bool = False
    seat: str | None = None
    standby: bool = False
    ready_made: bool = False


class Former(StrictStruct):
    face: Card
    name: str
    until: int


class Defence(StrictStruct):
    name: str
    blocks: tuple[Suit, ...]
    standing: bool = True
    known: bool = False


class Target(StrictStruct):
    name: str = ""
    fate: Literal["captured", "converted", "eliminated"] | None = None
    defences: tuple[Defence, ...] = ()


class WeakPoint(StrictStruct):
    card: Card
    name: str = ""
    discovered: bool = False
    status: Literal["open", "claimed", "in_play"] = "open"
    swapped_with: Card | None = None


class Asset(StrictStruct):
    ability: str
    owner: Card
    text: str = ""
    done: bool = False
    ends_with_mission: bool = False


class Rulings(StrictStruct):
    harm: str = ""
    facing_fate: str = ""
    critical_failure: str = ""
    failed_mission: str = ""
    new_character: str = ""
    ending: str = ""


class OwnAbility(StrictStruct):
    id: str
    name: str
    text: str = ""
    rank: Literal["any", "J", "Q", "K"] = "any"
    uses: int = 0
    per: Literal["mission", "campaign"] = "mission"
    effect: Effect = "none"
    amount: int = 1
    after: Literal["success", "critical_success", "failure", "fold"] = "success"


class Campaign(StrictStruct):
    name: str = ""
    setting: str = ""
    genre: str = ""
    origin: str = ""
    notes: str = ""
    gm_notes: str = ""
    limits: str = ""
    compromised: bool = False
    targets: tuple[Target, ...] = (Target(),) * 3
    weak_points: tuple[WeakPoint, ...] = tuple(map(WeakPoint, _cards(_NUMBERS, "D")))
    assets: tuple[Asset, ...] = ()
    ended: bool = False
    epilogue: str = ""
    rulings: Rulings = field(default_factory=Rulings)
    solo: bool = False
    abilities: tuple[OwnAbility, ...] = ()
    ending: str = ""


class Settings(StrictStruct):
    empty_deck: Literal["shuffle", "ask"] = "shuffle"
    between_missions: Literal["all_return", "lost_stays", "hands_kept", "both"] = "all_return"
    compromised_diamonds: Literal["fatal", "miss"] = "fatal"
    help_attempts: Literal["per_challenge", "per_player"] = "per_challenge"
    weak_points: Literal["swap", "add"] = "swap"
    healing: Literal["between_missions", "by_hand"] = "between_missions"
    harm_effect: Literal["none", "plus_one"] = "none"
    lost_faces: Literal["leave", "stay"] = "leave"
    hands: Literal["open", "secret"] = "open"
    odds: Literal["exact", "words", "off"] = "exact"


class Task(StrictStruct):
    name: str
    who: str = "gm"
    other: Card = ""
    suit: Suit | None = None
    cause: Suit | None = None
    number: int = 0
    text: str = ""
    cards: Cards = ()
    done: tuple[str, ...] = ()
    challenge: Challenge | None = None
    omen: Omen | None = None


class SeatRequest(StrictStruct):
    id: str
    word: str
    expires: int
    seat: str = ""
    name: str = ""


class Seating(StrictStruct):
    gm: str = ""
    players: dict[str, str] = field(default_factory=dict)
    paused: bool = False
    join_code_shown: bool = False
    opened: dict[Card, Cards] = field(default_factory=dict)
    invitations: int = 0
    requests: tuple[SeatRequest, ...] = ()
    notes_amended: int = 0


class TrailPoint(StrictStruct):
    deck: int
    discard: int
    lost: int


class Checkpoint(StrictStruct):
    command: str
    state: "State"


class State(StrictStruct):
    deck: Cards = _cards(f"{_NUMBERS} J Q K", "CHS")
    table: Cards = ()
    turned: Cards = ()
    discard: Cards = ()
    lost: Cards = ()
    board: Cards = _cards(f"{_NUMBERS} J Q K", "D")
    out: Cards = ()
    hands: dict[Card, Cards] = field(default_factory=dict)
    reserved: Cards = ()
    seen: dict[Card, tuple[str, ...]] = field(default_factory=dict)
    real_deck: bool = False
    characters: dict[Card, Character] = field(default_factory=dict)
    campaign: Campaign = field(default_factory=Campaign)
    settings: Settings = field(default_factory=Settings)
    session: int = 0
    mission: Mission | None = None
    missions: tuple[Mission, ...] = ()
    challenge: Challenge | None = None
    suspended: Challenge | None = None
    agenda: tuple[Task, ...] = ()
    waiting: tuple[str, ...] = ()
    recent: tuple[Result, ...] = ()
    omen: Omen | None = None
    chores: tuple[Phrase, ...] = ()
    trail: tuple[TrailPoint, ...] = ()
    played: int = 0
    acted: dict[Card, int] = field(default_factory=dict)
    shuffles: int = 0
    glimpses: int = 0
    version: int = 0
    step: int = 0
    room: Seating = field(default_factory=Seating)
    story: tuple[Line, ...] = ()
    past: tuple[Checkpoint, ...] = ()
    highlights: tuple[Line, ...] = ()
    stakes: tuple[str, ...] = ()
    last_move: tuple[Line, ...] = ()
    dice: int = 0
    doubted: bool = False
    ever_lost: int = 0
    faced: tuple[str, ...] = ()
    fared: Outcome | None = None
    opened: int = 0
    began: int = 0
    brought: Cards = ()
    veterans: Cards = ()
    failed: tuple[str, ...] = ()
    former: tuple[Former, ...] = ()
    had_a_turn: dict[Card, int] = field(default_factory=dict)


class Event(StrictStruct, tag_field="type"):
    pass


class StateLoaded(Event, tag="state_loaded"):
    state: State


class CommandAccepted(Event, tag="command_accepted"):
    command: str
    undoable: bool
    moves_play: bool


class Undone(Event, tag="undone"):
    deck: Cards
    seen: dict[Card, tuple[str, ...]]


class PastSealed(Event, tag="past_sealed"):
    pass


class CardsMoved(Event, tag="cards_moved"):
    cards: Cards
    source: str
    to: str


class DeckShuffled(Event, tag="deck_shuffled"):
    order: Cards


class TopSeen(Event, tag="top_seen"):
    card: Card
    by: str


class DieRolled(Event, tag="die_rolled"):
    die: int


class CardReserved(Event, tag="card_reserved"):
    card: Card


class DeckSwitched(Event, tag="deck_switched"):
    real: bool


class ChallengeOpened(Event, tag="challenge_opened"):
    challenge: Challenge
    fresh: bool


class ChallengeChanged(Event, tag="challenge_changed"):
    challenge: Challenge


class ChallengeDropped(Event, tag="challenge_dropped"):
    pass


class ChallengeClosed(Event, tag="challenge_closed"):
    discarded: Cards
    lost: Cards


class ChallengeReopened(Event, tag="challenge_reopened"):
    pass


class ResultAmended(Event, tag="result_amended"):
    result: Result


class OmenShown(Event, tag="omen_shown"):
    omen: Omen


class OmenWithdrawn(Event, tag="omen_withdrawn"):
    pass


class CharacterChanged(Event, tag="character_changed"):
    character: Character


class CampaignChanged(Event, tag="campaign_changed"):
    campaign: Campaign


class SettingsChanged(Event, tag="settings_changed"):
    settings: Settings


class SessionStarted(Event, tag="session_started"):
    number: int


class MissionStarted(Event, tag="mission_started"):
    mission: Mission


class MissionChanged(Event, tag="mission_changed"):
    mission: Mission


class MissionEnded(Event, tag="mission_ended"):
    mission: Mission


class MissionCalledOff(Event, tag="mission_called_off"):
    session: int


class CharacterRemoved(Event, tag="character_removed"):
    face: Card


class RoomChanged(Event, tag="room_changed"):
    room: Seating


class AgendaSet(Event, tag="agenda_set"):
    agenda: tuple[Task, ...]
    waiting: tuple[str, ...]


class ChoresSet(Event, tag="chores_set"):
    chores: tuple[Phrase, ...]


class Told(Event, tag="told"):
    line: Line


class Highlighted(Event, tag="highlighted"):
    pass


class TapDoubted(Event, tag="tap_doubted"):
    doubted: bool


class CampaignMarked(Event, tag="campaign_marked"):
    compromised: bool
    ended: bool


class TargetChanged(Event, tag="target_changed"):
    index: int
    target: Target


class WeakPointChanged(Event, tag="weak_point_changed"):
    point: WeakPoint


class AssetsChanged(Event, tag="assets_changed"):
    start: int
    stop: int
    assets: tuple[Asset, ...]


class FieldWritten(Event, tag="field_written"):
    subject: str
    field: str
    value: str | bool
    kept_start: int = 0
    kept_end: int = 0


class DefenceWritten(Event, tag="defence_written"):
    target: int
    defence: Defence
    index: int | None = None


class AssetWritten(Event, tag="asset_written"):
    index: int
    text: str


class AbilityAdded(Event, tag="ability_added"):
    ability: OwnAbility


class AbilityWritten(Event, tag="ability_written"):
    id: str
    name: str | None = None
    text: str | None = None


class AbilityChanged(Event, tag="ability_changed"):
    ability: OwnAbility


class AbilityRemoved(Event, tag="ability_removed"):
    id: str


class CharacterJoined(Event, tag="character_joined"):
    character: Character


class CharacterSeated(Event, tag="character_seated"):
    face: Card
    seat: str | None


class CatchUpBegun(Event, tag="catch_up_begun"):
    pass


class CatchUpOwed(Event, tag="catch_up_owed"):
    face: Card


class CharacterForgotten(Event, tag="character_forgotten"):
    face: Card
    standby: bool
    shuffles: bool = False


class CharacterBroughtIn(Event, tag="character_brought_in"):
    face: Card


class NoteAmended(Event, tag="note_amended"):
    version: int
    text: str


EVENTS: dict[str, type[Struct]] = {
    str(form.__struct_config__.tag): form for form in Event.__subclasses__()
}
