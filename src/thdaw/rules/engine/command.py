"""What a command is, who sends it, and how it is offered."""

from dataclasses import dataclass, field
from typing import Any, ClassVar, Literal, NamedTuple

from ..values.cards import Card
from ..values.copying import quickly_made
from ..values.phrases import Phrase
from ..values.refusal import Forbidden
from ..values.state import GM, State
from .fields import fields_of
from .game import Game
from .registry import register


@dataclass(frozen=True)
class Seat:
    """Who calls. An id that has not joined the table only watches."""

    id: str
    #: The character that the GM openly acts for.
    acting_as: Card | None = None


#: A watcher that can never join.
SCREEN = Seat("")


class Actor(NamedTuple):
    """A seat, as the state knows it."""

    seat: str
    gm: bool
    face: Card | None
    seated: bool = True

    @property
    def character(self) -> Card:
        if self.face is None:
            raise Forbidden("needs_character")
        return self.face

    def answers_for(self, who: str) -> bool:
        return self.gm if who == GM else who == self.face


def actor_of(state: State, seat: Seat) -> Actor:
    gm = bool(seat.id) and seat.id == state.room.gm
    if seat.acting_as is None:
        seated = seat.id in state.room.players
        return Actor(seat.id, gm, state.character_of(seat.id) if seated else None, seated)
    if not gm:
        raise Forbidden("only_gm_acts_for")
    return Actor(seat.id, gm, state.character(seat.acting_as).face)


#: `host` commands come from the server on a seat's behalf, never straight from a client.
Role = Literal["gm", "character", "seated", "host"]

COMMANDS: dict[str, type["Command"]] = {}


@dataclass(frozen=True)
class Command:
    type: ClassVar[str]
    role: ClassVar[Role] = "gm"
    undoable: ClassVar[bool] = True
    #: Such a command is stopped by a pause, and makes earlier options stale.
    moves_play: ClassVar[bool] = False

    def __init_subclass__(cls, name: str | None = None) -> None:
        if name:
            cls.type = name
            register(COMMANDS, name, cls)

    def check(self, state: State, actor: Actor) -> None:
        """Raise the `Refusal`, if there is one. `run` then cannot fail."""

    def can_be_undone(self, state: State) -> bool:
        """Only play can. An edit that does no more than write takes no place in Undo's history."""
        return self.undoable

    def run(self, game: Game, actor: Actor) -> None:
        raise NotImplementedError

    def as_json(self) -> dict[str, Any]:
        """The command as a client would send it, without the fields left at their default."""
        json: dict[str, Any] = {"type": self.type}
        kind: Any = self.__class__
        for each in fields_of(kind):
            value = getattr(self, each.name)
            if value != each.default:
                json[each.name] = list(value) if isinstance(value, tuple) else value
        return json

    def given(self, *names: str) -> dict[str, Any]:
        """Those of these fields that are not `None`: what an edit changes."""
        return {name: value for name in names if (value := getattr(self, name)) is not None}


@dataclass(frozen=True)
class Move(Command):
    """A command in the flow of play. With a `step`, it is refused once play has moved on."""

    moves_play = True
    step: int | None = field(default=None, kw_only=True, compare=False)


@quickly_made
@dataclass(frozen=True)
class Option:
    """A command that would be accepted now from `who`: a character's face, or `GM`."""

    who: str
    label: Phrase
    command: Command
    warnings: tuple[Phrase, ...] = ()
    #: It tells something about a hand or the deck that only `who` may know.
    private: bool = False
    #: The command still needs its `text`, so it is a form and not a button.
    needs_text: bool = False
