"""Who may use the host's page, and how many short codes may be tried."""

import subprocess

import pytest

from tests.support.api import Table
from tests.support.server import THDAW
from tests.support.tunnels import shared
from thdaw.hosting.secret import host_secret

SCRIPT = {"x-thdaw": "1"}


@pytest.fixture(scope="module")
def sharing(tmp_path_factory):
    with shared(tmp_path_factory.mktemp("host")) as opened:
        yield opened


def test_only_the_secret_opens_it_and_never_through_the_tunnel(sharing):
    server, _, home, tunnel = sharing
    table, secret = Table.demo(home), host_secret(server.data)
    reads = [("GET", path) for path in ("/host", "/host/sharing", "/host/backup", "/host/restore")]
    acts = [
        ("POST", f"/host/{path}")
        for path in (
            "quit",
            "sharing",
            f"tables/{table.id}/gm",
            f"tables/{table.id}/delete",
            f"restore/{table.id}",
        )
    ]
    for way, shown in ((home, ""), (home, "x" * 43), (home, table.tokens["gm"]), (tunnel, secret)):
        for method, path in (*reads, *acts, ("POST", "/host/enter")):
            headers = SCRIPT | {"cookie": f"thdaw_host={shown}"}
            answer = way.request(method, path, headers=headers, data={"token": shown})
            assert (answer.status_code, answer.json()["code"]) == (403, "host_page"), path
    for method, path in reads:
        assert home.request(method, path, headers={"cookie": f"thdaw_host={secret}"}).is_success
    assert secret not in server.output


def test_the_command_line_prints_the_link(sharing):
    server, *_ = sharing
    flags = ["--data", server.data, "--base-url", server.url]
    said = subprocess.run([*THDAW, "host-link", *flags], capture_output=True, text=True, check=True)
    assert f"{server.url}/host/enter#{host_secret(server.data)}" in said.stdout


def test_a_gm_who_is_not_the_host_is_offered_no_sharing(sharing):
    server, _, home, _ = sharing
    table = Table.demo(home)
    seat = f"thdaw_seat_{table.id}={table.tokens['gm']}"
    cookies = (seat, f"{seat}; thdaw_host={host_secret(server.data)}")
    panels = [home.get(f"/t/{table.id}/links/invitation", headers={"cookie": it}) for it in cookies]
    assert ["/host/sharing" in each.text for each in panels] == [False, True]


def test_guesses_are_capped_for_all_addresses_together(sharing):
    *_, tunnel = sharing
    statuses = [
        tunnel.post(
            "/join",
            data={"code": f"aaa{number:03}", "name": "Eve"},
            headers=SCRIPT | {"cf-connecting-ip": f"203.0.113.{number}"},
        ).status_code
        for number in range(30)
    ]
    assert statuses[:20] == [404] * 20 and statuses.count(429) >= 5


def test_only_the_host_can_quit_from_the_menu(sharing):
    server, _, home, _ = sharing
    table = Table.demo(home)
    seat = f"thdaw_seat_{table.id}={table.tokens['gm']}"
    cookies = (seat, f"{seat}; thdaw_host={host_secret(server.data)}")
    menus = [
        home.get(f"/t/{table.id}/panel/menu", headers=SCRIPT | {"cookie": it}) for it in cookies
    ]
    assert ["/host/quit" in each.text for each in menus] == [False, True]


def test_sharing_offers_only_what_can_be_done(sharing):
    server, _, home, _ = sharing
    page = home.get("/host", headers={"cookie": f"thdaw_host={host_secret(server.data)}"}).text
    assert "Stop sharing" in page and "Share over the internet" not in page
