"""Slow work on a real server, whose worker is frozen to make it as slow as can be."""

import socket
from contextlib import ExitStack

import pytest

from tests.support.api import Table
from tests.support.server import Server, wait_for
from tests.support.workers import frozen_worker, has_a_job, workers_of

FORECAST = "policy=odds&challenges=3&difficulties=2&runs=10&seed=1"


@pytest.fixture
def server(tmp_path):
    with Server(tmp_path) as running:
        yield running


def cookie(table):
    return {"cookie": f"thdaw_seat_{table.id}={table.tokens['gm']}"}


def warm_up(table):
    answer = table.http.get(f"/t/{table.id}/files/chronicle.pdf", headers=cookie(table))
    assert answer.content.startswith(b"%PDF")


def begun(server, table, request, body="", kind="application/x-www-form-urlencoded"):
    connection = socket.create_connection(("127.0.0.1", server.port), timeout=120)
    head = (
        f"{request.replace('ID', table.id)} HTTP/1.1\r\nhost: 127.0.0.1:{server.port}\r\n"
        f"origin: {server.url}\r\ncookie: {cookie(table)['cookie']}\r\n"
        f"authorization: Bearer {table.tokens['gm']}\r\n"
        f"content-type: {kind}\r\ncontent-length: {len(body)}\r\n\r\n"
    )
    connection.sendall((head + body).encode())
    return connection


def status_of(http, ticket):
    return http.get(f"/work/{ticket}").json()["status"]


def six_chronicles(server, table, held):
    requests = [f"GET /t/ID/files/chronicle.pdf?work={ticket}" for ticket in range(6)]
    connections = [held.enter_context(begun(server, table, each)) for each in requests]
    wait_for(lambda: [status_of(table.http, each) for each in range(6)].count("waiting") == 5)
    return connections


def test_six_chronicles_stall_no_table_and_are_dropped_when_abandoned(server, demo):
    other = Table.demo(demo.http)
    warm_up(demo)
    with frozen_worker(server) as pid:
        with ExitStack() as held:
            six_chronicles(server, demo, held)
            demo.play(3)
            other.play(3)
            warm_up(other)
        wait_for(lambda: pid not in workers_of(server))
    warm_up(demo)
    assert "Traceback" not in server.output


def test_sigterm_does_not_wait_for_slow_work(server, demo):
    warm_up(demo)
    with frozen_worker(server), ExitStack() as held:
        connections = six_chronicles(server, demo, held)
        assert server.stop() == 0
        assert {each.recv(12) for each in connections} == {b"HTTP/1.1 503"}
    assert "Traceback" not in server.output


def test_every_kind_of_slow_work_is_dropped_with_its_request(server, demo):
    upload = '--x\r\ncontent-disposition: form-data; name="file"; filename="a"\r\n\r\n{}\r\n--x--'
    for request in (
        ("GET /t/ID/files/campaign.json",),
        ("GET /api/tables/ID/export",),
        ("POST /api/tables/import", "{}"),
        ("POST /import", upload, "multipart/form-data; boundary=x"),
        ("POST /t/ID/forecast", FORECAST),
    ):
        assert demo.request("gm", "GET", "/export").status_code == 200
        with frozen_worker(server) as pid:
            with begun(server, demo, *request):
                wait_for(lambda: has_a_job(pid))
            wait_for(lambda: pid not in workers_of(server))
    assert "Traceback" not in server.output


def test_a_large_upload_arrives_whole_by_either_door(server, demo):
    saved = b" " * 3_000_000 + demo.request("gm", "GET", "/export").content
    assert demo.http.post("/api/tables/import", content=saved).json()["name"] == "Test"
    answer = demo.http.post("/import", files={"file": saved}, headers={"origin": server.url})
    assert answer.headers["location"].endswith("/manage")
