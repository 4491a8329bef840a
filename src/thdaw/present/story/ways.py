"""The approaches to the obstacles at hand, as the GM's call offers them."""

from typing import NamedTuple
from urllib.parse import urlencode

from thdaw.rules import Suit, View
from thdaw.rules.engine.difficulty import TARGET_FLOOR
from thdaw.rules.moves.defences import standing_defences
from thdaw.rules.values.copying import replace
from thdaw.story.items import Approach

from .progress import Progress, is_down, target_left


class Way(NamedTuple):
    #: Of the place where its chance goes, once it is known who acts.
    id: str
    text: str
    suit: Suit
    difficulty: int
    #: What it sets in the call.
    fields: str


class Ways(NamedTuple):
    """An obstacle's approaches."""

    name: str
    faced: bool
    ways: tuple[Way, ...]
    #: The Target that they finish.
    target: int | None
    #: How many lie to its right, perhaps out of sight.
    others: int = 0


def ways_of(view: View, progress: Progress) -> tuple[Ways, ...]:
    """Those of the scene on the screens. The ones already faced come last, until play leads on."""
    found = []
    for obstacle in progress.obstacles:
        target = target_left(view) if obstacle.finishing else None
        if progress.lead and obstacle.id in view.faced and target is None:
            continue
        if progress.lead and obstacle.finishing and progress.counts_the_tries:
            continue
        common, least = {"obstacle": obstacle.id, "facing": obstacle.name}, 1
        if target is not None:
            common["target"], least = str(target), TARGET_FLOOR
        if obstacle.defence in standing_defences(view.campaign):
            common["defence"] = obstacle.defence
        offered = (replace(it, difficulty=max(it.difficulty, least)) for it in obstacle.approaches)
        ways = [
            Way(
                f"chance-{obstacle.id}-{n}",
                it.text,
                it.suit,
                it.difficulty,
                urlencode(_terms(it) | common),
            )
            for n, it in enumerate(offered)
            if it.text
        ]
        if ways:
            past = (obstacle.id in view.faced and target is None) or is_down(view, obstacle)
            found.append(Ways(obstacle.name, past, tuple(ways), target))
    found.sort(key=lambda each: each.faced)
    return tuple(each._replace(others=len(found) - n) for n, each in enumerate(found, 1))


def _terms(it: Approach) -> dict[str, object]:
    return {"suit": it.suit, "difficulty": it.difficulty, "or-stake": it.stake, "deed": it.text}
