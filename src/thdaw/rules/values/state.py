"""Everything there is to know about one table, secrets included."""

from dataclasses import dataclass, field
from typing import Literal

from .campaign import Campaign, Mission
from .cards import STARTING_BOARD, STARTING_DECK, Card, Cards, Suit
from .challenge import Challenge, Omen, Result
from .character import Character, Former
from .copying import quickly_made
from .endings import Outcome
from .phrases import Phrase
from .refusal import Param, Refusal
from .settings import Settings

#: Stands beside the characters' faces wherever someone is asked or shown something.
GM = "gm"
EVERYONE = "everyone"

#: A place is one of these piles, or a character's face for their hand. `turned` is the part of
#: the table for cards that have no effect yet, such as Tempt Fate's.
PILES = ("deck", "table", "turned", "discard", "lost", "board", "out")
Place = str


@dataclass(frozen=True)
class Task:
    """A named step that play has still to go through. Each step uses the fields that it needs."""

    name: str
    who: str = GM
    other: Card = ""
    suit: Suit | None = None
    cause: Suit | None = None
    number: int = 0
    text: str = ""
    cards: Cards = ()
    done: tuple[str, ...] = ()
    challenge: Challenge | None = None
    omen: Omen | None = None


@quickly_made
@dataclass(frozen=True)
class Line:
    """One sentence of the story. Everyone may read it."""

    version: int
    code: str
    params: dict[str, Param] = field(default_factory=dict)
    #: The character that the GM was acting for.
    proxy: Card | None = None


@dataclass(frozen=True)
class SeatRequest:
    """Someone at the door. They and the GM are shown the same `word`."""

    id: str
    word: str
    #: In Unix time.
    expires: int
    #: The seat that they say is theirs or, if they came by the short code, only their `name`.
    seat: str = ""
    name: str = ""

    @property
    def for_a_screen(self) -> bool:
        """With neither, it is a television that asks to be a shared screen."""
        return not (self.seat or self.name)


@dataclass(frozen=True)
class Seating:
    """The people around the table. Undo leaves this alone."""

    gm: str = ""
    #: Each seat's id, the GM's too, with the name of the person in it.
    players: dict[str, str] = field(default_factory=dict)
    paused: bool = False
    join_code_shown: bool = False
    #: Each seat's secrets as the GM last saw them, so that the log tells each look once.
    opened: dict[Card, Cards] = field(default_factory=dict)
    #: How often the invitation has been replaced, so that a screen knows to show the new one.
    invitations: int = 0
    requests: tuple[SeatRequest, ...] = ()
    #: The version at which a note in the story was last mended or struck.
    notes_amended: int = 0


@dataclass(frozen=True)
class TrailPoint:
    """The size of the piles at a mission's start, or after one of its Challenges."""

    deck: int
    discard: int
    lost: int


def nothing_played(trail: tuple[TrailPoint, ...]) -> bool:
    """Whether no Challenge has ended in the mission under way."""
    return len(trail) <= 1


@dataclass(frozen=True)
class Tap:
    """With a real deck: the last move, in which someone said which card or number came up."""

    kind: Literal["card", "die"]
    who: str
    version: int
    #: They have told the GM that it was the wrong one.
    doubted: bool


@dataclass(frozen=True)
class Checkpoint:
    """The state before a command that can be undone, without its own past or story."""

    command: str
    state: "State"


@dataclass(frozen=True)
class State:
    #: Top card first. With a real deck only the `seen` cards lie in a meaningful order.
    deck: Cards = STARTING_DECK
    table: Cards = ()
    turned: Cards = ()
    discard: Cards = ()
    lost: Cards = ()
    board: Cards = STARTING_BOARD
    out: Cards = ()
    hands: dict[Card, Cards] = field(default_factory=dict)
    #: Cards in a hand that can be played only in another's Challenge.
    reserved: Cards = ()
    #: Who knows where a card lies in the deck.
    seen: dict[Card, tuple[str, ...]] = field(default_factory=dict)
    real_deck: bool = False

    characters: dict[Card, Character] = field(default_factory=dict)
    campaign: Campaign = field(default_factory=Campaign)
    settings: Settings = field(default_factory=Settings)
    session: int = 0
    mission: Mission | None = None
    missions: tuple[Mission, ...] = ()

    challenge: Challenge | None = None
    #: The Challenge that waits for the running Help.
    suspended: Challenge | None = None
    #: The steps to come, the next one last, and who it waits for.
    agenda: tuple[Task, ...] = ()
    waiting: tuple[str, ...] = ()
    #: What has been finished since the GM's last call.
    recent: tuple[Result, ...] = ()
    omen: Omen | None = None
    #: What a group with a real deck must now do to its cards.
    chores: tuple[Phrase, ...] = ()
    trail: tuple[TrailPoint, ...] = ()
    #: Challenges finished, and that count when each character last took part in one.
    played: int = 0
    acted: dict[Card, int] = field(default_factory=dict)
    #: Running totals, by which Undo tells what a command showed or shuffled.
    shuffles: int = 0
    glimpses: int = 0

    version: int = 0
    #: Rises whenever play moves on, so that an answer to an earlier step is known to be stale.
    step: int = 0
    room: Seating = field(default_factory=Seating)
    story: tuple[Line, ...] = ()
    past: tuple[Checkpoint, ...] = ()
    #: The latest lines, since the GM's last call, that the table shows beside the cards.
    highlights: tuple[Line, ...] = ()
    #: What the latest Challenges of this mission had at stake.
    stakes: tuple[str, ...] = ()
    #: The lines of the move that Undo would take back, however much has been written since.
    last_move: tuple[Line, ...] = ()
    #: How many of the `glimpses` were rolls of the die.
    dice: int = 0
    #: With a real deck, whoever tapped in the last card or die says that it was the wrong one.
    doubted: bool = False
    #: The cards Lost in the whole campaign, less those that were saved again within a mission.
    ever_lost: int = 0
    #: The `obstacle` of this mission's latest Challenges.
    faced: tuple[str, ...] = ()
    #: How the latest of them ended, if it has.
    fared: Outcome | None = None
    #: The version at which this game session began, until anything is played in it.
    opened: int = 0
    #: The version at which the mission began, and the cards that were brought into it in hands.
    began: int = 0
    brought: Cards = ()
    #: The characters who have taken part in a Challenge that ended.
    veterans: Cards = ()
    #: Those of `faced` whose latest Challenge was a failure.
    failed: tuple[str, ...] = ()
    #: The oldest first.
    former: tuple[Former, ...] = ()
    #: Like `acted`, for a Challenge of their own. Neither a Reaction nor a Help is a turn.
    had_a_turn: dict[Card, int] = field(default_factory=dict)

    @property
    def join_code_shown(self) -> bool:
        return self.room.join_code_shown

    @property
    def hands_are_secret(self) -> bool:
        return self.settings.hands == "secret" and not self.real_deck

    @property
    def running(self) -> Challenge:
        if self.challenge is None:
            raise Refusal("no_challenge")
        return self.challenge

    @property
    def next_step(self) -> str:
        return self.agenda[-1].name if self.agenda else ""

    def character(self, face: Card) -> Character:
        if face not in self.characters:
            raise Refusal("no_such_character", card=face)
        return self.characters[face]

    def living(self, face: Card) -> Character:
        if self.character(face).status == "lost":
            raise Refusal("character_lost", who=face)
        return self.characters[face]

    def in_crew(self, face: Card) -> Character:
        if self.living(face).standby:
            raise Refusal("character_on_standby", who=face)
        return self.characters[face]

    @property
    def used_faces(self) -> Cards:
        """A new character may take the place of one on standby."""
        return tuple([face for face, each in self.characters.items() if not each.standby])

    def character_of(self, seat: str) -> Card | None:
        return face_of(seat, self.characters)

    def pile(self, place: Place) -> Cards:
        cards: Cards = getattr(self, place) if place in PILES else self.hands.get(place, ())
        return cards

    def place_of(self, card: Card) -> Place:
        return next(place for place in (*PILES, *self.hands) if card in self.pile(place))

    def playable(self, face: Card) -> Cards:
        """The cards that a character could play in their own Challenge."""
        return tuple([card for card in self.hands.get(face, ()) if card not in self.reserved])

    def known_top(self, viewer: str | None = None) -> Cards:
        """The cards from the top of the deck that a character, or else everyone, knows."""
        for count, card in enumerate(self.deck):
            knowers = self.seen.get(card, ())
            if EVERYONE not in knowers and viewer not in knowers:
                return self.deck[:count]
        return self.deck


def face_of(seat: str, crew: dict[Card, Character]) -> Card | None:
    for character in crew.values():
        if character.seat == seat and character.status != "lost":
            return character.face
    return None
