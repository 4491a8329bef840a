"""Cards and dice outside a Challenge: Tempt Fate, and a loose card or die."""

from dataclasses import dataclass

from ..engine.agenda import Answer, Step, choice, require_idle
from ..engine.command import Actor, Move, Option
from ..engine.draws import CardStep, DieStep, cards_left
from ..engine.events import OmenShown, OmenWithdrawn
from ..engine.fields import Sentence
from ..engine.game import Game
from ..seat.warnings import buries_shortcut
from ..values.cards import SUIT_OF, Card, Cards, is_diamond
from ..values.challenge import Omen
from ..values.copying import replace
from ..values.phrases import Phrase, phrase
from ..values.refusal import Refusal
from ..values.state import GM, State, Task

TEMPT_FATE_CARDS = 3


def is_favourable(cards: Cards) -> bool:
    """Three different suits, with diamonds filling in."""
    suits = [SUIT_OF[card] for card in cards if not is_diamond(card)]
    return len(cards) == TEMPT_FATE_CARDS and len(set(suits)) == len(suits)


def require_cards(state: State, count: int) -> None:
    if cards_left(state) < count:
        raise Refusal("too_few_cards", count=count)


@dataclass(frozen=True)
class TemptFate(Move, name="tempt_fate"):
    """Put a question to the cards. A player's question waits for the GM to agree the answers."""

    role = "seated"
    question: Sentence = ""
    good: Sentence = ""
    bad: Sentence = ""

    def check(self, state: State, actor: Actor) -> None:
        if not actor.gm:
            state.living(actor.character)
        elif actor.face and state.characters[actor.face].standby:
            raise Refusal("character_on_standby", who=actor.face)
        require_idle(state)
        require_cards(state, TEMPT_FATE_CARDS)

    def run(self, game: Game, actor: Actor) -> None:
        omen = Omen("tempt_fate", self.question, self.good, self.bad)
        task = Task("tempt_offer", actor.face or GM, omen=omen)
        game.emit(OmenShown(omen))
        game.tell("story.tempted", who=task.who)
        if self.question:
            game.tell("story.question", text=self.question)
        if actor.gm:
            _turn_three(game, task)
        else:
            game.then(task)


def _turn_three(game: Game, task: Task) -> None:
    game.then(*[Task("turn_up", task.who)] * TEMPT_FATE_CARDS, replace(task, name="tempt"))


class TemptOffer(Step):
    id = "tempt_offer"

    def choices(self, state: State, task: Task) -> list[Option]:
        return [choice(GM, "agree", warnings=buries_shortcut(state)), choice(GM, "not_now")]

    def answer(self, game: Game, task: Task, answer: Answer, who: str) -> None:
        if answer.choice == "agree":
            _turn_three(game, task)
        else:
            game.emit(OmenWithdrawn())
            game.announce("story.tempt_refused")


class Tempt(Step):
    id = "tempt"

    def run(self, game: Game, task: Task) -> None:
        assert task.omen
        cards = game.state.turned
        good = is_favourable(cards)
        game.move(cards, "turned", "discard")
        game.emit(OmenShown(replace(task.omen, cards=cards, favourable=good)))
        game.tell("story.omen.good" if good else "story.omen.bad", cards=cards)
        if answer := task.omen.good if good else task.omen.bad:
            game.tell("story.omen.answer", text=answer)


@dataclass(frozen=True)
class TurnCard(Move, name="turn_card"):
    """Turn the top card for the table to read as it likes. It is discarded."""

    def check(self, state: State, actor: Actor) -> None:
        require_cards(state, 1)

    def run(self, game: Game, actor: Actor) -> None:
        game.then(Task("loose_card"))


class LooseCard(CardStep):
    id = "loose_card"

    def got(self, game: Game, task: Task, card: Card) -> None:
        game.move((card,), "deck", "discard")
        game.emit(OmenShown(Omen("card", cards=(card,))))
        game.tell("story.loose_card", card=card)


@dataclass(frozen=True)
class RollDie(Move, name="roll_die"):
    """Roll the die for the table to read as it likes."""

    def run(self, game: Game, actor: Actor) -> None:
        game.then(Task("loose_die"))


class LooseDie(DieStep):
    id = "loose_die"

    def question(self, state: State, task: Task) -> Phrase:
        return phrase("prompt.loose_die")

    def rolled(self, game: Game, task: Task, die: int) -> None:
        game.emit(OmenShown(Omen("die", die=die)))
        game.tell("story.loose_die", die=die)
