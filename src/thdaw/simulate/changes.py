"""One difference between two scenarios, written as text.

`between_missions=lost_stays` is a setting, `policy=odds` a policy, `JC+by-a-hair` gives an
ability, and `JC-by-a-hair` takes one away.
"""

import re
from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from thdaw.odds.request import read_character
from thdaw.rules import SETTINGS, State, ability_named
from thdaw.rules.values.cards import without
from thdaw.rules.values.refusal import Malformed, Refusal

from .crew import with_ability
from .scenario import Scenario

_ABILITY = re.compile(r"([^\s+-]{2,3})([+-])(.+)")


def changed(scenario: Scenario, changes: Iterable[str]) -> Scenario:
    for change in changes:
        name, equals, value = (part.strip().lower() for part in change.partition("="))
        if equals and name == "policy":
            scenario = replace(scenario, policy=value)
        elif equals:
            scenario = replace(scenario, start=_with_setting(scenario.start, name, value))
        elif found := _ABILITY.fullmatch(change.strip().lower()):
            scenario = replace(scenario, start=_with_sheet(scenario.start, *found.groups()))
        else:
            raise Malformed("forecast.refusal.change", text=change)
    return scenario


def _with_setting(state: State, name: str, value: str) -> State:
    name, value = name.replace("-", "_"), value.replace("-", "_")
    if name not in SETTINGS:
        raise Malformed("forecast.refusal.setting", text=name, known=", ".join(SETTINGS))
    if value not in SETTINGS[name]:
        known = ", ".join(SETTINGS[name])
        raise Malformed("forecast.refusal.value", name=name, text=value, known=known)
    setting: dict[str, Any] = {name: value}
    return replace(state, settings=replace(state.settings, **setting))


def _with_sheet(state: State, face: str, sign: str, id: str) -> State:
    character = state.living(read_character(face))
    if sign == "+":
        character = with_ability(character, id, state.campaign)
    elif (ability := ability_named(id, state.campaign)).id in character.abilities:
        abilities, owed = without(character.abilities, (id,)), without(character.owed, (id,))
        character = replace(character, abilities=abilities, owed=owed)
    else:
        raise Refusal("ability_not_known", who=character.face, **ability.named)
    return replace(state, characters=state.characters | {character.face: character})
