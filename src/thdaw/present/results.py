"""Whether a finished Challenge lies on the table."""

from collections.abc import Iterator
from itertools import takewhile

from thdaw.rules import Line, View
from thdaw.story.telling import ENDED

from .people import is_gm


def has_a_result(view: View) -> bool:
    """Between Challenges. A Help is the last to have ended only if what it helped was dropped."""
    return bool(view.recent) and view.recent[-1].challenge.kind != "help"


def result_lingers(view: View) -> bool:
    """After a Help, or in a round of Reactions, one move ends a Challenge and opens the next.

    Until another is made, only its player and the GM need the new one on their table.
    """
    running = view.challenge
    if not (running and view.recent) or running.cards or view.paused:
        return False
    if is_gm(view) or view.you.character == running.facts.who:
        return False
    return any(line.code.startswith(ENDED) for line in last_move(view))


def last_move(view: View) -> Iterator[Line]:
    """Its lines, the latest first."""
    return takewhile(lambda line: line.version == view.version, reversed(view.story))
