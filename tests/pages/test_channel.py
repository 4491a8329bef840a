"""A page's socket and its polls, on a real server."""

import json

import pytest
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from tests.support.api import receive

DRAW = [["command", '{"type":"draw"}']]


def page_socket(table, who, query="page=play", **options):
    url = str(table.http.base_url).rstrip("/").replace("http", "ws", 1)
    cookie = {"cookie": f"thdaw_seat_{table.id}={table.tokens[who]}"}
    return connect(
        f"{url}/t/{table.id}/live?{query}", additional_headers=cookie, proxy=None, **options
    )


def answered(socket, message):
    socket.send(message if isinstance(message, str) else json.dumps(message))
    return receive(socket, "page", lambda each: "answer" in each)


def test_a_command_is_answered_inside_the_update_that_shows_it(demo):
    demo.stack("2H")
    demo.call()
    with page_socket(demo, "JC") as socket:
        receive(socket, "page")
        update = answered(socket, {"id": "one", "fields": DRAW})
    assert update["answer"] == {"id": "one", "ok": True}
    assert 'id="card-2H"' in update["fragments"]["felt"]
    assert not update["fragments"].keys() & {"bar", "log", "seats"}
    assert demo.id not in json.dumps(update)


def test_a_command_counts_once_when_it_is_sent_again_by_post(demo):
    demo.call()
    with page_socket(demo, "JC") as socket:
        answered(socket, {"id": "one", "fields": DRAW})
    before = demo.view()["version"]
    headers = {"cookie": f"thdaw_seat_{demo.id}={demo.tokens['JC']}", "x-thdaw": "1"}
    again = demo.http.post(f"/t/{demo.id}/do", data=dict(DRAW) | {"id": "one"}, headers=headers)
    assert again.json() == {"version": before}


@pytest.mark.parametrize(
    ("who", "message", "reason"),
    [
        ("JC", {"id": "a", "fields": [*DRAW, ["step", "1"]]}, "moved on"),
        ("QH", {"id": "a", "fields": DRAW}, "Bruno Vale"),
        ("QH", {"id": "a", "fields": DRAW, "as": "JC"}, "Only the GM"),
        ("gm", {"id": "a", "fields": DRAW, "as": "Bruno"}, "Bruno"),
        ("JC", {"id": "a", "fields": [["x", ""]] * 1001}, "1000 fields"),
        ("JC", {"id": 1, "fields": DRAW}, "JSON"),
        ("JC", "[" * 5000, "JSON"),
    ],
)
def test_a_bad_message_is_refused_in_words_and_the_socket_goes_on(demo, who, message, reason):
    before = demo.call()["version"]
    with page_socket(demo, who) as socket:
        answer = answered(socket, message)["answer"]
        assert not answer["ok"] and reason in answer["message"]
        assert demo.view()["version"] == before
        assert answered(socket, {"id": "b", "fields": [["type", "pause"]]})["answer"]["ok"]


def test_two_edits_of_a_sheets_text_are_merged(demo):
    demo.do("QH", "edit_campaign", notes="Cash: 10\nRope")
    fields = {"type": "edit_campaign", "was-notes": "Cash: 100\nRope", "notes": "Cash: 100\nLamp"}
    with page_socket(demo, "JC") as socket:
        answer = answered(socket, {"id": "a", "fields": [*fields.items()]})["answer"]
    assert answer["saved"]["notes"] == demo.view()["campaign"]["notes"] == "Cash: 10\nLamp"


@pytest.mark.parametrize("more", [{}, {"was-text": "An edit"}])
def test_the_gm_cannot_try_a_card_of_a_secret_hand_unseen(demo, more):
    demo.do("gm", "change_setting", setting="hands", value="secret")
    demo.do("gm", "move_card", card="2C", to="JC")
    demo.call()
    with page_socket(demo, "gm") as socket:
        fields = {"type": "cheat", "card": "3C", **more}
        tried = answered(socket, {"id": "a", "fields": [*fields.items()], "as": "JC"})
    assert not tried["answer"]["ok"]
    assert demo.get("QH", "/story")["lines"][-1]["code"] == "story.looked"


def test_another_site_cannot_open_a_seats_socket(demo):
    with pytest.raises(InvalidStatus):
        page_socket(demo, "gm", origin="http://elsewhere.test")


def test_a_poll_adds_to_the_log_what_came_since_its_stamp(demo):
    since = demo.do("QH", "add_note", text="First")["version"]
    demo.do("QH", "add_note", text="Second")
    headers = {"cookie": f"thdaw_seat_{demo.id}={demo.tokens['JC']}"}
    update = demo.http.get(f"/t/{demo.id}/poll?page=play&since={since}.0", headers=headers).json()
    (entry,) = update["entries"]
    assert "Second" in entry and "log" not in update["fragments"]


def test_a_page_of_the_first_release_gets_the_answers_that_make_it_reload(demo):
    query = "page=play&lang=en&since=12.0"
    with pytest.raises(InvalidStatus):
        page_socket(demo, "JC", query)
    headers = {"cookie": f"thdaw_seat_{demo.id}={demo.tokens['JC']}", "x-thdaw": "1"}
    answer = demo.http.get(f"/t/{demo.id}/poll?{query}&now=1", headers=headers)
    assert (answer.status_code, answer.json()["code"]) == (404, "outdated")
