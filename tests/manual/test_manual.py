"""The manual is true: its examples run, its links lead somewhere, and its buttons exist."""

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
