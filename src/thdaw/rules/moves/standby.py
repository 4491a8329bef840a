"""Ready characters, who stay out of the crew until someone wants them."""

from dataclasses import dataclass

from ..engine.ability import tasks_at
from ..engine.agenda import require_idle
from ..engine.command import Actor, Command, Move
from ..engine.fields import Face
from ..engine.game import Game
from ..engine.writing import CharacterBroughtIn
from ..values.cards import Card
from ..values.copying import replace
from ..values.refusal import Refusal
from ..values.state import State, nothing_played

#: It must follow every shuffle, so it happens again after a newcomer's abilities.
_LAST = "shortcut"


def bring_in(game: Game, face: Card) -> bool:
    """Whether they were on standby."""
    if not game.state.characters[face].standby:
        return False
    game.emit(CharacterBroughtIn(face))
    game.tell("story.character_made", who=face, card=face)
    return True


def catch_up(game: Game, face: Card) -> None:
    """A prepared mission starts before its crew is chosen, which must cost nobody an ability."""
    state = game.state
    if not state.mission or state.challenge or state.recent or len(state.trail) > 1:
        return
    due = [*(() if state.played else tasks_at(state, "session")), *tasks_at(state, "mission")]
    if any(task.who == face for task in due):
        late = [task for task in due if task.who == face or task.name == _LAST]
        # Beneath the rest, since the table may be asking an earlier arrival.
        game.agenda[:] = [*reversed(late), *(task for task in game.agenda if task not in late)]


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


def take_back_belongings(game: Game, face: Card) -> None:
    """What a character who has just left the crew had from it: favours, gear and cards."""
    state = game.state
    assets = tuple(each for each in state.campaign.assets if each.owner != face)
    game.update(replace(state.campaign, assets=assets))
    top = state.known_top()
    if state.pile(face) or face in top or state.known_top(face) != top:
        game.move(state.pile(face), face, "deck")
        game.shuffle()
        if state.mission and nothing_played(state.trail):
            game.then(*(each for each in tasks_at(game.state, "mission") if each.name == _LAST))
