"""What each button of New campaign starts."""

from random import Random

import pytest

from tests.support.api import Table
from thdaw import prep, rules
from thdaw.rules.values.cards import SUIT_OF


def started(http, **form):
    answer = http.post("/new", data=form, headers={"x-thdaw": "1"})
    assert answer.is_success, answer.text
    id = answer.json()["go"].rpartition("/")[2]
    seat = {"role": "gm", "token": http.cookies[f"thdaw_seat_{id}"], "seat": ""}
    http.cookies.clear()
    return Table(http, {"id": id, "seats": [seat]})


def on_standby(table):
    return [sheet["character"]["standby"] for sheet in table.view()["sheets"].values()]


def test_a_dealt_campaign_keeps_what_was_typed_and_can_be_played_at_once(http):
    table = started(http, deal="1", genre="neon", name="Ours")
    view = table.view()
    assert (view["name"], view["campaign"]["genre"]) == ("Ours", "neon")
    assert view["campaign"]["setting"]
    assert view["mission"]["weak_point"] == "AD"
    assert on_standby(table) == [True] * 5
    table.do(
        "gm", "call_challenge", character=next(iter(view["sheets"])), suit="clubs", difficulty=2
    )
    assert table.view()["prompt"] == "turn"


@pytest.mark.parametrize("choice", [{"deal": "1"}, {"ready": "winter"}, {"name": "Ours"}])
def test_a_group_with_its_own_cards_has_them_however_it_starts(http, choice):
    assert started(http, real="1", **choice).view()["real_deck"]


def test_an_unknown_genre_is_named(http):
    answer = http.post("/new", data={"deal": "1", "genre": "opera"}, headers={"x-thdaw": "1"})
    assert answer.is_client_error
    assert "opera" in answer.json()["message"]


@pytest.mark.parametrize("id", prep.READY_MADE)
def test_ready_characters_wait_on_the_pages_and_all_play_for_the_api(http, id):
    assert set(on_standby(started(http, ready=id))) == {True}
    made = http.post("/api/tables", json={"name": "All", "ready": id}).json()
    assert set(on_standby(Table(http, made))) == {False}


def test_standby_goes_through_a_set_up_file():
    setup = prep.demo("en").on_standby()
    assert prep.read_setup(prep.write_setup(setup)).characters == setup.characters


@pytest.mark.parametrize("language", ["en", "it"])
def test_a_dealt_crew_is_legal_and_its_first_three_cover_the_suits(language):
    chance = rules.RandomChance()
    blank = rules.replay(rules.open_table("Test", "gm", chance))
    for seed, genre in enumerate([*prep.genres(language)] * 5):
        crew = prep.dealt_crew(language, genre, Random(seed))
        state, _ = prep.set_up(blank, "gm", prep.Setup(blank.campaign, characters=crew), chance)
        sheets = rules.view(state, rules.Seat("gm")).sheets.values()
        assert len({each.character.name for each in sheets}) == 5
        assert not any(each.warnings or each.character.owed for each in sheets)
        assert len({SUIT_OF[each.face] for each in crew[:3]}) == 3
