"""What the players do, and what the GM's note says, moves no button that the GM is aiming at."""

import pytest
from playwright.sync_api import expect

from tests.support.api import client
from tests.support.browser import DESKTOP, PHONE
from tests.support.ready_made import ready_made, scenes, show

from .test_a_ready_campaign_on_a_phone import PLACES, SIDEWAYS, SMALL
from .test_the_story_in_sight import in_a_scene

TIDE = {"name": "Tide", "move": "The water comes over the sill."}
UNDER_THE_HANDS = """() => {
    const {top, bottom, right} = cues.getBoundingClientRect();
    return Array.from({length: bottom - top - 1}, (_, y) => top + y + 1)
        .filter(y => !document.elementFromPoint(right - 30, y).closest("#raised"));
}"""
PRESSABLE = "it => getComputedStyle(it).pointerEvents !== 'none'"


def raise_hands(table, gm):
    for who in "JC", "QH":
        table.write(who, "raise_hand", wish="act", suit="clubs", text="I go up the drainpipe")
    expect(gm.page.locator("[id^=hand-].cue")).to_have_count(2)
    gm.painted()


def get_past_the_cook(table, gm):
    table.stack("2H", "3H", "4H")
    gm.tap(gm.page.locator(".who label").first).tap(gm.page.locator("#ways button").first)
    while table.view()["challenge"]:
        table.do("JC", "draw")
    gm.catch_up(table.view()["version"]).until("!document.querySelector('.shield')")


@pytest.mark.parametrize("size", [SMALL, PHONE, SIDEWAYS, DESKTOP])
def test_raised_hands_move_nothing_in_the_call(person, meridian, size):
    gm = person(size=size).resume(meridian, "gm")
    get_past_the_cook(meridian, gm)
    call = gm.page.locator(".who label, .tools .button")
    before = call.evaluate_all(PLACES)
    raise_hands(meridian, gm)
    assert call.evaluate_all(PLACES) == before
    assert gm.out_of_sight({".cue:first-child > p": 2}) == []


def test_the_next_scene_stays_in_its_place_under_a_raised_hand(person, meridian):
    gm = person(size=PHONE).resume(meridian, "gm")
    get_past_the_cook(meridian, gm)
    onward = gm.page.locator("[id^=onward-] button")
    before = onward.evaluate_all(PLACES)
    meridian.write("JC", "raise_hand", wish="act", suit="hearts", text="I smile")
    assert gm.sees("I smile", "#cues").out_of_sight({"[id^=onward-] button": 1}) == []
    assert onward.evaluate_all(PLACES) == before


def test_nothing_can_be_pressed_through_the_gaps_between_hands(person, site):
    with client(site.url) as http:
        table = ready_made(http, "meridian")
        show(table, scenes(table)[0])
        gm = person(size=SMALL).resume(table, "gm")
        get_past_the_cook(table, gm)
        for who in table.view()["sheets"]:
            table.write(who, "raise_hand", wish="act", suit="hearts", text=f"I smile, {who}")
        gm.sees(f"I smile, {who}", "#cues")
    assert gm.page.evaluate(UNDER_THE_HANDS) == []


def test_a_laptops_crew_row_has_one_place_all_evening(person, meridian):
    gm, places = person(size=DESKTOP).resume(meridian, "gm"), []
    row = gm.page.locator(".who")
    for scene in [it for it in scenes(meridian) if it["mission"] == "AD"]:
        show(meridian, scene)
        gm.sees(scene["name"], "#stage")
        places.append(row.bounding_box())
    show(meridian, scenes(meridian)[0])
    gm.sees(scenes(meridian)[0]["name"], "#stage")
    get_past_the_cook(meridian, gm)
    assert len(places) > 3
    assert places == [row.bounding_box()] * len(places)


def test_a_full_clock_does_not_slide_under_the_finger_that_narrated(person, meridian):
    gm = person(size=DESKTOP).resume(meridian, "gm")
    clock = meridian.write("gm", "add_clock", **TIDE)
    meridian.write("gm", "edit_clock", clock=clock, filled=4)
    get_past_the_cook(meridian, gm)
    buttons = gm.page.locator(".house-move button, [id^=onward-] button")
    before = buttons.evaluate_all(PLACES)
    assert len(before) == 3
    gm.tap("writing.cue.read_out", "#cues")
    expect(gm.page.locator(".prepared")).to_have_count(1)
    assert buttons.evaluate_all(PLACES) == before


def test_a_button_that_a_raised_hand_pushes_away_waits_to_be_seen(person, meridian):
    gm = person(size=SMALL).resume(meridian, "gm")
    get_past_the_cook(meridian, gm)
    narrate = gm.control("writing.cue.read_out", "#cues").element_handle()
    gm.page.evaluate("document.documentElement.style.setProperty('--breath', '600s')")
    narrate.evaluate("it => it.getAnimations().forEach(each => each.finish())")
    assert narrate.evaluate(PRESSABLE)
    raise_hands(meridian, gm)
    assert not narrate.evaluate(PRESSABLE)


def test_a_button_that_comes_in_anothers_place_waits_longer(person, meridian):
    gm = person().resume(meridian, "gm")
    get_past_the_cook(meridian, gm)
    gm.page.evaluate("document.documentElement.style.setProperty('--breath', '600s')")
    raise_hands(meridian, gm)
    call = gm.page.locator("[id^=hand-].cue .row button").first
    call.evaluate("it => it.getAnimations().forEach(each => each.currentTime = 700_000)")
    assert not call.evaluate(PRESSABLE)


def test_a_second_hand_leaves_the_first_in_its_place_on_a_laptop(person, meridian):
    gm = person(size=DESKTOP).resume(meridian, "gm")
    meridian.write("JC", "raise_hand", wish="act", suit="hearts", text="I smile")
    buttons = gm.sees("I smile", "#cues").page.locator(".cue:has-text('I smile') button")
    before = buttons.evaluate_all(PLACES)
    meridian.write("QH", "raise_hand", wish="act", suit="clubs", text="I run")
    gm.sees("I run", "#cues")
    assert buttons.evaluate_all(PLACES) == before


def test_a_laptops_story_ends_just_above_the_cues(person, meridian):
    for number in range(30):
        meridian.say("gm", f"Line {number}")
    gm = person(size=DESKTOP).resume(meridian, "gm")
    gm.page.locator(".log").evaluate("it => it.scrollTop = it.scrollHeight")
    story, cues = (gm.page.locator(it).bounding_box() for it in ("#log", "#cues"))
    assert 0 <= cues["y"] - story["y"] - story["height"] < 30


@pytest.mark.parametrize("below", [0, 12])
def test_a_finger_on_the_next_obstacles_name_calls_no_challenge(person, table, below):
    in_a_scene(table, "The gate", "The dog")
    gm = person(size=SMALL, has_touch=True, is_mobile=True).resume(table, "gm")
    gm.tap(gm.page.locator(".who label").first).until("!document.querySelector('.shield')")
    box = gm.page.locator(".ways p small").first.bounding_box()
    finger = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2 + below}
    touch = gm.context.new_cdp_session(gm.page).send
    for type, points in ("touchStart", [finger | {"radiusX": 12, "radiusY": 12}]), ("touchEnd", []):
        touch("Input.dispatchTouchEvent", {"type": type, "touchPoints": points})
    gm.until("document.querySelector('#ways')?.scrollLeft > 100")
    assert table.view()["challenge"] is None
