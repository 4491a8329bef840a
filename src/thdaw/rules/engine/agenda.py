"""The named steps of play, and the loop that runs them until one has a question."""

from dataclasses import dataclass
from functools import lru_cache
from itertools import takewhile
from typing import ClassVar

from ..values.cards import Cards, Suit
from ..values.copying import replace
from ..values.phrases import Phrase, phrase
from ..values.refusal import Forbidden, Refusal
from ..values.state import State, Task
from .command import Actor, Move, Option
from .events import AgendaSet
from .fields import AnyCard, Count, Name
from .game import Game
from .registry import register

#: The engine's steps and the abilities, which share one set of ids: a stored task names either.
STEPS: dict[str, "Step"] = {}


class Step:
    """What a `Task` of this name does.

    Choices are worked out from the state each time, so after any correction by the GM a prompt
    is either still answerable or passed over.
    """

    id: str
    #: It belongs to the running Challenge, and goes if that is ended or cancelled.
    in_challenge: ClassVar[bool] = False
    #: Several are asked at once, and one who lets it go leaves the others' answers good.
    shared: ClassVar[bool] = False

    def __init_subclass__(cls) -> None:
        if "id" in vars(cls):
            register(STEPS, cls.id, cls())

    def choices(self, state: State, task: Task) -> list[Option]:
        return []

    def waiting(self, state: State, task: Task) -> tuple[str, ...]:
        choices = self.choices(state, task)
        return tuple({option.who: None for option in choices}) if choices else ()

    def question(self, state: State, task: Task) -> Phrase:
        return phrase(f"prompt.{self.id}", who=task.who, other=task.other, cards=task.cards)

    def answer(self, game: Game, task: Task, answer: "Answer", who: str) -> None:
        raise NotImplementedError

    def run(self, game: Game, task: Task) -> None:
        """What happens when there is nothing to ask."""


@dataclass(frozen=True)
class Answer(Move, name="answer"):
    """Pick one of the choices that the table is waiting on."""

    role = "seated"
    choice: Name
    cards: tuple[AnyCard, ...] = ()
    suit: Suit | None = None
    number: Count | None = None

    def check(self, state: State, actor: Actor) -> None:
        self._chosen(state, actor)

    def run(self, game: Game, actor: Actor) -> None:
        who = self._chosen(game.state, actor).who
        task = game.agenda.pop()
        STEPS[task.name].answer(game, task, self, who)

    def _chosen(self, state: State, actor: Actor) -> Option:
        if not state.agenda:
            raise Refusal("nothing_asked")
        if not any(map(actor.answers_for, state.waiting)):
            raise Forbidden("not_asked")
        task = state.agenda[-1]
        for option in STEPS[task.name].choices(state, task):
            if option.command == self and actor.answers_for(option.who):
                return option
        raise Refusal("not_a_choice")


@lru_cache(maxsize=1024)
def _plain_choice(who: str, key: str) -> Option:
    return Option(who, phrase(f"option.{key}", cards=()), Answer(key))


def choice(
    who: str,
    key: str,
    label: Phrase | None = None,
    *,
    cards: Cards = (),
    suit: Suit | None = None,
    number: int | None = None,
    warnings: tuple[Phrase, ...] = (),
    private: bool = False,
) -> Option:
    if not (label or cards or suit or warnings or private) and number is None:
        return _plain_choice(who, key)
    label = label or phrase(f"option.{key}", cards=cards)
    return Option(who, label, Answer(key, cards, suit, number), warnings, private)


def settle(game: Game) -> None:
    agenda = game.agenda
    waiting: tuple[str, ...] = ()
    while agenda:
        task = agenda[-1]
        step = STEPS[task.name]
        if waiting := step.waiting(game.state, task):
            break
        agenda.pop()
        step.run(game, task)
    if waiting != game.state.waiting or tuple(agenda) != game.state.agenda:
        game.emit(AgendaSet(tuple(agenda), waiting))


def require_idle(state: State) -> None:
    if state.agenda:
        raise Refusal("challenge_running" if state.challenge else "table_busy")


def steps_of_the_question(state: State) -> list[int]:
    """The earlier steps at which a shared question stood just as now, but for who has let it go."""
    if not (state.agenda and STEPS[state.next_step].shared):
        return []

    def asked(at: State) -> tuple[Task, ...]:
        return (*at.agenda[:-1], *(replace(each, done=()) for each in at.agenda[-1:]))

    before = (each.state for each in reversed(state.past))
    return [each.step for each in takewhile(lambda it: asked(it) == asked(state), before)]
