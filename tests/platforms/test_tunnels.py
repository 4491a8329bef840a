"""Games through a real `ssh -R` and a stand-in cloudflared, which break and come back."""

import os
import re
import signal
import socket
from contextlib import contextmanager

import pytest
from websockets.sync.client import connect

from tests.support.api import Table, bearer, client, refusal, view_where
from tests.support.bundles import is_listening
from tests.support.server import Server, wait_for
from tests.support.sshd import Sshd
from tests.support.tunnels import StandInCloudflared, is_running


@pytest.fixture
def sshd():
    with Sshd() as running:
        yield running


def addresses(server, count):
    """Waits until the host has been told of this many."""

    def told():
        found = re.findall(r"(https://\S+) and (?:join|the old)", server.output)
        return found if len(found) >= count else None

    return wait_for(told, 90)


def play_from_afar(table, address, port):
    """As browsers at that address would, each in the seat that it had."""
    host = address.removeprefix("https://")
    assert table.get("gm", "/links/invitation")["link"].startswith(f"{address}/t/")
    with client(f"http://127.0.0.1:{port}", headers={"host": host, "origin": address}) as http:
        assert refusal(http.get("/metrics", headers={"host": "localhost"}))[0] == 403
        assert refusal(http.post("/api/tables", json={"name": "Mine"}))[0] == 403
        far = table.through(http)
        for who in table.playing:
            assert far.view(who) | {"online": []} == table.view(who) | {"online": []}
        with connect(
            f"ws://{host}{table.path}/live",
            # The name is only for the Host header: this is the connection.
            sock=socket.create_connection(("127.0.0.1", port)),
            origin=address,
            additional_headers=bearer(table.tokens["QH"]),
        ) as live:
            far.play(10)
            version = table.view()["version"]
            view_where(live, lambda view: view["version"] == version)


@contextmanager
def over_ssh(sshd, folder, *flags):
    # `ssh` reads spaces and `%` in a path as its own syntax.
    folder = folder / "Niccolò's 100% table"
    flags = [*flags, "--share-port", sshd.forwarded]
    with Server(folder, *flags, env=sshd.client_environment()) as server:
        yield server
    assert "Traceback" not in server.output


def test_through_cloudflared(tmp_path):
    program = StandInCloudflared(tmp_path / "bin")
    with Server(tmp_path, "--share", env={"PATH": program.path}) as server:
        with client(server.url) as http:
            table = Table.demo(http)
            play_from_afar(table, addresses(server, 1)[0], program.run(1).edge)
            os.kill(program.run(1).pid, signal.SIGKILL)
            first, second = addresses(server, 2)
            assert first != second and "The address has changed" in server.output
            play_from_afar(table, second, program.run(2).edge)
        server.kill()
        wait_for(lambda: not is_running(program.run(2).pid))


def test_through_a_service_which_is_offered_no_key(sshd, tmp_path):
    (sshd.home / ".ssh/config").write_text("User private-name\nBindAddress 127.0.0.99\n")
    flags = ["--share-service", f"127.0.0.1:{sshd.port}"]
    with over_ssh(sshd, tmp_path, *flags) as server, client(server.url) as http:
        table = Table.demo(http)
        play_from_afar(table, addresses(server, 1)[0], sshd.forwarded)
        assert "Accepted none for nokey from 127.0.0.1 " in sshd.log
        sshd.stop()
        wait_for(lambda: "cannot be reached" in server.output)
        assert table.get("gm", "/links/invitation")["link"].startswith(server.url)
        sshd.start()
        first, second = addresses(server, 2)
        assert first != second
        play_from_afar(table, second, sshd.forwarded)
        assert (server.data / "known_hosts").exists()
        assert not (sshd.home / ".ssh/known_hosts").exists()
    wait_for(lambda: not is_listening(sshd.forwarded))


def test_a_service_that_asks_for_a_key_gets_none(sshd, tmp_path):
    with over_ssh(sshd, tmp_path, "--share-service", f"gm@127.0.0.1:{sshd.port}") as server:
        wait_for(lambda: "wants an account or a key" in server.output or "Accepted" in sshd.log)
    assert "method none" in sshd.log and "method publickey" not in sshd.log


def test_through_the_hosts_own_server_until_its_key_changes(sshd, tmp_path):
    address = "https://table.example.org"
    flags = ["--share-server", f"gm@127.0.0.1:{sshd.port}", "--share-url", address]
    with (
        socket.create_server(("127.0.0.1", sshd.forwarded)) as four,
        socket.create_server(("::1", sshd.forwarded), family=socket.AF_INET6) as six,
        over_ssh(sshd, tmp_path, *flags) as server,
        client(server.url) as http,
    ):
        wait_for(lambda: "would not forward its port" in server.output)
        four.close()
        six.close()
        table = Table.demo(http)
        assert addresses(server, 1) == [address]
        play_from_afar(table, address, sshd.forwarded)

        sshd.stop()
        sshd.change_key()
        sshd.start()
        wait_for(lambda: "may be an impostor" in server.output or "Accepted" in sshd.log, 90)
        assert "Accepted" not in sshd.log
        assert str(server.data / "known_hosts") in server.output
        table.play(1)
