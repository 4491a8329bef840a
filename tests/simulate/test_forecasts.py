import csv
import io
import json
import random
from collections import Counter
from dataclasses import replace
from xml.etree import ElementTree

import pytest

from tests.support.play import jack, stacked
from thdaw import challenge_odds, rules
from thdaw.rules import CLUBS, HEARTS, Malformed, Refusal
from thdaw.rules.values.cards import STARTING_DECK
from thdaw.simulate import (
    Plan,
    Scenario,
    as_csv,
    as_json,
    changed,
    forecast,
    forecast_charts,
    forecast_svg,
    new_table,
    rows_of,
    scenario_from,
    trail_chart,
)
from thdaw.simulate.estimates import mean, proportion
from thdaw.simulate.totals import play_batch
from thdaw.words import LANGUAGES, words_for


@pytest.fixture(scope="module")
def comparison():
    scenario = Scenario(new_table(diamonds=6), policy="never-fold", challenges=6)
    return forecast(Plan(scenario, changed(scenario, ["policy=cautious"]), runs=90, seed=5))


@pytest.mark.parametrize(
    ("knows", "compromised"), [("", False), ("just-in-case", False), ("many-talents", True)]
)
def test_single_challenges_agree_with_the_exact_odds(knows, compromised):
    diamonds = "AD 2D 3D 4D 5D 6D 7D"
    view = stacked(diamonds, jack("JH", knows), compromised=compromised).view()
    only = {"challenges": 1, "difficulties": (4,), "suits": (HEARTS,), "harm": 0}
    runs = 2000
    result = forecast(Plan(scenario_from(view, policy="never-fold", **only), runs=runs, seed=1))
    deck = [*STARTING_DECK, *diamonds.split()]
    odds = challenge_odds("hearts", 4, "JH", deck, compromised=compromised, abilities=knows)
    for outcome, chance in odds.items():
        error = float(chance * (1 - chance) / runs) ** 0.5
        assert abs(result.scenario.measures[f"outcome.{outcome}"].value - chance) <= 3.5 * error


def test_a_seed_gives_the_same_result_on_any_number_of_workers(comparison):
    scenario = Scenario(new_table(diamonds=6), policy="never-fold", challenges=6)
    plan = Plan(scenario, changed(scenario, ["policy=cautious"]), runs=90, seed=5)
    heard = []
    assert forecast(plan, workers=3, progress=heard.append) == comparison
    assert heard == sorted(heard) and len(heard) > 1 and heard[-1] == 90
    assert forecast(replace(plan, seed=6)) != comparison


def test_a_comparison_finds_what_changed(comparison):
    assert comparison.scenario.measures["folds"].value == 0
    assert comparison.difference["failures"].high < 0 < comparison.difference["folds"].low
    clear = {row.measure for row in rows_of(words_for("en"), comparison) if row.clear}
    assert {"folds", "failures", "cards_lost"} <= clear and "cards_lasted" not in clear


def test_two_scenarios_meet_the_same_luck():
    scenario = Scenario(challenges=5)
    result = forecast(Plan(scenario, changed(scenario, ["hands=secret"]), runs=20))
    assert {(each.low, each.high) for each in result.difference.values()} == {(0, 0)}


def test_lost_cards_that_stay_lost_ruin_a_campaign():
    scenario = Scenario(policy="never-fold", campaign=True, challenges=6, missions=10)
    plan = Plan(scenario, changed(scenario, ["between-missions=lost-stays"]), runs=12)
    result = forecast(plan)
    assert result.difference["cards_left"].high < 0
    assert result.difference["campaign_won"].high < 0
    won = [step.won.value for step in result.scenario.steps]
    assert won == sorted(won) and won[-1] == result.scenario.measures["campaign_won"].value


def test_an_ability_can_be_given_and_taken_away():
    other = changed(Scenario(), ["jc+by-a-hair", "JC-many-talents", "J♣+more-brains"])
    assert other.start.characters["JC"].abilities == ("imposing", "by-a-hair")
    assert other.start.characters["JC"].modifiers[HEARTS] == 0


def test_the_totals_do_not_grow_with_the_runs():
    def size(runs):
        (totals,) = play_batch(Plan(Scenario(challenges=1)), range(runs))
        return sum(map(len, vars(totals).values()))

    assert size(700) < size(150) * 1.5


def test_the_intervals_hold_the_truth_about_95_times_in_100():
    dice, held = random.Random(3), Counter()
    for _ in range(600):
        rolls = [dice.randint(1, 10) for _ in range(100)]
        share = proportion(sum(roll <= 2 for roll in rolls), 100)
        average = mean(sum(rolls), sum(roll * roll for roll in rolls), 100)
        held["share"] += share.low <= 0.2 <= share.high
        held["average"] += average.low <= 5.5 <= average.high
    assert all(0.92 < count / 600 < 0.98 for count in held.values())
    assert proportion(0, 100).high > 0.03


def test_json_and_csv_hold_the_same_figures(comparison):
    document = json.loads(json.dumps(as_json(comparison)))
    rows = list(csv.DictReader(io.StringIO(as_csv(comparison))))
    assert {row["scenario"] for row in rows} == {"scenario", "versus", "difference"}
    for row in rows:
        side = document[row["scenario"]]
        figures = side["steps"][int(row["step"]) - 1] if row["step"] else side.get("measures", side)
        assert float(row["high"]) == pytest.approx(figures[row["measure"]]["high"], abs=1e-6)


@pytest.mark.parametrize("language", LANGUAGES)
def test_charts_are_svg_with_no_inline_style(comparison, language):
    words = words_for(language)
    table = stacked("2H 3H 4H 5H", jack("JC"))
    assert trail_chart(words, table.view()) is None
    table.new_mission().challenge("JC", CLUBS, 2).draw(4)
    trail = trail_chart(words, table.view())
    assert ": 35" in ElementTree.fromstring(trail).get("aria-label")
    one_step = forecast(Plan(Scenario(challenges=1), runs=1))
    for svg in (trail, *forecast_charts(words, comparison), *forecast_charts(words, one_step)):
        assert ElementTree.fromstring(svg).get("role") == "img"
        assert "style" not in svg and "#" not in svg and "nan" not in svg
    assert len(ElementTree.fromstring(forecast_svg(words, comparison)).findall("{*}svg")) == 4


@pytest.mark.parametrize(
    ("make", "named"),
    [
        (lambda: Scenario(challenges=0), "challenges"),
        (lambda: Scenario(challenges=True), "challenges"),
        (lambda: Scenario(difficulties=()), "difficulties"),
        (lambda: Scenario(difficulties=(3, 21)), "21"),
        (lambda: Scenario(policy="reckless"), "reckless"),
        (lambda: Scenario(suits=("cups",)), "cups"),
        (lambda: Scenario(rules.State()), "no_crew"),
        (lambda: Plan(Scenario(), runs=0), "runs"),
        (lambda: Plan(Scenario(), Scenario(campaign=True)), "unlike"),
        (lambda: forecast(Plan(Scenario()), workers=0), "workers"),
        (lambda: new_table("JC JC"), "JC"),
        (lambda: new_table("7C"), "7C"),
        (lambda: new_table(diamonds=11), "11"),
        (lambda: new_table("JC:flying"), "flying"),
        (lambda: changed(Scenario(), ["luck=good"]), "luck"),
        (lambda: changed(Scenario(), ["healing=never"]), "never"),
        (lambda: changed(Scenario(), ["more"]), "more"),
    ],
)
def test_nonsense_is_refused_by_name(make, named):
    with pytest.raises(Malformed, match=named):
        make()


@pytest.mark.parametrize("change", ["QS+shield", "JC-shield", "JC+many-talents"])
def test_a_change_must_fit_the_crew(change):
    with pytest.raises(Refusal, match=change[:2]):
        changed(Scenario(), [change])
