"""The manual is true: its examples run, and its links, paths and buttons exist."""

import doctest
import re
from pathlib import Path

import pytest

from thdaw.words import LOCALES, words_for

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def test_the_python_examples_run():
    text = (ROOT / "docs/python.md").read_text("utf-8").replace("```", "")
    examples = doctest.DocTestParser().get_doctest(text, {}, "python.md", None, 0)
    failed, tried = doctest.DocTestRunner().run(examples)
    assert tried and not failed


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings]


@pytest.mark.parametrize(("page", "language"), [("guide.md", "en"), ("guida.md", "it")])
def test_the_guide_names_controls_as_the_pages_do(page, language):
    words = words_for(language)
    areas = [path.stem for path in (LOCALES / language).glob("*.toml")]
    texts = [text for area in areas for text in words.area(area).values()]
    guide = " ".join((ROOT / "docs" / page).read_text("utf-8").replace("'", "’").split())
    named = [bold for bold in re.findall(r"\*\*(.+?)\*\*", guide) if not bold.endswith(".")]
    assert len(named) > 30
    assert [name for name in named if not any(text.startswith(name) for text in texts)] == []


@pytest.fixture(scope="module")
def tree():
    """Each file and folder of the source, as a path that ends in a slash."""
    tops = ("src", "tests", "scripts", "benchmarks", "bundling", "deploy", "docs", ".github")
    paths = [*ROOT.iterdir(), *(path for top in tops for path in (ROOT / top).rglob("*"))]
    return [f"/{path.relative_to(ROOT).as_posix()}/" for path in paths]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_source_path_that_it_names_exists(page, tree):
    """A path may leave out its first folders, and have `<name>` or `VERSION` for any name."""
    source = r"[\w<>./-]+\.(?:py|js|html|css)|[\w<>./-]+/|(?:src|tests|scripts|locales)/[\w<>./-]+"
    code = " ".join(re.findall(r"`([^`]+)`", page.read_text("utf-8").replace("```", "`")))
    named = {word for word in code.split() if re.fullmatch(source, word) and word[0] != "/"}
    named -= {".venv/bin/", "backups/", "FILE-backups/"}  # Made on the reader's computer.

    def exists(path):
        pattern = re.compile(
            "/" + re.sub(r"<\w+>|VERSION", "[^/]+", re.escape(path.rstrip("/"))) + "/$"
        )
        return any(map(pattern.search, tree))

    assert sorted(path for path in named if not exists(path)) == []
