"""Getting back into a seat, and the links that belong to the table."""

import pytest

from tests.support.api import refusal

ATTEMPT = "a-long-random-secret"


@pytest.fixture
def door(demo):
    demo.link("invitation")
    return demo


def ask(table, **body):
    answer = table.request("invitation", "POST", "/requests", json=body)
    assert answer.status_code == 201, answer.text
    table.tokens["asker"] = answer.json()["token"]
    return answer.json()


def answer(table, made, who="gm", **body):
    return table.request(who, "POST", f"/requests/{made['request']}", json=body)


def opens(table, who):
    return table.request(who, "GET", "/view").status_code == 200


def test_an_approved_request_opens_the_same_seat_and_ends_no_other_device(door):
    door.do("gm", "move_card", card="7H", to="QH")
    made = ask(door, character="QH")
    assert refusal(door.request("asker", "GET", "/view")) == (401, "request_pending")
    (shown,) = door.get("gm", "/requests")["requests"]
    assert (shown["word"], shown["seat"]) == (made["word"], door.seats["QH"])
    assert answer(door, made, approve=True).status_code == 200
    view = door.view("asker")
    assert (view["you"], view["sheets"]["QH"]["hand"]) == (door.view("QH")["you"], ["7H"])
    assert door.view("JC")["story"][-1]["code"] == "story.link.device"
    assert door.get("gm", "/requests") == {"requests": []}


def test_replacing_a_seats_token_ends_all_its_devices(door):
    answer(door, ask(door, seat=door.seats["QH"]), approve=True)
    door.request("gm", "POST", f"/seats/{door.seats['QH']}/token")
    assert not opens(door, "asker") and not opens(door, "QH")


def test_a_refused_request_opens_nothing_and_cannot_be_approved_later(door):
    made = ask(door, character="QH")
    answer(door, made, approve=False)
    assert refusal(answer(door, made, approve=True)) == (404, "request_gone")
    assert refusal(door.request("asker", "GET", "/view")) == (401, "bad_token")


def test_only_the_gm_answers_or_lists_and_only_the_invitation_asks(door):
    door.link("screen")
    made = ask(door, character="QH")
    for who in ("QH", "JC", "screen", "invitation", "asker"):
        assert answer(door, made, who, approve=True).status_code in (401, 403)
        assert door.request(who, "GET", "/requests").status_code in (401, 403)
    for who in ("JC", "screen", "asker"):
        again = door.request(who, "POST", "/requests", json={"character": "QH"})
        assert again.status_code in (401, 403)
    assert not opens(door, "asker")


def test_the_gms_seat_cannot_be_had_by_any_way_round(door):
    gm = door.view()["you"]["seat"]
    direct = door.request("invitation", "POST", "/requests", json={"seat": gm})
    assert refusal(direct) == (403, "gm_seat_requested")
    made = ask(door, character="QH")
    assert refusal(answer(door, made, approve=True, seat=gm)) == (403, "gm_seat_requested")
    door.do("gm", "hand_over", seat=door.seats["QH"])
    assert refusal(answer(door, made, "QH", approve=True)) == (404, "request_gone")
    by_face = door.request("invitation", "POST", "/requests", json={"character": "QH"})
    assert refusal(by_face) == (403, "gm_seat_requested")


@pytest.mark.parametrize(
    ("body", "refused"),
    [
        ({}, (422, "seat_or_character")),
        ({"seat": "nobody"}, (404, "no_seat")),
        ({"character": "KC"}, (409, "no_such_character")),
        ({"character": "QH", "id": "1"}, (422, "attempt_id")),
    ],
)
def test_a_bad_request_is_refused_by_name(door, body, refused):
    assert refusal(door.request("invitation", "POST", "/requests", json=body)) == refused


def test_requests_are_bounded_have_different_words_and_end_with_the_invitation(door):
    made = [ask(door, character="QH") for _ in range(20)]
    assert len({each["word"] for each in made}) == 20
    more = door.request("invitation", "POST", "/requests", json={"character": "QH"})
    assert refusal(more) == (409, "too_many_requests")
    door.request("gm", "DELETE", "/links/invitation")
    assert refusal(answer(door, made[-1], approve=True)) == (404, "request_gone")


def test_a_retried_join_or_request_counts_once(door):
    body = {"name": "Ada", "id": ATTEMPT}
    first, again = (door.request("invitation", "POST", "/seats", json=body).json() for _ in "12")
    assert first == again and len(door.view()["players"]) == 5
    assert ask(door, character="QH", id=ATTEMPT) == ask(door, character="QH", id=ATTEMPT)


def test_a_new_gm_or_a_gm_with_a_new_link_is_shown_the_links_that_work(door):
    links = {kind: door.link(kind) for kind in ("invitation", "screen")}
    gm = door.view()["you"]["seat"]
    door.tokens["gm"] = door.request("gm", "POST", f"/seats/{gm}/token").json()["token"]
    assert {kind: door.link(kind) for kind in links} == links
    door.do("gm", "hand_over", seat=door.seats["QH"])
    assert {kind: door.get("QH", f"/links/{kind}")["token"] for kind in links} == links


def test_the_screen_shows_the_gms_invitation(door):
    door.link("screen")
    door.do("gm", "show_join_code", shown=True)
    assert door.get("screen", "/links/invitation")["token"] == door.tokens["invitation"]
