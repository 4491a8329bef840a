"""A campaign's own abilities: each effect, and what editing one does to those who know it."""

import pytest

from tests.support import play
from tests.support.play import cards, jack, king, queen, refused
from thdaw import rules
from thdaw.rules import (
    ABILITIES,
    CLUBS,
    HEARTS,
    AddAbility,
    EditAbility,
    Outcome,
    RemoveAbility,
    SetOutcome,
    Undo,
)
from thdaw.rules.engine.agenda import STEPS
from thdaw.rules.values.own_rules import MOST_ABILITIES

OWN = "own-1"


def test_one_with_no_effect_spends_a_use_and_comes_back_with_the_mission(stacked):
    table = stacked("", jack("JC")).invent("JC", uses=1).use(OWN)
    assert table.log()[-1] == "JC uses Knack (group’s own)."
    assert table.log("it")[-1] == "JC usa Knack (del gruppo)."
    with refused("no_uses_left"):
        table.use(OWN)
    assert table.new_mission().uses_left("JC", OWN) == 1


def test_a_use_for_the_campaign_does_not_come_back(stacked):
    table = stacked("", jack("JC")).invent("JC", uses=2, per="campaign").use(OWN)
    assert table.new_mission().uses_left("JC", OWN) == 1


def test_words_alone_give_no_button(stacked):
    assert stacked("", jack("JC")).invent("JC").offered("JC") == []


@pytest.mark.parametrize("uses", [0, 2])
def test_a_difficulty_is_lowered_once_and_before_the_first_card(stacked, uses):
    table = stacked("2H 3C", jack("JC")).invent(
        "JC", uses=uses, effect="lower_difficulty", amount=2
    )
    assert table.challenge("JC", CLUBS, 5).use(OWN).difficulty == 3
    with refused("ability_not_now"):
        table.use(OWN)
    table.gm(rules.Cancel()).challenge("JC", CLUBS, 5).draw()
    with refused("ability_not_now"):
        table.use(OWN)


def test_it_cannot_take_a_target_under_four(stacked):
    table = stacked("", jack("JC")).invent("JC", effect="lower_difficulty", amount=3)
    assert table.challenge("JC", CLUBS, 5, target=0).use(OWN).difficulty == 4
    table.gm(rules.Cancel()).challenge("JC", CLUBS, 4, target=0)
    assert table.offered("JC") == ["Draw", "Decline"]


def test_one_more_miss_always_holds_with_no_limit_and_adds_to_many_talents(stacked):
    table = stacked("2H 3H 4H 5H 6H 7H", jack("JC", knows="many-talents"))
    table.invent("JC", effect="extra_miss").challenge("JC", CLUBS, 2)
    assert table.offered("JC") == ["Draw", "Decline"]
    assert table.draw(5).outcome is None
    assert table.draw().outcome is Outcome.FAILURE


def test_a_miss_that_is_bought_is_for_that_challenge_alone(stacked):
    table = stacked("2H 3H 4H 5H 2C 6H 7H 8H 9H", jack("JC"))
    table.invent("JC", uses=2, effect="extra_miss").challenge("JC", CLUBS, 1).draw(3).use(OWN)
    assert table.draw(2).outcome is Outcome.SUCCESS
    assert table.challenge("JC", CLUBS, 1).draw(4).outcome is Outcome.FAILURE
    assert table.uses_left("JC", OWN) == 1


def test_a_bonus_on_the_fold_with_no_limit_asks_nothing(stacked):
    table = stacked("4H 5H", queen("QH"), dice="6 8").invent("QH", effect="fold_bonus", amount=2)
    assert table.challenge("QH", CLUBS, 2).draw(2).fold().lost == cards("5H")


@pytest.mark.parametrize(("answer", "lost", "left"), [("use", "5H", 0), ("pass", "4H 5H", 1)])
def test_a_counted_bonus_is_asked_about_before_the_dice(stacked, answer, lost, left):
    table = stacked("4H 5H", queen("QH"), dice="6 8")
    table.invent("QH", uses=1, effect="fold_bonus", amount=2).challenge("QH", CLUBS, 2).draw(2)
    assert table.fold().running.rolls == ()
    assert (table.answer(answer).lost, table.uses_left("QH", OWN)) == (cards(lost), left)


def test_nobody_is_asked_about_a_bonus_that_could_save_nothing(stacked):
    table = stacked("10H KH", queen("QH")).invent("QH", uses=1, effect="fold_bonus")
    assert table.challenge("QH", CLUBS, 2).draw(2).fold().state.challenge is None


def test_overruling_a_fold_gives_its_bonus_back(stacked):
    table = stacked("4H", queen("QH"), dice="6").invent("QH", uses=1, effect="fold_bonus", amount=2)
    table.challenge("QH", CLUBS, 2).draw().fold().answer("use").gm(SetOutcome(Outcome.SUCCESS))
    assert table.uses_left("QH", OWN) == 1
    assert "QH gets back a use of Knack (group’s own)." in table.log()
    assert table.gm(SetOutcome(Outcome.FOLDED)).answer("pass").lost == cards("4H")


@pytest.mark.parametrize(
    ("after", "outcomes"),
    [
        ("success", "triumph critical_success success"),
        ("critical_success", "triumph critical_success"),
        ("failure", "failure compromised critical_failure"),
        ("fold", "folded"),
    ],
)
def test_a_steal_follows_its_outcomes_and_no_other(stacked, after, outcomes):
    asked = []
    for outcome in Outcome:
        table = stacked("4H", king("KS"), jack("JC")).invent(
            "KS", "JC", effect="steal", after=after
        )
        if table.challenge("KS", CLUBS, 2).draw().gm(SetOutcome(outcome)).waiting:
            asked.append(outcome)
            assert table.answer("use", "4H").hand("KS") == cards("4H")
            assert table.state.challenge is None
    assert asked == outcomes.split()


def test_overruling_gives_back_the_stolen_card_and_its_use(stacked):
    table = stacked("2C", king("KS")).invent("KS", uses=1, effect="steal")
    table.challenge("KS", CLUBS, 1).draw().answer("use", "2C").gm(SetOutcome(Outcome.FAILURE))
    assert (table.hand("KS"), table.lost, table.uses_left("KS", OWN)) == ((), cards("2C"), 1)


def test_a_steal_fills_the_hand_that_all_in_needs():
    table = play.stacked("", king("KC", knows="all-in"))
    assert table.view().sheets["KC"].warnings
    assert not table.invent("KC", effect="steal").view().sheets["KC"].warnings


def test_harm_is_cancelled_for_its_owner_alone_while_uses_last(stacked):
    table = stacked("", jack("JC"), queen("QH")).invent("JC", uses=1, effect="cancel_harm")
    assert table.gm(rules.DealHarm(("QH",), CLUBS)).characters["QH"].damaged == (CLUBS,)
    assert table.gm(rules.DealHarm(("JC",), CLUBS)).use(OWN).characters["JC"].damaged == ()
    assert table.gm(rules.DealHarm(("JC",), CLUBS)).characters["JC"].damaged == (CLUBS,)


def test_it_is_learnt_like_any_of_its_rank():
    table = play.stacked("", jack("JC")).invent(rank="Q").invent(name="For all").invent(name="More")
    table.gm(rules.MakeCharacter("QH", "Vi", OWN, CLUBS))
    with refused("not_of_rank"):
        table.gm(rules.MakeCharacter("KS", "Si", OWN, CLUBS))
    table.gm(rules.SetPicks("JC", 2))
    with refused("cannot_take"):
        table.do("JC", rules.Advance(OWN))
    table.do("JC", rules.Advance("own-2")).do("JC", rules.Advance("pay-the-price"))
    table.use("pay-the-price", suit=HEARTS).use("pay-the-price", choice="own-3")
    assert table.characters["JC"].abilities == ("own-2", "pay-the-price", "own-3")
    assert table.log()[-1] == "For that price, JC gains More (group’s own)."


def test_two_tables_in_one_process_share_nothing():
    registered = (set(ABILITIES), set(STEPS))
    first = play.stacked("", jack("JC")).invent("JC", effect="extra_miss")
    second = play.stacked("", jack("JC")).invent("JC", effect="fold_bonus")
    views = [each.challenge("JC", CLUBS, 2).view().challenge for each in (first, second)]
    assert [(each.contest.miss_limit, each.fold_bonus) for each in views] == [(5, 0), (4, 1)]
    with refused("unknown_ability"):
        play.stacked("", jack("JC")).gm(rules.SetAbility("JC", OWN))
    assert (set(ABILITIES), set(STEPS)) == registered


def test_undo_takes_back_how_it_plays_but_not_its_words():
    table = play.stacked("", jack("JC")).invent("JC", uses=1).use(OWN)
    table.gm(EditAbility(OWN, name="Flair", effect="cancel_harm")).gm(EditAbility(OWN, text="Oh."))
    table.gm(AddAbility("Later")).gm(Undo()).gm(Undo())
    first, later = table.campaign.abilities
    assert (first.name, first.text, first.effect, later.name) == ("Flair", "Oh.", "none", "Later")
    assert table.uses_left("JC", OWN) == 1
    assert "JC uses Knack (group’s own)." in table.log()


def test_fewer_uses_than_were_spent_leave_none():
    table = play.stacked("", jack("JC")).invent("JC", uses=3).use(OWN).use(OWN)
    assert table.gm(EditAbility(OWN, uses=1)).uses_left("JC", OWN) == 0
    assert table.gm(EditAbility(OWN, uses=3)).uses_left("JC", OWN) == 1


@pytest.mark.parametrize("change", [RemoveAbility(OWN), EditAbility(OWN, effect="none")])
def test_what_a_use_bought_stands_whatever_becomes_of_the_ability(stacked, change):
    table = stacked("2H 3H 4H 5H", jack("JC")).invent("JC", uses=1, effect="extra_miss")
    assert table.challenge("JC", CLUBS, 2).use(OWN).draw(4).gm(change).outcome is None


@pytest.mark.parametrize("change", [RemoveAbility(OWN), EditAbility(OWN, effect="fold_bonus")])
def test_a_question_about_it_is_passed_over_and_undo_asks_it_again(stacked, change):
    table = stacked("2C", king("KS")).invent("KS", uses=1, effect="steal")
    assert table.challenge("KS", CLUBS, 1).draw().gm(change).state.challenge is None
    assert table.gm(Undo()).answer("use", "2C").hand("KS") == cards("2C")


def test_whoever_knew_a_removed_one_has_an_advance_in_its_place():
    table = play.stacked("", jack("JC"), queen("QH")).invent("JC", uses=2).use(OWN)
    before = table.characters
    who, other = table.gm(RemoveAbility(OWN)).characters.values()
    assert (who.abilities, who.spent, who.picks, other.picks) == ((), {}, 1, 0)
    with refused("own.ability.unknown"):
        table.gm(EditAbility(OWN, name="Late"))
    assert table.gm(AddAbility("Next")).gm(Undo()).characters == before
    assert [each.id for each in table.campaign.abilities] == [OWN, "own-2"]


def test_only_the_gm_writes_them_and_within_limits():
    table = play.stacked("", jack("JC"))
    with refused("gm_only"):
        table.do("JC", AddAbility("Mine"))
    with refused("text_needed"):
        table.gm(AddAbility(" "))
    with refused("out_of_range"):
        table.gm(AddAbility("Much", uses=10))
    with refused("own.ability.misfit"):
        table.gm(AddAbility("Two more", effect="extra_miss", amount=2))
    for _ in range(MOST_ABILITIES):
        table.invent()
    with refused("own.ability.too_many"):
        table.invent()
    with refused("nothing_to_undo"):
        table.gm(RemoveAbility(OWN)).invent().gm(Undo())
