"""How bots answer the table's questions. Where nothing is said here, they take the first choice."""

from collections.abc import Callable

from thdaw.odds.claiming import cheapest_swap
from thdaw.odds.compute import better_card
from thdaw.rules import Answer, Option, State
from thdaw.rules.engine.difficulty import contest_of
from thdaw.rules.values.cards import SUIT_OF, VALUE, is_diamond, numbers

from .policies import knowledge_in

#: Sacrifice gives up a face only to save this many number cards.
FACE_WORTH = 4

Chooser = Callable[[State, list[Option]], Option]


def choose(state: State, options: list[Option]) -> Option:
    chooser = _CHOOSERS.get(state.next_step)
    return chooser(state, options) if chooser else options[0]


def _named(options: list[Option], choice: str | None = None, card: str | None = None) -> Option:
    for option in options:
        answer = option.command
        assert isinstance(answer, Answer)
        if choice in (None, answer.choice) and (card is None or card in answer.cards):
            return option
    return options[0]


def _best_to_hold(state: State, options: list[Option]) -> Option:
    """A wild diamond, or else one of the thief's own suit; and the highest."""
    wild = not state.campaign.compromised

    def appeal(option: Option) -> tuple[int, ...]:
        assert isinstance(option.command, Answer)
        for card in option.command.cards:
            return is_diamond(card) == wild, SUIT_OF[card] == SUIT_OF[option.who], VALUE[card]
        return ()

    return max(options, key=appeal)


def _better_of_two(state: State, options: list[Option]) -> Option:
    contest = contest_of(state, state.running)
    return _named(options, card=better_card(contest, state.turned, knowledge_in(state)))


def _sacrifice(state: State, options: list[Option]) -> Option:
    return _named(options, "lose_face" if len(numbers(state.table)) >= FACE_WORTH else "save_face")


def _swap(state: State, options: list[Option]) -> Option:
    return _named(options, card=cheapest_swap(state.out))


def _give_up(state: State, options: list[Option]) -> Option:
    return _named(options, "lose_mission")


_CHOOSERS: dict[str, Chooser] = {
    "change-of-plan": _best_to_hold,
    "something-extra": _best_to_hold,
    "consolation-prize": _best_to_hold,
    "own_steal": _best_to_hold,
    "in-reserve": _best_to_hold,
    "just-in-case": _better_of_two,
    "sacrifice": _sacrifice,
    "swap_in": _swap,
    "prepared": lambda state, options: _named(options[-1:]),
    # With no card left, or when the `empty_deck` setting asks, the GM ends the mission.
    "out_of_cards": _give_up,
    "draw": _give_up,
    "turn_up_in_challenge": _give_up,
    "foolish-enough": _give_up,
}
