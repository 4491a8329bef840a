"""Kills, full disks and lost databases, on real processes."""

import itertools
import random
import resource
import sqlite3
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import httpx
import pytest
from websockets.exceptions import ConnectionClosed

from tests.support.api import Table, client, refusal, view_where
from tests.support.postgres import Postgres
from tests.support.server import Server, clean_environment, free_port, wait_for
from thdaw.rules import AddNote, Refusal
from thdaw.store import Store, codec, exports, locate
from thdaw.tables import Tables, creating
from thdaw.words import say_refusal, words_for

KILLS = 15
# Kills its server at each line of input, and at the end. Forking spares each new one the imports.
SUPERVISOR = """
import os, signal, sys
import thdaw.web.server
from thdaw.cli.app import run
line = True
while line:
    server = os.fork() or os._exit(run(sys.argv[1:]))
    line = sys.stdin.readline()
    os.kill(server, signal.SIGKILL)
    assert os.waitpid(server, 0)[1] == signal.SIGKILL
"""


def insist(call, *arguments):
    def attempt():
        try:
            return call(*arguments)
        except httpx.TransportError:
            return None

    return wait_for(attempt, 90)


class Player:
    """Plays on whatever happens, retrying with the same id, and remembers what it was told."""

    def __init__(self, table):
        self.table = table
        self.acknowledged = {}
        self.stop = threading.Event()

    def play(self):
        deadline = time.monotonic() + 240
        for number in itertools.count():
            if self.stop.is_set() or time.monotonic() > deadline:
                return
            who, command = insist(self.table.next_move)
            answer = insist(self.table.send, who, command, f"move-{number}")
            assert answer.status_code == 200, answer.text
            self.acknowledged[answer.json()["version"]] = command["type"]


@contextmanager
def supervised(data):
    """A server's address, and a way to kill that server and have another take its place."""
    port = free_port()
    flags = ["serve", "--no-browser", "--port", str(port), "--data", str(data)]
    with subprocess.Popen(
        [sys.executable, "-c", SUPERVISOR, *flags],
        stdin=subprocess.PIPE,
        stdout=subprocess.DEVNULL,
        env=clean_environment(),
        bufsize=0,
    ) as supervisor:
        yield f"http://127.0.0.1:{port}", lambda: supervisor.stdin.write(b"\n")
    assert supervisor.returncode == 0


def test_no_acknowledged_move_is_lost_to_sigkill(tmp_path):
    dice = random.Random(0)
    with supervised(tmp_path) as (url, kill), client(url) as http, ThreadPoolExecutor(3) as pool:
        players = [Player(insist(Table.demo, http)) for _ in range(3)]
        first = players[0].table.view()["version"]
        playing = [pool.submit(player.play) for player in players]

        def moves():
            return sum(len(player.acknowledged) for player in players)

        try:
            for _ in range(KILLS):
                goal = moves() + dice.randint(8, 20)
                wait_for(lambda goal=goal: moves() >= goal, 90)
                time.sleep(dice.random() / 100)
                kill()
        finally:
            for player in players:
                player.stop.set()
        for each in playing:
            each.result()
    with Store(locate(tmp_path)) as store:
        for player in players:
            entries = store.read(player.table.id, after=first).entries
            stored = {e.seq: codec.load_events(e.events)[0].command for e in entries}
            assert stored == player.acknowledged
            # An import checks that every card is in one place after every move.
            creating.from_file(exports.exact(store, player.table.id))


@pytest.mark.anyio
async def test_a_full_database_refuses_the_move_whole_and_play_resumes(tmp_path):
    with Store(locate(tmp_path)) as store:
        async with Tables(store) as tables:
            table = await tables.create_demo("Full", "en")
            jack = await tables.enter(table.id, table.seats[1].token)
            before = await jack.look()
            # SQLite reports its own limit on pages just as it does a full disk.
            writer = store._writer.connection.driver_connection
            writer.execute("PRAGMA max_page_count = 1")
            with pytest.raises(Refusal) as full:
                await jack.run(AddNote("🐺" * 10_000), "note")
            assert full.value.__cause__.orig.sqlite_errorcode == sqlite3.SQLITE_FULL
            assert "disk is full" in say_refusal(words_for("en"), full.value)
            assert await jack.look() == before
            assert store.head(table.id) == before.version
            writer.execute("PRAGMA max_page_count = 1000000")
            assert await jack.run(AddNote("🐺" * 10_000), "note")


def test_a_disk_that_takes_no_more_gives_503_and_play_resumes(tmp_path):
    with Server(tmp_path) as server, client(server.url) as http:
        table = Table.demo(http)
        table.call()
        before, draw = table.view("JC"), table.option("JC", "draw")
        # Room for part of the next write, so that it is torn.
        size = (server.data / "thdaw.sqlite3-wal").stat().st_size + 5000
        unlimited = resource.RLIM_INFINITY
        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (size, unlimited))
        for _ in range(2):
            assert refusal(table.send("JC", draw, "draw")) == (503, "disk_failed")
        assert refusal(http.post("/api/tables", json={"name": "New"})) == (503, "disk_failed")
        assert table.view("JC") == before
        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (unlimited, unlimited))
        assert table.send("JC", draw, "draw").json()["repeated"] is False
        after = table.view("JC")
        assert after["deck_size"] == 38
        assert "thdaw_commit_failures_total 2.0" in http.get("/metrics").text
        server.restart(kill=True)
        assert table.view("JC") == after


def test_a_lost_database_gives_503_and_play_resumes(tmp_path):
    with Postgres() as postgres:
        url = postgres.new_database()
        with Server(tmp_path, "--database", url) as server, client(server.url) as http:
            table = Table.demo(http)
            table.call()
            draw = table.option("JC", "draw")
            with table.socket("gm") as socket:
                version = view_where(socket, lambda view: True)["version"]
                postgres.stop()
                assert refusal(table.send("JC", draw, "draw")) == (503, "database_away")
                assert refusal(http.get("/healthz")) == (503, "database_away")
                postgres.start()
                assert table.send("JC", draw, "draw").json()["version"] == version + 1
                assert view_where(socket, lambda view: view["version"] > version)["deck_size"] == 38
                assert http.get("/healthz").status_code == 200
                # It listens again, too: only a notice can tell it of this.
                with Store(locate(database=url)) as store:
                    store.delete(table.id)
                with pytest.raises(ConnectionClosed, match="4401"):
                    view_where(socket, lambda view: False)
            assert "Traceback" not in server.output
