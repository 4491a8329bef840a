from dataclasses import replace
from fractions import Fraction
from itertools import permutations

import pytest

from tests.support.play import Table, jack, king, queen, stacked
from thdaw import challenge_odds, rules
from thdaw.odds import (
    advise,
    approaches,
    deck_health,
    difficulty_grid,
    tempt_fate,
    weak_point_effect,
)
from thdaw.rules import CLUBS, HEARTS, SPADES, SUITS


def test_tempt_fate_on_the_starting_deck():
    assert tempt_fate(stacked("", jack("JC")).view()).exact == "169/703"


def test_tempt_fate_across_a_reshuffle_is_what_the_engine_does():
    table = stacked("2C 3H", jack("JC"), discard="4S AD 5H 6C", only=True)
    answers = []
    for order in permutations(table.discard):
        played = Table(table.state, rules.StackedChance(order)).gm(rules.TemptFate())
        answers.append(played.omen.favourable)
    assert Fraction(tempt_fate(table.view()).exact) == Fraction(sum(answers), len(answers))


def test_tempt_fate_counts_a_known_top_card_and_needs_three_cards():
    table = stacked("", jack("JC")).gm(rules.MoveCard("AD", "deck", on_top=True))
    assert Fraction(tempt_fate(table.view()).exact) == Fraction(26, 38)
    assert tempt_fate(stacked("2C 3H", jack("JC"), only=True).view()) is None


def test_each_cell_of_the_grid_is_the_advice_that_calling_it_would_give():
    crew = jack("JC", "many-talents just-in-case", clubs=-1, hearts=1), queen("QS", spades=-2)
    table = stacked("AD 2D 3D", *crew, discard="JH 4C")
    grid = difficulty_grid(table.view(), bases=(1, 4))
    cells = [cell for suits in grid.values() for row in suits.values() for cell in row]
    assert len(cells) == 2 * 3 * 2
    for cell in cells:
        called = Table(table.state, table.chance).challenge(cell.who, cell.suit, cell.base)
        assert (cell.difficulty, cell.prospect) == (called.difficulty, advise(called.view()).draw)


def test_a_targets_approaches_leave_out_the_defences_that_a_player_does_not_know():
    table = stacked("", jack("JC", clubs=-1), king("KH", hearts=-1))
    table.gm(rules.EditDefence(0, name="Guards", blocks=(CLUBS,), known=True))
    table.gm(rules.EditDefence(0, name="Taster", blocks=(CLUBS, SPADES)))
    capture, convert, _ = approaches(table.view("gm"), 0)
    assert (capture.defences, capture.best.who, capture.best.difficulty) == (
        ("Guards", "Taster"),
        "JC",
        5,
    )
    assert (convert.best.who, convert.best.difficulty) == ("KH", 3)
    assert [each.defences for each in approaches(table.view("JC"), 0)] == [("Guards",), (), ()]


def test_a_claim_is_the_next_missions_odds_before_and_after():
    table = stacked("", jack("JC", hand="5H"), discard="KC 2S")
    table.gm(rules.ClaimWeakPoint("AD", "2H")).gm(rules.ClaimWeakPoint("2D", "3H"))
    claim = weak_point_effect(table.view(), "3D")
    assert claim.swap == "AC"

    before = Table(table.state, table.chance).new_mission().deck
    after = table.gm(rules.ClaimWeakPoint("3D", claim.swap)).new_mission().deck
    for change in claim.changes:
        for deck, prospect in ((before, change.before), (after, change.after)):
            odds = challenge_odds(change.suit, change.difficulty, deck=deck)
            assert Fraction(prospect.compromised.exact) == odds["compromised"]
            assert Fraction(prospect.win.exact) == 1 - odds["failure"] - odds["compromised"]
    assert claim.changes[-1].before.compromised.band == "none"
    assert claim.changes[-1].after.compromised.band == "remote"
    assert weak_point_effect(table.view(), "3D") is None


@pytest.mark.parametrize(("diamond", "swap"), [("KD", None), ("AD", "QH"), ("AD", "2D")])
def test_a_claim_needs_a_weak_point_and_a_card_that_could_be_swapped(diamond, swap):
    with pytest.raises(rules.Refusal, match=swap or diamond):
        weak_point_effect(stacked("", jack("JC")).view(), diamond, swap)


def test_once_compromised_a_claim_only_hurts():
    view = stacked("", jack("JC"), compromised=True, weak_points="add").view()
    claim = weak_point_effect(view, "AD", now=True)
    assert claim.swap is None
    assert all(each.after.win.value < each.before.win.value for each in claim.changes)


def test_deck_health_finds_every_face_and_diamond():
    table = stacked("JH 2H 3S 4S", king("KC", hand="QC AD"), discard="KS")
    health = deck_health(table.challenge("KC", CLUBS, 2).draw(4).view())
    where = {each.card: each.place for each in health.faces + health.diamonds}
    assert [where[c] for c in ("JH", "QC", "KS", "JC", "AD", "2D")] == [
        *("lost", "hand", "discard", "deck", "hand", "board")
    ]
    hearts = health.suits[SUITS.index(HEARTS)]
    assert (hearts.left, hearts.faces_left, hearts.lost, len(where)) == (11, 2, 2, 19)


def test_deck_health_does_not_tell_a_hidden_hand_from_the_deck():
    def health(hand):
        return deck_health(
            stacked("", jack("JC"), king("KC", hand=hand), hands="secret").view("JC")
        )

    assert health("QC") == health("2H")
    assert (health("QC").hidden, health("QC").faces[1].place) == (1, "unseen")


def test_the_panels_follow_the_odds_setting():
    table = stacked("", jack("JC"), odds="words")
    assert tempt_fate(table.view()).value is None
    assert approaches(table.view(), 0)[0].best.prospect.win.exact is None
    assert weak_point_effect(table.view(), "AD").changes[0].after.win.value is None
    view = replace(table.view(), settings=rules.Settings(odds="off"))
    panels = tempt_fate(view), difficulty_grid(view), approaches(view, 0)
    assert (*panels, weak_point_effect(view, "AD")) == (None,) * 4
