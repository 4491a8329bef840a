"""A move that is damaged after the last snapshot, and a deletion that can keep no copy."""

import re

import pytest

from tests.hosting.test_restoring import as_host
from tests.support.api import Table, client, refusal
from tests.support.damage import spoil
from tests.support.server import Server
from thdaw.hosting.backups import Backups
from thdaw.store import Store, locate


@pytest.fixture(scope="module")
def own_server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("stopped")) as server, client(server.url) as http:
        yield server, http


@pytest.fixture(scope="module")
def stopped_tables(own_server):
    server, http = own_server
    made = []
    for _ in range(3):
        table = Table.demo(http)
        table.do("gm", "change_setting", setting="hands", value="secret")
        table.call()
        before = table.view("JC")
        move = table.send("JC", table.option("JC", "draw")).json()["version"]
        table.do("gm", "add_note", text="Still legible")
        table.say("QH", "Said afterwards")
        table.tokens["late"] = table.post("gm", "/seats", name="Lucia")["token"]
        made.append((table, move, before))
    server.stop()
    with Store(locate(server.data)) as store:
        for table, move, _ in made:
            spoil(store, table.id, move)
    server.start()
    return made


def page(table, seat, path="", method="GET", **more):
    headers = {"cookie": f"thdaw_seat_{table.id}={table.tokens[seat]}", **more.pop("headers", {})}
    return table.http.request(method, f"/t/{table.id}{path}", headers=headers, **more)


def test_the_story_the_chronicle_and_the_download_name_the_move_and_have_the_rest(stopped_tables):
    table, move, before = stopped_tables[0]
    for path in ("/history", "/files/chronicle.md"):
        text = page(table, "JC", path).raise_for_status().text
        assert all(it in text for it in (f"Move {move} is damaged", "Still leg", "Said afterw"))
    assert f"Move {move} is damaged, so" in table.request("JC", "GET", "/story").text
    assert page(table, "JC", "/files/chronicle.pdf").content.startswith(b"%PDF")
    assert table.request("JC", "GET", "/export").status_code == 403
    for saved in page(table, "gm", "/files/campaign.json"), table.request("gm", "GET", "/export"):
        copy = Table(
            table.http, table.http.post("/api/tables/import", content=saved.content).json()
        )
        assert copy.view("JC")["deck_size"] == before["deck_size"]
        assert f"Move {move} is damaged, so" in copy.request("JC", "GET", "/story").text
        assert copy.journal("gm") == ["Still legible", "Said afterwards"]
    # The GM has seen secret hands, which the story says even now. That mends nothing.
    assert "story.downloaded" in table.request("JC", "GET", "/story").text
    assert refusal(table.request("gm", "GET", "/view")) == (503, "log_unreadable")
    assert refusal(table.send("gm", {"type": "roll_die"})) == (503, "log_unreadable")
    table.tokens["stranger"] = "a" * 32
    assert table.request("stranger", "GET", "/story").status_code == 401


def test_each_page_of_a_stopped_table_speaks_to_its_reader(own_server, stopped_tables):
    (server, _), (table, move, _) = own_server, stopped_tables[0]
    story = page(table, "JC", "/history").text
    assert "Play has stopped" in story and "waiting for you" not in story
    with as_host(server) as host:
        assert "Open it as GM to go on" in host.get("/host").text
    table.request("gm", "GET", "/view")
    assert f"server.log_unreadable move={move}" in server.output


def test_the_gm_is_told_how_to_go_on_and_the_same_links_then_play(own_server, stopped_tables):
    table, move, before = stopped_tables[1]
    assert page(table, "gm", "/enter", "POST", data={"token": table.tokens["gm"]}).is_redirect
    assert f"Go on from before move {move}" in page(table, "gm").text
    theirs = page(table, "JC", "/campaign").text
    assert "Ask the GM" in theirs and "go-on" not in theirs
    left_open = page(table, "JC", "/poll?page=table", headers={"x-thdaw": "1"})
    assert refusal(left_open) == (404, "outdated")
    assert refusal(page(table, "late", "/poll?page=table", headers={"x-thdaw": "1"}))[0] == 404
    assert f"Play had reached move {move + 2}." in page(table, "gm").text
    assert page(table, "late", "/stopped").json() == {"stopped": True}
    assert page(table, "JC", "/go-on", "POST").status_code == 403
    for _ in range(2):
        assert page(table, "gm", "/go-on", "POST").is_redirect
    assert re.search(rf'class="notice[^>]*>\s*Move {move} is damaged', page(table, "JC").text)
    after = table.view("JC")
    assert after["version"] == move + 3
    assert all(after[it] == before[it] for it in ("deck_size", "challenge", "sheets"))
    assert after["players"][:-1] == before["players"] and after["players"][-1]["name"] == "Lucia"
    assert table.view("late")["you"]["seat"] == after["players"][-1]["seat"]
    assert page(table, "late", "/stopped").json() == {"stopped": False}
    table.play(2)
    played = table.view("JC")
    own_server[0].restart()
    assert table.view("JC") == played
    assert table.journal("gm") == ["Still legible", "Said afterwards"]


def test_nothing_is_deleted_without_a_copy_until_that_is_asked_for(own_server, stopped_tables):
    server, http = own_server
    by_api, by_page, (stopped, *_) = Table.demo(http), Table.demo(http), stopped_tables[2]
    # No backup has this line.
    stopped.request("gm", "GET", "/export").raise_for_status()
    lock = Backups(locate(server.data), server.data).folder / "backups.lock"
    lock.unlink(missing_ok=True)
    lock.mkdir(parents=True)
    scripted, anyway = {"x-thdaw": "1"}, {"without_copy": "1"}
    with as_host(server) as host:
        answer = by_api.request("gm", "DELETE", "?need_copy=true")
        assert refusal(answer) == (409, "no_last_copy") and str(server.data) not in answer.text
        assert str(lock.parent) in server.output
        path = f"/host/tables/{stopped.id}/delete"
        for asked, download in (
            (page(by_page, "gm", "/delete", "POST", headers=scripted), "files/campaign.json"),
            (host.post(path, headers=scripted), "/host/backup"),
        ):
            assert 'name="without_copy"' in asked.json()["panel"]
            assert f'href="{download}"' in asked.json()["panel"]
        assert f"The backups’ folder {lock.parent} cannot be used" in host.get("/host").text
        tables = by_api, by_page, stopped
        assert all(each.request("gm", "GET", "/story").is_success for each in tables)
        assert by_api.request("gm", "DELETE").status_code == 204
        gone = page(by_page, "gm", "/delete", "POST", data=anyway, headers=scripted)
        assert gone.json()["go"] == "/", "with no word of restoring it"
        host.post(path, data=anyway)
    assert {each.request("gm", "GET", "/story").status_code for each in tables} == {401}
    lock.rmdir()


def test_whoever_joined_in_the_damaged_move_keeps_their_seat_and_the_screen_waits(tmp_path):
    with Server(tmp_path) as server, client(server.url) as http:
        table = Table.demo(http)
        screen = {"cookie": f"thdaw_screen_{table.id}={table.link('screen')}"}
        table.tokens["late"] = table.post("gm", "/seats", name="Lucia")["token"]
        move = table.view()["version"]
        server.stop()
        with Store(locate(server.data)) as store:
            spoil(store, table.id, move)
        server.start()
        assert "/stopped?page=screen" in page(table, "gm", "/screen", headers=screen).text
        assert page(table, "gm", "/stopped?page=screen", headers=screen).json()["stopped"]
        page(table, "gm", "/go-on", "POST")
        table.do("late", "rename", name="Lucia again")
        assert table.view()["players"][-1]["name"] == "Lucia again"
