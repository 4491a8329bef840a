"""Whatever an evening brings, its cards, counts and answers need no scroll."""

import re

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.support.api import client
from tests.support.evenings import WORDS, Evening
from tests.support.in_sight import faults_at
from tests.support.ready_made import ready_made, scenes, show
from thdaw.rules import learnable

from .test_for_everyone import AXE_RUNS, VIOLATIONS
from .test_the_story_in_sight import settle
from .test_whatever_shares_the_screen import SIZES, in_the_last_scene

SMALL = {"width": 320, "height": 568}
UNDER_A_BAR = SMALL | {"height": 528}


def caught_up(someone, table):
    """Talk, a scene and a clock make no new version, but each is in the page's stamp."""
    fresh = someone.page.evaluate("fetch(location.href).then(it => it.text())")
    stamp = fresh.partition('data-stamp="')[2].partition('"')[0]
    return someone.until(f"document.body.dataset.stamp === '{stamp}'")


def violations(someone, size=SMALL):
    someone.page.set_viewport_size(size)
    someone.page.evaluate(Axe().axe_script)
    return someone.page.evaluate(VIOLATIONS, AXE_RUNS["light"])


def faults_now(table, people, sizes=SIZES):
    return [
        f"{who}, {width}x{height}: {fault}"
        for who, someone in people.items()
        if caught_up(someone, table)
        for width, height in sizes
        for fault in faults_at(someone, width, height)
    ]


def fill_the_crew(table):
    """Gives all nine faces."""
    for face in [rank + suit for rank in "JQK" for suit in "CHS"]:
        if face not in table.view()["sheets"]:
            table.tokens[face] = table.post("gm", "/seats", name=face)["token"]
            weak_suit = "clubs" if face[1] == "H" else "hearts"
            made = {"ability": learnable(face[0], None)[0].id, "weak_suit": weak_suit}
            table.do(face, "make_character", face=face, name="Gianfrancesco Esposti", **made)
    return list(table.view()["sheets"])


@pytest.mark.parametrize(
    ("campaign", "seed", "real"), [("winter", 6, False), ("landfall", 3, True)]
)
def test_seeded_play_leaves_nothing_cut_or_covered(person, site, campaign, seed, real):
    with client(site.url) as http:
        table = ready_made(http, campaign)
        table.do("gm", "end_mission", won=False)
        if real:
            table.do("gm", "switch_deck", real=True)
        table.do("gm", "start_mission", target=0)
        evening, faults = Evening(table, seed), []
        people = {who: person("it").resume(table, who) for who in ("gm", evening.crew[0])}
        for turn in range(60):
            deed, size = evening.go_on(), SIZES[turn % len(SIZES)]
            faults += [f"{turn}, {deed}, {it}" for it in faults_now(table, people, [size])]
    assert not faults, "\n".join(faults)


def test_fates_cards_and_the_oracles_die_lie_beside_their_answers(person, site):
    with client(site.url) as http:
        table = in_the_last_scene(http, real=False)
        actor, other, *_ = table.view()["sheets"]
        people = {who: person("it").resume(table, who) for who in ("gm", actor)}
        for index in 0, 1:
            table.do("gm", "edit_defence", target=0, index=index, known=True)
        table.do(actor, "tempt_fate", question=WORDS, good=WORDS, bad=WORDS)
        for _ in range(3):
            table.say(other, WORDS)
        assert faults_now(table, people) == []
        table.send(*table.next_move())
        for seen in {".spread li": 3}, {".die": 1, ".defence": 2, ".heading": 1}:
            table.say(other, WORDS)
            assert faults_now(table, people) == []
            people["gm"].page.set_viewport_size(SMALL)
            assert people["gm"].out_of_sight(seen | {".stake": 1, ".verdict p": 2}) == []
            table.do("gm", "ask_oracle", question=WORDS, likelihood="even")


def test_defences_and_clocks_with_no_room_are_counted_and_a_tap_away(person, site):
    with client(site.url) as http:
        table = in_the_last_scene(http, real=False)
        actor, *_ = table.view()["sheets"]
        people = {who: person().resume(table, who) for who in ("gm", actor)}
        for index in range(3):
            table.do("gm", "edit_defence", target=0, index=index, known=True, standing=index > 0)
        table.call(actor)
        table.do("gm", "set_outcome", outcome="failure")
        settle(table)
        assert faults_now(table, people) == []
        gm = people["gm"]
        for someone in people.values():
            someone.page.set_viewport_size(SMALL)
            assert someone.out_of_sight({".defence": 3, ".aim .clock": 2}) == []

        for number in range(9):
            table.write("gm", "add_clock", name=f"The watch at gate {number}", size=4)
        assert faults_now(table, people) == []
        gm.page.set_viewport_size(SMALL)
        assert gm.out_of_sight({".aim .whole": 1}) == []
        expect(gm.page.locator(".aim .whole b:visible")).to_have_text("2")
        folded = 11 - gm.page.locator(".aim .clock:visible").count()
        expect(gm.page.locator(".aim .whole")).to_have_attribute("data-more", str(folded))
        gm.tap(gm.page.locator(".aim .whole"))
        expect(gm.front.locator(".defence")).to_have_count(3)
        gm.tap("The watch at gate 8").sees("1/4", "#panel")
        gm.close_panel().page.set_viewport_size({"width": 1400, "height": 1000})
        assert gm.out_of_sight({".aim .defence": 3, ".aim .clock": 11}) == []


def test_a_third_clock_takes_no_row_from_the_defences(person, site):
    with client(site.url) as http:
        table = in_the_last_scene(http, real=True)
        for index in 0, 1:
            table.do("gm", "edit_defence", target=0, index=index, known=True)
        table.write("gm", "add_clock", name="Il direttore si sveglia")
        actor = next(iter(table.view()["sheets"]))
        table.do("gm", "call_challenge", character=actor, suit="clubs", difficulty=2, stake=WORDS)
        table.do(actor, "draw", card="9H")
        gm = person("it", size={"width": 390, "height": 664}).resume(table, "gm")
        assert gm.out_of_sight({".defence": 2, ".aim .clock": 3, ".spread li": 1}) == []


def test_a_characters_fate_is_ruled_on_beside_a_call_and_under_no_other_question(person, site):
    with client(site.url) as http:
        table = in_the_last_scene(http, real=False)
        actor, other, *_ = table.view()["sheets"]
        gm = person("it").resume(table, "gm")
        table.do("gm", "face_fate", character=other)
        assert faults_now(table, {"gm": gm}) == []
        assert gm.out_of_sight({"#fates button": 2}) == []
        table.do(actor, "tempt_fate", question=WORDS)
        assert faults_now(table, {"gm": gm}) == []
        assert gm.out_of_sight({"#fates button": 2, "#prompt button": 2}) == []
        gm.tap(gm.page.locator("#fates button").first)
        assert table.view()["sheets"][other]["character"]["status"] != "facing_fate"


def test_a_crew_of_nine_fits_beside_a_scenes_approaches_and_a_target(person, site):
    with client(site.url) as http:
        table = in_the_last_scene(http, real=False)
        assert len(fill_the_crew(table)) == 9
        gm = person("it").resume(table, "gm")
        assert faults_now(table, {"gm": gm}) == []
        gm.tap(gm.page.locator(".call .who label").first)
        assert faults_now(table, {"gm": gm}) == []


def test_with_no_row_for_the_aim_its_count_stands_beside_the_piles(person, site):
    with client(site.url) as http:
        table = in_the_last_scene(http, real=False)
        actor, other, *_ = table.view()["sheets"]
        table.do("gm", "edit_defence", target=0, index=0, known=True)
        table.do("gm", "edit_campaign", compromised=True)
        table.do("gm", "face_fate", character=other)
        table.do("gm", "ask_oracle", question=WORDS, likelihood="even")
        table.write(actor, "raise_hand", wish="act", suit="clubs", text=WORDS)
        table.say(actor, WORDS)
        gm = person("it").resume(table, "gm")
        assert faults_now(table, {"gm": gm}) == []
        gm.page.set_viewport_size(UNDER_A_BAR)
        assert gm.out_of_sight({"[data-spared~=aimless] .whole[data-more='2']": 1}) == []
        assert gm.out_of_sight({".whole > .c": 1, ".heading": 1}) == []
        assert violations(gm, UNDER_A_BAR) == []
        gm.tap(gm.page.locator(".aim .whole")).sees("writing.clock.all", "#panel")
        expect(gm.front.locator(".defence")).to_have_count(1)


def test_a_player_opens_the_clocks_by_one_whose_name_may_be_cut(person, site):
    with client(site.url) as http:
        table = in_the_last_scene(http, real=False)
        player = person().resume(table, next(iter(table.view()["sheets"])))
        player.page.locator(".aim .clock").first.click()
        expect(player.page.locator("#panel .clock")).to_have_count(2)


def test_a_bar_in_the_margin_tells_of_cues_below_the_edge(person, site):
    with client(site.url) as http:
        table = in_the_last_scene(http, real=False)
        table.do("gm", "face_fate", character=next(iter(table.view()["sheets"])))
        gm = person().resume(table, "gm")
        gm.page.set_viewport_size(SMALL)
        cues = gm.page.locator("#cues")
        expect(cues).to_have_css("background-image", re.compile(r"gradient\(rgb[^)]*\) 0%"))
        gm.page.evaluate("cues.scrollTo(0, cues.scrollHeight)")
        expect(cues).to_have_css("background-image", re.compile(r"gradient\(rgb[^)]*\) [1-9]"))
        gm.page.set_viewport_size({"width": 800, "height": 2400})
        expect(cues).to_have_css("background-image", "none")


def test_the_arrow_over_a_scenes_words_scrolls_them(person, site):
    with client(site.url) as http:
        table = in_the_last_scene(http, real=False)
        player = person().resume(table, next(iter(table.view()["sheets"])))
        table.write("gm", "add_dossier", kind="place", name="Docks", text=WORDS * 12, show="1")
        box = player.page.locator("#stage[data-more] .on-show").bounding_box()
        player.page.mouse.click(box["x"] + box["width"] - 18, box["y"] + box["height"] - 16)
        player.until("stage.querySelector('.words').scrollTop > 0")


def test_a_player_puts_their_own_hand_down(person, site):
    with client(site.url) as http:
        table = in_the_last_scene(http, real=False)
        actor, other, *_ = table.view()["sheets"]
        people = {who: person("it").resume(table, who) for who in ("gm", other, actor)}
        table.write(actor, "raise_hand", wish="act", suit="clubs", text=WORDS)
        assert faults_now(table, people) == []
        assert violations(people[actor]) == violations(people["gm"]) == []
        expect(people[other].page.locator(".lowering")).to_have_count(0)
        expect(people["gm"].page.locator("#raised")).to_have_count(1)
        people[actor].tap(people[actor].page.get_by_label("Abbassa la mano"))
        expect(people["gm"].page.locator("#raised")).to_have_count(0)
        expect(people[actor].page.locator(".lowering")).to_have_count(0)


def test_whoever_is_ticked_for_harm_is_the_one_offered_to_face_fate(person, site):
    with client(site.url) as http:
        table = in_the_last_scene(http, real=False)
        actor, other, *_ = table.view()["sheets"]
        table.call(actor)
        table.do("gm", "set_outcome", outcome="failure")
        settle(table)
        gm = person().resume(table, "gm").tap("page.tool.harm")
        for face in other, actor:
            gm.tap(gm.front.locator(f"[name=characters][value={face}]"))
        expect(gm.front.locator("[name=character]:checked")).to_have_value(other)
        gm.front.locator("[name=cause]").first.select_option("hearts")
        expect(gm.front.locator("details [name=cause]")).to_have_value("hearts")


def test_whoever_reads_further_down_is_brought_back_to_what_is_shown(person, site):
    with client(site.url) as http:
        table = in_the_last_scene(http, real=False)
        player = person().resume(table, next(iter(table.view()["sheets"])))
        player.page.evaluate("scroller.scrollTo(0, 200)")
        assert player.out_of_sight({".piles": 1}) != []
        show(table, scenes(table)[0])
        player.until("scroller.scrollTop === 0")
