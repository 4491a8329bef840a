"""What the Restore page says of each campaign, and of a folder that it cannot read."""

import re
import shutil
import subprocess
import time

import pytest

from tests.hosting.test_restoring import as_host
from tests.support.api import Table, client
from tests.support.damage import spoil
from tests.support.server import THDAW, Server, clean_environment
from thdaw.hosting.backups import Backups
from thdaw.store import Store, locate


@pytest.fixture(scope="module")
def own_server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("restore"), "--backup-days", 0) as server:
        yield server


@pytest.fixture
def host(own_server):
    with as_host(own_server) as host:
        yield host


@pytest.fixture
def backups(own_server):
    return Backups(locate(own_server.data), own_server.data)


def back_up(server, backups):
    with Store(locate(server.data)) as store:
        backups.add(store, time.time(), 14)


def tile_of(host, table):
    return next(it for it in host.get("/host/restore").text.split("<li") if table.id in it)


def labels_of(host, table):
    return re.findall(r'name="backup"[^>]*>\s*<span>([^<]*)', tile_of(host, table))


def test_only_a_true_copy_is_called_one_whatever_its_name(own_server, host, backups):
    table = Table.demo(client(own_server.url), "Heist")
    file = table.request("gm", "GET", "/export").content
    back_up(own_server, backups)
    assert "Deleted" not in tile_of(host, table)
    table.request("gm", "DELETE")
    Table.demo(table.http, "Heist")
    assert "Deleted, or no longer here" in tile_of(host, table)
    copy = Table(table.http, table.http.post("/api/tables/import", content=file).json())
    copy.do("gm", "edit_campaign", name="Second try")
    assert re.search(
        r"a copy of it is here: “.?Second try.?”, last played .*\d:\d\d", tile_of(host, table)
    )


def test_only_the_damaged_versions_of_the_damaged_campaign_are_marked(own_server, host, backups):
    table, sound = (Table.demo(client(own_server.url)) for _ in range(2))
    back_up(own_server, backups)
    moves = [each.do("gm", "roll_die")["version"] for each in (table, sound)]
    with Store(locate(own_server.data)) as store:
        spoil(store, table.id, moves[0])
    back_up(own_server, backups)
    labels = labels_of(host, table)
    assert ["Damaged" in each for each in labels] == [True, False]
    assert "Damaged" not in tile_of(host, sound)


def test_a_folder_that_cannot_be_read_is_not_called_empty(own_server, host, backups):
    shutil.rmtree(backups.folder, ignore_errors=True)
    assert "no backup yet" in host.get("/host/restore").text
    backups.folder.write_text("in its place")
    page = host.get("/host/restore").text
    command = [*THDAW, "restore", "--data", own_server.data]
    ran = subprocess.run(command, capture_output=True, encoding="utf-8", env=clean_environment())
    backups.folder.unlink()
    assert "cannot be used" in page and "no backup yet" not in page
    assert ran.returncode == 2 and "cannot be used" in ran.stderr


def test_a_version_says_its_game_session_and_its_mission(own_server, host, backups):
    table = Table.demo(client(own_server.url))
    back_up(own_server, backups)
    shutil.copy(backups.automatic()[0], backups.folder / "first.sqlite3")
    table.do("gm", "end_mission", won=False)
    table.do("gm", "start_session")
    back_up(own_server, backups)
    labels = [each.partition(" · ")[0] for each in labels_of(host, table)]
    assert labels == ["Session 2, after mission 1", "Session 1, mission 1"]
