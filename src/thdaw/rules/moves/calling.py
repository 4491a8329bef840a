"""Opening a Challenge: the GM's call, a queue of Reactions, a prepared action."""

from dataclasses import dataclass

from ..engine.agenda import Answer, Step, choice, require_idle
from ..engine.command import Actor, Move, Option
from ..engine.difficulty import TARGET_FLOOR, difficulty_of
from ..engine.events import ChallengeOpened
from ..engine.fields import Amount, Base, Face, Name, Sentence, TargetIndex
from ..engine.game import Game
from ..values.cards import SUITS, Suit
from ..values.challenge import Challenge, Term
from ..values.copying import replace
from ..values.phrases import Phrase, phrase
from ..values.refusal import Malformed, Refusal
from ..values.state import GM, State, Task
from .defences import standing_defences, take_aim
from .standby import bring_in

CLOSE, TURN = Task("close"), Task("turn")


def open_challenge(game: Game, challenge: Challenge, *, fresh: bool = False) -> None:
    game.emit(ChallengeOpened(challenge, fresh))
    reveal_defences(game)
    game.then(TURN, CLOSE)
    if not game.quiet:
        _tell_of(game, challenge)
    if challenge.defence:
        take_aim(game, challenge)


def _tell_of(game: Game, challenge: Challenge) -> None:
    game.tell(
        f"story.called.{challenge.kind if challenge.target is None else 'finishing'}",
        who=challenge.who,
        suit=challenge.suit,
        difficulty=difficulty_of(game.state, challenge).value,
        approach_key=f"term.approach.{challenge.suit}",
        target=target_name(game.state, challenge.target),
    )
    if challenge.deed or (challenge.facing and challenge.kind == "reaction"):
        game.tell("story.deed", name=challenge.facing, text=challenge.deed)
    if challenge.stake:
        code = "story.plan" if challenge.stake_is_a_plan else "story.stake"
        game.tell(code, text=challenge.stake)


def target_name(state: State, index: int | None) -> str:
    return "" if index is None else state.campaign.target_name(index)


def reveal_defences(game: Game) -> None:
    """A defence is no secret once it has entered a difficulty."""
    challenge, campaign = game.state.challenge, game.state.campaign
    if challenge is None or challenge.target is None or challenge.fixed:
        return
    target = campaign.targets[challenge.target]
    hidden = [each for each in target.in_the_way(challenge.suit) if not each.known]
    if hidden:
        defences = tuple(replace(d, known=True) if d in hidden else d for d in target.defences)
        game.update(campaign.with_target(challenge.target, replace(target, defences=defences)))
        name = target_name(game.state, challenge.target)
        for defence in hidden:
            game.tell("story.defence_revealed", target=name, text=defence.name)


@dataclass(frozen=True)
class CallChallenge(Move, name="call_challenge"):
    """Call a Challenge; `difficulty` is its base. It also sets a prepared one that is due."""

    character: Face
    suit: Suit
    difficulty: Base
    stake: Sentence = ""
    adjustment: Amount = 0
    adjustment_label: Name = ""
    #: Makes it the finishing Challenge against this Target.
    target: TargetIndex | None = None
    against_target: bool = False
    reaction: bool = False
    #: Those who face the same Reaction afterwards, in order.
    also: tuple[Face, ...] = ()
    #: Help and preparing in a Reaction.
    allow_assist: bool = False
    #: A defence that winning tears down: its Target's card, a space, and its name.
    defence: Sentence = ""
    #: The id of the scene's obstacle that it is for.
    obstacle: Name = ""
    #: That obstacle's name and the approach taken, for everyone to read.
    facing: Name = ""
    deed: Name = ""

    def check(self, state: State, actor: Actor) -> None:
        if not self._sets_prepared(state):
            require_idle(state)
        faces = (self.character, *self.also)
        if len(set(faces)) < len(faces):
            raise Malformed("character_twice")
        for face in faces:
            if state.living(face).absent:
                raise Refusal("character_absent", who=face)
        if self.defence and self.defence not in standing_defences(state.campaign):
            raise Refusal("no_such_defence")
        if self.also and not self.reaction:
            raise Malformed("only_reactions_queue")
        if self.target is not None and self.difficulty < TARGET_FLOOR:
            raise Refusal("target_base", least=TARGET_FLOOR)
        if self.target is not None and state.campaign.targets[self.target].fate:
            raise Refusal("target_fallen", target=target_name(state, self.target))

    def run(self, game: Game, actor: Actor) -> None:
        for face in (self.character, *self.also):
            bring_in(game, face)
        terms: tuple[Term, ...] = ()
        if self.adjustment:
            terms = (Term("term.sum.adjustment", self.adjustment, self.adjustment_label),)
        challenge = Challenge(
            self.character,
            self.suit,
            self.difficulty,
            "reaction" if self.reaction else "action",
            self.stake,
            self.target,
            self.against_target or self.target is not None,
            self.allow_assist or not self.reaction,
            terms=terms,
            defence=self.defence,
            obstacle=self.obstacle,
            facing=self.facing,
            deed=self.deed,
        )
        prepared = game.agenda.pop() if self._sets_prepared(game.state) else None
        if self.also:
            game.then(*[Task("reaction", face, challenge=challenge) for face in self.also])
        if prepared and prepared.challenge:
            plan = prepared.challenge
            challenge = replace(
                challenge,
                kind="prepared",
                prepared_for=plan.prepared_for,
                stake=self.stake or ("" if challenge.deed else plan.stake),
            )
        open_challenge(game, challenge, fresh=prepared is None)

    def _sets_prepared(self, state: State) -> bool:
        due = state.next_step == "prepared" and state.agenda[-1].who == self.character
        return due and not self.reaction


class QueuedReaction(Step):
    id = "reaction"

    def run(self, game: Game, task: Task) -> None:
        if task.challenge and game.state.characters[task.who].present:
            open_challenge(game, replace(task.challenge, who=task.who))


class Prepared(Step):
    """The GM sets the Challenge that a player prepared. `task.challenge` holds their plan."""

    id = "prepared"
    LISTED_BASES = range(1, 7)

    def waiting(self, state: State, task: Task) -> tuple[str, ...]:
        return (GM,) if state.characters[task.who].present else ()

    def choices(self, state: State, task: Task) -> list[Option]:
        calls = [
            Option(
                GM,
                phrase("option.set_prepared", suit=suit, difficulty=base),
                CallChallenge(task.who, suit, base),
            )
            for suit in SUITS
            for base in self.LISTED_BASES
        ]
        return [*calls, choice(GM, "lapse")]

    def question(self, state: State, task: Task) -> Phrase:
        plan = task.challenge.stake if task.challenge else ""
        return phrase(
            "prompt.prepared_plan" if plan else "prompt.prepared", who=task.who, text=plan
        )

    def answer(self, game: Game, task: Task, answer: Answer, who: str) -> None:
        self.run(game, task)

    def run(self, game: Game, task: Task) -> None:
        game.tell("story.preparation_lapsed", who=task.who)
