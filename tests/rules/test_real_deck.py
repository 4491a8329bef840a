"""What the table asks of a group with real cards, and what it tells them to do."""

import pytest

from tests.support import play
from tests.support.play import jack, queen, refused
from thdaw.rules import (
    CLUBS,
    SPADES,
    ClaimWeakPoint,
    DealHarm,
    Draw,
    EndMission,
    OfferHelp,
    Outcome,
    StartMission,
    StartSession,
    SwitchDeck,
    Undo,
)
from thdaw.words import say, words_for


def real(*arguments, **options):
    return play.stacked(*arguments, real=True, **options)


def chores(table):
    return [say(words_for("en"), chore) for chore in table.view().chores]


def test_only_cards_that_can_be_in_the_deck_are_offered():
    table = real("2H 3C", jack("JC", hand="9S"), discard="4C", only=True)
    assert table.challenge("JC", CLUBS, 2).draw().offered("JC") == ["3♣", "2♥"]
    with refused("not_a_choice"):
        table.answer("card", "4C")


def test_a_card_can_be_named_with_the_draw_but_only_with_a_real_deck():
    assert real("", jack("JC")).challenge("JC", CLUBS, 2).do("JC", Draw("9H")).table == ("9H",)
    with refused("cannot_name_card"):
        play.stacked("", jack("JC")).challenge("JC", CLUBS, 2).do("JC", Draw("9H"))


def test_a_fold_asks_for_each_die_and_says_where_the_cards_go():
    table = real("", jack("JC")).challenge("JC", CLUBS, 3).do("JC", Draw("9H")).do("JC", Draw("2C"))
    assert table.fold().offered("JC") == [str(side) for side in range(1, 11)]
    table.answer("die", number=5).answer("die", number=5)
    assert chores(table) == ["Put 9♥ on the discard pile.", "Put 2♣ on the Lost pile."]


def test_an_empty_deck_says_what_to_shuffle():
    table = real("", jack("JC"), discard="2C 3C", only=True).challenge("JC", CLUBS, 3).draw()
    assert chores(table) == ["Put 2♣ 3♣ into the deck.", "Shuffle the deck."]


def test_a_mission_s_start_says_what_to_gather_swap_and_put_on_top():
    table = real("", queen("QS", knows="shortcut", hand="9H"), discard="2C")
    table.gm(ClaimWeakPoint("AD", "5S")).new_mission()
    assert chores(table) == [
        *("Put 2♣ into the deck.", "Put 9♥ into the deck.", "Put A♦ into the deck."),
        *("Take 5♠ out of the game.", "Shuffle the deck."),
        "Find Q♠ and put it on top of the deck.",
    ]
    assert table.challenge("QS", SPADES, 3).draw().outcome is Outcome.TRIUMPH


def test_abilities_say_which_cards_to_move():
    table = real(
        "", jack("JS", knows="change-of-plan"), queen("QH", knows="shield"), discard="2C 3C 4C"
    )
    table.gm(StartSession()).use("change-of-plan", "AH")
    assert chores(table) == ["Give A♥ to J♠.", "Shuffle the deck."]
    table.gm(DealHarm(("QH",), CLUBS)).use("shield", "2C 3C 4C")
    assert chores(table) == ["Put 2♣ 3♣ 4♣ on the Lost pile."]


def test_a_card_tapped_by_mistake_is_undone_and_asked_for_again():
    table = real("", jack("JC")).challenge("JC", CLUBS, 3).do("JC", Draw("9H"))
    table.gm(Undo(reshuffle=False))
    assert table.do("JC", Draw("9C")).table == ("9C",)


def test_a_campaign_switches_decks_only_between_missions():
    table = play.stacked("", jack("JC"))
    with refused("switch_between_missions"):
        table.gm(SwitchDeck(real=True))
    table.gm(EndMission(won=False)).gm(SwitchDeck(real=True))
    assert chores(table)[0] == "Take a pack of 52 cards, without jokers."
    table.gm(SwitchDeck(real=False)).gm(StartMission()).challenge("JC", CLUBS, 9).draw()
    assert len(table.deck) == 38


def test_a_pack_that_is_still_to_be_laid_out_is_laid_out_for_the_new_mission():
    table = play.stacked("", play.queen("QS", knows="shortcut"), discard="2C 3C")
    table.gm(EndMission(won=False))
    assert "Put 2♣ 3♣ on the discard pile." in chores(table.gm(SwitchDeck(real=True)))
    pack, board, shuffle, on_top = chores(table.gm(StartMission()))
    assert (pack, shuffle) == ("Take a pack of 52 cards, without jokers.", "Shuffle the deck.")
    assert board.endswith("aside for the campaign board.")
    assert on_top == "Find Q♠ and put it on top of the deck."


@pytest.mark.parametrize("answer", ["accept_help", "decline_help"])
def test_chores_outlast_an_offer_of_help_before_any_card_is_turned(answer):
    table = real("", jack("JC"), queen("QH"), discard="2C").new_mission()
    waiting = chores(table)
    table.challenge("JC", CLUBS, 3).do("QH", OfferHelp(CLUBS))
    assert waiting and chores(table) == waiting
    assert chores(table.answer(answer)) == waiting


def test_harm_that_is_dealt_at_once_leaves_the_challenges_cards_to_be_put_away():
    table = real("", queen("QH", knows="shield"), discard="2C 3C 4C").challenge("QH", CLUBS, 3)
    for card in ("2H", "3H", "4H", "5H"):
        table.do("QH", Draw(card))
    table.gm(DealHarm(("QH",), CLUBS)).use("shield", "2C 3C 4C")
    assert chores(table) == ["Put 2♥ 3♥ 4♥ 5♥ on the Lost pile.", "Put 2♣ 3♣ 4♣ on the Lost pile."]
