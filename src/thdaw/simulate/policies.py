"""When to Fold, and when to Help. A policy sees which cards are in the deck, never their order."""

from thdaw.odds.compute import DeckKnowledge, compute, losing_rolls
from thdaw.odds.pools import bits_of
from thdaw.odds.weights import Weights
from thdaw.rules import State
from thdaw.rules.abilities.own import FoldBonus
from thdaw.rules.engine.ability import traits
from thdaw.rules.values.cards import DIE_SIDES
from thdaw.rules.values.endings import DIAMOND_LIMIT, FAILURES, Contest, Tally, tally

#: How many Lost cards the `odds` policy would give to avoid these.
COMPROMISED_COST, CRITICAL_FAILURE_COST = 20, 3
#: A Fold earns this part of a success, times the share of its hits that it has.
FOLD_REWARD = 1 / 3


def knowledge_in(state: State) -> DeckKnowledge:
    top = state.known_top() if state.seen else ()
    below = state.deck[len(top) :]
    return DeckKnowledge(bits_of(below), len(below), bits_of(state.discard), top)


def on_the_brink(contest: Contest, count: Tally) -> bool:
    """One more miss would fail, or one more diamond be the third."""
    third = count.diamonds == DIAMOND_LIMIT - 1 and contest.diamonds == "wild"
    return third or count.misses == contest.miss_limit - 1


class NeverFold:
    """Draws to the end, and takes Help at difficulty 3 or more."""

    ever_folds = False
    helps_from = 3

    def __init__(self, worth: int) -> None:
        self.worth = worth

    def folds(self, state: State, contest: Contest, count: Tally) -> bool:
        return False

    def wants_help(self, state: State, main: Contest, attempt: Contest | None) -> bool:
        """`attempt` is the helper's Challenge; Dependable has none."""
        return main.difficulty >= NeverFold.helps_from


class Cautious(NeverFold):
    """Folds on the brink, unless the top card is known to be safe."""

    ever_folds = True

    def folds(self, state: State, contest: Contest, count: Tally) -> bool:
        if top := state.seen and state.known_top():
            return tally((*state.table, top[0]), contest).outcome in FAILURES
        return on_the_brink(contest, count) or not (state.deck or state.discard)


class ByTheOdds(NeverFold):
    """Takes whichever choice is worth more, counting everything in cards."""

    ever_folds = True
    helps_from = 2

    def folds(self, state: State, contest: Contest, count: Tally) -> bool:
        table, player = state.table, state.characters[state.running.who]
        folding = self.worth * FOLD_REWARD * count.hits / contest.difficulty
        passive = traits(player, state.campaign)
        bonus = passive.fold_bonus
        for each in passive.moments.get("folding", ()):
            if isinstance(each, FoldBonus) and each.uses and each.ready(player):
                bonus += each.own.amount
        folding -= losing_rolls(table, bonus) / DIE_SIDES
        odds = compute(contest, table, knowledge_in(state))
        return folding > self._value(odds, len(table), self.worth)

    def wants_help(self, state: State, main: Contest, attempt: Contest | None) -> bool:
        deck = knowledge_in(state)
        if deck.top:
            return False
        if attempt is None:
            return super().wants_help(state, main, attempt)
        easier = main._replace(difficulty=main.difficulty - 1)
        alone = self._value(compute(main, (), deck), 0, self.worth)
        helped = self._value(compute(easier, (), deck, up_to=main.difficulty), 0, self.worth)
        return self._value(compute(attempt, (), deck), 0, helped - alone) > 0

    def _value(self, odds: Weights, on_table: int, prize: float) -> float:
        cost = odds.spent + odds.failed * on_table
        cost += COMPROMISED_COST * odds.compromised + CRITICAL_FAILURE_COST * odds.critical_failure
        return (prize * odds.won - cost) / odds.total


Policy = NeverFold
POLICIES: dict[str, type[Policy]] = {
    "never-fold": NeverFold,
    "cautious": Cautious,
    "odds": ByTheOdds,
}
