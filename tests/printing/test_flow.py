"""The Chronicle says each thing once."""

from dataclasses import replace
from io import BytesIO

import pytest
from pypdf import PdfReader

from thdaw import prep, printing, rules
from thdaw.printing.book import Written
from thdaw.rules import CLUBS, CallChallenge
from thdaw.story import Reading
from thdaw.story.items import Dossier, Entry
from thdaw.words import say, words_for

CALL = CallChallenge("JC", CLUBS, 2, "It bites.", facing="The dog", deed="Run")
MISSES = "2H 3H 4H 5H"
SCENES = {id: Dossier(id, "scene", f"The {id}", shown=True) for id in ("dog", "yard")}
SCENES["map"] = Dossier("map", "place", "The map", "Old.", shown=True)


class Evening:
    def __init__(self, campaign):
        self.campaign, self.entries = campaign, []

    def add(self, kind, text="", **more):
        at = (0, self.campaign.state.version, 0, "gm")
        self.entries.append(Entry(str(len(self.entries)), *at, kind=kind, text=text, **more))

    def mend(self, text):
        """The latest entry, as the pencil and the button that narrates other words do."""
        self.entries[-1] = replace(self.entries[-1], text=text, mended=self.campaign.state.version)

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
        chapter = blocks[blocks.index("**Game session 1**") + 3 : blocks.index("## Targets")]
        return [each for each in chapter if not each.startswith("<sub>")]


@pytest.fixture
def evening(campaign):
    return Evening(campaign)


def test_a_narrated_failure_repeats_neither_heading_nor_stake_nor_outcome(evening):
    evening.show("dog")
    evening.campaign.play(CALL, MISSES)
    evening.add("talk", "It has your leg.", prepared="outcome")
    assert evening.story() == ["### The dog", "*Bruno Vale: “Run”.*", "It has your leg."]
    assert any(each.startswith("<sub>") and "It bites." in each for each in evening.blocks())


@pytest.mark.parametrize("prepared", [None, "story"])
def test_other_narration_is_not_taken_to_tell_the_outcome(evening, prepared):
    evening.campaign.play(CALL, MISSES)
    evening.add("talk", "A car draws up.", prepared=prepared)
    story = " ".join(evening.story())
    assert "It bites." in story and "it comes to nothing" in story


def test_an_outcome_is_told_however_much_is_said_before_it(evening):
    evening.campaign.play(CALL, MISSES)
    for _ in range(6):
        evening.add("talk", "Ow.", face="JC")
    evening.add("talk", "It has your leg.", prepared="outcome")
    assert "it comes to nothing" not in " ".join(evening.story())


def test_the_outcome_of_a_challenge_that_was_undone_is_not_that_of_the_one_before(evening):
    evening.campaign.play(CALL, MISSES)
    evening.campaign.do(CALL, rules.SetOutcome(rules.Outcome.SUCCESS))
    evening.add("talk", "It lets go.", prepared="outcome")
    evening.campaign.do(rules.Undo(), rules.Undo())
    assert "it comes to nothing" in " ".join(evening.story())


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


def answer(evening, text, kind, version=None, face="JC"):
    version = version or evening.campaign.state.version
    evening.add("moment", text, face=face, answers=f"{kind} {version}")


@pytest.mark.parametrize("says_which", [True, False])
def test_a_sentence_on_an_ability_is_not_taken_for_an_untold_challenge(evening, says_which):
    evening.show("dog")
    evening.campaign.play(CALL, "JC")
    evening.show("yard")
    version = evening.campaign.state.version
    evening.campaign.do(rules.EditCharacter("JC", concept="Loud"))
    told = rules.Line(version + 1, "ability.commanding-aura.told", {"who": "JC"})
    evening.campaign.lines.append(told)
    evening.add("moment", "Open up!", face="JC", answers=f"ability {version + 1}" * says_which)
    assert evening.story()[-2:] == ["### The yard", "**Bruno Vale** — Open up!"]


def test_sentences_are_in_the_order_of_their_events_and_take_the_place_of_ours(evening):
    failed = evening.campaign.play(CALL, MISSES).state.version
    evening.campaign.do(rules.DealHarm(("JC", "QH"), CLUBS))
    answer(evening, "My leg!", "harm")
    answer(evening, "I trip.", "outcome", failed)
    assert evening.story()[1:] == [
        "**Bruno Vale** — I trip.",
        "**Bruno Vale** — My leg!",
        "Vivian Marsh does not come away unhurt.",
    ]


def test_a_sentence_on_what_was_undone_is_not_given_to_another_challenge(evening):
    evening.campaign.play(CALL, MISSES).do(rules.DealHarm(("JC",), CLUBS))
    answer(evening, "My leg!", "harm")
    evening.campaign.do(rules.Undo())
    assert "it comes to nothing" in " ".join(evening.story())
    assert "My leg!" not in " ".join(evening.story())
    assert "Before a correction, Bruno Vale: “My leg!”" in " ".join(evening.blocks())


@pytest.mark.parametrize(
    ("rulings", "stands"),
    [("success", False), ("folded", False), ("critical_failure", True), ("triumph failure", True)],
)
def test_a_sentence_on_an_overruled_outcome_goes_to_the_margin(evening, rulings, stands):
    evening.campaign.play(CALL, MISSES)
    answer(evening, "I trip.", "outcome")
    evening.campaign.do(*(rules.SetOutcome(rules.Outcome(each)) for each in rulings.split()))
    assert ("**Bruno Vale** — I trip." in evening.story()) is stands
    assert (
        "Before a correction, Bruno Vale: “I trip.”" in " ".join(evening.blocks())
    ) is not stands


def test_harm_is_not_told_twice_running_in_the_same_words(evening):
    for face in ("JC", "QH"):
        evening.campaign.do(rules.DealHarm((face,), CLUBS))
        evening.add("talk", "Rain.")
    first, _, second, _ = evening.story()
    assert "Vivian Marsh" in second and second != first.replace("Bruno Vale", "Vivian Marsh")


def test_a_raised_hand_is_story_only_if_it_is_played(evening):
    evening.show("dog")
    evening.add("hand", "I climb", face="JC", wish="act", suit=CLUBS)
    evening.add("hand", "I sing", face="QH", wish="act", suit=CLUBS)
    evening.show("yard")
    evening.campaign.play(CALL, MISSES)
    for text in ("I dash off", "Run"):
        evening.add("hand", text, face="JC", wish="act", suit=CLUBS)
        evening.campaign.play(CALL, "JC" if text == "Run" else "QC")
    said = [each for each in evening.story() if each.startswith("**")]
    assert said == ["**Bruno Vale** — I dash off"]
    assert "Proposed by Bruno Vale, and not played: “I climb”" in " ".join(evening.blocks())


def test_a_map_is_shown_within_its_scene(evening):
    evening.show("dog", "map", "dog")
    evening.add("talk", "It is asleep.")
    heading, map, narration = evening.story()
    assert (heading, narration) == ("### The dog", "It is asleep.") and "> **The map**" in map


def test_a_narrated_finishing_challenge_is_announced_once_and_its_result_comes_last(evening):
    call = CallChallenge("JC", CLUBS, 4, target=0, facing="The office", deed="Seize him")
    evening.campaign.play(call, "QC")
    evening.add("talk", "Got him!", face="QH")
    for text in ("He sits down.", "He ends his days in a cell."):
        evening.add("talk", text, prepared="outcome")
    _defence, opening, _, *rest = evening.story()
    assert "Seize him" in opening and "capture" not in opening
    assert rest[:3] == [
        "He sits down.",
        "He ends his days in a cell.",
        "**Captain Rusk is captured.**",
    ]


def test_a_result_does_not_wait_for_the_next_scene_s_narration(evening):
    evening.campaign.play(CallChallenge("JC", CLUBS, 4, target=0), "QC")
    evening.show("yard")
    evening.add("talk", "Rain.")
    assert evening.story()[-2:] == ["### The yard", "Rain."]


@pytest.mark.parametrize("prepared", ["outcome", None])
def test_a_defence_s_fall_never_comes_before_its_telling(evening, prepared):
    defence = evening.campaign.state.campaign.targets[0].defences[0].name
    evening.campaign.play(replace(CALL, defence=f"JD {defence}"), "QC")
    evening.add("talk", "It gives way.", prepared=prepared)
    before, after = " ".join(evening.blocks()).split("It gives way.")
    assert "falls" not in before and after.count("falls") == 1
    assert ("falls" in " ".join(evening.story())) == (not prepared)


def test_a_full_clock_is_in_the_margin_and_its_move_is_the_story(evening):
    evening.campaign.play(CALL, MISSES)
    evening.add("clock", "Tide")
    evening.add("talk", "The water is in.", prepared="story")
    assert "Tide" not in " ".join(evening.story())
    assert any("Failure" in each and "“Tide” is full" in each for each in evening.blocks())


def test_a_reaction_says_once_what_it_is_to(evening):
    call = CallChallenge("JC", CLUBS, 2, reaction=True, also=("QH",), facing="The tide")
    won = rules.SetOutcome(rules.Outcome.SUCCESS)
    evening.campaign.do(call, won, won)
    danger, *rest = evening.story()
    sentences = " ".join(rest)
    assert danger == "*Sudden danger: The tide.*" and "tide" not in sentences
    assert "Bruno Vale braces" in sentences and "Vivian Marsh faces the same danger" in sentences
    assert " ".join(evening.blocks()).count("Reaction: Success") == 2
    log = [say(words_for("en"), line) for line in evening.campaign.lines]
    assert log.count("The tide") == 2


def test_a_raised_hand_with_no_obstacle_is_the_deed(evening):
    evening.add("hand", "I skate ahead", face="JC", wish="act", suit=CLUBS)
    evening.campaign.play(CallChallenge("JC", CLUBS, 2), "2C")
    assert evening.story() == [
        "**Bruno Vale** — I skate ahead",
        "Bruno Vale takes it on, and pulls it off.",
    ]
    evening.entries.clear()
    assert "skate" not in " ".join(evening.blocks())


def test_a_deed_needs_no_obstacle(evening):
    evening.campaign.play(CallChallenge("JC", CLUBS, 2, deed="Skate ahead"), "2C")
    assert evening.story()[0] == "*Bruno Vale: “Skate ahead”.*"
    (line,) = (each for each in evening.campaign.lines if each.code == "story.deed")
    assert say(words_for("en"), line) == "“Skate ahead”"


def told(evening, code, **params):
    evening.campaign.lines.append(rules.Line(evening.campaign.state.version, code, params))


def test_newcomers_share_a_sentence_and_the_first_crew_needs_none(evening):
    told(evening, "story.character_made", who="JC", card="JC")
    evening.campaign.play(CALL, "QC")
    for face in ("QH", "KS"):
        told(evening, "story.character_made", who=face, card=face)
    story = " ".join(evening.story())
    assert story.count("the crew") == 1 and "Vivian Marsh and Silas Okoye join the crew." in story


def test_what_happens_at_the_start_of_every_mission_is_left_out(evening):
    evening.campaign.play(CALL, "QC")
    before = evening.blocks()
    told(evening, "ability.well-laid-plans.told", who="KS", cards=("2C", "3C"))
    told(evening, "ability.shortcut.told", who="QH", card="QH")
    assert evening.blocks() == before


@pytest.mark.parametrize(
    ("language", "deed", "quoted"),
    [
        ("en", "Say “good dog”", "“Say ‘good dog’”."),
        ("en", '"Sit"', ": “Sit”."),
        ("it", "Dire «bravo» piano", "«Dire “bravo” piano»."),
    ],
)
def test_a_quotation_within_ours_has_the_inner_marks(evening, language, deed, quoted):
    evening.campaign.play(replace(CALL, deed=deed), "QC")
    assert quoted in " ".join(evening.blocks(language))


def test_each_try_at_a_mission_has_a_title_of_its_own(evening):
    for name in ("April", "April", "April", "April", "", ""):
        evening.campaign.do(rules.EndMission(False), rules.StartMission(name))
    assert [each for each in evening.blocks() if each.startswith("## Mission")][1:] == [
        "## Mission 2: April",
        "## Mission 3: April, a second time",
        "## Mission 4: April, a third time",
        "## Mission 5: April, attempt 4",
        "## Mission 6",
        "## Mission 7",
    ]


def test_a_targets_defences_that_come_to_light_together_are_announced_once(evening):
    for target, text in ("Rusk", "A vest"), ("Rusk", "A dog"), ("Aurum", "A lift"):
        told(evening, "story.defence_revealed", target=target, text=text)
    assert evening.story() == [
        "A defence of Rusk comes to light: A vest. And another: A dog. "
        "A defence of Aurum comes to light: A lift."
    ]


def test_a_scene_that_a_second_try_only_passes_through_has_no_heading(evening):
    evening.show("dog", "yard")
    evening.campaign.play(CALL, MISSES).do(rules.EndMission(won=False), rules.StartMission("Again"))
    evening.show("dog", "yard")
    evening.add("talk", "Rain.")
    blocks = evening.blocks()
    assert (blocks.count("### The dog"), blocks.count("### The yard")) == (1, 2)


def test_a_card_lost_by_the_help_of_a_cancelled_challenge_is_noted_with_that_help(evening):
    campaign = evening.campaign.do(CALL).stack("2H")
    campaign.do(rules.OfferHelp(rules.HEARTS), acting="QH")
    campaign.do(rules.Answer("accept_help"), acting="JC").do(rules.Draw(), acting="QH")
    campaign.do(rules.Cancel(), rules.SetOutcome(rules.Outcome.FAILURE))
    (note,) = [each for each in evening.blocks() if "is Lost" in each]
    assert "Vivian Marsh" in note and "Help" in note


@pytest.mark.parametrize(("rulings", "stands"), [("success", False), ("success failure", True)])
def test_prepared_words_for_an_overruled_outcome_go_to_the_margin(evening, rulings, stands):
    evening.campaign.play(CALL, MISSES)
    evening.add("talk", "It has your leg.", prepared="outcome")
    evening.campaign.do(*(rules.SetOutcome(rules.Outcome(each)) for each in rulings.split()))
    assert ("It has your leg." in evening.story()) is stands
    assert len(evening.story()) == 2
    assert " ".join(evening.blocks()).count("It has your leg.") == 1


@pytest.mark.parametrize(
    ("undos", "again", "stands"),
    [(1, "", False), (1, "success", False), (1, "critical_failure", True), (2, "failure", True)],
)
def test_prepared_words_for_an_undone_outcome_stand_if_it_comes_again(
    evening, undos, again, stands
):
    campaign = evening.campaign.do(CALL, rules.SetOutcome(rules.Outcome.FAILURE))
    evening.add("talk", "It has your leg.", prepared="outcome")
    campaign.do(*[rules.Undo()] * undos).do(*[CALL] * (undos - 1))
    if again:
        campaign.do(rules.SetOutcome(rules.Outcome(again)))
    told = ["*The dog. Bruno Vale: “Run”.*", "It has your leg."]
    story = evening.story()
    assert story == told if stands else told[1] not in story
    assert " ".join(evening.blocks()).count("It has your leg.") == 1


@pytest.mark.parametrize("back", [(), (rules.Undo(),)])
def test_words_that_were_narrated_instead_tell_the_new_outcome(evening, back):
    campaign = evening.campaign.do(CALL, rules.SetOutcome(rules.Outcome.FAILURE))
    evening.add("talk", "It has your leg.", prepared="outcome")
    campaign.do(*back, rules.SetOutcome(rules.Outcome.SUCCESS))
    evening.mend("It lets go.")
    assert evening.story() == ["*The dog. Bruno Vale: “Run”.*", "It lets go."]
    campaign.do(rules.SetOutcome(rules.Outcome.FAILURE))
    assert "It lets go." not in evening.story()


def test_words_that_were_mended_before_a_correction_still_tell_the_old_outcome(evening):
    evening.campaign.play(CALL, MISSES)
    evening.add("talk", "It has your leg.", prepared="outcome")
    evening.mend("It has your leg!")
    evening.campaign.do(rules.SetOutcome(rules.Outcome.SUCCESS))
    assert "It has your leg!" not in evening.story()


@pytest.mark.parametrize("prepared", [None, "outcome"])
def test_words_that_are_mended_after_an_undo_are_story_again(evening, prepared):
    campaign = evening.campaign.play(CALL, MISSES).do(CALL, rules.SetOutcome(rules.Outcome.SUCCESS))
    evening.add("talk", "It lets go.", prepared=prepared)
    campaign.do(rules.Undo())
    evening.mend("It growls.")
    assert "It growls." in evening.story() and "it comes to nothing" in " ".join(evening.story())


def test_words_that_are_mended_much_later_stay_with_their_own_challenge(evening):
    failure = rules.SetOutcome(rules.Outcome.FAILURE)
    campaign = evening.campaign.do(CALL, failure)
    evening.add("talk", "It has your leg.", prepared="outcome")
    campaign.do(CALL, failure)
    evening.mend("It has your leg!")
    campaign.do(rules.SetOutcome(rules.Outcome.SUCCESS))
    assert evening.story()[1] == "It has your leg!"


@pytest.mark.parametrize("correction", [rules.Undo(), rules.SetOutcome(rules.Outcome.SUCCESS)])
def test_the_first_line_typed_after_an_outcome_goes_to_the_margin_with_it(evening, correction):
    evening.campaign.do(CALL, rules.SetOutcome(rules.Outcome.FAILURE))
    evening.add("talk", "Ow.", face="JC")
    evening.add("talk", "It has your leg.")
    evening.add("talk", "A car draws up.")
    assert "It has your leg." in evening.story()
    evening.campaign.do(correction)
    assert "It has your leg." not in evening.story() and "A car draws up." in evening.story()
    assert " ".join(evening.blocks()).count("It has your leg.") == 1


@pytest.mark.parametrize("same_again", [False, True])
@pytest.mark.parametrize("whose", ["a Target's", "a character's"])
def test_so_does_the_first_line_typed_after_a_fate(evening, whose, same_again):
    campaign = evening.campaign
    if whose == "a Target's":
        grim, mild = (rules.EditTarget(0, fate=each) for each in ("eliminated", "converted"))
    else:
        campaign.do(rules.FaceFate("JC"))
        grim, mild = (rules.RecordFate("JC", lost=each) for each in (True, False))
    campaign.do(grim)
    evening.add("talk", "He is buried on a Tuesday.")
    campaign.do(rules.Undo(reshuffle=False), grim if same_again else mild)
    assert ("He is buried on a Tuesday." in evening.story()) is same_again


def test_a_line_typed_after_a_finishing_challenge_outlasts_the_choice_of_its_fate(evening):
    call = CallChallenge("JC", CLUBS, 4, target=0)
    campaign = evening.campaign.do(call, rules.SetOutcome(rules.Outcome.SUCCESS))
    evening.add("talk", "You shoot him.")
    campaign.do(rules.EditTarget(0, fate="eliminated"))
    assert "You shoot him." in evening.story()


def test_typed_lines_keep_their_order_when_their_outcome_comes_again(evening):
    failure = rules.SetOutcome(rules.Outcome.FAILURE)
    campaign = evening.campaign.do(CALL, failure)
    for text in "First.", "Second.":
        evening.add("talk", text)
    campaign.do(rules.Undo(), failure)
    assert evening.story().index("First.") < evening.story().index("Second.")


@pytest.mark.parametrize("between", ["scene", "call"])
def test_a_line_typed_once_the_story_has_moved_on_outlasts_a_correction(evening, between):
    campaign = evening.campaign.do(CALL, rules.SetOutcome(rules.Outcome.FAILURE))
    if between == "scene":
        evening.show("yard")
    else:
        campaign.do(CALL, rules.Cancel())
    evening.add("talk", "A car draws up.")
    campaign.do(*[rules.Undo()] * (1 if between == "scene" else 3))
    assert "A car draws up." in evening.story()


@pytest.mark.parametrize("word", ["word ", "字"])
def test_words_in_the_margin_are_whole_however_long(evening, word):
    evening.campaign.do(CALL, rules.SetOutcome(rules.Outcome.FAILURE))
    count = 9_900 // len(word)
    evening.add("talk", word * count + "Finis")
    campaign = evening.campaign.do(rules.Undo())
    assert f"{word * count}Finis”" in " ".join(evening.blocks())
    written = Written(Reading(tuple(evening.entries), SCENES))
    pdf = printing.chronicle_pdf(words_for("en"), campaign.view, campaign.lines, written=written)
    heights, texts = [], []
    for page in PdfReader(BytesIO(pdf)).pages:
        texts += page.extract_text(
            visitor_text=lambda text, at, of, *_: text.strip() and heights.append(at[5] + of[5])
        )
    assert "".join(texts).count(word.strip()) == count and min(heights) > 0


def test_prepared_words_outlast_the_undoing_of_a_later_move(evening):
    campaign = evening.campaign.play(CALL, MISSES).do(CALL)
    evening.add("talk", "It has your leg.", prepared="outcome")
    campaign.do(rules.Undo())
    assert evening.story() == ["*The dog. Bruno Vale: “Run”.*", "It has your leg."]


@pytest.mark.parametrize(
    ("then", "stands"),
    [
        ((), True),
        ((rules.Undo(),), False),
        ((rules.SetOutcome(rules.Outcome.FAILURE),), False),
        ((rules.Undo(), rules.SetOutcome(rules.Outcome.TRIUMPH)), True),
    ],
)
def test_an_ending_is_story_only_if_its_fate_is(evening, then, stands):
    call = CallChallenge("JC", CLUBS, 4, target=0)
    campaign = evening.campaign.do(call, rules.SetOutcome(rules.Outcome.SUCCESS))
    evening.add("talk", "He ends his days in a cell.", prepared="ending")
    campaign.do(*then)
    assert ("He ends his days in a cell." in evening.story()) is stands
    assert " ".join(evening.blocks()).count("in a cell") == 1


def test_prepared_words_are_not_about_the_prepared_challenge_that_came_between(evening):
    campaign, failure = evening.campaign, rules.SetOutcome(rules.Outcome.FAILURE)
    campaign.do(CALL).do(rules.Prepare("failure", "I whistle"), acting="QH").do(failure)
    campaign.do(CallChallenge("QH", CLUBS, 2), rules.SetOutcome(rules.Outcome.SUCCESS))
    evening.add("talk", "It has your leg.", prepared="outcome")
    campaign.do(failure)
    assert "It has your leg." in evening.story()


@pytest.mark.parametrize(("prepared", "whole"), [("outcome", 1), (None, 2)])
def test_prepared_words_that_come_round_again_are_only_recalled(evening, prepared, whole):
    words = "It has your leg, and so has Mr. Pym, who means to keep it. The street wakes up."
    for _ in range(2):
        evening.campaign.do(CALL, rules.SetOutcome(rules.Outcome.FAILURE))
        evening.add("talk", words, prepared=prepared)
    recalled = f"It goes as it did before: “{words.removesuffix(' The street wakes up.')}”"
    assert (evening.story().count(words), evening.story().count(recalled)) == (whole, 2 - whole)


@pytest.mark.parametrize("ended", [True, False])
def test_what_players_say_between_the_last_mission_and_the_epilogue_opens_it(evening, ended):
    evening.add("talk", "Run!", face="JC")
    evening.campaign.do(*[rules.EndMission(False)] * ended)
    evening.add("talk", "I carry the boot.", face="JC")
    evening.campaign.do(*[rules.EndMission(False)] * (not ended), rules.EndCampaign("Dawn."))
    mission, epilogue = " ".join(evening.blocks()).split("## Epilogue")
    assert "Run!" in mission and ("the boot" in mission) != ended
    assert ("the boot" in epilogue.partition("Dawn.")[0]) == ended


def test_a_finishing_approach_is_told_without_its_buttons_label(evening):
    evening.campaign.play(replace(CALL, target=0, difficulty=4, deed="Capture: bar the door"), "QC")
    told = " ".join(evening.story())
    assert (
        "Bruno Vale moves to capture Captain Rusk: “Bar the door”." in told
        and "Extraction" not in told
    )


def test_an_ending_comes_before_the_getaway_whatever_was_said_between(evening):
    call = replace(CALL, target=0, difficulty=4, deed="Why not?")
    evening.campaign.do(call, rules.SetOutcome(rules.Outcome.SUCCESS))
    evening.add("talk", "Well done.")
    evening.add("talk", "He ends his days in a cell.", prepared="ending")
    assert evening.story()[-2:] == ["He ends his days in a cell.", "Now the crew must get out."]
    assert "“Why not?”*" in " ".join(evening.story())
