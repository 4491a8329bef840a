"""The story's pages, around their log."""

from collections.abc import Sequence
from typing import NamedTuple

from thdaw.rules import Line, View
from thdaw.words import Words

from ..people import is_gm
from ..table.log import Log, has_earlier, whole_log


class StoryTools(NamedTuple):
    #: The table of suggestions for a note, if this seat has one.
    suggest: str


class EarlierLink(NamedTuple):
    before: int


class HistoryPage(NamedTuple):
    log: Log
    earlier: EarlierLink | None


def story_tools_of(view: View) -> StoryTools:
    return StoryTools("complication" if is_gm(view) else "")


def earlier_link_of(view: View) -> EarlierLink | None:
    return EarlierLink(view.story[0].version + 1) if has_earlier(view) else None


def history_page_of(view: View, words: Words, lines: Sequence[Line], more: bool) -> HistoryPage:
    earlier = EarlierLink(lines[0].version) if more else None
    return HistoryPage(whole_log(view, words, lines), earlier)
