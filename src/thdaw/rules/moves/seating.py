"""The people around the table: seats, the pause, and notes in the story. None can be undone."""

from dataclasses import dataclass
from typing import Literal

from ..engine.agenda import STEPS, Answer
from ..engine.command import Actor, Command
from ..engine.events import RoomChanged
from ..engine.fields import Face, Name, Notes, SeatId
from ..engine.game import Game
from ..values.cards import Card, Cards, in_order
from ..values.copying import replace
from ..values.refusal import Forbidden, Malformed, Refusal
from ..values.state import GM, Seating, SeatRequest, State

MOST_SEATS = 30


@dataclass(frozen=True)
class RoomCommand(Command):
    undoable = False


def _player(state: State, seat: str) -> str:
    if seat not in state.room.players:
        raise Refusal("no_such_seat")
    return state.room.players[seat]


def _requests_but_for(room: Seating, seat: str) -> tuple[SeatRequest, ...]:
    return tuple(each for each in room.requests if each.seat != seat)


def _name_seat(game: Game, seat: str, name: str) -> None:
    room = game.state.room
    game.emit(RoomChanged(replace(room, players=room.players | {seat: name})))


@dataclass(frozen=True)
class Join(RoomCommand, name="join"):
    """Seat someone who has shown the invitation."""

    role = "host"
    name: Name = ""

    def check(self, state: State, actor: Actor) -> None:
        if actor.seated or not actor.seat:
            raise Forbidden("cannot_join")
        if len(state.room.players) >= MOST_SEATS:
            raise Refusal("table_full", most=MOST_SEATS)

    def run(self, game: Game, actor: Actor) -> None:
        _name_seat(game, actor.seat, self.name)
        game.tell("story.joined", player=self.name)


@dataclass(frozen=True)
class Rename(RoomCommand, name="rename"):
    """Change one's own name at the table."""

    role = "seated"
    name: Name

    def run(self, game: Game, actor: Actor) -> None:
        _name_seat(game, actor.seat, self.name)


@dataclass(frozen=True)
class RemovePlayer(RoomCommand, name="remove_player"):
    """Take a seat away. Its character stays, with their hand, for someone else to play."""

    seat: SeatId

    def check(self, state: State, actor: Actor) -> None:
        _player(state, self.seat)
        if self.seat == state.room.gm:
            raise Refusal("gm_stays")

    def run(self, game: Game, actor: Actor) -> None:
        room = game.state.room
        players = {seat: name for seat, name in room.players.items() if seat != self.seat}
        requests = _requests_but_for(room, self.seat)
        game.emit(RoomChanged(replace(room, players=players, requests=requests)))
        game.tell("story.removed", player=room.players[self.seat])


@dataclass(frozen=True)
class HandOver(RoomCommand, name="hand_over"):
    """Make another seat the GM. The old GM becomes a player."""

    seat: SeatId

    def check(self, state: State, actor: Actor) -> None:
        _player(state, self.seat)

    def run(self, game: Game, actor: Actor) -> None:
        room = game.state.room
        requests = _requests_but_for(room, self.seat)
        game.emit(RoomChanged(replace(room, gm=self.seat, opened={}, requests=requests)))
        game.tell("story.handed_over", player=_player(game.state, self.seat))


@dataclass(frozen=True)
class ShowJoinCode(RoomCommand, name="show_join_code"):
    """Put the invitation on the shared screen, or take it off."""

    shown: bool

    def run(self, game: Game, actor: Actor) -> None:
        game.emit(RoomChanged(replace(game.state.room, join_code_shown=self.shown)))


@dataclass(frozen=True)
class Pause(RoomCommand, name="pause"):
    """Stop the table. Nothing records who asked."""

    role = "seated"

    def run(self, game: Game, actor: Actor) -> None:
        game.proxy = None
        if not game.state.room.paused:
            game.emit(RoomChanged(replace(game.state.room, paused=True)))
            game.tell("story.paused")


@dataclass(frozen=True)
class Resume(RoomCommand, name="resume"):
    """Go on after a pause. Nothing records who asked."""

    role = "seated"

    def check(self, state: State, actor: Actor) -> None:
        if not state.room.paused:
            raise Refusal("not_paused")

    def run(self, game: Game, actor: Actor) -> None:
        game.proxy = None
        game.emit(RoomChanged(replace(game.state.room, paused=False)))
        game.tell("story.resumed")


@dataclass(frozen=True)
class AddNote(RoomCommand, name="add_note"):
    """Write a piece of the story into the log."""

    role = "seated"
    text: Notes

    def check(self, state: State, actor: Actor) -> None:
        if not self.text.strip():
            raise Malformed("text_needed", field="text")

    def run(self, game: Game, actor: Actor) -> None:
        if actor.face or actor.gm:
            game.tell("story.note", who=actor.face or GM, text=self.text)
        else:
            game.tell("story.player_note", player=_player(game.state, actor.seat), text=self.text)


def secrets_of(state: State, face: Card) -> Cards:
    """The cards that only this character's seat can see."""
    hand = in_order(state.pile(face)) if state.hands_are_secret else ()
    hand += state.known_top(face)[len(state.known_top()) :]
    searching = state.hands_are_secret and face in state.waiting
    if searching:
        task = state.agenda[-1]
        choices = STEPS[task.name].choices(state, task)
        hand += tuple(
            card
            for option in choices
            if option.private and option.who == face and isinstance(option.command, Answer)
            for card in option.command.cards
        )
    return hand


def look_is_news(state: State, face: Card) -> bool:
    """Whether the GM, by acting for this character, would see a secret that the log must tell."""
    own = state.character(face).seat == state.room.gm
    return not own and not set(secrets_of(state, face)) <= set(state.room.opened.get(face, ()))


@dataclass(frozen=True)
class LookAt(RoomCommand, name="look_at"):
    """Say that the GM sees a seat's secrets. The server sends it whenever `look_is_news`."""

    character: Face

    def check(self, state: State, actor: Actor) -> None:
        state.character(self.character)

    def run(self, game: Game, actor: Actor) -> None:
        room, secrets = game.state.room, secrets_of(game.state, self.character)
        game.proxy = None
        game.emit(RoomChanged(replace(room, opened=room.opened | {self.character: secrets})))
        game.tell("story.looked", who=self.character)


@dataclass(frozen=True)
class NoteLink(RoomCommand, name="note_link"):
    """Say that a link has been replaced, so that the old one no longer works, or one added."""

    role = "host"
    link: Literal["seat", "gm", "invitation", "screen", "gm_device"]
    seat: SeatId = ""

    def run(self, game: Game, actor: Actor) -> None:
        room = game.state.room
        if self.link == "invitation":
            game.emit(RoomChanged(replace(room, invitations=room.invitations + 1, requests=())))
        game.tell(f"story.link.{self.link}", player=room.players.get(self.seat, ""))


@dataclass(frozen=True)
class NoteDownload(RoomCommand, name="note_download"):
    """Say that the GM has downloaded the campaign, secret hands included."""

    role = "host"

    def run(self, game: Game, actor: Actor) -> None:
        game.tell("story.downloaded")
