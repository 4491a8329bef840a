"""Recognising the game's things by id, or by name in any of our languages."""

import re
import unicodedata
from collections.abc import Callable, Iterable
from contextlib import suppress
from itertools import chain, count

from thdaw.rules import SETTINGS, Card, Malformed, Suit, learnable, parse_card, parse_suit
from thdaw.rules.values.cards import SUITS, rank_of
from thdaw.story.items import KINDS, Kind
from thdaw.words import LANGUAGES, Words, card_name, words_for

from ..ideas import genres
from .entries import plain

_WINDOWS_DEVICE = re.compile(r"con|prn|aux|nul|(com|lpt)\d")


def suit(text: str) -> Suit | None:
    """A suit, or the approach that is made in it."""
    with suppress(Malformed):
        return parse_suit(text)
    found = _among(text, SUITS, lambda words, id: words(f"term.suit.{id}")) or _among(
        text, SUITS, lambda words, id: words(f"term.approach.{id}")
    )
    return Suit(found) if found else None


def card(text: str, among: Iterable[Card]) -> Card | None:
    """`QH`, `Q♥`, `Queen of hearts`, `Two of diamonds` or `Regina di Cuori`."""
    with suppress(Malformed):
        found = parse_card(text.replace(" ", ""))
        return found if found in among else None
    return _among(text, among, card_name) or _among(text, among, _spelt_out)


def _spelt_out(words: Words, card: Card) -> str:
    rank, name = rank_of(card), card_name(words, card)
    return name.replace(rank, words(f"prep.number.{rank}")) if rank.isdigit() else name


def ability(text: str, face: Card) -> str | None:
    ids = [each.id for each in learnable(rank_of(face))]
    return _among(text, ids, lambda words, id: words(f"ability.{id}.name"))


def mechanic(text: str, among: Iterable[str]) -> str | None:
    """One of the choices for an own ability. A rank also goes by its name."""
    return _among(text, among, lambda words, id: words(f"term.rank.{id}") if id in "JQK" else id)


def genre(text: str) -> str | None:
    return _among(text, genres(LANGUAGES[0]), lambda words, id: genres(words.language)[id])


def kind(text: str) -> Kind | None:
    found = _among(text, KINDS, lambda words, id: words(f"writing.kind.{id}"))
    return next((each for each in KINDS if each == found), None)


def setting_value(text: str, setting: str) -> str | None:
    return _among(text, SETTINGS[setting], lambda words, id: words(f"setting.{setting}.{id}"))


def _among(text: str, ids: Iterable[str], name: Callable[[Words, str], str]) -> str | None:
    wanted, ids = plain(text), list(ids)
    for id in ids:
        if plain(id) == wanted:
            return id
    for language in LANGUAGES:
        for id in ids:
            if plain(name(words_for(language), id)) == wanted:
                return id
    return None


def unique_id(name: str, otherwise: str, taken: set[str]) -> str:
    """An id that recalls a name, and that every system takes as a file's. It joins `taken`."""
    letters = unicodedata.normalize("NFKD", name).encode("ascii", "ignore").decode().lower()
    stem = "-".join(re.findall("[a-z0-9]+", letters))[:26].rstrip("-")
    if not stem or _WINDOWS_DEVICE.fullmatch(stem):
        stem = otherwise
    ids = chain([stem], (f"{stem}-{number}" for number in count(2)))
    taken.add(id := next(each for each in ids if each not in taken))
    return id
