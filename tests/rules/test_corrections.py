"""The GM's last word, and undo."""

import pytest

from tests.support import play
from tests.support.play import cards, jack, queen, refused
from thdaw.rules import (
    CLUBS,
    GM,
    HEARTS,
    CallChallenge,
    Cancel,
    ChangeSetting,
    DealHarm,
    Decline,
    EditCampaign,
    EditChallenge,
    EditTarget,
    HandOver,
    MoveCard,
    Outcome,
    Prepare,
    RollDie,
    Seat,
    SetAbility,
    SetBox,
    SetModifier,
    SetOutcome,
    SetUses,
    TurnCard,
    Undo,
    UseAbility,
)
from thdaw.rules.values.cards import ALL_CARDS

CREW = jack("JC", knows="imposing"), queen("QH")
PLACES = ["deck", "table", "discard", "lost", "board", "out", "QH"]


@pytest.mark.parametrize("source", PLACES)
def test_any_card_moves_between_any_two_places(stacked, source):
    table = stacked("", *CREW).challenge("JC", CLUBS, 3)
    for to in PLACES:
        table.gm(MoveCard("9H", source)).gm(MoveCard("9H", to))
        assert table.place_of("9H") == to
        assert sorted(card for place in PLACES for card in table.pile(place)) == sorted(ALL_CARDS)
        assert table.log()[-1].startswith("The GM moves 9♥")


@pytest.mark.parametrize(
    ("correction", "told"),
    [
        (SetModifier("JC", CLUBS, -2), "The GM sets JC’s modifier in clubs to −2."),
        (SetBox("JC", HEARTS, True), "The GM ticks JC’s box in hearts."),
        (SetUses("JC", "imposing", 3), "The GM sets JC’s uses of Imposing to 3."),
        (SetAbility("JC", "shield"), "The GM grants Shield to JC."),
        (SetAbility("JC", "imposing", known=False), "The GM takes Imposing from JC."),
        (EditCampaign(compromised=True), "The GM marks the group as Compromised."),
        (EditTarget(0, fate="converted"), "The GM records the fate of J♦: converted."),
        (ChangeSetting("odds", "off"), "The GM changes a setting. Odds: Off."),
        (RollDie(), "The GM rolls the die: 4."),
        (TurnCard(), "The GM turns a card: 9♥."),
        (HandOver("QH"), "QH is now the GM."),
    ],
)
def test_a_correction_is_the_gm_s_alone_and_is_told_to_all(stacked, correction, told):
    table = stacked("9H", *CREW, dice="4")
    with refused("gm_only"):
        table.do("JC", correction)
    assert table.gm(correction).log()[-1] == told
    assert table.view("JC").story[-1] == table.story[-1]


def test_corrections_to_a_sheet_take_effect(stacked):
    table = stacked("", *CREW, discard="2H 3H 4H").gm(SetUses("JC", "imposing", 2))
    assert table.use("imposing").use("imposing").uses_left("JC", "imposing") == 0
    assert (
        table.gm(SetBox("JC", CLUBS, True)).gm(SetBox("JC", CLUBS, False)).characters["JC"].damaged
        == ()
    )
    assert table.gm(SetAbility("JC", "shield")).gm(DealHarm(("JC",), CLUBS)).waiting == ("JC",)


@pytest.mark.parametrize(
    ("outcome", "pile"),
    [(Outcome.TRIUMPH, "discard"), (Outcome.FAILURE, "lost"), (Outcome.FOLDED, "lost")],
)
def test_the_gm_sets_the_outcome_of_a_running_challenge(stacked, outcome, pile):
    table = stacked("2H", *CREW, dice="9").challenge("JC", CLUBS, 3).draw().gm(SetOutcome(outcome))
    assert (table.outcome, table.pile(pile), table.waiting) == (outcome, ("2H",), ())


def test_the_gm_amends_a_finished_challenge_and_what_followed_from_it(stacked):
    table = stacked("AD 2D 3D", *CREW).challenge("JC", CLUBS, 4, target=0).draw(3)
    table.gm(SetOutcome(Outcome.SUCCESS))
    assert (table.discard, table.campaign.compromised) == (cards("AD 2D 3D"), False)
    assert table.campaign.targets[0].fate == "captured"
    table.gm(SetOutcome(Outcome.FAILURE))
    assert (table.campaign.targets[0].fate, table.mission.status) == (None, "under_way")


def test_the_gm_can_change_a_difficulty_even_after_the_first_card(stacked):
    table = stacked("2C 3C", *CREW).challenge("JC", CLUBS, 3).draw(2)
    table.gm(EditChallenge(adjustment=-1, adjustment_label="A late hand"))
    assert table.outcome is Outcome.SUCCESS


def test_terms_that_were_meant_for_one_challenge_do_not_reach_the_next(stacked):
    table = stacked("", *CREW).challenge("JC", CLUBS, 3)
    meant = EditChallenge(difficulty=5, character="JC", call=table.version)
    assert table.gm(meant).view().challenge.difficulty.value == 5
    table.gm(Cancel()).challenge("JC", CLUBS, 2)
    with refused("stale"):
        table.gm(meant)


def test_a_cancelled_challenge_has_no_outcome_and_loses_nothing(stacked):
    table = stacked("2H", *CREW).challenge("JC", CLUBS, 3).do("QH", Prepare("failure")).draw()
    table.gm(Cancel())
    assert (table.discard, table.lost, table.recent, table.waiting) == (("2H",), (), (), ())


def test_cancelling_a_help_returns_to_the_main_challenge(stacked):
    table = stacked("2S", *CREW).challenge("JC", CLUBS, 3).help("QH", HEARTS).draw().gm(Cancel())
    assert (table.running.who, table.difficulty) == ("JC", 3)


def test_the_gm_can_answer_for_any_seat_and_the_log_says_so(stacked):
    table = stacked("", *CREW).challenge("JC", CLUBS, 3).do(Seat(GM, "JC"), Decline())
    assert (table.story[-1].code, table.story[-1].proxy) == ("story.declined", "JC")
    assert "GM" in table.log()[-1]
    with refused("only_gm_acts_for"):
        table.do(Seat("QH", "JC"), UseAbility("imposing"))


def test_after_a_hand_over_the_old_gm_is_a_player(stacked):
    table = stacked("", *CREW).gm(HandOver("QH")).do("QH", CallChallenge("JC", CLUBS, 3))
    with refused("gm_only"):
        table.gm(Cancel())


def test_undo_takes_back_whole_commands_several_deep_and_adds_to_the_log():
    table = play.stacked("2H 3H 4H 5H", *CREW)
    deck = table.deck
    told = table.challenge("JC", CLUBS, 3).draw(4).gm(DealHarm()).log()
    with refused("gm_only"):
        table.do("JC", Undo())
    assert table.gm(Undo()).characters["JC"].damaged == ()
    assert (table.gm(Undo(reshuffle=False)).table, table.lost) == (cards("2H 3H 4H"), ())
    for _ in range(4):
        table.gm(Undo(reshuffle=False))
    assert (table.deck, table.state.challenge) == (deck, None)
    assert table.log()[: len(told)] == told
    with refused("nothing_to_undo"):
        table.gm(Undo())


def test_undoing_a_seen_card_makes_the_gm_choose_and_may_keep_the_order():
    table = play.stacked("2H", *CREW).challenge("JC", CLUBS, 3).draw()
    with refused("undo_choose"):
        table.gm(Undo())
    assert table.gm(Undo(reshuffle=False)).view("QH").known_top == ("2H",)
    assert "had been seen" in table.log()[-1]


def test_undoing_a_seen_card_may_reshuffle():
    table = play.stacked("2H", *CREW)
    deck = table.deck
    table.challenge("JC", CLUBS, 3).draw().gm(Undo(reshuffle=True))
    assert (sorted(table.deck), table.view("QH").known_top) == (sorted(deck), ())
    assert table.deck != deck


def test_undoing_a_fold_takes_back_its_dice():
    table = play.stacked("2H", *CREW, dice="9 1").challenge("JC", CLUBS, 3).draw().fold()
    with refused("undo_choose"):
        table.gm(Undo())
    assert (table.gm(Undo(reshuffle=False)).fold().discard, table.lost) == (("2H",), ())


def test_undo_gives_back_a_use_and_asks_again():
    table = play.stacked("2H 3H 4H 5H", jack("JC", knows="by-a-hair")).challenge("JC", CLUBS, 1)
    table.draw(4).use("by-a-hair").gm(Undo())
    assert (table.waiting, table.uses_left("JC", "by-a-hair")) == (("JC",), 1)


def test_undo_does_not_show_a_card_that_only_foresight_saw():
    table = play.stacked("9S", jack("JC"), queen("QH", knows="foresight")).challenge("JC", CLUBS, 3)
    table.use("foresight").gm(Undo(reshuffle=False))
    assert [table.view(seat).known_top for seat in ("QH", "JC")] == [("9S",), ()]
