"""A line's wording fits the names and the case that it is about."""

import pytest

from tests.support.play import jack, queen, stacked
from tests.support.screens import screen
from thdaw import rules
from thdaw.rules import CLUBS, HEARTS, Line, Outcome
from thdaw.words import say, words_for
from thdaw.words.catalogue import page_words_for


@pytest.mark.parametrize("italian", [words_for("it"), page_words_for("it")])
@pytest.mark.parametrize(
    ("name", "after_a"),
    [
        ("Il vecchio Teasel", "al vecchio Teasel"),
        ("La Volpe", "alla Volpe"),
        ("L'Orso", "all’Orso"),
        ("Gli {altri}", "agli {altri}"),
        ("Ilaria", "a Ilaria"),
        ("La", "a La"),
        ("Lo Strano", "allo Strano"),
    ],
)
def test_italian_joins_a_preposition_to_a_names_article(italian, name, after_a):
    line = Line(1, "story.card_handed", {"who": "JC", "card": "2H"})
    assert say(italian, line, {"JC": name}) == f"Il GM mette 2♥ in mano {after_a}."


def told(table, code):
    return [say(words_for("en"), line) for line in table.story if line.code == f"story.{code}"]


@pytest.mark.parametrize(
    ("rule", "what"),
    [("fatal", "a diamond, with the group Compromised"), ("miss", "a miss")],
)
def test_a_fatal_diamond_is_not_called_a_miss(rule, what):
    table = stacked("2D", jack("JC"), compromised=True, compromised_diamonds=rule)
    table.challenge("JC", CLUBS, 3).draw()
    assert told(table, "drew.miss") == [f"J♣ draws 2♦: {what}."]
    if rule == "fatal":
        assert screen(table).log.entries[0].cards == (("2D", "fatal"),)


def test_a_correction_calls_a_help_a_help():
    table = stacked("2H", queen("QH"), jack("JC")).challenge("QH", CLUBS, difficulty=3)
    table.help("JC", HEARTS).draw().gm(rules.SetOutcome(Outcome.FAILURE, help=True))
    assert told(table, "outcome_amended") == ["The GM changes the outcome of J♣’s Help: Failure."]
    assert told(table.gm(rules.Cancel()), "cancelled") == ["The GM cancels Q♥’s Challenge."]
