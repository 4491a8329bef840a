"""Who is reading: their language, and their choices for this device."""

from dataclasses import dataclass

from starlette.requests import HTTPConnection

from thdaw.present.device import PREFERENCES
from thdaw.tables import SeatSession
from thdaw.words import Words
from thdaw.words.catalogue import page_words_for

from ..components import Components, components_for
from ..context import context_of
from .cookies import language_of


@dataclass(frozen=True)
class Reader:
    words: Words
    #: The sub-path that the site is under, or an empty string.
    root: str
    #: Each is a cookie `thdaw_<name>` that the page's script sets.
    preferences: dict[str, str]

    @property
    def components(self) -> Components:
        return components_for(self.words, self.root)

    def address(self, session: SeatSession, page: str = "") -> str:
        """A page at this table, which keeps the GM in the seat that they are acting for."""
        path = f"{self.root}/t/{session.table_id}/{page}".rstrip("/")
        return f"{path}?as={session.seat.acting_as}" if session.seat.acting_as else path


def reader_of(connection: HTTPConnection) -> Reader:
    cookies, language = connection.cookies, language_of(connection)
    preferences = {
        name: chosen if (chosen := cookies.get(f"thdaw_{name}", "")) in values else values[0]
        for name, values in PREFERENCES.items()
    }
    return Reader(page_words_for(language), context_of(connection).config.prefix, preferences)
