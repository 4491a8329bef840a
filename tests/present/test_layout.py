"""The classes by which the style sheet knows what shares the table."""

from tests.support.play import jack, queen, stacked
from tests.support.screens import screen, write
from thdaw import rules
from thdaw.rules import CLUBS
from thdaw.story.talk import Say


def layout(table, seat=rules.GM, page="play"):
    return set(screen(table, seat, page).layout.split())


def test_a_challenge_is_settled_once_its_cards_have_a_verdict():
    table = stacked("2C 3C", jack("JC"))
    assert layout(table) == set()
    table.challenge("JC", CLUBS, difficulty=2).draw(1)
    cards = {"with-cards", "with-heading", "with-title"}
    assert layout(table) == cards | {"with-gauges"}
    assert layout(table.draw(1)) == cards | {"with-verdict", "settled"}


def test_every_screen_turns_red_when_the_crew_is_compromised():
    table = stacked("2D 3D 4D", jack("JC")).challenge("JC", CLUBS, difficulty=5).draw(3)
    for seat, page in ((rules.GM, "play"), ("JC", "play"), (rules.SCREEN, "screen")):
        assert {"is-compromised", "great-bad"} <= layout(table, seat, page)


def test_a_die_has_no_cards_beside_it():
    assert layout(stacked("2C", jack("JC")).gm(rules.RollDie())) == {"with-die", "with-heading"}


def test_a_whisper_shows_in_the_layout_only_of_those_who_hear_it():
    table = stacked("2C", jack("JC"), queen("QH"))
    write(table, rules.GM, Say("Psst.", to=("JC",)))
    assert layout(table, "JC") == {"with-talk", "talk-whisper"}
    assert layout(table, "QH") == layout(table, rules.SCREEN, "screen") == set()
