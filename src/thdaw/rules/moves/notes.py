"""Notes in the play's own story. What the pages write goes to the journal instead."""

from dataclasses import dataclass

from ..engine.command import Actor
from ..engine.events import NoteAmended
from ..engine.fields import Notes
from ..engine.game import Game
from .seating import RoomCommand


@dataclass(frozen=True)
class AmendNote(RoomCommand, name="amend_note"):
    """Mend the note of this version or, with no text, strike it. The server says who may."""

    role = "host"
    version: int
    text: Notes = ""

    def run(self, game: Game, actor: Actor) -> None:
        game.emit(NoteAmended(self.version, self.text))
