"""Back, other people's moves and a tab in the background cost nobody their place."""

from playwright.sync_api import expect

HIDE = """hidden => {
    Object.defineProperty(document, "hidden", {value: hidden, configurable: true});
    document.dispatchEvent(new Event("visibilitychange"));
}"""


def test_back_closes_a_panel_and_no_other_way_of_closing_leaves_an_entry(person, table):
    table.call()
    bruno = person().sit(table, "JC").tap("page.nav.crew").tap("page.nav.play")
    page, menu = bruno.page, bruno.page.get_by_label("Menu")
    devtools, address = bruno.context.new_cdp_session(page), page.url

    def entries_behind():
        return devtools.send("Page.getNavigationHistory")["currentIndex"]

    before = entries_behind()
    page.evaluate("window.stayed = true")
    ways = {
        "Back": lambda: page.go_back(),
        "its button": bruno.close_panel,
        "Escape": lambda: page.keyboard.press("Escape"),
        "a tap beside it": lambda: page.touchscreen.tap(5, 5),
        "a command": lambda: bruno.tap("page.decline.challenge"),
    }
    for way, close in ways.items():
        bruno.tap("page.decline.challenge")
        close()
        bruno.panel_is_gone()
        assert (entries_behind(), page.url, page.evaluate("stayed")) == (before, address, True), way

    bruno.tap(menu)
    with page.expect_event("domcontentloaded"):
        page.locator("[name=lang][value=it]").click()
    page.go_back()
    assert page.url.endswith("/crew")


def test_a_plan_being_typed_survives_an_offer_of_help(person, table):
    table.call()
    vivian = person().sit(table, "QH").tap("page.prepare.title")
    plan = vivian.page.locator("[name=plan]")
    plan.press_sequentially("I catch")
    table.do("KS", "offer_help", suit="spades")
    vivian.sees("page.choices.help_under_way", "dialog", name="Silas Okoye")
    vivian.page.keyboard.type(" him")
    table.do("JC", "answer", choice="decline_help")
    vivian.control("option.prepare.failure")
    expect(plan).to_have_value("I catch him")
    vivian.tap("option.prepare.failure").sees("I catch him", "#log")


def test_a_hidden_tab_says_when_the_table_waits_and_the_phone_buzzes(person, table):
    bruno = person()
    bruno.page.add_init_script("window.buzzes = 0; navigator.vibrate = () => ++buzzes")
    page = bruno.sit(table, "JC").page
    title = page.title()
    page.locator("h1").tap()
    page.evaluate(HIDE, True)

    bruno.catch_up(table.call("QH")["version"])
    assert (page.title(), page.evaluate("buzzes")) == (title, 0)
    table.do("gm", "cancel")
    table.stack("2H")
    table.call()
    bruno.catch_up(table.do("JC", "draw")["version"])
    assert bruno.text("page.dock.your_move") in page.title()
    assert page.evaluate("buzzes") == 1
    page.evaluate(HIDE, False)
    assert page.title() == title


def test_a_challenge_is_one_entry_that_opens_to_its_cards_and_stays_open(person, table):
    table.stack("2H", "3C", "4C")
    table.call()
    table.do("JC", "draw")
    vivian = person().sit(table, "QH")
    entry = vivian.page.locator("#log details")
    cards = entry.locator(".played .card:visible")
    vivian.tap(entry.locator("summary"))
    table.do("JC", "draw")
    table.do("JC", "draw")
    vivian.catch_up(table.do("KS", "add_note", text="Well done")["version"])
    expect(entry).to_have_count(1)
    expect(entry.locator("summary")).to_contain_text("Success")
    expect(cards).to_have_count(3)
