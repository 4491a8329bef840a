import json

import pytest
from pypdf import PdfReader

from thdaw import prep
from thdaw.cli.app import run
from thdaw.store import Store, locate
from thdaw.tables import creating


@pytest.fixture
def table(tmp_path):
    """The flags that name a stored demo table."""
    with Store(locate(tmp_path / "data", None)) as store:
        made = creating.save(store, creating.fresh("", prep.demo("en"), True))
    return ["--table", made.id, "--data", str(tmp_path / "data")]


def printed(tmp_path, *arguments):
    assert run(["print", *arguments, "-o", str(tmp_path / "out.pdf")]) == 0
    return PdfReader(tmp_path / "out.pdf").pages


def test_blank_sheets_need_no_table(tmp_path, capsys):
    pages = printed(tmp_path, "character", "--lang", "it", "--paper", "Letter", "--json")
    assert len(pages) == 3
    assert pages[0].mediabox.width == 612
    assert "Imponente" in pages[0].extract_text()
    assert json.loads(capsys.readouterr().out)["file"] == str(tmp_path / "out.pdf")


def test_one_character_of_a_table(tmp_path, table):
    (page,) = printed(tmp_path, "character", "--only", "q♥", *table)
    assert "Vivian Marsh" in page.extract_text()


def test_the_secrets_are_printed_only_on_request(tmp_path, table):
    assert "laundry chute" not in printed(tmp_path, "campaign", *table)[0].extract_text()
    assert "laundry chute" in printed(tmp_path, "campaign", "--gm", *table)[0].extract_text()


def test_the_chronicle_is_markdown_if_its_name_says_so(tmp_path, table):
    assert run(["print", "chronicle", "--lang", "en", "-o", str(tmp_path / "a.md"), *table]) == 0
    assert "## Mission 1" in (tmp_path / "a.md").read_text(encoding="utf-8")
    assert "The Second Set of Books" in printed(tmp_path, "chronicle", *table)[1].extract_text()


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        ("poster -o {}/a.pdf", "poster"),
        ("chronicle -o {}/a.pdf", "needs a table"),
        ("campaign --gm -o {}/a.pdf", "needs a table"),
        ("character --only QH -o {}/a.pdf", "needs a table"),
        ("character --only Z -o {}/a.pdf", "not a card"),
        ("reference --only J -o {}/a.pdf", "--only"),
        ("reference -o {}/a.md", "Only the chronicle"),
        ("reference -o {}/nowhere/a.pdf", "nowhere"),
        ("campaign --table nope --data {}/data -o {}/a.pdf", "no table “nope”"),
    ],
)
def test_bad_input_gets_one_line_and_no_file(arguments, said, tmp_path, table, capsys):
    words = [word.format(tmp_path) for word in arguments.split()]
    assert run(["print", "--lang", "en", *words]) == 2
    (line,) = capsys.readouterr().err.splitlines()
    assert said in line
    assert not list(tmp_path.glob("a.*"))
