"""Help, preparing, and Reactions."""

import pytest

from tests.support.play import cards, jack, king, queen, refused
from thdaw.rules import (
    CLUBS,
    HEARTS,
    SPADES,
    Cancel,
    DealHarm,
    Decline,
    EditChallenge,
    OfferHelp,
    Outcome,
    Prepare,
    WithdrawHelp,
)

CREW = jack("JC"), queen("QH"), king("KS")


def test_help_is_a_whole_challenge_of_base_one_with_the_helper_s_modifier(stacked):
    table = stacked("2S 2H 3S", jack("JC"), queen("QH", spades=1)).challenge("JC", CLUBS, 3)
    assert table.help("QH", SPADES).difficulty == 2
    table.draw(3)
    assert (table.running.who, table.difficulty, table.discard) == ("JC", 2, cards("2S 2H 3S"))


@pytest.mark.parametrize("drawn", ["2H", "KH", "QH"])
def test_any_kind_of_success_lowers_the_difficulty_by_one(stacked, drawn):
    assert stacked(drawn, *CREW).challenge("JC", CLUBS, 3).help("QH", HEARTS).draw().difficulty == 2


def test_help_at_difficulty_one_is_warned_of_and_lowers_nothing(stacked):
    table = stacked("2H", *CREW).challenge("JC", CLUBS, 1)
    assert "warning.wasted_help" in table.warnings("QH")
    table.do("QH", OfferHelp(HEARTS))
    assert "warning.wasted_help" in table.warnings("JC")
    assert table.answer("accept_help").draw().difficulty == 1


def test_useful_help_has_no_warning(stacked):
    assert stacked("", *CREW).challenge("JC", CLUBS, 2).warnings("QH") == set()


def test_a_failed_help_uses_the_one_attempt_and_still_shares_the_consequences(stacked):
    table = stacked("2S 3S 4S 5S KC", *CREW).challenge("JC", CLUBS, 3).help("QH", HEARTS).draw(4)
    assert (table.difficulty, table.lost) == (3, cards("2S 3S 4S 5S"))
    with refused("help_used"):
        table.do("KS", OfferHelp(SPADES))
    table.draw().gm(DealHarm())
    assert [table.characters[face].damaged for face in ("JC", "QH", "KS")] == [
        (CLUBS,),
        (CLUBS,),
        (),
    ]


def test_a_folded_help_lowers_nothing(stacked):
    table = stacked("KS", *CREW).challenge("JC", CLUBS, 3).help("QH", HEARTS).draw().fold()
    assert (table.running.who, table.difficulty) == ("JC", 3)


def test_by_a_setting_each_player_has_one_attempt(stacked):
    table = stacked("2H 2S", *CREW, help_attempts="per_player").challenge("JC", CLUBS, 4)
    assert table.help("QH", HEARTS).draw().help("KS", SPADES).draw().difficulty == 2
    with refused("help_used"):
        table.do("QH", OfferHelp(CLUBS))


def test_a_declined_offer_uses_no_attempt_and_shares_nothing(stacked):
    table = stacked("2S KC", *CREW).challenge("JC", CLUBS, 3).do("QH", OfferHelp(HEARTS))
    with refused("not_asked"):
        table.answer("accept_help", by="QH")
    table.answer("decline_help").help("KS", SPADES).draw().draw()
    assert table.view().exposed == ("JC", "KS")


@pytest.mark.parametrize("assist", [OfferHelp(SPADES), Prepare("failure"), Prepare("success")])
def test_assisting_is_for_others_before_the_first_card_and_never_for_a_help(stacked, assist):
    table = stacked("2H 3H", *CREW, help_attempts="per_player").challenge("JC", CLUBS, 3)
    with refused("assist_self"):
        table.do("JC", assist)
    with refused("help_unassisted"):
        table.help("QH", HEARTS).do("KS", assist)
    with refused("too_late_to_assist"):
        table.draw().draw().do("KS", assist)


@pytest.mark.parametrize(
    ("drawn", "acts", "lapses"), [("2C", "KS", "QH"), ("2H 3H 4H 5H", "QH", "KS")]
)
def test_the_result_sets_off_one_preparation_and_the_other_lapses(stacked, drawn, acts, lapses):
    table = stacked(drawn, *CREW).challenge("JC", CLUBS, 1)
    table.do("QH", Prepare("failure")).do("KS", Prepare("success")).draw(len(cards(drawn)))
    assert f"What {lapses} had prepared lapses." in table.log()
    with refused("table_busy"):
        table.challenge(lapses, SPADES, 2)
    assert table.challenge(acts, SPADES, 2).running.kind == "prepared"


def test_there_is_one_preparation_of_each_kind(stacked):
    with refused("already_prepared"):
        stacked("", *CREW).challenge("JC", CLUBS, 1).do("QH", Prepare("failure")).do(
            "KS", Prepare("failure")
        )


def test_a_prepared_challenge_can_be_folded_but_not_declined_and_changes_nothing(stacked):
    table = stacked("2H 3H 4H 5H KH", *CREW).challenge("JC", CLUBS, 1)
    table.do("QH", Prepare("failure", "I catch him")).draw(4).challenge("QH", SPADES, 2)
    assert table.running.stake == "I catch him"
    with refused("cannot_decline"):
        table.do("QH", Decline())
    table.draw().fold()
    assert [result.challenge.outcome for result in table.recent] == [
        Outcome.FAILURE,
        Outcome.FOLDED,
    ]
    assert table.lost == cards("2H 3H 4H 5H")


def test_a_fold_sets_off_neither_preparation(stacked):
    table = stacked("KH", *CREW).challenge("JC", CLUBS, 1)
    assert (
        table.do("QH", Prepare("failure")).do("KS", Prepare("success")).draw().fold().waiting == ()
    )


def test_preparations_chain_but_not_failure_upon_failure(stacked):
    table = stacked("2H 3H 4H 5H 2S", *CREW).challenge("JC", CLUBS, 1)
    table.do("QH", Prepare("failure")).draw(4).challenge("QH", SPADES, 1)
    with refused("failure_chain"):
        table.do("KS", Prepare("failure"))
    table.do("KS", Prepare("success")).draw().challenge("KS", CLUBS, 1)
    assert "Prepare for failure" in table.offered("JC")


def test_a_reaction_can_be_neither_declined_nor_folded(stacked):
    table = stacked("2H", *CREW).challenge("JC", CLUBS, 2, reaction=True)
    with refused("cannot_decline"):
        table.do("JC", Decline())
    with refused("reaction_no_fold"):
        table.draw().fold()


def test_modifiers_cheating_and_abilities_apply_to_a_reaction(stacked):
    table = stacked("2H 3H 4H 5H", jack("JC", knows="many-talents", hand="2C", clubs=-1))
    table.challenge("JC", CLUBS, 2, reaction=True).draw(4).cheat("2C")
    assert table.outcome is Outcome.SUCCESS


@pytest.mark.parametrize("assist", [OfferHelp(SPADES), Prepare("failure")])
def test_nobody_assists_a_reaction_unless_the_gm_allows_it(stacked, assist):
    table = stacked("", *CREW).challenge("JC", CLUBS, 2, reaction=True)
    with refused("reaction_unassisted"):
        table.do("QH", assist)
    running = table.gm(EditChallenge(allow_assist=True)).do("QH", assist).running
    assert running.helps or running.preparations


def test_a_threat_to_several_is_a_queue_in_the_gm_s_order(stacked):
    table = stacked("2C 3C 4C", *CREW).challenge("KS", CLUBS, 1, reaction=True, also=("JC", "QH"))
    table.draw(3)
    assert [result.challenge.who for result in table.recent] == ["KS", "JC", "QH"]
    assert table.waiting == ()


def test_an_offer_withdrawn_before_its_answer_was_never_made(stacked):
    table = stacked("", jack("JC"), queen("QH", knows="dependable self-reliant"), king("KS"))
    before = table.challenge("QH", CLUBS, 3).state.running
    table.do("JC", OfferHelp(HEARTS))
    for other in "QH", "KS":
        with refused("no_offer"):
            table.do(other, WithdrawHelp())
    assert table.offered("JC") == ["Withdraw the offer"]
    table.do("JC", WithdrawHelp())
    assert (table.state.running, table.next_step) == (before, "turn")
    assert "Self-Reliant: difficulty −1" in table.offered("QH")
    table.help("JC", HEARTS)
    with refused("no_offer"):
        table.do("JC", WithdrawHelp())

    table.gm(Cancel()).gm(Cancel()).challenge("JC", CLUBS, 3).use("dependable")
    assert table.do("QH", WithdrawHelp()).uses_left("QH", "dependable") == 3
