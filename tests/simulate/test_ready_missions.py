"""Each ready-made mission can be won and can be lost. The benchmark measures it more closely."""

from collections import Counter
from functools import cache

import pytest

from benchmarks import ready_missions
from benchmarks.ready_missions import BANDS, mean
from thdaw import prep
from thdaw.rules.values.cards import TARGET_CARDS
from thdaw.story.house_moves import parts_of

RUNS = 90
each_campaign = pytest.mark.parametrize("id", prep.READY_MADE)


@cache
def first_tries(id):
    return ready_missions.measured(id, RUNS)[0]


def together(id, wanted):
    return sum((it for key, it in first_tries(id).items() if wanted(*key)), Counter())


def is_won_within(totals, low, high):
    """So few tries may miss the true share by two standard errors."""
    slack = 0.85 / totals["tries"] ** 0.5
    return low - slack <= mean(totals, "won") <= high + slack


@each_campaign
def test_bots_win_each_mission_about_as_often_as_it_is_tuned_for(id):
    cards = ready_missions.missions_of(id)
    assert len(cards) == 6
    for card in cards:
        assert is_won_within(together(id, lambda it, _, card=card: it == card), 0.65, 0.80), card


@each_campaign
@pytest.mark.parametrize("time", BANDS)
def test_a_crew_with_its_advances_and_diamonds_is_met_by_missions_to_match(id, time):
    assert is_won_within(together(id, lambda _, when: when == time), *BANDS[time])


@each_campaign
def test_a_late_target_still_costs_cards(id):
    late = together(id, lambda card, time: card in TARGET_CARDS and time == "late")
    assert mean(late, "lost") > 4.2


def test_a_late_mission_is_met_with_what_the_others_earned():
    run = ready_missions.Run("meridian", 0, "odds")
    start = run.game.state
    order = [card for card, _, _ in run.first_tries()]
    end = run.game.state
    assert order[-1] in TARGET_CARDS
    assert {"AD", "5D", "10D"} <= {*end.deck, *end.discard, *end.lost}.union(*end.hands.values())
    assert all(len(end.characters[it].abilities) > 4 for it in start.characters)


@each_campaign
def test_a_missions_clock_can_fill_but_seldom_by_the_second_failure(id):
    for card in ready_missions.missions_of(id):
        assert 0 < mean(together(id, lambda it, _, card=card: it == card), "clock") < 0.5, card
    every = together(id, lambda *_: True)
    assert mean(every, "clock") > 0.1
    assert mean(every, "soon", "twice") < 0.5


@each_campaign
def test_every_move_of_the_house_costs_something_that_the_bots_understand(id):
    for clock in prep.ready_made(id, "en", whole=True).clocks:
        move = parts_of(clock.move)
        assert ("React" in clock.move) == bool(move.reaction)
        assert move.reaction or "harm" in move.aside, clock.name
