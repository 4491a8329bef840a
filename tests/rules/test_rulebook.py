"""What we tell people of the rules keeps up with the engine."""

from pathlib import Path

import pytest

from thdaw.rules import ABILITIES, SETTINGS
from thdaw.words import LANGUAGES, words_for
from thdaw.words.rulebook import rulebook

RULINGS = Path(__file__).parents[2] / "docs" / "rulings.md"


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_rules_page_shows_every_paragraph_and_reaches_every_setting(language):
    words = words_for(language)
    sections = rulebook(words)
    for section in sections:
        prefix = f"rulebook.{section.anchor}."
        written = {text for key, text in words.area("rulebook").items() if key.startswith(prefix)}
        assert written == {section.title, *(each.text for each in section.paragraphs)}
    named = {each.setting for section in sections for each in section.paragraphs}
    assert named == {None, *SETTINGS}


def test_the_manual_lists_every_setting_with_its_default_first():
    manual = RULINGS.read_text(encoding="utf-8")
    for name, (default, *others) in SETTINGS.items():
        assert f"| `{name}` | `{default}` |" in manual
        assert all(f"| | `{value}` |" in manual for value in others)


def test_the_manual_has_our_reading_of_each_ability():
    manual, words = RULINGS.read_text(encoding="utf-8"), words_for("en")
    readings = [key for id in ABILITIES if words.has(key := f"ability.{id}.reading")]
    assert readings
    assert [key for key in readings if words(key) not in manual] == []
