"""Wording that depends on what it is joined to."""

import tomllib

import pytest

from thdaw.simulate.summary import _share
from thdaw.words import LOCALES, words_for

OPEN = {
    "en": ("who", "what", "where", "when", "why", "which", "how"),
    "it": ("chi ", "di chi", "a chi", "che ", "cosa", "dove", "quan", "qual ", "come", "perché"),
}


@pytest.mark.parametrize("language", OPEN)
def test_every_suggested_question_takes_a_yes_or_a_no(language):
    files = (LOCALES / language / "tables").glob("*.toml")
    tables = [tomllib.loads(each.read_text(encoding="utf-8")) for each in files]
    questions = [it["text"] for each in tables for it in each.get("question", ())]
    assert len(questions) > 50
    assert [it for it in questions if it.lower().startswith(OPEN[language])] == []


@pytest.mark.parametrize(
    ("chance", "said"),
    [
        (1, "nel 100%"),
        (0.999, "in più del 99%"),
        (0.83, "nell’83%"),
        (0.18, "nel 18%"),
        (0.11, "nell’11%"),
        (0.001, "in meno dell’1%"),
        (0, "nello 0%"),
    ],
)
def test_a_forecasts_share_has_the_article_of_its_number(chance, said):
    assert _share(words_for("it"), chance) == f"{said} dei casi"
