"""Ideas on request, from `locales/<language>/tables/<genre>.toml`."""

import tomllib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cache
from random import Random

from thdaw.rules import Malformed, Suit
from thdaw.words import LANGUAGES, LOCALES, words_for

FIELDS = (
    *("campaign", "setting", "target", "defence", "weak_point", "mission"),
    *("character", "pronouns", "concept", "weapon", "tool"),
    *("stake", "complication", "favour", "question", "next"),
)
#: The table whose entries suit every genre, and join each genre's own.
COMMON = "common"


@dataclass(frozen=True)
class Suggestion:
    """A defence also has the approaches that it `blocks`; a question, its two answers."""

    text: str
    blocks: tuple[Suit, ...] = ()
    good: str = ""
    bad: str = ""


@dataclass(frozen=True)
class _Table:
    name: str
    entries: Mapping[str, tuple[Suggestion, ...]]


def genres(language: str) -> dict[str, str]:
    """Each genre's name in this language, by id."""
    return {genre: table.name for genre, table in _tables(language).items() if genre != COMMON}


def suggestions(language: str, genre: str, field: str) -> tuple[Suggestion, ...]:
    """Every entry for one of `FIELDS`. A campaign with no genre (`""`) draws on them all."""
    tables = _tables(language)
    if field not in FIELDS:
        raise Malformed("prep.suggest.unknown_field", text=field, known=", ".join(FIELDS))
    if genre and genre not in genres(language):
        raise Malformed("prep.suggest.unknown_genre", text=genre, known=", ".join(genres(language)))
    chosen = (genre, COMMON) if genre else tables
    return tuple(entry for name in chosen for entry in own_suggestions(language, name, field))


def own_suggestions(language: str, name: str, field: str) -> tuple[Suggestion, ...]:
    """Those of one genre alone, or of `COMMON`."""
    table = _tables(language).get(name)
    return table.entries.get(field, ()) if table else ()


def suggest(
    language: str, genre: str, field: str, rng: Random, avoid: Iterable[str] = ()
) -> Suggestion:
    """One idea whose text is not in `avoid`, unless that would leave none."""
    entries = suggestions(language, genre, field)
    used = {text.strip().casefold() for text in avoid}
    return rng.choice([entry for entry in entries if entry.text.casefold() not in used] or entries)


def in_language(language: str, field: str, text: str) -> str:
    """One of our own ideas, taken in any language, as this one has it. Any other text is kept."""
    return _translations(language, field).get(text, text)


@cache
def _translations(language: str, field: str) -> dict[str, str]:
    ours = suggestions(language, "", field)
    return {
        theirs.text: own.text
        for other in LANGUAGES
        for theirs, own in zip(suggestions(other, "", field), ours, strict=True)
    }


def _tables(language: str) -> Mapping[str, _Table]:
    return _read_tables(words_for(language).language)


@cache
def _read_tables(language: str) -> Mapping[str, _Table]:
    tables = {}
    for path in sorted((LOCALES / language / "tables").glob("*.toml")):
        data = tomllib.loads(path.read_text(encoding="utf-8"))
        name = data.pop("name", "")
        entries = {field: tuple(map(_suggestion, rows)) for field, rows in data.items()}
        tables[path.stem] = _Table(name, entries)
    return tables


def _suggestion(row: str | Mapping[str, str]) -> Suggestion:
    if isinstance(row, str):
        return Suggestion(row)
    blocks = tuple(Suit(suit) for suit in row.get("blocks", ()))
    return Suggestion(row["text"], blocks, row.get("good", ""), row.get("bad", ""))
