"""What the GM's note offers, in which order, and what it stresses."""

import pytest

from tests.present.test_prepared_mission import HITS, MISSES, face, prepared, show
from tests.support.play import queen, stacked
from tests.support.screens import ENGLISH, screen, write
from thdaw import prep, rules
from thdaw.present.panels.missions import end_panel_of
from thdaw.rules import CLUBS, GM, Line
from thdaw.story import dossiers
from thdaw.story.items import OUTCOMES
from thdaw.story.reading import reading_of
from thdaw.words import say
from thdaw.words.catalogue import page_words_for


def end_panel(table):
    return end_panel_of(table.view(), ENGLISH, reading_of(table.writing, GM, True))


def test_a_mission_is_stressed_as_won_or_lost_only_where_the_cards_say_so():
    table = show(prepared(f"{HITS} {MISSES}"))
    assert end_panel(face(table, 7, stake="A shin")).won is False
    assert end_panel(table.gm(rules.EditTarget(0, fate="captured"))).won is True
    assert end_panel(face(table, 4, stake="The way out")).won is None
    table.gm(rules.EndMission(won=False)).gm(rules.StartMission(weak_point="AD"))
    assert end_panel(table).won is None


def test_ending_a_mission_repeats_its_scenes_rule():
    table, rule = show(prepared(HITS)), "**Won:** a Fold wins the mission."
    write(table, GM, dossiers.EditDossier("yard", secret=f"He is bluffing.\n{rule}"))
    assert end_panel(table).rule == rule
    write(table, GM, dossiers.ShowDossier("roof"))
    assert end_panel(table).rule == rule


@pytest.mark.parametrize("language", ["en", "it"])
@pytest.mark.parametrize("id", prep.READY_MADE)
def test_ready_made_scenes_have_their_rule_and_name_their_handouts(id, language):
    every = prep.ready_made(id, language, whole=True).dossiers
    word = page_words_for(language)("writing.mission_word")
    assert [it.id for it in every if it.extraction and word not in it.secret.casefold()] == []
    texts = [it.secret for it in every if it.kind == "scene"]
    texts += [each.text_for(on) for it in every for each in it.obstacles for on in OUTCOMES]
    aims, named = {it.mission for it in every if it.obstacles}, " ".join(texts).casefold()
    handouts = [it.name for it in every if it.kind == "handout" and it.mission in aims]
    assert [name for name in handouts if name.casefold() not in named] == []


def test_a_handout_is_offered_only_where_it_is_named():
    table = show(prepared(HITS))
    write(table, GM, dossiers.AddDossier("handout", "The ledger", mission="JD"))
    write(table, GM, dossiers.EditDossier("yard", secret="Nobody is about."))
    assert screen(table).cues.brief.links == ()
    obstacle = table.writing.dossiers["yard"].obstacles[0].id
    write(table, GM, dossiers.EditObstacle("yard", obstacle, fold="You find the ledger."))
    assert [each.label for each in screen(table).cues.brief.links] == ["The ledger"]


def test_once_a_scene_has_had_a_challenge_only_its_rest_can_be_skipped():
    table = show(prepared(HITS))
    assert not screen(table).cues.brief.begun
    assert screen(face(table)).cues.brief.begun


def test_a_defences_name_is_never_part_of_a_sentence():
    felt = screen(face(show(prepared(HITS)), defence="JD Four bouncers")).felt
    assert felt.heading.against == "Defence: Four bouncers"
    assert felt.verdict.text == "Success. No longer: Four bouncers"


def test_an_approach_that_quotes_is_not_quoted_again():
    line = Line(1, "story.deed", {"name": "Midnight", "text": "Convert: “Who reads?”"})
    assert say(ENGLISH, line) == "Midnight · Convert: “Who reads?”"


def test_a_card_that_only_a_bonus_saved_says_so():
    table = stacked("4S 9S", queen("QH", knows="not-today"), dice="5 5")
    table.challenge("QH", CLUBS, 3).draw(2).fold()
    assert [each for each in table.log() if each.startswith("The die")] == [
        "The die shows 5: 4♠ is safe, thanks to a bonus of +2.",
        "The die shows 5: 9♠ is safe.",
    ]
