"""Prepared words that the GM narrated, for something that has since been undone or overruled.

Undo never touches writing, so the GM is asked.
"""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from thdaw.rules import View
from thdaw.rules.values.cards import TARGET_CARDS
from thdaw.story import Reading
from thdaw.story.acts import beat_of
from thdaw.story.house_moves import parts_of
from thdaw.story.items import FATES, OUTCOMES, branch_of
from thdaw.story.telling import MISSION_END, codes

from .progress import is_down

_CORRECTIONS = codes("undone. outcome_set outcome_amended fate_set")


class Untrue(NamedTuple):
    entry: str
    text: str


def untrue_of(view: View, reading: Reading) -> list[Untrue]:
    """Until the call after the one that they were about."""
    beat = beat_of(view)
    told = [it for it in reading.entries if it.beat >= beat and not (it.face or it.speaker)]
    if not told:
        return []
    corrections = (it.version for it in reversed(view.story) if it.code.startswith(_CORRECTIONS))
    latest = next(corrections, 0)
    told = [each for each in told if each.version < latest and each.kind == "talk"]
    if not told:
        return []
    # A mission's end forgets how its obstacles and clocks went. A Target's fate outlasts it.
    ended = next((it.version for it in reversed(view.story) if it.code in MISSION_END), 0)
    fates = _false_among(_fates(view, reading))
    either = fates | _false_among(_outcomes(view, reading))
    return [
        Untrue(each.id, each.text)
        for each in told
        if each.text in (either if each.version >= ended else fates)
    ]


def _false_among(prepared: Iterable[tuple[str, bool]]) -> set[str]:
    """Each is a text that a cue reads out, and whether it holds now."""
    found = set(prepared)
    return {text for text, _ in found if (text, True) not in found}


def _outcomes(view: View, reading: Reading) -> Iterator[tuple[str, bool]]:
    fared = view.fared and (view.faced[-1], branch_of(view.fared))
    for dossier in reading.dossiers.values():
        for it in dossier.obstacles:
            yield from ((it.text_for(on), (it.id, on) == fared) for on in OUTCOMES)
            yield it.success, is_down(view, it)
    yield from ((parts_of(each.move).aloud, each.is_full(view)) for each in reading.clocks)


def _fates(view: View, reading: Reading) -> Iterator[tuple[str, bool]]:
    for card, target in zip(TARGET_CARDS, view.campaign.targets, strict=True):
        if own := reading.dossiers.get(card):
            yield from ((getattr(own, fate), fate == target.fate) for fate in FATES)
