"""One `:has()` on the body or on `main` makes Chromium restyle the whole page for every card."""

import json

import pytest

TIMELINE = ["devtools.timeline"]
A_FRAME = "new Promise(done => requestAnimationFrame(() => setTimeout(done)))"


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
