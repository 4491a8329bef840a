from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.api import Table, refusal

CALL = {"type": "call_challenge", "character": "JC", "suit": "clubs", "difficulty": 3}


def test_a_demo_table_is_ready_to_play(http):
    made = http.post("/api/tables", json={"name": "Niccolò D'Amico 🐺 <b>x</b>", "demo": True})
    seats = made.json()["seats"]
    assert [(seat["role"], seat["character"]) for seat in seats] == [
        ("gm", None),
        ("player", "JC"),
        ("player", "QH"),
        ("player", "KS"),
    ]
    table = Table(http, made.json())
    for who in table.playing:
        view = table.view(who)
        assert view["name"] == "Niccolò D'Amico 🐺 <b>x</b>"
        assert (view["challenge"], view["waiting"], view["discard"]) == (None, [], [])
        assert view["mission"]["number"] == 1
    assert refusal(table.send("gm", {"type": "undo"})) == (409, "nothing_to_undo")


def test_a_blank_table_has_only_its_gm(http):
    table = Table(http, http.post("/api/tables", json={"name": "Blank"}).json())
    assert table.playing == ["gm"]
    assert (table.view()["deck_size"], table.view()["sheets"]) == (39, {})


def test_a_challenge_from_the_call_to_the_piles(demo):
    demo.stack("2C", "9H", "3C")
    demo.call("JC", "clubs", 3)
    for cards in (["2C"], ["2C", "9H"]):
        assert demo.send("JC", demo.option("JC", "draw")).status_code == 200
        assert demo.view("QH")["challenge"]["cards"] == cards
    assert demo.view("QH")["odds"]["draw"]["win"]["exact"] == "1"
    demo.send("JC", demo.option("JC", "draw"))
    assert (demo.view()["challenge"], demo.view()["discard"]) == (None, ["2C", "9H", "3C"])


def test_a_retry_changes_nothing(demo):
    before = demo.view()["version"]
    assert demo.send("gm", CALL, id="once").json() == {"version": before + 1, "repeated": False}
    assert demo.send("gm", CALL, id="once").json() == {"version": before + 1, "repeated": True}


def test_a_retry_of_what_could_be_done_twice_is_done_once(demo):
    note = {"type": "add_note", "text": "Rain."}
    for _ in range(2):
        assert demo.send("JC", note, id="🐺\0").status_code == 200
    assert [line["code"] for line in demo.view()["story"]].count("story.note") == 1


@pytest.mark.parametrize(
    ("who", "other"),
    [("gm", {"type": "roll_die"}), ("gm", CALL | {"difficulty": 4}), ("JC", CALL)],
)
def test_an_id_cannot_be_used_for_another_command(demo, who, other):
    version = demo.send("gm", CALL, id="once").json()["version"]
    assert refusal(demo.send(who, other, id="once")) == (409, "id_reused")
    assert demo.view()["version"] == version


def test_a_refused_command_does_not_use_up_its_id(demo):
    assert demo.send("JC", {"type": "draw"}, id="one").status_code == 409
    assert demo.send("gm", CALL, id="one").status_code == 200


@pytest.mark.parametrize(("id", "statuses"), [("same", [200] * 6), (None, [200] + [409] * 5)])
def test_many_taps_on_one_draw_turn_one_card(demo, id, statuses):
    demo.stack("2H")
    demo.call()
    draw = demo.option("JC", "draw")
    with ThreadPoolExecutor(6) as pool:
        answers = list(pool.map(lambda _: demo.send("JC", draw, id), range(6)))
    assert sorted(answer.status_code for answer in answers) == statuses
    assert demo.view()["challenge"]["cards"] == ["2H"]


def test_the_gm_acts_for_a_player_and_the_story_says_so(demo):
    demo.stack("2H")
    demo.call()
    draw = demo.view("gm", **{"as": "JC"})["options"][0]["command"]
    assert demo.send("gm", draw, **{"as": "JC"}).status_code == 200
    assert "JC" in [line["proxy"] for line in demo.view("QH")["story"]]
    assert demo.send("QH", {"type": "draw"}, **{"as": "JC"}).status_code == 403
    assert demo.request("QH", "GET", "/view?as=JC").status_code == 403


@pytest.mark.parametrize(
    ("command", "code"),
    [
        ({"type": "shuffle_up"}, "command_unknown"),
        ({"type": ["draw"]}, "command_unknown"),
        ({}, "command_missing"),
        ("draw", "command_missing"),
        (CALL | {"difficulty": True}, "field_wrong"),
        (CALL | {"difficulty": "3"}, "field_wrong"),
        (CALL | {"difficulty": 2.5}, "field_wrong"),
        (CALL | {"difficulty": 0}, "out_of_range"),
        (CALL | {"difficulty": 21}, "out_of_range"),
        (CALL | {"difficulty": 10**30}, "json_number"),
        (CALL | {"suit": "diamonds"}, "field_choice"),
        (CALL | {"character": "2C"}, "not_a_face"),
        (CALL | {"dificulty": 3}, "field_unknown"),
        (CALL | {"stake": "x" * 501}, "text_too_long"),
        (CALL | {"stake": "\0"}, "text_unprintable"),
        ({"type": "call_challenge", "character": "JC"}, "field_missing"),
    ],
)
def test_a_malformed_command_is_named_and_changes_nothing(demo, command, code):
    before = demo.view()
    assert refusal(demo.send("gm", command)) == (422, code)
    assert demo.view() == before


@pytest.mark.parametrize(
    ("body", "code"),
    [
        (b"", "not_an_object"),
        (b"[]", "not_an_object"),
        (b'{"id": "a", "comm', "json_cut"),
        (b"{'id': 1, 'command': 2}", "json_syntax"),
        (b'{"id": "\xff"}', "json_text"),
        (b'{"id": "\\ud800"}', "json_text"),
        (b'{"id": NaN}', "json_number"),
        (b'{"id": "a", "id": "b"}', "json_twice"),
        (b'{"id": 7, "command": {"type": "pause"}}', "command_id"),
        (b'{"id": "%s", "command": {"type": "pause"}}' % (b"x" * 201), "command_id"),
        (b'{"id": "a", "command": {"type": "pause"}, "As": "JC"}', "field_unknown"),
        (b'{"id": "a", "command": {"type": "pause"}, "as": 3}', "field_wrong"),
        (b'{"id": %s}' % (b"[" * 40 + b"]" * 40), "json_deep"),
        (b"[" * 100_000, "json_deep"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_body_that_is_no_command_is_refused_by_cause(demo, body, code):
    assert refusal(demo.request("gm", "POST", "/commands", content=body)) == (422, code)


def test_each_reader_gets_their_own_language(demo):
    demo.call()
    italian = {"accept-language": "it-IT,it;q=0.9,en;q=0.8"}
    english, other = (demo.request("JC", "GET", "/view", headers=h).json() for h in ({}, italian))
    assert english["options"][0]["command"] == other["options"][0]["command"]
    assert english["options"][0]["label"] != other["options"][0]["label"]
    assert demo.view("JC", lang="it") == other
    assert "tavolo" in demo.request("nobody", "GET", "/view", headers=italian).json()["message"]


def test_the_story_pages_back_to_its_first_line(demo):
    for number in range(60):
        demo.do("JC", "add_note", text=f"Note {number}")
    whole = demo.get("QH", "/story", limit=1000)["lines"]
    paged = demo.get("QH", "/story", limit=7)["lines"]
    assert paged == whole[-7:]
    while earlier := demo.get("QH", "/story", limit=7, before=paged[0]["version"])["lines"]:
        paged = earlier + paged
    assert paged == whole
    assert [line["params"]["text"] for line in whole[-60:]] == [f"Note {n}" for n in range(60)]


def test_unknown_addresses_and_methods_get_a_code_too(demo, http):
    assert refusal(http.get("/api/nothing")) == (404, "not_found")
    assert refusal(demo.request("gm", "PUT", "/view")) == (405, "method")
    assert refusal(demo.request("gm", "GET", "/view?after=soon")) == (422, "parameter")
    assert http.get("/healthz").json() == {"status": "ok"}


def test_cards_and_suits_may_be_written_as_people_write_them(demo):
    demo.do("gm", "move_card", card="t♥️", to="qh")
    demo.do("gm", "call_challenge", character="j♣", suit="Cuori", difficulty=2)
    view = demo.view()
    assert view["sheets"]["QH"]["hand"] == ["10H"]
    assert [view["challenge"]["facts"][name] for name in ("who", "suit")] == ["JC", "hearts"]
