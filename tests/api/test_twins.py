"""Two tables that differ only in what a seat may not know must send that seat the same bytes.

It walks the routes, pages, panels and files by itself, so a new one is covered as it is added.
"""

import re
from contextlib import ExitStack
from dataclasses import replace
from importlib import import_module
from io import BytesIO
from itertools import zip_longest
from pkgutil import iter_modules
from zlib import crc32

import pytest
from pypdf import PdfReader
from websockets.sync.client import connect

from tests.support.api import Table, bearer, client, receive
from tests.support.pictures import picture
from tests.support.writing import written_demo
from thdaw.present.panels.by_name import GM_PANELS, PANELS
from thdaw.present.screens import LIVE_PAGES
from thdaw.rules import CLUBS, Defence, StateLoaded
from thdaw.store import Entry, Store, codec, history, locate
from thdaw.store.archives import archive_of, content_of
from thdaw.store.imports import ImportedLog
from thdaw.story.items import Clock, Dossier
from thdaw.tables import creating, documents
from thdaw.web import api, pages

TOP = ("2H", "3C", "4S", "5C")
#: It is in every secret, and in one line that everyone may read.
WORD = "heron"
NAMES = {
    "/t/{table_id}/{name}": LIVE_PAGES,
    "/t/{table_id}/panel/{name}": ("menu", *PANELS, *GM_PANELS),
    "/t/{table_id}/files/{name}": ("campaign.json", "setup.toml", *documents.KINDS),
    "/t/{table_id}/rules/{anchor}": ("harm",),
}
#: These give each table's own links or random play, and read no writing.
PASSED_OVER = re.compile("/links/|/join-code|/enter|/forecast")
#: What takes an id is asked about each thing that was written, in the open or not.
TAKES_AN_ID = re.compile("dossier|clock|entry|history|campaign$")
IDS = re.compile(r"\b(ending0)?[a-z0-9]{20}\b")
TIMES = re.compile(
    r'"at": ?\d+|\b1\d{9}\b|\d{4}-\d\d-\d\d|\w+ \d\d?, \d{4}|\d\d?:\d\d(:\d\d)?(\s[AP]M)?'
)


def routes():
    modules = [
        import_module(f"{package.__name__}.{each.name}")
        for package in (api, pages)
        for each in iter_modules(package.__path__)
    ]
    return sorted(
        route.path
        for module in modules
        for route in getattr(getattr(module, "router", None), "routes", ())
        if "GET" in getattr(route, "methods", ()) and "{table_id}" in route.path
    )


def addresses(ids, pictures):
    yield "/"
    for route in routes():
        if PASSED_OVER.search(route):
            continue
        values = pictures if "{picture}" in route else NAMES.get(route, [""])
        for value in values:
            path = route.format(table_id="TABLE", name=value, picture=value, anchor=value)
            yield f"{path}?face=JC&topic=help&page=play&now=1&shelf=1"
            if re.search("journal|found", path):
                yield from (f"{path}?q={WORD}", f"{path}?limit=2", f"{path}?q=e&limit=2")
            if path.endswith("recap"):
                yield f"{path}?opening=1"
            if TAKES_AN_ID.search(path):
                yield from (f"{path}?id={id}&face={id}&entry={id}" for id in ids)


def with_secret_cards(state, hand, word, reverse):
    rest = sorted(set(state.deck) - {*TOP, *hand}, reverse=reverse)
    first, *others = state.campaign.targets
    hidden = [each for each in state.campaign.weak_points if not each.discovered][-1]
    campaign = replace(
        state.campaign.with_weak_point(replace(hidden, name=word)),
        gm_notes=word,
        ending=word,
        targets=(replace(first, defences=(Defence(word, (CLUBS,)),) * len(word)), *others),
    )
    settings = replace(state.settings, hands="secret")
    deck = (*TOP, *rest)
    return replace(state, deck=deck, hands={"JC": hand}, campaign=campaign, settings=settings)


def players_secrets(table, scene):
    """Between the Jack and the King. Gives the ids of what it wrote, and of its pictures."""
    whisper = table.say("JC", f"The {WORD} is ours", to=["KS"])
    table.write("JC", "mend_entry", entry=whisper, text=f"The {WORD} is mine")
    table.write("KS", "strike_entry", entry=table.say("KS", WORD, to=["JC"]))
    table.write("JC", "write_notes", text=WORD)
    table.write("KS", "write_notes", text=WORD, dossier=scene)
    return [whisper], [table.upload("JC", picture(colour="orange"))]


def gms_secrets(table, scene):
    art = table.upload("gm", picture(colour="teal"))
    hidden = table.dossier(f"The {WORD}", "person", text=WORD, picture=art, mission="KD")
    table.write("gm", "edit_dossier", dossier=scene, secret=f"{WORD} {hidden}")
    table.write("gm", "edit_dossier", dossier="QD", text=WORD, picture=art)
    table.write("gm", "add_obstacle", dossier=scene, name=WORD)
    table.write("gm", "write_notes", text=WORD, dossier=scene)
    clock = table.write("gm", "add_clock", name=WORD, secret="1", move=WORD, size=2)
    table.write("gm", "edit_clock", clock=clock, filled=2)
    return [hidden, clock, table.say("gm", WORD, to=["JC"], speaker=hidden), "QD"], [art]


class Twins:
    """The first has none of the secrets that are kept from `who`, and the second has them all."""

    def __init__(self, server, http, model, who):
        state, archive = model
        plain = ("7C", "KC"), "owl", False
        other = (*plain[:2], True) if who == "gm" else (("9H", "AS"), WORD, True)
        self.tables = []
        with Store(locate(server.data)) as store:
            for cards in plain, other:
                twin = with_secret_cards(state, *cards)
                entry = Entry(twin.version, 0, codec.dump_events([StateLoaded(twin)]))
                made = creating.save(store, ImportedLog(twin, [entry], content_of(archive)))
                self.tables.append(Table(http, made.as_json()))
                self.tables[-1].link("screen")
        self.who, self.second = who, self.tables[1]
        self.scene = next(it for it in archive.items if isinstance(it, Dossier) and it.obstacles)
        self.clock = next(it.id for it in archive.items if isinstance(it, Clock))
        self.spy = archive.items[0].dossier
        self.ids, self.pictures = [self.scene.id, self.clock, self.spy], list(archive.files)

    def keep_secrets(self):
        """Gives the ids of what was written, and of the pictures."""
        ids, pictures = players_secrets(self.second, self.scene.id)
        if self.who == "gm":
            return ids, pictures
        more, others = gms_secrets(self.second, self.scene.id)
        spy = {"dossier": self.spy, "name": WORD, "text": WORD, "picture": others[0]}
        self.second.write("gm", "edit_dossier", **spy)
        about = {"dossier": self.scene.id, "obstacle": self.scene.obstacles[0].id}
        self.second.write("gm", "edit_obstacle", success=WORD, fold=WORD, failure=WORD, **about)
        self.second.write("gm", "edit_approach", index=0, text=WORD, stake=WORD, **about)
        self.second.write("gm", "edit_clock", clock=self.clock, move=f"{WORD} {ids}")
        return ids + more, pictures + others

    def steps(self):
        """What everyone sees, each as one change."""
        obstacle = self.scene.obstacles[0].id
        call = {"character": "JC", "suit": "clubs", "difficulty": 5, "obstacle": obstacle}
        return [
            lambda table: table.write("gm", "edit_clock", clock=self.clock, secret="0"),
            lambda table: table.say("gm", f"A {WORD} flies past"),
            lambda table: table.write("gm", "add_dossier", kind="person", name="Ada", show="1"),
            lambda table: table.do("gm", "call_challenge", **call),
            lambda table: table.do("JC", "draw"),
            lambda table: table.do("JC", "draw"),
            lambda table: table.do("gm", "undo", reshuffle=False),
            lambda table: table.do("JC", "draw"),
            lambda table: table.say("QH", "That was close"),
            lambda table: table.write("gm", "end_evening", text="They got in", cliffhanger="Dogs"),
        ]

    def live(self, held):
        """Each table's messages by step and page, with secrets written between the steps."""
        seen = [{}, {}]
        sockets = [sockets_of(table, self.who, held) for table in self.tables]
        for number, step in enumerate([lambda table: None, *self.steps()]):
            if number in (2, 5):
                ids, pictures = self.keep_secrets()
            for table, theirs, messages in zip(self.tables, sockets, seen, strict=True):
                step(table)
                for page, socket in theirs.items():
                    messages[f"{number} {page}"] = str(receive(socket, "page"))
                messages[f"{number} view"] = table.request(self.who, "GET", "/view").text
        self.ids += ids
        self.pictures += pictures
        return seen


def headers_of(table, who):
    kind = "screen" if who == "screen" else "seat"
    return {"cookie": f"thdaw_{kind}_{table.id}={table.tokens[who]}", "x-thdaw": "1"}


def sockets_of(table, who, held):
    url = f"{str(table.http.base_url).replace('http', 'ws', 1).rstrip('/')}/t/{table.id}/live"
    options = {"additional_headers": headers_of(table, who), "proxy": None}
    return {
        page: held.enter_context(connect(f"{url}?page={page}", **options))
        for page in LIVE_PAGES
        if (page == "screen") == (who == "screen")
    }


def fetched(table, who, address):
    headers = headers_of(table, who) | bearer(table.tokens[who])
    answer = table.http.get(address.replace("TABLE", table.id), headers=headers)
    table.http.cookies.clear()
    assert answer.status_code < 500, address
    if answer.content.startswith(b"%PDF"):
        leaves = PdfReader(BytesIO(answer.content)).pages
        body = [(it.extract_text(), [crc32(art.data) for art in it.images]) for it in leaves]
    else:
        body = answer.content.decode(errors="backslashreplace")
    return f"{answer.status_code} {body}"


def alike(table, seen):
    """Without times, and with each random id or mark as the order of its first appearance."""
    numbers = {}

    def numbered(found):
        return f"#{numbers.setdefault(found[0], len(numbers))}"

    def plain(text):
        text = re.sub(r'name="id" value="[^"]*"', "", text.replace(table.id, "TABLE"))
        text = TIMES.sub("TIME", re.sub("copy [a-z0-9]{4}", "copy", text))
        text = re.sub(r"(?<=\.\d\.)[0-9a-f]+(?=['\"])", numbered, text)
        return IDS.sub(numbered, text)

    return {where: plain(text) for where, text in seen.items()}


@pytest.fixture(scope="module")
def model(tmp_path_factory):
    with Store(locate(tmp_path_factory.mktemp("twins"))) as store:
        table = written_demo(store)
        state, archive = history.load(store, table.id).state, archive_of(store.engine, table.id)
    # An old line of the journal outlives the hiding of the dossier that it showed.
    shown = next(it for it in archive.items if getattr(it, "kind", "") == "shown")
    spy = next(it for it in archive.items if getattr(it, "kind", "") == "person")
    old = replace(shown, id="old", dossier=spy.id, text=spy.name)
    return state, replace(archive, items=(old, *archive.items))


@pytest.fixture(scope="module", params=["QH", "screen", "gm"])
def played(request, server, model):
    # The sockets stay open, or the seat would go offline at each table in its own time.
    with client(server.url) as http, ExitStack() as held:
        twins = Twins(server, http, model, request.param)
        yield twins, twins.live(held)


def differences(twins, seen):
    """By address, what each table sent from just before they part."""
    first, second = map(alike, twins.tables, seen)
    found = {}
    for where in first:
        if first[where] != second[where]:
            pair = first[where], second[where]
            apart = next(at for at, (one, two) in enumerate(zip_longest(*pair)) if one != two)
            found[where] = [text[max(apart - 60, 0) : apart + 100] for text in pair]
    return found


def test_secrets_make_no_difference_to_a_pages_messages(played):
    assert differences(*played) == {}


def test_nor_to_any_page_panel_file_or_route(played):
    twins, _ = played
    asked = list(addresses(twins.ids, twins.pictures))
    seen = [{it: fetched(table, twins.who, it) for it in asked} for table in twins.tables]
    assert differences(twins, seen) == {}
    given = {it.partition("?")[0] for it in asked if seen[0][it].startswith("200")}
    expected = {"/api/tables/TABLE/journal", "/t/TABLE/screen" if twins.who == "screen" else "/"}
    if twins.who != "screen":
        expected |= {f"/t/TABLE/files/{name}" for name in documents.KINDS}
        named = "panel/found", "panel/dossier", "history", "recap"
        expected |= {f"/t/TABLE/{name}" for name in named}
    assert expected <= given


def test_they_do_to_those_who_may_know_them(played):
    twins, _ = played
    theirs = {
        "JC": ["/api/tables/TABLE/journal", "/t/TABLE/story", f"/t/TABLE/panel/found?q={WORD}"]
    }
    if twins.who != "gm":
        theirs["gm"] = ["/api/tables/TABLE/export", "/t/TABLE/campaign", "/t/TABLE/panel/shelf"]
    for who, asked in theirs.items():
        seen = [{it: fetched(table, who, it) for it in asked} for table in twins.tables]
        assert list(differences(twins, seen)) == asked
