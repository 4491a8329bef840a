"""Playing a campaign's own abilities: one class for each effect that the GM can choose.

A Challenge records what a use bought, and a line the ability's name, so both outlive the ability.
"""

from typing import ClassVar

from ..engine.ability import ABILITIES, EFFECTS, Ability, UseAbility, find_ability
from ..engine.agenda import Answer, Step, choice
from ..engine.command import Option
from ..engine.difficulty import fold_bonus_of, would_lower
from ..engine.game import Game
from ..moves.aftermath import is_kept
from ..moves.turn import open_turn, own_turn
from ..values.cards import DIE_SIDES, Card, numbers
from ..values.challenge import Challenge, Term
from ..values.character import Character
from ..values.copying import replace
from ..values.endings import FAILURES, SUCCESSES, Outcome
from ..values.own_rules import After, Boost, Effect, OwnAbility
from ..values.phrases import Phrase, phrase
from ..values.refusal import Param
from ..values.state import State, Task
from .common import add_term, own_ending, steal

_OUTCOMES: dict[After, frozenset[Outcome]] = {
    "success": SUCCESSES,
    "critical_success": frozenset({Outcome.CRITICAL_SUCCESS, Outcome.TRIUMPH}),
    "failure": FAILURES,
    "fold": frozenset({Outcome.FOLDED}),
}


class Own(Ability):
    """Its texts are under `ability.own.<effect>`. A line holds the name that it had at the time."""

    effect: ClassVar[Effect]
    own: OwnAbility

    def __init_subclass__(cls) -> None:
        EFFECTS[cls.effect] = cls

    def __init__(self, own: OwnAbility) -> None:
        self.own, self.id, self.rank = own, own.id, own.rank
        self.uses, self.per = own.uses or None, own.per

    def say(self, key: str, /, **params: Param) -> Phrase:
        more = self.named | {"number": self.own.amount}
        return Phrase(f"ability.own.{self.effect}.{key}", params | more)

    def tell(self, game: Game, who: Card, key: str = "told", /, **params: Param) -> None:
        line = self.say(key, who=who, **params)
        game.announce(line.code, **line.params)

    def task_for(self, face: Card) -> Task:
        return Task(f"own_{self.effect}", face, text=self.id)

    def may_boost(self, owner: Character, challenge: Challenge) -> bool:
        """Once in a Challenge."""
        return self.ready(owner) and all(each.ability != self.id for each in challenge.boosts)

    def boost(self, game: Game, who: Card) -> None:
        challenge, boost = game.state.running, Boost(self.id, self.effect, self.own.amount)
        game.update(replace(challenge, boosts=(*challenge.boosts, boost)))
        self.spend(game, who)
        self.tell(game, who)


class NoEffect(Own):
    """With no uses to count, it is only words on a sheet."""

    effect = "none"

    @property
    def used_unasked(self) -> bool:
        return bool(self.uses)

    def offers(self, state: State, owner: Character) -> list[Option]:
        # Its text may be about a Challenge, which the GM then adjusts by hand.
        in_time = not state.agenda or open_turn(state)
        return [self.offer(owner)] if self.uses and in_time and self.ready(owner) else []

    def use(self, game: Game, owner: Character, command: UseAbility) -> None:
        self.spend(game, owner.face)
        self.tell(game, owner.face)
        if command.text:
            game.tell("story.detail", text=command.text)


class LowerDifficulty(Own):
    """It takes a tap even with no limit on its uses, since only its text says when it applies."""

    effect = "lower_difficulty"

    @property
    def term(self) -> Term:
        return Term("own.ability.term", -self.own.amount, self.own.name)

    def offers(self, state: State, owner: Character) -> list[Option]:
        challenge = own_turn(state, owner.face)
        if challenge and self.may_boost(owner, challenge):
            return [self.offer(owner)] if would_lower(state, challenge, self.term) else []
        return []

    def use(self, game: Game, owner: Character, command: UseAbility) -> None:
        add_term(game, self.term)
        self.boost(game, owner.face)


class ExtraMiss(Own):
    """With no limit on its uses it always holds, as Many Talents does."""

    effect = "extra_miss"

    def __init__(self, own: OwnAbility) -> None:
        super().__init__(own)
        self.extra_misses = 0 if own.uses else 1

    @property
    def used_unasked(self) -> bool:
        return bool(self.uses)

    def offers(self, state: State, owner: Character) -> list[Option]:
        challenge = own_turn(state, owner.face) if self.uses else None
        return [self.offer(owner)] if challenge and self.may_boost(owner, challenge) else []

    def use(self, game: Game, owner: Character, command: UseAbility) -> None:
        self.boost(game, owner.face)


class FoldBonus(Own):
    """With no limit on its uses it always holds. Otherwise it is asked about before the dice."""

    effect, moment = "fold_bonus", "folding"
    in_challenge = True

    def __init__(self, own: OwnAbility) -> None:
        super().__init__(own)
        self.fold_bonus = 0 if own.uses else own.amount

    def choices(self, state: State, task: Task) -> list[Option]:
        if not (own_ending(state, task) and self.helps_fold(state, state.characters[task.who])):
            return []
        return self.or_pass(task.who, [choice(task.who, "use", self.say("use"))])

    def helps_fold(self, state: State, owner: Character) -> bool:
        bonus = fold_bonus_of(state, state.running)
        safe = all(is_kept(card, DIE_SIDES, bonus) for card in numbers(state.table))
        return bool(self.uses) and self.may_boost(owner, state.running) and not safe

    def answer(self, game: Game, task: Task, answer: Answer, who: str) -> None:
        if answer.choice == "use":
            self.boost(game, who)


class Steal(Own):
    effect, moment, order = "steal", "salvage", 3
    in_challenge = fills_hand = True

    def choices(self, state: State, task: Task) -> list[Option]:
        challenge = own_ending(state, task)
        due = challenge and challenge.outcome in _OUTCOMES[self.own.after]
        if not due or not self.ready(state.characters[task.who]):
            return []
        return self.or_pass(task.who, self.one_of(task.who, numbers(state.table)))

    def answer(self, game: Game, task: Task, answer: Answer, who: str) -> None:
        for card in answer.cards:
            steal(game, self, who, card)
            self.spend(game, who)


class CancelHarm(Own):
    effect = "cancel_harm"

    def protections(self, state: State, owner: Character, harm: Task) -> list[Option]:
        return [choice(owner.face, self.id, self.say("use"))] if harm.who == owner.face else []

    def protect(self, game: Game, owner: Character, harm: Task, answer: Answer) -> None:
        self.spend(game, owner.face)
        self.tell(game, owner.face)


def told_in_challenge(code: str) -> bool:
    """Whether the line of an ability, printed or own, is part of a Challenge's ending."""
    _, id, key, *_ = code.split(".")
    if id == "own":
        return key in (FoldBonus.effect, Steal.effect)
    return id in ABILITIES and ABILITIES[id].in_challenge


class OwnStep(Step):
    """The turn of the ability in `task.text`, which is passed over if it has since been removed,
    or given another effect.
    """

    in_challenge = True

    def choices(self, state: State, task: Task) -> list[Option]:
        ability = self._ability(state, task)
        return ability.choices(state, task) if ability else []

    def question(self, state: State, task: Task) -> Phrase:
        ability = self._ability(state, task)
        return ability.question(state, task) if ability else phrase("refusal.nothing_asked")

    def answer(self, game: Game, task: Task, answer: Answer, who: str) -> None:
        if ability := self._ability(game.state, task):
            ability.answer(game, task, answer, who)

    def _ability(self, state: State, task: Task) -> Ability | None:
        ability = find_ability(task.text, state.campaign)
        return ability if ability and ability.task_for(task.who) == task else None


class FoldBonusStep(OwnStep):
    id = "own_fold_bonus"


class StealStep(OwnStep):
    id = "own_steal"
