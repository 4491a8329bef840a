import pytest

from tests.support.play import jack, refused
from thdaw.rules import CLUBS, AskOracle
from thdaw.rules.moves.oracle import YES_FROM, answer_for


@pytest.mark.parametrize(
    ("likelihood", "answers"),
    [
        ("unlikely", "no_and no no no no no no_but yes_but yes yes_and"),
        ("even", "no_and no no no no_but yes_but yes yes yes yes_and"),
        ("likely", "no_and no no_but yes_but yes yes yes yes yes yes_and"),
    ],
)
def test_each_face_of_the_die_has_its_answer(likelihood, answers):
    assert [answer_for(die, YES_FROM[likelihood]) for die in range(1, 11)] == answers.split()


def test_the_oracle_costs_no_card_and_waits_for_a_challenge_to_end(stacked):
    table = stacked("2C", jack("JC"), dice="4")
    deck = table.deck
    table.gm(AskOracle("Is it locked?", "likely"))
    assert table.log()[-2:] == [
        "The question: Is it locked?",
        "The oracle’s die shows 4: Yes, but…",
    ]
    assert table.deck == deck
    with refused("challenge_running"):
        table.challenge("JC", CLUBS, 3).gm(AskOracle())
