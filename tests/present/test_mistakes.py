"""The controls that take a mistake back, and those that spare a tap."""

from tests.support.play import jack, queen, stacked
from tests.support.screens import ENGLISH, buttons, opened, screen
from thdaw.present.pages.sheet import sheet_page_of
from thdaw.present.panels.corrections import overrule_panel_of
from thdaw.present.panels.missions import end_panel_of
from thdaw.rules import CLUBS, HEARTS
from thdaw.story import Reading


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
