"""Writing on a character's sheet, and saying who plays them."""

from dataclasses import dataclass

from ..engine.ability import ability_named
from ..engine.command import Actor, Command
from ..engine.fields import Count, Face, Modifier, Name, SeatId, Sentence
from ..engine.game import Game
from ..engine.writing import CharacterSeated
from ..values.cards import SUITS, Suit, without
from ..values.character import held_since
from ..values.copying import replace
from ..values.refusal import Forbidden, Malformed, Refusal
from ..values.state import State
from .creation import require_free_seat
from .standby import bring_in, catch_up


@dataclass(frozen=True)
class EditCharacter(Command, name="edit_character"):
    """Change the fields given: for the character's player, or the GM."""

    role = "seated"
    character: Face
    name: Name | None = None
    pronouns: Name | None = None
    concept: Sentence | None = None
    weapon: Name | None = None
    weapon_concealed: bool | None = None
    tool: Name | None = None
    tool_concealed: bool | None = None
    #: An absent character is never prompted, and cannot be called on.
    absent: bool | None = None
    #: The version at which the face last lost a character, or 0. With it, a late edit is refused
    #: and does not reach the next one.
    since: int | None = None

    def check(self, state: State, actor: Actor) -> None:
        if self.since not in (None, held_since(state.former, self.character)):
            raise Refusal("character_deleted")
        if not actor.gm and actor.face != self.character:
            if (who := state.characters.get(self.character)) and who.standby and who.ready_made:
                raise Forbidden("character_sent_back", who=who.face)
            raise Forbidden("not_your_character")
        state.character(self.character)
        if self.name is not None and not self.name.strip():
            raise Malformed("text_needed", field="name")

    def can_be_undone(self, state: State) -> bool:
        return self.absent not in (None, state.characters[self.character].absent)

    def run(self, game: Game, actor: Actor) -> None:
        old = game.state.characters[self.character]
        game.write(self.character, self)
        new = replace(game.state.characters[self.character], **self.given("absent"))
        if new.name != old.name:
            game.tell("story.renamed", text=old.name, who=old.face)
        if new.absent != old.absent:
            game.update(new)
            game.tell("story.absent" if new.absent else "story.back", who=old.face)
        if replace(new, name=old.name, absent=old.absent) != old and actor.gm:
            game.tell("story.sheet_edited", who=old.face)


@dataclass(frozen=True)
class SetModifier(Command, name="set_modifier"):
    """Correct a personal modifier."""

    character: Face
    suit: Suit
    value: Modifier

    def check(self, state: State, actor: Actor) -> None:
        state.character(self.character)

    def run(self, game: Game, actor: Actor) -> None:
        old = game.state.characters[self.character]
        game.update(replace(old, modifiers=old.modifiers | {self.suit: self.value}))
        game.tell("story.modifier_set", who=old.face, suit=self.suit, amount=self.value)


@dataclass(frozen=True)
class SetBox(Command, name="set_box"):
    """Tick or clear a damaged box, with no protections asked."""

    character: Face
    suit: Suit
    damaged: bool

    def check(self, state: State, actor: Actor) -> None:
        state.character(self.character)

    def run(self, game: Game, actor: Actor) -> None:
        old = game.state.characters[self.character]
        boxes = (s for s in SUITS if (self.damaged if s == self.suit else s in old.damaged))
        game.update(replace(old, damaged=tuple(boxes)))
        code = "story.box_ticked" if self.damaged else "story.box_cleared"
        game.announce(code, who=old.face, suit=self.suit)


@dataclass(frozen=True)
class SetAbility(Command, name="set_ability"):
    """Grant any ability or advance, or take an ability away."""

    character: Face
    ability: Name
    known: bool = True

    def check(self, state: State, actor: Actor) -> None:
        character = state.character(self.character)
        ability = ability_named(self.ability, state.campaign)
        if self.known and not ability.can_be_taken(character):
            raise Refusal("cannot_take", who=self.character, **ability.named)
        if not self.known and ability.id not in character.abilities:
            raise Refusal("ability_not_known", who=self.character, **ability.named)

    def run(self, game: Game, actor: Actor) -> None:
        old, gone = game.state.characters[self.character], (self.ability,)
        ability = ability_named(self.ability, game.state.campaign)
        if self.known:
            game.update(ability.taken_by(old))
        else:
            abilities = without(old.abilities, gone)
            game.update(replace(old, abilities=abilities, owed=without(old.owed, gone)))
        code = "story.ability_granted" if self.known else "story.ability_revoked"
        game.tell(code, who=old.face, **ability.named)


@dataclass(frozen=True)
class SetUses(Command, name="set_uses"):
    """Correct how many uses of an ability are left."""

    character: Face
    ability: Name
    left: Count

    def check(self, state: State, actor: Actor) -> None:
        ability = ability_named(self.ability, state.campaign)
        if ability.id not in state.character(self.character).abilities:
            raise Refusal("ability_not_known", who=self.character, **ability.named)
        if ability.uses is None:
            raise Refusal("uses_not_counted", **ability.named)

    def run(self, game: Game, actor: Actor) -> None:
        old = game.state.characters[self.character]
        ability = ability_named(self.ability, game.state.campaign)
        spent = (ability.uses or 0) - self.left
        game.update(replace(old, spent=old.spent | {self.ability: spent}))
        game.tell("story.uses_set", who=old.face, number=self.left, **ability.named)


@dataclass(frozen=True)
class SetPicks(Command, name="set_picks"):
    """Say how many advances a character has to choose."""

    character: Face
    picks: Count

    def check(self, state: State, actor: Actor) -> None:
        state.in_crew(self.character)

    def run(self, game: Game, actor: Actor) -> None:
        game.update(replace(game.state.characters[self.character], picks=self.picks))
        game.tell("story.picks_set", who=self.character, number=self.picks)


@dataclass(frozen=True)
class TakeCharacter(Command, name="take_character"):
    """Play a character who has no player."""

    role = "seated"
    undoable = False
    character: Face

    def check(self, state: State, actor: Actor) -> None:
        if state.living(self.character).seat in state.room.players:
            raise Refusal("character_taken", who=self.character)
        require_free_seat(state, actor.seat)

    def run(self, game: Game, actor: Actor) -> None:
        AssignCharacter(self.character, actor.seat).run(game, actor)


@dataclass(frozen=True)
class AssignCharacter(Command, name="assign_character"):
    """Give a character to a seat, or to none."""

    undoable = False
    character: Face
    seat: SeatId | None = None

    def check(self, state: State, actor: Actor) -> None:
        state.living(self.character)
        if self.seat is not None:
            require_free_seat(state, self.seat)

    def run(self, game: Game, actor: Actor) -> None:
        if self.seat is not None and bring_in(game, self.character):
            catch_up(game, self.character)
        game.emit(CharacterSeated(self.character, self.seat))
        if self.seat is None:
            game.tell("story.character_freed", who=self.character)
        else:
            player = game.state.room.players[self.seat]
            game.tell("story.character_taken", who=self.character, player=player)
