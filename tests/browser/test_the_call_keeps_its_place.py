"""What the players do, and what the GM's note says, moves no button that the GM is aiming at."""

import pytest
from playwright.sync_api import expect

from tests.support.api import client
from tests.support.browser import DESKTOP, PHONE

from .test_a_ready_campaign_on_a_phone import PLACES, SIDEWAYS, SMALL, ready_made, scenes, show

TIDE = {"name": "Tide", "move": "The water comes over the sill."}
PRESSABLE = "it => getComputedStyle(it).pointerEvents !== 'none'"


@pytest.fixture
def meridian(site):
    with client(site.url) as http:
        table = ready_made(http, "meridian", ("JC", "QH"))
        show(table, scenes(table)[0])
        yield table


def raise_hands(table, gm):
    for who in "JC", "QH":
        table.write(who, "raise_hand", wish="act", suit="clubs", text="I go up the drainpipe")
    expect(gm.page.locator("[id^=hand-].cue")).to_have_count(2)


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
    assert gm.out_of_sight({".cue:first-child > p": 1}) == []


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
