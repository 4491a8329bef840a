"""Rendering a region once for all the seats, and all the moves, for which it is the same."""

from collections import deque
from collections.abc import Callable
from typing import Any

from markupsafe import Markup

from .page import Page

#: All that each region's template reads. A test holds these against fresh renderings.
_READS: dict[str, Callable[[Page], tuple[object, ...]]] = {
    "bar": lambda p: (p.view.you, p.view.name, p.view.paused, p.names, p.is_awaited),
    "log": lambda p: (p.view.story, p.names),
    "piles": lambda p: (
        *(p.view.deck_size, p.view.known_top, p.view.discard, p.view.lost),
        p.view.campaign.compromised,
    ),
    "seats": lambda p: (p.view.waiting, p.view.sheets, p.view.players, p.online),
    "tools": lambda p: (
        *(p.gm, p.view.paused, p.view.prompt, p.view.recent, p.view.mission),
        *(bool(p.view.undo), bool(p.living)),
    ),
    "felt": lambda p: (
        *(p.view.version, p.view.known_top, p.view.unseen, p.view.campaign, p.gm),
        p.view.you.character in p.view.peeked,
        [(each.fold, each.acting_as) for each in p.controls if each.fold],
        p.advice and (p.advice.draw, p.advice.fold),
    ),
}
_KEPT = 6


def reused(
    memo: dict[Any, Any], page: Page, name: str, region: str, render: Callable[[], Markup]
) -> Markup:
    """`memo` is the table's own, and `name` the page's."""
    if region not in _READS:
        return render()
    you = page.view.you
    reads = (*_READS[region](page), you.acting and you.character)
    key = (region, name, page.reader.words.language)
    kept: deque[tuple[object, Markup]] = memo.setdefault(key, deque(maxlen=_KEPT))
    for earlier, html in kept:
        if earlier == reads:
            return html
    kept.appendleft((reads, render()))
    return kept[0][1]
