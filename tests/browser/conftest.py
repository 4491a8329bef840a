import pytest

from tests.support.api import Table, client
from tests.support.browser import SERVER_SETTINGS, Person, chromium
from tests.support.ready_made import ready_made, scenes, show
from tests.support.server import Server

#: A page reads all 52 cards' pictures ahead, which costs as much as its load. Few tests draw ten.
NO_READING_AHEAD = """{
    const sheet = new CSSStyleSheet();
    sheet.replaceSync("body > .unseen > .card { background-image: none !important }");
    document.adoptedStyleSheets = [sheet];
}"""


@pytest.fixture(scope="package")
def browser():
    # Not for the whole session: Playwright's event loop would be in the way of async tests.
    with chromium() as running:
        yield running


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("site"), env=SERVER_SETTINGS) as running:
        yield running


@pytest.fixture
def person(browser, site):
    """Makes people. A script error, a policy violation or a 5xx in any page fails the test."""
    people = []

    def make(language="en", server=site, **options):
        people.append(Person(browser, server, language, **options))
        people[-1].context.add_init_script(NO_READING_AHEAD)
        return people[-1]

    yield make
    for each in people:
        each.context.close()
    assert [error for each in people for error in each.errors] == []


@pytest.fixture
def table(site):
    """The ready-made campaign with Bruno (JC), Vivian (QH) and Silas (KS), each with a seat."""
    with client(site.url) as http:
        made = Table.demo(http)
        made.do("gm", "edit_campaign", origin="")
        yield made


@pytest.fixture
def meridian(site):
    """Bruno (JC) and Vivian (QH) are taken, and the first scene is on show."""
    with client(site.url) as http:
        table = ready_made(http, "meridian", ("JC", "QH"))
        show(table, scenes(table)[0])
        yield table
