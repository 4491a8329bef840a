"""When a notice ends."""

import pytest

from tests.support.play import Table, jack, queen, stacked
from tests.support.random_play import random_campaign
from tests.support.screens import notices, screen, write
from thdaw import rules
from thdaw.rules import CLUBS, GM, SPADES, Outcome
from thdaw.rules.moves.seat_requests import AnswerRequest, AskForSeat
from thdaw.story.dossiers import AddDossier, ShowDossier
from thdaw.story.talk import Say

HARM = "JC is damaged in spades."


def told(table):
    return [each.text for each in notices(table, "JC")]


def harmed():
    return stacked("", jack("JC"), queen("QH")).gm(rules.DealHarm(("JC",), SPADES))


def test_undo_brings_back_none_that_had_ended():
    table = harmed().challenge("QH", CLUBS, 2).gm(rules.Undo())
    assert told(table) == ["Taken back: the call for a Challenge."]
    assert not screen(table, "JC", "crew").bar.summons
    assert told(table.gm(rules.DealHarm(("QH",), SPADES))) == ["QH is damaged in spades."]


def test_nor_does_a_challenge_that_is_opened_again():
    table = stacked("2H", jack("JC", knows="by-a-hair imposing")).challenge("JC", CLUBS, 3).draw()
    table.gm(rules.SetOutcome(Outcome.SUCCESS)).use("imposing")
    write(table, GM, Say("The door opens."))
    assert "Imposing" not in str(told(table.gm(rules.SetOutcome(Outcome.FAILURE))))


def test_harm_outlasts_talk_and_ends_with_the_next_scene():
    table = harmed()
    write(table, GM, Say("That hurt."))
    assert told(table) == [HARM] == [screen(table, "JC", "crew").bar.summons]
    write(table, GM, ShowDossier(write(table, GM, AddDossier("scene", "The roof"))))
    assert told(table) == [] and not screen(table, "JC", "crew").bar.summons


def test_showing_the_same_scene_again_ends_a_correction():
    table = stacked("", jack("JC"))
    show = ShowDossier(write(table, GM, AddDossier("scene", "The roof")))
    write(table, GM, show)
    assert told(table.challenge("JC", CLUBS, 2).gm(rules.SetOutcome(Outcome.SUCCESS)))
    write(table, GM, show)
    assert told(table) == []
    journal = table.writing.entries
    write(table, GM, show)
    assert table.writing.entries == journal, "a second tap tells nothing more"


def test_a_claim_that_was_wiped_is_not_shown_beside_its_wiping():
    table = stacked("", jack("JC")).gm(rules.ClaimWeakPoint("AD"))
    assert "claims" not in str(told(table.gm(rules.EditWeakPoint("AD", unclaim=True))))


def test_a_help_is_no_news_once_its_challenge_is_cancelled():
    table = stacked("2H", jack("JC"), queen("QH")).challenge("JC", CLUBS, 3)
    table.do("QH", rules.OfferHelp(rules.HEARTS)).answer("accept_help")
    assert "QH’s Help works for JC." in told(table.gm(rules.SetOutcome(Outcome.SUCCESS)))
    assert "Help works" not in str(told(table.gm(rules.Cancel())))


def test_a_round_of_reactions_ends_with_how_it_went_for_the_others():
    table = stacked("", jack("JC"), queen("QH"), jack("JS"), queen("QS"))
    table.gm(rules.CallChallenge("JC", SPADES, 3, reaction=True, also=("QH", "JS", "QS")))
    for outcome in Outcome.FAILURE, Outcome.SUCCESS, Outcome.FAILURE, Outcome.SUCCESS:
        table.gm(rules.SetOutcome(outcome))
    round_ = ["JC: Failure ", "QH: Success · JS: Failure"]
    assert told(table)[::2] == round_ and screen(table, "JC").notices.urgent
    for_the_gm = screen(table).notices
    assert for_the_gm.urgent and for_the_gm.notices[0].text == "JC and JS: Failure"
    table.gm(rules.DealHarm(("JS",), SPADES)).gm(rules.Undo(reshuffle=False))
    assert set(round_) < set(told(table))
    write(table, GM, Say("The dust settles."))
    assert told(table) == []


def test_later_news_comes_before_your_own_but_not_before_your_harm():
    crew = jack("JC", knows="imposing"), queen("QH", knows="shield")
    table = stacked("2C 3C 4C", *crew).challenge("JC", CLUBS, 3).draw(3).use("imposing")
    [own] = told(table)
    table.gm(rules.DealHarm(("QH",), SPADES)).answer("shield", "2C 3C 4C")
    assert "Shield" in told(table)[0] and told(table)[1:] == [own]
    table.gm(rules.DealHarm(("JC",), SPADES)).gm(rules.DealHarm(("QH",), SPADES))
    assert told(table)[0] == HARM


def test_a_turn_in_someones_fate_comes_before_earlier_harm():
    table = harmed().gm(rules.FaceFate("QH"))
    assert told(table) == ["QH must Face Fate.", HARM]
    assert told(table.gm(rules.RecordFate("QH", lost=False))) == ["QH survives.", HARM]
    assert told(table.gm(rules.DealHarm(("JC",), CLUBS)))[0] == "JC is damaged in clubs."


def test_whoever_survives_is_told_so_before_anothers_later_survival():
    table = harmed().gm(rules.FaceFate("QH")).gm(rules.FaceFate("JC"))
    table.gm(rules.RecordFate("QH", lost=False)).gm(rules.RecordFate("JC", lost=False))
    assert notices(table, "QH")[0].text == "QH survives."


@pytest.mark.parametrize("seed", range(4))
def test_harm_and_abilities_are_told_first_to_those_whom_they_befall(seed):
    befell = 0
    for turn in random_campaign(seed, 400):
        table = Table(turn.after, None)
        if table.view().paused or table.campaign.ended:
            continue
        for line in table.view().highlights:
            who = turn.after.characters.get(line.params.get("who"))
            is_news = line.version == turn.after.version
            if is_news and who and who.seat and line.code.startswith(("ability.", "story.damaged")):
                found = screen(table, who.seat).notices
                assert found.urgent and found.notices[0].yours, line
                befell += 1
    assert befell


def test_of_a_group_that_comes_back_only_the_latest_takes_room_on_the_table():
    table = stacked("", jack("JC"), queen("QH")).challenge("JC", CLUBS, 2)
    for seat in "JC", "QH":
        table.do("", AskForSeat(f"for-{seat}", "SUSHI", 0, seat=seat))
        table.do("", AnswerRequest(f"for-{seat}", 0, seat))
    assert len(told(table)) == 1
    assert sum(line.code == "story.link.device" for line in table.story) == 2
    assert told(table.draw()) == []


def after_reactions(*outcomes):
    table = stacked("", jack("JC"), queen("QH"), jack("JS"))
    table.gm(rules.CallChallenge("JC", SPADES, 3, reaction=True, also=("QH", "JS")))
    for outcome in outcomes:
        table.gm(rules.SetOutcome(outcome))
    return table


def test_your_own_reaction_gives_way_to_what_came_of_the_round():
    table = after_reactions(Outcome.SUCCESS, Outcome.SUCCESS, Outcome.FAILURE)
    assert told(table)[0] == "JC: Success "
    assert told(table.gm(rules.DealHarm(("JS",), SPADES)))[0] == "JS is damaged in spades."
    assert told(table.gm(rules.FaceFate("JS")))[0] == "JS must Face Fate."


@pytest.mark.parametrize(
    ("outcomes", "first"),
    [
        ((Outcome.SUCCESS, Outcome.FAILURE, Outcome.FAILURE), "QH and JS: Failure"),
        ((Outcome.TRIUMPH, Outcome.SUCCESS, Outcome.SUCCESS), "JC: Triumph"),
        ((Outcome.TRIUMPH, Outcome.FAILURE, Outcome.SUCCESS), "QH: Failure · JC: Triumph"),
    ],
)
def test_the_gm_is_sure_to_see_each_reaction_that_they_must_answer(outcomes, first):
    seen = screen(after_reactions(*outcomes)).notices
    assert (seen.urgent, seen.notices[0].text) == (True, first)


def test_a_help_is_no_news_under_a_failure():
    table = stacked("", jack("JC"), queen("QH")).challenge("JC", CLUBS, 3).help("QH", SPADES)
    assert "Help works" in str(told(table.gm(rules.SetOutcome(Outcome.SUCCESS))))
    assert "Help works" not in str(told(table.gm(rules.SetOutcome(Outcome.FAILURE))))


def test_a_fate_leads_to_its_rule_and_a_loss_ends_the_round_before_it():
    table = after_reactions(Outcome.TRIUMPH, Outcome.SUCCESS, Outcome.FAILURE)
    assert notices(table.gm(rules.FaceFate("JC")), "JC")[0].panel == "rules/facing-fate"
    assert "Triumph" not in str(told(table.gm(rules.RecordFate("JC", lost=True))))
