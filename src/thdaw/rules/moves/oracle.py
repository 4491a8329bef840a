"""A house rule for playing alone: the die answers a question with yes or no."""

from dataclasses import dataclass
from typing import Literal

from ..engine.agenda import require_idle
from ..engine.command import Actor, Move
from ..engine.draws import DieStep
from ..engine.events import OmenShown
from ..engine.fields import Sentence
from ..engine.game import Game
from ..values.cards import DIE_SIDES
from ..values.challenge import Omen, OracleAnswer
from ..values.phrases import Phrase, phrase
from ..values.state import State, Task

Likelihood = Literal["unlikely", "even", "likely"]
#: The lowest die that says yes.
YES_FROM: dict[Likelihood, int] = {"unlikely": 8, "even": 6, "likely": 4}


def answer_for(die: int, yes_from: int) -> OracleAnswer:
    """The die's two ends add an "and", and the two faces at the threshold a "but"."""
    turns: dict[int, OracleAnswer]
    turns = {DIE_SIDES: "yes_and", yes_from: "yes_but", yes_from - 1: "no_but", 1: "no_and"}
    return turns.get(die, "yes" if die > yes_from else "no")


@dataclass(frozen=True)
class AskOracle(Move, name="ask_oracle"):
    """A house rule: put a yes-or-no question to the die. It turns no card."""

    question: Sentence = ""
    likelihood: Likelihood = "even"

    def check(self, state: State, actor: Actor) -> None:
        require_idle(state)

    def run(self, game: Game, actor: Actor) -> None:
        game.then(Task("oracle", number=YES_FROM[self.likelihood], text=self.question))


class Oracle(DieStep):
    id = "oracle"

    def question(self, state: State, task: Task) -> Phrase:
        return phrase("prompt.loose_die")

    def rolled(self, game: Game, task: Task, die: int) -> None:
        answer = answer_for(die, task.number)
        game.emit(OmenShown(Omen("die", task.text, die=die, answer=answer)))
        if task.text:
            game.tell("story.question", text=task.text)
        game.tell("story.oracle", die=die, answer_key=f"oracle.answer.{answer}")
