"""A server that waits one second for a client. On a busy machine an honest client can be later
than that, so whatever must arrive in time is tried until it has."""

import socket
from contextlib import suppress

import httpx
import pytest
from websockets.exceptions import ConnectionClosed, InvalidMessage

from tests.support.api import Table, client, receive
from tests.support.server import Server, wait_for

SETTINGS = {"THDAW_LIMIT_PATIENCE_SECONDS": 1, "THDAW_LIMIT_HEARTBEAT_SECONDS": 1}


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("impatient"), env=SETTINGS) as running:
        yield running
    assert "Traceback" not in running.output


@pytest.fixture
def demo(server):
    with client(server.url, headers={"connection": "close"}) as http:

        def create():
            made = http.post("/api/tables", json={"name": "Test", "demo": True})
            return made.status_code != 408 and Table(http, made.json())

        yield in_time(create)


def in_time(attempt):
    def tried():
        with suppress(ConnectionError, ConnectionClosed, InvalidMessage, httpx.TransportError):
            return attempt()
        return None

    return wait_for(tried, 120)


def raw(server, data):
    connection = socket.create_connection(("127.0.0.1", server.port), timeout=60)
    connection.sendall(data)
    return connection


def test_silent_clients_are_sent_away_and_hold_up_nobody(server, demo):
    def half_a_body():
        head = b"POST /api/tables HTTP/1.1\r\nhost: localhost\r\ncontent-length: 9\r\n\r\n"
        with raw(server, head + b"{") as slow:
            return slow.recv(99)

    with (
        raw(server, b"") as mute,
        raw(server, b"GET / HTTP/1.1\r\nhost: loc") as halting,
        in_time(lambda: demo.socket("nobody")) as nameless,
    ):
        assert in_time(demo.view)["name"] == "Test"
        assert in_time(half_a_body).startswith(b"HTTP/1.1 408")
        assert mute.recv(99) == halting.recv(99) == b""
        with pytest.raises(ConnectionClosed, match="4401"):
            nameless.recv(60)


def test_a_quiet_socket_gets_heartbeats_and_outlives_the_wait_for_headers(demo):
    with in_time(lambda: demo.socket("JC")) as live:
        for _ in range(2):
            assert receive(live, "heartbeat") == {"type": "heartbeat"}
