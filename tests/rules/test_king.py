"""The King's abilities."""

import pytest

from tests.support.play import cards, king, queen, refused
from thdaw.rules import (
    CLUBS,
    HEARTS,
    SPADES,
    EditAsset,
    EditChallenge,
    OfferHelp,
    Outcome,
    SetAbility,
)

FIVE = "AD 2D 3D 2H 3H"


def test_all_in_is_a_critical_success_whatever_the_five_cards(stacked):
    table = stacked("", king("KC", knows="all-in", hand=f"{FIVE} 9S")).challenge("KC", CLUBS, 9)
    table.use("all-in", FIVE)
    assert (table.outcome, table.campaign.compromised) == (Outcome.CRITICAL_SUCCESS, False)
    assert (table.discard, table.hand("KC")) == (cards(FIVE), ("9S",))


@pytest.mark.parametrize(("hand", "against"), [("2H 3H 4H 5H", False), (FIVE, True)])
def test_all_in_needs_five_cards_and_no_target(stacked, hand, against):
    table = stacked("", king("KC", knows="all-in", hand=hand))
    with refused("ability_not_now"):
        table.challenge("KC", CLUBS, 4, against_target=against).use("all-in", hand)


def test_insider_records_a_favour_without_holding_up_the_start(stacked):
    table = stacked("", king("KH", knows="insider")).new_mission()
    assert table.waiting == ()
    table.challenge("KH", CLUBS, 1).use("insider", text="The cook")
    assert [(a.owner, a.text) for a in table.view("KH").campaign.assets] == [("KH", "The cook")]
    with refused("ability_not_now"):
        table.use("insider", text="Another")
    assert table.gm(EditAsset(0, done=True)).log()[-1] == "KH calls in a favour: The cook"


def test_stakes_on_a_success_returns_what_passes_and_loses_what_fails(stacked):
    table = stacked("4C", king("KS", knows="stakes", hand="9C 2C"), dice="9 3")
    table.challenge("KS", CLUBS, 3).cheat("9C").draw().cheat("2C")
    assert table.outcome is Outcome.SUCCESS
    assert (table.hand("KS"), table.discard, table.lost) == (("9C",), ("4C",), ("2C",))


def test_stakes_returns_a_face_with_no_roll(stacked):
    table = stacked("", king("KS", knows="stakes", hand="QC")).challenge("KS", CLUBS, 3).cheat("QC")
    assert (table.hand("KS"), table.recent[-1].challenge.rolls) == (("QC",), ())


def test_stakes_on_a_fold_rolls_each_card_once(stacked):
    table = stacked("8H", king("KS", knows="stakes", hand="9C 2C"), dice="1 1 3 10")
    table.challenge("KS", CLUBS, 5).cheat("9C").draw().cheat("2C").fold()
    assert (table.hand("KS"), table.discard, table.lost) == (("9C",), ("8H",), ("2C",))
    assert table.chance.dice == [10]


def test_stakes_then_consolation_prize_for_a_card_that_failed_its_roll(stacked):
    crew = king("KS", knows="stakes consolation-prize", hand="9C 2C")
    table = (
        stacked("KH QH JH JS", crew, dice="1 3").challenge("KS", CLUBS, 5).cheat("9C 2C").draw(4)
    )
    assert table.offered("KS") == ["Steal 2♣", "Pass"]
    table.use("consolation-prize", "2C")
    assert (table.hand("KS"), table.lost) == (cards("9C 2C"), cards("KH QH JH JS"))


def test_stakes_rolls_for_the_five_cards_of_all_in(stacked):
    table = stacked("", king("KS", knows="stakes all-in", hand=FIVE), dice="2 2 2 2 4")
    table.challenge("KS", CLUBS, 9).use("all-in", FIVE)
    assert (table.hand("KS"), table.lost) == (cards("2D 3D 2H"), cards("AD 3H"))


@pytest.mark.parametrize("face", ["QC", "KC"])
def test_something_extra_steals_up_to_two_number_cards_on_a_critical_or_a_triumph(stacked, face):
    table = stacked(f"2H 3C 4S {face}", king("KC", knows="something-extra"))
    table.challenge("KC", CLUBS, 3).draw(4)
    assert table.offered("KC") == ["Steal 2♥", "Steal 3♣", "Steal 4♠", "Pass"]
    table.use("something-extra", "4S").use("something-extra", "2H")
    assert (table.hand("KC"), table.discard, table.waiting) == (cards("4S 2H"), ("3C", face), ())


def test_a_plain_success_gives_nothing_extra_and_no_consolation(stacked):
    table = stacked("2C", king("KC", knows="something-extra consolation-prize"))
    assert table.challenge("KC", CLUBS, 1).draw().waiting == ()


def test_consolation_prize_steals_one_number_card_from_his_failure(stacked):
    table = stacked("2H KS 9H 3S", king("KC", knows="consolation-prize")).challenge("KC", CLUBS, 1)
    assert table.draw(4).offered("KC") == ["Steal 2♥", "Steal 9♥", "Steal 3♠", "Pass"]
    table.use("consolation-prize", "9H")
    assert (table.hand("KC"), table.lost, table.waiting) == (("9H",), cards("2H KS 3S"), ())


def test_well_laid_plans_steals_the_first_two_number_cards_and_shuffles_the_faces_back(stacked):
    table = stacked("QH 2C JS 9S 4H", king("KC", knows="well-laid-plans")).new_mission()
    assert (table.hand("KC"), len(table.deck), table.discard) == (cards("2C 9S"), 37, ())
    assert table.view().known_top == ()


@pytest.mark.parametrize(
    ("clubs", "hearts", "difficulty"),
    [(2, 0, 3), (1, 0, 3), (1, 1, 3), (0, 0, 2), (0, -1, 2), (0, 1, None), (-1, -1, None)],
)
def test_right_touch_betters_his_worst_modifier_and_no_other(stacked, clubs, hearts, difficulty):
    table = stacked("", king("KS", knows="right-touch", clubs=clubs, hearts=hearts, spades=-1))
    table.challenge("KS", CLUBS, 3)
    if difficulty:
        assert table.use("right-touch").difficulty == difficulty
    with refused("ability_not_now"):
        table.use("right-touch")


@pytest.mark.parametrize(("clubs", "difficulty"), [(1, 4), (0, 3)])
def test_right_touch_is_a_personal_modifier_against_a_target(stacked, clubs, difficulty):
    table = stacked("", king("KS", knows="right-touch", clubs=clubs))
    assert table.challenge("KS", CLUBS, 4, target=0).use("right-touch").difficulty == difficulty


def test_right_touch_does_not_carry_over_when_the_gm_changes_the_suit(stacked):
    table = stacked("", king("KS", knows="right-touch", clubs=2, spades=-1))
    table.challenge("KS", CLUBS, 4).use("right-touch").gm(EditChallenge(suit=SPADES))
    assert table.difficulty == 3


def test_false_bottom_leaves_its_gear_on_the_board(stacked):
    table = stacked("", king("KC", knows="false-bottom")).use("false-bottom", text="A ladder")
    assert table.log()[-1] == "KC hides something in a False Bottom: A ladder"
    assert [asset.text for asset in table.new_mission().campaign.assets] == ["A ladder"]


def test_always_ready_hides_one_thing_that_expires_with_the_mission(stacked):
    table = stacked("", king("KC", knows="always-ready")).new_mission()
    table.use("always-ready", text="A cannon")
    with refused("no_uses_left"):
        table.use("always-ready", text="Another")
    assert table.gm(EditAsset(0, done=True)).log()[-1] == "KC finds what was hidden: A cannon"
    assert table.new_mission().campaign.assets == ()
    assert table.uses_left("KC", "always-ready") == 1


def test_in_my_way_lowers_one_modifier_to_no_less_than_minus_two(stacked):
    table = stacked("", king("KC", clubs=-2)).gm(SetAbility("KC", "in-my-way"))
    assert table.offered("KC") == ["In My Way: −1 in hearts", "In My Way: −1 in spades"]
    table.use("in-my-way", suit=HEARTS)
    assert (table.characters["KC"].modifiers[HEARTS], table.offered("KC")) == (-1, [])


@pytest.mark.parametrize(("acting", "other"), [("KC", "QH"), ("QH", "KC")])
def test_in_my_way_bars_help_both_ways_even_dependable_but_not_preparing(stacked, acting, other):
    table = stacked("", king("KC", knows="in-my-way dependable"), queen("QH", knows="dependable"))
    table.challenge(acting, CLUBS, 3)
    assert table.offered(other) == ["Prepare for failure", "Prepare for success"]
    with refused("works_alone"):
        table.do(other, OfferHelp(CLUBS))
    with refused("ability_not_now"):
        table.use("dependable", by=other)
