"""The choices that belong to one device, and not to a seat."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from thdaw.words import LANGUAGES, Words, words_for

from .controls import Choice

#: The first value of each is its default.
PREFERENCES = {
    "theme": ("auto", "light", "dark"),
    "odds": ("on", "off"),
    "sound": ("off", "on"),
    "buzz": ("on", "off"),
    "keys": ("on", "off"),
    "tips": ("on", "off"),
}


class Device(NamedTuple):
    #: Each preference's name, with its values.
    preferences: tuple[tuple[str, tuple[Choice, ...]], ...]


def languages_of(words: Words) -> tuple[Choice, ...]:
    return tuple(
        Choice(id, words_for(id)("term.language"), id == words.language) for id in LANGUAGES
    )


def device_of(
    words: Words, chosen: Mapping[str, str], names: Iterable[str] = PREFERENCES
) -> Device:
    def values(name: str) -> tuple[Choice, ...]:
        return tuple(
            Choice(value, words(f"page.device.{value}"), value == chosen[name])
            for value in sorted(PREFERENCES[name], key=lambda value: value == "off")
        )

    return Device((("lang", languages_of(words)), *((name, values(name)) for name in names)))
