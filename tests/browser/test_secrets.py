"""All that a player's browser and the shared screen receive is recorded, and holds no secret."""

import json

from playwright.sync_api import expect

from tests.support.browser import SERVER_SETTINGS
from tests.support.nginx import Nginx, documented_location
from tests.support.server import Server, free_port
from thdaw.rules.values.cards import numbers, pretty


def recorded(person, archive):
    """Someone, and a function that closes their browser and gives what it got, by address."""
    someone, frames = person(record_har_path=archive), []
    someone.page.on("websocket", lambda socket: socket.on("framereceived", frames.append))

    def received():
        someone.context.close()
        entries = json.loads(archive.read_text("utf-8"))["log"]["entries"]
        pages = [(e["request"]["url"], e["response"]["content"].get("text", "")) for e in entries]
        return [*pages, *(("socket", frame) for frame in frames)]

    return someone, received


def test_no_secret_reaches_a_player_or_the_screen(person, table, tmp_path):
    table.do("gm", "edit_campaign", gm_notes="SECRET-NOTE")
    table.do("gm", "edit_weak_point", card="5D", name="SECRET-POINT")
    table.do("gm", "edit_defence", target=0, name="SECRET-DEFENCE")
    table.do("gm", "change_setting", setting="hands", value="secret")
    table.do("gm", "set_ability", character="QH", ability="foresight")
    table.do("gm", "award_card", character="KS")
    invitation, _ = table.link("invitation"), table.link("screen")

    player, players_traffic = recorded(person, tmp_path / "player.har")
    television, screens_traffic = recorded(person, tmp_path / "screen.har")
    player.join(f"/t/{table.id}/enter#{invitation}", "Ada")
    player.make_character("JS", "Ada", "many-talents", "clubs")
    television.sit(table, "screen")
    table.call("JS", difficulty=9)
    (drawn,) = player.draw().cards_on_table()
    table.do("gm", "undo", reshuffle=True)
    table.do("QH", "use_ability", ability="foresight")
    player.context.set_offline(True)
    player.context.set_offline(False)
    player.sees("uses Foresight", "#log")
    television.sees("uses Foresight", "#log")
    for page in ("crew", "sheet?face=KS", "campaign", "story", "history", "manage"):
        player.visit(page)
    chronicle = player.visit("story").download("page.story.markdown").read_text("utf-8")

    # The hidden hand and the card that Vivian saw, unless they are on show for another reason.
    hidden = {*table.view("KS")["sheets"]["KS"]["hand"], *table.view("QH")["known_top"]}
    hidden = set(numbers(hidden)) - {drawn}
    marks = [mark for card in hidden for mark in (f"#c{card}", f'"{card}"', pretty(card))]
    tokens = [token for who, token in table.tokens.items() if who != "invitation"]
    for traffic in (players_traffic(), screens_traffic(), [("chronicle", chronicle)]):
        assert any("uses Foresight" in text or "Ada" in text for _, text in traffic)
        for address, text in traffic:
            secrets = ["SECRET", *tokens, *(() if "/static/" in address else marks)]
            assert [each for each in secrets if each in text] == [], address


def test_the_pages_work_behind_nginx_under_a_sub_path_with_tls(person, tmp_path):
    port = free_port()
    base = f"https://localhost:{port}/cards"
    with (
        Server(tmp_path, "--base-url", base, env=SERVER_SETTINGS) as server,
        Nginx(tmp_path / "nginx", port, documented_location(server.port)) as nginx,
    ):
        gm, player = (person(server=server, ignore_https_errors=True) for _ in range(2))
        invitation = gm.open(f"{base}/").tap("page.home.learn").link()
        player.join(invitation, "Ada").tap("starting.ready.play")
        gm.tap("page.dock.scene")
        player.draw()
        expect(gm.page.locator(".spread [id^=card-]")).to_have_count(1)
        cookie = player.context.cookies()[0]
        assert (cookie["secure"], cookie["httpOnly"], cookie["path"]) == (True, True, "/cards")
        gm.page.goto("about:blank"), player.page.goto("about:blank")
    log = nginx.access_log.read_text()
    assert "/cards/t/" in log and "/poll" not in log
    assert invitation.partition("#")[2] not in log and cookie["value"] not in log
