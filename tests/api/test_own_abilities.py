"""A campaign's own abilities over HTTP, and through an export."""

import json

import pytest

from tests.support.api import Table, refusal


@pytest.fixture
def table(demo):
    demo.do("gm", "add_ability", name="Grit", text="Bite down.", uses=2, effect="extra_miss")
    demo.do("gm", "set_ability", character="JC", ability="own-1")
    demo.call("JC")
    return demo


def exported(table):
    return table.request("gm", "GET", "/export").json()


def imported(http, file):
    return http.post("/api/tables/import", content=json.dumps(file))


def test_a_client_is_offered_it_with_its_odds_and_no_other_table_is(table, http):
    view = table.view("JC")
    (option,) = (each for each in view["options"] if each["command"].get("ability") == "own-1")
    assert option["label"] == "Grit: one more miss"
    assert [each["name"] for each in view["campaign"]["abilities"]] == ["Grit"]
    table.send("JC", option["command"])
    after = table.view("JC")
    assert after["odds"]["draw"] == view["odds"]["abilities"]["own-1"] != view["odds"]["draw"]
    assert after["story"][-1]["text"].endswith("Grit (group’s own), and can afford one more miss.")
    other = Table.demo(http)
    answer = other.send("gm", {"type": "set_ability", "character": "JC", "ability": "own-1"})
    assert "unknown_ability" in refusal(answer)


def test_an_export_keeps_it_in_the_middle_of_its_use(table, http):
    table.do("JC", "use_ability", ability="own-1")
    table.do("gm", "edit_ability", ability="own-1", name="True Grit")
    there, here = Table(http, imported(http, exported(table)).json()).view(), table.view()
    assert all(there[part] == here[part] for part in ("campaign", "challenge"))
    assert there["sheets"]["JC"]["uses_left"]["own-1"] == 1


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ('"id": "own-1"', '"id": "shield"'),
        ('"id": "own-1"', '"id": "own-2"'),
        ('"uses": 2', '"uses": 70'),
    ],
)
def test_an_export_with_one_that_no_gm_could_have_written_is_refused(table, http, old, new):
    text = json.dumps(exported(table))
    assert old in text
    answer = imported(http, json.loads(text.replace(old, new)))
    assert answer.status_code == 422 and "abilities" in answer.text


def test_each_reader_has_a_set_ups_ability_in_their_language_until_it_is_rewritten(http):
    setup = """
        format = "thdaw-setup"
        version = 2
        name = "Salt"
        [[ability]]
        name = { en = "Light Fingers", it = "Mani leggere" }
        text = { en = "Nobody looks.", it = "Nessuno guarda." }
        effect = "steal"
        after = "success"
        [[character]]
        face = "JC"
        name = "Ada"
        ability = "Mani leggere"
        weak_suit = "hearts"
        [first_mission]
        [end]
    """
    table = Table(http, http.post("/api/tables/import", content=setup).json())
    table.stack("2C")
    table.call("JC", "clubs", 1)
    table.send("gm", {"type": "draw"}, **{"as": "JC"})
    assert table.view(lang="it")["question"] == "Ada Ruba una carta con Mani leggere?"
    table.send("gm", {"type": "answer", "choice": "use", "cards": ["2C"]}, **{"as": "JC"})
    table.do("gm", "edit_ability", ability="own-1", text="Rewritten.")
    view = table.view(lang="it")
    (ability,) = view["campaign"]["abilities"]
    assert (ability["name"], ability["text"]) == ("Mani leggere", "Rewritten.")
    assert any("con Mani leggere (del gruppo)" in line["text"] for line in view["story"])
