"""A campaign in a list, with enough to tell it from a copy of itself."""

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


def dates_of(words: Words, kept: Kept) -> tuple[str, str]:
    return words("page.home.last_game", when=when(words, kept.played_at)), label_of(words, kept)


def label_of(words: Words, kept: Kept) -> str:
    """It never changes. It has the seconds, since a copy may be made within the minute."""
    return words("page.home.here_since", when=when(words, kept.created_at, "medium"))


def when(words: Words, moment: int, time: str = "short") -> str:
    """By the host's clock."""
    from babel.dates import format_date, format_time

    local = datetime.fromtimestamp(moment)
    day = format_date(local, "medium", locale=words.locale)
    return f"{day}, {format_time(local, time, locale=words.locale)}"
