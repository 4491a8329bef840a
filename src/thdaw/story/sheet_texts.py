"""The texts on the campaign's and the characters' sheets, which two people may edit at once."""

from collections.abc import Mapping
from difflib import SequenceMatcher
from typing import Any

from thdaw.rules import (
    Campaign,
    Command,
    EditAbility,
    EditAsset,
    EditCampaign,
    EditCharacter,
    EditDefence,
    EditRulings,
    EditTarget,
    EditWeakPoint,
    EndCampaign,
    State,
)
from thdaw.rules.engine.fields import Field, Length, fields_of
from thdaw.rules.values.copying import replace

from .merging import merge_fields

_ALIKE = 0.6


def texts_after(state: State, command: Command) -> dict[str, str]:
    """What the texts that a command wrote now say. Only for a command that was accepted."""
    sheet, written = sheet_of(state, command), written_by(command)
    return written if sheet is None else {name: getattr(sheet, name) for name in written}


def aimed(campaign: Campaign, command: Command, began: Mapping[str, str]) -> Command:
    """A defence or a favour is named by its place in a list, which may have shifted since."""
    match command:
        case EditDefence(target=target, index=int(index)) if "name" in began:
            names = [each.name for each in campaign.targets[target].defences]
            return replace(command, index=_place_of(began["name"], names, index))
        case EditAsset(index=index) if began.get("text"):
            texts = [each.text for each in campaign.assets]
            return replace(command, index=_place_of(began["text"], texts, index))
    return command


def _place_of(text: str, texts: list[str], index: int) -> int:
    """Someone may have reworded it. If none is like it, the place is past the end."""

    def likeness(place: int) -> tuple[float, bool]:
        return SequenceMatcher(None, text, texts[place]).ratio(), place == index

    best = max(range(len(texts)), key=likeness, default=0)
    return best if texts and likeness(best)[0] >= _ALIKE else len(texts)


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
        case EditCampaign() | EndCampaign():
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
