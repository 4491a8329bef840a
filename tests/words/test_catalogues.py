"""Every text exists in every language, and none bypasses the catalogues."""

import html
import re
from pathlib import Path
from string import Formatter

import pytest

import thdaw
from thdaw.rules import ABILITIES, SETTINGS
from thdaw.words import LANGUAGES, LOCALES, choose_language, words_for

SOURCE = Path(thdaw.__file__).parent
AREAS = sorted(path.stem for path in (LOCALES / "en").glob("*.toml"))
TRANSLATIONS = [language for language in LANGUAGES if language != "en"]
#: Words that may stand in a text that is the same in English and another language.
SHARED = {"thdaw", "base", "online", "offline", "menu", "link", "file", "gm", "no", "id"}


def texts(language):
    return {key: text for area in AREAS for key, text in words_for(language).area(area).items()}


def parameters(text):
    return {name for _, name, _, _ in Formatter().parse(text) if name} - {"count"}


def words_in(text):
    return set(re.findall(r"[a-z]{2,}", re.sub(r"\{\w+\}", "", text).lower())) - SHARED


def code(*suffixes):
    return {p: p.read_text("utf-8") for p in SOURCE.rglob("*") if p.suffix in suffixes}


@pytest.mark.parametrize("language", TRANSLATIONS)
def test_a_language_has_every_text_with_the_same_parameters(language):
    english, other = texts("en"), texts(language)
    assert english.keys() == other.keys()
    assert [key for key in english if parameters(english[key]) != parameters(other[key])] == []


@pytest.mark.parametrize("language", TRANSLATIONS)
def test_no_text_is_left_in_english(language):
    english, other = texts("en"), texts(language)
    same = {key: text for key, text in english.items() if text == other[key] and words_in(text)}
    assert {key: text for key, text in same.items() if not text.startswith("thdaw ")} == {}


def test_every_key_written_in_the_source_exists():
    key = re.compile(rf"""["']((?:{"|".join(AREAS)})\.[\w.-]*\w)["'](?!\s*(?:[~:]|\)\.))""")
    files = (".html", ".pdf", ".md", ".json", ".toml", ".js")
    named = {found for text in code(".py", ".html").values() for found in key.findall(text)}
    english = texts("en")
    assert len(named) > 500
    assert {
        each
        for each in named
        if not each.endswith(files) and not any(f"{k}.".startswith(f"{each}.") for k in english)
    } == set()


def test_every_refusal_of_the_engine_has_words():
    raised = re.compile(r'(?:Refusal|Forbidden|Malformed)\(\s*"(\w+)"')
    codes = {found for text in code(".py").values() for found in raised.findall(text)}
    assert len(codes) > 60
    assert {each for each in codes if not words_for("en").has(f"refusal.{each}")} == set()


def test_every_ability_and_setting_has_words():
    keys = [f"ability.{id}.{part}" for id in ABILITIES for part in ("name", "text")]
    keys += [f"setting.{name}.{v}" for name, values in SETTINGS.items() for v in ("name", *values)]
    assert [key for key in keys if not words_for("en").has(key)] == []


def test_templates_hold_no_words_of_their_own():
    for path, text in code(".html").items():
        text = re.sub(r"\{#.*?#\}|\{%.*?%\}|\{\{.*?\}\}", "", text, flags=re.DOTALL)
        spoken = re.findall(r'(?:aria-label|title|alt|placeholder)="([^"]*)"', text)
        shown = re.sub(r'<[^>]*>|[\w-]+="[^"]*"|The House Doesn’t Always Win', " ", text)
        assert words_in(html.unescape(" ".join([shown, *spoken]))) == set(), path


@pytest.mark.parametrize(
    ("wishes", "language"),
    [((None, "it_IT.UTF-8"), "it"), (("de,it;q=0.8,en;q=0.5",), "it"), (("xx", "C"), "en")],
)
def test_the_first_wish_that_we_can_meet_wins(wishes, language):
    assert choose_language(*wishes) == language
