import json
import socket as sockets
from concurrent.futures import ThreadPoolExecutor

import pytest
from websockets.exceptions import ConnectionClosed

from tests.support.api import receive, refusal, view_where
from tests.support.server import wait_for


def closing_code(socket):
    with pytest.raises(ConnectionClosed) as closed:
        receive(socket, "no such message")
    return closed.value.rcvd.code


def test_every_seat_and_the_screen_see_a_move_at_once(demo):
    demo.link("screen")
    demo.stack("2H")
    with demo.socket("QH") as queen, demo.socket("screen") as screen:
        demo.call()
        version = demo.do("JC", "draw")["version"]
        for socket, role in ((queen, "player"), (screen, "screen")):
            view = view_where(socket, lambda view: view["version"] == version)
            assert (view["challenge"]["cards"], view["you"]["role"]) == (["2H"], role)


def test_changes_add_up_to_the_whole_view(demo):
    with demo.socket("QH", "?changes=true&lang=it") as socket:
        view = receive(socket, "changes")["view"]
        for move in range(25):
            if move == 12:
                demo.do("JC", "edit_character", character="JC", name="Renamed")
            elif move == 18:
                demo.do("gm", "edit_campaign", setting="Rewritten")
            else:
                demo.play(1)
            changes = receive(socket, "changes")["view"]
            # Bad enough cards end the mission, which changes the campaign too.
            assert changes.get("campaign") != view["campaign"]
            view |= changes
            assert view == demo.view("QH", lang="it")


def test_a_client_that_does_not_read_holds_up_nobody_and_then_gets_the_newest_view(demo):
    deaf = sockets.socket()
    deaf.setsockopt(sockets.SOL_SOCKET, sockets.SO_RCVBUF, 4096)
    deaf.connect(("127.0.0.1", demo.http.base_url.port))
    edits = 100
    with demo.socket("gm", sock=deaf, max_queue=1) as slow, demo.socket("QH") as queen:
        for number in range(edits):
            # Each of the GM's views is then 140 KB, which no buffer holds many of.
            text = f"{number:03}" + "🂡" * 9_000
            texts = dict.fromkeys(("setting", "notes", "gm_notes", "limits"), text)
            version = demo.do("gm", "edit_campaign", **texts)["version"]
            view_where(queen, lambda view, version=version: view["version"] == version)
        received = 1
        while receive(slow)["view"]["version"] < version:
            received += 1
    assert received < edits / 2


def test_a_browser_sends_its_token_as_the_first_message(demo):
    with demo.socket("nobody") as socket:
        socket.send(json.dumps({"token": demo.tokens["KS"]}))
        assert receive(socket)["view"] == demo.view("KS")


def test_commands_go_over_the_socket_too(demo):
    with demo.socket("JC") as socket:
        version = receive(socket)["view"]["version"]
        note = {"id": "n", "command": {"type": "add_note", "text": "Hello"}}
        for repeated in (False, True):
            socket.send(json.dumps(note))
            expected = {"type": "accepted", "id": "n", "version": version + 1, "repeated": repeated}
            assert receive(socket, "accepted") == expected
        for text, status in (('{"id": "m", "command": {"type": "undo"}}', 403), ("{", 422)):
            socket.send(text)
            assert receive(socket, "refused")["status"] == status


@pytest.mark.parametrize(
    "ending",
    [
        lambda table: table.request("gm", "POST", f"/seats/{table.seats['JC']}/token"),
        lambda table: table.do("gm", "remove_player", seat=table.seats["JC"]),
        lambda table: table.request("gm", "DELETE"),
    ],
    ids=["new link", "removed", "deleted"],
)
def test_a_socket_closes_when_its_token_stops(demo, ending):
    with demo.socket("JC") as socket:
        version = receive(socket)["view"]["version"]
        ending(demo)
        with pytest.raises(ConnectionClosed) as closed:
            view_where(socket, lambda view: view["version"] > version)
    assert closed.value.rcvd.code == 4401
    assert refusal(demo.request("JC", "GET", "/view")) == (401, "bad_token")


def test_a_gm_who_hands_over_stops_seeing_as_a_player(demo):
    with demo.socket("gm", "?as=QH") as socket:
        assert receive(socket)["view"]["you"]["character"] == "QH"
        demo.do("gm", "hand_over", seat=demo.seats["JC"])
        assert closing_code(socket) == 4403


def test_seats_show_as_online_while_they_are_connected(demo):
    with demo.socket("gm") as gm:
        assert receive(gm)["view"]["online"] == [demo.seats["gm"]]
        with demo.socket("KS"):
            view_where(gm, lambda view: demo.seats["KS"] in view["online"])
        assert receive(gm)["view"]["online"] == [demo.seats["gm"]]


def test_a_long_poll_answers_with_the_next_move(demo):
    version = demo.view()["version"]
    with ThreadPoolExecutor(1) as pool:
        polling = pool.submit(demo.view, "QH", after=version)
        wait_for(lambda: demo.seats["QH"] in demo.view()["online"])
        assert not polling.done()
        demo.call()
        assert polling.result()["challenge"]["facts"]["who"] == "JC"
    assert demo.view("QH", after=version)["version"] == version + 1
    assert demo.view("QH", after=version + 1, wait=0.05)["version"] == version + 1


def test_a_long_poll_ends_when_its_token_stops(demo):
    path = f"/view?after={demo.view()['version']}"
    with ThreadPoolExecutor(1) as pool:
        polling = pool.submit(demo.request, "QH", "GET", path)
        wait_for(lambda: demo.seats["QH"] in demo.view()["online"])
        demo.do("gm", "remove_player", seat=demo.seats["QH"])
        assert refusal(polling.result()) == (401, "bad_token")


def test_a_client_that_stops_reading_holds_up_nobody_and_skips_to_the_present(demo):
    # Views this large fill the socket's buffers after a few dozen moves.
    text = "🐺" * 10_000
    demo.do("gm", "edit_campaign", setting=text, notes=text, limits=text)
    moves = 100
    with demo.socket("KS", max_queue=1) as stalled, demo.socket("QH") as lively:
        for _ in range(moves):
            version = demo.do("JC", "add_note", text=text)["version"]
            assert view_where(lively, lambda view, v=version: view["version"] == v)
        seen = [receive(stalled)["view"]["version"]]
        while seen[-1] < version:
            seen.append(receive(stalled)["view"]["version"])
    assert seen == sorted(seen)
    assert len(seen) < moves
