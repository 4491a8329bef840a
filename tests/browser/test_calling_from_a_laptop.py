"""A laptop shows the scene's approaches, the raised hands and the whole call at once."""

import pytest
from playwright.sync_api import expect

from tests.support.api import client
from tests.support.browser import DESKTOP
from tests.support.ready_made import ready_made, scenes, show

from .test_the_story_in_sight import in_a_scene, settle

BORDER = "all => all.map(it => getComputedStyle(it).borderTopStyle)"


@pytest.fixture
def gm(person, table):
    in_a_scene(table, "The gate")
    return person(size=DESKTOP).resume(table, "gm")


def test_a_dimmed_approach_ignores_enter_and_a_second_click_takes_capture_back(gm, table):
    capture, way = (gm.page.locator(it).first for it in (".finish input", "#ways button"))
    gm.tap("Bruno", ".who").tap(capture)
    gm.page.evaluate("addEventListener('submit', () => window.sent = true)")
    way.press("Enter")
    assert not gm.page.evaluate("window.sent")
    gm.until("!document.querySelector('.shield')").tap(capture)
    expect(capture).not_to_be_checked()
    with gm.command():
        way.press("Enter")
    gm.sees("The gate", "#felt")
    expect(gm.page.locator("#felt")).not_to_contain_text(gm.text("page.kind.finishing"))


def test_no_arrow_key_along_the_suits_and_no_earlier_scene_chooses_a_finish(gm, table):
    chosen, keyboard = gm.page.locator(".finish :checked"), gm.page.keyboard
    gm.tap("Bruno", ".who").tap(gm.page.locator(".which input").first)
    for key, suit in ("ArrowLeft", "spades"), ("ArrowRight", "clubs"), ("ArrowRight", "hearts"):
        keyboard.press(key)
        expect(gm.page.locator("[name=with-how]:checked")).to_have_value(f"suit={suit}")
    for key, count in ("ArrowUp", 0), ("ArrowUp", 1), ("Escape", 0), ("Space", 1):
        keyboard.press(key)
        expect(chosen).to_have_count(count)
    table.dossier("The roof", mission="JD")
    gm.tap(gm.page.locator("#shelf li", has_text="The roof").get_by_role("button"))
    gm.sees("The roof", "#stage")
    expect(chosen).to_have_count(0)


def test_what_waits_for_the_next_challenge_goes_with_a_raised_hands(gm, table):
    table.write("QH", "raise_hand", wish="act", suit="clubs", text="I climb.")
    gm.tap("page.call.more").fill("term.field.stake", "The rope").fill("term.field.adjustment", "2")
    gm.tap(gm.page.locator("#raised .primary")).sees("The rope", "#felt").sees("+2", "#felt .sum")
    table.do("gm", "set_outcome", outcome="success")
    expect(gm.page.locator(".call [name=stake]")).to_have_value("")
    expect(gm.page.locator("b[data-waiting]")).to_have_text("")


def test_a_scenes_finishing_approaches_look_like_no_others(person, site):
    with client(site.url) as http:
        table = ready_made(http, "winter", ("JC",))
        table.do("gm", "end_mission", won=False)
        table.do("gm", "start_mission", target=0)
        settle(table)
        show(table, next(it for it in scenes(table) if it["name"] == "Sir Hoar at home"))
        table.write("JC", "raise_hand", wish="act", suit="clubs")
        gm = person(size=DESKTOP).resume(table, "gm").sees("page.kind.finishing", "#ways")
    for place in "#ways button", "#raised .primary":
        buttons = gm.page.locator(place)
        finish = buttons.evaluate_all("all => all.map(it => /target.{1,2}\\d/.test(it.value))")
        assert set(finish) == {True, False}
        assert buttons.evaluate_all(BORDER) == ["double" if it else "solid" for it in finish]


def test_a_click_on_an_approach_before_anyone_is_picked_says_what_comes_first(gm, table):
    box = gm.page.locator("#ways button").first.bounding_box()
    gm.page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    gm.sees("page.call.who_first", "#toast")
    assert table.view()["challenge"] is None
