"""What the GM is told before a correction, and what a player can ask for."""

import pytest

from tests.support.play import jack, queen, stacked
from tests.support.screens import ENGLISH, screen
from thdaw import rules
from thdaw.present.panels.corrections import (
    cards_panel_of,
    harm_panel_of,
    overrule_panel_of,
    undo_panel_of,
)
from thdaw.rules import CLUBS, GM, HEARTS
from thdaw.story.recap import last_time

CREW = jack("JH", knows="likeable"), queen("QC")


def labels(model):
    return [button.label for button in model.buttons]


def test_undoing_a_fold_warns_of_the_dice_and_offers_no_shuffle():
    table = stacked("2S 3S", *CREW).challenge("JH", CLUBS, 3).draw(2).fold()
    panel = undo_panel_of(table.view(), ENGLISH)
    assert (panel.what, panel.lines[0]) == ("This takes back a Fold.", "JH Folds.")
    assert "the dice are rolled again" in panel.warnings[0]
    assert labels(panel) == ["Undo"]


def test_a_move_with_no_line_in_the_story_is_named_all_the_same():
    table = stacked("", *CREW).gm(rules.EditDefence(0, name="Dogs"))
    panel = undo_panel_of(table.gm(rules.EditDefence(0, 0, remove=True)).view(), ENGLISH)
    assert (panel.what, panel.lines) == ("This takes back a change to a defence.", ())


def test_the_player_who_tapped_asks_and_the_gm_answers():
    table = stacked("", *CREW, real=True).challenge("JH", CLUBS, 3).do("JH", rules.Draw("9H"))
    assert labels(screen(table, "JH").prompt.wrong_tap) == ["Wrong card"]
    assert (screen(table, "QC").prompt, screen(table, GM).prompt.wrong_tap) == (None, None)
    assert undo_panel_of(table.view(), ENGLISH).wrong_tap.label == "Wrong card: name it again"
    table.do("JH", rules.DoubtTap())
    assert [labels(screen(table, seat).prompt.wrong_tap) for seat in (GM, "JH", "QC")] == [
        ["Wrong card: name it again", "It stands"],
        ["Never mind"],
        [],
    ]


def test_the_harm_panel_names_the_cause_and_whom_it_would_spare():
    table = stacked("2H 3H", *CREW).challenge("JH", HEARTS, 1).draw()
    panel = harm_panel_of(table.view(), ENGLISH)
    assert panel.causes[0].label == "JH’s Challenge in hearts"
    assert [each.causes for each in panel.immunities] == ["hearts last"]
    panel = harm_panel_of(table.challenge("QC", HEARTS, 1).draw().view(), ENGLISH)
    assert [each.causes for each in panel.immunities] == ["hearts"]


def test_a_swap_can_be_changed_only_to_a_card_that_could_leave():
    table = stacked("", *CREW).gm(rules.ClaimWeakPoint("AD", "2C", now=True))
    table.gm(rules.ClaimWeakPoint("2D", "3C", now=True))
    swaps = screen(table, page="campaign").paper.board.weak_points[0].editing.swaps
    assert [(it.value, it.chosen) for it in swaps[:3]] == [("AC", 0), ("2C", 1), ("4C", 0)]


def test_last_time_forgets_what_was_overruled():
    def recalled():
        return " ".join(last_time(table.story, ENGLISH, {}))

    table = stacked("AD 2D 3D", *CREW).challenge("JH", CLUBS, 4, target=0).draw(3)
    assert "Compromised" in recalled()
    table.gm(rules.SetOutcome(rules.Outcome.SUCCESS))
    assert "Compromised" not in recalled() and "captures J♦" in recalled()
    table.gm(rules.SetOutcome(rules.Outcome.FAILURE))
    assert "J♦" not in recalled()


def test_while_a_tap_is_in_doubt_no_other_card_can_be_named():
    table = stacked("", *CREW, real=True).challenge("JH", CLUBS, 3).do("JH", rules.Draw("9H"))
    assert all(suit.cards for suit in screen(table, "JH").turn.picker.suits[:3])
    table.do("JH", rules.DoubtTap())
    assert not any(suit.cards for suit in screen(table, "JH").turn.picker.suits)


@pytest.mark.parametrize(("outcome", "boxes"), [("success", ()), ("critical_failure", (CLUBS,))])
def test_overruling_to_a_success_can_take_back_the_harm(outcome, boxes):
    table = stacked("2H 3H 4H 5H", *CREW).challenge("JH", CLUBS, 3).draw(4)
    assert not overrule_panel_of(table.view(), ENGLISH).may_lift_harm
    panel = overrule_panel_of(table.gm(rules.DealHarm(("JH",))).view(), ENGLISH)
    assert (panel.heading, panel.may_lift_harm) == ("Change JH’s last outcome to", True)
    table.gm(rules.SetOutcome(rules.Outcome(outcome), lift_harm=True))
    assert table.characters["JH"].damaged == boxes


def test_undoing_a_swap_names_it_and_warns_of_no_card():
    table = stacked("", *CREW).gm(rules.ClaimWeakPoint("AD", now=True))
    table.gm(rules.Answer("card", ("2C",)))
    panel = undo_panel_of(table.view(), ENGLISH)
    assert panel.what == "This takes back the swap of a card for a diamond."
    assert not panel.warnings and labels(panel) == ["Undo"]
    told = screen(table.gm(rules.Undo(False))).log.entries[0].text
    assert told == "Taken back: the swap of a card for a diamond."


def test_a_card_is_offered_to_whoever_is_in_the_challenge():
    table = stacked("", *CREW).challenge("QC", CLUBS, 3)
    assert [it.value for it in cards_panel_of(table.view(), ENGLISH).crew if it.chosen] == ["QC"]


def test_undoing_a_loss_shows_no_card_though_the_face_has_left_the_deck():
    table = stacked("2S 3S", *CREW).gm(rules.RecordFate("JH", True))
    assert "JH" in table.out
    panel = undo_panel_of(table.view(), ENGLISH)
    assert (panel.warnings, labels(panel)) == ((), ["Undo"])
