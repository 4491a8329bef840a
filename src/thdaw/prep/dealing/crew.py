"""Ready characters for a dealt campaign."""

from collections.abc import Iterable
from dataclasses import replace
from random import Random

from thdaw.rules import SUITS, Card, Character, MakeCharacter, learnable
from thdaw.rules.moves.creation import suit_ability
from thdaw.rules.seat.warnings import cannot_fill_hand
from thdaw.rules.values.cards import CHARACTER_FACES, SUIT_OF, rank_of, without
from thdaw.words import words_for

from ..ideas import suggest, suggestions
from . import tables

_SIZE = 5


def dealt_crew(
    language: str, genre: str, rng: Random, avoid: Iterable[str] = ()
) -> tuple[MakeCharacter, ...]:
    """Five, on standby. The first three are a crew by themselves: one of each suit and rank."""
    ranks = rng.sample("JQK", 3)
    first = tuple(
        next(face for face in CHARACTER_FACES if (rank_of(face), SUIT_OF[face]) == wanted)
        for wanted in zip(ranks, SUITS, strict=True)
    )
    used = list(avoid)

    def idea(field: str) -> str:
        used.append(suggest(language, genre, field, rng, used).text)
        return used[-1]

    def name(face: Card) -> str:
        names = tables.names_for(words_for(language).language, genre, face)
        unused = [each for each in names if each not in used]
        return rng.choice(unused) if unused else idea("character")

    return tuple(
        MakeCharacter(
            face,
            name(face),
            rng.choice(_abilities(face)),
            rng.choice([suit for suit in SUITS if suit != SUIT_OF[face]]),
            concept=idea("concept"),
            weapon=idea("weapon"),
            tool=idea("tool"),
            standby=True,
        )
        for face in (*first, *rng.sample(without(CHARACTER_FACES, first), _SIZE - len(first)))
    )


def crew_in(
    language: str, crew: Iterable[MakeCharacter], made_in: str, genre: str
) -> tuple[MakeCharacter, ...]:
    """A dealt crew in another language. They keep their names."""

    def said(field: str, text: str) -> str:
        ideas = [each.text for each in suggestions(made_in, genre, field)]
        return suggestions(language, genre, field)[ideas.index(text)].text

    return tuple(
        replace(
            each,
            concept=said("concept", each.concept),
            weapon=said("weapon", each.weapon),
            tool=said("tool", each.tool),
        )
        for each in crew
    )


def _abilities(face: Card) -> list[str]:
    """Those that leave nothing to choose, and no ability without the cards that it needs."""
    blank = Character(face, "", dict.fromkeys(SUITS, 0))
    return [
        each.id
        for each in learnable(rank_of(face))
        if not each.taken_by(blank).owed and not cannot_fill_hand((suit_ability(face), each))
    ]
