"""The forecast says where the bots' table is not quite the GM's."""

from tests.support.dealing import table_of
from tests.support.screens import ENGLISH
from thdaw import prep, rules, simulate
from thdaw.present.pages.forecast import forecast_page_of


def ready_made():
    return table_of(prep.ready_made("winter", "en", whole=True).on_standby())


def played_by_bots(table):
    crew = simulate.scenario_from(table.view()).start.characters
    return [face for face, each in crew.items() if each.present]


def caveats(table):
    return " ".join(forecast_page_of(table.view(), ENGLISH).caveats)


def test_before_anyone_has_come_the_bots_play_the_ready_characters():
    table = ready_made()
    faces = played_by_bots(table)
    assert len(faces) == 5
    assert "all the ready characters" in caveats(table)
    result = simulate.forecast(simulate.Plan(simulate.scenario_from(table.view()), runs=3))
    assert result.scenario.measures["wins"].value > 0
    table.gm(rules.BringIn(faces[0]))
    assert (played_by_bots(table), caveats(table)) == (faces[:1], "")


def test_it_owns_up_to_rulings_that_the_bots_cannot_read():
    table = ready_made()
    assert "rulings" not in caveats(table.gm(rules.EditRulings(ending="Sing.")))
    assert "cannot read" in caveats(table.gm(rules.EditRulings(harm="Every failure hurts.")))
