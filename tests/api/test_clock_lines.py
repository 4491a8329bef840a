"""A clock that Lost cards fill tells of it, on whoever's move that happens."""

import pytest

from tests.support.api import Table


@pytest.mark.parametrize("secret", [0, 1])
def test_its_line_follows_the_cards(demo, secret):
    table = demo
    table.write("gm", "add_clock", name="Zanzibar", size=2, cards_a_tick=1, secret=secret)
    table.stack("2H", "3H", "4H", "5H")
    table.call()
    while table.view()["waiting"]:
        who = table.view()["waiting"][0]
        moves = [each["command"] for each in table.view(who)["options"]]
        draws = [each for each in moves if each["type"] == "draw"]
        table.send(who, (draws or [each for each in moves if each["type"] == "answer"])[-1])
    told = [] if secret else ["Zanzibar"]
    assert [table.journal(who) for who in ("gm", "JC", "QH")] == [["Zanzibar"], told, told]
    cookie = {"cookie": f"thdaw_seat_{table.id}={table.tokens['gm']}"}
    chronicle = table.http.get(f"/t/{table.id}/files/chronicle.md", headers=cookie).text
    assert ("“Zanzibar” is full" in chronicle, "Zanzibar" in chronicle) == (not secret,) * 2
    export = table.request("gm", "GET", "/export").content
    copy = Table(table.http, table.http.post("/api/tables/import", content=export).json())
    assert [copy.journal(who) for who in ("gm", "QH")] == [["Zanzibar"], told]

    table.do("gm", "set_outcome", outcome="success")
    assert table.journal("gm") == []
    table.do("gm", "undo")
    assert table.journal("gm") == ["Zanzibar"]
