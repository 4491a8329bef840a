"""`thdaw abilities`."""

from itertools import groupby

from thdaw.rules import ABILITIES, Ability
from thdaw.rules.values.cards import SYMBOLS
from thdaw.words import Words

from .shared import Json, Lang, words_of
from .terminal import say, say_json, wrapped

_RANKS = ("J", "Q", "K", None)


def run(lang: Lang = None, as_json: Json = False) -> None:
    words = words_of(lang)
    abilities = sorted(ABILITIES.values(), key=lambda ability: _RANKS.index(ability.rank))
    if as_json:
        say_json([_as_json(words, ability) for ability in abilities])
        return
    for rank, theirs in groupby(abilities, key=lambda ability: ability.rank):
        say((words(f"term.rank.{rank}") if rank else words("cli.abilities.advances")).upper(), "")
        for ability in theirs:
            text = words(f"ability.{ability.id}.text")
            say(f"  {_heading(words, ability)}", *wrapped(text, margin=4), "")


def _heading(words: Words, ability: Ability) -> str:
    name = words(f"ability.{ability.id}.name")
    parts = [f"{name} {SYMBOLS[ability.suit]}" if ability.suit else name, ability.id]
    if ability.uses:
        parts.append(words(f"term.per.{ability.per}", count=ability.uses))
    return " · ".join(parts)


def _as_json(words: Words, ability: Ability) -> dict[str, object]:
    return {
        "id": ability.id,
        "name": words(f"ability.{ability.id}.name"),
        "text": words(f"ability.{ability.id}.text"),
        "kind": "ability" if ability.rank else "advance",
        "rank": ability.rank,
        "suit": ability.suit,
        "uses": ability.uses,
        "per": ability.per if ability.uses else None,
    }
