"""Our drawings, which a table keeps by name."""

import re
from io import BytesIO
from pathlib import Path

import pytest
from pypdf import PdfReader

from tests.support.api import Table
from tests.support.campaigns import EXAMPLE
from thdaw.story.drawings import ART, marks

NAME = "meridian-rusk.svg"


@pytest.fixture
def table(http):
    file = EXAMPLE.replace('id = "yard"', f'id = "yard"\npicture = "{NAME}"')
    table = Table(http, http.post("/api/tables/import", content=file).json())
    table.post("gm", "/dossiers/yard/show")
    return table


def picture_of(table):
    (id,) = {each["picture"] for each in table.get("gm", "/dossiers")["dossiers"]} - {None}
    return table.request("gm", "GET", f"/pictures/{id}")


def file(table, name):
    cookie = {"cookie": f"thdaw_seat_{table.id}={table.tokens['gm']}"}
    return table.http.get(f"/t/{table.id}/files/{name}", headers=cookie).content


def test_a_page_gets_the_svg_and_a_book_gets_pixels(table):
    answer = picture_of(table)
    assert answer.headers["content-type"] == "image/svg+xml"
    assert answer.text.startswith('<svg width="600" height="800" ')
    assert any(page.images for page in PdfReader(BytesIO(file(table, "chronicle.pdf"))).pages)
    assert b"data:image/jpeg" in file(table, "chronicle.md")


@pytest.mark.parametrize("name", ["campaign.json", "setup.toml"])
def test_it_travels_in_a_file(table, http, name):
    copy = Table(http, http.post("/api/tables/import", content=file(table, name)).json())
    assert picture_of(copy).text == picture_of(table).text


@pytest.mark.parametrize("data", [(ART / NAME).read_bytes(), marks()[NAME]])
def test_neither_it_nor_its_mark_can_be_uploaded(table, data):
    assert table.request("gm", "POST", "/pictures", content=data).status_code == 422


def test_each_is_only_shapes_and_none_has_gone():
    for name in marks():
        svg = (ART / name).read_text("utf-8")
        assert not re.search(r'<(script|text|image|foreignObject)|href="[^#]|\bon\w+=', svg), name
    kept = (Path(__file__).parents[1] / "fixtures" / "drawings.txt").read_text("utf-8").split()
    assert kept == list(marks()), "Add a new drawing to the list, and never take one off."
