"""The Jack's abilities."""

import pytest

from tests.support.play import cards, jack, king, queen, refused
from thdaw.rules import (
    CLUBS,
    HEARTS,
    SPADES,
    Cancel,
    DealHarm,
    FaceFate,
    Outcome,
    Prepare,
    SetAbility,
    StartSession,
)

FAILURE = "2H 5S 9H KS"


def test_imposing_is_once_a_mission_and_takes_no_card(stacked):
    table = stacked("", jack("JC", knows="imposing")).use("imposing")
    assert (table.log()[-1], len(table.deck)) == ("JC is Imposing, and someone backs down.", 39)
    with refused("no_uses_left"):
        table.use("imposing")
    assert table.new_mission().uses_left("JC", "imposing") == 1


def test_likeable_is_safe_from_a_hearts_challenge_whatever_the_box(stacked):
    table = stacked("2S 3S 4S 5S", jack("JH", knows="likeable")).challenge("JH", HEARTS, 1).draw(4)
    table.gm(DealHarm()).gm(DealHarm(suit=CLUBS)).gm(FaceFate("JH"))
    assert (table.characters["JH"].damaged, table.characters["JH"].status) == ((), "active")
    assert table.lost == cards("2S 3S 4S 5S")


def test_likeable_can_be_hurt_in_the_hearts_box_by_another_challenge(stacked):
    table = stacked(FAILURE, jack("JH", knows="likeable")).challenge("JH", CLUBS, 1).draw(4)
    assert table.gm(DealHarm(suit=HEARTS)).characters["JH"].damaged == (HEARTS,)


def test_likeable_comes_before_any_other_protection_is_asked(stacked):
    table = stacked("2H", jack("JH", knows="likeable"), queen("QC", knows="in-your-place"))
    assert table.challenge("JH", HEARTS, 1).draw().gm(DealHarm()).waiting == ()


def test_likeable_s_help_in_hearts_does_not_spare_him_the_main_challenge(stacked):
    table = stacked(f"3H {FAILURE}", jack("JH", knows="likeable"), queen("QC"))
    table.challenge("QC", CLUBS, 3).help("JH", HEARTS).draw().draw(4).gm(DealHarm())
    assert table.characters["JH"].damaged == (CLUBS,)


def test_change_of_plan_steals_an_ace_that_is_in_the_deck(stacked):
    table = stacked("AD", jack("JS", knows="change-of-plan"), discard="AH").gm(StartSession())
    assert table.offered("JS") == ["Steal A♣", "Steal A♠", "Steal A♦"]
    shuffles = table.shuffles
    assert (table.use("change-of-plan", "AD").hand("JS"), table.shuffles) == (("AD",), shuffles + 1)


def test_change_of_plan_does_nothing_without_an_ace_or_a_new_session(stacked):
    table = stacked("", jack("JS", knows="change-of-plan"), discard="AH AC AS").gm(StartSession())
    assert (table.waiting, table.hand("JS")) == ((), ())
    assert (table.new_mission().waiting, table.hand("JS")) == ((), ())


@pytest.mark.parametrize("reaction", [False, True])
def test_many_talents_fails_on_the_fifth_miss(stacked, reaction):
    table = stacked(f"{FAILURE} 3H", jack("JC", knows="many-talents"))
    assert table.challenge("JC", CLUBS, 1, reaction=reaction).draw(4).outcome is None
    assert table.draw().outcome is Outcome.FAILURE


def test_many_talents_counts_in_a_help_but_not_against_diamonds(stacked):
    table = stacked(f"{FAILURE} 2C AD 2D 3D", jack("JC", knows="many-talents"), queen("QH"))
    assert table.challenge("QH", CLUBS, 3).help("JC", CLUBS).draw(5).difficulty == 2
    assert table.gm(Cancel()).challenge("JC", CLUBS, 5).draw(3).outcome is Outcome.COMPROMISED


def debtors(stacked):
    crew = jack("JC", knows="call-in-a-debt"), queen("QH", hand="2S KH"), king("KS")
    return stacked("", *crew).gm(DealHarm(("JC",), CLUBS))


def test_call_in_a_debt_costs_another_player_their_whole_hand(stacked):
    table = debtors(stacked)
    assert table.offered("JC") == ["Call In a Debt from QH", "Take the harm"]
    table.use("call-in-a-debt", "QH").answer("use", by="QH")
    assert (table.hand("QH"), table.discard) == ((), cards("2S KH"))
    assert (table.characters["JC"].damaged, table.uses_left("JC", "call-in-a-debt")) == ((), 0)


def test_a_refused_debt_costs_no_use(stacked):
    table = debtors(stacked).use("call-in-a-debt", "QH").answer("refuse", by="QH")
    assert (table.characters["JC"].damaged, table.uses_left("JC", "call-in-a-debt")) == (
        (CLUBS,),
        1,
    )


def test_by_a_hair_wins_but_still_loses_the_cards_once_a_campaign(stacked):
    table = stacked(FAILURE, jack("JC", knows="by-a-hair"))
    table.challenge("JC", CLUBS, difficulty=3).draw(4).use("by-a-hair")
    assert (table.outcome, table.lost) == (Outcome.SUCCESS, cards(FAILURE))
    table.new_mission().challenge("JC", CLUBS, difficulty=3).draw(4)
    assert (table.outcome, table.waiting) == (Outcome.FAILURE, ())


def test_by_a_hair_can_be_saved_and_is_only_for_his_own_failure(stacked):
    table = stacked(f"{FAILURE} 3H 4H 5H 6H", jack("JC", knows="by-a-hair"), queen("QH"))
    table.challenge("JC", CLUBS, 3).draw(4).answer("pass").challenge("QH", CLUBS, 3).draw(4)
    assert (table.waiting, table.uses_left("JC", "by-a-hair")) == ((), 1)


def test_by_a_hair_on_a_third_diamond_does_not_undo_compromised(stacked):
    table = stacked("AD 2D 3D", jack("JC", knows="by-a-hair")).challenge("JC", CLUBS, 5).draw(3)
    table.use("by-a-hair")
    assert (table.outcome, table.campaign.compromised) == (Outcome.SUCCESS, True)
    assert table.lost == cards("AD 2D 3D")


def test_by_a_hair_sets_off_the_prepared_success_and_not_the_failure(stacked):
    table = stacked(FAILURE, jack("JC", knows="by-a-hair"), queen("QH"), king("KS"))
    table.challenge("JC", CLUBS, 3).do("QH", Prepare("failure")).do("KS", Prepare("success"))
    table.draw(4).use("by-a-hair")
    assert "What QH had prepared lapses." in table.log()
    assert table.challenge("KS", SPADES, 1).running.kind == "prepared"


def test_by_a_hair_works_against_a_target(stacked):
    table = stacked(FAILURE, jack("JC", knows="by-a-hair")).challenge("JC", CLUBS, 4, target=0)
    assert table.draw(4).use("by-a-hair").campaign.targets[0].fate == "captured"


def test_by_a_hair_comes_before_the_abilities_that_need_a_failure(stacked):
    table = stacked(FAILURE, jack("JC", knows="consolation-prize sacrifice by-a-hair"))
    assert table.challenge("JC", CLUBS, 3).draw(4).use("by-a-hair").waiting == ()


@pytest.mark.parametrize(("choice", "difficulty", "left"), [("use", 2, 2), ("pass", 3, 3)])
def test_teamwork_is_the_helper_s_choice(stacked, choice, difficulty, left):
    table = stacked("2C", jack("JC", knows="teamwork"), queen("QH")).challenge("QH", HEARTS, 4)
    table.help("JC", CLUBS).draw()
    assert (table.waiting, table.discard) == (("JC",), ("2C",))
    assert (table.answer(choice).difficulty, table.uses_left("JC", "teamwork")) == (
        difficulty,
        left,
    )


@pytest.mark.parametrize(
    ("drawn", "base", "target"), [("2C", 2, None), ("2C", 5, 0), (FAILURE, 4, None)]
)
def test_teamwork_is_not_asked_where_it_would_do_nothing(stacked, drawn, base, target):
    table = stacked(drawn, jack("JC", knows="teamwork"), queen("QH"))
    table.challenge("QH", HEARTS, base, target=target).help("JC", CLUBS).draw(len(cards(drawn)))
    assert table.waiting == ("QH",)


def test_pay_the_price_raises_a_modifier_for_two_abilities(stacked):
    table = stacked("", jack("JC", hearts=2)).gm(SetAbility("JC", "pay-the-price"))
    assert table.offered("JC") == ["Pay the Price: +1 in clubs", "Pay the Price: +1 in spades"]
    table.use("pay-the-price", suit=SPADES)
    with refused("ability_not_now"):
        table.use("pay-the-price", choice="more-muscle")
    table.use("pay-the-price", choice="teamwork").use("pay-the-price", choice="by-a-hair")
    assert table.characters["JC"].abilities == ("pay-the-price", "teamwork", "by-a-hair")
    assert table.characters["JC"].modifiers == {CLUBS: 0, HEARTS: 2, SPADES: 1}
    assert table.offered("JC") == []


def test_foolish_enough_loses_the_top_card_to_no_effect_and_triumphs(stacked):
    table = stacked("2H AD", jack("JC", knows="foolish-enough"), compromised=True)
    table.challenge("JC", CLUBS, 9).draw().use("foolish-enough")
    assert (table.outcome, table.discard, table.lost) == (Outcome.TRIUMPH, ("2H",), ("AD",))
    assert table.gm(DealHarm()).characters["JC"].damaged == (CLUBS,)
    with refused("no_uses_left"):
        table.challenge("JC", CLUBS, 9).use("foolish-enough")


@pytest.mark.parametrize(
    ("who", "more"), [("JC", {"target": 0}), ("JC", {"against_target": True}), ("QH", {})]
)
def test_foolish_enough_is_for_his_own_challenge_and_not_against_a_target(stacked, who, more):
    table = stacked("", jack("JC", knows="foolish-enough"), queen("QH"))
    with refused("ability_not_now"):
        table.challenge(who, CLUBS, 4, **more).use("foolish-enough")


def test_just_in_case_turns_two_for_the_first_draw_only(stacked):
    table = stacked("KC 2H 3H", jack("JC", knows="just-in-case")).challenge("JC", CLUBS, 2).draw()
    assert table.offered("JC") == ["Keep K♣", "Keep 2♥"]
    table.use("just-in-case", "2H").draw()
    assert (table.outcome, table.table, table.discard) == (None, cards("2H 3H"), ("KC",))


def test_cheating_the_first_card_forfeits_just_in_case(stacked):
    table = stacked("2H 3H", jack("JC", knows="just-in-case", hand="2C")).challenge("JC", CLUBS, 3)
    assert table.cheat("2C").draw().table == cards("2C 2H")


def test_just_in_case_across_a_reshuffle(stacked):
    table = stacked("2H", jack("JC", knows="just-in-case"), discard="3C", only=True)
    table.challenge("JC", CLUBS, 1).draw()
    assert table.offered("JC") == ["Keep 2♥", "Keep 3♣"]
    assert table.use("just-in-case", "3C").outcome is Outcome.SUCCESS
    assert table.discard == cards("2H 3C")


def test_just_in_case_with_one_card_left_plays_it(stacked):
    table = stacked("2C", jack("JC", knows="just-in-case"), only=True).challenge("JC", CLUBS, 1)
    assert table.draw().outcome is Outcome.SUCCESS
