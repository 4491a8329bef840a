"""Making a character, and advancing one."""

from dataclasses import dataclass

from ..engine.ability import ABILITIES, Ability, ability_named, learnable
from ..engine.agenda import require_idle
from ..engine.command import Actor, Command, Move
from ..engine.crew_changes import CharacterForgotten
from ..engine.events import CharacterRemoved
from ..engine.fields import Face, Name, SeatId, Sentence
from ..engine.game import Game
from ..engine.writing import CharacterJoined
from ..values.campaign import Campaign
from ..values.cards import SUIT_OF, Card, Suit, rank_of
from ..values.character import Character, starting_modifiers
from ..values.copying import replace
from ..values.refusal import Forbidden, Malformed, Refusal
from ..values.state import State
from .standby import (
    catch_up,
    forget_earlier_stay,
    leaving_shuffles,
    send_back,
    take_back_belongings,
)


def suit_ability(face: Card) -> Ability:
    mine = (rank_of(face), SUIT_OF[face])
    return next(each for each in ABILITIES.values() if (each.rank, each.suit) == mine)


def advances_for(character: Character, campaign: Campaign) -> list[Ability]:
    modifiers = [each for each in ABILITIES.values() if each.rank is None]
    every = modifiers + learnable(rank_of(character.face), campaign)
    return [each for each in every if each.can_be_taken(character)]


def require_free_seat(state: State, seat: str) -> None:
    if seat not in state.room.players:
        raise Refusal("no_such_seat")
    if face := state.character_of(seat):
        raise Refusal("seat_has_character", who=face)


@dataclass(frozen=True)
class MakeCharacter(Command, name="make_character"):
    """Make a character on a free face. One made by the GM has no player unless `seat` names one."""

    role = "seated"
    undoable = False
    face: Face
    name: Name
    #: The one from the rank's list; the face brings its suit's.
    ability: Name
    #: The suit whose modifier starts at +1.
    weak_suit: Suit
    pronouns: Name = ""
    concept: Sentence = ""
    weapon: Name = ""
    weapon_concealed: bool = False
    tool: Name = ""
    tool_concealed: bool = False
    seat: SeatId | None = None
    #: Ready for whoever wants them, and out of the crew until then. Not with a `seat`.
    standby: bool = False

    def check(self, state: State, actor: Actor) -> None:
        if not actor.gm and (self.standby or self.seat not in (None, actor.seat)):
            raise Forbidden("gm_only")
        if self.standby and self.seat:
            raise Malformed("standby_has_no_seat")
        if not self.name.strip():
            raise Malformed("text_needed", field="name")
        ability = ability_named(self.ability, state.campaign)
        if ability.id not in (each.id for each in learnable(rank_of(self.face), state.campaign)):
            raise Refusal("not_of_rank", **ability.named)
        if self.weak_suit == SUIT_OF[self.face]:
            raise Refusal("weak_in_own_suit")
        if self.face in state.used_faces:
            raise Refusal("face_taken", card=self.face)
        if seat := self._seat(actor):
            require_free_seat(state, seat)

    def run(self, game: Game, actor: Actor) -> None:
        character = Character(
            self.face,
            self.name,
            starting_modifiers(self.face, self.weak_suit),
            seat=self._seat(actor),
            **self.given("pronouns", "concept", "weapon", "tool"),
            **self.given("weapon_concealed", "tool_concealed", "standby"),
        )
        gathering = any(each.standby for each in game.state.characters.values())
        chosen = ability_named(self.ability, game.state.campaign)
        character = chosen.taken_by(suit_ability(self.face).taken_by(character))
        forget_earlier_stay(game, self.face)
        game.emit(CharacterJoined(character))
        if not self.standby:
            game.tell("story.character_made", who=self.face, card=self.face)
        if gathering:
            catch_up(game, self.face)

    def _seat(self, actor: Actor) -> str | None:
        return self.seat if actor.gm else actor.seat


@dataclass(frozen=True)
class RemoveCharacter(Move, name="remove_character"):
    """Delete a character who has been in no Challenge. The story keeps what their sheet said.

    One who came from standby goes back there. Undo passes over this, to the moves before it.
    """

    undoable = False
    character: Face

    def check(self, state: State, actor: Actor) -> None:
        state.living(self.character)
        # A file from before `veterans` has only the latest Challenges to go by.
        latest = [face for each in state.recent for face in each.challenge.cast]
        if self.character in (*state.veterans, *latest):
            raise Refusal("has_played", who=self.character)
        require_idle(state)

    def run(self, game: Game, actor: Actor) -> None:
        old = game.state.characters[self.character]
        goes_back = old.ready_made and not old.standby
        game.emit(CharacterForgotten(old.face, goes_back, leaving_shuffles(game.state, old.face)))
        if goes_back:
            send_back(game, old.face)
            return
        game.emit(CharacterRemoved(old.face))
        take_back_belongings(game, old.face)
        game.announce("story.character_removed", card=old.face, text=old.name)
        if texts := [it for it in (old.pronouns, old.concept, old.weapon, old.tool) if it]:
            game.tell("story.sheet_kept", name=old.name, text=" · ".join(texts))


@dataclass(frozen=True)
class Advance(Command, name="advance"):
    """Spend a pick on a better modifier, or on a new ability of the character's rank."""

    role = "character"
    ability: Name

    def check(self, state: State, actor: Actor) -> None:
        character = state.living(actor.character)
        ability = ability_named(self.ability, state.campaign)
        if not character.picks:
            raise Refusal("no_picks", who=character.face)
        if ability.id not in (each.id for each in advances_for(character, state.campaign)):
            raise Refusal("cannot_take", who=character.face, **ability.named)

    def run(self, game: Game, actor: Actor) -> None:
        ability = ability_named(self.ability, game.state.campaign)
        character = ability.taken_by(game.state.characters[actor.character])
        game.update(replace(character, picks=character.picks - 1))
        game.announce("story.advanced", who=character.face, **ability.named)
