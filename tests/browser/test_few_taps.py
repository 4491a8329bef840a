"""What the GM does most often takes few taps."""

import pytest

from tests.support.browser import DESKTOP, SERVER_SETTINGS
from tests.support.server import Server
from thdaw.hosting.secret import host_secret


@pytest.fixture
def new_site(tmp_path):
    """On a first evening there is no campaign to go on with."""
    with Server(tmp_path, env=SERVER_SETTINGS) as running:
        yield running


def called(table):
    challenge = table.view()["challenge"]["facts"]
    return challenge["who"], challenge["suit"], challenge["kind"], challenge["target"]


def test_a_challenge_is_three_taps_and_a_reaction_for_everyone_at_most_four(person, table):
    table.do("gm", "end_mission", won=False)
    table.do("gm", "start_mission", target=1)
    while (view := table.view())["waiting"]:
        table.send(*table.next_move())
    gm = person().sit(table, "gm")

    gm.call("Vivian", "hearts", 4)
    assert (gm.taps, called(table)) == (3, ("QH", "hearts", "action", None))

    gm.catch_up(table.do("gm", "cancel")["version"]).taps = 0
    gm.call("Silas", "spades", 4, "finish")
    assert (gm.taps, called(table)) == (3, ("KS", "spades", "action", 1))

    gm.catch_up(table.do("gm", "cancel")["version"]).taps = 0
    gm.call("page.call.everyone", "clubs", 2)
    assert gm.taps <= 4
    for face in view["sheets"]:
        assert called(table) == (face, "clubs", "reaction", None)
        table.do("gm", "set_outcome", outcome="triumph")


def test_from_the_hosts_page_to_a_first_card(new_site, person):
    gm = person(server=new_site, size=DESKTOP).open(f"/host/enter#{host_secret(new_site.data)}")
    gm.tap("The Night the Meridian Lost", "form .tiles").connected().tap("page.link.invite")
    ada = person(server=new_site).join(gm.page.locator("dialog [name=link]").input_value(), "Ada")
    ada.tap("starting.ready.play")
    gm.api().stack("2S")
    gm.tap("page.nav.screen").control("page.link.open_screen")
    gm.close_panel().tap("writing.dossier.show", "#cues").tap("Bruno", ".who")
    gm.tap(gm.page.locator("#ways button").first)
    assert len(ada.draw().cards_on_table()) == 1
    assert (gm.taps, ada.taps) == (6, 3)
    assert "?" not in ada.page.url, "a reload would offer the characters again"
