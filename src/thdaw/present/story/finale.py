"""The campaign's end on every screen."""

from itertools import takewhile
from typing import NamedTuple

from thdaw.rules import View
from thdaw.rules.values.cards import Cards
from thdaw.story import Reading
from thdaw.story.telling import codes

from ..people import living
from ..table.felt import omen_on_show
from .stage import OnShow, stage_of

_THE_END = codes("campaign_ended epilogue")
_OMENS = codes("question omen. oracle")


class Finale(NamedTuple):
    name: str
    epilogue: str
    crew: Cards


def finale_of(view: View, reading: Reading, evening_ended: bool) -> Finale | None:
    """It gives way only to what comes after it, and is back when the evening ends."""
    if view.paused or view.challenge or view.turned:
        return None
    if not evening_ended:
        later = takewhile(lambda line: not line.code.startswith(_THE_END), reversed(view.story))
        if omen_on_show(view) and (view.prompt or any(it.code.startswith(_OMENS) for it in later)):
            return None
        if isinstance(stage_of(view, reading), OnShow):
            return None
    return Finale(view.name, view.campaign.epilogue, tuple(living(view)))


def since_the_end(view: View, reading: Reading) -> Reading:
    """With only what has been said since the epilogue."""
    ends = (line.version for line in reversed(view.story) if line.code.startswith(_THE_END))
    end = next(ends, 0)
    return reading._replace(entries=tuple([it for it in reading.entries if it.version >= end]))
