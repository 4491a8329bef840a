"""Everything that a player and the shared screen receive, searched for what they must not know."""

import json
import re
import sqlite3
from collections import namedtuple
from contextlib import ExitStack, closing

import pytest

from tests.support.api import Table, client, receive
from tests.support.server import Server, wait_for
from thdaw.rules.values.cards import SUIT_OF, in_order, numbers
from thdaw.store import Store, history, locate

GM_ONLY = ("gm-note-4711", "hidden-defence-4711", "hidden-weak-point-4711")
WATCHERS = ("QH", "newcomer", "screen")

Evening = namedtuple("Evening", "server table seen moments states download")


class Recorder:
    """Keeps each answer, with its headers, and each message, under the name of who got it."""

    def __init__(self, table):
        self.table = table
        self.seen = {who: [] for who in (*WATCHERS, "invitation")}
        self.moments = []
        self.sockets = {}
        self.held = ExitStack()
        table.http.event_hooks["response"].append(self._answered)

    def _answered(self, answer):
        answer.read()
        token = answer.request.headers.get("authorization", "").removeprefix("Bearer ")
        for who, seen in self.seen.items():
            if self.table.tokens.get(who) == token:
                seen += [json.dumps(dict(answer.headers)), answer.text or "null"]

    def connect(self):
        self.held.close()
        self.sockets = {who: self.held.enter_context(self.table.socket(who)) for who in WATCHERS}

    def catch_up(self):
        version = self.table.view()["version"]
        for who, socket in self.sockets.items():
            while True:
                message = receive(socket)
                self.seen[who].append(json.dumps(message))
                if message["view"]["version"] == version:
                    break
            self.table.view(who)


def state_of(server, table):
    with Store(locate(server.data)) as store:
        return history.load(store, table.id).state


def walk(value, name=""):
    yield name, value
    if isinstance(value, dict):
        for key, inner in value.items():
            yield from walk(inner, key)
    elif isinstance(value, list):
        for inner in value:
            yield from walk(inner, name)


def runs_of_cards(text):
    for name, value in walk(json.loads(text)):
        if isinstance(value, list) and value and all(str(card) in SUIT_OF for card in value):
            yield name, tuple(value)


def with_two_number_cards_in_a_secret_hand(http):
    """Or nothing, if a face came up: a face is also a character's name, so it is said anyway."""
    table = Table.demo(http)
    table.do("gm", "change_setting", setting="hands", value="secret")
    table.do("gm", "change_setting", setting="between_missions", value="hands_kept")
    for _ in range(2):
        table.do("gm", "award_card", character="JC", confirm=True)
    return table if len(numbers(table.view("JC")["sheets"]["JC"]["hand"])) == 2 else None


@pytest.fixture(scope="module")
def evening(tmp_path_factory):
    """Joining, play, undo, reconnecting, refusals and an export, with hands kept secret."""
    env = {"THDAW_LOG_LEVEL": "debug"}
    with Server(tmp_path_factory.mktemp("secrets"), env=env) as server, client(server.url) as http:
        table = wait_for(lambda: with_two_number_cards_in_a_secret_hand(http))
        table.do("gm", "edit_campaign", gm_notes=GM_ONLY[0], ending=GM_ONLY[0])
        table.do("gm", "edit_defence", target=0, name=GM_ONLY[1], blocks=["clubs"], known=False)
        table.do("gm", "edit_weak_point", card="2D", name=GM_ONLY[2], discovered=False)
        table.link("screen")
        table.link("invitation")
        recorder = Recorder(table)
        joined = table.request("invitation", "POST", "/seats", json={"name": "Ada"})
        table.tokens["newcomer"] = joined.json()["token"]
        recorder.connect()
        states = []
        for step in range(24):
            if step % 8 == 7:
                table.do("gm", "undo", reshuffle=step % 16 == 7)
            else:
                table.play(1)
            if step == 12:
                table.view("gm", **{"as": "JC"})
                recorder.connect()
            recorder.catch_up()
            states.append(state_of(server, table))
            so_far = [text for texts in recorder.seen.values() for text in texts[-2:]]
            recorder.moments.append((states[-1], so_far))
        download = table.request("gm", "GET", "/export").text
        recorder.catch_up()
        for who in recorder.seen:
            for path in ("/export", "/view?as=JC", "/story?limit=1000", "/links/screen"):
                table.request(who, "GET", path)
            table.send(who, {"type": "draw"}, **{"as": "JC"})
        recorder.held.close()
        recorder.moments.append((states[-1], [download]))
        yield Evening(server, table, recorder.seen, recorder.moments, states, download)


def test_the_recording_is_of_real_play(evening):
    seen, states = evening.seen, evening.states
    assert states[-1].played > 0
    for who in WATCHERS:
        assert len(seen[who]) > 70
        assert any("story.undone" in text for text in seen[who])


def test_no_gm_secret_and_no_one_elses_token_is_sent(evening):
    table, seen, download = evening.table, evening.seen, evening.download
    assert all(secret in download for secret in GM_ONLY)
    for who, texts in seen.items():
        own = {who, "newcomer"} if who == "invitation" else {who}
        others = [token for holder, token in table.tokens.items() if holder not in own]
        assert [secret for secret in (*GM_ONLY, *others) if secret in "".join(texts)] == []


def test_the_decks_order_is_never_sent_not_even_to_the_gm(evening):
    def stretches(cards):
        return {cards[at : at + 6] for at in range(len(cards) - 5)}

    everything = [text for texts in evening.seen.values() for text in texts]
    for state, texts in [*evening.moments, (evening.states[-1], everything)]:
        order = stretches(state.deck[len(state.known_top()) :])
        assert order
        for name, cards in (run for text in texts for run in runs_of_cards(text)):
            assert not order & (stretches(cards) | stretches(cards[::-1]))
            assert name != "unseen" or cards == in_order(cards)


def test_a_secret_hand_is_never_told_from_the_deck(evening):
    seen, states = evening.seen, evening.states
    hand = states[-1].hands["JC"]
    assert len(hand) == 2
    for texts in seen.values():
        for text in texts:
            for name, value in walk(json.loads(text)):
                assert value not in hand or name == "unseen", text
            pools = [cards for name, cards in runs_of_cards(text) if name == "unseen"]
            assert all(set(hand) <= set(pool) for pool in pools)


def test_the_story_says_that_the_gm_looked_and_downloaded(evening):
    table = evening.table
    codes = [line["code"] for line in table.get("screen", "/story", limit=1000)["lines"]]
    assert (codes.count("story.looked"), codes.count("story.downloaded")) == (1, 1)


def test_no_token_is_in_the_database_the_log_or_the_download(evening):
    server, table, download = evening.server, evening.table, evening.download
    files = b"".join(file.read_bytes() for file in server.data.iterdir()).decode("latin-1")
    assert table.id in files
    assert "/api/tables/{table_id}/view" in server.output
    for token in table.tokens.values():
        assert token not in files + server.output + download


def test_nothing_stored_or_logged_tells_who_paused(evening):
    server = evening.server
    rows = []
    with client(server.url) as http, closing(sqlite3.connect(server.data / "thdaw.sqlite3")) as db:
        table = Table.demo(http)
        for who, more in (("JC", {}), ("QH", {}), ("gm", {"as": "KS"})):
            for command in ("pause", "resume"):
                version = table.send(who, {"type": command}, **more).json()["version"]
                query = "SELECT fingerprint, events FROM thdaw_log WHERE table_id = ? AND seq = ?"
                fingerprint, events = db.execute(query, (table.id, version)).fetchone()
                rows.append((fingerprint, re.sub(r'"version":\d+', "", events)))
    assert rows[0:2] == rows[2:4] == rows[4:6]
    assert not any(seat in server.output for seat in table.seats.values())
