"""Friends at one table call a person, a place or a thing by one name, whatever they read."""

import re
import tomllib

import pytest
from babel.dates import get_day_names, get_month_names

from tests.support.dealing import table_of
from thdaw import prep
from thdaw.prep.campaigns import CAMPAIGNS, script_among
from thdaw.present.table.lesson import scenes_left
from thdaw.rules import CallChallenge
from thdaw.words import LANGUAGES, LOCALES

#: Titles and common nouns that the campaigns never write in lower case. These are translated.
TRANSLATED = {
    "en": """
        Admiral Alsatian Armistice Article Aunt Autumn Banks Baths Captain Challenge Challenges
        Christmas Courtesy Dolly Dr Earl Easter Entirely Evangelists Extraction Fridays Gain God
        Goody Kin Mama Mayoress Mondays Mr Mrs Nativity Navigator Navy Paternoster Professor Provost
        Purser React Reaction Reacts Slush Solidarity Sundays Surgeon Targets Taster Tavern
        Thursdays Tinned Tollhouse Tuesdays Voyage Wardroom
    """,
    "it": """
        Affronta Affrontare Affronti Aiutarlo Assaggiatore Autunno Bersagli Capitan Capodanno
        Cortesie Deboli Destino Estrazione Evangelisti Gabella Grigio Grossa Marina Mastro Natale
        Nord Pasqua Quadrato Ricompensa Ritirarsi Sciroppate Sfida Sfide Sindaca Solidarietà
        Tesoro
    """,
}
_CAPITALISED = r"[A-Z][a-zà-ù]+\b"
#: After a word, a comma or an elision; or first under a heading that says who is there.
_IN_MID_SENTENCE = r"(?:[\w,;] |\w’|\*\*(?:Who|Chi c’è):\*\* )"


def file_of(id):
    return tomllib.loads((CAMPAIGNS / f"{id}.toml").read_text(encoding="utf-8"))


def texts_in(value, language):
    if isinstance(value, dict) and language in value:
        yield value[language]
    elif isinstance(value, dict | list):
        for each in value.values() if isinstance(value, dict) else value:
            yield from texts_in(each, language)
    elif isinstance(value, str) and value != value.lower():
        yield value


def common_words(language):
    texts = [text for id in prep.READY_MADE for text in texts_in(file_of(id), language)]
    terms = (LOCALES / language / "term.toml").read_text(encoding="utf-8")
    dates = (*get_day_names(locale=language).values(), *get_month_names(locale=language).values())
    lower = re.findall(r"\b[a-zà-ù]+\b", " ".join(texts))
    listed = re.findall(r"\w+", " ".join((terms, *dates, TRANSLATED[language])))
    return {each.capitalize() for each in (*lower, *listed)}


COMMON = {language: common_words(language) for language in LANGUAGES}


def strays(texts):
    """The names that one language's text has and another's lacks. `texts` is by language."""
    for language, text in texts.items():
        found = re.findall(rf"(?={_IN_MID_SENTENCE}({_CAPITALISED}))", text)
        for word in sorted(set(found) - COMMON[language]):
            if not all(re.search(rf"\b{word}\b", other) for other in texts.values()):
                yield word


@pytest.mark.parametrize("id", [*prep.READY_MADE, "demo"])
def test_no_name_belongs_to_one_language(id):
    file = file_of(id)
    assert list(strays({it: "\n".join(texts_in(file, it)) for it in LANGUAGES})) == []


@pytest.mark.parametrize("id", [*prep.READY_MADE, "demo"])
def test_each_person_and_place_is_called_alike(id):
    file = file_of(id)
    dossiers = [it for it in file.get("dossier", ()) if it.get("kind") in ("person", "place")]
    for each in (*file["target"], *file["character"], *dossiers):
        names = {it: "and " + "".join(texts_in(each["name"], it)) for it in LANGUAGES}
        assert list(strays(names)) == [], names


@pytest.mark.parametrize("id", prep.READY_MADE)
def test_the_scripted_scenes_name_people_alike(id):
    for scene in zip(*(script_among((), id, it).scenes for it in LANGUAGES), strict=True):
        texts = [f"{each.story} {each.stake}" for each in scene]
        assert list(strays(dict(zip(LANGUAGES, texts, strict=True)))) == []


def test_a_table_that_the_first_release_made_keeps_its_names_and_its_place_in_the_scenes():
    table = table_of(prep.ready_made("meridian", "it"))
    for language in LANGUAGES:
        assert "Viviana" in scenes_left(table.view(), language)[1].story
    table.gm(CallChallenge("QH", "hearts", 3, prep.scenes("meridian", "it")[1].stake))
    assert "Silvio" in scenes_left(table.view(), "it")[0].story


def test_the_lessons_scenes_name_whom_its_sheets_do():
    table = table_of(prep.demo("it"))
    assert table.state.characters["QH"].name == "Vivian Marsh"
    assert "Vivian " in scenes_left(table.view(), "it")[1].story
