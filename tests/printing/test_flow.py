"""The Chronicle says each thing once."""

import pytest

from thdaw import prep, printing, rules
from thdaw.printing.book import Written
from thdaw.rules import CLUBS, CallChallenge
from thdaw.story import Reading
from thdaw.story.items import Dossier, Entry
from thdaw.words import words_for

CALL = CallChallenge("JC", CLUBS, 2, "It bites.", facing="The dog", deed="Run")
MISSES = "2H 3H 4H 5H"
SCENES = {id: Dossier(id, "scene", f"The {id}", shown=True) for id in ("dog", "yard")}


class Evening:
    def __init__(self, campaign):
        self.campaign, self.entries = campaign, []

    def add(self, kind, text="", **more):
        at = (0, self.campaign.state.version, 0, "gm")
        self.entries.append(Entry(str(len(self.entries)), *at, kind=kind, text=text, **more))

    def show(self, *ids):
        for id in ids:
            self.add("shown", dossier=id)

    def blocks(self, language="en"):
        written = Written(Reading(tuple(self.entries), SCENES))
        view, lines = self.campaign.view, self.campaign.lines
        text = printing.chronicle_markdown(
            words_for(language), view, lines, written=written
        ).decode()
        return text.split("\n\n")

    def story(self):
        blocks = self.blocks()
        chapter = blocks[blocks.index("**Game session 1**") + 1 : blocks.index("## Targets")]
        return [each for each in chapter if not each.startswith("<sub>")]


@pytest.fixture
def evening(campaign):
    return Evening(campaign)


def test_a_narrated_failure_repeats_neither_heading_nor_stake_nor_outcome(evening):
    evening.show("dog")
    evening.campaign.play(CALL, MISSES)
    evening.add("talk", "It has your leg.", prepared="outcome")
    assert evening.story() == ["### The dog", "*Bruno Vale sees a way: “Run”.*", "It has your leg."]
    assert any(each.startswith("<sub>") and "It bites." in each for each in evening.blocks())


@pytest.mark.parametrize("prepared", [None, "story"])
def test_other_narration_is_not_taken_to_tell_the_outcome(evening, prepared):
    evening.campaign.play(CALL, MISSES)
    evening.add("talk", "A car draws up.", prepared=prepared)
    story = " ".join(evening.story())
    assert "It bites." in story and "luck is with the House" in story


def test_an_outcome_is_told_however_much_is_said_before_it(evening):
    evening.campaign.play(CALL, MISSES)
    for _ in range(6):
        evening.add("talk", "Ow.", face="JC")
    evening.add("talk", "It has your leg.", prepared="outcome")
    assert "luck is with the House" not in " ".join(evening.story())


def test_the_outcome_of_a_challenge_that_was_undone_is_not_that_of_the_one_before(evening):
    evening.campaign.play(CALL, MISSES)
    evening.campaign.do(CALL, rules.SetOutcome(rules.Outcome.SUCCESS))
    evening.add("talk", "It lets go.", prepared="outcome")
    evening.campaign.do(rules.Undo(), rules.Undo())
    assert "luck is with the House" in " ".join(evening.story())


def test_a_sentence_that_is_sent_after_a_change_of_scene_stays_with_its_challenge(evening):
    evening.show("dog")
    evening.campaign.play(CALL, MISSES)
    evening.show("yard")
    evening.add("moment", "I trip.", face="JC")
    assert evening.story()[-2:] == ["**Bruno Vale** — I trip.", "### The yard"]


def test_a_scene_has_one_heading_and_nothing_empty_has_any(evening):
    evening.show("dog", "yard", "dog", "yard", "dog")
    evening.add("talk", "It is asleep.")
    evening.show("yard")
    evening.campaign.do(rules.StartSession())
    back = "*The story goes back to “The dog”.*"
    assert evening.story() == ["### The dog", "### The yard", back, "It is asleep."]


def test_a_suggested_concept_is_in_the_reader_s_language(evening):
    english, italian = (prep.suggestions(each, "neon", "concept")[0].text for each in ("en", "it"))
    evening.campaign.do(rules.EditCharacter("JC", concept=english))
    evening.campaign.do(rules.EditCharacter("QH", concept=italian))
    assert "".join(evening.blocks("it")).count(italian) == 2
    assert "".join(evening.blocks("en")).count(english) == 2
