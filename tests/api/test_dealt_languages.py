"""Whatever is dealt is read in each reader's language, until the GM rewrites it."""

import json
import re
from random import Random

import pytest

from tests.support.bilingual import Bilingual
from thdaw import prep
from thdaw.prep.dealing.campaigns import dealt_table
from thdaw.prep.dealing.complications import complication
from thdaw.prep.setup_files.languages import texts_in
from thdaw.story.prepared_texts import names_a_character

#: Words that only one of the languages has.
TELLS = {"en": r"\b(the|you|your|and|with)\b", "it": r"\b(il|che|della|è|voi|una)\b"}
OTHER = {"en": "it", "it": "en"}


def is_in(language, text):
    return not re.search(TELLS[OTHER[language]], text)


def setups(table):
    file = table.page("gm", "/files/setup.toml").content
    return {language: prep.read_setup(file, language) for language in TELLS}


def dossiers(table, language, who="gm"):
    return table.get(who, "/dossiers", lang=language)["dossiers"]


def scenes(table, language):
    return [each for each in dossiers(table, language) if each["kind"] == "scene"]


def redeal(table, id, language):
    panel = table.reads("gm", "/panel/dealt?aim=JD", language).partition(f'id="part-{id}"')[2]
    entry = re.search(r"entry=([\w.]+)", panel)[1]
    data = {"type": "redeal_part", "language": language, "part": id, "entry": entry}
    assert table.page("gm", "/do", language, "POST", data=data).status_code == 200


@pytest.fixture
def table(http):
    """A GM's own, which has had only one language so far."""
    table = Bilingual(http, http.post("/api/tables", json={"name": "Ours"}).json())
    table.do("gm", "edit_target", target=0, name="Vesna Korda")
    table.do("gm", "edit_defence", target=0, name="Cerberus", blocks=["clubs"])
    table.link("screen")
    data = {"type": "deal_mission", "language": "it", "target": 0, "genre": "crown"}
    assert table.page("gm", "/do", "it", "POST", data=data).status_code == 200
    return table


def test_every_part_is_in_both_languages_also_once_redealt_in_either(table):
    first = scenes(table, "en")
    for turn, scene in enumerate(first):
        redeal(table, scene["dossier"], "en" if turn % 2 else "it")
    redeal(table, first[2]["dossier"], "en")
    assert not {it["name"] for it in first} & {it["name"] for it in scenes(table, "en")}
    both = setups(table)
    for language, setup in both.items():
        assert [text for _, text in texts_in(setup) if not is_in(language, text)] == []
        assert all(is_in(language, each["text"]) for each in dossiers(table, language))
    titles = {each.dossiers[0].mission_name for each in both.values()}
    assert len(titles) == 2


def test_they_travel_in_an_export_and_in_a_set_up_file(table, http):
    export = table.request("gm", "GET", "/export").content
    for file in export, table.page("gm", "/files/setup.toml").content:
        copy = Bilingual(http, http.post("/api/tables/import", content=file).json())
        for language in TELLS:
            ours, theirs = ([it["text"] for it in scenes(each, language)] for each in (table, copy))
            assert ours == theirs


def test_a_rewritten_text_is_everyones_and_the_rest_keep_their_languages(table):
    scene = scenes(table, "en")[0]
    about = {"dossier": scene["dossier"], "was-text": scene["text"], "text": "You knock."}
    table.sends("gm", "edit_dossier", "en", **about)
    table.sends("gm", "show_dossier", dossier=scene["dossier"])
    (english,), (italian,) = (dossiers(table, each, "screen") for each in TELLS)
    assert (english["text"], italian["text"]) == ("You knock.", "You knock.")
    assert english["name"] == scene["name"] != italian["name"]


def test_a_socket_that_was_open_before_the_deal_gets_its_language(http):
    table = Bilingual(http, http.post("/api/tables", json={"name": "Ours"}).json())
    with table.socket("gm", "?lang=en") as socket:
        data = {"type": "deal_mission", "language": "it", "weak_point": "AD"}
        assert table.page("gm", "/do", "it", "POST", data=data).status_code == 200
        names = {it: each.dossiers[0].mission_name for it, each in setups(table).items()}
        table.do("gm", "start_mission", name=names["it"], weak_point="AD")
        while not (mission := json.loads(socket.recv(10)).get("view", {}).get("mission")):
            pass
    assert mission["name"] == names["en"] != names["it"]


@pytest.mark.parametrize("language", TELLS)
def test_a_complication_that_is_read_out_reaches_each_in_their_language(http, language):
    table = Bilingual.demo(http)
    meridian = prep.demo("en").campaign
    table.call("JC", "clubs", 1)
    table.stack("KC")
    table.do("JC", "draw")
    for dealing in language, OTHER[language]:
        then = {"language": dealing, "then": "panel/complication?id={item}"}
        answer = table.page("gm", "/do", dealing, "POST", data={"type": "deal_complication"} | then)
        id = re.search(r"\w+-clubs-critical-\d+", answer.text)[0]
        table.sends("gm", "say", dealing, text=complication(dealing, id, meridian))
        for reading in TELLS:
            assert table.journal("QH", lang=reading)[-1] == complication(reading, id, meridian)
    assert "Italian" not in table.reads("gm", "/panel/setup", "en")


@pytest.mark.parametrize("genre", prep.genres("en"))
def test_a_whole_dealt_campaign_is_the_same_one_in_each_language(genre):
    made = {each: dealt_table(each, genre, Random(2), "", "") for each in TELLS}
    for language, setup in made.items():
        other = prep.read_setup(prep.write_setup(setup), OTHER[language])
        named = (it for place, it in texts_in(other) if not names_a_character(place))
        assert [each for each in named if not is_in(OTHER[language], each)] == []
        assert [it.name for it in other.characters] == [it.name for it in setup.characters]
        assert other.campaign == made[OTHER[language]].campaign


def test_new_names_reach_every_reader_and_the_defence_is_still_the_one_to_beat(table):
    table.do("gm", "edit_target", target=0, name="Don Osvaldo")
    table.do("gm", "edit_defence", target=0, index=0, name="Fido")
    for language, setup in setups(table).items():
        said = " ".join(text for _, text in texts_in(setup))
        assert "Don Osvaldo" in scenes(table, language)[0]["text"]
        assert not re.search("Vesna|Cerberus", said)
        assert {it.defence for each in setup.dossiers for it in each.obstacles} == {"", "JD Fido"}


BARGE = b"""format = "thdaw-setup"
version = 2
name = "Ours"
[weak_points.AD]
name = { en = "The tax barge", it = "La chiatta" }
mission = { en = "The Tax Barge", it = "La chiatta" }
[end]
"""


@pytest.mark.parametrize("sent_in", TELLS)
@pytest.mark.parametrize("made_in", TELLS)
def test_a_title_is_not_taken_for_a_name_that_one_language_writes_alike(http, made_in, sent_in):
    made = http.post(f"/api/tables/import?lang={made_in}", content=BARGE)
    table, titles = Bilingual(http, made.json()), {"en": "The Tax Barge", "it": "La chiatta"}
    table.sends("gm", "start_mission", sent_in, name=titles[sent_in], weak_point="AD")
    for language, title in titles.items():
        view = table.view(lang=language)
        assert view["mission"]["name"] == title
        told = [it["params"] for it in view["story"] if it["code"] == "story.mission_named"]
        assert [each["text"] for each in told] == [title]
    english = table.view(lang="en")["campaign"]
    assert english["weak_points"][0]["name"] == "The tax barge"
