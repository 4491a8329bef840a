"""Dealing a mission on a small phone."""

from playwright.sync_api import expect

SMALL = {"width": 320, "height": 568}


def test_a_mission_is_dealt_redealt_and_started_and_a_complication_follows(person, table):
    table.do("gm", "end_mission", won=False)
    gm = person("it", size=SMALL).sit(table, "gm")
    gm.tap("page.mission.start").control("dealing.deal").click()
    first = gm.page.locator(".dealt h3").first
    expect(gm.page.get_by_text(gm.text("dealing.look"))).to_be_visible()
    expect(first).to_be_hidden()
    gm.page.get_by_text(gm.text("dealing.look")).click()
    was = first.inner_text()
    gm.control("dealing.redeal").click()
    expect(first).not_to_have_text(was)
    name = first.inner_text()
    gm.tap("page.mission.go").sees(name, "#cues")
    table.stack("2C", "3C")
    table.do("gm", "call_challenge", character="JC", suit="clubs", difficulty=1)
    while (view := table.view("JC"))["challenge"]:
        moves = [each["command"] for each in view["options"]]
        assert table.send(
            "JC", next(it for it in moves if it["type"] in ("draw", "answer"))
        ).is_success
    gm.control("dealing.complication.title").wait_for()
    gm.control("dealing.complication.title").click()
    text = gm.page.locator(".complication").inner_text()
    gm.tap("writing.cue.read_out").sees(text, "#log")
