"""Last time, on every screen as a game session opens."""

from typing import NamedTuple

from thdaw.rules import View
from thdaw.story import Reading


class Opening(NamedTuple):
    session: int
    summary: str
    cliffhanger: str


def opening_of(view: View, reading: Reading) -> Opening | None:
    """It has the table until play or something that the GM shows takes it.

    The page asks for what the cards decided, since that takes the whole story.
    """
    if not view.opened or view.session < 2 or view.turned or view.campaign.ended or view.paused:
        return None
    shown = (each for each in reading.entries if each.kind == "shown")
    if any(each.version >= view.opened for each in shown):
        return None
    if reading.stage and reading.stage.session == view.session:
        return None
    ending = reading.ending
    if ending and ending.session == view.session:
        return None
    if ending and ending.session == view.session - 1:
        return Opening(view.session, ending.text, ending.cliffhanger)
    return Opening(view.session, "", "")
