"""A campaign in a list, with enough to tell it from a copy of itself."""

from collections.abc import Iterable
from datetime import datetime
from typing import NamedTuple

from thdaw.words import Words


class Kept(NamedTuple):
    table_id: str
    name: str
    #: In Unix time.
    created_at: int
    played_at: int


class DeleteForm(NamedTuple):
    name: str
    label: str


def dates_of(words: Words, kept: Kept, among: Iterable[Kept]) -> tuple[str, str]:
    """With the seconds only where a namesake in the same list was made in the same minute."""
    twins = any(
        (it.name, it.created_at // 60) == (kept.name, kept.created_at // 60)
        for it in among
        if it.table_id != kept.table_id
    )
    played = words("page.home.last_game", when=when(words, kept.played_at))
    return played, label_of(words, kept, "medium" if twins else "short")


def label_of(words: Words, kept: Kept, time: str = "medium") -> str:
    """It never changes. Alone it has the seconds, as a copy may be made within the minute."""
    return words("page.home.here_since", when=when(words, kept.created_at, time))


def when(words: Words, moment: int, time: str = "short") -> str:
    """By the host's clock."""
    from babel.dates import format_date, format_time

    local = datetime.fromtimestamp(moment)
    day = format_date(local, "medium", locale=words.locale)
    return f"{day}, {format_time(local, time, locale=words.locale)}"
