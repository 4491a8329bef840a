"""The Linux bundle with no environment, and the Windows one under Wine."""

import io
import json

import pytest
from pypdf import PdfReader

from tests.support.api import Table, client, view_where
from tests.support.server import wait_for


@pytest.fixture(params=["linux", "windows"])
def computer(request):
    return request.getfixturevalue(request.param)


def text_of(pdf):
    return "".join(page.extract_text() for page in PdfReader(io.BytesIO(pdf)).pages)


def test_a_group_plays_prints_is_killed_upgrades_and_goes_on(computer):
    with computer.serving() as server, client(server.url) as http:
        (host_page,) = wait_for(computer.opened)
        assert host_page.startswith(f"{server.url}/host/enter#")
        assert "Keep this window open" in server.said()
        assert "Only this computer" not in server.said()
        assert "<html" in http.get("/", params={"lang": "it"}).text

        again = computer.says(env=computer.desktop)
        assert again.strip() == f"The table is already open at {server.url}"
        assert computer.opened() == [host_page] * 2

        table = Table.demo(http, "Città di Ferro")
        with table.socket("QH") as live:
            table.play(25)
            before = table.view("JC")
            view_where(live, lambda view: view["version"] == before["version"])

    computer.unpack(computer.zip)
    assert (computer.data / "host-secret").exists()
    with computer.serving(port=server.port) as server, client(server.url) as http:
        table = table.through(http)
        assert table.view("JC") | {"online": []} == before | {"online": []}
        table.play(5)
        # Each of these is made by a worker process, which the bundle must be able to start.
        cookie = {"cookie": f"thdaw_seat_{table.id}={table.tokens['gm']}"}
        chronicle = http.get(f"/t/{table.id}/files/chronicle.pdf", headers=cookie, timeout=300)
        assert "Città di Ferro" in text_of(chronicle.content)
        export = table.request("gm", "GET", "/export", timeout=300).content
        assert http.post("/api/tables/import", content=export, timeout=300).status_code == 201
        sheet = ["print", "campaign", "--table", table.id, "-o", "però.pdf", "--lang", "it"]
        computer.says(*sheet, env=computer.desktop)
        assert "Città di Ferro" in text_of((computer.home / "però.pdf").read_bytes())
        saved = computer.says("backup", "-o", "copia.sqlite3", "--json", env=computer.desktop)
        assert json.loads(saved)["tables"] == 2


def test_with_arguments_it_is_the_command_line(computer):
    assert computer.says("--version").startswith("thdaw 0.")
    forecast = ["simulate", "--runs", "200", "--seed", "1", "--json", "--workers"]
    assert computer.says(*forecast, 2) == computer.says(*forecast, 1)
    refused = computer.run("tables", "--database", "postgresql://127.0.0.1/none")
    assert refused.returncode == 2
    assert b"no driver for PostgreSQL" in refused.stderr


def test_a_link_to_the_linux_launcher_works(linux):
    link = linux.home / "link"
    link.symlink_to(linux.launcher[0].relative_to(linux.home))
    assert linux.says("--version", program=[link]) == linux.says("--version")
