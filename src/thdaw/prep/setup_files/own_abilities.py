"""A campaign's own abilities in a set-up: the `[[ability]]` sections, and who knows which."""

from collections.abc import Sequence
from functools import partial
from typing import Any, get_args

from thdaw.rules import ABILITIES, Card, OwnAbility, learnable
from thdaw.rules.engine.fields import PARAGRAPH_LENGTH
from thdaw.rules.values.cards import rank_of
from thdaw.rules.values.own_rules import (
    GREATEST_AMOUNT,
    MEASURED,
    MOST_ABILITIES,
    MOST_USES,
    After,
    Effect,
    Per,
    Rank,
    own_id,
)

from . import names
from .entries import Entry, plain
from .lenient_toml import excerpt

_CHOICES = {"rank": Rank, "per": Per, "effect": Effect, "after": After}
_FIELDS = ("id", "name", "text", "uses", "amount", *_CHOICES)


class AbilityReader:
    """A file's `id` serves only its own characters. At the table, they are numbered in order."""

    def __init__(self, top: Entry) -> None:
        entries = top.entries("ability", _FIELDS, MOST_ABILITIES)
        self.abilities = tuple(_ability(own_id(n), each) for n, each in enumerate(entries, 1))
        self._by_id: dict[str, OwnAbility] = {}
        self._names: dict[OwnAbility, set[str]] = {}
        for ability, entry in zip(self.abilities, entries, strict=True):
            self._names[ability] = {plain(name) or name for name in entry.versions("name")}
            if (id := entry.text("id").lower()) in self._by_id:
                raise entry.wrong("id", "ability_id_taken", text=excerpt(id))
            if id:
                self._by_id[id] = ability

    def chosen(self, character: Entry, face: Card) -> str:
        """An id comes before a name, and the file's own abilities before the printed ones."""
        rank, text = rank_of(face), character.needed("ability")
        if own := self._by_id.get(text.lower()):
            meant = [own]
        else:
            wanted = "" if text in ABILITIES else plain(text) or text
            meant = [each for each in self.abilities if wanted in self._names[each]]
        fitting = [each for each in meant if each.suits_rank(rank)]
        if len(fitting) > 1:
            raise character.wrong("ability", "two_abilities", text=excerpt(text))
        if fitting:
            return fitting[0].id
        known = [each.id for each in learnable(rank)]
        known += [each.name for each in self.abilities if each.suits_rank(rank)]
        return character.one("ability", partial(names.ability, face=face), known)


def _ability(id: str, entry: Entry) -> OwnAbility:
    chosen: dict[str, Any] = {
        key: entry.one(key, partial(names.mechanic, among=get_args(kind)), get_args(kind))
        for key, kind in _CHOICES.items()
        if entry.has(key)
    }
    ability = OwnAbility(
        id,
        entry.needed("name"),
        entry.text("text", PARAGRAPH_LENGTH, lines=True),
        uses=entry.number("uses", 0, MOST_USES, 0),
        amount=entry.number("amount", 1, GREATEST_AMOUNT, 1),
        **chosen,
    )
    if ability.amount > 1 and ability.effect not in MEASURED:
        raise entry.wrong("amount", "effect_needed", known=", ".join(MEASURED))
    if entry.has("after") and ability.effect != "steal":
        raise entry.wrong("after", "effect_needed", known="steal")
    if ability.effect == "steal":
        entry.needed("after")
    if ability.per == "campaign" and not ability.uses:
        raise entry.wrong("uses", "missing")
    return ability


class AbilityWriter:
    def __init__(self, abilities: Sequence[OwnAbility]) -> None:
        self._abilities, taken = abilities, set(ABILITIES)
        self._ids = {each.id: names.unique_id(each.name, "ability", taken) for each in abilities}

    def id_of(self, ability: str) -> str:
        return self._ids.get(ability, ability)

    def sections(self) -> list[dict[str, Any]]:
        return [self._section(each) for each in self._abilities]

    def _section(self, it: OwnAbility) -> dict[str, Any]:
        section: dict[str, Any] = {"id": self._ids[it.id], "name": it.name, "text": it.text}
        section["rank"] = it.rank
        section |= {"uses": it.uses, "per": it.per} if it.uses else {}
        section["effect"] = it.effect
        section |= {"amount": it.amount} if it.effect in MEASURED else {}
        return section | ({"after": it.after} if it.effect == "steal" else {})
