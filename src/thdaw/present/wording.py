"""A view's names, cards and phrases in the reader's language."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from thdaw import odds
from thdaw.rules import GM, Ability, Card, Challenge, Line, Phrase, View
from thdaw.rules.seat.view import Player
from thdaw.rules.values.cards import TARGET_CARDS, is_diamond
from thdaw.rules.values.refusal import Param
from thdaw.words import Words, name_of, names_when, say
from thdaw.words.abilities import ability_text
from thdaw.words.sentences import names_of

_Names = tuple[tuple[Card, str], ...]


class AbilityNote(NamedTuple):
    id: str
    name: str
    text: str
    #: How often it can be used or, for someone who has it, how many uses are left.
    uses: str
    #: It is the group's own.
    own: bool = False


def said(view: View, words: Words, phrase: Phrase | Line) -> str:
    params = phrase.params
    named = "who" in params or "other" in params or "whom" in params
    names = tuple([(face, who.name) for face, who in view.characters.items()]) if named else ()
    if named and isinstance(phrase, Line) and view.former:
        names = tuple(_names_when(view, phrase.version).items())
    proxy = phrase.proxy if isinstance(phrase, Line) else None
    return _said(words, phrase.code, (*params.items(),), proxy, names)


@lru_cache(maxsize=2048)
def _said(
    words: Words,
    code: str,
    params: tuple[tuple[str, Param], ...],
    proxy: Card | None,
    names: _Names,
) -> str:
    return say(words, Line(0, code, dict(params), proxy), dict(names))


def all_said(view: View, words: Words, phrases: Iterable[Phrase]) -> tuple[str, ...]:
    """Each different sentence once."""
    return tuple({said(view, words, phrase): None for phrase in phrases})


def name(view: View, words: Words, who: str) -> str:
    character = view.characters.get(who)
    return character.name if character else name_of(words, who, {})


def name_when(view: View, words: Words, who: str, version: int) -> str:
    """Whoever had that face then."""
    return (
        name_of(words, who, _names_when(view, version)) if view.former else name(view, words, who)
    )


def _names_when(view: View, version: int) -> dict[Card, str]:
    return names_when(names_of(view.characters.values(), view.former), version)


def listed(view: View, words: Words, whom: Iterable[str]) -> str:
    return words.listed([name(view, words, who) for who in whom])


def plans_for(view: View, words: Words, facts: Challenge) -> list[str]:
    """What each of the others has prepared for this Challenge's ending."""
    other, plans = name(view, words, facts.who), []
    for each in facts.preparations:
        prepares = words(
            f"story.prepared.{each.when}", who=name(view, words, each.who), other=other
        )
        plans.append(f"{prepares} {words.apart(each.plan)}")
    return plans


def player_name(words: Words, player: Player) -> str:
    return player.name or (name_of(words, GM, {}) if player.gm else words("term.someone"))


def caption(view: View, card: Card) -> str:
    """A diamond's Weak Point, a Target's name, or a face's character."""
    if card in TARGET_CARDS:
        return view.campaign.targets[TARGET_CARDS.index(card)].name
    if is_diamond(card):
        return view.campaign.weak_point(card).name
    who = view.characters.get(card)
    return who.name if who and card not in view.free_faces else ""


def figure(words: Words, it: odds.Figure | None) -> str:
    return odds.say_figure(words, it) if it else ""


@lru_cache(maxsize=512)
def ability_note(words: Words, ability: Ability, left: int | None = None) -> AbilityNote:
    id, own, uses = ability.id, ability.own, ""
    if left is not None:
        uses = words(f"page.uses.{ability.per}", count=left) if left else words("page.uses.none")
    elif ability.uses:
        uses = words(f"term.per.{ability.per}", count=ability.uses)
    title = own.name if own else words(f"ability.{id}.name")
    return AbilityNote(id, title, ability_text(words, ability), uses, bool(own))
