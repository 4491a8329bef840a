"""A move goes over the open socket, or else by POST, and counts once either way."""

import pytest

NEVER_GIVE_UP = """const real = setTimeout;
window.setTimeout = (act, delay) => delay > 2000 ? 0 : real(act, delay);"""


def ready_to_draw(someone, table):
    """Seats them, and gives the list that their POSTs will be added to."""
    table.stack("2H", "3H")
    table.call()
    someone.sit(table, "JC")
    posts = []
    someone.page.on("request", lambda sent: sent.method == "POST" and posts.append(sent.url))
    return posts


def test_a_move_goes_over_the_socket(person, table):
    bruno = person()
    # On a busy machine, the page would otherwise take a slow socket for a dead one.
    bruno.page.add_init_script(NEVER_GIVE_UP)
    posts = ready_to_draw(bruno, table)
    assert (bruno.draw().cards_on_table(), posts) == (["2H"], [])


@pytest.mark.parametrize("fault", ["is blocked", "loses the move", "loses the answer"])
def test_a_move_goes_by_post_and_counts_once_when_the_socket(person, table, fault):
    def relay(socket):
        if fault == "is blocked":
            return socket.close()
        server = socket.connect_to_server()

        def die(move):
            server.on_message(lambda _: None)
            if fault == "loses the answer":
                server.send(move)

        return socket.on_message(die)

    bruno = person()
    bruno.page.route_web_socket("**/live*", relay)
    posts = ready_to_draw(bruno, table)
    version = table.view()["version"]
    with bruno.page.expect_response("**/do?*") as answer:
        bruno.page.locator("button.draw").click()
    assert answer.value.ok and len(posts) == 1
    assert table.view()["version"] == version + 1
    assert bruno.catch_up(version + 1).cards_on_table() == ["2H"]
