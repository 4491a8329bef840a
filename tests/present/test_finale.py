"""How a later evening's first mission opens, and how the campaign ends."""

import pytest

from tests.present.test_story import crew, fail, show
from tests.support.screens import ENGLISH, screen, write
from thdaw import prep, rules
from thdaw.present.story.finale import Finale
from thdaw.present.story.opening import Opening
from thdaw.present.story.stage import OnShow
from thdaw.present.table.log import log_of
from thdaw.rules import GM
from thdaw.story import evening, talk
from thdaw.story.prepared_ending import prepared_ending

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
def test_each_ready_made_campaign_has_an_ending_to_read_out(id, language):
    aloud, aside = prepared_ending(prep.ready_made(id, language, whole=True).campaign.gm_notes)
    assert aloud[0].isupper() and "GM" not in aloud and aside.startswith("GM: ")


def test_only_a_labelled_paragraph_is_an_ending():
    assert prepared_ending("The end of the pier is rotten.") == ("", "")
    assert prepared_ending("A lie.\n**The end:** *Dawn.*\n\nAnother lie.") == ("Dawn.", "")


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
