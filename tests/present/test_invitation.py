"""Each thing that befalls a character asks their player for a sentence, once."""

import pytest

from tests.support.play import jack, queen, stacked
from tests.support.screens import ENGLISH, screen, write
from thdaw import rules
from thdaw.rules import CLUBS, GM, HEARTS, SPADES, Outcome
from thdaw.story import dossiers, talk


@pytest.fixture
def table():
    return stacked("", jack("JC"), queen("QH", knows="commanding-aura"))


def ends(table, outcome, **more):
    table.challenge("QH", HEARTS, 4, **more).gm(rules.SetOutcome(outcome))
    while table.waiting:
        table.answer("pass")
    return table


def asked(table, question):
    """She is asked this, and answers as her page would."""
    line = screen(table, "QH").talk
    assert line.invitation == (question and ENGLISH(f"writing.invite.{question}"))
    if question:
        write(table, "QH", talk.Say("Like so.", moment=True, answers=line.answers))


def show(table, kind):
    return write(table, GM, dossiers.AddDossier(kind, "The yard", show=True))


def test_an_answer_to_one_event_is_none_to_the_next(table):
    asked(ends(table, Outcome.FOLDED), "folded")
    asked(table.do("QH", rules.UseAbility("commanding-aura")), "ability")
    asked(table.gm(rules.DealHarm(("QH",), CLUBS)), "harm")
    asked(table, "")
    asked(table.gm(rules.DealHarm(("QH",), SPADES)), "harm")


def test_the_latest_is_asked_first_and_then_what_is_still_untold(table):
    ends(table, Outcome.FAILURE).gm(rules.DealHarm(("QH",), CLUBS))
    table.do("QH", rules.UseAbility("commanding-aura"))
    for question in ("ability", "harm", "failure", ""):
        asked(table, question)


def test_an_outcome_that_is_overruled_asks_anew_and_its_undoing_does_not(table):
    asked(ends(table, Outcome.FAILURE), "failure")
    asked(table.gm(rules.SetOutcome(Outcome.TRIUMPH)), "triumph")
    asked(table.gm(rules.Undo()), "")


def test_a_plain_success_asks_only_if_a_target_or_a_defence_falls_to_it(table):
    asked(ends(table, Outcome.SUCCESS), "")
    table.gm(rules.EditDefence(0, name="A dog", known=True))
    asked(ends(table, Outcome.SUCCESS, defence="JD A dog"), "breached")
    asked(ends(table, Outcome.SUCCESS, target=0), "felled")


@pytest.mark.parametrize(
    ("outcome", "more", "question"),
    [(Outcome.TRIUMPH, {}, "triumph"), (Outcome.SUCCESS, {"target": 0}, "felled")],
)
def test_a_missions_last_challenge_asks_until_the_next_mission(table, outcome, more, question):
    ends(table, outcome, **more).gm(rules.EndMission(won=True))
    assert not screen(table, "JC").talk.invitation
    assert screen(table, "QH").talk.invitation == ENGLISH(f"writing.invite.{question}")
    asked(table.gm(rules.StartMission()), "")


def test_a_question_and_a_raised_hand_outlast_a_map_but_not_the_scene(table):
    scene = show(table, "scene")
    write(ends(table, Outcome.FAILURE), "JC", talk.RaiseHand("act", SPADES, "I climb"))
    show(table, "place")
    write(table, GM, dossiers.ShowDossier(scene))
    assert screen(table).cues.hands and screen(table, "QH").talk.invitation
    show(table, "scene")
    cues = screen(table).cues
    assert not (cues and cues.hands) and not screen(table, "QH").talk.invitation


def test_a_raised_hand_does_not_wait_for_the_next_mission(table):
    write(table, "JC", talk.RaiseHand("act", SPADES, "I climb"))
    cues = screen(table.new_mission()).cues
    assert not (cues and cues.hands)


def test_nobody_is_asked_after_the_epilogue(table):
    ends(table, Outcome.TRIUMPH).gm(rules.EndMission(won=True))
    asked(table.gm(rules.EndCampaign("Dawn.")), "")


def test_whoever_takes_over_a_character_is_not_asked_about_their_past(table):
    assert screen(ends(table, Outcome.FAILURE), "QH").talk.invitation
    table.gm(rules.RemovePlayer("QH")).do("new", rules.Join("Ann"))
    assert not screen(table.do("new", rules.TakeCharacter("QH")), "new").talk.invitation


def test_an_outcome_is_not_asked_about_while_its_characters_fate_is_open(table):
    asked(ends(table, Outcome.TRIUMPH).gm(rules.FaceFate("QH")), "")
    assert screen(table, "QH").turn.text == ENGLISH("page.dock.facing_fate")
    asked(table.gm(rules.RecordFate("QH", lost=False)), "triumph")


def test_taking_anothers_harm_is_one_thing_to_tell():
    table = stacked("", jack("JC"), queen("QH", knows="in-your-place"))
    asked(table.gm(rules.DealHarm(("JC",), CLUBS)).use("in-your-place"), "harm")
    asked(table, "")
