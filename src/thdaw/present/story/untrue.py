"""Prepared words that the GM narrated, for something that has since been undone or overruled.

Undo never touches writing, so the GM is asked.
"""

from collections.abc import Iterator
from typing import NamedTuple

from thdaw.rules import View
from thdaw.rules.values.cards import TARGET_CARDS
from thdaw.story import Reading
from thdaw.story.acts import beat_of
from thdaw.story.house_moves import parts_of
from thdaw.story.items import FATES, OUTCOMES, branch_of
from thdaw.story.telling import codes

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
    prepared = set(_prepared(view, reading)) if told else set()
    return [
        Untrue(each.id, each.text)
        for each in told
        if (each.text, False) in prepared and (each.text, True) not in prepared
    ]


def _prepared(view: View, reading: Reading) -> Iterator[tuple[str, bool]]:
    """Each text that a cue reads out, and whether it holds now."""
    fared = view.fared and (view.faced[-1], branch_of(view.fared))
    for dossier in reading.dossiers.values():
        for it in dossier.obstacles:
            yield from ((it.text_for(on), (it.id, on) == fared) for on in OUTCOMES)
            yield it.success, is_down(view, it)
    for card, target in zip(TARGET_CARDS, view.campaign.targets, strict=True):
        if own := reading.dossiers.get(card):
            yield from ((getattr(own, fate), fate == target.fate) for fate in FATES)
    yield from ((parts_of(each.move).aloud, each.is_full(view)) for each in reading.clocks)
