"""Ending the evening, through the pages' own routes."""

import re
from html import unescape

import pytest

from tests.support.api import Table, client
from tests.support.server import Server


def get(table, who, address):
    headers = {"x-thdaw": "1", "cookie": f"thdaw_seat_{table.id}={table.tokens[who]}"}
    return table.http.get(f"/t/{table.id}/{address}", headers=headers)


def to_copy(table, who="gm", address="panel/evening"):
    found = re.search("readonly>\n(.*?)</textarea>", get(table, who, address).text, re.DOTALL)
    return found and unescape(found[1])


def test_it_gives_plain_text_for_the_chat(demo):
    demo.call()
    demo.do("gm", "set_outcome", outcome="success")
    assert to_copy(demo) is None
    demo.write("gm", "end_evening", text="We got **in** & out.", cliffhanger="Who *rang*?")
    assert to_copy(demo) == to_copy(demo, "QH", "recap")
    assert to_copy(demo).split("\n") == [
        *("Test · Game session 1", "", "We got in & out.", ""),
        "• Challenges won: 1 of 1.",
        "• “The Second Set of Books”: the mission is left unfinished.",
        *("", "Next time: Who rang?"),
    ]


def test_only_the_gm_ends_it_and_only_once_it_has_begun(demo, http):
    def sent(table, who):
        headers = {"x-thdaw": "1", "cookie": f"thdaw_seat_{table.id}={table.tokens[who]}"}
        return http.post(f"/t/{table.id}/do", data={"type": "end_evening"}, headers=headers)

    assert get(demo, "QH", "panel/evening").status_code == sent(demo, "QH").status_code == 403
    new = Table(http, http.post("/api/tables", json={"name": "New"}).json())
    assert "No game session has begun" in sent(new, "gm").text


def test_ending_again_mends_the_one_ending_however_much_was_said_since(database, tmp_path):
    with Server(tmp_path, "--database", database) as server, client(server.url) as http:
        table = Table.demo(http)
        ending = table.write("gm", "end_evening", text="First.", cliffhanger="Who?")
        for restarts in (False, True):
            for number in range(55):
                table.say("QH", f"Chat {number}")
            if restarts:
                server.restart()
            assert table.write("gm", "end_evening", text=f"Mended {restarts}.") == ending
        assert table.journal("QH", q="who") == ["Mended True."]
        assert "Mended True." in get(table, "QH", "recap").text
        table.write("gm", "strike_entry", entry=ending)
        assert "Mended" not in get(table, "QH", "recap").text and to_copy(table) is None
        table.do("gm", "start_session")
        assert table.write("gm", "end_evening") != ending


@pytest.mark.parametrize("who", ["gm", "QH"])
def test_last_time_quotes_no_whisper_and_nothing_struck(demo, who):
    demo.say("JC", "Aloud.")
    demo.write("gm", "strike_entry", entry=demo.say("JC", "owl"))
    demo.say("gm", "owl", to=["QH"])
    demo.do("gm", "start_session")
    recap = get(demo, who, "recap").text
    assert "Aloud." in recap and "owl" not in recap


def test_an_ending_travels_with_its_campaign(demo, http):
    demo.write("gm", "end_evening", text="We got in.")
    for number in range(55):
        demo.say("QH", f"Chat {number}")
    file = demo.request("gm", "GET", "/export").content
    made = http.post("/api/tables/import", content=file)
    assert made.is_success, made.text
    assert "We got in." in to_copy(Table(http, made.json()))


def test_the_recap_ends_with_the_campaign_s_open_clock_and_no_other(demo):
    for name, more in (("Tide", {}), ("owl", {"secret": "1"}), ("owl", {"mission": "KD"})):
        clock = demo.write("gm", "add_clock", name=name, **more)
        demo.write("gm", "edit_clock", clock=clock, filled=3)
    demo.write("gm", "add_clock", name="owl")
    demo.call()
    demo.do("gm", "set_outcome", outcome="success")
    demo.write("gm", "end_evening")
    recap = to_copy(demo)
    assert recap == to_copy(demo, "QH", "recap") and "owl" not in recap
    assert recap.endswith("• The clock “Tide” now stands at 3 of 4.")


def test_the_recap_has_the_clock_of_a_mission_that_is_left_unfinished(demo):
    demo.do("gm", "end_mission", won=False)
    demo.do("gm", "start_mission", target=0)
    demo.write(
        "gm", "edit_clock", clock=demo.write("gm", "add_clock", name="Tide", mission="JD"), filled=3
    )
    demo.write("gm", "end_evening")
    assert to_copy(demo).endswith("• The clock “Tide” now stands at 3 of 4.")


def test_the_table_s_last_time_has_the_last_words_as_the_chat_s_does(demo):
    demo.say("JC", "I drop the tray.")
    demo.write("gm", "end_evening")
    demo.do("gm", "start_session")
    assert "I drop the tray." in to_copy(demo, "QH", "recap")
    assert "I drop the tray." in get(demo, "QH", "recap?opening").text
