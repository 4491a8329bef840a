"""A campaign made in English from a set-up in two languages, and read in Italian."""

import re
import tomllib
from urllib.parse import parse_qsl

import pytest

from tests.support import bilingual
from tests.support.api import Table
from tests.support.campaigns import EXAMPLE
from thdaw import prep
from thdaw.present.panels.by_name import GM_PANELS, PANELS
from thdaw.present.screens import LIVE_PAGES

MORE = """
concept = { en = "A torch singer", it = "Una sciantosa" }
[rulings]
harm = { en = "Two strikes and out", it = "Due colpi e sei fuori" }
"""
RUSK = 'name = { en = "Old Rusk", it = "Il vecchio Rusk" }'
FILE = EXAMPLE.replace('name = "Rusk"', RUSK).replace("\n[first_mission]", f"{MORE}[first_mission]")
FILE = FILE.replace('"not-today"', '"Card Counter"')
TEXTS = prep.read_setup(FILE.encode()).translations[0].texts
STORY_PANELS = "shelf", "dossier", "dealt", "complication", "new-dossier", "clock"
YARD = {"dossier": "yard"}


class Bilingual(bilingual.Bilingual):
    def take_the_prepared_way(self):
        """With the fields of the button on the GM's page, which is in Italian."""
        self.sends("gm", "show_dossier", **YARD)
        way = re.search(r'value="(suit=[^"]*obstacle=[^"]*)"', self.reads("gm", ""))[1]
        assert dict(parse_qsl(way))["defence"] == "JD Quattro buttafuori"
        self.sends("gm", "call_challenge", character="QH", **{"with-way": way})


@pytest.fixture
def table(http):
    table = Bilingual(http, http.post("/api/tables/import", content=FILE.encode()).json())
    table.link("screen"), table.link("invitation")
    table.tokens["QH"] = table.post("invitation", "/seats", name="Pia")["token"]
    table.do("QH", "take_character", character="QH")
    return table


def win(table):
    table.stack("KH", "KS")
    table.do("QH", "draw")
    while waiting := table.view()["waiting"]:
        table.send(waiting[0], table.view(waiting[0])["options"][-1]["command"])


def everything(table, who, *more):
    paths = [f"/{name}" for name in (*LIVE_PAGES, "history", "recap", "rules", "create")]
    paths += [f"/panel/{name}?target=0&card=AD" for name in (*PANELS, *GM_PANELS, "evening")]
    for id in "yard", "office", "JD", "AD", "c1":
        paths += [f"/dossier?face={id}", *(f"/panel/{name}?id={id}" for name in STORY_PANELS)]
    return {path: table.reads(who, path) for path in (*paths, "/sheet?face=QH", *more)}


def english_in(pages):
    return {
        (path, it.original) for path, text in pages.items() for it in TEXTS if it.original in text
    }


def test_an_italian_reads_no_english_through_a_whole_mission(table):
    table.take_the_prepared_way()
    assert english_in({who: table.reads(who, "") for who in ("gm", "QH")}) == set()
    assert "Conta le carte" in table.reads("QH", "")
    table.do("QH", "use_ability", ability="own-1")
    assert english_in({"QH": table.reads("QH", "")}) == set()
    win(table)
    table.sends("gm", "say", text="Piantano il lavoro.")
    table.sends("gm", "say", text="Altolà!", speaker="JD")
    table.sends("gm", "make_move", clock="c1")
    table.sends("gm", "show_dossier", dossier="2D")
    table.sends("gm", "edit_defence", target=0, index=0, standing=1)
    table.sends("gm", "call_challenge", character="QH", suit="clubs", difficulty=4, target=0)
    files = [f"/files/{name}.pdf" for name in ("campaign", "character", "reference", "chronicle")]
    pages = everything(table, "gm", *files, "/files/chronicle.md")
    assert english_in(pages) == english_in(everything(table, "QH")) == set()
    assert english_in({"screen": table.reads("screen", "/screen")}) == set()
    for said in "Piantano il lavoro.", "Due furgoni", "Il vecchio Rusk", "Pensione anticipata":
        assert said in pages["/files/chronicle.md"]
        assert said in pages["/story"]
    in_english = table.reads("QH", "/story", "en")
    assert "They walk off the job." in in_english
    assert "They take the money and you." in in_english
    assert not any(it.text in in_english for it in TEXTS)


def test_a_defence_aimed_at_in_italian_falls(table):
    table.take_the_prepared_way()
    win(table)
    (defence,) = table.view()["campaign"]["targets"][0]["defences"]
    assert (defence["name"], defence["standing"]) == ("Four bouncers", False)


def test_no_secret_reaches_a_player_in_either_language_even_by_a_right_guess(table):
    guess, its_translation = "The magnet under table nine", "La calamita sotto il tavolo nove"
    table.sends("QH", "say", text=guess)
    table.sends("QH", "edit_character", character="QH", concept=guess)
    table.sends("QH", "edit_campaign", notes=guess)
    table.sends("gm", "show_dossier", **YARD)
    secrets = [it.text for it in TEXTS if re.search("secret|gm_notes|clock|office", it.place)]
    assert len(secrets) > 5
    read = " ".join(everything(table, "QH", "/files/chronicle.md").values())
    assert [each for each in (*secrets, its_translation) if each in read] == []
    assert table.journal("QH", q="calamita", lang="it") == []


def test_nor_by_a_guess_given_as_a_name_or_as_a_plan(table):
    guess = "The magnet under table nine"
    table.tokens["JC"] = table.post("invitation", "/seats", name=guess)["token"]
    table.say("JC", "Hello")
    assert "La calamita" not in table.reads("JC", "/story")
    table.do("JC", "make_character", face="JC", name="Ada", ability="by-a-hair", weak_suit="hearts")
    table.call("QH", "hearts", 1)
    table.do("JC", "prepare", when="success", plan=guess)
    table.stack("KH")
    table.do("QH", "draw")
    table.call("JC")
    assert table.view("JC", lang="it")["challenge"]["facts"]["stake"] == guess


def test_a_field_sent_as_it_was_shown_is_not_rewritten(table):
    text, name = "In quattro giocano a dadi sotto l’unico lampione.", "Quattro buttafuori"
    assert table.edits("gm", "edit_dossier", "text", text, text, **YARD) == text
    assert table.edits("gm", "edit_defence", "name", name, name, target=0, index=0) == name
    table.sends("gm", "edit_obstacle", **YARD, obstacle="o1-1", defence=f"JD {name}")
    table.sends("QH", "edit_character", character="QH", concept="Una sciantosa")
    assert prep.read_setup(table.page("gm", "/files/setup.toml").content) == prep.read_setup(
        FILE.encode()
    )


def test_everyone_reads_a_rewritten_text_and_it_is_saved_so(table):
    assert table.edits("gm", "edit_dossier", "name", "Il cortile", "L’aia", **YARD) == "L’aia"
    concept = ("concept", "Una sciantosa", "Una spia")
    assert table.edits("QH", "edit_character", *concept, character="QH") == "Una spia"
    assert "Una spia" in table.reads("gm", "/sheet?face=QH", "en")
    file = tomllib.loads(table.page("gm", "/files/setup.toml").text)
    assert (file["dossier"][0]["name"], file["character"][0]["concept"]) == ("L’aia", "Una spia")
    assert file["dossier"][0]["secret"] == tomllib.loads(FILE)["dossier"][0]["secret"]


def test_a_text_that_the_gm_puts_back_has_its_languages_again(table):
    table.edits("gm", "edit_dossier", "name", "Il cortile", "Il cortil", **YARD)
    assert (
        table.edits("gm", "edit_dossier", "name", "Il cortil", "Il cortile", **YARD) == "Il cortile"
    )
    assert "The yard" in table.reads("gm", "/dossier?face=yard", "en")


def test_a_mission_dealt_in_italian_has_each_languages_names_and_can_be_saved(table):
    for id in "yard", "office", "roof":
        table.sends("gm", "remove_dossier", dossier=id)
    deal = {"type": "deal_mission", "language": "it", "target": 0, "name": "Pensione anticipata"}
    assert table.page("gm", "/do", "it", "POST", data=deal).status_code == 200
    file = table.page("gm", "/files/setup.toml").content
    written = " ".join(each.text + each.secret for each in prep.read_setup(file, "it").dossiers)
    assert "quattro buttafuori" in written and "vecchio Rusk" in written
    assert english_in({"scenes": written}) == set()
    saved = prep.read_setup(file)
    scenes = [each for each in saved.dossiers if each.kind == "scene"]
    written = " ".join(each.text + each.secret for each in scenes)
    assert "four bouncers" in written and "Old Rusk" in written
    assert "JD Four bouncers" in {it.defence for each in scenes for it in each.obstacles}
    assert all(each.obstacles[-1].after_success or each.extraction for each in scenes)
    assert saved.dossiers[0].mission_name == "Early Retirement"


def test_a_search_is_in_the_readers_language(table):
    table.take_the_prepared_way()
    table.say("gm", "They walk off the job.")
    for sought, found in [
        ("piantano", "Piantano il lavoro."),
        ("soldi", "Si prendono i soldi e anche voi."),
        ("lampione", "Il cortile"),
    ]:
        assert found in table.reads("QH", f"/panel/found?q={sought}")


def test_the_api_translates_only_for_a_client_that_names_a_language(http):
    made = http.post("/api/tables/import?lang=it", content=FILE.encode())
    table = Table(http, made.json())
    assert table.view()["name"] == "Ultimo giro al Meridian"
    assert table.view(lang="en")["name"] == "Last Call at the Meridian"
    assert table.get("gm", "/dossiers", lang="en")["dossiers"][0]["name"] == "The yard"
    with table.socket("gm", "?lang=en") as socket:
        assert "Last Call at the Meridian" in socket.recv(10)


def test_the_languages_travel_in_an_export(table, http):
    export = table.request("gm", "GET", "/export").content
    copy = Bilingual(http, http.post("/api/tables/import", content=export).json())
    assert "Il cortile" in copy.reads("gm", "/dossier?face=yard")


def test_a_character_has_one_name_wherever_it_is_read(http):
    name = prep.read_setup(FILE.encode()).characters[0].name
    file = re.sub(
        f'(?m)^name = "{name}"', 'name = { en = "Red Molly", it = "Molly la Rossa" }', FILE
    )
    table = Bilingual(http, http.post("/api/tables/import", content=file.encode()).json())
    invitation = table.link("invitation")
    table.tokens["QH"] = table.post("invitation", "/seats", name="Pia")["token"]
    table.do("QH", "take_character", character="QH")
    table.call("QH")
    win(table)
    pages = everything(table, "gm", "/panel/found?q=molly", "/files/chronicle.md")
    pages["invitation"] = http.post(f"/t/{table.id}/enter?lang=it", data={"token": invitation}).text
    assert "Red Molly" in pages["invitation"]
    assert [path for path, text in pages.items() if "la Rossa" in text] == []


def test_a_refusal_names_what_was_prepared_in_the_readers_language(table):
    def refusal(language, **fields):
        return table.page("gm", "/do", language, "POST", data=fields).json()["message"]

    table.do("gm", "edit_target", target=0, fate="captured")
    finish = {"type": "call_challenge", "character": "QH", "suit": "clubs", "difficulty": 4}
    assert "Il vecchio Rusk" in refusal("it", **finish, target=0)
    assert "Old Rusk" in refusal("en", **finish, target=0)
    again = {"type": "set_ability", "character": "QH", "ability": "own-1"}
    assert "Conta le carte" in refusal("it", **again)


@pytest.mark.parametrize("language", ["en", "it"])
def test_the_prepared_ending_is_read_in_each_language_among_the_gms_own_words(http, language):
    notes = 'ending = { en = "Snow falls.\\nGM: Ask.", it = "Cade la neve.\\nGM: Chiedi." }'
    file = f'format = "thdaw-setup"\nversion = 2\nname = "Winter"\n{notes}\n[end]\n'
    table = Bilingual(http, http.post("/api/tables/import", content=file.encode()).json())
    table.link("screen")
    endings = {"en": "Snow falls.", "it": "Cade la neve."}
    written = f"{endings[language]} Ada *sings*."
    table.sends("gm", "end_campaign", language, epilogue=written)
    assert table.view()["campaign"]["epilogue"] == "Snow falls. Ada *sings*."
    for reader, ending in endings.items():
        for who, path in ("screen", "/screen"), ("gm", "/story"), ("gm", "/campaign"):
            page = table.reads(who, path, reader)
            assert f"{ending} Ada <em>sings</em>." in page and "*sings*" not in page
        assert f"{ending} Ada" in table.reads("gm", "/files/chronicle.md", reader)
    shown = "Cade la neve. Ada *sings*."
    assert table.edits("gm", "end_campaign", "epilogue", shown, f"{shown} Bis.") == f"{shown} Bis."
    assert table.view()["campaign"]["epilogue"] == "Snow falls. Ada *sings*. Bis."
