"""What is a player's own: their pictures, their character's portrait, and their private notes."""

from dataclasses import dataclass

from thdaw.errors import Missing, Problem
from thdaw.rules import Forbidden
from thdaw.rules.engine.fields import Face, Notes
from thdaw.rules.values.copying import replace

from .acts import Act, Desk
from .dossiers import MOST_DOSSIERS, require_picture
from .items import Gone, Id, Picture, Portrait, PrivateNotes

#: A picture that is on nothing is cleared away after this long.
LOOSE_SECONDS = 24 * 3600
#: And so that no player can fill the table, their oldest beyond this many.
MOST_LOOSE = 20


@dataclass(frozen=True)
class AddPicture(Act):
    """Only the server sends it, once it has made the picture's bytes."""

    role = "seated"
    width: int
    height: int
    size: int

    def run(self, desk: Desk) -> None:
        seat, in_use = desk.actor.seat, desk.writing.pictures_in_use()
        desk.changes.append(Picture(desk.new_id(), seat, desk.now, *vars(self).values()))
        loose = [each for each in desk.writing.pictures.values() if each.id not in in_use]
        own = sorted((each for each in loose if each.seat == seat), key=lambda each: -each.at)
        crowded = () if desk.actor.gm else own[MOST_LOOSE - 1 :]
        stale = desk.now - LOOSE_SECONDS
        desk.changes += [Gone.of(each) for each in loose if each.at < stale or each in crowded]


@dataclass(frozen=True)
class RemovePicture(Act, name="remove_picture"):
    """It is taken off whatever it is on."""

    picture: Id

    def run(self, desk: Desk) -> None:
        writing, id = desk.writing, self.picture
        if id not in writing.pictures:
            raise Missing("writing.no_picture")
        desk.changes.append(Gone("picture", id))
        desk.changes += [Gone.of(it) for it in writing.portraits.values() if it.picture == id]
        desk.changes += [
            replace(it, picture="", edits=it.edits + 1)
            for it in writing.dossiers.values()
            if it.picture == id
        ]


@dataclass(frozen=True)
class SetPortrait(Act, name="set_portrait"):
    """For the character's player, or the GM. With no picture, the card has its own face again."""

    role = "seated"
    character: Face
    picture: Id | None = None

    def run(self, desk: Desk) -> None:
        desk.state.character(self.character)
        if not desk.actor.gm and desk.actor.face != self.character:
            raise Forbidden("not_your_character")
        require_picture(desk, self.picture)
        face = self.character
        desk.changes.append(
            Portrait(face, self.picture) if self.picture else Gone("portrait", face)
        )


@dataclass(frozen=True)
class DropPortrait(Act):
    """A deleted or replaced character's, which the next one on that face must not inherit."""

    character: Face

    def run(self, desk: Desk) -> None:
        if self.character in desk.writing.portraits:
            desk.changes.append(Gone("portrait", self.character))


@dataclass(frozen=True)
class WriteNotes(Act, name="write_notes"):
    """Notes that only this seat can read: about a dossier, or about none.

    The dossier need not be there: it may have been hidden again while they were being typed.
    """

    role = "seated"
    text: Notes
    dossier: Id | None = None

    def run(self, desk: Desk) -> None:
        id = f"{desk.actor.seat} {self.dossier or ''}"
        notes = desk.writing.notes
        own = sum(each.seat == desk.actor.seat for each in notes.values())
        if id not in notes and own >= MOST_DOSSIERS:
            raise Problem("writing.too_many_dossiers", most=MOST_DOSSIERS)
        old = notes.get(id, PrivateNotes(id, ""))
        desk.changes.append(desk.edited(old, self, "text"))
