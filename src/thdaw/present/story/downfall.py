"""What the GM narrates over a Target's fall, or after the oracle has answered.

It takes the place of the cards or the die, to be read whole.
"""

from thdaw.rules import View
from thdaw.rules.values.endings import SUCCESSES
from thdaw.story import Reading
from thdaw.story.acts import last_worded, omen_of
from thdaw.story.items import Entry

from ..table.felt import Felt, Still


def told_on_the_felt(view: View, reading: Reading) -> list[Entry]:
    if _oracle_has_the_table(view):
        return _narrated_since("story.oracle", view, reading)
    last = view.recent[-1].challenge if view.recent and not view.challenge else None
    if not last or last.target is None or last.outcome not in SUCCESSES or omen_of(view):
        return []
    return _narrated_since("story.target_fell", view, reading)


def _oracle_has_the_table(view: View) -> bool:
    return bool(view.omen and view.omen.answer and not view.challenge)


def _narrated_since(code: str, view: View, reading: Reading) -> list[Entry]:
    line = next((it for it in reversed(view.story) if it.code == code), None)
    return [
        each
        for each in reading.entries
        if line and last_worded(view, each) >= line.version and each.kind == "talk"
        if not (each.face or each.speaker or each.to)
    ]


def with_downfall(felt: Felt, view: View, reading: Reading) -> Felt:
    told = told_on_the_felt(view, reading) if felt.verdict and not felt.still else []
    verdict = None if _oracle_has_the_table(view) else felt.verdict
    return Felt(verdict=verdict, still=Still("", setting=told[-1].text)) if told else felt
