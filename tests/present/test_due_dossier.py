"""The GM is offered what their notes say to show, where those notes are out of sight."""

from dataclasses import replace

import pytest

from tests.present.test_prepared_mission import HITS, MISSES, face, prepared, show
from tests.support.screens import screen, write
from thdaw import prep, rules
from thdaw.present.story.due_dossier import opener_of
from thdaw.rules import GM
from thdaw.story import dossiers
from thdaw.story.reading import reading_of
from thdaw.story.writing import Writing
from thdaw.words import words_for


def alone(cards, secret="", **outcomes):
    table = show(prepared(cards))
    write(table, GM, dossiers.AddDossier("handout", "The ledger", mission="JD"))
    write(table, GM, dossiers.EditDossier("yard", secret=secret))
    write(table, GM, dossiers.EditObstacle("yard", obstacle(table), **outcomes))
    return table.gm(rules.EditCampaign(solo=True))


def obstacle(table):
    return table.writing.dossiers["yard"].obstacles[0].id


def due(table):
    cues = screen(table).cues
    handout = cues and cues.due
    return handout and (handout.name, handout.terms)


def test_it_is_offered_at_once_without_the_secret_and_until_it_is_shown():
    table = alone(HITS, "He is bluffing. Show *The ledger*. A failure costs harm.")
    assert due(table) == ("The ledger", "")
    assert due(table.gm(rules.EditCampaign(solo=False))) is None, "that GM reads the secret"
    table.gm(rules.EditCampaign(solo=True))
    write(table, GM, dossiers.ShowDossier(screen(table).cues.due.id))
    assert due(table) is None


def test_one_that_must_be_won_waits_for_the_challenge_and_says_so():
    table = alone(HITS, "**Run it:** On a success, show *The ledger* no. 1. He is bluffing.")
    assert due(table) is None
    assert due(face(table)) == ("The ledger", "On a success, show *The ledger* no. 1.")


@pytest.mark.parametrize(("cards", "found"), [(HITS, ("The ledger", "")), (MISSES, None)])
def test_one_that_an_outcome_names_comes_only_with_that_outcome(cards, found):
    table = alone(cards, success="You find the ledger.")
    assert due(table) is None
    assert due(face(table, 4)) == found


def test_one_that_was_renamed_is_still_offered():
    table = alone(HITS, "Show *The ledger*.")
    id = screen(table).cues.due.id
    write(table, GM, dossiers.EditDossier(id, name="The accounts"))
    assert due(table) == ("The accounts", "")


def test_it_can_be_turned_down_and_still_be_shown_later():
    table = alone(HITS, "Show *The ledger*.")
    id = screen(table).cues.due.id
    write(table, GM, dossiers.DeclineDossier(id))
    assert due(table) is None
    for act in dossiers.ShowDossier, dossiers.HideDossier:
        write(table, GM, act(id))
    assert due(table) == ("The ledger", ""), "a showing that is taken back came too soon"


def test_one_for_afterwards_can_be_read_first_except_alone_and_be_turned_down():
    table = prepared(HITS)
    id = write(table, GM, dossiers.AddDossier("handout", "The ledger"))
    write(table, GM, dossiers.EditDossier("roof", secret="At home, show *The ledger*."))
    assert screen(table.gm(rules.EndMission(won=True))).cues.due.href.endswith(id)
    assert screen(table.gm(rules.EditCampaign(solo=True))).cues.due.href == ""
    write(table, GM, dossiers.DeclineDossier(id))
    cues = screen(table).cues
    assert not (cues and cues.due)


def with_notes(notes):
    table = prepared(HITS)
    for kind, name in ("person", "The purser"), ("place", "The hatch"):
        write(table, GM, dossiers.AddDossier(kind, name))
    return table.gm(rules.EditCampaign(gm_notes=notes))


def test_the_campaign_opens_with_what_its_notes_say_to_show():
    assert due(with_notes("The purser hides the hatch.")) is None
    table = with_notes("The purser lies. Begin by showing *The hatch*.")
    assert screen(table).cues.due[1:3] == ("Place", "The hatch")
    assert due(show(table)) is None, "the GM has begun another way"


def test_the_opening_can_be_turned_down():
    table = with_notes("Begin by showing *The hatch*.")
    write(table, GM, dossiers.DeclineDossier(screen(table).cues.due.id))
    assert due(table) is None


@pytest.mark.parametrize(
    ("ready", "language", "name"),
    [
        ("landfall", "en", "Shutter 114"),
        ("landfall", "it", "Il portello 114"),
        ("winter", "en", "A skipping rhyme"),
        ("winter", "it", "Filastrocca per la corda"),
    ],
)
def test_a_ready_made_campaign_offers_its_opening(ready, language, name):
    setup, table = prep.ready_made(ready, language, whole=True), prepared(HITS)
    table.state = replace(table.state, campaign=setup.campaign)
    reading = reading_of(Writing().after(enumerate(setup.dossiers)), GM, True)
    assert opener_of(table.view(GM), words_for(language), reading).name == name


def test_the_opening_waits_until_there_is_someone_to_show_it_to():
    table = with_notes("Begin by showing *The hatch*.")
    table.state = replace(table.state, characters={})
    assert due(table) is None


def test_a_second_tap_on_hide_does_not_turn_it_down():
    table = alone(HITS, "Show *The ledger*.")
    id = screen(table).cues.due.id
    for act in dossiers.ShowDossier, dossiers.HideDossier, dossiers.HideDossier:
        write(table, GM, act(id))
    assert due(table) == ("The ledger", "")
