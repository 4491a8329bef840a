"""The ready-made campaigns: set-up files in `locales/<language>/campaigns/`, and their scenes."""

import tomllib
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

from thdaw.rules import CallChallenge, Card, Malformed, Suit
from thdaw.words import LOCALES, words_for

from .reading import read_setup
from .setup import Setup

READY_MADE = ("meridian", "winter", "landfall")
#: The one that teaches by playing.
DEMO = READY_MADE[0]


@dataclass(frozen=True)
class Scene:
    """A line of story that leads to a Challenge. `difficulty` is its base."""

    story: str
    character: Card
    suit: Suit
    difficulty: int
    stake: str

    @property
    def command(self) -> CallChallenge:
        return CallChallenge(self.character, self.suit, self.difficulty, self.stake)


def ready_made(id: str, language: str) -> Setup:
    """The campaign's `origin` is `id`, by which a table finds its scenes again."""
    if id not in READY_MADE:
        raise Malformed("prep.setup.unknown_campaign", text=id, known=", ".join(READY_MADE))
    return _setup(_folder(language) / f"{id}.toml")


def scenes(id: str, language: str) -> tuple[Scene, ...]:
    """The opening scenes in order. A campaign of any other origin has none."""
    return _scenes(_folder(language) / "scenes" / f"{id}.toml") if id in READY_MADE else ()


def _folder(language: str) -> Path:
    return LOCALES / words_for(language).language / "campaigns"


@cache
def _setup(path: Path) -> Setup:
    setup = read_setup(path.read_bytes())
    return replace(setup, campaign=replace(setup.campaign, origin=path.stem))


@cache
def _scenes(path: Path) -> tuple[Scene, ...]:
    rows = tomllib.loads(path.read_text(encoding="utf-8"))["scene"]
    return tuple(Scene(**row | {"suit": Suit(row["suit"])}) for row in rows)
