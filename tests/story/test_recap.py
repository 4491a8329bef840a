"""Which evening is last time, however a group marks its evenings."""

import re

import pytest

from tests.support.play import jack, king, queen, stacked
from thdaw import rules
from thdaw.rules import CLUBS, HEARTS, Outcome
from thdaw.story.evening import tonights
from thdaw.story.items import Entry
from thdaw.story.recap import recap
from thdaw.story.telling import Dated
from thdaw.words import words_for

HOUR, WEEK = 3600, 7 * 24 * 3600
SCENES = {"yard": "The yard", "roof": "The roof"}


class Group:
    def __init__(self):
        self.table, self.now, self.entries, self.times = stacked("", jack("JC")), WEEK, [], {}
        self.wait(0)

    def wait(self, seconds):
        self.times = {line.version: self.now for line in self.table.story} | self.times
        self.now += seconds
        return self

    def gm(self, *commands):
        for command in commands:
            self.table.gm(command)
        return self

    def wins(self, count):
        for _ in range(count):
            self.gm(rules.CallChallenge("JC", CLUBS, 3), rules.SetOutcome(Outcome.SUCCESS))
        return self

    def say(self, text, **more):
        state = self.table.state
        self.entries.append(Entry(text, self.now, state.version, state.played, "gm", text, **more))
        return self

    def end(self, summary=""):
        return self.say(summary, kind="ending", session=self.table.state.session)

    @property
    def last_time(self):
        self.wait(0)
        lines = [Dated(line, self.times[line.version]) for line in self.table.story]
        return recap(lines, self.entries, words_for("en"), {}, self.now, scenes=SCENES)

    @property
    def tally(self):
        return self.last_time.sentences[0].removeprefix("Challenges won: ")


def test_the_first_evening_has_only_the_story_so_far():
    assert Group().wins(1).last_time.so_far


def test_tonight_s_notes_and_play_do_not_replace_it():
    group = Group().wins(2).say("We ran.").gm(rules.StartSession())
    before = group.last_time
    assert before.session == 1 and "We ran." in before.sentences[1]
    assert group.gm(rules.AddNote("Hello.")).say("Hi.").wins(1).last_time == before


def test_an_evening_that_has_ended_is_last_time_before_the_next_starts():
    group = Group().wins(1).gm(rules.StartSession()).wins(2).say("Bye.").end("We got in.")
    assert group.last_time[:2] == (2, "We got in.") and group.tally == "2 of 2."
    assert "Bye." not in str(group.last_time)
    before = group.last_time
    assert group.wait(WEEK).gm(rules.StartSession()).wins(3).last_time == before


def test_a_group_that_taps_neither_end_nor_start_goes_by_its_breaks():
    group = Group().wins(1).wait(HOUR).wins(1).say("We ran.").wait(WEEK)
    before = group.last_time
    assert group.tally == "2 of 2." and not before.so_far
    assert group.say("Hi.").gm(rules.AddNote("Hello.")).wins(3).last_time == before
    assert group.wait(WEEK).tally == "3 of 3."


def test_a_group_that_ends_but_never_starts_has_each_evening_apart():
    group = Group().wins(1).end("One.").wait(WEEK).wins(2)
    assert group.last_time.summary == "One." and group.tally == "1 of 1."
    assert tonights(group.table.state, group.entries[-1], group.now) is None
    assert group.end("Two.").last_time.summary == "Two." and group.tally == "2 of 2."


def test_one_more_challenge_after_the_end_belongs_to_that_evening():
    group = Group().wins(1).end("One.").wins(1)
    assert tonights(group.table.state, group.entries[-1], group.now) is group.entries[-1]
    group.wait(WEEK).gm(rules.StartSession())
    assert group.last_time.summary == "One." and group.tally == "2 of 2."


def test_a_session_in_which_nothing_happened_is_passed_over():
    assert Group().wins(2).gm(rules.StartSession(), rules.StartSession()).tally == "2 of 2."


def test_a_fate_set_at_the_mission_s_end_is_told_however_much_else_happened():
    group = Group().gm(rules.EndMission(False))
    for _ in range(4):
        group.gm(rules.StartMission(target=0), rules.EndMission(False))
    group.gm(rules.StartMission(target=0)).end().gm(rules.EndMission(True, "converted"))
    assert "J♦ is converted" in str(group.gm(rules.StartSession()).last_time)


def test_a_whisper_is_never_quoted():
    group = Group().wins(1).say("Aloud.").say("owl", to=("p1",)).gm(rules.StartSession())
    assert "Aloud." in str(group.last_time) and "owl" not in str(group.last_time)


def test_the_last_note_is_not_the_gm_s_question_to_the_players():
    group = Group().wins(1).say("A bell rings.").say("What do you do?").wait(WEEK)
    assert "A bell rings." in str(group.last_time) and "you do" not in str(group.last_time)


def test_a_triumph_is_remembered_in_its_player_s_words():
    triumph = rules.CallChallenge("JC", CLUBS, 3), rules.SetOutcome(Outcome.TRIUMPH)
    group = Group().gm(*triumph).gm(*triumph).say("The dog is mine.", kind="moment", face="JC")
    untold, told = group.end().last_time.sentences
    assert "dog" not in untold and told.startswith("A Triumph for") and "The dog is mine." in told


def test_an_open_clock_that_filled_is_told_in_its_place_and_a_secret_one_is_not():
    group = Group().wins(1).say("The bailiffs", kind="clock")
    group.say("The traitor", kind="clock", to=("gm",)).gm(rules.EndMission(won=True))
    filled, won = group.end().last_time.sentences
    assert filled == "The clock “The bailiffs” fills." and "won" in won


def test_triumphs_that_nobody_told_of_share_one_sentence():
    triumph = rules.CallChallenge("JC", CLUBS, 3), rules.SetOutcome(Outcome.TRIUMPH)
    (told,) = Group().gm(*triumph).gm(*triumph).end().last_time.sentences
    assert told == "Triumphs for J♣."


def test_a_triumph_that_its_player_told_is_remembered_however_full_the_evening():
    group = Group().wins(1).gm(rules.SetOutcome(Outcome.TRIUMPH))
    group.say("The dog is mine.", kind="moment", face="JC")
    for _ in range(4):
        group.gm(rules.EndMission(won=True), rules.StartMission())
    assert "The dog is mine." in str(group.end("We got in.").last_time)


def test_it_leads_with_deeds_gives_each_player_a_turn_and_keeps_no_score():
    group = Group()
    group.table = stacked("", jack("JC"), jack("JH"))
    for number, face in enumerate(["JH", *["JC"] * 5]):
        group.gm(rules.CallChallenge(face, CLUBS, 3), rules.SetOutcome(Outcome.SUCCESS))
        group.say(f"I say “{number}”.", kind="moment", face=face)
    group.gm(rules.CallChallenge("JH", CLUBS, 4, target=0), rules.SetOutcome(Outcome.SUCCESS))
    assert group.say("Bye.").end().last_time.sentences == (
        "J♥: “I say ‘0’.”",
        *(f"J♣: “I say ‘{number}’.”" for number in (3, 4, 5)),
        "J♥ captures J♦.",
    )


def test_a_sentence_on_an_outcome_that_was_overruled_is_no_deed():
    group = Group().wins(1).say("I am in.", kind="moment", face="JC")
    assert "I am in." not in str(group.gm(rules.SetOutcome(Outcome.FAILURE)).end("No.").last_time)


AGAIN = [rules.EndMission(False), rules.StartMission("April")]


@pytest.mark.parametrize(
    ("ends", "told"),
    [
        ([], "after a setback, the crew is trying again."),
        ([rules.EndMission(True)], "after a setback, the mission is won."),
        (AGAIN, "after 2 setbacks, the crew is trying again."),
        ([*AGAIN, rules.EndMission(True)], "after 2 setbacks, the mission is won."),
        ([rules.EndMission(False)], "the crew tries again, and the mission is still lost."),
    ],
)
def test_the_tries_at_one_mission_share_a_sentence(ends, told):
    group = Group().gm(rules.EndMission(True), rules.StartMission("April"))
    group.gm(rules.EndMission(False), rules.StartMission("April"), *ends)
    assert group.end().last_time.sentences == ("Mission 1 is won.", f"“April”: {told}")


def test_the_last_evening_ends_with_the_campaign_and_not_with_goodbyes():
    group = Group().gm(rules.EndMission(True), rules.EndCampaign("Dawn.")).say("Thanks, all.")
    assert group.end().last_time.sentences[-1] == "The campaign comes to its end."


def five_players():
    group = Group()
    group.table = stacked("", *map(jack, ("JC", "JH", "JS")), queen("QH"), queen("QC"))
    return group


def plays(group, face, outcome=Outcome.SUCCESS):
    return group.gm(rules.CallChallenge(face, CLUBS, 3), rules.SetOutcome(outcome))


def raises(group, face, text, **more):
    return group.say(text, kind="hand", face=face, **{"wish": "act", "suit": CLUBS} | more)


def quotations(group):
    return re.findall("“(.*?)”", " ".join(group.end("Done.").last_time.sentences))


def test_one_player_s_triumphs_do_not_crowd_the_others_out():
    group, others = five_players(), ["JH", "JS", "QH", "QC"]
    for face in others:
        plays(group, face).say(face, kind="moment", face=face)
    for number in range(4):
        plays(group, "JC", Outcome.TRIUMPH).say(f"Great {number}", kind="moment", face="JC")
    assert quotations(group) == [*others, "Great 3"]


def test_a_played_hand_stands_in_once_for_a_player_who_told_of_nothing():
    group = five_players()
    for face, text in (("JH", "I knock."), ("JH", "I climb."), ("JS", "I lie."), ("JC", "I try.")):
        plays(raises(group, face, text), face)
    plays(group, "JC").say("I am in.", kind="moment", face="JC")
    assert quotations(group) == ["I climb.", "I lie.", "I am in."]


@pytest.mark.parametrize("more", [{"suit": HEARTS}, {"wish": None}, {"to": ("gm",)}])
def test_a_hand_in_another_suit_lowered_or_whispered_is_not_quoted(more):
    assert quotations(plays(raises(five_players(), "JH", "I knock.", **more), "JH")) == []


def test_a_hand_that_was_never_played_or_was_undone_is_not_quoted():
    group = raises(raises(five_players(), "JH", "I knock."), "JS", "I lie.")
    assert quotations(plays(group, "JH").gm(rules.Undo(), rules.Cancel())) == []


def test_a_hand_that_was_left_behind_in_another_scene_is_not_quoted():
    group = raises(five_players(), "JH", "I knock.").say("The yard", kind="shown", dossier="yard")
    assert quotations(plays(group, "JH")) == []


def test_a_hand_outlasts_a_map_and_a_call_that_was_cancelled():
    group = raises(five_players(), "JH", "I knock.").say("The map", kind="shown", dossier="map")
    group.gm(rules.CallChallenge("JH", HEARTS, 3), rules.Cancel())
    assert quotations(plays(group, "JH")) == ["I knock."]


def test_deeds_and_results_are_in_the_order_of_play():
    group = five_players()
    group.gm(rules.CallChallenge("JH", CLUBS, 4, target=0), rules.SetOutcome(Outcome.SUCCESS))
    group.say("I have him.", kind="moment", face="JH")
    group.gm(rules.EndMission(True), rules.StartMission())
    plays(group, "JC").say("I am in.", kind="moment", face="JC")
    assert group.end().last_time.sentences == (
        *("J♥: “I have him.”", "J♥ captures J♦.", "Mission 1 is won."),
        *("J♣: “I am in.”", "Left unfinished: Mission 2."),
    )


def tells(group, face, outcome=Outcome.SUCCESS):
    return plays(group, face, outcome).say("So.", kind="moment", face=face)


def test_deeds_of_two_tries_have_the_new_start_between_them():
    group = five_players().gm(rules.EndMission(True), rules.StartMission("April"))
    tells(group, "JC").gm(*AGAIN)
    _, first, between, second, _ = tells(group, "QH").end().last_time.sentences
    assert ("J♣" in first, "Q♥" in second) == (True, True)
    assert between == "The crew falls back, and begins again."


def test_a_deed_is_told_with_its_scene_unless_the_last_had_the_same():
    group = five_players().say("Yard", kind="shown", dossier="yard")
    tells(group, "JC").say("Map", kind="shown", dossier="map")
    plays(tells(group, "JH").say("Roof", kind="shown", dossier="roof"), "JS")
    group.say("Yard", kind="shown", dossier="yard").say("Late.", kind="moment", face="JS")
    tells(group.gm(rules.EndMission(True), rules.StartMission("April")), "QH")
    assert group.end().last_time.sentences == (
        *("The yard — J♣: “So.”", "J♥: “So.”", "The roof — J♠: “Late.”"),
        *("Mission 1 is won.", "Q♥: “So.”", "“April”: the mission is left unfinished."),
    )


@pytest.mark.parametrize("amended", [False, True])
@pytest.mark.parametrize("outcome", [Outcome.FAILURE, Outcome.CRITICAL_FAILURE])
def test_a_deed_that_failed_says_so(outcome, amended):
    group = plays(five_players(), "JC", Outcome.SUCCESS if amended else outcome)
    group.gm(*[rules.SetOutcome(outcome)] * amended).say("I sneeze.", kind="moment", face="JC")
    assert group.end().last_time.sentences == ("It goes wrong for J♣: “I sneeze.”",)


def test_a_target_s_fall_is_its_winner_s_though_an_ability_was_offered_first():
    group = Group()
    group.table = stacked("9H QC", king("KC", knows="something-extra"))
    group.gm(rules.CallChallenge("KC", CLUBS, 4, target=0)).table.draw().draw()
    assert group.table.state.campaign.targets[0].fate is None
    group.table.answer("pass")
    assert "K♣ captures J♦." in group.end().last_time.sentences


@pytest.mark.parametrize("faces", [["JC"], ["JC", "JH"], ["JC", "JH", "JS", "QH"]])
def test_triumphs_leave_room_for_other_kinds_of_moment(faces):
    group = five_players()
    for outcome in Outcome.FAILURE, Outcome.SUCCESS, *[Outcome.TRIUMPH] * (4 // len(faces)):
        for face in faces:
            plays(group, face, outcome).say(f"{face} {outcome.name}", kind="moment", face=face)
    who, kinds = zip(*map(str.split, quotations(group)), strict=True)
    assert sorted(kinds) == ["FAILURE", "SUCCESS", "TRIUMPH", "TRIUMPH"]
    assert sorted(who) == sorted(faces * (4 // len(faces)))


def test_the_only_player_with_more_than_a_triumph_to_tell_tells_that():
    group = plays(five_players(), "QH", Outcome.FAILURE).say("Ouch", kind="moment", face="QH")
    for face in "JC", "JH", "JS", "QH":
        plays(group, face, Outcome.TRIUMPH).say(face, kind="moment", face=face)
    assert quotations(group) == ["Ouch", "JC", "JH", "JS", "QH"]
    assert "one small thing" not in str(group.last_time), "their own words, and not ours"


def test_each_of_an_evening_s_missions_is_quoted():
    group = five_players()
    for outcome in Outcome.TRIUMPH, Outcome.FAILURE, Outcome.TRIUMPH:
        plays(group, "JC", outcome).say("First", kind="moment", face="JC")
    group.gm(rules.EndMission(won=False), rules.StartMission())
    for _ in range(2):
        plays(group, "JC", Outcome.SUCCESS).say("Second", kind="moment", face="JC")
    group.gm(rules.EndMission(won=False), rules.StartMission())
    plays(group, "JC", Outcome.SUCCESS).say("Third", kind="moment", face="JC")
    assert set(quotations(group)) == {"First", "Second", "Third"}


def test_a_defence_that_fell_is_told_however_many_missions_ended():
    group = Group().gm(rules.EditDefence(0, name="A dog", known=True))
    group.gm(rules.CallChallenge("JC", CLUBS, 4, defence="JD A dog"))
    group.gm(rules.SetOutcome(Outcome.SUCCESS))
    for _ in range(4):
        group.gm(rules.EndMission(won=False), rules.StartMission())
    assert "A dog" in " ".join(group.end().last_time.sentences)


@pytest.mark.parametrize(
    ("lost", "told"),
    [(True, "J♣ is lost."), (False, "J♣ Faces Fate, and survives."), (None, "J♣ must Face Fate.")],
)
def test_a_fate_is_told_as_it_stands(lost, told):
    group = Group().wins(1).gm(rules.FaceFate("JC"))
    if lost is not None:
        group.gm(rules.RecordFate("JC", lost))
    assert group.end().last_time.sentences == (told,)


def test_a_standing_targets_broken_defence_is_told_before_those_of_one_who_fell():
    group = Group()
    for target, name in (1, "Quarantine"), (0, "Squad"), (0, "Faith"):
        at = len(group.table.campaign.targets[target].defences)
        group.gm(rules.EditDefence(target, name=name, known=True))
        group.gm(rules.EditDefence(target, at, standing=False))
    group.gm(rules.EndMission(True), rules.StartMission(target=0))
    group.gm(rules.CallChallenge("JC", CLUBS, 6, target=0), rules.SetOutcome(Outcome.SUCCESS))
    assert "Quarantine" in " ".join(group.gm(rules.EndMission(True)).end().last_time.sentences)


def test_fates_do_not_crowd_out_a_fallen_defence_or_what_was_said_of_it():
    group = five_players().gm(rules.EditDefence(0, name="A dog", known=True))
    group.gm(rules.CallChallenge("JC", CLUBS, 4, defence="JD A dog"))
    group.gm(rules.SetOutcome(Outcome.SUCCESS)).say("I feed it.", kind="moment", face="JC")
    for face in group.table.state.characters:
        tells(group, face).gm(rules.FaceFate(face), rules.RecordFate(face, False))
    told = " ".join(group.end().last_time.sentences)
    assert "I feed it." in told and "A dog" in told


@pytest.mark.parametrize(("ruled", "kept"), [(Outcome.TRIUMPH, True), (Outcome.FAILURE, False)])
def test_a_sentence_outlasts_a_ruling_that_only_makes_a_success_greater(ruled, kept):
    assert quotations(tells(five_players(), "JC").gm(rules.SetOutcome(ruled))) == ["So."] * kept
