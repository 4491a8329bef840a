"""Behind a real nginx, under a sub-path, with TLS."""

import re
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import pytest
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from tests.support.api import Table, client, receive, refusal, view_where
from tests.support.nginx import Nginx, documented_location
from tests.support.pictures import picture
from tests.support.server import Server, free_port, wait_for
from thdaw.story.pictures import MOST_BYTES


@pytest.fixture(scope="module")
def behind(tmp_path_factory):
    port = free_port()
    base = f"https://localhost:{port}/cards"
    with Server(tmp_path_factory.mktemp("proxied"), "--base-url", f"{base}/") as server:

        @contextmanager
        def proxy(change=lambda location: location):
            folder = tmp_path_factory.mktemp("nginx") / "run"
            with (
                Nginx(folder, port, change(documented_location(server.port))) as nginx,
                client(
                    base, verify=nginx.tls, headers={"origin": f"https://localhost:{port}"}
                ) as http,
            ):
                yield nginx, http

        yield proxy


def test_the_largest_picture_goes_through_it_and_a_larger_one_is_refused_by_us(behind):
    # A decoder stops at the picture's end.
    largest = picture().ljust(MOST_BYTES, b"\0")
    with behind() as (_, http):
        table = Table.demo(http)
        assert table.request("gm", "GET", f"/pictures/{table.upload('gm', largest)}").is_success
        larger = table.request("gm", "POST", "/pictures", content=largest + b"\0")
        assert refusal(larger) == (413, "writing.picture.too_large")


def taking_the_prefix_off(location):
    return re.sub(r"(proxy_pass \S+);", r"\1/;", location)


def blocking_websockets(location):
    return re.sub(r"proxy_set_header (Upgrade|Connection) .*", "", location)


@pytest.mark.parametrize("change", [str, taking_the_prefix_off])
def test_a_table_is_played_through_the_proxy(behind, change):
    with behind(change) as (nginx, http):
        table = Table.demo(http)
        base = str(http.base_url)
        assert table.get("gm", "/links/invitation")["link"].startswith(f"{base}t/{table.id}/enter#")
        assert http.get("/openapi.json").json()["servers"] == [{"url": "/cards"}]
        with table.socket("QH", ssl=nginx.tls, origin=http.headers["origin"]) as socket:
            table.call()
            assert view_where(socket, lambda view: view["challenge"])["waiting"] == ["JC"]
        saved = table.request("gm", "GET", "/export").content
        assert http.post("/api/tables/import", content=saved + b" " * 2**21).status_code == 201
        assert refusal(http.get("/metrics")) == (403, "metrics_key")
        foreign = {"origin": "https://elsewhere.example"}
        assert refusal(http.post("/api/tables", headers=foreign)) == (403, "foreign_origin")
    log = nginx.access_log.read_text()
    assert table.id in log
    assert not any(token in log for token in table.tokens.values())


def test_the_pages_keep_to_the_sub_path_and_a_secure_cookie(behind):
    with behind() as (nginx, http):
        table = Table.demo(http)
        cookie = {"cookie": f"thdaw_seat_{table.id}={table.tokens['JC']}"}
        page = http.get(f"/t/{table.id}", headers=cookie)
        assert {"Secure", "HttpOnly", "Path=/cards"} <= set(page.headers["set-cookie"].split("; "))
        paths = set(re.findall(r'(?:href|src|action)="(/[^"#]*)', page.text))
        assert all(path.startswith("/cards") for path in paths)
        files = [path for path in paths if path.endswith((".css", ".js"))]
        assert files
        for path in files:
            assert http.get(path.removeprefix("/cards")).status_code == 200
        url = f"wss://localhost:{nginx.port}/cards/t/{table.id}/live?page=play"
        with connect(url, ssl=nginx.tls, additional_headers=cookie, proxy=None) as socket:
            assert receive(socket, "page")["fragments"]


def test_polling_carries_on_where_websockets_are_blocked(behind):
    with behind(blocking_websockets) as (nginx, http), ThreadPoolExecutor(1) as pool:
        table = Table.demo(http)
        with pytest.raises(InvalidStatus):
            table.socket("QH", ssl=nginx.tls)
        version = table.view("QH")["version"]
        for moves in range(1, 5):
            polling = pool.submit(table.view, "QH", after=version + moves - 1)
            wait_for(lambda: table.seats["QH"] in table.view()["online"])
            table.play(1)
            assert polling.result()["version"] == version + moves
