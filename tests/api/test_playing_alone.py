"""No page or panel of someone who plays alone has anything that has not come up.

It starts from every route and follows every link, so a new page, panel or list is covered as it is
added. What lies in a fold that says it holds spoilers is neither read nor followed.
"""

import re
from html.parser import HTMLParser
from io import BytesIO
from urllib.parse import unquote_plus, urljoin, urlsplit

from pypdf import PdfReader

from tests.api.test_twins import NAMES, routes
from tests.support.api import Table
from thdaw import prep
from thdaw.story.items import FATES, OUTCOMES

#: Links to give away, the socket's stand-in, and files that are meant to hold everything.
PASSED_OVER = re.compile("/links/|/join-code|/enter|/poll|/pictures/|/files/(?!campaign.pdf$)")


class Page(HTMLParser):
    """All its text and attributes, and its links."""

    def __init__(self, html):
        super().__init__()
        self.said, self.links, self._folds = [], [], []
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        own = dict(attributes)
        if not any(self._folds):
            self.said += [unquote_plus(each) for each in own.values() if each]
            self.links += [own["href"]] if tag == "a" and own.get("href") else []
        if tag == "details":
            self._folds.append(own.get("class") == "spoiler" or own.get("id") == "dealt-parts")

    def handle_endtag(self, tag):
        if tag == "details":
            self._folds.pop()

    def handle_data(self, data):
        if not any(self._folds):
            self.said.append(data)


def plain(text):
    return re.sub(r"\W+", "", text)


def walked(table, language):
    """What each address says."""
    home = f"/t/{table.id}/"
    cookie = f"thdaw_seat_{table.id}={table.tokens['gm']}; thdaw_lang={language}"
    due = [
        route.format(table_id=table.id, name=value, anchor=value)
        for route in routes()
        if route.startswith("/t/") and not re.search("/links/|/pictures/", route)
        for value in NAMES.get(route, [""])
    ]
    due += [f"{home}panel/found?{query}" for query in ("q=e", "q=a", "shelf=1")]
    due += [f"{home}panel/approaches?target={index}" for index in range(3)]
    seen = {}
    while due:
        address = due.pop().partition("#")[0]
        if address in seen or PASSED_OVER.search(address) or "/rules/" in address:
            continue
        answer = table.http.get(address, headers={"cookie": cookie, "x-thdaw": "1"})
        table.http.cookies.clear()
        assert answer.status_code < 500, address
        page = Page(text_of(answer))
        seen[address] = plain(" ".join(page.said))
        links = (urljoin(home, each) for each in page.links)
        due += [each for each in links if each.startswith(home) and not urlsplit(each).netloc]
    return seen


def text_of(answer):
    if not answer.content.startswith(b"%PDF"):
        return answer.text
    return " ".join(each.extract_text() for each in PdfReader(BytesIO(answer.content)).pages)


def secrets_of(setup, reached):
    """Every prepared text that the players start without. `reached` are the scenes shown since."""
    campaign = setup.campaign
    yield from (campaign.gm_notes, campaign.ending)
    yield from (it.name for each in campaign.targets for it in each.defences if not it.known)
    unknown = [it for it in campaign.weak_points if not it.discovered and it.card != "AD"]
    yield from (it.name for it in unknown)
    for each in setup.clocks:
        yield each.move
        if each.secret or each.mission not in (None, "AD"):
            yield each.name
    for each in setup.dossiers:
        yield from (each.secret, *(getattr(each, fate) for fate in FATES))
        yield from (it.text_for(outcome) for it in each.obstacles for outcome in OUTCOMES)
        heard_of = each.kind == "diamond" and each.id not in [it.card for it in unknown]
        if not (each.shown or each.id in reached or heard_of):
            yield from (each.name, each.text)
            yield from (it.name for it in each.obstacles)
            yield from (way.stake for it in each.obstacles for way in it.approaches)


def leaks(pages, setup, reached, come_up):
    assert len(pages) > 50
    open_texts = [setup.campaign.notes, setup.campaign.setting, *come_up]
    for each in setup.dossiers:
        if each.shown or each.id in reached or each.kind == "diamond":
            open_texts += [each.name, each.mission_name, each.text * (each.kind != "diamond")]
            open_texts += [each.text] * (each.shown or each.id == "AD")
    known = plain(" ".join(open_texts))
    # A name as short as "The door" is in any page by chance.
    sought = {plain(it)[:60] for it in secrets_of(setup, reached) if len(it) > 15}
    sought = {each for each in sought if each not in known}
    return {(where, it) for where, said in pages.items() for it in sought if it in said}


def alone(http, id):
    table = Table(http, http.post("/api/tables", json={"name": "Alone", "ready": id}).json())
    table.do("gm", "edit_campaign", solo=True)
    return table


def test_nothing_is_read_ahead_before_the_first_scene_or_of_a_dealt_mission(http):
    setup, table = prep.ready_made("landfall", "it", whole=True), alone(http, "landfall")
    first = next(each for each in setup.dossiers if each.kind == "scene")
    table.do("gm", "edit_weak_point", card="4D", discovered=True)
    table.write("gm", "deal_mission", language="it", weak_point="4D")
    dealt = [it for it in table.get("gm", "/dossiers")["dossiers"] if it["mission"] == "4D"]
    pages = walked(table, "it")
    assert len(dealt) > 4 and f"/t/{table.id}/panel/dealt?aim=4D" in pages
    said = " ".join(pages.values())
    assert [it["name"] for it in dealt if it["text"] and plain(it["text"])[-40:] in said] == []
    point = next(each for each in setup.dossiers if each.id == "4D")
    come_up = [first.name, setup.campaign.weak_point("4D").name, point.text]
    assert leaks(pages, setup, (), come_up) == set()
    assert plain(first.name) in pages[f"/t/{table.id}"]


def test_only_the_outcome_that_came_up_is_read_and_only_the_name_of_where_it_leads(http):
    setup, table = prep.ready_made("meridian", "en", whole=True), alone(http, "meridian")
    first, second, *_ = (each for each in setup.dossiers if each.kind == "scene")
    (obstacle,) = first.obstacles
    table.post("gm", f"/dossiers/{first.id}/show")
    call = {"character": "JC", "suit": "clubs", "difficulty": 3, "obstacle": obstacle.id}
    table.do("gm", "call_challenge", **call)
    table.do("gm", "set_outcome", outcome="success")
    pages, come_up = walked(table, "en"), [obstacle.success, second.name]
    assert leaks(pages, setup, [first.id], come_up) == set()
    assert all(plain(each) in pages[f"/t/{table.id}"] for each in come_up)


def test_a_program_still_gets_everything(http):
    table = alone(http, "winter")
    assert table.view()["campaign"]["gm_notes"]
    assert any(each["name"] == "Tuppence" for each in table.get("gm", "/dossiers")["dossiers"])
