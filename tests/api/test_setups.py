"""Preparation that goes from one table to another."""

import gzip
import json
import re
import subprocess
import tomllib
from pathlib import Path

import pytest
from markupsafe import escape

from tests.support.api import Table, client
from tests.support.campaigns import EXAMPLE
from tests.support.pictures import picture
from tests.support.server import THDAW, Server, clean_environment
from thdaw import prep

CASES = Path(__file__).parents[1] / "prep" / "cases"


def made(http, path="", **request):
    answer = http.post(f"/api/tables{path}", **request)
    assert answer.status_code == 201, answer.text
    return Table(http, answer.json())


def page(table, path, who="gm"):
    headers = {"x-thdaw": "1", "cookie": f"thdaw_seat_{table.id}={table.tokens[who]}"}
    answer = table.http.get(f"/t/{table.id}{path}", headers=headers)
    table.http.cookies.clear()
    assert answer.status_code == 200, answer.text
    return answer


def saved(table, query=""):
    return page(table, f"/files/setup.toml{query}")


@pytest.fixture
def own(http):
    """A GM's own campaign, written at the table."""
    table = made(http, json={"name": "Salt"})
    table.do("gm", "edit_target", target=0, name="The Admiral")
    table.do("gm", "edit_defence", target=0, name="Marines", blocks=["clubs"])
    table.do("gm", "edit_rulings", harm="Two boxes,\nand you are out.")
    table.do("gm", "add_ability", name="Sea Legs", text="Afloat.", uses=2, effect="extra_miss")
    table.do("gm", "make_character", face="JC", name="Ada", ability="own-1", weak_suit="hearts")
    table.write("gm", "set_portrait", character="JC", picture=table.upload("gm", picture("JPEG")))
    chart = table.upload("gm", picture(size=(300, 200)))
    dock = table.dossier("The dock", text="Fog.", secret="A trap", picture=chart, mission="JD")
    table.write("gm", "edit_dossier", dossier="JD", text="Feared", picture=chart)
    table.write("gm", "add_obstacle", dossier=dock, name="The gate")
    gate = re.search('name="obstacle" value="(\\w+)"', page(table, f"/dossier?face={dock}").text)[1]
    about = {"dossier": dock, "obstacle": gate}
    table.write("gm", "edit_obstacle", **about, success="It opens.", defence="JD Marines")
    table.write("gm", "edit_approach", **about, index=1, text="Bribe them", difficulty=4)
    table.write("gm", "add_clock", name="The tide", size=6, secret=1, move="It turns.")
    return table


def test_a_gms_own_campaign_goes_through_a_file_to_another_server(own, tmp_path):
    file = saved(own)
    assert file.headers["content-type"] == "application/zip"
    assert 'filename="Salt-set-up.zip"' in file.headers["content-disposition"]
    with Server(tmp_path) as other, client(other.url) as http:
        there = made(http, "/import", content=file.content)
        view = there.view()
        assert view["campaign"] == own.view()["campaign"]
        assert view["sheets"] == own.view()["sheets"]
        assert view["sheets"]["JC"]["uses_left"]["own-1"] == 2
        dock, first = (
            next(it for it in table.get("gm", "/dossiers")["dossiers"] if it["kind"] == "scene")
            for table in (there, own)
        )
        assert (dock["name"], dock["secret"], dock["mission"]) == ("The dock", "A trap", "JD")
        assert (
            there.request("gm", "GET", f"/pictures/{dock['picture']}").content
            == own.request("gm", "GET", f"/pictures/{first['picture']}").content
        )
        editor = page(there, f"/dossier?face={dock['dossier']}").text
        assert all(text in editor for text in ("The gate", "It opens.", "Bribe them"))
        assert saved(there).content == file.content
    setup = prep.read_setup(file.content)
    assert setup.dossiers[1].obstacles[0].defence == "JD Marines"
    assert setup.campaign.rulings.harm == "Two boxes,\nand you are out."
    assert (setup.clocks[0].move, list(setup.pictures)) == (
        "It turns.",
        ["the-admiral.jpg", "ada.jpg"],
    )


def test_a_zip_loads_from_the_first_page_and_the_command_line(own, http, tmp_path):
    file = tmp_path / "salt.zip"
    file.write_bytes(saved(own).content)
    loaded = http.post("/import", files={"file": file.read_bytes()}, follow_redirects=True)
    assert "The dock" in http.get(f"{loaded.url.path}/panel/shelf", headers={"x-thdaw": "1"}).text
    command = [*THDAW, "import", file, "--data", tmp_path / "data", "--json"]
    done = subprocess.run(command, capture_output=True, env=clean_environment(), check=True)
    assert json.loads(done.stdout)["name"] == "Salt"


def test_saving_says_what_it_holds_and_can_leave_out_the_characters(own):
    said = " ".join(page(own, "/panel/setup").text.split())
    assert "1 scene, 1 obstacle, 1 clock, and 1 picture" in said
    assert "Include this group’s characters: Ada" in said
    setup = prep.read_setup(saved(own, "?characters=0").content)
    assert (setup.characters, list(setup.pictures)) == ((), ["the-admiral.jpg"])


def test_the_ready_characters_are_not_the_groups_to_leave_out(http):
    setup = prep.ready_made("winter", "en", whole=True).on_standby()
    table = made(http, "/import", content=prep.write_setup(setup))
    assert "Include" not in page(table, "/panel/setup").text
    taken, *others = table.view()["sheets"]
    table.do("gm", "bring_in", character=taken)
    assert "5\u00a0ready characters" in page(table, "/panel/setup").text
    setup = prep.read_setup(saved(table, "?characters=0").content)
    assert [each.face for each in setup.characters] == [taken, *others]


def test_a_defence_known_from_the_start_is_still_known_under_a_new_name(http):
    table = made(http, "/import", content=EXAMPLE.encode())
    table.do("gm", "edit_defence", target=0, index=0, name="Five bouncers")
    (defence,) = prep.read_setup(saved(table).content).campaign.targets[0].defences
    assert (defence.name, defence.known) == ("Five bouncers", True)


def test_a_long_text_begins_on_the_line_after_its_quotes(http):
    table = made(http, json={"name": "Salt"})
    table.do("gm", "edit_rulings", harm='"Two" boxes,\nand you are out.')
    assert 'harm = """\n"Two" boxes,\nand you are out.\n"""' in saved(table).text


def test_one_saved_in_mid_campaign_is_as_it_was_before_play(http):
    table = made(http, "/import", content=EXAMPLE.encode())
    table.post("gm", "/dossiers/yard/show")
    table.post("gm", "/dossiers/2D/show")
    table.write("gm", "edit_clock", clock="c1", filled=4, done=1)
    table.write("gm", "write_notes", text="Only mine")
    table.say("gm", "Rain.")
    table.do("gm", "edit_defence", target=0, index=0, standing=False)
    assert prep.read_setup(saved(table).content) == prep.read_setup(EXAMPLE.encode())
    table.do("gm", "end_mission", won=True, advance=False)
    assert prep.read_setup(saved(table).content) == prep.read_setup(EXAMPLE.encode())


def test_what_is_shown_before_any_play_is_part_of_the_preparation(own):
    own.dossier("The letter", "handout", show=True)
    assert [it.name for it in prep.read_setup(saved(own).content).dossiers if it.shown] == [
        "The letter"
    ]
    own.do("gm", "start_mission")
    assert not any(it.shown for it in prep.read_setup(saved(own).content).dossiers)


def test_a_lead_to_what_has_gone_is_left_out(http):
    table = made(http, "/import", content=EXAMPLE.encode())
    table.write("gm", "remove_dossier", dossier="office")
    table.do("gm", "edit_defence", target=0, index=0, remove=True)
    yard = next(it for it in prep.read_setup(saved(table).content).dossiers if it.id == "yard")
    (way,) = yard.obstacles
    assert (way.after_success, way.after_failure, way.defence) == ("roof", "", "")


@pytest.mark.parametrize("id", prep.READY_MADE)
def test_the_api_starts_a_ready_made_campaign_with_all_its_characters(http, id):
    table, setup = (
        made(http, json={"name": "Tuesdays", "ready": id}),
        prep.ready_made(id, "en", whole=True),
    )
    view = table.view()
    assert (view["name"], set(view["sheets"])) == ("Tuesdays", {it.face for it in setup.characters})
    listed = {it["name"] for it in table.get("gm", "/dossiers")["dossiers"]}
    assert listed >= {it.name for it in setup.dossiers if it.kind != "diamond"}


def test_a_campaign_of_the_release_keeps_its_scripted_scenes(http):
    export = gzip.decompress((CASES / "winter-0.1.0.json.gz").read_bytes())
    table = made(http, "/import", content=export)
    assert escape(prep.scenes("winter", "en")[0].stake) in page(table, "").text


def test_a_set_up_that_the_release_saved_loads_and_is_saved_alike(http):
    file = (CASES / "winter-0.1.0.toml").read_bytes()
    again = saved(made(http, "/import", content=file))
    assert again.headers["content-type"] == "application/toml"
    assert prep.read_setup(again.content) == prep.read_setup(file)
    old, new = tomllib.loads(file.decode()), tomllib.loads(again.text)
    assert all(new[key] == old[key] for key in ("name", "target", "weak_points", "character"))
