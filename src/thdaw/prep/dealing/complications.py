"""What else comes of a Challenge, for its suit and its outcome."""

from collections.abc import Mapping
from random import Random

from thdaw.rules import Campaign, Outcome, Suit
from thdaw.story.items import branch_of

from ..ideas import COMMON, genres, own_suggestions
from .phrasing import filled
from .tables import complications, house

#: For when a suit and an outcome have run out of their own.
_FOR_ANY = ("complication", "next")


def heading_of(outcome: Outcome) -> str:
    """The tables have an obstacle's three, and one more for a success that is critical."""
    critical = outcome in (Outcome.CRITICAL_SUCCESS, Outcome.TRIUMPH)
    return "critical" if critical else branch_of(outcome)


def draw_complication(
    language: str, genre: str, suit: Suit, outcome: Outcome, used: Mapping[str, int], rng: Random
) -> str:
    """Its id. `used` says how lately each has come up."""
    files = [genre, COMMON] if genre in genres(language) else [COMMON]
    cells = [(each, suit.value, heading_of(outcome)) for each in files]
    fitting = [id for cell in cells for id in _ids(language, *cell)]
    general = [id for it in files for field in _FOR_ANY for id in _ids(language, it, "any", field)]
    for ids in (fitting, general):
        if fresh := [each for each in ids if each not in used]:
            return rng.choice(fresh)
    return min(fitting, key=used.__getitem__)


def complication(language: str, id: str, campaign: Campaign | None = None) -> str:
    """Its words, which are none for an id that is not in the tables."""
    file, suit, branch, *_ = *id.split("-"), "", ""
    ids = _ids(language, file, suit, branch)
    text = _texts(language, file, suit, branch)[ids.index(id)] if id in ids else ""
    return filled(language, text, {"house": house(language, campaign)}) if campaign else text


def _ids(language: str, file: str, suit: str, branch: str) -> list[str]:
    return [f"{file}-{suit}-{branch}-{n}" for n in range(len(_texts(language, file, suit, branch)))]


def _texts(language: str, file: str, suit: str, branch: str) -> list[str]:
    if suit != "any" or branch not in _FOR_ANY:
        return complications(language, file, suit, branch)
    return [each.text for each in own_suggestions(language, file, branch)]
