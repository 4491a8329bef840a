"""What writing costs the server: talk against a card, and a large campaign against a small one.

    python -m benchmarks.writing [--database URL] [--moves 500 5000]

Every figure is the median CPU time of a real server's process, over loopback. What is compared
takes turns in one run. Linux only.
"""

import argparse
import itertools
import json
import random
import statistics
import string
import tempfile
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from websockets.sync.client import connect

from tests.support.api import Table, client, receive
from tests.support.pictures import picture
from tests.support.server import Server, wait_for
from thdaw import prep, rules
from thdaw.store import Entry as Move
from thdaw.store import Store, codec, locate
from thdaw.store.archives import content_of
from thdaw.store.imports import ImportedLog
from thdaw.story.archive import Archive, PictureFiles
from thdaw.story.items import KINDS, Dossier, Entry, Picture
from thdaw.story.pictures import scaled
from thdaw.tables import creating

from .server_long_campaign import next_move

DOSSIERS, PICTURES, ENTRIES = 500, 200, 20_000
TURNS, OPENINGS = 300, 9
SEATS = ("gm", "JC", "QH", "KS", "screen")
dice = random.Random(1)
WORDS = ["".join(dice.choices(string.ascii_lowercase, k=dice.randint(3, 9))) for _ in range(30_000)]
# As in any language, the nth commonest word comes 1/n as often as the first.
WEIGHTS = list(itertools.accumulate(1 / rank for rank in range(1, len(WORDS) + 1)))
SOUGHT = {"rare": "nightingale", "absent": "albatross", "common": WORDS[2]}


def prose(least: int, most: int) -> str:
    return " ".join(dice.choices(WORDS, cum_weights=WEIGHTS, k=dice.randint(least, most)))


def campaign(divisor: int, moves: int) -> ImportedLog:
    """Half its dossiers are shown, and a tenth of its entries are whispers."""
    begun = creating.fresh("Long", prep.demo("en"), with_seats=True)
    state, log, chance = begun.state, list(begun.entries), rules.RandomChance(1)
    while state.version < moves or state.waiting:
        state, events = rules.play(state, *next_move(state), chance)
        log.append(Move(state.version, 0, codec.dump_events(events)))
    art, (gm, *players) = scaled(picture(size=(1200, 900))), state.room.players
    files = {f"art{n}": PictureFiles(art.small, art.whole) for n in range(PICTURES // divisor)}
    size = len(art.small) + len(art.whole)
    items = [Picture(id, gm, 0, art.width, art.height, size) for id in files]
    for n in range(DOSSIERS // divisor):
        texts = prose(2, 3), prose(40, 120), prose(20, 80)
        on = f"art{n}" if f"art{n}" in files else ""
        items.append(Dossier(f"d{n}", KINDS[n // 2 % 4], *texts, on, shown=n % 2 == 0, made=n))
    for n in range(count := ENTRIES // divisor):
        text = prose(5, 35) + f" {SOUGHT['rare']}" * (n == 101)
        to = () if n % 10 else (dice.choice(players),)
        items.append(Entry(f"e{n}", 0, state.version * n // count, 0, gm, text, to=to))
    return ImportedLog(state, log, content_of(Archive(tuple(items), files)))


class Meter:
    def __init__(self, server: Server) -> None:
        # What `clock_getcpuclockid` would give: all the threads of that process, in nanoseconds.
        self._clock = ~server.process.pid << 3 | 2
        self._times: dict[tuple[str, object], list[float]] = defaultdict(list)

    @contextmanager
    def timing(self, name: str, side: object) -> Iterator[None]:
        started = time.clock_gettime(self._clock)
        yield
        # For whatever the server still does after its answer.
        time.sleep(0.003)
        self._times[name, side].append(time.clock_gettime(self._clock) - started)

    def show(self, first: str, second: str) -> None:
        print(f"\n| | {first}, ms | {second}, ms | Ratio |\n|---|--:|--:|--:|")
        for name in dict.fromkeys(name for name, _ in self._times):
            one, two = (statistics.median(self._times[name, side]) * 1000 for side in (0, 1))
            print(f"| {name} | {one:.1f} | {two:.1f} | {two / one:.2f} |")
        self._times.clear()


def cookie(table: Table, who: str) -> dict[str, str]:
    kind = "screen" if who == "screen" else "seat"
    return {"cookie": f"thdaw_{kind}_{table.id}={table.tokens[who]}"}


class Pages:
    """The sockets of the GM's table screen, three players' and the shared screen."""

    def __init__(self, table: Table, held: ExitStack) -> None:
        self.table, self._sockets, self._sent = table, {}, itertools.count()
        url = f"{str(table.http.base_url).replace('http', 'ws', 1)}/t/{table.id}/live?page="
        table.link("screen")
        for who in SEATS:
            address = url + ("screen" if who == "screen" else "play")
            socket = connect(address, additional_headers=cookie(table, who), proxy=None)
            self._sockets[who] = held.enter_context(socket)

    def to_a_draw(self) -> tuple[str, dict[str, str]]:
        """Plays on until someone can draw, and gives that seat and its button."""
        while (move := self.table.next_move())[1]["type"] != "draw":
            self.table.send(*move).raise_for_status()
        self.read_all()
        return move[0], {"command": json.dumps(move[1])}

    def read_all(self) -> None:
        time.sleep(0.01)
        for socket in self._sockets.values():
            with suppress(TimeoutError):
                while True:
                    socket.recv(0)

    def send(self, who: str, form: dict[str, str]) -> None:
        """Returns when all five have what came of it."""
        sender = self._sockets[who]
        sender.send(json.dumps({"id": f"sent-{next(self._sent)}", "fields": list(form.items())}))
        assert receive(sender, "page", lambda message: "answer" in message)["answer"]["ok"]
        for socket in self._sockets.values():
            if socket is not sender:
                receive(socket, "page")


def cards(meter: Meter, name: str, *tables: Table) -> None:
    with ExitStack() as held:
        both = [Pages(table, held) for table in tables]
        for _ in range(TURNS):
            for side, pages in enumerate(both):
                draw = pages.to_a_draw()
                with meter.timing(name, side):
                    pages.send(*draw)


def talk(meter: Meter, table: Table) -> None:
    with ExitStack() as held:
        pages = Pages(table, held)
        for _ in range(TURNS):
            draw = pages.to_a_draw()
            with meter.timing("Five pages", 0):
                pages.send(*draw)
            line = {"type": "say", "text": prose(5, 35)}
            with meter.timing("Five pages", 1):
                pages.send("QH", line)


def page(table: Table, who: str, path: str) -> None:
    headers = cookie(table, who) | {"x-thdaw": "1"}
    table.http.get(f"/t/{table.id}{path}", headers=headers).raise_for_status()


SEARCHES = {
    "API": lambda table, word: table.journal("gm", q=word, limit=50),
    "page": lambda table, word: page(table, "gm", f"/panel/found?q={word}"),
}


def openings(meter: Meter, copies: dict[tuple[str, str], list[Table]]) -> None:
    """Each copy has just come into memory when it is first searched."""
    http = next(iter(copies.values()))[0].http
    for _ in range(OPENINGS):
        wait_for(lambda: "thdaw_tables_open 0" in http.get("/metrics").text)
        for (how, kind), pair in copies.items():
            who, whose = ("gm", "the GM's") if how == "API" else ("QH", "a player's")
            for side, table in enumerate(pair):
                with meter.timing(f"Opening {whose} table screen", side):
                    page(table, who, "")
                for when in ("first", "later", "later", "later"):
                    with meter.timing(f"{how}, {kind} word, {when}", side):
                        SEARCHES[how](table, SOUGHT[kind])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--database", help="an empty one; the default is a SQLite file")
    parser.add_argument("--moves", type=int, nargs=2, default=(500, 500), help="in each campaign")
    given = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        database = given.database or f"sqlite:///{folder}/thdaw.sqlite3"
        pair = [
            campaign(divisor, moves) for divisor, moves in zip((10, 1), given.moves, strict=True)
        ]
        with Store(locate(database=database)) as store:
            made = {
                search: [creating.save(store, each).as_json() for each in pair]
                for search in itertools.product(SEARCHES, SOUGHT)
            }
        flags = "--database", database, "--backup-days", "0", "--limit", "idle-seconds=1"
        with Server(Path(folder), *flags) as server, client(server.url) as http:
            meter, plain, staged = Meter(server), Table.demo(http), Table.demo(http)
            talk(meter, Table.demo(http))
            meter.show("A card", "A line of talk")
            art = staged.upload("gm", picture())
            staged.dossier("The dock", text=prose(40, 120), picture=art, show=True)
            cards(meter, "A card, five pages", plain, staged)
            meter.show("No scene", "A scene shown")
            copies = {key: [Table(http, each) for each in two] for key, two in made.items()}
            openings(meter, copies)
            cards(meter, "A card, five pages", *copies["API", "rare"])
            meter.show("A tenth", "Large")


if __name__ == "__main__":
    main()
