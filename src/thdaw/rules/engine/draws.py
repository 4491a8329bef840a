"""The one way that a card leaves the top of the deck, and the one way that a die is rolled.

With a real deck each is a question to the table; otherwise chance answers at once.
"""

from ..values.cards import DIE_SIDES, Card, in_order
from ..values.phrases import Phrase, phrase
from ..values.state import EVERYONE, GM, State, Task
from .agenda import Answer, Step, choice
from .command import Option
from .events import DieRolled, TopSeen
from .game import Game


def cards_left(state: State) -> int:
    return len(state.deck) + len(state.discard)


def must_name_card(state: State) -> bool:
    return state.real_deck and bool(state.deck) and state.deck[0] not in state.seen


class CardStep(Step):
    """A step that needs the deck's top card."""

    def got(self, game: Game, task: Task, card: Card) -> None:
        """`card` is on top of the deck."""
        raise NotImplementedError

    def got_by_hand(self, game: Game, task: Task, card: Card) -> None:
        """Someone has taken it from a real deck, to say which it is."""
        self.got(game, task, card)

    def none_left(self, game: Game, task: Task) -> None:
        """The deck and the discard pile are both empty."""

    def viewer(self, task: Task) -> str:
        return EVERYONE

    def start(self, game: Game, task: Task) -> None:
        """Take the step next. Where there is nothing to ask, that needs no turn on the agenda."""
        state = game.state
        if state.deck and not state.real_deck:
            self.got(game, task, state.deck[0])
        else:
            game.then(task)

    def choices(self, state: State, task: Task) -> list[Option]:
        if must_name_card(state):
            return [choice(task.who, "card", cards=(card,)) for card in in_order(state.deck)]
        if (
            not state.deck
            and state.discard
            and state.mission
            and state.settings.empty_deck == "ask"
        ):
            return [choice(GM, "reshuffle"), choice(GM, "lose_mission")]
        return []

    def question(self, state: State, task: Task) -> Phrase:
        if not state.deck:
            return phrase("prompt.empty_deck")
        return phrase("prompt.which_card" if self.viewer(task) == EVERYONE else "prompt.which_top")

    def answer(self, game: Game, task: Task, answer: Answer, who: str) -> None:
        if answer.choice == "card":
            game.emit(TopSeen(answer.cards[0], self.viewer(task)))
            self.got_by_hand(game, task, answer.cards[0])
        elif answer.choice == "reshuffle":
            self.run(game, task)
        else:
            game.then(Task("lose_mission"))

    def run(self, game: Game, task: Task) -> None:
        if game.state.deck:
            self.got(game, task, game.state.deck[0])
        elif game.state.discard:
            game.announce("story.reshuffled", count=len(game.state.discard))
            game.move(game.state.discard, "discard", "deck")
            game.shuffle()
            game.then(task)
        else:
            self.none_left(game, task)


class TurnUp(CardStep):
    """Turn a card face up, to no effect yet."""

    id = "turn_up"

    def got(self, game: Game, task: Task, card: Card) -> None:
        game.move((card,), "deck", "turned")

    def got_by_hand(self, game: Game, task: Task, card: Card) -> None:
        game.move((card,), "deck", "turned", in_hand=True)

    def question(self, state: State, task: Task) -> Phrase:
        purpose = next(each.name for each in reversed(state.agenda) if each.name != task.name)
        if state.deck and purpose != "tempt":
            return phrase("prompt.which_card_for", ability=purpose)
        return super().question(state, task)


class TurnUpInChallenge(TurnUp):
    id = "turn_up_in_challenge"
    in_challenge = True


class DieStep(Step):
    """A step that needs a roll of the die."""

    def rolled(self, game: Game, task: Task, die: int) -> None:
        raise NotImplementedError

    def choices(self, state: State, task: Task) -> list[Option]:
        sides = range(1, DIE_SIDES + 1) if state.real_deck else ()
        return [choice(task.who, "die", phrase("option.die", die=n), number=n) for n in sides]

    def answer(self, game: Game, task: Task, answer: Answer, who: str) -> None:
        assert answer.number is not None
        self._land(game, task, answer.number)

    def run(self, game: Game, task: Task) -> None:
        self._land(game, task, game.chance.roll())

    def _land(self, game: Game, task: Task, die: int) -> None:
        game.emit(DieRolled(die))
        self.rolled(game, task, die)
