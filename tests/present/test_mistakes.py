"""The controls that take a mistake back, and those that spare a tap."""

from tests.support.play import jack, queen, stacked
from tests.support.screens import ENGLISH, buttons, opened, screen, write
from thdaw.present.pages.sheet import sheet_page_of
from thdaw.present.panels.corrections import overrule_panel_of
from thdaw.present.panels.missions import end_panel_of, start_panel_of
from thdaw.rules import CLUBS, GM, HEARTS, EndMission
from thdaw.story import Reading
from thdaw.story.belongings import WriteNotes
from thdaw.story.dossiers import AddDossier, RemoveDossier, ShowDossier
from thdaw.web.components import components_for


def test_overrule_offers_the_help_and_later_says_what_works_instead():
    table = stacked("2H 3S", queen("QH"), jack("JC")).challenge("QH", CLUBS, difficulty=3)
    panel = overrule_panel_of(table.help("JC", HEARTS).draw().view(), ENGLISH)
    assert (panel.help_heading, panel.help_is_past) == ("Change how JC’s Help ended", "")
    panel = overrule_panel_of(table.draw().view(), ENGLISH)
    assert not panel.help_heading and "change this Challenge’s difficulty" in panel.help_is_past


def test_calling_off_and_deleting_are_offered_until_a_challenge_is_played():
    table = stacked("2C", queen("QH")).new_mission()

    def offered():
        sheet = sheet_page_of(table.view(), ENGLISH, Reading(), "QH")
        return end_panel_of(table.view(), ENGLISH).may_call_off, sheet.last_word.may_remove

    assert offered() == (True, True)
    table.challenge("QH", CLUBS, difficulty=1).draw()
    assert offered() == (False, False)


def test_the_fold_panel_has_a_button_for_an_ability_that_could_save_a_card():
    table = stacked("10S 5S", queen("QH")).invent("QH", effect="fold_bonus", amount=2, uses=1)

    def ways():
        return buttons(opened(table.draw(), "QH", screen(table, "QH").turn.side))

    table.challenge("QH", CLUBS, difficulty=3)
    assert [each.command for each in ways()] == ['{"type":"fold"}']
    plain, aided = ways()
    assert plain.command == '{"type":"fold","ability":""}'
    assert (aided.label, aided.note) == ("Fold, with Knack", "Each card counts 2 more · 1 left")
    assert aided.command == '{"type":"fold","ability":"own-1"}'


def test_notes_on_a_dossier_that_is_gone_are_on_the_campaign_page():
    table = stacked("", queen("QH"))
    id = write(table, GM, AddDossier("place", "The yard"))
    write(table, GM, ShowDossier(id))
    write(table, "QH", WriteNotes("A loose plank", id))
    assert screen(table, "QH", "campaign").paper.stray_notes == ()
    write(table, GM, RemoveDossier(id))
    assert screen(table, "QH", "campaign").paper.stray_notes == ((id, "A loose plank"),)


def test_the_deck_is_switched_on_manage_and_not_in_every_start_panel():
    table = stacked("", queen("QH")).gm(EndMission(won=False))
    render = components_for(ENGLISH, "").render
    assert "switch_deck" not in render(start_panel_of(table.view(), ENGLISH, Reading()))
    assert "switch_deck" in render(screen(table, GM, "manage").paper)
