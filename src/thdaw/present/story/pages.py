"""A stretch of the story, with play and talk together, and the way to the one before it."""

from collections.abc import Sequence
from typing import NamedTuple
from urllib.parse import urlencode

from thdaw.rules import Line, View
from thdaw.rules.moves.undo import undone_versions, undos
from thdaw.story import Reading
from thdaw.story.items import Entry
from thdaw.story.overruled import Corrections, made_untrue
from thdaw.story.writing import LATEST_ENTRIES
from thdaw.words import Words

from ..controls import panel
from ..people import is_gm
from ..table.log import Log, challenge_spans, has_earlier, whole_log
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
    #: Those of the whole story, since one may come long after its page.
    corrections: Corrections | None = None


def story_tools_of(view: View) -> StoryTools:
    return StoryTools(panel("evening") if is_gm(view) and view.session else "")


def latest_page_of(view: View, words: Words, reading: Reading, least: int = 1) -> HistoryPage:
    full = len(reading.entries) >= LATEST_ENTRIES
    latest = Stretch(view.story, has_earlier(view), reading.entries, full)
    return history_page_of(view, words, latest, is_tail=True, least=least)


def history_page_of(
    view: View, words: Words, stretch: Stretch, *, is_tail: bool = False, least: int = 1
) -> HistoryPage:
    """It goes back only as far as it has both play and talk, so that it has no holes.

    It begins in mid-Challenge sooner than have fewer lines of play than `least`.
    """
    lines, more_lines, entries, more_entries, before, corrections = stretch
    start = earlier = None
    if more_lines or more_entries:
        # The story's tail may begin in the middle of a move.
        whole_from = lines[0].version + is_tail if more_lines else 0
        wanted = max(whole_from, entries[0].version + 1 if more_entries else 0)
        # The talk in one Challenge can fill pages, after the one that had its play.
        wanted = min(wanted, lines[-1].version + 1 if lines else 0)
        spans = _with_corrections(challenge_spans(view, lines), lines)
        start = earlier = _between_challenges(spans, wanted, whole_from)
        if start > wanted and start > lines[-least:][0].version:
            # One Challenge fills the page. The page before a tail is longer, and has all of it.
            start, earlier = wanted, start if is_tail else wanted
        if more_lines:
            entries = [each for each in entries if each.version >= start - 1]
        lines = [each for each in lines if each.version >= start]
    play = whole_log(view, words, lines, corrections)
    log = with_talk(play, view, words, [*notes_in(view, lines), *entries])
    query = urlencode({"before": earlier, "entry": entries[0].id if entries else before})
    return HistoryPage(log, None if earlier is None else EarlierLink(f"history?{query}"))


def _with_corrections(
    spans: Sequence[tuple[int, int]], lines: Sequence[Line]
) -> list[tuple[int, int]]:
    """A move stays on the page of its Undo or overruling, or else it would seem to stand."""
    undone = undone_versions(lines)
    untrue = made_untrue([line for line in lines if line.version not in undone])
    rulings = [(version, ruled) for (version, *_), ruled in untrue.items()]
    joined: list[tuple[int, int]] = []
    for first, last in sorted([*spans, *undos(lines), *rulings]):
        if joined and first <= joined[-1][1]:
            joined[-1] = joined[-1][0], max(last, joined[-1][1])
        else:
            joined.append((first, last))
    return joined


def _between_challenges(spans: Sequence[tuple[int, int]], wanted: int, whole_from: int) -> int:
    """Back to the call of the one that `wanted` would cut or, if that is not to hand, past it."""
    start = wanted
    # In a round of Reactions, one move ends a Challenge and calls the next.
    for first, last in reversed(spans):
        start = first if first < start <= last else start
    if start >= whole_from:
        return start
    start = wanted
    for first, last in spans:
        start = last + 1 if first < start <= last else start
    return start
