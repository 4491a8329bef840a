"""Getting back in: someone with no link asks for a seat, and the GM answers."""

from dataclasses import dataclass

from ..engine.command import Actor
from ..engine.events import RoomChanged
from ..engine.fields import Name, SeatId
from ..engine.game import Game
from ..values.copying import replace
from ..values.refusal import Forbidden, Refusal
from ..values.state import SeatRequest, State
from .seating import Join, RoomCommand

MOST_REQUESTS = 20
REQUEST_SECONDS = 300


def pending(state: State, now: int) -> tuple[SeatRequest, ...]:
    return tuple(each for each in state.room.requests if each.expires > now)


def _require_requestable(state: State, seat: str) -> None:
    if seat == state.room.gm:
        raise Forbidden("gm_seat_requested")
    if seat and seat not in state.room.players:
        raise Refusal("no_such_seat")


@dataclass(frozen=True)
class AskForSeat(RoomCommand, name="ask_for_seat"):
    """Ask for a seat or, naming none, for whichever the GM gives. `now` is in Unix time."""

    role = "host"
    request: SeatId
    word: Name
    now: int
    seat: SeatId = ""
    name: Name = ""

    def check(self, state: State, actor: Actor) -> None:
        _require_requestable(state, self.seat)
        if len(pending(state, self.now)) >= MOST_REQUESTS:
            raise Refusal("too_many_requests", most=MOST_REQUESTS)

    def run(self, game: Game, actor: Actor) -> None:
        new = SeatRequest(self.request, self.word, self.now + REQUEST_SECONDS, self.seat, self.name)
        requests = (*pending(game.state, self.now), new)
        game.emit(RoomChanged(replace(game.state.room, requests=requests)))


@dataclass(frozen=True)
class AnswerRequest(RoomCommand, name="answer_request"):
    """Give the asker `seat`, which is made if it is new. With none, the request is dropped."""

    role = "host"
    request: SeatId
    now: int
    seat: SeatId = ""

    def check(self, state: State, actor: Actor) -> None:
        if not self.seat:
            return
        if all(each.id != self.request for each in pending(state, self.now)):
            raise Refusal("request_gone")
        if self.seat in state.room.players:
            _require_requestable(state, self.seat)
        else:
            Join().check(state, self._newcomer())

    def run(self, game: Game, actor: Actor) -> None:
        room = game.state.room
        name = next((each.name for each in room.requests if each.id == self.request), "")
        others = tuple(each for each in pending(game.state, self.now) if each.id != self.request)
        game.emit(RoomChanged(replace(room, requests=others)))
        if self.seat in room.players:
            game.announce("story.link.device", player=room.players[self.seat])
        elif self.seat:
            Join(name).run(game, self._newcomer())

    def _newcomer(self) -> Actor:
        return Actor(self.seat, gm=False, face=None, seated=False)
