"""How a later evening's first mission opens, and how the campaign ends."""

import pytest

from tests.present.test_story import crew, fail, show
from tests.support.dealing import table_of
from tests.support.play import jack, queen, stacked
from tests.support.screens import ENGLISH, screen, write
from thdaw import prep, rules
from thdaw.present.panels.missions import epilogue_panel_of
from thdaw.present.story.finale import Finale
from thdaw.present.story.opening import Opening
from thdaw.present.story.stage import OnShow
from thdaw.present.table.log import log_of
from thdaw.rules import GM
from thdaw.story import evening, talk
from thdaw.story.reading import reading_of

SCREENS = ((GM, "play"), ("QH", "play"), (rules.SCREEN, "screen"))


def between_missions():
    return fail(crew()).gm(rules.EndMission(won=False))


def test_the_epilogue_has_the_table_to_itself_even_after_the_evening():
    table = between_missions()
    write(table, GM, talk.Say("You run."))
    assert screen(table.gm(rules.AskOracle("Is it over?"))).said
    table.gm(rules.EndCampaign("Dawn.\n\nThen rain."))
    for _ in range(2):
        for seat, page in SCREENS:
            it = screen(table, seat, page)
            assert it.stage.epilogue == "Dawn.\n\nThen rain."
            assert not any((it.piles, it.felt, it.said, it.aim, it.notices))
        phone = screen(table, "QH")
        assert not any((phone.turn, phone.tray, phone.hand))
        write(table, GM, evening.EndEvening())


def test_the_gm_is_offered_to_end_the_last_evening_before_another_mission():
    table = between_missions().gm(rules.EndCampaign("Dawn."))
    assert screen(table).prompt.next_steps.links[-1].href == "panel/evening"
    write(table, GM, evening.EndEvening())
    assert screen(table).prompt.next_steps.links[-1].href == "panel/start"


def test_what_comes_after_the_epilogue_is_seen():
    table = between_missions().gm(rules.EndCampaign("Dawn."))
    write(table, "QH", talk.Say("I plant an oak."))
    assert len(screen(table).said.entries) == 1
    show(table, "The oak")
    assert isinstance(screen(table).stage, OnShow)
    write(table, GM, evening.EndEvening())
    assert isinstance(screen(table).stage, Finale)
    phone = screen(table.gm(rules.StartMission("Again")), "QH")
    assert phone.turn and phone.piles and not isinstance(phone.stage, Finale)


@pytest.mark.parametrize("language", ["en", "it"])
@pytest.mark.parametrize("id", prep.READY_MADE)
def test_a_ready_made_ending_outlasts_saving_and_is_offered_only_for_a_victory(id, language):
    first = table_of(prep.ready_made(id, language, whole=True))
    table = table_of(prep.read_setup(prep.write_setup(first.view(GM)), language))
    reading = reading_of(table.writing, GM, True)
    for target in range(3):
        panel = epilogue_panel_of(table.view(GM), ENGLISH, reading)
        assert (panel.prepared, panel.aside) == ("", "")
        table.gm(rules.EditTarget(target, fate="captured"))
    panel = epilogue_panel_of(table.view(GM), ENGLISH, reading)
    assert panel.prepared[0].isupper() and panel.aside.startswith("GM: ")
    assert f"{panel.prepared}\n{panel.aside}" == first.campaign.ending
    assert panel.prepared not in panel.gm_notes
    assert not table.view(rules.SCREEN).campaign.ending


def test_the_gm_is_told_what_changing_a_translated_ending_costs():
    table = table_of(prep.ready_made("winter", "en", whole=True))

    def panel():
        return epilogue_panel_of(table.view(GM), ENGLISH, reading_of(table.writing, GM, True))

    assert not panel().translated
    for target in range(3):
        table.gm(rules.EditTarget(target, fate="captured"))
    assert panel().translated
    table.gm(rules.EditCampaign(ending="Our own."))
    assert (panel().prepared, panel().translated) == ("Our own.", False)


def test_only_the_gm_prepares_the_ending():
    table = crew()
    with pytest.raises(rules.Forbidden):
        rules.play(table.state, rules.Seat("QH"), rules.EditCampaign(ending="Ours"), table.chance)


def test_a_mission_takes_the_table_from_a_recap_that_has_been_seen():
    table = between_missions().gm(rules.StartSession())
    assert (screen(table).stage, screen(table).piles) == (Opening(2, "", ""), None)
    table.gm(rules.StartMission("The Vault"))
    for seat, page in SCREENS:
        assert screen(table, seat, page).felt.still.title == "The Vault"


def test_a_mission_that_starts_the_session_is_named_under_the_recap():
    table = between_missions().gm(rules.StartMission("The Vault", new_session=True))
    assert screen(table).stage.mission.name == "The Vault"
    assert screen(fail(crew()).gm(rules.StartSession())).stage.mission is None


def test_a_weak_point_is_swapped_for_a_number_card_only():
    table = between_missions().gm(rules.ClaimWeakPoint("AD")).gm(rules.StartMission())
    suits = screen(table).prompt.answers[0].picker.suits
    assert [len(each.cards) for each in suits if each.cards] == [10, 10, 10]


def test_the_story_has_only_the_epilogue_that_stands():
    def told(since=None):
        log = log_of(table.view(), ENGLISH, since)
        assert log.whole
        return [it.text for it in log.entries if getattr(it, "kind", "") == "epilogue"]

    table = between_missions().gm(rules.EndCampaign("Dawn."))
    seen = table.state.version
    table.gm(rules.EndCampaign("Dusk."))
    assert told() == told(seen) == ["Dusk."]
    assert [it.code for it in table.view().story].count("story.epilogue") == 2
    table.gm(rules.StartMission("Again")).gm(rules.EndMission(True)).gm(rules.EndCampaign("Noon."))
    assert told() == ["Noon.", "Dusk."]
    table.gm(rules.EndCampaign(""))
    assert told() == ["Dusk."]


def test_the_whole_of_a_large_crew_is_in_the_last_picture():
    faces = ("JC", "JH", "JS", "QC", "QH", "QS")
    table = stacked("", *map(jack, faces[:3]), *map(queen, faces[3:]))
    while table.waiting:
        table.answer("pass")
    table.gm(rules.EndMission(won=False)).gm(rules.EndCampaign("Dawn."))
    assert screen(table).stage.crew == faces
