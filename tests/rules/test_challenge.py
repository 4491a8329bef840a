"""A Challenge from its call to its ending, Compromised, and the Fold."""

import pytest

from tests.support.play import cards, jack, king, queen, refused
from thdaw.rules import (
    CLUBS,
    HEARTS,
    AwardCard,
    CallChallenge,
    Decline,
    Draw,
    Fold,
    Outcome,
    Prepare,
    SetModifier,
    TemptFate,
)


def test_the_gm_calls_it_with_a_suit_a_difficulty_and_a_stake(stacked):
    table = stacked("", jack("JC"))
    with refused("gm_only"):
        table.do("JC", CallChallenge("JC", CLUBS, 3))
    table.challenge("JC", CLUBS, 3, stake="The alarm")
    assert table.log()[-2:] == [
        "JC faces a Challenge in clubs, difficulty 3.",
        "At stake: The alarm",
    ]
    assert table.offered("JC") == ["Draw", "Decline"]


def test_only_its_player_draws(stacked):
    with refused("not_your_challenge"):
        stacked("", jack("JC"), queen("QH")).challenge("JC", CLUBS, 3).do("QH", Draw())


def test_the_player_may_decline_until_a_card_is_drawn(stacked):
    table = stacked("2H", jack("JC")).challenge("JC", CLUBS, 3).do("JC", Decline())
    assert (table.state.challenge, len(table.deck)) == (None, 39)
    with refused("too_late_to_decline"):
        table.challenge("JC", CLUBS, 3).draw().do("JC", Decline())


def test_accepting_help_does_not_end_the_chance_to_decline(stacked):
    table = stacked("", jack("JC"), queen("QH")).challenge("JC", CLUBS, 3).help("QH", HEARTS)
    assert table.offered("JC") == ["Decline"]
    table.do("JC", Decline())
    assert (table.state.challenge, table.agenda, len(table.deck)) == (None, (), 39)


def test_a_card_drawn_for_help_also_ends_the_chance_to_decline(stacked):
    table = stacked("2H", jack("JC"), queen("QH")).challenge("JC", CLUBS, 3)
    with refused("too_late_to_decline"):
        table.help("QH", HEARTS).draw().do("JC", Decline())


@pytest.mark.parametrize(
    ("base", "modifier", "adjustment", "difficulty"),
    [(3, 0, 0, 3), (3, -1, 0, 2), (3, 2, 1, 6), (4, 1, -2, 3), (1, -2, 0, 1), (2, 0, -5, 1)],
)
def test_the_difficulty_is_a_sum_and_never_under_one(
    stacked, base, modifier, adjustment, difficulty
):
    table = stacked("", jack("JC", hearts=modifier, clubs=2))
    table.challenge("JC", HEARTS, base, adjustment=adjustment, adjustment_label="Fog")
    assert table.difficulty == difficulty
    assert sum(term.amount for term in table.view("JC").challenge.difficulty.terms) == difficulty


def test_the_first_card_fixes_the_difficulty(stacked):
    table = stacked("2H", jack("JC")).challenge("JC", CLUBS, 3).gm(SetModifier("JC", CLUBS, 1))
    assert table.difficulty == 4
    assert table.draw().gm(SetModifier("JC", CLUBS, -2)).difficulty == 4


def test_the_suit_and_diamonds_hit_and_other_faces_miss(stacked):
    seen = stacked("2C 3D KH 4S", jack("JC")).challenge("JC", CLUBS, 5).draw(4).view().challenge
    assert (seen.hits, seen.misses, seen.diamonds) == (2, 2, 1)


@pytest.mark.parametrize(
    ("drawn", "outcome", "pile"),
    [
        ("AD 2H 2D 3D", Outcome.COMPROMISED, "lost"),
        ("2H JC", Outcome.TRIUMPH, "discard"),
        ("2H 3H 4H KC", Outcome.CRITICAL_SUCCESS, "discard"),
        ("2C 3C JC", Outcome.TRIUMPH, "discard"),
        ("2C 2H AD 3H 4H 2D", Outcome.SUCCESS, "discard"),
        ("2C 2H 3C JH 4S KS", Outcome.FAILURE, "lost"),
    ],
)
def test_each_ending_in_clubs_at_three(stacked, drawn, outcome, pile):
    table = stacked(drawn, jack("JC")).challenge("JC", CLUBS, 3).draw(len(cards(drawn)))
    assert table.outcome is outcome
    assert table.pile(pile) == cards(drawn)
    assert table.campaign.compromised == (outcome is Outcome.COMPROMISED)
    assert table.view().challenge is None


def test_one_s_own_face_in_another_suit_is_only_a_miss(stacked):
    table = stacked("JC", jack("JC")).challenge("JC", HEARTS, 1).draw()
    assert (table.outcome, table.view().challenge.misses) == (None, 1)


def test_diamonds_are_counted_afresh_in_each_challenge(stacked):
    table = stacked("AD 2D 3D", jack("JC")).challenge("JC", CLUBS, 2).draw(2)
    assert table.challenge("JC", CLUBS, 1).draw().outcome is Outcome.SUCCESS


def test_compromised_is_for_everyone_and_for_the_rest_of_the_campaign(stacked):
    table = stacked("AD 2D 3D", jack("JC"), queen("QH")).challenge("JC", CLUBS, 5).draw(3)
    table.new_mission().challenge("QH", HEARTS, 1).draw()
    assert (table.outcome, table.lost) == (Outcome.CRITICAL_FAILURE, ("AD",))


@pytest.mark.parametrize(
    ("drawn", "outcome"),
    [
        ("AD 2D 3D 2C", Outcome.SUCCESS),
        ("AD 2H 3H 4H", Outcome.CRITICAL_FAILURE),
        ("2H 3H 4H 5H", Outcome.FAILURE),
    ],
)
def test_by_a_setting_a_compromised_diamond_is_a_miss_that_makes_failure_critical(
    stacked, drawn, outcome
):
    table = stacked(drawn, jack("JC"), compromised=True, compromised_diamonds="miss")
    assert table.challenge("JC", CLUBS, 1).draw(4).outcome is outcome


def test_a_critical_failure_is_a_failure_for_abilities_and_triggers(stacked):
    table = stacked("5S AD", king("KC", knows="consolation-prize"), queen("QH"), compromised=True)
    table.challenge("KC", CLUBS, 2).do("QH", Prepare("failure")).draw(2)
    table.use("consolation-prize", "AD")
    assert (table.hand("KC"), table.next_step) == (("AD",), "prepared")


def test_diamonds_that_are_not_played_trigger_nothing(stacked):
    crew = jack("JC", knows="just-in-case"), queen("QH", knows="foresight")
    table = stacked("AD 2D 3D 4D 5D 2C", *crew, compromised=True)
    table.gm(TemptFate()).gm(AwardCard("QH")).challenge("JC", CLUBS, 1).use("foresight")
    assert table.draw().use("just-in-case", "2C").outcome is Outcome.SUCCESS
    assert table.lost == ()


def test_a_fold_comes_after_a_card_and_before_an_ending(stacked):
    table = stacked("2C", jack("JC")).challenge("JC", CLUBS, 1)
    with refused("fold_needs_card"):
        table.fold()
    with refused("no_challenge"):
        table.draw().do("JC", Fold())


def test_a_fold_discards_faces_and_rolls_for_each_number_card_in_order(stacked):
    table = stacked("5C KH 5H AC 10C", jack("JC"), dice="5 6 2 10").challenge("JC", CLUBS, 6)
    table.draw(5).fold()
    assert table.outcome is Outcome.FOLDED
    assert (table.discard, table.lost) == (cards("5C KH 10C"), cards("5H AC"))
    rolls = table.recent[-1].challenge.rolls
    assert [(roll.card, roll.die) for roll in rolls] == [
        ("5C", 5),
        ("5H", 6),
        ("AC", 2),
        ("10C", 0 if table.real_deck else 10),
    ]


def test_cards_played_from_hand_roll_too(stacked):
    table = stacked("", jack("JC", hand="2C"), dice="3").challenge("JC", CLUBS, 3)
    assert table.cheat("2C").fold().lost == ("2C",)


def test_a_fold_is_no_failure_for_abilities(stacked):
    table = stacked("KH 2H", jack("JC", knows="by-a-hair sacrifice consolation-prize"), dice="9")
    assert table.challenge("JC", CLUBS, 3).draw(2).fold().waiting == ()
