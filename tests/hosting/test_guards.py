"""Host, Origin, headers, the key and each limit, on a server with small ones."""

import itertools
import json
import socket
from contextlib import ExitStack

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from tests.support.api import Table, bearer, client, receive, refusal
from tests.support.server import Server, wait_for

KEY = bearer("open sesame")
SETTINGS = {
    "THDAW_CREATE_KEY": "open sesame",
    "THDAW_METRICS_KEY": "figures",
    "THDAW_ALLOWED_HOSTS": "*.tunnel.example, Club.Example",
    "THDAW_LIMIT_BODY_BYTES": 4096,
    "THDAW_LIMIT_IMPORT_BYTES": 65536,
    "THDAW_LIMIT_IMPORTS": 1,
    "THDAW_LIMIT_REQUESTS_PER_SECOND": 2,
    "THDAW_LIMIT_TABLES_PER_HOUR": 3,
    "THDAW_LIMIT_SOCKETS": 6,
    "THDAW_LIMIT_SOCKETS_PER_ADDRESS": 3,
    "THDAW_LIMIT_SOCKETS_PER_SEAT": 2,
}
_numbers = itertools.count(1)


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("guarded"), env=SETTINGS) as running:
        yield running
    assert "Traceback" not in running.output


@pytest.fixture
def http(server):
    with client(server.url) as opened:
        wait_for(lambda: "thdaw_sockets 0.0" in metrics(opened))
        yield opened


@pytest.fixture
def demo(http):
    return Table.demo(http, headers=KEY)


def metrics(http):
    return http.get("/metrics", headers=bearer("figures")).text


def from_afar():
    """What a proxy adds for a client that has not been seen yet."""
    return {"x-forwarded-for": f"192.0.2.{next(_numbers)}"}


def raw(server, data):
    connection = socket.create_connection(("127.0.0.1", server.port), timeout=30)
    connection.sendall(data)
    return connection


@pytest.mark.parametrize(
    ("host", "status"),
    [
        *[(host, 200) for host in ("localhost:1", "192.168.1.9:8052", "[::1]:8052")],
        *[(host, 200) for host in ("a.tunnel.example", "club.example.", socket.gethostname())],
        *[(host, 403) for host in ("rebound.example", "localhost.example", "127.0.0.1.example")],
        *[(host, 403) for host in ("tunnel.example", "a.tunnel.example.org", "[", "")],
    ],
)
def test_only_our_own_names_are_answered(http, host, status):
    assert http.get("/healthz", headers={"host": host}).status_code == status


@pytest.mark.parametrize(
    "headers",
    [
        {"origin": "https://elsewhere.example"},
        {"origin": "http://127.0.0.1:1"},
        {"origin": "null"},
        {"sec-fetch-site": "cross-site"},
    ],
)
def test_another_site_can_change_nothing_and_open_no_socket(demo, server, headers):
    body = {"id": "1", "command": {"type": "pause"}}
    refused = demo.request("gm", "POST", "/commands", json=body, headers=headers)
    assert refusal(refused) == (403, "foreign_origin")
    with pytest.raises(InvalidStatus, match="403"):
        demo.socket("gm", headers=headers)
    own = {"origin": server.url}
    assert demo.request("gm", "POST", "/commands", json=body, headers=own).status_code == 200


@pytest.mark.parametrize("path", ["/", "/healthz", "/nothing", "/api/tables/x/view"])
def test_every_answer_has_the_strict_headers(http, path):
    for headers in (http.get(path).headers, http.get(path, headers={"host": "x.example"}).headers):
        policy = headers["content-security-policy"]
        assert "default-src 'none'" in policy
        assert not any(loose in policy for loose in ("unsafe", "*", "http"))
        assert headers["referrer-policy"] == "same-origin"
        assert headers["x-content-type-options"] == "nosniff"
        assert "server" not in headers


def test_the_key_is_needed_for_a_new_table_even_on_this_machine(demo, http):
    saved = demo.request("gm", "GET", "/export").content
    for path, body in (("", b'{"name": "New"}'), ("/import", saved)):
        for wrong in (None, "open", demo.tokens["gm"]):
            answer = http.post(f"/api/tables{path}", content=body, headers=bearer(wrong))
            assert refusal(answer) == (403, "create_key")
        assert http.post(f"/api/tables{path}", content=body, headers=KEY).status_code == 201
    assert refusal(http.get("/metrics")) == (403, "metrics_key")


def test_new_tables_and_guesses_at_the_key_are_counted_by_address(http):
    def create(headers):
        return http.post("/api/tables", json={"name": "New"}, headers=headers)

    guest = from_afar()
    assert [create(guest | key).status_code for key in (KEY, {}, {})] == [201, 403, 403]
    assert refusal(create(guest | KEY)) == (429, "too_many_new_tables")
    assert int(create(guest | KEY).headers["retry-after"]) > 1000
    assert create(from_afar() | KEY).status_code == 201


def test_a_flood_is_refused_but_not_its_neighbour_nor_a_local_bot(http):
    def flood(headers, count):
        return [http.get("/healthz", headers=next(headers)).status_code for _ in range(count)]

    one_home = ({"x-forwarded-for": f"2001:db8::{number}"} for number in itertools.count())
    assert set(flood(one_home, 20)) == {200}
    wait_for(lambda: 429 in flood(one_home, 5))
    assert http.get("/healthz", headers=from_afar()).status_code == 200
    assert set(flood(itertools.repeat({}), 45)) == {200}


def test_a_flood_on_a_socket_closes_it(demo):
    with demo.socket("JC", headers=from_afar()) as flooding, pytest.raises(ConnectionClosed) as end:
        for _ in range(2000):
            flooding.send("{}")
            receive(flooding, "refused")
    assert end.value.rcvd.code == 4429


def test_a_large_body_is_refused_declared_or_not(demo, http):
    for content in (b" " * 4097, iter([b" " * 3000] * 2)):
        assert refusal(demo.request("gm", "POST", "/commands", content=content)) == (
            413,
            "too_large",
        )
    for size, status in ((65536, 422), (65537, 413)):
        assert (
            http.post("/api/tables/import", content=b" " * size, headers=KEY).status_code == status
        )
    with demo.socket("JC") as live, pytest.raises(ConnectionClosed) as end:
        live.send(" " * 4097)
        receive(live, "refused")
    assert end.value.rcvd.code == 1009


def test_sockets_are_limited_by_seat_by_address_and_in_all(demo):
    def refused(who, **options):
        with pytest.raises(InvalidStatus) as caught:
            demo.socket(who, **options)
        return caught.value.response.status_code, json.loads(caught.value.response.body)["code"]

    club = from_afar()
    with ExitStack() as held:
        for who in ("JC", "JC", "QH"):
            receive(held.enter_context(demo.socket(who, headers=club)))
        assert refused("KS", headers=club) == (429, "too_many_sockets_here")
        assert refusal(demo.request("JC", "GET", "/view?after=9999")) == (429, "too_many_tabs")
        with demo.socket("JC") as third, pytest.raises(ConnectionClosed, match="4429"):
            receive(third)
        wait_for(lambda: "thdaw_sockets 3.0" in metrics(demo.http))
        for who in ("KS", "KS", "gm"):
            receive(held.enter_context(demo.socket(who)))
        assert refused("gm") == (429, "too_many_sockets")
        demo.call()


def test_only_large_uploads_take_turns(server, http):
    def upload(size):
        return refusal(http.post("/api/tables/import", content=b" " * size, headers=KEY))[1]

    head = b"POST /api/tables/import HTTP/1.1\r\nhost: localhost\r\ncontent-length: 9000\r\n\r\n"
    with raw(server, head) as stalling:
        assert upload(5000) == "file.empty"
        stalling.sendall(b" " * 5000)
        assert upload(100) == "file.empty"
        assert upload(5000) == "too_many_imports"
    wait_for(lambda: upload(5000) == "file.empty")


def test_a_length_of_thousands_of_digits_is_still_a_number(server):
    head = b"POST /api/tables HTTP/1.1\r\nhost: localhost\r\ncontent-length: %s2\r\n\r\n{}"
    with raw(server, head % (b"0" * 5000)) as connection:
        assert connection.recv(99).startswith(b"HTTP/1.1 403")


def test_endless_headers_are_refused(server):
    with raw(server, b"GET / HTTP/1.1\r\nx: " + b"x" * 66_000) as connection:
        assert connection.recv(99).startswith(b"HTTP/1.1 431")
