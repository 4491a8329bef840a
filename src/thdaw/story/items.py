"""All that can be written at a table.

These classes are also the stored form, in the database and in exports. So a field is never renamed
or removed, and a new one has a default.
"""

from dataclasses import dataclass
from typing import Annotated, Literal

from thdaw.rules import Outcome, State, View
from thdaw.rules.engine.fields import Among, Base, Between, Face, Name, Notes, SeatId, Sentence
from thdaw.rules.values.cards import CLUBS, TARGET_CARDS, WEAK_POINT_CARDS, Card, Suit
from thdaw.rules.values.endings import SUCCESSES

#: Each is a mission's aim.
DIAMONDS = (*TARGET_CARDS, *WEAK_POINT_CARDS)
APPROACHES = 3
OUTCOMES = ("success", "fold", "failure")
#: The fields of an obstacle that name the scene after each.
LEADS = tuple(f"after_{branch}" for branch in OUTCOMES)
FATES = ("captured", "converted", "eliminated")
#: An ending's id sorts between these, so the store finds it however long the journal is.
ENDING_IDS = ("ending0", "ending1")

Id = SeatId
Diamond = Annotated[Card, Among(DIAMONDS, "writing.not_a_mission")]
ClockSize = Annotated[int, Between(2, 12)]
Ticks = Annotated[int, Between(0, 12)]
Kind = Literal["scene", "person", "place", "handout"]
KINDS: tuple[Kind, ...] = ("scene", "person", "place", "handout")
Wish = Literal["act", "help"]
#: What prepared words tell: how a Challenge went, a fallen Target's ending, or anything else.
Telling = Literal["outcome", "ending", "story"]


def branch_of(outcome: Outcome) -> str:
    """Which of `OUTCOMES` it counts as."""
    if outcome is Outcome.FOLDED:
        return "fold"
    return "success" if outcome in SUCCESSES else "failure"


@dataclass(frozen=True)
class Entry:
    """One line of the journal."""

    id: Id
    #: In Unix time.
    at: int
    #: The play's version when it was written, which is its place among the moves.
    version: int
    #: How many Challenges had been called by then.
    beat: int
    seat: SeatId
    text: Notes
    #: A `moment` says what happened in a Challenge. A `shown` entry's text is its dossier's name,
    #: and a `clock` entry's is that of a clock that has filled.
    kind: Literal["talk", "moment", "hand", "shown", "ending", "clock"] = "talk"
    #: Who speaks: a character, or anyone else by name. With neither, it is the GM's narration.
    face: Face | None = None
    speaker: Name = ""
    #: The seats that a whisper was sent to.
    to: tuple[SeatId, ...] = ()
    dossier: Id = ""
    #: A raised hand's, until it is lowered.
    wish: Wish | None = None
    suit: Suit | None = None
    #: An ending's.
    session: int = 0
    cliffhanger: Notes = ""
    edits: int = 0
    #: Narration that the GM read out from their cues, and did not type.
    prepared: Telling | None = None
    #: The event that a `moment`'s writer was asked about, as `moments.Event` names it.
    answers: Name = ""
    #: The play's version when its text was last mended, or its hand was put down.
    mended: int = 0
    #: What a hand was raised for, once it is lowered.
    lowered: Wish | None = None

    @property
    def is_for_help(self) -> bool:
        return "help" in (self.wish, self.lowered)

    @property
    def readers(self) -> tuple[str, ...]:
        """Empty if everyone may read it."""
        return (self.seat, *self.to) if self.to else ()

    def is_read_by(self, seat: str) -> bool:
        return not self.to or seat == self.seat or seat in self.to


@dataclass(frozen=True)
class Approach:
    """One way past an obstacle. One with no text is not offered."""

    text: Name = ""
    suit: Suit = CLUBS
    difficulty: Base = 3
    stake: Sentence = ""


@dataclass(frozen=True)
class Obstacle:
    id: Id
    name: Name
    approaches: tuple[Approach, ...]
    #: What the GM has prepared for each outcome.
    success: Notes = ""
    fold: Notes = ""
    failure: Notes = ""
    #: The defence that beating it tears down: its Target's card, a space, and its name.
    defence: Sentence = ""
    #: The scene that each outcome leads to. With none, play stays where it is.
    after_success: Id = ""
    after_fold: Id = ""
    after_failure: Id = ""
    #: Its approaches are the finishing Challenge against the Target of its scene's mission.
    finishing: bool = False

    def text_for(self, branch: str) -> str:
        return str(getattr(self, branch))

    def lead_after(self, branch: str) -> str:
        return str(getattr(self, f"after_{branch}"))

    @property
    def leads(self) -> dict[str, str]:
        """By the name of each one's field."""
        return {name: getattr(self, name) for name in LEADS}


@dataclass(frozen=True)
class Dealt:
    """Where a dossier or a clock of a dealt mission came from."""

    #: Its part of the mission, which is redealt as one.
    part: Name
    #: Its entry in the tables, and whose tables they were.
    entry: Name
    genre: Name
    language: Name
    #: Of its words as they were dealt, to tell whether the GM has rewritten any.
    digest: Name = ""
    #: What it was dealt against, as an obstacle names it.
    defence: Sentence = ""
    #: A site's, at a Weak Point: the entry that says what the prize is.
    hook: Name = ""


@dataclass(frozen=True)
class FormerName:
    name: Name


@dataclass(frozen=True)
class Dossier:
    """A Target's or a Weak Point's has its card as `id`, and its name on the campaign sheet."""

    id: Id
    kind: Literal["scene", "person", "place", "handout", "diamond"]
    name: Name = ""
    text: Notes = ""
    secret: Notes = ""
    picture: Id = ""
    mission: Diamond | None = None
    shown: bool = False
    obstacles: tuple[Obstacle, ...] = ()
    edits: int = 0
    #: Its place in lists. A mission opens with the first of its scenes.
    made: int = 0
    #: A scene that is its mission's way out.
    extraction: bool = False
    #: A Target's or a Weak Point's: what the mission aimed at it is called.
    mission_name: Name = ""
    #: A Target's ending, for each fate.
    captured: Notes = ""
    converted: Notes = ""
    eliminated: Notes = ""
    dealt: Dealt | None = None
    #: A handout's, which its scenes may still call it by.
    former_names: tuple[FormerName, ...] = ()
    #: The GM has turned down the offer to show it.
    declined: bool = False
    #: A scene where its mission begins again, if the crew came this far and lost.
    second_try: bool = False


@dataclass(frozen=True)
class EarlierTry:
    """How a mission's `Clock` stood when that mission began again."""

    #: Which try at the mission it was, from 1.
    number: int
    ticks: int = 0
    lost_from: int = 0
    done: bool = False
    line: Id = ""
    ordered_at: int | None = None
    narrated: Id = ""


@dataclass(frozen=True)
class Clock:
    id: Id
    name: Name
    size: ClockSize = 4
    #: By hand. It is below zero where the GM has taken back what Lost cards had filled.
    ticks: int = 0
    secret: bool = False
    #: The House's move, which the GM is shown when it is full.
    move: Notes = ""
    #: The house rule: it gains one for every so many cards Lost since the count was `lost_from`.
    cards_a_tick: Ticks = 0
    lost_from: int = 0
    #: The GM has seen to that move.
    done: bool = False
    made: int = 0
    #: It runs, and is on the table, only in a mission with this aim.
    mission: Diamond | None = None
    dealt: Dealt | None = None
    #: The entry that told of its filling, while it is full.
    line: Id = ""
    #: The play's version when its move was told, until the GM's own part of it is put away.
    ordered_at: int | None = None
    #: The entry that narrated its move. It outlasts a correction, so that the move is told once.
    narrated: Id = ""
    #: The latest last, to go back to if a mission's start is undone.
    earlier: tuple[EarlierTry, ...] = ()

    def runs(self, play: State | View) -> bool:
        return not self.mission or bool(play.mission and play.mission.aim == self.mission)

    def lost(self, play: State | View) -> int:
        """The cards Lost so far in the campaign or, if it has a mission, in every try at that."""
        if not self.mission:
            return play.ever_lost
        count, until = 0, play.ever_lost
        for each in filter(None, (play.mission, *reversed(play.missions))):
            count += (until - each.lost_before) * (each.aim == self.mission)
            until = each.lost_before
        return count

    def by_cards(self, play: State | View) -> int:
        rate = self.cards_a_tick
        return max(self.lost(play) - self.lost_from, 0) // rate if rate else 0

    def filled(self, play: State | View) -> int:
        return max(0, min(self.ticks + self.by_cards(play), self.size))

    def is_full(self, play: State | View) -> bool:
        return self.filled(play) == self.size


@dataclass(frozen=True)
class Showing:
    """A `Stage` as it was before something else was shown."""

    dossier: Id
    backdrop: Id
    beat: int
    omen: int
    session: int
    scene: Id
    aim: Diamond | None
    left: Id
    left_after: Name
    between: bool
    again: bool = False
    line: Id = ""


@dataclass(frozen=True)
class Stage:
    """What is on every screen."""

    dossier: Id
    #: The latest scene or place, which stays behind the Challenges that follow.
    backdrop: Id
    #: How play stood when it was shown. It has the table to itself until that changes.
    beat: int
    omen: int
    missions: int
    #: `earlier` is the one whose time had passed when another was shown, kept for an Undo.
    id: Literal["stage", "earlier"] = "stage"
    session: int = 0
    #: The latest scene, whose obstacles stay to hand while a place is the backdrop.
    scene: Id = ""
    #: The aim of the mission that it was shown in, whose start can be undone.
    aim: Diamond | None = None
    #: The mission's scene that this one interrupted, and which of `OUTCOMES` it had come to.
    left: Id = ""
    left_after: Name = ""
    #: It was shown between missions.
    between: bool = False
    #: The latest last, to go back to if a showing is taken back.
    before: tuple[Showing, ...] = ()
    #: The players had its dossier already.
    again: bool = False
    #: The entry that this showing added to the journal.
    line: Id = ""

    def is_up(self, play: State | View) -> bool:
        """It goes when its mission ends."""
        aim = play.mission.aim if play.mission else None
        return self.missions == len(play.missions) and self.aim in (None, aim)


@dataclass(frozen=True)
class Picture:
    """Its bytes are kept apart."""

    id: Id
    seat: SeatId
    at: int
    width: int
    height: int
    size: int


@dataclass(frozen=True)
class Portrait:
    #: The character's face.
    id: Face
    picture: Id


@dataclass(frozen=True)
class PrivateNotes:
    #: The seat and, after a space, the dossier that they are about, if any.
    id: Sentence
    text: Notes

    @property
    def seat(self) -> str:
        return self.id.partition(" ")[0]


@dataclass(frozen=True)
class Complication:
    """One that the GM has been offered, so that it does not come again."""

    #: Its entry in the tables.
    id: Id
    made: int


@dataclass(frozen=True)
class Ready:
    """A ready character as the set-up had them, before anyone made them their own."""

    face: Face
    name: Name
    ability: Name
    weak_suit: Suit
    pronouns: Name = ""
    concept: Sentence = ""
    weapon: Name = ""
    weapon_concealed: bool = False
    tool: Name = ""
    tool_concealed: bool = False
    picture: Id = ""


@dataclass(frozen=True)
class Outset:
    """What a set-up gave the players before any play, so that it can be saved that way again."""

    shown: tuple[Id, ...] = ()
    #: Defences, each named as an obstacle names it.
    known: tuple[Sentence, ...] = ()
    discovered: tuple[Diamond, ...] = ()
    standby: tuple[Face, ...] = ()
    first_mission: bool = False
    aim: Diamond | None = None
    mission_name: Name = ""
    id: Literal["outset"] = "outset"
    ready: tuple[Ready, ...] = ()


@dataclass(frozen=True)
class Translated:
    #: As `prepared_texts.place_of` gives it.
    place: Sentence
    #: As it was laid out.
    original: Notes
    text: Notes


@dataclass(frozen=True)
class Translation:
    """What was prepared or dealt, in a language other than the one that the table was made in."""

    #: The language.
    id: Id
    made_in: Id
    texts: tuple[Translated, ...]


Item = (
    Entry
    | Dossier
    | Clock
    | Stage
    | Picture
    | Portrait
    | PrivateNotes
    | Outset
    | Translation
    | Complication
)
#: By the name that each is stored under.
ITEMS: dict[str, type[Item]] = {
    "entry": Entry,
    "dossier": Dossier,
    "clock": Clock,
    "stage": Stage,
    "picture": Picture,
    "portrait": Portrait,
    "notes": PrivateNotes,
    "outset": Outset,
    "translation": Translation,
    "complication": Complication,
}
NAME_OF = {kind: name for name, kind in ITEMS.items()}


@dataclass(frozen=True)
class Gone:
    """An item that was struck or removed."""

    kind: str
    id: str

    @classmethod
    def of(cls, item: Item) -> "Gone":
        return cls(NAME_OF[type(item)], item.id)
