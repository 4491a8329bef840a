"""The pages' routes on a real server: who may use them, and what they do with bad input."""

import random
import re
from dataclasses import fields

import pytest

from thdaw.present.panels.by_name import GM_PANELS, PANELS
from thdaw.present.screens import LIVE_PAGES
from thdaw.rules import COMMANDS

SCRIPT = {"x-thdaw": "1"}
INSIDE = {"gm", "JC", "screen"}
READS = {
    **dict.fromkeys(("", "/crew", "/sheet?face=JC", "/campaign", "/story", "/deck"), INSIDE),
    **dict.fromkeys(("/dossier?face=JD", "/dossier?face=gone", "/dossiers?face=JD-9"), INSIDE),
    **dict.fromkeys(("/manage", "/screen", "/create", "/history", "/recap", "/stopped"), INSIDE),
    **dict.fromkeys(("/poll?page=play&now=1", "/files/chronicle.md", "/links/own"), INSIDE),
    **{f"/panel/{name}": INSIDE for name in (*PANELS, "menu")},
    **{f"/panel/{name}": {"gm"} for name in (*GM_PANELS, "setup")},
    **{path: {"gm"} for path in ("/links/invitation", "/links/screen", "/join-code", "/forecast")},
    **{path: {"gm"} for path in ("/files/campaign.json", "/files/setup.toml", "?as=QH")},
}


def send(table, token, method, path, **options):
    cookie = f"thdaw_seat_{table.id}={token}; thdaw_screen_{table.id}={token}"
    answer = table.http.request(
        method, f"/t/{table.id}{path}", headers=SCRIPT | {"cookie": cookie}, **options
    )
    table.http.cookies.clear()
    return answer


@pytest.fixture
def tokens(demo, http):
    demo.link("screen"), demo.link("invitation")
    stranger = type(demo).demo(http).tokens["gm"]
    kinds = ("gm", "JC", "screen", "invitation")
    return {kind: demo.tokens[kind] for kind in kinds} | {"other table": stranger, "nobody": ""}


def test_each_page_opens_only_for_the_seats_that_may_see_it(demo, tokens):
    for path, allowed in READS.items():
        statuses = {
            who: send(demo, token, "GET", path).status_code for who, token in tokens.items()
        }
        assert {who for who, status in statuses.items() if status == 200} == allowed, path
        assert set(statuses.values()) <= {200, 401, 403}, path


def test_only_the_gm_changes_links_deletes_or_forecasts(demo, tokens):
    before = demo.view()["version"]
    form = {"seat": demo.seats["QH"], "type": "roll_die"}
    for path in (
        "/links/invitation",
        "/links/screen",
        "/links/seat",
        "/delete",
        "/forecast",
        "/do",
    ):
        for who in tokens.keys() - {"gm"}:
            assert send(demo, tokens[who], "POST", path, data=form).status_code in (401, 403), path
    assert demo.view()["version"] == before


def test_the_screen_gets_the_join_code_only_while_it_is_shown(demo):
    token = demo.link("screen")
    for shown, status in ((True, 200), (False, 403)):
        demo.do("gm", "show_join_code", shown=shown)
        assert send(demo, token, "GET", "/join-code?page=screen").status_code == status


@pytest.mark.parametrize(
    ("form", "message"),
    [
        ({"type": "call_challenge", "suit": "clubs", "difficulty": "3"}, "«Personaggio» non può"),
        ({"type": "set_picks", "character": "JC", "picks": "due"}, "deve essere un numero intero"),
        ({"type": "edit_character", "character": "JC", "name": "x" * 121}, "limite di 120"),
        ({"type": "record_fate", "character": "QH", "lost": "0"}, "Vivian Marsh non sta"),
    ],
)
def test_a_bad_form_is_refused_by_name(demo, form, message):
    before = demo.view()["version"]
    assert (
        message in send(demo, demo.tokens["gm"], "POST", "/do?lang=it", data=form).json()["message"]
    )
    assert demo.view()["version"] == before


def test_no_form_or_query_brings_a_server_error(demo):
    dice, gm = random.Random(1), demo.tokens["gm"]
    values = ["", "0", "1", "-3", "JC", "AD", "7H", "clubs", "x" * 600, "\0", "²", "{", "9" * 30]
    for name in sorted(COMMANDS.keys() - {"hand_over"}) * 4:
        form = {each.name: dice.choice(values) for each in fields(COMMANDS[name])} | {"type": name}
        assert send(demo, gm, "POST", "/do", data=form).status_code < 500, form
    names = ("face", "card", "swap", "target", "adjustment", "character", "suit", "before", "since")
    names += ("topic", "who", "with-how", "harder")
    for path in sorted(READS) * 2:
        query = {name: dice.choice(values) for name in names} | {"page": "sheet", "now": "1"}
        assert send(demo, gm, "GET", path.split("?")[0], params=query).status_code < 500, query


def test_a_first_load_is_under_150_kilobytes(demo):
    answers, found = [send(demo, demo.tokens["gm"], "GET", "")], set()
    for answer in answers:
        paths = set(re.findall(r'"(/static/[^"#]+)', answer.text))
        answers += [demo.http.get(path) for path in paths - found]
        found |= paths
    assert {path.rpartition("/")[2] for path in found} == {"main.js", "style.css", "icon.svg"}
    assert all(each.status_code == 200 for each in answers)
    assert sum(each.num_bytes_downloaded for each in answers) < 150_000


def test_no_page_fails_for_a_screen_that_has_only_its_own_cookie(demo):
    cookie = {"cookie": f"thdaw_screen_{demo.id}={demo.link('screen')}"}
    for page in LIVE_PAGES:
        answer = demo.http.get(f"/t/{demo.id}/{page}?page=screen", headers=cookie)
        assert answer.status_code == 200, page
        assert "thdaw_seat_" not in answer.headers.get("set-cookie", "")
