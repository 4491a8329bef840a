"""Each ready-made mission can be won and can be lost. The benchmark measures it more closely."""

import pytest

from benchmarks import ready_missions
from thdaw import prep
from thdaw.story.house_moves import parts_of

#: So few runs may miss a mission's true share by this much, which is two standard errors.
RUNS, SLACK = 60, 0.125


@pytest.mark.parametrize("id", prep.READY_MADE)
def test_bots_win_each_mission_about_as_often_as_it_is_tuned_for(id):
    cards = ready_missions.missions_of(id)
    assert len(cards) == 6
    for card in cards:
        it = ready_missions.measured(id, card, RUNS)
        low, high = ready_missions.band_of(card)
        assert low - SLACK <= it["won"] <= high + SLACK, card
        assert 0.1 < it["clock"] < 0.8, card


@pytest.mark.parametrize("id", prep.READY_MADE)
def test_the_bots_understand_each_reaction_that_a_clock_calls_for(id):
    for clock in prep.ready_made(id, "en", whole=True).clocks:
        assert ("React" in clock.move) == bool(parts_of(clock.move).reaction)
