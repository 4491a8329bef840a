"""The working copy that commands and steps act on. Every change to it is an event."""

from ..values.campaign import Campaign
from ..values.cards import Card, Cards, in_order
from ..values.challenge import Challenge
from ..values.character import Character
from ..values.phrases import Phrase, phrase
from ..values.refusal import Param
from ..values.state import EVERYONE, PILES, Line, Place, State, Task
from .campaign_events import differences
from .chance import Chance
from .events import (
    CardsMoved,
    ChallengeChanged,
    CharacterChanged,
    DeckShuffled,
    Event,
    Highlighted,
    Told,
    TopSeen,
    moved,
)
from .writing import WRITTEN, FieldWritten, subject_of


class Game:
    """A `quiet` game, for simulation, keeps no events, story or undo, and trusts field types."""

    def __init__(self, state: State, chance: Chance, *, quiet: bool = False) -> None:
        self.state = state
        self.chance = chance
        self.quiet = quiet
        self.events: list[Event] = []
        #: The live agenda, next step last. The state has it again when play comes to rest.
        self.agenda = list(state.agenda)
        self.chores: list[Phrase] = []
        #: The character that the GM acts for, until a line that is not of another has said so.
        self.proxy: Card | None = None

    def emit(self, event: Event) -> None:
        self.state = event.apply(self.state)
        if not self.quiet:
            self.events.append(event)

    def tell(self, code: str, /, **params: Param) -> None:
        """Add a line to the story. Everyone reads it, so it must hold no secret."""
        if not self.quiet:
            proxy = None
            if "who" not in params or self.proxy in params.values():
                proxy, self.proxy = self.proxy, None
            self.emit(Told(Line(self.state.version, code, params, proxy)))

    def announce(self, code: str, /, **params: Param) -> None:
        """`tell` something that no card on the table shows, so that the table shows the line."""
        if not self.quiet:
            self.tell(code, **params)
            self.emit(Highlighted())

    def then(self, *tasks: Task) -> None:
        """Put these steps, in this order, before all that was to come."""
        self.agenda += tasks[::-1]

    def move(self, cards: Cards, source: Place, to: Place, *, in_hand: bool = False) -> None:
        """`in_hand` says that someone with a real deck is doing this already."""
        if cards and self.quiet:
            self.state = moved(self.state, cards, source, to)
        elif cards:
            self.emit(CardsMoved(cards, source, to))
            if self.state.real_deck and not in_hand:
                self.chores.append(chore_of(cards, source, to))

    def fetch(self, card: Card, to: Place) -> None:
        self.move((card,), self.state.place_of(card), to)

    def put_on_top(self, card: Card) -> None:
        self.emit(TopSeen(card, EVERYONE))
        if self.state.real_deck:
            self.chores.append(phrase("chore.on_top", card=card))

    def shuffle(self) -> None:
        deck = self.state.deck
        if self.state.real_deck:
            self.emit(DeckShuffled(in_order(deck)))
            if self.chores[-1:] != [phrase("chore.shuffle")]:
                self.chores.append(phrase("chore.shuffle"))
        else:
            self.emit(DeckShuffled(self.chance.shuffled(deck)))

    def update(self, changed: Challenge | Character | Campaign) -> None:
        if isinstance(changed, Challenge):
            self.emit(ChallengeChanged(changed))
        elif isinstance(changed, Character):
            self.emit(CharacterChanged(changed))
        else:
            for event in differences(self.state.campaign, changed):
                self.emit(event)

    def write(self, subject: str, source: object) -> None:
        """Copy the subject's `WRITTEN` fields from whatever has them, out of Undo's reach."""
        for field in WRITTEN[subject]:
            old, new = getattr(subject_of(self.state, subject), field), getattr(source, field, None)
            if new is not None and new != old:
                self.emit(FieldWritten.of(subject, field, old, new))


def chore_of(cards: Cards, source: Place, to: Place) -> Phrase:
    """What a group with a real deck does to follow a move."""
    if to == "deck" and source in ("discard", "lost") and len(cards) > 3:
        return phrase(f"chore.return.{source}", count=len(cards))
    if to in PILES:
        return phrase(f"chore.to.{to}", cards=cards)
    return phrase("chore.to.hand", cards=cards, who=to)


def physical_layout(state: State) -> list[Phrase]:
    """How to lay out a pack of 52 so that it matches the table."""
    places = ("board", "out", "discard", "lost", *state.hands)
    moves = [chore_of(state.pile(place), "deck", place) for place in places if state.pile(place)]
    return [phrase("chore.fresh_pack"), *moves]
