"""Ready characters, who stay out of the crew until someone wants them."""

from dataclasses import dataclass

from ..engine.ability import tasks_at
from ..engine.agenda import Answer, Step, choice, require_idle, settle
from ..engine.chance import RandomChance
from ..engine.command import Actor, Command, Move, Option
from ..engine.crew_changes import CATCH_UP, LEFT, CatchUpBegun, CatchUpOwed, CharacterForgotten
from ..engine.fields import Face
from ..engine.game import Game
from ..engine.writing import CharacterBroughtIn
from ..values.cards import Card
from ..values.copying import replace
from ..values.refusal import Refusal
from ..values.state import GM, State, Task, nothing_played

#: It must follow every shuffle, so it happens again after a newcomer's abilities.
_LAST = "shortcut"


def bring_in(game: Game, face: Card) -> bool:
    """Whether they were on standby."""
    if not game.state.characters[face].standby:
        return False
    forget_earlier_stay(game, face)
    game.emit(CharacterBroughtIn(face))
    game.tell("story.character_made", who=face, card=face)
    return True


def forget_earlier_stay(game: Game, face: Card) -> None:
    """Once a face is in the crew again, Undo cannot take back its having been sent to standby."""
    state = game.state
    if face in state.characters and any(face in each.state.used_faces for each in state.past):
        game.emit(CharacterForgotten(face, standby=True))


def catch_up(game: Game, face: Card) -> None:
    """A prepared mission starts before its crew is chosen, which must cost nobody an ability."""
    if not (late := _missed(game.state, face)):
        return
    _queue(game, late)
    if _plays_unasked(game):
        game.emit(CatchUpBegun())
    game.emit(CatchUpOwed(face))


def _missed(state: State, face: Card) -> list[Task]:
    if not state.mission or state.challenge or state.recent or len(state.trail) > 1:
        return []
    due = [*(() if state.played else tasks_at(state, "session")), *tasks_at(state, "mission")]
    if not any(task.who == face for task in due):
        return []
    return [task for task in due if task.who == face or task.name == _LAST]


def _queue(game: Game, late: list[Task]) -> None:
    """Beneath the rest, since the table may be asking an earlier arrival."""
    game.agenda[:] = [*reversed(late), *(task for task in game.agenda if task not in late)]


def _plays_unasked(game: Game) -> bool:
    """Whether an ability will act before anyone is asked. An answer would be a move of its own."""
    trial = Game(game.state, RandomChance(0), quiet=True)
    trial.agenda[:] = game.agenda
    settle(trial)
    parts = ("shuffles", "hands", "campaign", "characters")
    return any(getattr(trial.state, part) != getattr(game.state, part) for part in parts)


class CatchUp(Step):
    """Undo has gone back to before a newcomer's abilities. It asks, so that Undo can go further."""

    id = CATCH_UP

    def choices(self, state: State, task: Task) -> list[Option]:
        return [choice(task.who, "go_on")] if _missed(state, task.who) else []

    def answer(self, game: Game, task: Task, answer: Answer, who: str) -> None:
        _queue(game, _missed(game.state, task.who))


class Left(Step):
    """Undo has gone back to a question for someone who is no longer in the crew."""

    id = LEFT

    def choices(self, state: State, task: Task) -> list[Option]:
        return [choice(GM, "go_on")]

    def answer(self, game: Game, task: Task, answer: Answer, who: str) -> None:
        pass


@dataclass(frozen=True)
class BringIn(Command, name="bring_in"):
    """Have a character on standby join the crew, with no player."""

    undoable = False
    character: Face

    def check(self, state: State, actor: Actor) -> None:
        if not state.living(self.character).standby:
            raise Refusal("already_in_crew", who=self.character)

    def run(self, game: Game, actor: Actor) -> None:
        bring_in(game, self.character)
        catch_up(game, self.character)


@dataclass(frozen=True)
class SendBack(Move, name="send_back"):
    """Put a character who has no player on standby, before the campaign's first Challenge."""

    character: Face

    def check(self, state: State, actor: Actor) -> None:
        if state.in_crew(self.character).seat in state.room.players:
            raise Refusal("character_taken", who=self.character)
        if state.played:
            raise Refusal("crew_has_played", who=self.character)
        require_idle(state)

    def run(self, game: Game, actor: Actor) -> None:
        send_back(game, self.character)


def send_back(game: Game, face: Card) -> None:
    game.update(replace(game.state.characters[face], standby=True, status="active", seat=None))
    take_back_belongings(game, face)
    game.tell("story.sent_back", who=face)


def leaving_shuffles(state: State, face: Card) -> bool:
    top = state.known_top()
    return bool(state.pile(face)) or face in top or state.known_top(face) != top


def take_back_belongings(game: Game, face: Card) -> None:
    """What a character who has just left the crew had from it: favours, gear and cards."""
    state = game.state
    assets = tuple(each for each in state.campaign.assets if each.owner != face)
    game.update(replace(state.campaign, assets=assets))
    if leaving_shuffles(state, face):
        game.move(state.pile(face), face, "deck")
        game.shuffle()
        if state.mission and nothing_played(state.trail):
            game.then(*(each for each in tasks_at(game.state, "mission") if each.name == _LAST))
