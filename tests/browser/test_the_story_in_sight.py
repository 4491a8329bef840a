"""On a phone, the story's words are whole or a tap away, and stay with their own scene."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.api import client
from tests.support.browser import DESKTOP
from tests.support.ready_made import ready_made, scenes, show

SMALL, USUAL = {"width": 320, "height": 568}, {"width": 360, "height": 640}
CUT = """selector => [...document.querySelectorAll(selector)]
    .filter(it => it.scrollWidth > it.clientWidth + 1 || it.scrollHeight > it.clientHeight + 3)
    .map(it => it.textContent)"""


def in_a_scene(table, *obstacles):
    """Of a mission against the first Target."""
    table.do("gm", "end_mission", won=False)
    table.do("gm", "start_mission", target=0)
    settle(table)
    scene = table.dossier("The yard", text="Rain. " * 60, secret="Word. " * 200, mission="JD")
    for name in obstacles:
        table.write("gm", "add_obstacle", dossier=scene, name=name)
        export = table.request("gm", "GET", "/export").text
        about = {"dossier": scene, "obstacle": re.search(rf'"(\w+)","name":"{name}"', export)[1]}
        table.write("gm", "edit_approach", index=0, text=f"Past {name}", **about)
        table.write("gm", "edit_obstacle", success=f"{name} gives way.", **about)
    table.post("gm", f"/dossiers/{scene}/show")


def settle(table):
    while waiting := table.view()["waiting"]:
        table.send(waiting[0], table.view(waiting[0])["options"][-1]["command"])


def ends_in(table, outcome, **terms):
    table.do("gm", "call_challenge", character="JC", suit="clubs", difficulty=4, **terms)
    table.do("gm", "set_outcome", outcome=outcome)
    settle(table)


def test_three_clocks_keep_their_names_and_leave_the_aim_its_own(person, table):
    in_a_scene(table, "The gate")
    for name, size in ("I facchini", 4), ("Lo sfratto", 12), ("Il direttore si sveglia", 6):
        table.write("gm", "add_clock", name=name, size=size)
    table.link("screen")
    gm, bruno = (person("it", size=SMALL).sit(table, who) for who in ("gm", "JC"))
    television = person(size=DESKTOP).sit(table, "screen")
    for _ in "scene", "cards":
        for someone in gm, bruno, television:
            someone.catch_up(table.view()["version"])
            names = ".clock bdi" if someone is gm else ".foremost bdi"
            assert someone.page.evaluate(CUT, names) == []
            expect(someone.page.locator(".clock bdi")).to_have_count(3)
            assert someone.out_of_sight({".clock": 3, ".clock b": 3}) == []
        ends_in(table, "success")


def test_a_tap_anywhere_on_long_talk_opens_the_rest(person, table):
    table.call()
    table.say("gm", "She looks you up and down. " * 9 + "Then she laughs.")
    bruno = person(size=SMALL).sit(table, "JC")
    expect(bruno.page.locator("#said .rest")).to_be_visible()
    bruno.page.locator("#said").click(position={"x": 40, "y": 12})
    bruno.sees("Then she laughs.", "dialog[open]")


def test_a_second_obstacle_is_in_sight_before_anyone_is_picked(person, table):
    in_a_scene(table, "The gate", "The dog")
    gm = person(size=USUAL).sit(table, "gm")
    # The row that finishes the Target leaves room for only its name.
    assert gm.sees("The dog", ".ways small").out_of_sight({".ways p small": 1}) == []
    gm.page.locator(".ways p small").click()
    assert gm.out_of_sight({".ways > :last-child button": 1}) == []
    ends_in(table, "success", target=0)
    gm.catch_up(table.view()["version"])
    assert gm.out_of_sight({".ways p": 2, ".ways button": 2, ".tools .button": 7}) == []
    gm.tap("Bruno", ".who").tap("Past The dog")
    table.do("gm", "set_outcome", outcome="success")
    gm.sees("The dog gives way.", "#cues").tap("writing.cue.read_out")
    story = gm.page.evaluate("fetch('files/chronicle.md').then(it => it.text())")
    assert "Past The dog”.*\n\nThe dog gives way." in story


def test_a_long_note_leaves_the_end_of_the_mission_in_sight(person, table):
    in_a_scene(table, "The gate")
    ends_in(table, "success", target=0)
    ends_in(table, "success")
    gm = person("it", size=SMALL).sit(table, "gm").sees("page.mission.end", "#cues")
    for size in SMALL, USUAL:
        gm.page.set_viewport_size(size)
        assert gm.out_of_sight({"#next-steps a": 1, ".who label": 4, ".tools .button": 7}) == []


@pytest.mark.parametrize("hits", [0, 3, 5])
def test_cards_at_risk_say_so_in_full(person, table, hits):
    table.do("gm", "set_ability", character="JC", ability="by-a-hair")
    cards = [f"{rank}C" for rank in range(2, 2 + hits)] + ["2H", "3H", "4H", "5H"]
    table.stack(*cards)
    table.call(difficulty=8)
    for _ in cards:
        table.do("JC", "draw")
    for who in "JC", "QH":
        someone = person("it", size=SMALL).sit(table, who)
        expect(someone.page.locator(".doomed .tag")).to_have_count(len(cards))
        assert someone.page.evaluate(CUT, ".doomed .tag") == []


def test_a_sentence_begun_before_the_harm_is_still_about_the_challenge(person, table):
    ends_in(table, "failure")
    bruno = person().sit(table, "JC")
    bruno.tap("writing.invite.failure", "#turn").page.keyboard.type("I trip")
    table.do("gm", "deal_harm", characters=["JC"], suit="clubs")
    bruno.sees("writing.invite.harm", "#turn").sees("writing.invite.failure", "#talk .asked")
    bruno.page.keyboard.press("Enter")
    bruno.sees("I trip", "#said").sees("writing.invite.harm", "#turn")
    bruno.sees("writing.invite.harm", "#talk .asked")


def test_the_ways_to_fold_stay_in_sight_under_many_cards(person, table):
    table.do("gm", "add_ability", name="Knack", uses=1, effect="fold_bonus", amount=2)
    table.do("gm", "set_ability", character="JC", ability="own-1")
    cards = ("2C", "3C", "4C", "2H", "3H", "4H")
    table.stack(*cards)
    table.call(difficulty=8)
    for _ in cards:
        table.do("JC", "draw")
    bruno = person("it", size=SMALL).sit(table, "JC").tap("option.fold", "#turn")
    assert bruno.sees("Knack", ".offered").out_of_sight({".offered button": 2}) == []


def test_a_difficulty_that_waits_for_a_suit_uncovers_the_suits(person, table):
    in_a_scene(table, "The gate")
    gm = person(size=SMALL).sit(table, "gm").tap("Bruno", ".call .who").tap("page.call.more")
    assert gm.out_of_sight({".which label": 3})
    gm.tap(gm.page.locator(".difficulties"))
    assert gm.out_of_sight({".which label": 3}) == []


def test_a_new_scene_ends_a_voice_and_a_question_but_not_an_answer_under_way(person, table):
    cook = table.dossier("The cook", "person", show=True)
    table.dossier("The yard")
    ends_in(table, "failure")
    gm, bruno = (person().sit(table, who) for who in ("gm", "JC"))
    gm.say("Out!", "As The cook")
    expect(gm.page.locator("#talk select")).to_have_value(f"speaker={cook}")
    bruno.tap("writing.invite.failure", "#turn").page.keyboard.type("I trip")
    gm.tap(gm.page.locator("#talk > a")).tap(gm.front.locator("li:has-text('The yard') button"))
    expect(bruno.page.locator(".invited")).to_have_count(0)
    bruno.page.keyboard.press("Enter")
    gm.say("Rain.").sees("I trip", "#log .moment").sees("Rain.", "#log .narration")
    bruno.say("Wait for me").sees("Wait for me", "#log .speech")


def test_long_defences_stay_between_the_edges_of_a_small_phone(person, table):
    in_a_scene(table)
    table.write("gm", "add_clock", name="Dawn")
    for index, name in enumerate(("She has never missed a bluff", "An office behind mirrors")):
        table.do("gm", "edit_defence", target=0, index=index, name=f"{name}, they say", known=True)
    bruno = person(size={"width": 320, "height": 520}).resume(table, "JC")
    assert bruno.out_of_sight({".defence": 2}) == []


@pytest.mark.parametrize("campaign", ["meridian", "winter", "landfall"])
def test_a_laptop_has_the_words_to_read_aloud_whole_in_a_targets_mission(person, site, campaign):
    with client(site.url) as http:
        table = ready_made(http, campaign)
        table.do("gm", "end_mission", won=False)
        table.do("gm", "start_mission", target=2)
        settle(table)
        for index in range(3):
            table.do("gm", "edit_defence", target=2, index=index, known=True)
        gm = person("it", size=DESKTOP).resume(table, "gm")
        for scene in (each for each in scenes(table) if each["mission"] == "KD"):
            show(table, scene)
            gm.page.wait_for_selector(f"#on-show-{scene['dossier']}")
            assert gm.page.evaluate(CUT, ".on-show .words") == []
            assert gm.out_of_sight({".defence": 3, ".which label": 3}) == []


@pytest.mark.parametrize("with_a_hand", [True, False])
def test_a_targets_fall_leaves_the_cards_in_sight(person, table, with_a_hand):
    in_a_scene(table)
    for name in "Il settimo inverno", "Gli interessi":
        table.write("gm", "add_clock", name=name, size=8)
    if with_a_hand:
        table.write("QH", "raise_hand", wish="act", suit="clubs", text="Lo afferro.")
    table.stack("2C", "3C")
    terms = {"suit": "clubs", "difficulty": 6, "target": 0, "stake": "Ti vede in faccia."}
    table.do("gm", "call_challenge", character="JC", **terms)
    table.do("JC", "draw")
    table.do("JC", "draw")
    table.do("gm", "set_outcome", outcome="success")
    page = (vivian := person("it", size=SMALL).resume(table, "QH")).page
    # The lowest leave the table what a real deck's chores and an advance leave it at 568.
    for height in range(400, 600, 10):
        page.set_viewport_size({"width": 320, "height": height})
        assert vivian.out_of_sight({".spread .card": 2, ".verdict": 1}) == [], height
