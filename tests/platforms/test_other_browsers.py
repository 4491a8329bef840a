"""A phone's share of a game, in Firefox and in Safari's engine."""

import pytest
from selenium.webdriver import Keys

from tests.support.api import Table, client
from tests.support.browser import PHONE, SERVER_SETTINGS, SMALL_TEXT
from tests.support.other_browsers import Phone, firefox, webkit
from tests.support.server import Server

NOTES = "textarea[name=notes]"


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("site"), env=SERVER_SETTINGS) as running:
        yield running


@pytest.fixture(scope="module", params=[firefox, webkit])
def driver(request, tmp_path_factory):
    with request.param(tmp_path_factory.mktemp("home")) as running:
        yield running


@pytest.fixture
def phone(driver, site):
    """A script error or a policy violation fails the test."""
    opened = Phone(driver, site).open("/")
    opened.evaluate("sessionStorage.clear()")
    opened.until(lambda: opened.evaluate("{width: innerWidth, height: innerHeight}") == PHONE)
    opened.until(lambda: opened.evaluate("document.hasFocus()"), "the window has no focus")
    yield opened
    assert opened.errors == ""


@pytest.fixture
def table(site):
    with client(site.url) as http:
        made = Table.demo(http)
        made.do("gm", "edit_campaign", origin="", notes="")
        yield made


def type_a_note(phone, table, text):
    phone.sit(table, "JC").tap("nav a", "page.nav.campaign").connected("campaign")
    phone.tap(NOTES).find(NOTES).send_keys(text.replace("\n", Keys.ENTER))


def is_saved(phone, table, text):
    return phone.until(lambda: table.view()["campaign"]["notes"] == text, "the note is not saved")


def test_a_challenge_is_called_drawn_and_folded(phone, table):
    table.do("gm", "move_card", card="7H", to="JC")
    table.stack("10H", "QC")
    phone.sit(table, "gm").tap(".call .who label:has([value*=JC])")
    phone.tap(".call .which label:has([value^='suit=spades'])")
    assert phone.out_of_sight({".difficulties button": 8, ".tools .button": 7}) == []
    phone.tap(".call [name=difficulty][value='2']").find("button.draw")

    phone.sit(table, "JC")
    for card in ("10H", "QC"):
        phone.tap("button.draw").find(f"#card-{card}")
    turn = {".pile": 3, ".gauge": 2, "[id^=card-]": 2, ".hand > *": 1, "#turn > *": 2}
    assert phone.out_of_sight(turn) == []

    phone.tap("#turn a", "option.fold").find("dialog[open] .risks")
    assert phone.out_of_sight({"dialog form button": 1, "dialog [data-close]": 1}) == []
    phone.driver.back()
    phone.until(lambda: not phone.evaluate("document.querySelector('dialog').open"))
    phone.tap("#turn a", "option.fold").tap("dialog button", "page.fold.confirm")
    phone.find(".verdict", "term.outcome.folded")
    phone.find("#card-10H .die")
    assert {"10H", "QC"} <= set(table.view()["discard"] + table.view()["lost"])

    table.call("QH")
    phone.find(".heading", "Vivian Marsh")


@pytest.mark.parametrize("sentences", [1, 60])
def test_the_words_that_open_a_campaign_fade_only_if_they_go_on(phone, table, sentences):
    table.do("gm", "edit_campaign", setting="It rains on the bay. " * sentences)
    phone.sit(table, "JC").find(".still .texts", "It rains")
    fades = "getComputedStyle(document.querySelector('.still .texts')).maskImage !== 'none'"
    can_fade = phone.evaluate("CSS.supports('animation-timeline: scroll()')")
    phone.until(lambda: phone.evaluate(fades) == (can_fade and sentences > 1))


def test_a_note_is_saved_on_leaving_its_field(phone, table):
    note = "Niccolò has the key.\nAsk at the laundry"
    type_a_note(phone, table, note)
    table.do("QH", "edit_campaign", limits="No spiders")
    limits = phone.find("textarea[name=limits]")
    phone.until(lambda: limits.get_property("value") == "No spiders")
    # To whatever has the focus, which that update must not have moved.
    phone.driver.switch_to.active_element.send_keys(", at dawn.")
    phone.tap("#about h2")
    assert is_saved(phone, table, note + ", at dawn.")


def test_a_note_is_saved_on_going_back_and_both_pages_are_still_live(phone, table):
    type_a_note(phone, table, "Do not trust Rusk")
    phone.driver.back()
    assert is_saved(phone, table, "Do not trust Rusk")
    table.stack("2H")
    table.call()
    phone.connected().tap("button.draw").find("#card-2H")

    table.do("QH", "edit_campaign", notes="Do not trust Rusk\nOr Odette")
    phone.driver.forward()
    notes = phone.connected("campaign").find(NOTES)
    phone.until(lambda: notes.get_property("value") == "Do not trust Rusk\nOr Odette")


def test_no_page_is_wider_than_the_phone_or_has_a_field_that_it_would_zoom_in_on(phone, table):
    phone.sit(table, "gm")
    at_the_table = ("campaign", "story", "deck", "manage", "create", "sheet?face=JC")
    for page in ("/", "/new", "/rules", *(f"/t/{table.id}/{each}" for each in at_the_table)):
        phone.open(page)
        assert phone.evaluate("document.documentElement.scrollWidth") <= PHONE["width"], page
        assert phone.evaluate(f"({SMALL_TEXT})()") == [], page
