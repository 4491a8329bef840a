"""The approaches to the obstacles at hand, as the GM's call offers them."""

from typing import NamedTuple
from urllib.parse import urlencode

from thdaw.rules import Suit, View
from thdaw.rules.engine.difficulty import TARGET_FLOOR
from thdaw.rules.moves.defences import standing_defences
from thdaw.rules.values.cards import TARGET_CARDS
from thdaw.rules.values.copying import replace
from thdaw.story.items import Approach, Dossier, Obstacle

from .progress import Progress, is_down, lingers_after_the_fall, target_left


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
    #: The name of the one to its right, which may be out of sight.
    following: str = ""


class AtHand(NamedTuple):
    """An obstacle, with its approaches at the difficulties that they can be called at."""

    obstacle: Obstacle
    approaches: tuple[tuple[int, Approach], ...]
    target: int | None
    defence: str
    past: bool


def least_difficulty(dossier: Dossier, obstacle: Obstacle) -> int:
    return TARGET_FLOOR if obstacle.finishing and dossier.mission in TARGET_CARDS else 1


def as_called(dossier: Dossier, obstacle: Obstacle) -> Obstacle:
    """What was written is kept, for when it is no longer the finishing Challenge."""
    return replace(obstacle, approaches=_raised(obstacle, least_difficulty(dossier, obstacle)))


def _raised(obstacle: Obstacle, least: int) -> tuple[Approach, ...]:
    return tuple(replace(it, difficulty=max(it.difficulty, least)) for it in obstacle.approaches)


def at_hand(view: View, progress: Progress) -> list[AtHand]:
    """Those of the scene on the screens. The ones already faced come last, until play leads on."""
    found, is_over = [], _is_over(view, progress)
    for obstacle in progress.obstacles:
        if is_over and not obstacle.finishing:
            continue
        target = target_left(view) if obstacle.finishing else None
        if progress.lead and obstacle.id in view.faced and target is None:
            continue
        if progress.lead and obstacle.finishing and progress.counts_the_tries:
            continue
        if target is None and is_down(view, obstacle):
            continue
        against_one = obstacle.finishing and view.mission and view.mission.target is not None
        least = TARGET_FLOOR if against_one else 1
        approaches = tuple((n, it) for n, it in enumerate(_raised(obstacle, least)) if it.text)
        if approaches:
            stands = obstacle.defence in standing_defences(view.campaign)
            past = obstacle.id in view.faced and target is None
            found.append(AtHand(obstacle, approaches, target, obstacle.defence * stands, past))
    return sorted(found, key=lambda each: each.past)


def _is_over(view: View, progress: Progress) -> bool:
    """Once a Target has fallen, the other obstacles of their scene have nothing to lead to."""
    finished_here = any(each.finishing for each in progress.obstacles)
    return finished_here and lingers_after_the_fall(view, progress)


def ways_of(view: View, progress: Progress) -> tuple[Ways, ...]:
    found = at_hand(view, progress)
    return tuple(
        Ways(
            each.obstacle.name,
            each.past,
            tuple([_way(each, n, it) for n, it in each.approaches]),
            each.target,
            found[place].obstacle.name if place < len(found) else "",
        )
        for place, each in enumerate(found, 1)
    )


def _way(at: AtHand, n: int, it: Approach) -> Way:
    terms = {"suit": it.suit, "difficulty": it.difficulty, "or-stake": it.stake, "deed": it.text}
    terms |= {"obstacle": at.obstacle.id, "facing": at.obstacle.name}
    if at.target is not None:
        terms["target"] = at.target
    if at.defence:
        terms["defence"] = at.defence
    return Way(f"chance-{at.obstacle.id}-{n}", it.text, it.suit, it.difficulty, urlencode(terms))
