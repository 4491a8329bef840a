"""Steal, Cheat and Tempt Fate."""

from fractions import Fraction
from itertools import combinations

import pytest

from tests.support.play import cards, jack, queen, refused
from thdaw.rules import CLUBS, GM, Answer, AwardCard, Cancel, Cheat, MoveCard, Outcome, TemptFate
from thdaw.rules.moves.omens import is_favourable
from thdaw.rules.values.cards import STARTING_DECK


def test_the_gm_awards_the_top_card_or_one_from_the_table(stacked):
    table = stacked("7S 2H", jack("JC"), queen("QH"))
    with refused("gm_only"):
        table.do("QH", AwardCard("QH"))
    table.gm(AwardCard("QH")).challenge("JC", CLUBS, 2).draw().gm(AwardCard("QH", "2H"))
    assert table.hand("QH") == cards("7S 2H")


def test_the_gm_is_warned_before_awarding_a_face(stacked):
    table = stacked("KH", jack("JC")).challenge("JC", CLUBS, 2).draw()
    with refused("confirm_face"):
        table.gm(AwardCard("JC", "KH"))
    assert table.gm(AwardCard("JC", "KH", confirm=True)).hand("JC") == ("KH",)


def test_one_may_cheat_as_often_as_one_likes(stacked):
    table = stacked("4C", jack("JC", hand="2C 3C 9H")).challenge("JC", CLUBS, 3)
    table.cheat("2C").draw().cheat("3C")
    assert (table.outcome, table.hand("JC")) == (Outcome.SUCCESS, ("9H",))
    assert table.discard == cards("2C 4C 3C")


def test_a_cheated_face_counts_as_if_drawn(stacked):
    table = stacked("", jack("JC", hand="JC")).challenge("JC", CLUBS, 9).cheat("JC")
    assert table.outcome is Outcome.TRIUMPH


def test_a_cheated_third_diamond_is_warned_of_and_counts(stacked):
    table = stacked("AD 2D", jack("JC", hand="3D")).challenge("JC", CLUBS, 3).draw()
    assert table.warnings("JC") == set()
    assert table.draw().warnings("JC") == {"warning.third_diamond"}
    assert table.cheat("3D").outcome is Outcome.COMPROMISED


@pytest.mark.parametrize("setting", ["fatal", "miss"])
def test_any_diamond_is_warned_of_once_compromised(stacked, setting):
    table = stacked("", jack("JC", hand="3D"), compromised=True, compromised_diamonds=setting)
    assert table.challenge("JC", CLUBS, 3).warnings("JC") == {f"warning.diamond_{setting}"}


def test_one_cheats_only_from_one_s_own_hand_in_one_s_own_challenge(stacked):
    table = stacked("", jack("JC"), queen("QH", hand="2C")).challenge("JC", CLUBS, 3)
    with refused("not_in_hand"):
        table.cheat("2C")
    with refused("not_your_challenge"):
        table.do("QH", Cheat("2C"))
    with refused("gm_only"):
        table.do("QH", MoveCard("2C", "JC"))


@pytest.mark.parametrize(
    ("turned", "good"),
    [
        ("2C KH 9S", True),
        ("2C 3C 9S", False),
        ("2C AD 9S", True),
        ("2C AD 3C", False),
        ("AD 2D 3D", True),
    ],
)
def test_three_different_suits_give_the_good_answer(stacked, turned, good):
    table = stacked(turned, jack("JC")).do("JC", TemptFate("Is it open?", "Wide", "Guarded"))
    assert (table.waiting, table.discard) == ((GM,), ())
    table.answer("agree")
    assert table.log()[-1] == ("And so: Wide" if good else "And so: Guarded")
    assert (table.discard, table.played, table.campaign.compromised) == (cards(turned), 0, False)


def test_fate_is_tempted_only_between_challenges(stacked):
    with refused("challenge_running"):
        stacked("", jack("JC")).challenge("JC", CLUBS, 3).do("JC", TemptFate())


def test_the_starting_deck_gives_the_good_answer_169_times_in_703():
    hands = list(combinations(STARTING_DECK, 3))
    assert Fraction(sum(map(is_favourable, hands)), len(hands)) == Fraction(169, 703)


@pytest.mark.parametrize("refusal", [Answer("not_now"), Cancel()])
def test_a_refused_question_leaves_the_table(stacked, refusal):
    table = stacked("", jack("JC")).do("JC", TemptFate("Is it open?"))
    assert table.omen.question == "Is it open?"
    assert table.gm(refusal).omen is None
