"""Running the manual's example mission from the GM's cues, with a group or alone."""

from dataclasses import replace

import pytest
from starlette.datastructures import FormData

from tests.support.campaigns import EXAMPLE
from tests.support.play import jack, queen, stacked
from tests.support.screens import ENGLISH, screen, write
from thdaw import prep, rules
from thdaw.present.panels.missions import start_panel_of
from thdaw.present.screens import LIVE_PAGES
from thdaw.present.story.panels import dossier_panel_of
from thdaw.present.table.calling import bases_of
from thdaw.rules import CLUBS, GM, Outcome
from thdaw.story import dossiers, evening, talk
from thdaw.story.following import acts_after
from thdaw.story.reading import reading_of
from thdaw.story.writing import Writing
from thdaw.web.pages.forms import command_of

SETUP = prep.read_setup(EXAMPLE.encode())
HITS, MISSES = "2C 3C 4C 5C 6C 7C 8C", "2H 3H 4H 5H"


def prepared(top):
    table = stacked(top, jack("JC"), queen("QH"))
    state = table.state
    mission = replace(state.mission, target=0)
    table.state = replace(state, campaign=SETUP.campaign, mission=mission)
    table.writing = Writing().after(enumerate((*SETUP.dossiers, *SETUP.clocks)))
    return table


def onward(table):
    cues = screen(table).cues
    return cues and cues.onward


def show(table):
    write(table, GM, dossiers.ShowDossier(onward(table).scene))
    return table


def face(table, cards=1, **more):
    """The scene's first obstacle, unless other terms are given."""
    scene = table.writing.dossiers[table.writing.stage.scene]
    terms = more or {"obstacle": scene.obstacles[0].id}
    table.challenge("JC", CLUBS, cards, **terms).draw(cards)
    while table.waiting:
        table.answer("pass")
    return table


def test_a_mission_opens_with_its_first_scene_and_each_outcome_leads_on():
    table = prepared(f"{MISSES} {HITS}")
    assert (onward(table).title, onward(table).name) == ("First scene:", "The yard")
    assert onward(show(table)) is None
    assert onward(face(table, 4)).name == "Rusk’s office"
    assert onward(face(show(table))).title == "To finish the Target, tap who tries. Or leave:"
    assert onward(face(show(table))).title == "That was the last scene."


def test_a_fold_has_its_own_words_and_its_own_lead():
    table = face(show(prepared(MISSES)), 4).gm(rules.SetOutcome(Outcome.FOLDED))
    cues = screen(table).cues
    assert (cues.onward.scene, cues.prepared[-1].text) == ("roof", "They look away, for a minute.")


def test_the_lead_follows_an_overruling_and_an_undo():
    table = face(show(prepared(MISSES)), 4)
    assert onward(table.gm(rules.SetOutcome(Outcome.SUCCESS))).scene == "roof"
    assert onward(table.gm(rules.Undo(reshuffle=False))).scene == "office"


def test_the_lead_and_its_words_outlast_a_place_and_another_challenge():
    table = face(show(prepared(f"{MISSES} {HITS}")), 4)
    write(table, GM, dossiers.AddDossier("place", "The stairs", show=True))
    cues = screen(face(table, stake="A shin")).cues
    assert (cues.onward.scene, cues.prepared[-1].text) == ("office", "They march you up to Rusk.")


def test_a_targets_fall_brings_their_ending_and_the_extraction():
    table = show(prepared(HITS))
    table.gm(rules.EditDefence(0, 0, standing=False))
    table.challenge("JC", CLUBS, 4, target=0)
    while table.state.challenge and not table.outcome:
        table.draw()
    cues = screen(table).cues
    assert (cues.prepared[0].text, cues.onward.scene) == ("He asks for a receipt.", "roof")
    assert cues.prepared[0].tells == "ending"
    write(table, GM, talk.Say(cues.prepared[0].text))
    assert screen(table).cues.prepared == ()


def test_scenes_with_no_leads_are_offered_in_their_order():
    table = prepared(HITS)
    table.writing = Writing()
    for name in "One", "Two":
        write(table, GM, dossiers.AddDossier("scene", name, mission="JD"))
    assert [onward(table).name, onward(show(table)).name, onward(show(table))] == [
        "One",
        "Two",
        None,
    ]


def test_everyone_reads_the_obstacle_and_the_approach():
    table = face(show(prepared(HITS)), facing="The bouncers", deed="Pay them", stake="The money")
    seen = screen(table, "QH")
    assert (seen.felt.heading.facing, seen.felt.heading.deed) == ("The bouncers", "Pay them")
    assert seen.log.entries[0].stake == "The bouncers: “Pay them”. At stake: The money"


@pytest.mark.parametrize("solo", [False, True])
def test_someone_who_plays_alone_reads_nothing_ahead(solo):
    table = prepared(HITS).gm(rules.EditCampaign(solo=solo))
    table.gm(rules.EditDefence(0, 0, known=False))
    view, reading = show(table).view(GM), reading_of(table.writing, GM, True)
    pages = [screen(table, page=page) for page in LIVE_PAGES if page != "screen"]
    seen = str(pages)
    ahead = (
        "Rusk’s office",
        "The roof",
        "The police",
        "The magnet under table nine",
        "name='Four bouncers'",
        "label='Four bouncers'",
    )
    assert [each in seen for each in ahead] == [not solo] * len(ahead)
    assert dossier_panel_of(view, ENGLISH, reading, "yard").solo is solo


def test_a_whisper_lies_over_every_page_of_its_reader_until_they_answer():
    table = prepared(HITS)
    write(table, GM, talk.Say("Behind you", to=("QH",)))
    for page in "play", "sheet", "story":
        assert screen(table, "QH", page).door.whispers[0].text == "Behind you"
        assert screen(table, "JC", page).door is screen(table, GM, page).door is None
    write(table, "QH", talk.Say("Who?", to=("gm",)))
    assert screen(table, "QH").door is None
    assert screen(table).door.whispers[0].text == "Who?"


def test_a_whisper_waits_no_longer_than_its_evening():
    """Only a browser knows that it was closed, and the next evening's address is new to that."""
    table = prepared(HITS)
    write(table, GM, talk.Say("Behind you", to=("QH",)))
    write(table, GM, evening.EndEvening())
    assert screen(table, "QH").door is None
    write(table, GM, talk.Say("Before you go", to=("QH",)))
    assert [each.text for each in screen(table, "QH").door.whispers] == ["Before you go"]


def test_a_whisper_in_two_lines_waits_whole_and_an_answered_one_is_not_part_of_it():
    table = prepared(HITS)
    for seat, text, to in ("QH", "Old.", "gm"), (GM, "Yes.", "QH"), ("QH", "I steal it.", "gm"):
        write(table, seat, talk.Say(text, to=(to,)))
    last = write(table, "QH", talk.Say("Is that ok?", to=("gm",)))
    (whisper,) = screen(table).door.whispers
    assert (whisper.entry, whisper.text) == (last, "Is that ok?\nI steal it.")


def test_a_prepared_mission_is_offered_first_and_keeps_its_name_unless_another_is_typed():
    table = prepared(HITS).gm(rules.EndMission(won=False))
    panel = start_panel_of(table.view(), ENGLISH, reading_of(table.writing, GM, True))
    (first,) = panel.aims[0].choices
    assert first.label == "Another try · Rusk · Early Retirement"
    for typed in "", "Ours":
        form = FormData([("type", "start_mission"), ("with-aim", first.value), ("name", typed)])
        assert command_of(form) == rules.StartMission(typed or "Early Retirement", target=0)


def test_a_scene_goes_with_a_mission_whose_start_is_undone():
    table = prepared(HITS).gm(rules.EndMission(won=False)).gm(rules.StartMission(weak_point="AD"))
    write(table, GM, dossiers.ShowDossier("office"))
    table.gm(rules.Undo(reshuffle=False)).gm(rules.StartMission(target=0))
    assert (screen(table, "QH").stage, onward(table).scene) == (None, "yard")


def test_an_outcome_that_was_read_out_gives_way_to_the_one_that_overrules_it():
    table = face(show(prepared(HITS)))
    told = write(table, GM, talk.Say(screen(table).cues.prepared[0].text))
    assert screen(table).cues.prepared == ()
    (cue,) = screen(table.gm(rules.SetOutcome(Outcome.FOLDED))).cues.prepared
    assert (cue.text, cue.instead_of) == ("They look away, for a minute.", told)


def test_words_that_were_read_out_and_mended_are_not_offered_again():
    table = face(show(prepared(HITS)))
    told = write(table, GM, talk.Say(screen(table).cues.prepared[0].text, prepared="outcome"))
    write(table, GM, talk.MendEntry(told, "In my own words."))
    assert screen(table).cues.prepared == ()
    (cue,) = screen(table.gm(rules.SetOutcome(Outcome.FOLDED))).cues.prepared
    assert (cue.text, cue.instead_of) == ("They look away, for a minute.", "")


def test_an_ending_that_was_read_out_and_mended_is_not_offered_again():
    table = prepared(HITS).gm(rules.EditTarget(0, fate="captured"))
    told = write(table, GM, talk.Say(screen(table).cues.prepared[0].text, prepared="ending"))
    write(table, GM, talk.MendEntry(told, "In my own words."))
    assert screen(table).cues.prepared == ()
    assert screen(table.gm(rules.EditTarget(0, fate="converted"))).cues.prepared[0].ending
    assert screen(table.gm(rules.EditTarget(0, fate="captured"))).cues.prepared == ()
    assert screen(table.gm(rules.Undo(reshuffle=False))).cues.prepared[0].ending


def test_an_ending_leaves_the_table_with_the_fall_that_is_overruled():
    table = face(show(prepared(HITS)))
    write(table, GM, talk.Say("He gives in.", prepared="ending"))
    assert screen(table, "QH").said
    assert screen(table.gm(rules.SetOutcome(Outcome.FAILURE)), "QH").said is None


def test_words_that_are_told_instead_reach_the_players_table():
    table = face(show(prepared(HITS)))
    write(table, GM, talk.Say(screen(table).cues.prepared[0].text, prepared="outcome"))
    (cue,) = screen(table.gm(rules.SetOutcome(Outcome.FOLDED))).cues.prepared
    assert screen(table, "QH").said is None
    write(table, GM, talk.MendEntry(cue.instead_of, cue.text))
    assert [each.text for each in screen(table, "QH").said.entries] == [cue.text]


def narrated(table):
    return write(table, GM, talk.Say(screen(table).cues.prepared[0].text))


def untrue(table):
    cues = screen(table).cues
    return [each.entry for each in cues.untrue] if cues else []


def test_an_outcome_that_was_read_out_and_undone_can_be_struck_or_replaced():
    table = face(show(prepared(HITS)))
    told = narrated(table)
    write(table, GM, talk.Say("It starts to rain."))
    assert untrue(table) == []
    while not table.state.challenge or table.outcome:
        table.gm(rules.Undo(reshuffle=False))
    assert untrue(table) == [told]
    assert untrue(table.draw()) == []
    cues = screen(table.gm(rules.SetOutcome(Outcome.FOLDED))).cues
    assert (cues.untrue, cues.prepared[0].instead_of) == ((), told)
    while table.state.faced:
        table.gm(rules.Undo(reshuffle=False))
    assert untrue(table) == [told]
    write(table, GM, talk.StrikeEntry(told))
    assert untrue(table) == []


def test_an_undo_of_later_play_makes_nothing_untrue_when_the_mission_ends():
    table = face(show(prepared(HITS)))
    narrated(table)
    table.challenge("JC", rules.CLUBS, 3).gm(rules.Undo(reshuffle=False))
    assert untrue(table) == []
    assert untrue(table.new_mission()) == []


def test_words_that_were_overruled_can_be_struck_where_none_replace_them():
    table = face(show(prepared(HITS)))
    write(table, GM, dossiers.EditObstacle("yard", table.state.faced[0], fold=""))
    told = narrated(table)
    assert untrue(table.gm(rules.SetOutcome(Outcome.FOLDED))) == [told]
    assert untrue(table.challenge("QH", CLUBS, 3)) == []


def test_an_ending_that_was_read_out_can_be_struck_once_the_target_stands_again():
    table = prepared(HITS).gm(rules.EditTarget(0, fate="captured"))
    told = narrated(table)
    assert untrue(table.gm(rules.Undo(reshuffle=False))) == [told]


def test_a_complication_is_offered_before_the_outcome_is_read_out_and_after():
    table = face(show(prepared(HITS)))
    assert screen(table).cues.prepared[0].complicates
    narrated(table)
    assert screen(table).cues.complication


def test_an_approach_has_the_chance_of_its_suit_and_base_for_whoever_acts():
    table = show(prepared(HITS))
    reading = reading_of(table.writing, GM, True)

    def priced(**chosen):
        return bases_of(table.view(), ENGLISH, chosen, reading)

    ways = screen(table).call.ways[0].ways
    assert dict(priced().ways) == {way.id: "" for way in ways}
    for way in ways:
        chance = priced(character="QH", suit=way.suit).bases[way.difficulty - 1].chance
        assert dict(priced(character="QH").ways)[way.id] == chance != ""


def test_the_gm_reads_which_defences_a_finishing_challenge_would_add_and_reveal():
    table = prepared(HITS).gm(rules.EditDefence(0, 0, blocks=(CLUBS,), known=False))

    def in_the_way(**chosen):
        reading = reading_of(table.writing, GM, True)
        return bases_of(table.view(), ENGLISH, chosen, reading).in_the_way

    assert in_the_way(target="0", suit="clubs") == "+1 for a defence: Four bouncers"
    assert in_the_way(suit="clubs") == in_the_way(target="0", suit="") == ""
    table.gm(rules.EditDefence(0, 0, standing=False))
    assert in_the_way(target="0", suit="clubs") == ""


def test_a_scene_that_needs_no_challenge_has_a_way_on():
    assert screen(show(prepared(HITS))).cues.brief.skip_to == "roof"


def test_a_defence_that_fell_elsewhere_needs_no_challenge():
    table = show(prepared(HITS)).gm(rules.EditDefence(0, 0, standing=False))
    (cue,) = screen(table).cues.prepared
    assert (cue.title, cue.text) == ("Already down: The bouncers", "They walk off the job.")
    cues = screen(table).cues
    assert (cues.onward.scene, cues.onward.urged, cue.urged) == ("roof", False, True)
    assert not screen(table).call.ways
    write(table, GM, talk.Say(cue.text))
    cues = screen(table).cues
    assert (cues.prepared, cues.onward.scene) == ((), "roof")
    assert not cues.brief.skip_to


def test_a_finishing_obstacle_can_be_called_and_tried_again_until_the_target_falls():
    table = show(prepared(f"{MISSES} {HITS}"))
    obstacle = table.writing.dossiers["yard"].obstacles[0].id
    assert screen(table).call.approaches
    write(table, GM, dossiers.EditObstacle("yard", obstacle, finishing=True))
    call = screen(table).call
    assert (call.approaches, call.other_targets[0].label) == ((), "Rusk")
    assert screen(table).call.ways[0].ways[0].difficulty == 4
    assert not screen(face(table, 4)).call.ways[0].faced
    assert "march you" not in str(screen(table.gm(rules.EditTarget(0, fate="converted"))).cues)


def test_a_scene_that_leads_nowhere_is_followed_by_the_next_though_others_branch():
    table = prepared(HITS)
    obstacle = table.writing.dossiers["office"].obstacles[0].id
    write(
        table,
        GM,
        dossiers.EditObstacle(
            "office", obstacle, after_success="", after_fold="", after_failure=""
        ),
    )
    write(table, GM, dossiers.ShowDossier("office"))
    assert onward(face(table)).scene == "roof"


@pytest.mark.parametrize("hidden", [False, True])
def test_undoing_a_missions_end_resumes_its_scene_unless_that_was_hidden_since(hidden):
    table = show(prepared(HITS))
    before = screen(table)
    table.gm(rules.EndMission(won=False))
    write(table, GM, dossiers.AddDossier("handout", "A letter", show=True))
    if hidden:
        write(table, GM, dossiers.HideDossier("yard"))
    ended = table.state
    for act in acts_after(ended, table.gm(rules.Undo(reshuffle=False)).state, lambda: None):
        write(table, GM, act)
    if hidden:
        assert screen(table).stage is None
    else:
        assert (screen(table).stage, screen(table).cues) == (before.stage, before.cues)


@pytest.mark.parametrize(("seat", "command"), [(GM, rules.Cancel()), ("JC", rules.Decline())])
def test_a_challenge_with_no_outcome_leaves_its_obstacle_to_be_faced(seat, command):
    table = show(prepared(HITS))
    obstacle = table.writing.dossiers["yard"].obstacles[0].id
    table.challenge("JC", CLUBS, 2, obstacle=obstacle).do(seat, command)
    assert table.state.faced == ()
    assert onward(table) is None


def shown_by_mistake(table, *kinds):
    return [write(table, GM, dossiers.AddDossier(it, "A slip", show=True)) for it in kinds]


@pytest.mark.parametrize("take_back", [dossiers.HideDossier, dossiers.RemoveDossier])
@pytest.mark.parametrize("order", [1, -1])
@pytest.mark.parametrize(
    "kinds", ["scene", "place", "handout", "scene scene", "scene place", "scene handout"]
)
def test_taking_back_what_was_shown_by_mistake_brings_back_the_scene(kinds, order, take_back):
    table = face(show(prepared(HITS)))
    before = screen(table)
    for id in shown_by_mistake(table, *kinds.split())[::order]:
        write(table, GM, take_back(id))
    after = screen(table)
    assert (after.stage, after.aim, after.cues) == (before.stage, before.aim, before.cues)


def test_what_was_shown_since_a_wrong_scene_stays_on_the_screens():
    table = face(show(prepared(HITS)))
    way_on = onward(table)
    scene, letter = shown_by_mistake(table, "scene", "handout")
    write(table, GM, dossiers.HideDossier(scene))
    assert (screen(table).stage.id, onward(table)) == (letter, way_on)


def test_a_scene_that_was_cleared_away_does_not_come_back():
    table = show(prepared(HITS))
    write(table, GM, dossiers.ClearStage())
    write(table, GM, dossiers.HideDossier(*shown_by_mistake(table, "scene")))
    assert screen(table).stage is None


def test_a_scene_that_is_on_the_table_opens_on_the_gm_s_part():
    def secrets_first(table):
        reading = reading_of(table.writing, GM, True)
        return dossier_panel_of(table.view(GM), ENGLISH, reading, "yard").secrets_first

    table = prepared(HITS)
    assert (secrets_first(table), secrets_first(show(table))) == (False, True)


def test_the_first_scene_outlasts_a_plain_challenge_until_it_is_put_away():
    table = prepared(HITS)
    assert not onward(table).may_decline
    first = onward(table.challenge("JC", CLUBS, 1).draw(1))
    assert (first.name, first.may_decline) == ("The yard", True)
    write(table, GM, dossiers.DeclineDossier(first.scene))
    assert onward(table) is None


def test_a_finishing_obstacle_keeps_its_difficulty_once_the_target_is_down():
    table = prepared(HITS)
    scene = write(table, GM, dossiers.AddDossier("scene", "The office", mission="JD", show=True))
    write(table, GM, dossiers.AddObstacle(scene, "Take him"))
    obstacle = table.writing.dossiers[scene].obstacles[0].id
    write(table, GM, dossiers.EditObstacle(scene, obstacle, finishing=True))
    write(table, GM, dossiers.EditApproach(scene, obstacle, 0, "Tie him up", difficulty=3))
    table.challenge("JC", CLUBS, 4, target=0, obstacle=obstacle)
    table.gm(rules.SetOutcome(Outcome.SUCCESS))
    assert screen(table).call.ways[0].ways[0].difficulty == 4


@pytest.mark.parametrize(("came_so_far", "name"), [(True, "Rusk’s office"), (False, "The yard")])
def test_a_second_try_opens_at_its_own_scene_if_the_crew_came_so_far(came_so_far, name):
    table = prepared(HITS)
    office = replace(table.writing.dossiers["office"], second_try=True, shown=came_so_far)
    table.writing = table.writing.after([(100, office)])
    assert onward(table).name == "The yard"
    table.gm(rules.EndMission(won=False)).gm(rules.StartMission(target=0))
    assert onward(table).name == name
