"""What the GM narrates over a Target's fall. It takes the place of the cards, to be read whole."""

from thdaw.rules import View
from thdaw.rules.values.endings import SUCCESSES
from thdaw.story import Reading
from thdaw.story.acts import omen_of
from thdaw.story.items import Entry

from ..table.felt import Felt, Still


def told_of_a_fall(view: View, reading: Reading) -> list[Entry]:
    last = view.recent[-1].challenge if view.recent and not view.challenge else None
    if not last or last.target is None or last.outcome not in SUCCESSES or omen_of(view):
        return []
    fell = next((it for it in reversed(view.story) if it.code == "story.target_fell"), None)
    return [
        each
        for each in reading.entries
        if fell and each.version >= fell.version and each.kind == "talk"
        if not (each.face or each.speaker or each.to)
    ]


def with_downfall(felt: Felt, view: View, reading: Reading) -> Felt:
    told = told_of_a_fall(view, reading) if felt.verdict and not felt.still else []
    return Felt(verdict=felt.verdict, still=Still("", setting=told[-1].text)) if told else felt
