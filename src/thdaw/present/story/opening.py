"""An evening's recap on every screen: as it ends, and as the next game session opens."""

from itertools import takewhile
from typing import NamedTuple

from thdaw.rules import View
from thdaw.rules.values.campaign import Mission
from thdaw.story import Reading
from thdaw.story.evening import has_ended
from thdaw.story.items import Entry
from thdaw.story.telling import ENDED, MISSION, MISSION_END, SESSION, codes

from .finale import Finale, finale_of

_TAKES_THE_TABLE = (
    ENDED,
    *MISSION,
    *MISSION_END,
    *codes("question omen. character_lost campaign_ended"),
)


class Opening(NamedTuple):
    session: int
    summary: str
    cliffhanger: str
    #: The mission that began with the game session, whose title card this stands in for.
    mission: Mission | None = None


class Closing(NamedTuple):
    session: int
    summary: str
    cliffhanger: str
    #: Where to read the recap whole, and copy it.
    href: str


def _closing(view: View, reading: Reading) -> Closing | None:
    """Cards that are still in play keep the table, and the ending is then said beneath them."""
    ending = reading.ending
    if not (ending and has_ended(view, ending)) or view.challenge or view.turned or view.paused:
        return None
    if _has_given_way(view, reading, ending):
        return None
    href = "" if view.you.role == "screen" else "recap"
    return Closing(view.session, ending.text, ending.cliffhanger, href)


def _has_given_way(view: View, reading: Reading, ending: Entry) -> bool:
    """One that was mended keeps its place in the journal, but has a later version."""
    later = takewhile(lambda each: each.id != ending.id, reversed(reading.entries))
    if any(each.kind == "shown" and each.version >= ending.version for each in later):
        return True
    lines = takewhile(lambda line: line.version > ending.version, reversed(view.story))
    return any(line.code.startswith(_TAKES_THE_TABLE) for line in lines)


def opening_of(view: View, reading: Reading) -> Opening | Closing | Finale | None:
    """It has the table until play or something that the GM shows takes it.

    The page asks for what the cards decided, since that takes the whole story.
    """
    closing = _closing(view, reading)
    if view.campaign.ended:
        return finale_of(view, reading, evening_ended=closing is not None)
    if closing:
        return closing
    if not view.opened or view.session < 2 or view.turned or view.paused:
        return None
    shown = (each for each in reading.entries if each.kind == "shown")
    if any(each.version >= view.opened for each in shown):
        return None
    if reading.stage and reading.stage.session == view.session:
        return None
    ending = reading.ending
    if ending and ending.session == view.session:
        return None
    mission = None
    lines = takewhile(lambda line: line.version >= view.opened, reversed(view.story))
    starts = {it.code: it.version for it in lines if it.code in (SESSION, *MISSION)}
    if view.mission and starts.keys() & MISSION:
        if len(set(starts.values())) > 1:
            # The recap has had its turn.
            return None
        mission = view.mission
    if ending and ending.session == view.session - 1:
        return Opening(view.session, ending.text, ending.cliffhanger, mission)
    return Opening(view.session, "", "", mission)
