"""Accessibility and layout: every page and panel, by eye, by keyboard and by screen reader."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.support.browser import DESKTOP, SMALL_TEXT
from thdaw.hosting.secret import host_secret

LONG = "Precipitevolissimevolmente" * 4
TOO_WIDE = """() => [...document.querySelectorAll("html, #scroller, #dock, dialog")]
    .filter(box => box.scrollWidth > box.clientWidth).map(box => box.id || "page")"""
PANELS = (
    *("menu", "keys", "print", "tempt", "advance?face=JC", "assumptions", "approaches?target=0"),
    *("claim?card=2D", "harm", "undo", "adjust", "cards", "start", "end", "epilogue"),
    *("offer?topic=character&who=KS", "offer?topic=false-bottom&who=KS"),
)


def every_screen(person, table):
    """Yields each person as they come to something new to look at."""
    gm, player, guest = (person("it") for _ in range(3))
    for path in ("/", "/new", "/rules", "/t/nothing", f"/t/{table.id}/enter#wrong"):
        yield guest.open(path)
    guest.open(f"/t/{table.id}/enter#{table.link('invitation')}").control(
        "page.enter.sit"
    ).wait_for()
    yield guest
    yield guest.fill("page.enter.name", LONG).tap("page.enter.sit")
    yield guest.tap("page.dock.create").tap(guest.page.locator("[value=KC]"))

    asker = person("it").open(f"/t/{table.id}/enter#{table.tokens['invitation']}")
    yield asker.tap("Vivian").sees("page.enter.waiting")
    yield gm.sit(table, "gm").sees("page.yes", "#door").tap("page.link.invite")
    gm.tap("page.no", "#door").close_panel()
    yield asker.sees("page.enter.not_let_in")
    yield asker.open(f"/host/enter#{host_secret(asker.server.data)}").sees("host.open_as_gm")
    (asker.server.data / "backups").mkdir(exist_ok=True)
    copy = asker.download("host.backups.download").read_bytes()
    (asker.server.data / "backups" / "downloaded.sqlite3").write_bytes(copy)
    yield asker.tap("host.restore.title").sees("host.restore.do")

    table.do("gm", "edit_character", character="JC", name=LONG, concept=LONG)
    table.do("gm", "edit_campaign", name=LONG, compromised=False)
    table.do("gm", "set_ability", character="KS", ability="false-bottom")
    table.do("KS", "use_ability", ability="false-bottom", text=LONG)
    table.do("gm", "move_card", card="7C", to="JC")
    table.stack("2H", "AD", "QS", "3C", "4S")
    yield gm.sit(table, "gm").tap("Vivian", ".who").tap("Fiori", ".call").tap("page.call.more")
    table.call(difficulty=6)
    yield player.sit(table, "QH")
    yield player.tap("page.help.open").tap("page.odds.all")
    yield player.close_panel().tap("page.prepare.title")
    player.close_panel()
    for _ in range(5):
        table.do("JC", "draw")
    yield player.sit(table, "JC").tap("option.fold")
    for panel in (
        *(f"panel/{name}" for name in PANELS),
        "recap",
        "panel/evening",
        "links/screen",
        "../../rules/fold",
    ):
        gm.page.evaluate(OPEN_PANEL, f"/t/{table.id}/{panel}")
        gm.page.locator("dialog[open] #panel-title").wait_for()
        yield gm
        gm.page.keyboard.press("Escape")
        gm.panel_is_gone()
    yield player.tap("page.fold.confirm")
    table.do("gm", "edit_campaign", compromised=True)
    table.do("gm", "deal_harm", characters=["KS"])
    for page in ("crew", "sheet?face=JC", "campaign", "story", "history", "deck", "manage"):
        yield gm.visit(page)
    gm.visit("forecast").tap("page.forecast.more").fill("page.forecast.runs", "5").tap(
        "page.forecast.run"
    )
    yield gm.sees("page.forecast.result")
    for page in ("sheet?face=KS", "campaign"):
        yield player.visit(page)
    table.do("gm", "end_mission", won=True)
    table.do("gm", "switch_deck", real=True)
    table.call()
    yield player.visit()
    table.link("screen")
    table.do("gm", "show_join_code", shown=True)
    table.do("JC", "pause")
    yield guest.sit(table, "screen")


OPEN_PANEL = """url => {
    const link = Object.assign(document.createElement("a"), {href: url});
    link.dataset.panel = "";
    document.body.append(link);
    link.click();
    link.remove();
}"""


AXE_RUNS = {
    # By default it also parses the styles anew on each run, for a rule that is switched off.
    "light": {"rules": {"target-size": {"enabled": True}}, "preload": {"assets": ["media"]}},
    # A theme changes nothing but colours.
    "dark": {"runOnly": ["color-contrast", "link-in-text-block"]},
}
VIOLATIONS = """async options => {
    const {violations} = await axe.run({...options, resultTypes: ["violations"]});
    return violations.map(each => [each.id, each.nodes[0].html.slice(0, 150)]);
}"""


def test_no_screen_has_an_axe_violation_or_scrolls_sideways_in_italian(person, table):
    axe, faults = Axe().axe_script, []
    for someone in every_screen(person, table):
        page = someone.page
        where = (page.url.partition(table.id)[2], page.locator("#panel-title").all_inner_texts())
        if not page.evaluate("'axe' in window"):
            page.evaluate(axe)
        for theme, options in AXE_RUNS.items():
            page.emulate_media(color_scheme=theme)
            faults += [(where, theme, *each) for each in page.evaluate(VIOLATIONS, options)]
        faults += [(where, "too wide", box) for box in page.evaluate(TOO_WIDE)]
        faults += [(where, "small text", field) for field in page.evaluate(SMALL_TEXT)]
    assert faults == []


def press(person, *keys):
    for key in keys:
        person.page.keyboard.press(key)


def tab_to(person, text):
    for _ in range(60):
        if text in person.page.evaluate(
            "document.activeElement.matches('a, button') ? document.activeElement.innerText : ''"
        ):
            return press(person, "Enter")
        press(person, "Tab")
    pytest.fail(f"Tab never reaches {text}")


def test_a_whole_mission_by_keyboard_is_announced_and_needs_no_scrolling(person, table):
    table.do("gm", "end_mission", won=False)
    table.do("gm", "set_ability", character="JC", ability="many-talents")
    gm = person(size=DESKTOP).sit(table, "gm")
    tab_to(gm, "Start a mission")
    gm.sees("page.mission.go", "dialog")
    tab_to(gm, "Shuffle and start")
    gm.sees("page.call.title")
    expect(gm.page.locator("dialog")).to_be_hidden()

    cards = ("2H", "3C", "4H", "5C", "6H", "7C", "8H", "9C", "10C")
    table.stack(*cards)
    table.do("gm", "move_card", card="AS", to="JC")
    press(gm, "1", "q", "8")
    for card in cards:
        gm.sees("Draw", "#dock")
        overflow = "boxes => boxes.filter(box => box.scrollHeight > box.clientHeight + 1).length"
        assert gm.page.locator("html, .baize, #prompt, #dock").evaluate_all(overflow) == 0, card
        press(gm, "d")
        expect(gm.page.locator(f"#card-{card}")).to_be_visible()
    gm.sees("Bruno Vale draws 10 of clubs: a hit.", "#news")
    press(gm, "f")
    gm.sees("page.fold.confirm", "dialog")
    press(gm, "f")
    gm.sees("Bruno Vale Folds.", "#log").sees("The die shows", "#news").sees(
        "Bruno Vale Folds", "#news"
    )
    press(gm, "m")
    gm.sees("page.mission.we_won", "dialog")
    tab_to(gm, "Mission won")
    gm.sees("Mission 2 is won.", "#news")


@pytest.mark.parametrize(("wish", "moves"), [("reduce", False), ("no-preference", True)])
def test_cards_move_unless_motion_is_reduced(person, table, wish, moves):
    table.stack("2H")
    table.call()
    bruno = person(reduced_motion=wish).sit(table, "JC").draw()
    name = bruno.page.locator("#card-2H").evaluate("card => getComputedStyle(card).animationName")
    assert (name != "none") == moves


def test_sound_plays_only_once_it_is_asked_for(person, table):
    bruno = person()
    count = "window.notes = 0; AudioScheduledSourceNode.prototype.stop = () => notes++"
    bruno.page.add_init_script(count)
    table.call()
    bruno.sit(table, "JC").tap("page.decline.challenge").tap("page.decline.challenge")
    assert bruno.page.evaluate("notes") == 0
    bruno.tap(bruno.page.get_by_label("Menu")).page.locator("[name=sound][value=on]").check()
    before = bruno.close_panel().page.evaluate("notes")
    table.call()
    assert bruno.sees("Draw", "#dock").page.evaluate("notes") > before
