"""Phones that are open while the host quits, or a damaged move stops play."""

from playwright.sync_api import expect

from tests.hosting.test_restoring import as_host
from tests.support.api import Table, client
from tests.support.browser import DESKTOP, SERVER_SETTINGS
from tests.support.damage import spoil
from tests.support.server import Server
from thdaw.store import Store, locate


def test_phones_are_told_that_the_host_quit_and_not_so_of_a_crash(person, tmp_path):
    with Server(tmp_path, env=SERVER_SETTINGS) as server:
        table = Table.demo(client(server.url))
        by_socket, polling = person(server=server).sit(table, "JC"), person("it", server=server)
        polling.page.route_web_socket("**/live*", lambda socket: socket.close())
        with polling.page.expect_request(lambda it: "/poll" in it.url and "now=" not in it.url):
            polling.sit(table, "QH")
        with as_host(server) as host:
            host.post("/host/quit")
        server.process.wait(30)
        for phone in by_socket, polling:
            phone.sees("page.outage.closed", "#offline p:visible")
        polling.tap(polling.page.locator("#talk textarea"))
        assert polling.out_of_sight({"#offline": 1, "#talk textarea": 1}) == []
        by_socket.page.get_by_role("link", name="Crew").click()
        by_socket.sees("page.outage.closed", "#toast")
        server.start()
        for phone in by_socket, polling:
            expect(phone.connected().page.locator("#offline")).to_be_hidden()
        server.kill()
        for phone in by_socket, polling:
            expect(phone.page.locator("#offline")).to_be_visible()
            expect(phone.page.locator("[data-stage=closed]")).to_be_hidden()


def test_a_late_joiners_phone_follows_a_damaged_table_back_into_play(person, tmp_path):
    with Server(tmp_path, env=SERVER_SETTINGS) as server:
        table = Table.demo(client(server.url))
        move = table.do("gm", "roll_die")["version"]
        table.tokens["late"] = table.post("gm", "/seats", name="Lucia")["token"]
        late = person(server=server).sit(table, "late")
        server.stop()
        with Store(locate(server.data)) as store:
            spoil(store, table.id, move)
        server.start()
        late.sees("damage.ask_gm")
        cookie = {"cookie": f"thdaw_seat_{table.id}={table.tokens['gm']}"}
        table.http.post(f"/t/{table.id}/go-on", headers=cookie)
        late.connected().control("page.dock.create")
        # The stopped page itself is a 503.
        late.errors = [each for each in late.errors if not each.endswith(table.id)]


def test_the_shared_screen_says_that_the_host_quit(person, tmp_path):
    with Server(tmp_path, env=SERVER_SETTINGS) as server:
        table = Table.demo(client(server.url))
        table.link("screen")
        screen = person(server=server, size=DESKTOP).sit(table, "screen")
    screen.sees("page.outage.closed", "#offline p:visible")
    assert screen.out_of_sight({"#offline": 1}) == []


def test_a_phone_that_wakes_to_no_table_is_soon_told_why_and_only_until_it_is_back(
    person, tmp_path
):
    with Server(tmp_path, env=SERVER_SETTINGS) as server:
        phone = person(server=server)
        page, clock = phone.page, phone.page.clock
        clock.install(time=0)
        phone.sit(Table.demo(client(server.url)), "JC")
        clock.pause_at(page.evaluate("Date.now() / 1000") + 5)
        # Asleep, it would have heard no goodbye either.
        server.kill()
        page.wait_for_selector("body:not([data-connected])", state="attached")
        page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
        clock.run_for(3000)
        assert page.locator("[data-stage=long]").is_visible()

        page.get_by_role("link", name="Crew").click()
        phone.sees("page.error.unreachable", "#toast")
        server.start()
        page.evaluate("dispatchEvent(new Event('online'))")
        assert phone.connected().page.locator("#toast").text_content() == ""


def test_a_brief_outage_covers_nothing_that_is_being_typed(person, table):
    bruno = person().resume(table, "JC")
    bruno.tap(bruno.page.locator("#talk textarea")).page.keyboard.insert_text("I climb. " * 9)
    bruno.context.set_offline(True)
    bruno.page.wait_for_selector("#offline")
    assert bruno.out_of_sight({"#talk textarea": 1, "#offline": 1}) == []
