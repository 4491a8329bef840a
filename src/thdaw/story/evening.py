"""Ending the evening.

An ending is a journal entry whose id has a prefix. The store finds the latest by that, so every
`Reading` has it, however much has been said since.
"""

from dataclasses import dataclass

from thdaw.errors import Problem
from thdaw.rules import State, View
from thdaw.rules.engine.fields import Notes
from thdaw.rules.values.copying import replace

from .acts import Act, Desk, beat_of
from .items import ENDING_IDS, Entry, Gone

#: A table that has been quiet for this many seconds has gone home.
BREAK = 6 * 3600


def has_ended(play: State | View, ending: Entry | None) -> bool:
    """The GM has ended this game session, and no Challenge has been called since."""
    return bool(ending and ending.session == play.session and beat_of(play) <= ending.beat)


def tonights(play: State | View, ending: Entry | None, now: int) -> Entry | None:
    """The ending that ending again would mend. A later evening's play gets one of its own."""
    if ending and ending.session == play.session and now - ending.at < BREAK:
        return ending
    return ending if has_ended(play, ending) else None


@dataclass(frozen=True)
class EndEvening(Act, name="end_evening"):
    """End the game session. Sent again, it mends that ending."""

    #: The summary.
    text: Notes | None = None
    cliffhanger: Notes | None = None

    def run(self, desk: Desk) -> None:
        if not desk.state.session:
            raise Problem("evening.not_begun")
        new = desk.new_entry("", kind="ending", session=desk.state.session)
        old = tonights(desk.state, desk.writing.ending, desk.now)
        ending, gone = replace(new, id=ENDING_IDS[0] + new.id), []
        if old and not has_ended(desk.state, old):
            # Play went on, so its words move to where the evening really ends.
            ending, gone = replace(ending, text=old.text, cliffhanger=old.cliffhanger), [old]
        elif old and desk.now - old.at < BREAK:
            ending = replace(old, version=new.version, beat=new.beat, edits=old.edits + 1)
        elif old:
            ending = replace(old, edits=old.edits + 1)
        desk.changes += [desk.edited(ending, self, "text", "cliffhanger"), *map(Gone.of, gone)]
