"""`thdaw serve --share`, and what its second listener refuses."""

import json
import signal

import pytest
from websockets.exceptions import ConnectionClosed

from tests.support.api import Table, bearer, client, receive, refusal
from tests.support.server import Server, wait_for
from tests.support.tunnels import is_running, shared, write_program

NEW = {"name": "Mine"}


@pytest.fixture(scope="module")
def sharing(tmp_path_factory):
    with shared(tmp_path_factory.mktemp("shared")) as opened:
        yield opened


def test_the_carrier_is_named_before_the_address(sharing):
    server, run, *_ = sharing
    assert server.output.index("goes through Cloudflare") < server.output.index(run.address)
    assert run.port != server.port


def test_invitations_have_the_tunnels_address(sharing):
    _, run, home, tunnel = sharing
    table = Table.demo(home)
    for way in (table, table.through(tunnel)):
        assert way.get("gm", "/links/invitation")["link"].startswith(f"{run.address}/t/")


def test_nobody_is_local_through_the_tunnel(sharing):
    *_, home, tunnel = sharing
    assert home.get("/metrics").status_code == 200
    local = {"host": "localhost", "x-forwarded-for": "127.0.0.1", "cf-connecting-ip": "127.0.0.1"}
    for headers in ({}, local):
        assert refusal(tunnel.get("/metrics", headers=headers)) == (403, "metrics_key")
        for path in ("/api/tables", "/api/tables/import"):
            assert refusal(tunnel.post(path, json=NEW, headers=headers)) == (403, "create_at_home")
        assert tunnel.post("/new", data={"ready": "meridian"}, headers=headers).status_code == 403


def test_the_tunnels_name_is_answered_only_through_the_tunnel(sharing):
    _, run, home, tunnel = sharing
    assert tunnel.get("/healthz", headers={"host": run.host}).status_code == 200
    assert refusal(home.get("/healthz", headers={"host": run.host})) == (403, "unknown_host")
    other = {"host": "other.trycloudflare.com"}
    assert refusal(tunnel.get("/healthz", headers=other)) == (403, "unknown_host")
    table = Table.demo(home).through(tunnel)
    for origin, status in ((run.address, 201), ("https://other.trycloudflare.com", 403)):
        answer = table.request("gm", "POST", "/seats", json=NEW, headers={"origin": origin})
        assert answer.status_code == status


def test_the_key_the_limits_and_a_clean_stop(tmp_path):
    limits = ["--limit", "tables-per-hour=3", "--limit", "requests-per-second=1"]
    keys = ["--create-key", "sesame", "--metrics-key", "figures"]
    with shared(tmp_path, *keys, *limits) as (server, run, home, tunnel):
        assert tunnel.get("/metrics", headers=bearer("figures")).status_code == 403
        table = Table.demo(tunnel, headers=bearer("sesame"))
        form = {"ready": "meridian", "key": "sesame"}
        assert "Secure" in tunnel.post("/new", data=form, headers={"host": run.host}).headers.get(
            "set-cookie"
        )
        guesses = [{"cf-connecting-ip": f"203.0.113.{n}"} | bearer("guess") for n in range(2)]
        assert [refusal(tunnel.post("/api/tables", json=NEW, headers=h)) for h in guesses] == [
            (403, "create_key"),
            (429, "too_many_new_tables"),
        ]

        def status(visitor, claimed=0):
            headers = {"cf-connecting-ip": visitor, "x-forwarded-for": f"198.51.100.{claimed}"}
            return tunnel.get("/healthz", headers=headers).status_code

        assert 429 in (status("203.0.113.50", claimed) for claimed in range(100))
        assert status("203.0.113.51") == home.get("/healthz").status_code == 200
        with table.socket("JC", headers={"cf-connecting-ip": "203.0.113.52"}) as live:
            receive(live)
            assert server.stop(signal.SIGINT) == 0
            with pytest.raises(ConnectionClosed, match="1012"):
                receive(live, "nothing")
        assert not is_running(run.pid)


def test_through_ssh_no_header_is_believed_and_a_kill_ends_the_tunnel(tmp_path):
    told = tmp_path / "told"
    announce = "echo 'a.example tunneled with tls termination, https://a.example'"
    write_program(tmp_path / "bin/ssh", f'echo $$ "$@" >{told}; {announce}; exec /bin/sleep 300')
    flags = ["--share-service", "127.0.0.1", "--limit", "requests-per-second=1", "--json"]
    with Server(tmp_path, *flags, env={"PATH": tmp_path / "bin"}) as server:
        wait_for(lambda: server.output.endswith("}\n") and "a.example" in server.output)
        assert json.loads(server.output[server.output.rindex("{") :]) == {
            "sharing": "open",
            "carrier": "127.0.0.1",
            "share_url": "https://a.example",
            "failure": None,
        }
        pid, *_, forward, _ = told.read_text().split()
        names = ("cf-connecting-ip", "x-forwarded-for", "x-real-ip")
        with client(f"http://{forward.removeprefix('80:')}") as tunnel:
            claims = (dict.fromkeys(names, f"203.0.113.{n}") for n in range(100))
            assert 429 in (tunnel.get("/healthz", headers=each).status_code for each in claims)
        assert is_running(pid)
        server.kill()
        wait_for(lambda: not is_running(pid))
