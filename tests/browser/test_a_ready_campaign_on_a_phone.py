"""The ready-made campaigns, with a large crew, on the smallest screens."""

import pytest
from playwright.sync_api import expect

from tests.support.api import client
from tests.support.ready_made import ready_made, scenes, show

from .test_a_crowded_table import CUT
from .test_shared_screen import ABILITY_OF

SMALL, SIDEWAYS = {"width": 320, "height": 568}, {"width": 844, "height": 340}
PLACES = "all => all.map(it => it.getBoundingClientRect().toJSON())"


def fill_the_crew(table):
    for face in table.view()["free_faces"]:
        weak = "hearts" if face[1] == "C" else "clubs"
        sheet = {"name": f"Annunziata {face}", "ability": ABILITY_OF[face[0]], "weak_suit": weak}
        table.do("gm", "make_character", face=face, **sheet)
    for face, sheet in table.view()["sheets"].items():
        if sheet["character"]["standby"]:
            table.do("gm", "take_character", character=face)


@pytest.mark.parametrize("size", [SMALL, {"width": 360, "height": 700}, SIDEWAYS])
def test_a_watchers_table_and_buttons_keep_their_places_in_a_challenge(person, meridian, size):
    meridian.stack("2H")
    vivian = person("it", size=size).resume(meridian, "QH")
    parts = vivian.page.locator(".baize, #seats, #dock, #tray a, #turn > *")
    before = parts.evaluate_all(PLACES)
    vivian.catch_up(meridian.call(difficulty=6)["version"])
    assert parts.evaluate_all(PLACES) == before
    vivian.catch_up(meridian.do("JC", "draw")["version"])
    assert parts.evaluate_all(PLACES) == before


def test_the_notes_links_to_the_target_and_the_handouts_are_in_sight(person, meridian):
    meridian.do("gm", "end_mission", won=False)
    meridian.do("gm", "start_mission", target=0)
    gm, seen = person("it", size=SMALL).resume(meridian, "gm"), 0
    links = gm.page.locator(".brief a.button")
    for scene in scenes(meridian):
        if scene["mission"] == "JD":
            show(meridian, scene)
            expect(gm.page.locator(f"#brief-{scene['dossier']}")).to_be_visible()
            assert gm.out_of_sight({".brief a.button": links.count()}) == []
            seen += links.count()
    assert seen


@pytest.mark.parametrize("size", [SMALL, SIDEWAYS])
def test_the_aim_and_the_clocks_have_their_names_whole(person, meridian, size):
    people, faults = [person("it", size=size).resume(meridian, who) for who in ("gm", "QH")], []

    def look(moment):
        for someone in people:
            someone.catch_up(meridian.view()["version"])
            faults.extend(f"{moment}: {it}" for it in someone.page.evaluate(CUT, ".foremost bdi"))

    look("scene")
    meridian.call()
    look("Challenge")
    meridian.write("gm", "add_clock", name="The harbour police close the last bridge out of town")
    for someone in people:
        someone.sees("harbour", "#aim")
    look("a long name")
    meridian.do("gm", "cancel")
    look("afterwards")
    assert not faults


def test_all_of_overrule_is_in_sight(person, meridian):
    meridian.call()
    for language in "en", "it":
        gm = person(language, size=SMALL).resume(meridian, "gm").tap("page.tool.adjust")
        assert gm.out_of_sight({"dialog summary": 1, "dialog .primary": 1, ".outcomes": 1}) == []


def test_nine_characters_can_be_told_apart_and_called(person, meridian):
    fill_the_crew(meridian)
    gm = person("it", size=SIDEWAYS).resume(meridian, "gm")
    wanted = {".who label": 10, ".tools .button": 7}
    names = gm.page.locator(".who label:not(.everyone) > span > span:last-child")
    widths = "all => all.filter(it => it.scrollWidth > it.clientWidth).map(it => it.clientWidth)"
    assert min(names.evaluate_all(widths)) >= 45
    assert gm.out_of_sight(wanted) == []

    meridian.do("gm", "end_mission", won=False)
    meridian.do("gm", "start_mission", target=0)
    while meridian.view()["waiting"]:
        meridian.send(*meridian.next_move())
    wanted |= {".finish label": 3, ".difficulties button": 8}
    gm.catch_up(meridian.view()["version"]).tap(gm.page.locator(".who label").first)
    assert gm.out_of_sight(wanted) == []

    show(meridian, [it for it in scenes(meridian) if it["mission"] == "JD"][-1])
    expect(gm.page.locator("#ways")).to_be_visible()
    gm.tap(gm.page.locator(".who label").first)
    for size in SIDEWAYS, SMALL:
        gm.page.set_viewport_size(size)
        assert gm.out_of_sight(wanted | {"#ways": 1}) == []
        assert names.first.bounding_box()["y"] > gm.page.locator("#dock").bounding_box()["y"]


def test_many_advances_are_one_button_and_follow_one_another(person, meridian):
    fill_the_crew(meridian)
    meridian.do("gm", "end_mission", won=True)
    gm = person("it", size=SMALL).resume(meridian, "gm")
    assert gm.out_of_sight({".next-steps > *": 3}) == []
    gm.tap("page.dock.advances", count=7).tap(gm.page.locator("dialog nav a").last)
    for _ in range(7):
        gm.until("!document.querySelector('dialog :checked')")
        assert gm.out_of_sight({"dialog .primary": 1}) == []
        gm.tap(gm.page.locator("dialog [name=ability]").first).tap("page.sheet.take")
    sheets = meridian.view()["sheets"]
    assert [face for face, it in sheets.items() if it["character"]["picks"]] == ["JC", "QH"]


@pytest.mark.parametrize("language", ["en", "it"])
def test_a_laptop_shows_every_approach_of_a_scene_at_once(person, site, language):
    with client(site.url) as http:
        table = ready_made(http, "winter")
        table.do("gm", "end_mission", won=False)
        table.do("gm", "start_mission", target=0)
        while table.view()["waiting"]:
            table.send(*table.next_move())
        gm = person(language, size={"width": 1280, "height": 720}).resume(table, "gm")
        show(table, next(it for it in scenes(table) if it["name"] == "Sir Hoar at home"))
        expect(gm.page.locator("#ways button")).to_have_count(7)
        wanted = {"#ways button": 7, ".tools .button": 7, ".pile": 3}
        assert gm.out_of_sight(wanted) == []


@pytest.mark.parametrize("size", [SMALL, SIDEWAYS])
def test_the_gm_is_offered_the_campaigns_notes_first_and_has_them_to_hand_later(person, site, size):
    with client(site.url) as http:
        table = ready_made(http, "landfall")
        gm, truth = person(size=size).resume(table, "gm"), "take their holidays on the surface"
        assert gm.out_of_sight({"#read-first a": 1, "#cues .primary": 1}) == []
        gm.tap(gm.page.locator("#read-first a")).sees(truth, "dialog").close_panel()
        expect(gm.tap(gm.page.locator("#cues .primary")).page.locator("#read-first")).to_have_count(
            0
        )
        gm.tap(gm.page.locator("#talk [href='panel/shelf']")).tap("term.field.gm_notes").sees(
            truth, "dialog"
        )
