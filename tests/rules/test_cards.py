"""The cards, their piles, and the empty deck."""

import pytest

from tests.support.play import cards, jack, queen, refused
from thdaw import rules
from thdaw.rules import CLUBS, GM, SPADES, MoveCard, Outcome, RandomChance, StartSession
from thdaw.rules.values.cards import ALL_CARDS, CHARACTER_FACES, VALUE, is_face


def test_the_ace_is_a_number_card_worth_one():
    assert [VALUE[card] for card in cards("AH 2H 10D")] == [1, 2, 10]
    assert [card for card in ALL_CARDS if is_face(card) and card.endswith("S")] == [
        "JS",
        "QS",
        "KS",
    ]


def test_a_campaign_starts_with_39_cards_and_the_diamonds_on_the_board():
    state = rules.replay(rules.open_table("New", GM, RandomChance(1)))
    assert len(set(state.deck)) == 39
    assert set(CHARACTER_FACES) <= set(state.deck)
    assert sorted(state.board) == sorted(card for card in ALL_CARDS if card.endswith("D"))


def test_no_challenge_is_in_diamonds(stacked):
    with refused("not_one_of"):
        stacked("", jack("JC")).challenge("JC", "diamonds", 2)


def test_a_diamond_face_is_a_matching_face(stacked):
    table = stacked("QD", queen("QH")).challenge("QH", SPADES, 5).draw()
    assert table.outcome is Outcome.CRITICAL_SUCCESS


def test_a_diamond_face_is_a_diamond_first(stacked):
    table = stacked("AD 2D QD", queen("QH")).challenge("QH", SPADES, 5).draw(3)
    assert table.outcome is Outcome.COMPROMISED


def test_the_discard_pile_is_in_the_order_played(stacked):
    table = stacked("9S 2C 5H 3C", jack("JC"), discard="7H")
    table.challenge("JC", CLUBS, 1).draw(2).challenge("JC", CLUBS, 1).draw(2)
    assert table.discard == cards("7H 9S 2C 5H 3C")


def test_an_empty_deck_is_refilled_from_the_discard_pile_alone(stacked):
    table = stacked("2H", jack("JC"), discard="3C 4C", only=True)
    lost = table.lost
    table.challenge("JC", CLUBS, 2).draw(2)
    assert sorted(table.deck + table.table) == ["2H", "3C", "4C"]
    assert (table.discard, table.lost) == ((), lost)
    assert table.draw().outcome is Outcome.SUCCESS


def test_the_gm_may_be_asked_before_the_deck_is_refilled(stacked):
    table = stacked("", jack("JC"), discard="3C", only=True, empty_deck="ask")
    table.challenge("JC", CLUBS, 1).draw()
    assert table.offered(GM) == ["Shuffle the discard pile", "The mission is lost"]
    assert table.answer("reshuffle").outcome is Outcome.SUCCESS


def test_the_gm_may_end_the_mission_when_the_deck_runs_out(stacked):
    table = stacked("2H", jack("JC"), discard="3C", only=True, empty_deck="ask")
    table.challenge("JC", CLUBS, 1).draw(2).answer("lose_mission")
    assert (table.mission, table.missions[-1].status, table.waiting) == (None, "lost", ())
    assert table.table == ()


def test_with_no_cards_at_all_one_may_still_cheat_or_fold(stacked):
    table = stacked("2H", jack("JC", hand="3C"), only=True).challenge("JC", CLUBS, 1).draw()
    assert {"Cheat with 3♣", "Fold"} <= set(table.offered("JC"))
    assert table.cheat("3C").outcome is Outcome.SUCCESS


@pytest.mark.parametrize(("choice", "goes_on"), [("play_on", True), ("lose_mission", False)])
def test_with_nothing_left_to_do_the_challenge_fails_and_the_gm_is_asked(stacked, choice, goes_on):
    table = stacked("2H", jack("JC"), only=True).challenge("JC", CLUBS, 1, reaction=True).draw()
    assert (table.outcome, table.lost[-1], table.waiting) == (Outcome.FAILURE, "2H", (GM,))
    assert bool(table.answer(choice).mission) == goes_on


def test_an_ability_s_shuffle_leaves_the_piles_and_voids_the_known_top_card(stacked):
    table = stacked("9H", jack("JS", knows="change-of-plan"), discard="AC AH")
    table.gm(MoveCard("9H", "deck", on_top=True))
    assert table.view().known_top == ("9H",)
    table.gm(StartSession())
    assert (table.view().known_top, table.discard) == ((), cards("AC AH"))
