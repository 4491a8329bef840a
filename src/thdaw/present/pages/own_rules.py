"""Where the GM writes the group's own rules, on the Manage page."""

from typing import Any, NamedTuple, get_args
from urllib.parse import urlencode

from thdaw.rules import Campaign, OwnAbility, View
from thdaw.rules.values.own_rules import (
    GREATEST_AMOUNT,
    MEASURED,
    MOST_ABILITIES,
    MOST_USES,
    After,
    Effect,
    Per,
    Rank,
)
from thdaw.words import Words
from thdaw.words.abilities import effect_text
from thdaw.words.prose import upper_first
from thdaw.words.rulebook import our_ruling

from ..controls import Choice


class RulingField(NamedTuple):
    topic: str
    label: str
    text: str
    ours: str


class RulingsEditor(NamedTuple):
    rulings: tuple[RulingField, ...]


class Mechanics(NamedTuple):
    """A choice's value sets all the fields that go with it."""

    effects: tuple[Choice, ...]
    uses: tuple[Choice, ...]
    ranks: tuple[Choice, ...]


class AbilityEditor(NamedTuple):
    id: str
    name: str
    text: str
    mechanics: Mechanics
    #: What the players are told of its effect.
    effect: str
    known_by: str
    confirm_removal: str


class AbilitiesEditor(NamedTuple):
    abilities: tuple[AbilityEditor, ...]
    #: For a new one, while there is room.
    new: Mechanics | None


def abilities_editor_of(view: View, words: Words) -> AbilitiesEditor:
    abilities = view.campaign.abilities
    blank = OwnAbility("", "", uses=1)
    return AbilitiesEditor(
        tuple(_ability_editor(view, words, each) for each in abilities),
        _mechanics(words, blank) if len(abilities) < MOST_ABILITIES else None,
    )


def _ability_editor(view: View, words: Words, own: OwnAbility) -> AbilityEditor:
    crew = [sheet.character for sheet in view.sheets.values()]
    names = [who.name for who in crew if own.id in who.abilities and who.status != "lost"]
    known_by = words("own.ability.known_by", names=words.listed(names)) if names else ""
    confirm = words(
        "own.ability.confirm_remove" if names else "page.writing.confirm_remove", name=own.name
    )
    mechanics, effect = _mechanics(words, own), effect_text(words, own)
    return AbilityEditor(own.id, own.name, own.text, mechanics, effect, known_by, confirm)


def _mechanics(words: Words, own: OwnAbility) -> Mechanics:
    def choice(label: str, **fields: Any) -> Choice:
        chosen = all(getattr(own, name) == value for name, value in fields.items())
        return Choice(urlencode(fields), upper_first(label), chosen)

    effects = []
    for effect in get_args(Effect):
        key = f"own.effect.{effect}"
        if effect in MEASURED:
            amounts = range(1, GREATEST_AMOUNT + 1)
            effects += [choice(words(key, number=n), effect=effect, amount=n) for n in amounts]
        elif effect == "steal":
            for after in get_args(After):
                effects.append(choice(words(f"{key}.{after}"), effect=effect, after=after))
        else:
            effects.append(choice(words(key), effect=effect))
    counted = [
        choice(words(f"term.per.{per}", count=uses), uses=uses, per=per)
        for per in get_args(Per)
        for uses in range(1, MOST_USES + 1)
    ]
    return Mechanics(
        tuple(effects),
        (choice(words("own.ability.no_limit"), uses=0), *counted),
        tuple(choice(words(f"own.rank.{rank}"), rank=rank) for rank in get_args(Rank)),
    )


def rulings_editor_of(campaign: Campaign, words: Words) -> RulingsEditor:
    return RulingsEditor(
        tuple(
            RulingField(topic, words(f"own.topic.{topic}"), text, our_ruling(words, topic))
            for topic, text in vars(campaign.rulings).items()
        )
    )
