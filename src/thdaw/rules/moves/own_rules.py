"""Writing the group's own rules."""

from dataclasses import dataclass
from itertools import count
from typing import Annotated

from ..engine.ability import played_as
from ..engine.campaign_events import AbilityChanged, AbilityRemoved
from ..engine.command import Actor, Command
from ..engine.events import PastSealed
from ..engine.fields import NAME_LENGTH, Between, Identifier, Name, Paragraph
from ..engine.game import Game
from ..engine.writing import RULINGS, AbilityAdded, AbilityWritten
from ..values.cards import without
from ..values.copying import replace
from ..values.own_rules import (
    GREATEST_AMOUNT,
    MEASURED,
    MOST_ABILITIES,
    MOST_USES,
    After,
    Effect,
    OwnAbility,
    Per,
    Rank,
    own_id,
)
from ..values.refusal import Malformed, Param, Refusal
from ..values.state import State

Uses = Annotated[int, Between(0, MOST_USES)]
Strength = Annotated[int, Between(1, GREATEST_AMOUNT)]
OwnId = Annotated[str, Identifier(NAME_LENGTH)]
_MECHANICS = ("rank", "uses", "per", "effect", "amount", "after")


@dataclass(frozen=True)
class EditRulings(Command, name="edit_rulings"):
    """Write the group's ruling where the table defers to the book. A blank one brings ours back."""

    undoable = False
    harm: Paragraph | None = None
    facing_fate: Paragraph | None = None
    critical_failure: Paragraph | None = None
    failed_mission: Paragraph | None = None
    new_character: Paragraph | None = None
    ending: Paragraph | None = None

    def run(self, game: Game, actor: Actor) -> None:
        old = game.state.campaign.rulings
        game.write(RULINGS, self)
        if game.state.campaign.rulings != old:
            _tell_once(game, "story.rulings_changed")


@dataclass(frozen=True)
class AddAbility(Command, name="add_ability"):
    """Give this campaign an ability of its own. Its id is then in `campaign.abilities`."""

    undoable = False
    name: Name
    text: Paragraph = ""
    rank: Rank = "any"
    #: With 0 there is no limit.
    uses: Uses = 0
    per: Per = "mission"
    effect: Effect = "none"
    #: Of a lower difficulty, or a bonus on the Fold.
    amount: Strength = 1
    #: The outcome that allows a Steal.
    after: After = "success"

    def check(self, state: State, actor: Actor) -> None:
        _require_name(self.name)
        _require_fit(self.effect, self.amount, self.after)
        if len(state.campaign.abilities) >= MOST_ABILITIES:
            raise Refusal("own.ability.too_many", most=MOST_ABILITIES)

    def run(self, game: Game, actor: Actor) -> None:
        past = [each.state.campaign.abilities for each in game.state.past]
        # Undo may yet bring back one that was removed, though never one too many.
        taken = {each.id for held in (game.state.campaign.abilities, *past) for each in held}
        if any(len(held) >= MOST_ABILITIES for held in past):
            game.emit(PastSealed())
        id = next(id for id in map(own_id, count(1)) if id not in taken)
        ability = _tidied(OwnAbility(id, self.name, self.text, **self.given(*_MECHANICS)))
        game.emit(AbilityAdded(ability))
        _tell_once(game, "story.ability_added", **played_as(ability).named)


@dataclass(frozen=True)
class EditAbility(Command, name="edit_ability"):
    """Change one of the campaign's own abilities, at once, for all who know it.

    Uses that were spent stay spent, and what one bought in the running Challenge stands.
    """

    ability: OwnId
    name: Name | None = None
    text: Paragraph | None = None
    rank: Rank | None = None
    uses: Uses | None = None
    per: Per | None = None
    effect: Effect | None = None
    amount: Strength | None = None
    after: After | None = None

    def check(self, state: State, actor: Actor) -> None:
        old = _own(state, self.ability)
        _require_fit(self.effect or old.effect, self.amount, self.after)
        if self.name is not None:
            _require_name(self.name)

    def can_be_undone(self, state: State) -> bool:
        return self._changed(state) != _own(state, self.ability)

    def run(self, game: Game, actor: Actor) -> None:
        old = _own(game.state, self.ability)
        written = self.given("name", "text")
        if reworded := replace(old, **written) != old:
            game.emit(AbilityWritten(old.id, **written))
        if self.can_be_undone(game.state):
            game.emit(AbilityChanged(new := self._changed(game.state)))
            game.tell("story.ability_changed", **played_as(new).named)
        elif reworded:
            _tell_once(game, "story.abilities_reworded")

    def _changed(self, state: State) -> OwnAbility:
        return _tidied(replace(_own(state, self.ability), **self.given(*_MECHANICS)))


@dataclass(frozen=True)
class RemoveAbility(Command, name="remove_ability"):
    """Remove one of the campaign's own abilities. Whoever knew it has an advance in its place."""

    ability: OwnId

    def check(self, state: State, actor: Actor) -> None:
        _own(state, self.ability)

    def run(self, game: Game, actor: Actor) -> None:
        id, named = self.ability, played_as(_own(game.state, self.ability)).named
        game.tell("story.ability_removed", **named)
        for old in game.state.characters.values():
            spent = {other: uses for other, uses in old.spent.items() if other != id}
            new = replace(old, abilities=without(old.abilities, (id,)), spent=spent)
            if id in old.abilities and old.status != "lost":
                new = replace(new, picks=old.picks + 1)
            if new.picks != old.picks and not old.standby:
                game.announce("story.ability_replaced", who=old.face, **named)
            if new != old:
                game.update(new)
        game.emit(AbilityRemoved(id))


def _own(state: State, id: str) -> OwnAbility:
    ability = state.campaign.own_ability(id)
    if ability is None:
        raise Refusal("own.ability.unknown", text=id)
    return ability


def _require_name(name: str) -> None:
    if not name.strip():
        raise Malformed("text_needed", field="name")


def _require_fit(effect: Effect, amount: int | None, after: After | None) -> None:
    if amount not in (None, 1) and effect not in MEASURED:
        raise Malformed("own.ability.misfit", place="amount", known=", ".join(MEASURED))
    if after not in (None, "success") and effect != "steal":
        raise Malformed("own.ability.misfit", place="after", known="steal")


def _tidied(ability: OwnAbility) -> OwnAbility:
    """A field that means nothing for this ability has its default."""
    return replace(
        ability,
        per=ability.per if ability.uses else "mission",
        amount=ability.amount if ability.effect in MEASURED else 1,
        after=ability.after if ability.effect == "steal" else "success",
    )


def _tell_once(game: Game, code: str, **params: Param) -> None:
    """A text is saved at each pause in its writing, and news needs someone to hear it."""
    state = game.state
    last = [(line.code, line.params) for line in state.story[-1:]]
    if len(state.room.players) > 1 and last != [(code, params)]:
        game.tell(code, **params)
