"""Every route and every command, against every kind of caller."""

import pytest
from websockets.exceptions import ConnectionClosed

from tests.support.api import Table, receive, refusal
from tests.support.pictures import picture
from thdaw.rules import COMMANDS

SEATED = {"gm", "JC", "newcomer"}
INSIDE = SEATED | {"screen"}
KNOWN = INSIDE | {"invitation"}
STRANGERS = {"nobody", "made up", "replaced", "other table's gm"}

ROUTES = {
    ("GET", "/view"): INSIDE,
    ("GET", "/story"): INSIDE,
    ("POST", "/commands"): SEATED,
    ("POST", "/seats"): {"gm", "invitation"},
    ("POST", "/seats/{seat}/token"): {"gm"},
    ("POST", "/requests"): {"invitation"},
    ("GET", "/requests"): {"gm"},
    ("POST", "/requests/{request_id}"): {"gm"},
    ("GET", "/links/{kind}"): {"gm"},
    ("DELETE", "/links/{kind}"): {"gm"},
    ("GET", "/export"): {"gm"},
    ("DELETE", ""): {"gm"},
    ("GET", "/journal"): INSIDE,
    ("POST", "/journal"): SEATED,
    ("PATCH", "/journal/{entry}"): {"gm", "JC"},
    ("DELETE", "/journal/{entry}"): {"gm", "JC"},
    ("GET", "/dossiers"): INSIDE,
    ("POST", "/dossiers"): {"gm"},
    ("PATCH", "/dossiers/{dossier}"): {"gm"},
    ("DELETE", "/dossiers/{dossier}"): {"gm"},
    ("POST", "/dossiers/{dossier}/show"): {"gm"},
    ("POST", "/pictures"): SEATED,
    ("GET", "/pictures/{picture}"): INSIDE,
    ("DELETE", "/pictures/{picture}"): {"gm"},
}
BODIES = {"/commands": {"id": "1", "command": {"type": "pause"}}, "/seats": {"name": "Ann"}}
BODIES |= {"/requests": {"character": "QH"}, "/requests/{request_id}": {"approve": True}}
BODIES |= {"/journal": {"id": "1", "text": "Hush"}, "/journal/{entry}": {"text": "Run"}}
BODIES |= {"/dossiers": {"kind": "place", "name": "Pier"}, "/dossiers/{dossier}": {"text": "Fog"}}

# Who may send what is written out here, and not read from the engine that is under test.
FOR_NOBODY = {"join", "note_link", "note_download", "ask_for_seat", "answer_request", "amend_note"}
FOR_ANY_SEAT = {
    *("add_note", "rename", "pause", "resume", "make_character", "take_character"),
    *("edit_campaign", "edit_character", "answer", "go_on", "tempt_fate", "doubt_tap"),
}
FOR_A_CHARACTER = {
    *("draw", "fold", "cheat", "decline", "wait", "offer_help", "prepare"),
    *("withdraw_help", "use_ability", "advance"),
}


@pytest.fixture
def table(demo, http):
    demo.link("screen")
    demo.link("invitation")
    demo.tokens["newcomer"] = demo.request("invitation", "POST", "/seats", json={}).json()["token"]
    demo.tokens["made up"] = "a" * 32
    demo.tokens["replaced"] = demo.tokens["KS"]
    demo.request("gm", "POST", f"/seats/{demo.seats['KS']}/token")
    demo.tokens["other table's gm"] = Table.demo(http).tokens["gm"]
    return demo


def example(schema, schemas):
    """The least that has the right types."""
    if "$ref" in schema:
        return example(schemas[schema["$ref"].rpartition("/")[2]], schemas)
    if "const" in schema or "enum" in schema:
        return schema.get("const") or schema["enum"][0]
    if "anyOf" in schema:
        return example(schema["anyOf"][0], schemas)
    if schema["type"] == "object":
        return {name: example(schema["properties"][name], schemas) for name in schema["required"]}
    plain = {"string": "x", "boolean": True, "array": [], "integer": schema.get("minimum")}
    return plain[schema["type"]]


@pytest.fixture
def commands(http):
    schemas = http.get("/openapi.json").json()["components"]["schemas"]
    examples = [example(each, schemas) for each in schemas["Command"]["oneOf"]]
    return [
        *examples,
        {"type": "join"},
        {"type": "note_link", "link": "gm"},
        {"type": "note_download"},
        {"type": "amend_note", "version": 1, "text": ""},
        {"type": "ask_for_seat", "request": "a", "word": "B", "now": 0},
        {"type": "answer_request", "request": "a", "now": 0},
    ]


def test_this_file_knows_every_route_and_command(http, commands):
    paths = http.get("/openapi.json").json()["paths"]
    prefix = "/api/tables/{table_id}"
    assert set(ROUTES) == {
        (method.upper(), path.removeprefix(prefix))
        for path, methods in paths.items()
        if path.startswith(prefix)
        for method in methods
    }
    assert {command["type"] for command in commands} == set(COMMANDS)


@pytest.mark.parametrize(("method", "route"), ROUTES)
def test_a_route_opens_to_its_own_callers_only(table, method, route):
    allowed, body = ROUTES[method, route], {"json": BODIES.get(route)}
    body = {} if method == "GET" else {"content": picture()} if route == "/pictures" else body
    asked = table.request("invitation", "POST", "/requests", json={"character": "JC"}).json()
    names = {"seat": table.seats["QH"], "request_id": asked["request"]}
    if "{picture}" in route or "{dossier}" in route:
        names["picture"] = table.upload("gm", picture())
        names["dossier"] = table.dossier("Yard", "scene", picture=names["picture"])
        table.request("gm", "POST", f"/dossiers/{names['dossier']}/show", json={})

    def path(kind):
        entry = table.say("JC", "Wait") if "{entry}" in route else ""
        return route.format(kind=kind, entry=entry, **names)

    before = table.view()
    for where in path("invitation"), path("screen"):
        for who in (KNOWN | STRANGERS) - allowed:
            status, _ = refusal(table.request(who, method, where, **body))
            assert status == (403 if who in KNOWN else 401), who
    assert table.view() == before
    for who in allowed:
        assert table.request(who, method, path("screen"), **body).is_success, who


def test_the_socket_opens_to_those_inside_only(table):
    for who in KNOWN | STRANGERS:
        with table.socket(who) as socket:
            if who == "nobody":
                socket.send("{}")
            if who in INSIDE:
                assert receive(socket)["view"]["name"] == "Test"
                continue
            with pytest.raises(ConnectionClosed) as closed:
                socket.recv(30)
            assert closed.value.rcvd.code == (4403 if who in KNOWN else 4401), who


def test_a_command_is_refused_to_every_wrong_seat(table, commands):
    before = table.view()
    for command in commands:
        name = command["type"]
        allowed = SEATED if name in FOR_ANY_SEAT else {"JC"} if name in FOR_A_CHARACTER else {"gm"}
        for who in (KNOWN | STRANGERS) - (set() if name in FOR_NOBODY else allowed):
            status, _ = refusal(table.send(who, command))
            assert status == (403 if who in KNOWN else 401), (who, name)
        for who in KNOWN - {"gm"}:
            assert table.send(who, command, **{"as": "QH"}).status_code == 403, (who, name)
    assert table.view() == before


def test_the_gm_is_refused_no_command_for_who_they_are(demo, commands):
    demo.call()
    for command in commands:
        if command["type"] not in FOR_NOBODY | {"answer", "go_on"}:
            answer = demo.send("gm", command, **{"as": "JC"})
            assert answer.status_code in (200, 409, 422), (command, answer.text)


def test_a_table_that_is_not_there_looks_like_a_wrong_token(table, http):
    headers = {"authorization": f"Bearer {table.tokens['gm']}"}
    for missing in ("nosuchtable", "%00", "x" * 500):
        assert refusal(http.get(f"/api/tables/{missing}/view", headers=headers)) == (
            401,
            "bad_token",
        )


def test_only_the_gm_gets_the_form_that_says_which_copy_is_deleted(demo):
    def form(who):
        cookie = f"thdaw_seat_{demo.id}={demo.tokens[who]}"
        return demo.http.get(f"/t/{demo.id}/delete", headers={"cookie": cookie})

    assert "for everyone? Made or loaded: " in form("gm").text
    assert form("JC").status_code == 403
