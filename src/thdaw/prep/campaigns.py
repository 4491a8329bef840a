"""The ready-made campaigns: set-up files in `campaigns/`, and the scripted scenes of the demo."""

import tomllib
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

from thdaw.rules import CallChallenge, Card, Malformed, Suit
from thdaw.words import LOCALES, words_for

from .setup import Setup
from .setup_files.reading import read_setup

READY_MADE = ("meridian", "winter", "landfall")
#: The one whose opening teaches by playing.
DEMO = READY_MADE[0]
CAMPAIGNS = Path(__file__).parent.parent / "campaigns"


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


def ready_made(id: str, language: str, *, whole: bool = False) -> Setup:
    """Its opening, in that language alone: the campaign sheet, the three characters of `scenes`
    and the first mission. `whole` adds its other characters, its story and its other languages.

    Its `origin` is `id`.
    """
    if id not in READY_MADE:
        raise Malformed("prep.setup.unknown_campaign", text=id, known=", ".join(READY_MADE))
    if id == DEMO and not whole:
        return demo(language)
    setup = _setup(id, id, words_for(language).language)
    if whole:
        return setup
    return Setup(setup.campaign, setup.settings, setup.characters[:3], setup.first_mission)


def demo(language: str) -> Setup:
    """Three characters and a mission, for the lesson and its scripted scenes.

    It has one language, since programs count on its names being the same for every reader.
    """
    return replace(_setup("demo", DEMO, words_for(language).language), translations=())


def scenes(id: str, language: str) -> tuple[Scene, ...]:
    """The scripted opening of a table with this `origin`, in order. Any other has none."""
    folder = LOCALES / words_for(language).language / "campaigns" / "scenes"
    return _scenes(folder / f"{id}.toml") if id in READY_MADE else ()


@cache
def _setup(name: str, origin: str, language: str) -> Setup:
    setup = read_setup((CAMPAIGNS / f"{name}.toml").read_bytes(), language)
    return replace(setup, campaign=replace(setup.campaign, origin=origin))


@cache
def _scenes(path: Path) -> tuple[Scene, ...]:
    rows = tomllib.loads(path.read_text(encoding="utf-8"))["scene"]
    return tuple(Scene(**row | {"suit": Suit(row["suit"])}) for row in rows)
