"""What missions are dealt from: `locales/<language>/tables/missions/<genre>.toml`."""

import re
import tomllib
from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from itertools import pairwise
from typing import Any

from thdaw.rules import Campaign, Card
from thdaw.story.searching import folded
from thdaw.words import LANGUAGES, LOCALES

from ..ideas import COMMON, genres, own_suggestions

Entry = Mapping[str, Any]
#: So many characters tell each suggested setting from any other.
_OPENING = 50


def entries(language: str, genre: str, table: str) -> dict[str, Entry]:
    """The genre's own and the common ones, by keys that are the same in every language."""
    return {
        f"{file}.{table}.{id}": each
        for file in (genre, COMMON)
        for id, each in _file(language, file).get(table, {}).items()
    }


def entry(language: str, key: str) -> Entry | None:
    """`None` for one that a later release has dropped."""
    file, table, id, *_ = *key.split("."), "", ""
    found: Entry | None = _file(language, file).get(table, {}).get(id)
    return found


def lines(language: str, table: str) -> list[Any]:
    """A common table that is only a list."""
    found: list[Any] = _file(language, COMMON)[table]
    return found


def names_for(language: str, genre: str, face: Card) -> list[str]:
    """Those that suit its portrait. A campaign with no genre (`""`) draws on them all."""
    files = (_file(language, each) for each in ([genre] if genre else genres(language)))
    return [name for each in files for name in each.get("faces", {}).get(face, ())]


def texts(language: str, genres: Iterable[str]) -> Iterator[str]:
    """Every one in these genres' tables and the common ones."""
    left: list[object] = [_file(language, each) for each in (*genres, COMMON)]
    while left:
        each = left.pop()
        if isinstance(each, str):
            yield each
        elif isinstance(each, dict | list):
            left += each.values() if isinstance(each, dict) else each


def complications(language: str, file: str, suit: str, branch: str) -> list[str]:
    found: list[str] = _file(language, file).get("complication", {}).get(suit, {}).get(branch, [])
    return found


def written_for(table: str, name: str) -> str:
    """The key of the entry about a suggested defence or Weak Point, named in any language."""
    return _by_name(table).get(name.strip().casefold(), "")


@cache
def _by_name(table: str) -> dict[str, str]:
    return {
        each["about"].casefold(): key
        for language in LANGUAGES
        for genre in genres(language)
        for key, each in entries(language, genre, table).items()
    }


def kind_of(defence: str) -> str:
    """The table for the first word of its name, in any language, that tells what it is.

    Of several such words in a row it is the last: `guard dogs` are beasts.
    """
    words, kind = re.findall(r"\w\w+", folded(defence)), ""
    for before, word in pairwise(["", *words]):
        stems = (f"{word[:length]}*" for length in range(len(word), 2, -1))
        found = next(filter(None, map(_kinds().get, (f"{before}_{word}", word, *stems))), "")
        if kind and not found:
            break
        kind = found
    return kind


@cache
def _kinds() -> dict[str, str]:
    return {
        folded(sign): kind
        for language in LANGUAGES
        for kind, signs in _file(language, COMMON)["signs"].items()
        for sign in signs.split()
    }


def house(language: str, campaign: Campaign) -> str:
    """What the House is called in a ready-made campaign or a suggested setting, else nothing.

    A ready-made one is known by its Weak Points, which a set-up file keeps too.
    """
    genre, at = _settings().get(_opening(campaign.setting), ("", 0))
    names = _file(language, genre).get("house")
    hooks = (entry(language, written_for("hook", each.name)) for each in campaign.weak_points)
    own = (each["house"] for each in hooks if each and "house" in each)
    name: str = next(own, names[at] if names else "")
    return name


def _opening(setting: str) -> str:
    """It is the same world when the GM has added to it, or changed how it ends."""
    return setting.strip()[:_OPENING]


@cache
def _settings() -> dict[str, tuple[str, int]]:
    return {
        _opening(each.text): (genre, at)
        for language in LANGUAGES
        for genre in genres(language)
        for at, each in enumerate(own_suggestions(language, genre, "setting"))
    }


def _file(language: str, name: str) -> Mapping[str, Any]:
    """Both names may have come from an imported campaign."""
    known = language in LANGUAGES and (name == COMMON or name in genres(language))
    return _read(language, name) if known else {}


@cache
def _read(language: str, name: str) -> Mapping[str, Any]:
    path = LOCALES / language / "tables" / "missions" / f"{name}.toml"
    return tomllib.loads(path.read_text(encoding="utf-8")) if path.exists() else {}
