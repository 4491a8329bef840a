"""The GM's forecast: what to ask, and what came of it."""

import json
from base64 import b64encode
from typing import NamedTuple

from thdaw import simulate
from thdaw.rules import SETTINGS, Ability, Campaign, Character, View
from thdaw.rules.engine.ability import abilities_of
from thdaw.rules.moves.creation import advances_for
from thdaw.simulate.live import crew_of
from thdaw.simulate.reports import Row
from thdaw.simulate.summary import answer_of, assumptions_of
from thdaw.words import Words
from thdaw.words.abilities import ability_name
from thdaw.words.prose import upper_first

from ..controls import Choice, ChoiceGroup

#: They change what is shown, and nothing that bots do.
_NOT_WORTH_COMPARING = ("hands", "odds")


class ForecastPage(NamedTuple):
    policies: tuple[Choice, ...]
    versus: tuple[ChoiceGroup, ...]
    #: Where the bots' table is not quite this one.
    caveats: tuple[str, ...]
    #: The invented rules, as they are until the GM changes them.
    harm: int = simulate.Scenario.harm
    fatal: int = simulate.Scenario.fatal


class ForecastResult(NamedTuple):
    answer: str
    assumptions: tuple[str, ...]
    compared: bool
    rows: tuple[Row, ...]
    #: Each is an SVG.
    charts: tuple[str, ...]
    #: Each file's extension, and its content as an address.
    files: tuple[tuple[str, str], ...]


def forecast_page_of(view: View, words: Words) -> ForecastPage:
    policies = tuple(
        Choice(id, upper_first(words(f"forecast.policy.{id}.name")), id == "odds")
        for id in simulate.POLICIES
    )
    other_policies = tuple(Choice(f"policy={each.value}", each.label) for each in policies)
    settings = [
        ChoiceGroup(
            words(f"setting.{name}.name"),
            tuple(
                Choice(f"{name}={value}", words(f"setting.{name}.{value}"))
                for value in values
                if value != getattr(view.settings, name)
            ),
        )
        for name, values in SETTINGS.items()
        if name not in _NOT_WORTH_COMPARING
    ]
    return ForecastPage(
        policies,
        (
            ChoiceGroup("", (Choice("", "—"),)),
            ChoiceGroup(words("forecast.field.policy"), other_policies),
            *settings,
            *(_abilities(words, each, view.campaign) for each in crew_of(view)),
        ),
        _caveats(view, words),
    )


def _caveats(view: View, words: Words) -> tuple[str, ...]:
    rulings = view.campaign.rulings
    apply = {
        "ready": any(each.standby for each in crew_of(view)),
        "rulings": rulings.harm or rulings.facing_fate or rulings.critical_failure,
    }
    return tuple(words(f"page.forecast.{key}") for key, holds in apply.items() if holds)


def _abilities(words: Words, who: Character, campaign: Campaign) -> ChoiceGroup:
    def choice(sign: str, key: str, ability: Ability) -> Choice:
        label = words(key, name=who.name, text=ability_name(words, ability))
        return Choice(f"{who.face}{sign}{ability.id}", label)

    less = [choice("-", "page.forecast.without", each) for each in abilities_of(who, campaign)]
    more = [choice("+", "page.forecast.with", each) for each in advances_for(who, campaign)]
    return ChoiceGroup(who.name, (*less, *more))


def forecast_result_of(
    words: Words, plan: simulate.Plan, result: simulate.Forecast
) -> ForecastResult:
    files = (
        ("json", "application/json", json.dumps(simulate.as_json(result))),
        ("csv", "text/csv", simulate.as_csv(result)),
        ("svg", "image/svg+xml", simulate.forecast_svg(words, result)),
    )
    return ForecastResult(
        answer_of(words, result),
        assumptions_of(words, plan.scenario),
        result.versus is not None,
        tuple(simulate.rows_of(words, result)),
        tuple(simulate.forecast_charts(words, result)),
        tuple(
            (extension, f"data:{kind};base64,{b64encode(text.encode()).decode()}")
            for extension, kind, text in files
        ),
    )
