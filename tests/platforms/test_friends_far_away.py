"""An evening in browsers, over HTTPS, through a tunnel that breaks and comes back elsewhere."""

import os
import signal
from contextlib import ExitStack

import pytest
from playwright.sync_api import expect

from tests.support.api import Table, client
from tests.support.browser import SERVER_SETTINGS, Person, chromium
from tests.support.edge import Edge
from tests.support.server import Server
from tests.support.sshd import Sshd
from tests.support.tunnels import StandInCloudflared, is_running
from thdaw.hosting.secret import host_secret

CREW = {"JC": ("Bruno Vale", "7 of Hearts"), "QH": ("Vivian Marsh", "8 of Spades")}


class OverSsh:
    name = "127.0.0.1"

    def __init__(self, stack, folder):
        self._sshd = sshd = stack.enter_context(Sshd())
        self.flags = ["--share-service", f"127.0.0.1:{sshd.port}", "--share-port", sshd.forwarded]
        self.env = sshd.client_environment()
        self.cut, self.mend = sshd.stop, sshd.start

    def far_end(self):
        return self._sshd.forwarded


class OverCloudflared:
    name = "Cloudflare"

    def __init__(self, stack, folder):
        self._program = StandInCloudflared(folder / "bin")
        self.flags, self.env = ["--share"], {"PATH": self._program.path}

    def far_end(self):
        return self._program.run(len(list(self._program.path.glob("run-*.json")))).edge

    def cut(self):
        """It is started again at once, but gets no address."""
        (self._program.path / "silent").touch()
        os.kill(self._program.run(1).pid, signal.SIGKILL)

    def mend(self):
        stuck = self._program.run(2).pid
        (self._program.path / "silent").unlink()
        if is_running(stuck):
            os.kill(stuck, signal.SIGKILL)


@pytest.fixture(params=[OverSsh, OverCloudflared])
def carrier(request, tmp_path):
    with ExitStack() as stack:
        yield request.param(stack, tmp_path)


@pytest.fixture
def server(carrier, tmp_path):
    with Server(tmp_path, *carrier.flags, env=SERVER_SETTINGS | carrier.env) as running:
        yield running
    assert "Traceback" not in running.output


@pytest.fixture
def edge(tmp_path):
    with Edge(tmp_path) as running:
        yield running


@pytest.fixture
def person(server, edge):
    """For these people every other name leads to the edge, and so none to a real carrier."""
    people = []
    with chromium(f"MAP * 127.0.0.1:{edge.port}") as browser:

        def make():
            people.append(Person(browser, server, ignore_https_errors=True))
            return people[-1]

        yield make
    assert [error for each in people for error in each.errors] == []


def test_everyone_is_back_in_their_own_seat_at_the_new_address(carrier, server, edge, person):
    def invitation():
        """From the GM's open panel. The carrier now knows that address, and no other."""
        gm.sees("https://", "#sharing [role=status] b")
        link = gm.page.locator("dialog [name=link]").input_value()
        gm.close_panel()
        assert link.startswith("https://")
        edge.tunnels = {link.partition("/t/")[0]: carrier.far_end()}
        return link

    def everyone_asks_at(link):
        for face, phone in phones.items():
            phone.open(link).tap(CREW[face][0])
        for face, phone in phones.items():
            word = phone.page.locator(".word").inner_text()
            knock = gm.page.locator("#door form").filter(has_text=CREW[face][0])
            expect(knock.locator(".word")).to_have_text(word)
            gm.tap(knock.locator("[name=approve][value='1']"))
        for face, phone in phones.items():
            name, card = CREW[face]
            expect(phone.connected().page.locator(".whose")).to_have_attribute("title", name)
            expect(phone.page.locator(".hand > *")).to_have_count(1)
            expect(phone.page.locator("#hand").get_by_label(card)).to_be_visible()
            (cookie,) = phone.context.cookies(phone.page.url)
            assert cookie["secure"] and phone.page.url.startswith(link.partition("/enter")[0])
            table.tokens["phone"] = cookie["value"]
            assert table.view("phone")["you"] == table.view(face)["you"]
        expect(gm.page.locator("#door")).to_be_empty()

    table = Table.demo(client(server.url))
    table.do("gm", "edit_campaign", origin="")
    table.do("gm", "move_card", card="7H", to="JC")
    table.do("gm", "move_card", card="8S", to="QH")
    table.stack("2C", "5H", "9C", "3C")
    gm, phones = person(), {face: person() for face in CREW}
    bruno, vivian = phones.values()
    gm.open(f"/host/enter#{host_secret(server.data)}").tap("host.open_as_gm").connected()
    expect(gm.tap("page.link.invite").page.locator("#sharing .hint")).to_contain_text(carrier.name)
    first = invitation()
    everyone_asks_at(first)
    gm.call("Bruno Vale", "clubs", 3)
    bruno.draw(2)
    vivian.sees("Misses 1/")

    carrier.cut()
    # A carrier forgets the name with its tunnel, though ours comes back on the same port.
    edge.tunnels = {}
    for phone in phones.values():
        phone.sees("page.outage.long", "#offline:visible [data-stage]:visible")
        assert phone.cards_on_table() == ["2C", "5H"]
    gm.tap("page.link.invite")
    expect(gm.page.locator("#sharing [role=status] .warning")).to_contain_text(carrier.name)
    assert "https://" not in gm.page.locator("dialog [name=link]").input_value()
    gm.close_panel()

    carrier.mend()
    # By now the server pauses for long between its tries.
    expect(gm.page.locator("#door")).to_contain_text(gm.text("page.door.moved"), timeout=120_000)
    gm.tap("page.link.invite", "#door")
    second = invitation()
    assert second != first
    everyone_asks_at(second)
    assert [each["seat"] for each in table.view()["players"]] == list(table.seats.values())

    assert bruno.cards_on_table() == ["2C", "5H"]
    bruno.draw()
    for each in (gm, vivian):
        expect(each.page.locator("#card-9C")).to_be_visible()
