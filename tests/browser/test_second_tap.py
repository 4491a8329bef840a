"""A finger that comes down twice does one thing, and no button moves from under it."""

import pytest
from playwright.sync_api import expect

from tests.support.api import client

from .test_whatever_shares_the_screen import in_the_last_scene

# Between the taps the page's short timers run on the test's clock, so that a slow machine
# cannot part them.
HOLD_TIME = """() => {
    const real = window.setTimeout, due = [];
    let now = 0;
    window.setTimeout = (act, delay = 0) => {
        if (delay < 100 || delay > 1200) return real(act, delay);
        due.push({act, at: now + delay});
    };
    window.pass = async time => {
        now += time;
        for (const each of due.splice(0)) each.at <= now ? each.act() : due.push(each);
        await new Promise(resolve => real(resolve));
    };
    window.pressed = [];
    const note = ({target}) => pressed.push(target.closest("a, button, label, summary")?.innerText);
    addEventListener("click", note, true);
    window.resume = () => {
        removeEventListener("click", note, true);
        window.setTimeout = real;
        return pass(1200);
    };
}"""
PLACES = """controls => controls.map(each => {
    const {x, y, width, height} = each.getBoundingClientRect();
    return [x, y, width, height];
})"""


@pytest.fixture
def seated(person, table):
    # A panel that slides in must not carry the shield away.
    return lambda who: person(reduced_motion="no-preference").resume(table, who)


def tap_thrice(person, table, control):
    """One tap, and more on that spot 100 and 400 ms later, when the first has done its work."""
    page, opens = person.page, control.evaluate("control => control.matches('a')")
    person.until("!document.querySelector('.shield')")
    control.click(trial=True)
    box = control.bounding_box()
    spot = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    page.evaluate(HOLD_TIME)
    if opens:
        page.touchscreen.tap(*spot)
        page.locator("dialog[open]").wait_for()
    else:
        with person.command():
            page.touchscreen.tap(*spot)
        person.panel_is_gone()
    version = table.view()["version"]
    for gap in (100, 300):
        page.evaluate("time => pass(time)", gap)
        page.touchscreen.tap(*spot)
    person.until("pressed.length === 3")
    assert page.evaluate("resume().then(() => pressed.slice(1))") == [None, None]
    assert (table.view()["version"], page.locator("dialog").is_visible()) == (version, opens)


def test_a_double_tap_draws_or_plays_one_card(seated, table):
    for card in ("5S", "6S"):
        table.do("gm", "move_card", card=card, to="JC")
    table.stack("2H", "3H", "4H")
    table.call()
    bruno = seated("JC")
    tap_thrice(bruno, table, bruno.page.locator("button.draw"))
    tap_thrice(bruno, table, bruno.page.locator("#hand button").first)
    assert table.view()["challenge"]["cards"] == ["2H", "5S"]


def test_a_double_tap_on_a_fold_presses_nothing_that_it_unfolds(seated, table):
    gm = seated("gm").tap("page.tools.harm")
    assert double_tap(gm, gm.page.locator("dialog summary")) == [None]
    assert gm.page.locator("dialog details[open] summary").inner_text() == "Face Fate…"


def double_tap(person, control):
    """Gives what the second tap pressed."""
    person.until("!document.querySelector('.shield')")
    control.click(trial=True)
    spot = centre(control)
    person.page.evaluate(HOLD_TIME)
    for _ in range(2):
        person.page.evaluate("pressed.length = 0")
        person.page.touchscreen.tap(*spot)
        person.until("pressed.length")
    return person.page.evaluate("resume().then(() => pressed)")


def test_a_double_tap_leaves_a_box_ticked_and_a_suit_open(seated, table):
    gm = seated("gm").tap("Bruno", ".who")
    assert double_tap(gm, gm.control("page.kind.reaction")) == [None]
    assert gm.page.locator("[name=reaction]").is_checked()
    table.do("gm", "end_mission", won=False)
    table.do("gm", "switch_deck", real=True)
    table.do("gm", "start_mission")
    table.call()
    bruno = seated("JC")
    assert double_tap(bruno, bruno.page.locator("label:has([name=picking])").first) == [None]
    assert bruno.page.locator("[name=picking]").first.is_checked()


def test_the_page_that_a_tap_leads_to_takes_no_second_tap(seated):
    gm = seated("gm")
    spot = centre(tab := gm.control("page.nav.crew"))
    gm.context.add_init_script(f"({HOLD_TIME})()")
    gm.tap(tab).page.touchscreen.tap(*spot)
    assert gm.until("pressed.length").page.evaluate("resume().then(() => pressed)") == [None]
    gm.until("!document.querySelector('.shield')")


def test_a_question_that_follows_a_draw_is_not_answered_by_the_same_finger(seated, table):
    table.do("gm", "set_ability", character="JC", ability="by-a-hair")
    table.stack("2H", "3H", "4H", "5H")
    table.call()
    for _ in range(3):
        table.do("JC", "draw")
    bruno = seated("JC")
    tap_thrice(bruno, table, bruno.page.locator("button.draw"))
    bruno.tap("ability.by-a-hair.use").sees("Success", ".verdict")


def test_a_double_tap_spends_one_use_and_tells_no_secret(seated, table):
    abilities = ("commanding-aura", "foresight")
    for id in abilities:
        table.do("gm", "set_ability", character="JC", ability=id)
    before, bruno = table.view()["sheets"]["JC"]["uses_left"], seated("JC")
    for id in abilities:
        if id == "foresight":
            bruno.catch_up(table.call("QH")["version"])
        tap_thrice(bruno, table, bruno.page.locator(f"#tray a[href*='{id}']"))
        tap_thrice(bruno, table, bruno.control(f"ability.{id}.use"))
        assert table.view()["sheets"]["JC"]["uses_left"][id] == before[id] - 1
    assert table.view("JC")["known_top"] and not table.view("QH")["known_top"]
    assert table.view()["challenge"]["cards"] == []


def test_a_double_tap_on_a_difficulty_draws_no_card(seated, table):
    gm = seated("gm").tap("Bruno", ".who").tap("Clubs", ".which")
    tap_thrice(gm, table, gm.page.locator(".difficulties [value='6']"))
    assert table.view()["challenge"]["cards"] == []


UNDER = """([x, y]) => document.elementsFromPoint(x, y).map(it => it.closest("form button"))
    .filter(Boolean).map(it => it.innerText)"""


def centre(control):
    box = control.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


@pytest.mark.parametrize("size", [(320, 568), (390, 760), (844, 340)])
def test_however_late_a_second_tap_comes_no_move_lies_under_it(person, table, size):
    size = dict(zip(("width", "height"), size, strict=True))
    table.do("gm", "move_card", card="9S", to="QH")
    gm, vivian = person(size=size).resume(table, "gm"), person(size=size).resume(table, "QH")
    gm.tap("Bruno", ".who").tap("Clubs", ".which")
    for who, selector in ((gm, ".difficulties [value='6']"), (vivian, "#turn a"), (gm, ".tools a")):
        control = who.catch_up(table.view()["version"]).page.locator(selector).first
        spot = centre(control)
        who.tap(control)
        assert who.page.evaluate(UNDER, spot) == [], selector


def test_an_answer_that_appears_unasked_cannot_be_pressed_at_once(person, table):
    gm = person(takes_breath=True).resume(table, "gm")
    gm.page.evaluate("""() => new MutationObserver(() => {
        const answer = document.querySelector("#prompt button");
        if (answer) window.atFirst ??= getComputedStyle(answer).pointerEvents;
    }).observe(document.body, {childList: true, subtree: true})""")
    gm.catch_up(table.do("JC", "tempt_fate")["version"])
    assert gm.page.evaluate("atFirst") == "none"
    gm.tap("option.agree")


def test_a_pause_does_not_move_the_hand(person, table):
    table.do("gm", "move_card", card="9S", to="JC")
    table.call()
    bruno = person(size={"width": 320, "height": 568}).resume(table, "JC")
    card = bruno.page.locator("#hand .card")
    before = card.bounding_box()
    bruno.catch_up(table.do("QH", "pause")["version"])
    assert card.bounding_box() == before


def test_draw_fold_and_the_tools_keep_their_places_from_the_call_to_the_last_card(person, table):
    table.do("gm", "set_ability", character="JC", ability="by-a-hair")
    table.do("gm", "move_card", card="9S", to="JC")
    table.stack("2H", "2C", "3H", "4H")
    gm, bruno = person().resume(table, "gm"), person().resume(table, "JC")
    tools = gm.page.locator(".tools .button").evaluate_all(PLACES)

    def places(version):
        controls = "#turn > a, .draw, .no-draw, .tools .button"
        return [
            it.catch_up(version).page.locator(controls).evaluate_all(PLACES) for it in (gm, bruno)
        ]

    first = places(table.call(difficulty=5)["version"])
    assert first[0][2:] == tools and [len(each) for each in first] == [9, 2]
    for _ in range(4):
        assert places(table.do("JC", "draw")["version"]) == first
    assert places(table.do("JC", "cheat", card="9S")["version"]) == first
    bruno.sees("ability.by-a-hair.use", "#prompt")


def test_an_offer_of_help_is_withdrawn_with_one_tap_but_not_by_the_one_that_made_it(person, table):
    table.call()
    vivian = person(takes_breath=True).resume(table, "QH")
    vivian.page.evaluate("document.documentElement.style.setProperty('--breath', '600s')")
    vivian.tap("page.help.open", "#turn").tap(vivian.front.locator(".offered button").first)
    withdraw = vivian.control("option.withdraw_help", "#turn")
    assert withdraw.evaluate("it => getComputedStyle(it).pointerEvents") == "none"
    withdraw.evaluate("it => it.getAnimations().forEach(each => each.finish())")
    tap_thrice(vivian, table, withdraw)
    vivian.control("page.help.open", "#turn")


@pytest.mark.parametrize("size", [(320, 568), (844, 340)])
def test_a_whisper_neither_moves_nor_uncovers_a_panels_button(seated, table, size):
    table.stack("2H")
    table.call()
    bruno = seated("JC").draw()
    page = bruno.page
    page.set_viewport_size(dict(zip(("width", "height"), size, strict=True)))
    buttons = bruno.tap("option.fold", "#turn").page.locator("#panel-body button")
    page.evaluate("Promise.all(panel.getAnimations().map(it => it.finished))")
    before = buttons.evaluate_all(PLACES)
    table.write("gm", "say", text="Do not stop now. " * 9, to=["JC"])
    bruno.sees("Do not stop", "#door").until("!document.querySelector('.shield')")
    assert buttons.evaluate_all(PLACES) == before
    assert bruno.out_of_sight({"#panel-body button": 1, "dialog .close": 1}) == []

    box = page.get_by_label("Close the whisper").bounding_box()
    page.evaluate(HOLD_TIME)
    for _ in range(2):
        page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    bruno.until("pressed.length === 2")
    assert page.locator(".whispered").is_hidden() and page.locator(".shield").count() == 1


def with_all_the_time_to_look(someone, buttons):
    """They have been seen, and whatever has to be seen anew will wait for long."""
    someone.page.evaluate("document.documentElement.style.setProperty('--breath', '600s')")
    buttons.evaluate_all("all => all.flatMap(it => it.getAnimations()).forEach(it => it.finish())")
    expect(buttons.last).to_have_css("pointer-events", "auto")


def test_an_answer_that_anothers_answer_has_moved_waits_to_be_seen(person, site):
    with client(site.url) as http:
        table = in_the_last_scene(http, real=False)
        harmed, *others = list(table.view()["sheets"])[:3]
        for face in others:
            table.do("gm", "set_ability", character=face, ability="in-your-place")
        table.do("gm", "deal_harm", characters=[harmed], suit="clubs")
        # It has room for them all. A smaller phone shows only the one who is picked.
        gm = person(size={"width": 390, "height": 844}).resume(table, "gm").painted()
        rows = gm.page.locator("#prompt .answers")
        expect(rows.last).to_be_visible()
        count = rows.count()
        last = rows.last.locator("button").first.get_attribute("formaction")[-2:]
        with_all_the_time_to_look(gm, rows.locator("button"))
        table.do(last, "answer", choice="pass")
        expect(rows).to_have_count(count - 1)
        expect(rows.last.locator("button").last).to_have_css("pointer-events", "none")


def test_a_clock_in_anothers_place_waits_to_be_seen_but_not_one_that_is_ticked(person, site):
    with client(site.url) as http:
        table = in_the_last_scene(http, real=False)
        ids = [table.write("gm", "add_clock", name=f"Gate {n}", size=4) for n in range(6)]
        gm = person().resume(table, "gm")
        gm.tap(gm.page.locator(".aim .whole"))
        gm.until("!panel.getAnimations().length")
        clocks = gm.page.locator("#panel button.clock")
        with_all_the_time_to_look(gm, clocks)
        table.write("gm", "edit_clock", clock=ids[-2], filled=1)
        gm.sees("1/4", "#panel")
        expect(clocks.nth(6)).to_have_css("pointer-events", "auto")
        table.write("gm", "remove_clock", clock=ids[-1])
        expect(clocks).to_have_count(7)
        expect(clocks.last).to_have_css("pointer-events", "none")
