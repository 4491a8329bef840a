"""From sums to a forecast, with a 95% confidence interval on every figure."""

from collections import Counter
from dataclasses import dataclass
from math import sqrt
from statistics import NormalDist

from .record import CAMPAIGN_ONLY, CHANCES, MEASURES, Moment
from .scenario import Plan, Scenario
from .totals import Totals

CONFIDENCE = 0.95
_Z = NormalDist().inv_cdf((1 + CONFIDENCE) / 2)


@dataclass(frozen=True)
class Estimate:
    value: float
    low: float
    high: float


@dataclass(frozen=True)
class Step:
    """How the runs stand after so many Challenges or, in a campaign, missions."""

    number: int
    #: In the deck and the discard pile together. Eight runs in ten lie within `cards_left_range`.
    cards_left: Estimate
    cards_left_range: tuple[int, int]
    deck_lasted: Estimate
    cards_lasted: Estimate
    compromised: Estimate
    won: Estimate


@dataclass(frozen=True)
class Outlook:
    """One scenario's results."""

    policy: str
    measures: dict[str, Estimate]
    steps: tuple[Step, ...]
    #: The mean number of times in a run that the bots chose to use each ability.
    uses: dict[str, float]


@dataclass(frozen=True)
class Forecast:
    runs: int
    seed: int
    campaign: bool
    challenges: int
    scenario: Outlook
    versus: Outlook | None = None
    #: `versus` less `scenario`. Where an interval holds zero, the runs show no difference.
    difference: dict[str, Estimate] | None = None
    confidence: float = CONFIDENCE


def summarise(plan: Plan, totals: list[Totals]) -> Forecast:
    first, runs = plan.scenario, plan.runs
    outlook = _outlook(first, totals[0], runs)
    versus = difference = None
    if plan.versus:
        versus = _outlook(plan.versus, totals[1], runs)
        sums, squares = totals[2].sums, totals[2].squares
        difference = {name: mean(sums[name], squares[name], runs) for name in outlook.measures}
    return Forecast(runs, plan.seed, first.campaign, first.challenges, outlook, versus, difference)


def proportion(count: int, runs: int) -> Estimate:
    """Wilson's interval, which stays honest when something never or always happened."""
    spread = _Z * sqrt(count * (runs - count) / runs + _Z**2 / 4)
    low, high = ((count + _Z**2 / 2 + way * spread) / (runs + _Z**2) for way in (-1, 1))
    return Estimate(count / runs, low if count else 0.0, high if count < runs else 1.0)


def mean(total: int, squares: int, runs: int) -> Estimate:
    variance = (squares * runs - total * total) / (runs * max(runs - 1, 1))
    value, margin = total / runs, _Z * sqrt(variance / runs)
    return Estimate(value, value - margin, value + margin)


def _outlook(scenario: Scenario, totals: Totals, runs: int) -> Outlook:
    measures = {
        name: proportion(totals.sums[name], runs)
        if name in CHANCES
        else mean(totals.sums[name], totals.squares[name], runs)
        for name in MEASURES
        if scenario.campaign or name not in CAMPAIGN_ONLY
    }
    by_step: list[Counter[Moment]] = [Counter() for _ in range(scenario.steps)]
    for (index, moment), count in totals.moments.items():
        by_step[index][moment] = count
    steps = tuple(_step(number, moments, runs) for number, moments in enumerate(by_step, 1))
    uses = {id: totals.uses[id] / runs for id in sorted(totals.uses)}
    return Outlook(scenario.policy, measures, steps, uses)


def _step(number: int, moments: Counter[Moment], runs: int) -> Step:
    def total(name: str, power: int = 1) -> int:
        return sum(getattr(moment, name) ** power * count for moment, count in moments.items())

    def cards_left_at(tenths: int) -> int:
        passed = 0
        for moment in sorted(moments):
            passed += moments[moment]
            if passed * 10 >= runs * tenths:
                break
        return moment.cards_left

    return Step(
        number,
        mean(total("cards_left"), total("cards_left", 2), runs),
        (cards_left_at(1), cards_left_at(9)),
        *[proportion(total(name), runs) for name in Moment._fields[1:]],
    )
