"""The ready-made campaigns: set-up files in `campaigns/`, and the scripted scenes of the demo."""

import tomllib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from thdaw.rules import CallChallenge, Card, Malformed, Suit
from thdaw.story.items import OUTCOMES
from thdaw.words import LANGUAGES, LOCALES, words_for

from . import former_names
from .setup import Setup, aim_of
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


class Script(NamedTuple):
    scenes: tuple[Scene, ...]
    #: A Challenge is known for a scene's by its stake: in any language, or as a release worded it.
    places: Mapping[str, int]
    #: For each scene, its words for a `success`, a `fold` and a `failure`, if it has them.
    outcomes: tuple[Mapping[str, str], ...]


def ready_made(id: str, language: str, *, whole: bool = False) -> Setup:
    """Its opening, in that language alone and with the names of release 0.1.0: the campaign
    sheet, the three characters of `scenes` and the first mission. `whole` gives all of it, with
    its other characters, its story and its other languages, and the same names in each.

    Its `origin` is `id`.
    """
    if id not in READY_MADE:
        raise Malformed("prep.setup.unknown_campaign", text=id, known=", ".join(READY_MADE))
    if whole:
        return _setup(id, id, words_for(language).language)
    it = demo(language) if id == DEMO else ready_made(id, language, whole=True)
    opening = Setup(it.campaign, it.settings, it.characters[:3], it.first_mission)
    renames = _as_released(id, language)
    return opening.reworded(lambda _, text: former_names.renamed(text, renames))


def demo(language: str) -> Setup:
    """Three characters and a mission, for the lesson and its scripted scenes.

    It has one language, since programs count on its names being the same for every reader.
    """
    return replace(_setup("demo", DEMO, words_for(language).language), translations=())


def lesson(language: str) -> Setup:
    """`demo`, with the rest of its campaign to go on with. The first mission has its script."""
    opening, whole = demo(language), ready_made(DEMO, language, whole=True)
    first = opening.first_mission and aim_of(opening.first_mission)
    dossiers = tuple(it for it in whole.dossiers if it.kind != "scene" or it.mission != first)
    used = {each.picture for each in dossiers}
    return replace(
        opening,
        campaign=whole.campaign,
        dossiers=dossiers,
        clocks=tuple(each for each in whole.clocks if each.mission not in (None, first)),
        pictures={name: data for name, data in whole.pictures.items() if name in used},
    )


def scenes(id: str, language: str) -> tuple[Scene, ...]:
    """The scripted scenes that go with `ready_made`'s opening, in order. Any other id has none."""
    return _scenes(id, language, _as_released(id, language)) if id in READY_MADE else ()


def script_among(names: Iterable[str], id: str, language: str) -> Script | None:
    """That of a table with this `origin`, in the names that its characters and Targets have."""
    return _script(id, language, former_names.found_in(id, names)) if id in READY_MADE else None


def _as_released(id: str, language: str) -> former_names.Renames:
    return former_names.every(id) if words_for(language).language == former_names.LANGUAGE else ()


@cache
def _setup(name: str, origin: str, language: str) -> Setup:
    setup = read_setup((CAMPAIGNS / f"{name}.toml").read_bytes(), language)
    return replace(setup, campaign=replace(setup.campaign, origin=origin))


@lru_cache(maxsize=64)
def _rows(id: str, language: str, renames: former_names.Renames) -> list[dict[str, Any]]:
    path = LOCALES / words_for(language).language / "campaigns" / "scenes" / f"{id}.toml"
    text = former_names.renamed(path.read_text(encoding="utf-8"), renames)
    return list(tomllib.loads(text)["scene"])


@lru_cache(maxsize=64)
def _scenes(id: str, language: str, renames: former_names.Renames) -> tuple[Scene, ...]:
    return tuple(
        Scene(row["story"], row["character"], Suit(row["suit"]), row["difficulty"], row["stake"])
        for row in _rows(id, language, renames)
    )


@lru_cache(maxsize=64)
def _script(id: str, language: str, renames: former_names.Renames) -> Script:
    places = {
        row[key]: place
        for each in LANGUAGES
        for place, row in enumerate(_rows(id, each, renames))
        for key in row.keys() & {"stake", "former_stake"}
    }
    outcomes = tuple(
        {branch: row[branch] for branch in OUTCOMES if branch in row}
        for row in _rows(id, language, renames)
    )
    return Script(_scenes(id, language, renames), places, outcomes)
