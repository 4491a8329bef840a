"""Losing things and getting them back, on real processes."""

import asyncio
import shutil

import pytest
from httpx import ASGITransport, AsyncClient

from tests.support.api import Table, client, refusal
from tests.support.damage import spoil
from tests.support.server import Server, wait_for
from thdaw.hosting.backups import Backups
from thdaw.hosting.secret import host_secret
from thdaw.rules import AddNote, RandomChance, Seat, play
from thdaw.store import Entry, Store, Write, codec, history, locate
from thdaw.tables import creating
from thdaw.web.app import create_app
from thdaw.web.config import Config


def as_host(server):
    return client(server.url, headers={"cookie": f"thdaw_host={host_secret(server.data)}"})


def restored(host, table_id, backups):
    """Through the page's form. Returns the new table, as its GM."""
    file = backups.files()[0].name
    assert file in host.get("/host/restore").text
    answer = host.post(f"/host/restore/{table_id}", data={"backup": file})
    assert answer.status_code == 303, answer.text
    ((cookie, token),) = answer.cookies.items()
    seat = {"role": "gm", "token": token, "seat": ""}
    return Table(host, {"id": cookie.removeprefix("thdaw_seat_"), "seats": [seat]})


def test_a_deleted_campaign_comes_back_with_fresh_links_on_either_database(database, tmp_path):
    server = Server(tmp_path, env={"THDAW_DATABASE": database, "THDAW_DATA": tmp_path / "data"})
    backups = Backups(locate(database=database), server.data)
    with server, client(server.url) as http:
        table = Table.demo(http)
        table.play(5)
        before = table.view()
        server.restart(kill=True)
        wait_for(lambda: any(it.commands == before["version"] for it in backups.saved()))
        assert table.request("gm", "DELETE").status_code == 204
        with as_host(server) as host:
            assert "Deleted" in host.get("/host/restore").text
            copy = restored(host, table.id, backups)
            assert copy.view() == before
            copy.tokens["old"] = table.tokens["gm"]
            assert copy.request("old", "GET", "/view").status_code == 401
            for name in ("../thdaw.sqlite3", str(backups.automatic()[0]), ""):
                answer = host.post(f"/host/restore/{table.id}", data={"backup": name})
                assert answer.status_code == 404


def test_a_campaign_that_no_backup_has_is_saved_as_it_is_deleted(database, tmp_path):
    server = Server(tmp_path, env={"THDAW_DATABASE": database, "THDAW_DATA": tmp_path / "data"})
    backups = Backups(locate(database=database), server.data)
    with server, client(server.url) as http, as_host(server) as host:
        table = Table.demo(http)
        table.say("QH", "The last word")
        assert table.request("gm", "DELETE").status_code == 204
        assert restored(host, table.id, backups).journal("gm") == ["The last word"]


def test_with_the_data_folder_removed_no_move_is_acknowledged_and_none_is_lost(tmp_path):
    with Server(tmp_path) as server, client(server.url) as http:
        table = Table.demo(http)
        table.play(3)
        before, move = table.view(), table.next_move()
        shutil.rmtree(server.data)
        assert refusal(table.send(*move)) == (503, "data_gone")
        assert refusal(http.get("/healthz")) == (503, "data_gone")
        server.restart()
        with as_host(server) as host:
            backups = Backups(locate(server.data), server.data)
            assert restored(host, table.id, backups).view() == before


@pytest.fixture(scope="module")
def damaged(tmp_path_factory):
    """A table with a damaged old move, and one whose damaged move is after its snapshot."""
    with Server(tmp_path_factory.mktemp("damaged")) as server, client(server.url) as http:
        old, recent = Table.demo(http, "Old wound"), Table.demo(http, "New wound")
        move = old.do("gm", "add_note", text="Lost for ever")["version"]
        for table in (old, recent):
            table.play(2)
            table.do("gm", "add_note", text="Still legible")
        server.stop()
        with Store(locate(server.data)) as store:
            store.keep_snapshot(old.id, history.snapshot(history.load(store, old.id).state))
            spoil(store, old.id, move)
            spoil(store, recent.id, move)
        yield server.start(), old, recent, move


@pytest.mark.parametrize("page", ["history", "files/chronicle.md", "files/campaign.json"])
def test_each_page_names_a_damaged_old_move_and_has_the_rest(damaged, page):
    _, table, _, move = damaged
    cookie = {"cookie": f"thdaw_seat_{table.id}={table.tokens['gm']}"}
    answer = table.http.get(f"/t/{table.id}/{page}", headers=cookie)
    assert answer.status_code == 200 and "Still legible" in answer.text
    assert ("story.move_damaged" if "json" in page else f"Move {move} is damaged") in answer.text


def test_the_api_and_the_pdf_do_too(damaged):
    _, table, _, move = damaged
    assert f"Move {move} is damaged" in table.request("JC", "GET", "/story").text
    saved = table.request("gm", "GET", "/export").content
    assert table.http.post("/api/tables/import", content=saved).status_code == 201
    cookie = {"cookie": f"thdaw_seat_{table.id}={table.tokens['gm']}"}
    assert table.http.get(f"/t/{table.id}/files/chronicle.pdf", headers=cookie).is_success


def test_a_table_that_cannot_open_hides_neither_the_others_nor_the_way_to_restore_it(damaged):
    server, old, recent, move = damaged
    assert refusal(recent.request("gm", "GET", "/view")) == (503, "log_unreadable")
    cookies = "; ".join(f"thdaw_seat_{it.id}={it.tokens['gm']}" for it in (recent, old))
    assert "Old wound" in old.http.get("/", headers={"cookie": cookies}).text
    with as_host(server) as host:
        page = host.get("/host")
        assert page.is_success and f"Move {move} is damaged, so play" in page.text
        assert f"/host/tables/{old.id}/gm" in page.text
        for table in (old, recent):
            host.post(f"/host/tables/{table.id}/delete")
        page = host.get("/host").text
        assert "Old wound" in page and "New wound" not in page


def test_a_download_of_over_32_megabytes_imports(tmp_path):
    with Store(locate(tmp_path / "data")) as store:
        campaign = creating.fresh("Wordy", None, with_seats=False)
        made, state, writes = creating.save(store, campaign), campaign.state, []
        for _ in range(850):
            state, events = play(
                state, Seat(state.room.gm), AddNote("🐺" * 10_000), RandomChance(0)
            )
            writes.append(Write(made.id, Entry(state.version, 1, codec.dump_events(events))))
        store.append(writes)
    with Server(tmp_path, "--backup-days", 0) as server, client(server.url) as http:
        saved = Table(http, made.as_json()).request("gm", "GET", "/export").content
        assert len(saved) > 32 * 2**20
        answer = http.post("/api/tables/import", content=saved, timeout=120)
        assert Table(http, answer.json()).view()["version"] == state.version


@pytest.mark.anyio
async def test_an_upload_that_keeps_coming_is_waited_for(tmp_path, monkeypatch):
    loop, late = asyncio.get_running_loop(), [0]
    monkeypatch.setattr(loop, "time", lambda clock=loop.time: clock() + late[0])

    async def from_a_home_line():
        for _ in range(10):
            yield b" " * 4_000_000
            late[0] += 30
            for _ in range(3):
                await asyncio.sleep(0)

    app = create_app(Config(data=tmp_path))
    async with app.router.lifespan_context(app), AsyncClient(transport=ASGITransport(app)) as http:
        answer = await http.post("http://localhost/api/tables/import", content=from_a_home_line())
    assert refusal(answer) == (422, "file.empty")
