"""A handout stays with its scenes, whatever it comes to be called."""

import pytest

from tests.present.test_prepared_mission import HITS, prepared, show
from tests.support.campaigns import EXAMPLE
from tests.support.dealing import table_of
from tests.support.screens import screen, write
from thdaw import prep, rules
from thdaw.rules import GM
from thdaw.story.dossiers import AddDossier, EditDossier, ShowDossier
from thdaw.story.handouts import MOST_FORMER_NAMES, is_named_in
from thdaw.story.reading import reading_of
from thdaw.story.translating import Translator


def offered(table):
    return [each.label for each in screen(table).cues.brief.links]


def says(table, secret):
    write(table, GM, EditDossier("yard", secret=secret))
    return table


def rename(table, id, *names):
    for name in names:
        write(table, GM, EditDossier(id, name=name))
    return table


@pytest.fixture
def table():
    return says(show(prepared(HITS)), "The ledger is under the bench.")


@pytest.fixture
def ledger(table):
    return write(table, GM, AddDossier("handout", "Ledger"))


def test_it_is_offered_under_its_new_name_until_the_scene_drops_the_old(table, ledger):
    assert offered(rename(table, ledger, "Diary", "Black book")) == ["Black book"]
    assert offered(says(table, "Nobody is about.")) == []


def test_a_scene_that_was_written_between_two_names_keeps_it_too(table, ledger):
    says(rename(table, ledger, "Diary"), "A diary lies open.")
    assert offered(rename(table, ledger, "Black book")) == ["Black book"]


def test_a_name_that_was_half_typed_ties_nothing(table, ledger):
    rename(table, ledger, "The", "The bl", "The black book")
    assert offered(says(table, "The blinds are down.")) == []


def test_a_name_is_not_found_inside_another_word(table):
    write(table, GM, AddDossier("handout", "Key"))
    assert offered(says(table, "A monkey.")) == []
    assert offered(says(table, "A monkey has the keys.")) == ["Key"]


def test_the_first_name_outlasts_any_number_of_others(table, ledger):
    for number in range(MOST_FORMER_NAMES + 3):
        says(rename(table, ledger, f"Book {number}"), f"The ledger, or book {number}.")
    assert len(table.writing.dossiers[ledger].former_names) == MOST_FORMER_NAMES
    assert offered(says(table, "The ledger.")) == [f"Book {number}"]


def test_the_players_never_get_a_former_name(table):
    id = write(table, GM, AddDossier("handout", "The forged will", show=True))
    assert "forged" not in repr(reading_of(rename(table, id, "A will").writing, "", False).dossiers)


def test_the_tie_holds_in_each_language_and_through_a_file():
    handout = """
[[dossier]]
id = "slip"
kind = "handout"
name = { en = "paid since May", it = "paga da maggio" }
[[clock]]"""
    setup = prep.read_setup(EXAMPLE.replace("\n[[clock]]", handout).encode())
    table = rename(table_of(setup), "slip", "Payslip")
    file = prep.write_setup(prep.setup_of(table.view(), writing=table.writing))
    tables = [table, *(table_of(prep.read_setup(file, each)) for each in ("en", "it"))]
    for writing in (each.writing for each in tables):
        (translation,) = writing.translations.values()
        pair = writing.dossiers["yard"], writing.dossiers["slip"]
        assert is_named_in(*pair) and is_named_in(*Translator(translation).value(pair))


@pytest.mark.parametrize("language", ["en", "it"])
def test_one_for_afterwards_is_offered_until_it_is_shown_or_the_next_mission_starts(language):
    def due(table):
        cues = screen(table).cues
        return cues and cues.due and cues.due.id

    def after_the_first_mission():
        table = table_of(prep.ready_made("meridian", language, whole=True))
        if not table.state.mission:
            table.gm(rules.StartMission(weak_point="AD"))
        while table.waiting:
            table.answer("pass")
        assert not due(table)
        return table.gm(rules.EndMission(won=False))

    table = after_the_first_mission()
    assert due(table) == "laundry-list"
    write(table, GM, ShowDossier("laundry-list"))
    assert not due(table)
    assert not due(after_the_first_mission().gm(rules.StartMission()))
