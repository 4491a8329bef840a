"""A stretch of the story, with play and talk together, and the way to the one before it."""

from collections.abc import Sequence
from typing import NamedTuple
from urllib.parse import urlencode

from thdaw.rules import Line, View
from thdaw.story import Reading
from thdaw.story.items import Entry
from thdaw.story.writing import LATEST_ENTRIES
from thdaw.words import Words

from ..controls import panel
from ..people import is_gm
from ..table.log import Log, has_earlier, whole_log
from .lines import notes_in, with_talk


class StoryTools(NamedTuple):
    #: For the GM, where to end the evening.
    ending: str


class EarlierLink(NamedTuple):
    href: str


class HistoryPage(NamedTuple):
    log: Log
    earlier: EarlierLink | None


class Stretch(NamedTuple):
    """Each list is oldest first, and there may be more before it."""

    lines: Sequence[Line]
    more_lines: bool
    entries: Sequence[Entry]
    more_entries: bool
    #: The entry that it was asked to end before.
    before: str = ""


def story_tools_of(view: View) -> StoryTools:
    return StoryTools(panel("evening") if is_gm(view) and view.session else "")


def latest_page_of(view: View, words: Words, reading: Reading) -> HistoryPage:
    full = len(reading.entries) >= LATEST_ENTRIES
    latest = Stretch(view.story, has_earlier(view), reading.entries, full)
    # The story's tail may begin in the middle of a move.
    return history_page_of(view, words, latest, overlap=1)


def history_page_of(view: View, words: Words, stretch: Stretch, overlap: int = 0) -> HistoryPage:
    """It goes back only as far as it has both play and talk, so that it has no holes."""
    lines, more_lines, entries, more_entries, before = stretch
    start = None
    if more_entries and not (more_lines and lines[0].version > entries[0].version):
        start = entries[0].version + 1
        lines = [each for each in lines if each.version >= start]
    elif more_lines:
        start = lines[0].version + overlap
        entries = [each for each in entries if each.version >= lines[0].version]
    log = with_talk(whole_log(view, words, lines), view, words, [*notes_in(view, lines), *entries])
    query = urlencode({"before": start, "entry": entries[0].id if entries else before})
    return HistoryPage(log, None if start is None else EarlierLink(f"history?{query}"))
