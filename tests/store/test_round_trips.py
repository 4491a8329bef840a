"""Whatever a table gives to keep, it takes back."""

from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support import play
from tests.support.play import jack, queen
from thdaw import rules
from thdaw.prep import write_setup
from thdaw.rules import Mission, RandomChance, Refusal, Seat, Suit, view
from thdaw.rules.values.copying import replace
from thdaw.store import exports
from thdaw.tables import creating


def downloaded(state):
    return creating.from_file(exports.shareable(state, list(state.story))).state


def with_commands(*commands):
    """The table after each of these that it accepts."""
    state = creating.fresh("Friday", None, with_seats=False).state
    for command in commands:
        with suppress(Refusal):
            state, _ = rules.play(state, Seat(state.room.gm), command, RandomChance(0))
    return state


def from_its_setup(state):
    return creating.from_file(write_setup(view(state, Seat(state.room.gm)))).state


def test_the_set_up_of_a_campaign_with_a_genre_of_its_own_comes_back():
    assert from_its_setup(with_commands(rules.EditCampaign(genre="noir"))).campaign.genre == "noir"


SIGNS = [*"\"'\\“”‘’«#=[]{}, \t\n\r\xa0\u2028\ufeff\u200b\ufffdÃ©🐺a1", '"""', "[end]"]
AWKWARD = st.lists(st.sampled_from(SIGNS), max_size=6).map("".join)


@settings(derandomize=True, database=None, deadline=None, max_examples=100)
@given(AWKWARD, AWKWARD)
def test_any_text_that_a_table_takes_comes_back_from_both_its_files(name, text):
    state = with_commands(
        rules.EditCampaign(name=name),
        rules.EditCampaign(genre=name),
        rules.EditCampaign(notes=text, gm_notes=text),
        rules.EditTarget(0, name),
        rules.EditDefence(0, name=name, blocks=()),
        rules.EditWeakPoint("AD", name),
        rules.MakeCharacter("QH", name, "not-today", Suit.CLUBS, concept=name),
    )
    assert downloaded(state).campaign == state.campaign
    again = from_its_setup(state)
    assert again.campaign.notes.split() == state.campaign.notes.split()
    assert again.campaign.name.split() == state.campaign.name.split()
    assert again.characters.keys() == state.characters.keys()


@pytest.mark.parametrize(("tells", "known", "left"), [(False, (), 3), (True, ("9S",), 2)])
def test_a_foresight_card_is_kept_if_all_know_it_or_else_its_use_comes_back(tells, known, left):
    table = play.stacked("9S", jack("JC"), queen("QH", knows="foresight"))
    table.challenge("JC", Suit.CLUBS, 2).use("foresight")
    if tells:
        table.use("foresight", choice="share")
    again = play.Table(downloaded(table.state), table.chance)
    assert (again.view("QH").known_top, again.uses_left("QH", "foresight")) == (known, left)


def test_more_missions_than_anyone_plays_come_back():
    missions = tuple(Mission(number, status="won") for number in range(1, 10_002))
    assert downloaded(replace(with_commands(), missions=missions)).missions == missions
