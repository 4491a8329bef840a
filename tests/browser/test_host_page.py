"""A whole week's routine with no terminal."""

import os
import re
import signal

from playwright.sync_api import expect

from tests.support.api import Table, client
from tests.support.browser import SERVER_SETTINGS
from tests.support.server import Server, wait_for
from tests.support.tunnels import StandInCloudflared
from thdaw.hosting.backups import Backups
from thdaw.hosting.secret import host_secret
from thdaw.store import locate


def test_the_host_opens_as_gm_shares_sees_a_new_address_and_quits(person, tmp_path):
    program = StandInCloudflared(tmp_path / "bin")
    with Server(tmp_path, env=SERVER_SETTINGS | {"PATH": program.path}) as server:
        table = Table.demo(client(server.url))
        table.do("QH", "rename", name="Ada")
        host = person(server=server).open(f"/host/enter#{host_secret(server.data)}")
        host.sees("Ada (Vivian Marsh)").sees("Cloudflare", "#sharing")
        assert host.download("host.backups.download").read_bytes().startswith(b"SQLite format 3")
        host.tap("host.open_as_gm").connected().tap("page.link.invite").tap("host.sharing.start")
        link, first = host.page.locator("[name=link]"), program.run(1)
        host.sees(first.address, "#sharing")
        assert link.input_value().startswith(first.address)
        assert table.view()["you"]["role"] == "gm"

        host.close_panel()
        os.kill(first.pid, signal.SIGKILL)
        host.sees("page.door.moved", "#door").tap("page.link.invite", "#door")
        assert link.input_value().startswith(program.run(2).address)
        expect(host.page.locator("#door")).to_be_empty()

        host.close_panel().tap(host.page.get_by_label(host.text("page.nav.menu")))
        with host.page.expect_event("dialog") as asked:
            host.tap("host.quit").sees("host.closed", "dialog")
        assert asked.value.message == host.text("host.confirm_quit")
        assert server.process.wait(30) == 0

    with Server(tmp_path, env=SERVER_SETTINGS | {"PATH": program.path}) as server:
        gm = person(server=server).sit(table, "gm").sees("page.door.lapsed", "#door")
        expect(gm.tap("page.link.invite", "#door").page.locator("#door")).to_be_empty()


def test_the_host_restores_a_campaign_that_was_deleted(person, tmp_path):
    with Server(tmp_path, env=SERVER_SETTINGS) as server:
        table = Table.demo(client(server.url), "The Meridian Job")
        table.do("gm", "add_note", text="We were so close")
        server.restart(kill=True)
        wait_for(Backups(locate(server.data), server.data).saved)
        table.request("gm", "DELETE")
        host = person("it", server=server).open(f"/host/enter#{host_secret(server.data)}")
        host.sees("host.backups.keep_deleted", "#backups").tap("host.restore.title")
        host.page.set_viewport_size({"width": 320, "height": 568})
        label = host.page.locator("[name=backup]:checked + span")
        expect(label).to_contain_text(re.compile(r"Sessione 1, missione 1 · .*\d:\d\d$"))
        assert label.evaluate("it => it.scrollWidth <= it.clientWidth")
        host.sees("host.restore.deleted").tap("host.restore.do").connected()
        host.api().do("gm", "show_join_code", shown=True)
        expect(host.page.get_by_label(host.text("page.manage.join_code"))).to_be_checked()
        expect(host.page.get_by_text(host.text("host.restore.done"))).to_be_in_viewport()
        assert host.table_id != table.id
        host.visit("story").sees("We were so close")


def test_the_closed_panel_goes_when_the_table_opens_again(person, tmp_path):
    with Server(tmp_path, env=SERVER_SETTINGS) as server:
        table = Table.demo(client(server.url))
        host = person(server=server).open(f"/host/enter#{host_secret(server.data)}")
        for _ in ("the host's page", "the table"):
            host.tap("host.quit").sees("host.closed", "dialog")
            server.process.wait(30)
            server.start()
            host.panel_is_gone().resume(table, "gm")
            host.tap(host.page.get_by_label(host.text("page.nav.menu")))


def test_a_second_evening_goes_on_with_the_campaign_of_the_first(person, tmp_path):
    with Server(tmp_path, env=SERVER_SETTINGS) as server:
        host = person(server=server).open(f"/host/enter#{host_secret(server.data)}")
        host.tap("page.home.learn").open("/host")
        for ready in ("meridian", "winter"):
            start = host.page.locator(f"[name=ready][value={ready}]")
            first = host.tap(start).connected().table_id
            host.open("/host")
        expect(host.page.locator("main button:not(.danger)").first).to_contain_text("Open as GM")
        host.sees("The Lord Warden keeps Spring")

        host.context.clear_cookies(name=re.compile("thdaw_seat_"))
        for page in ("/host", "/", "/new"):
            host.open(page)
            start.click()
            assert host.tap("starting.again.go_on", "dialog").connected().table_id == first
        host.context.clear_cookies(name="thdaw_host")
        host.open("/")
        start.click()
        assert host.tap("starting.again.go_on", "dialog").connected().table_id == first
        host.open("/")
        start.click()
        assert host.tap("starting.again.anew", "dialog").connected().table_id != first


def test_the_television_has_the_rooms_address_and_a_stream_the_far_one(person, tmp_path):
    program = StandInCloudflared(tmp_path / "bin")
    with Server(tmp_path, "--share", env=SERVER_SETTINGS | {"PATH": program.path}) as server:
        far = program.run(1).address
        wait_for(lambda: far in server.output)
        gm = person(server=server).resume(Table.demo(client(server.url)), "gm")
        link = gm.tap("page.link.invite").page.locator("[name=link]")
        assert link.input_value().startswith(far)
        gm.tap("page.nav.screen")
        assert link.input_value().startswith(gm.site)
        gm.sees(f"{gm.site}/tv", "#short-code").tap("page.link.screen_far")
        assert link.input_value().startswith(far)
        gm.tap("page.link.screen_near")
        assert link.input_value().startswith(gm.site)
