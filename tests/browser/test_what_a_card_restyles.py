"""One `:has()` on the body or on `main` makes Chromium restyle the whole page for every card."""

import json

import pytest

TIMELINE = ["devtools.timeline"]
A_FRAME = "new Promise(done => requestAnimationFrame(() => setTimeout(done)))"
COUNT_BESIDE_THE_CARD = """new MutationObserver((_, observer) => {
    observer.disconnect();
    window.count = piles.querySelector("b").textContent;
}).observe(felt, {childList: true, subtree: true})"""


@pytest.mark.parametrize("who", ["JC", "QH", "gm"])
def test_a_card_restyles_only_what_it_changes(browser, person, meridian, who):
    meridian.stack("2H", "3H")
    meridian.call(difficulty=6)
    meridian.do("JC", "draw")
    seat = person().resume(meridian, who)
    seat.page.evaluate(A_FRAME)

    browser.start_tracing(page=seat.page, categories=TIMELINE)
    seat.catch_up(meridian.do("JC", "draw")["version"]).page.evaluate(A_FRAME)
    events = json.loads(browser.stop_tracing())["traceEvents"]

    passes = [each for each in events if each["name"] == "UpdateLayoutTree"]
    assert seat.cards_on_table() == ["2H", "3H"]
    assert 0 < sum(each["args"].get("elementCount", 0) for each in passes) < 100


def test_one_more_card_comes_first_and_the_counts_follow(person, table):
    table.stack("2H", "3H", "4H")
    table.call(difficulty=6)
    table.do("JC", "draw")
    seat, before = person().resume(table, "QH"), table.view()["deck_size"]
    seat.page.evaluate(COUNT_BESIDE_THE_CARD)
    table.do("JC", "draw")
    seat.catch_up(table.do("JC", "draw")["version"])
    assert seat.page.evaluate("count") == str(before)
    assert seat.page.locator("#piles b").first.inner_text() == str(before - 2)
    assert seat.cards_on_table() == ["2H", "3H", "4H"]
