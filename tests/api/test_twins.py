"""Two tables that differ only in their secrets must send a player and the screen the same bytes."""

import re
from dataclasses import replace

import pytest
from websockets.sync.client import connect

from tests.support.api import Table, receive
from thdaw import prep
from thdaw.present.screens import LIVE_PAGES
from thdaw.rules import CLUBS, Defence, StateLoaded
from thdaw.store import Entry, Store, codec, locate
from thdaw.store.imports import ImportedLog
from thdaw.tables import creating

TOP = ("2H", "3C", "4S", "5C")
PANELS = ("menu", "tempt", "assumptions", "approaches", "claim", "offer?topic=help")


def with_secrets(state, hand, word, reverse):
    rest = sorted(set(state.deck) - {*TOP, *hand}, reverse=reverse)
    first, *others = state.campaign.targets
    hidden = [each for each in state.campaign.weak_points if not each.discovered][-1]
    campaign = replace(
        state.campaign.with_weak_point(replace(hidden, name=word)),
        gm_notes=word,
        targets=(replace(first, defences=(Defence(word, (CLUBS,)),) * len(word)), *others),
    )
    settings = replace(state.settings, hands="secret")
    deck = (*TOP, *rest)
    return replace(state, deck=deck, hands={"JC": hand}, campaign=campaign, settings=settings)


@pytest.fixture
def twins(server, http):
    state = creating.fresh("Twin", prep.ready_made(prep.DEMO, "en"), with_seats=True).state
    tables = []
    with Store(locate(server.data)) as store:
        for secrets in ((("7C", "KC"), "owl", False), (("9H", "AS"), "heron", True)):
            twin = with_secrets(state, *secrets)
            entry = Entry(twin.version, 0, codec.dump_events([StateLoaded(twin)]))
            tables.append(Table(http, creating.save(store, ImportedLog(twin, [entry])).as_json()))
    return tables


def received(table, who):
    """By address, through a Challenge, an undo and the GM's download."""
    table.link("screen")
    kind, live = ("screen", "screen") if who == "screen" else ("seat", "play")
    cookie = {"cookie": f"thdaw_{kind}_{table.id}={table.tokens[who]}"}
    pages = [name for name in LIVE_PAGES if (name == "screen") == (who == "screen")]
    if who != "screen":
        pages += ["history", "files/chronicle.md", *(f"panel/{name}" for name in PANELS)]
    url = str(table.http.base_url).replace("http", "ws", 1).rstrip("/")
    steps = [
        lambda: table.call("JC", "clubs", 5),
        lambda: table.do("JC", "draw"),
        lambda: table.do("JC", "draw"),
        lambda: table.do("gm", "undo", reshuffle=False),
        lambda: table.request("gm", "GET", "/export"),
    ]
    seen = {}
    with connect(
        f"{url}/t/{table.id}/live?page={live}", additional_headers=cookie, proxy=None
    ) as s:
        seen["socket"] = str(receive(s, "page"))
        for number, step in enumerate(steps):
            step()
            seen[number, "socket"] = str(receive(s, "page"))
            seen[number, "view"] = table.request(who, "GET", "/view").text
        for name in pages:
            answer = table.http.get(
                f"/t/{table.id}/{name}?face=JC", headers=cookie | {"x-thdaw": "1"}
            )
            assert answer.status_code == 200, name
            seen[name] = answer.text
    # Each form has a random id of its own.
    return {
        where: re.sub(r'name="id" value="[^"]*"', "", text.replace(table.id, "ID"))
        for where, text in seen.items()
    }


@pytest.mark.parametrize("who", ["QH", "screen"])
def test_secrets_make_no_difference_to_those_who_may_not_know_them(twins, who):
    first, second = (received(table, who) for table in twins)
    assert [where for where in first if first[where] != second[where]] == []


@pytest.mark.parametrize(("who", "page"), [("JC", "play"), ("gm", "campaign")])
def test_they_do_to_those_who_may(twins, who, page):
    first, second = (received(table, who) for table in twins)
    assert first[page] != second[page]
    assert first[0, "view"] != second[0, "view"]
