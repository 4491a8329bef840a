"""The bar on every page at a table."""

from collections.abc import Sequence
from typing import NamedTuple

from thdaw.rules import View
from thdaw.story.items import Entry
from thdaw.words import Words

from .people import is_awaited, is_gm
from .table.notices import harm_to_you
from .wording import name

_PAGES = ("play", "crew", "campaign", "story", "deck")


class Bar(NamedTuple):
    name: str
    page: str
    pages: tuple[str, ...]
    paused: bool
    #: The character that the GM has taken the seat of.
    acting_for: str
    #: Why to come back to the table from another page.
    summons: str


def bar_of(view: View, words: Words, page: str, entries: Sequence[Entry] = ()) -> Bar:
    summons = ""
    if page != "play" and (view.paused or is_awaited(view)):
        summons = words("page.pause.title" if view.paused else "page.waiting_for_you")
    elif page != "play":
        summons = harm_to_you(view, words, entries)
    return Bar(
        view.name,
        page,
        (*_PAGES, "manage") if is_gm(view) else _PAGES,
        view.paused,
        name(view, words, view.you.character or "") if view.you.acting else "",
        summons,
    )
