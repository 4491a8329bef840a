"""The figures for a campaign's own abilities, against every card and every die."""

from fractions import Fraction
from itertools import product

import pytest

from tests.odds.brute_force import enumerate_odds
from tests.support.play import jack, queen, stacked
from thdaw.odds import advise, difficulty_grid
from thdaw.odds.advice import fold_prospects
from thdaw.rules import CLUBS, SPADES, OfferHelp
from thdaw.rules.values.endings import SUCCESSES, Contest

DECK = "2H 3C 4H 5S 6C 7S 8H 9C 2S AD 2D 3D"


def figures(prospect):
    return Fraction(prospect.win.exact), Fraction(prospect.cards_lost.exact)


def enumerated(table, difficulty, misses, suit=CLUBS, **more):
    diamonds = "fatal" if table.campaign.compromised else "wild"
    contest = Contest(suit, difficulty, "JC", misses, diamonds)
    odds = enumerate_odds(contest, table.deck, drawn=table.table, **more)
    return sum(odds[outcome] for outcome in SUCCESSES), odds["lost"]


@pytest.mark.parametrize("compromised", [False, True])
@pytest.mark.parametrize(("knows", "misses"), [("", 4), ("many-talents", 5), ("just-in-case", 4)])
def test_the_figure_before_a_use_is_the_one_after_it_and_is_right(knows, misses, compromised):
    # Enumerating every pair of first cards needs a smaller deck.
    deck = "2H 3C 4H 5S 6C 7S 8H AD" if knows == "just-in-case" else DECK
    table = stacked(deck, jack("JC", knows=knows), only=True, compromised=compromised)
    table.invent("JC", uses=1, effect="lower_difficulty", amount=2)
    table.invent("JC", uses=1, effect="extra_miss").invent("JC", effect="extra_miss")
    table.challenge("JC", CLUBS, 4)
    more = {"two_first": knows == "just-in-case"}
    assert figures(advise(table.view()).draw) == enumerated(table, 4, misses + 1, **more)
    for id, limit in (("own-1", misses + 1), ("own-2", misses + 2)):
        promised = advise(table.view("JC")).abilities[id]
        assert figures(promised) == enumerated(table, 2, limit, **more)
        assert advise(table.use(id).view("JC")).draw == promised
    assert advise(table.view()).abilities == {}


def test_after_the_first_card_only_a_miss_can_be_bought():
    table = stacked(DECK, jack("JC"), only=True).invent("JC", effect="lower_difficulty")
    table.invent("JC", uses=1, effect="extra_miss").challenge("JC", CLUBS, 3).draw(4)
    ((id, prospect),) = advise(table.view()).abilities.items()
    assert (id, figures(prospect)) == ("own-2", enumerated(table, 3, 5))


def test_a_miss_that_always_holds_is_in_the_grid_and_in_a_help():
    table = stacked(DECK, jack("JC"), queen("QH"), only=True).invent("JC", effect="extra_miss")
    cell = difficulty_grid(table.view(), [3])["JC"][CLUBS][0]
    assert figures(cell.prospect) == enumerated(table, 3, 5)
    table.challenge("QH", CLUBS, 3).do("JC", OfferHelp(SPADES))
    assert figures(advise(table.view()).helps[0].attempt) == enumerated(table, 1, 5, SPADES)


def test_the_cards_that_a_fold_loses_are_those_of_every_roll_of_the_dice():
    def folding(dice=""):
        table = stacked("3H 8S", queen("QH"), dice=dice).invent("QH", effect="fold_bonus")
        table.invent("QH", uses=1, effect="fold_bonus", amount=2)
        return table.challenge("QH", CLUBS, 2).draw(2)

    def mean_lost(answer):
        rolls = [f"{a} {b}" for a, b in product(range(1, 11), repeat=2)]
        return Fraction(sum(len(folding(it).fold().answer(answer).lost) for it in rolls), 100)

    advice = advise(folding().view())
    both = advice.abilities["own-2"], advice.fold
    assert [Fraction(it.cards_lost.exact) for it in both] == [mean_lost("use"), mean_lost("pass")]
    assert fold_prospects(folding().fold().view(), 2) == both
