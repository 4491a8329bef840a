"""The texts on the campaign's and the characters' sheets, which two people may edit at once."""

from collections.abc import Mapping
from typing import Any

from thdaw.rules import (
    Command,
    EditAbility,
    EditAsset,
    EditCampaign,
    EditCharacter,
    EditDefence,
    EditRulings,
    EditTarget,
    EditWeakPoint,
    State,
)
from thdaw.rules.engine.fields import Field, Length, fields_of
from thdaw.rules.values.copying import replace

from .merging import merge_fields


def texts_after(state: State, command: Command) -> dict[str, str]:
    """What the texts that a command wrote now say. Only for a command that was accepted."""
    sheet, written = sheet_of(state, command), written_by(command)
    return written if sheet is None else {name: getattr(sheet, name) for name in written}


def merged(state: State, command: Command, began: Mapping[str, str]) -> tuple[Command, bool]:
    """The command with what others wrote since its writer began, and whether the two clashed."""
    sheet = sheet_of(state, command)
    if sheet is None:
        return command, False
    lines = {
        each.name
        for each in _fields(command)
        if isinstance(each.limit, Length) and each.limit.lines
    }
    texts, clashed = merge_fields(began, sheet, written_by(command), lines)
    changes: dict[str, Any] = texts
    return replace(command, **changes), clashed


def _fields(command: Command) -> tuple[Field, ...]:
    kind: type = type(command)
    return fields_of(kind)


def written_by(command: Command) -> dict[str, str]:
    return command.given(*(each.name for each in _fields(command) if each.is_writing))


def sheet_of(state: State, command: Command) -> object:
    """What the command writes on. It has an attribute for each of the command's texts."""
    campaign = state.campaign
    match command:
        case EditCampaign():
            return campaign
        case EditRulings():
            return campaign.rulings
        case EditAbility(ability=id):
            return campaign.own_ability(id)
        case EditTarget(target=target):
            return campaign.targets[target]
        case EditDefence(target=target, index=int(index), remove=False):
            return next(iter(campaign.targets[target].defences[index:]), None)
        case EditWeakPoint(card=card):
            return campaign.weak_point(card)
        case EditAsset(index=index, remove=False):
            return next(iter(campaign.assets[index:]), None)
        case EditCharacter(character=face):
            return state.characters.get(face)
    return None
