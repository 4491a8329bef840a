"""Who is reading: their language, their choices for this device, and the seats that it holds."""

from dataclasses import dataclass

from starlette.requests import HTTPConnection
from starlette.responses import Response

from thdaw.present.device import PREFERENCES
from thdaw.rules import parse_card
from thdaw.tables import SeatSession
from thdaw.words import Words, choose_language, words_for

from ..components import Components, components_for
from ..context import context_of

SEAT_COOKIE, SCREEN_COOKIE = "thdaw_seat_", "thdaw_screen_"
SCREEN_LANGUAGE = "thdaw_lang_screen"
# The longest that browsers allow. Each visit starts it again.
_COOKIE_SECONDS = 400 * 24 * 3600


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
    cookies, headers = connection.cookies, connection.headers
    language = choose_language(
        connection.query_params.get("lang"),
        # Our script asks in the language of its page.
        headers.get("accept-language") if "x-thdaw" in headers else None,
        cookies.get(SCREEN_LANGUAGE) if _is_screen(connection) else None,
        cookies.get("thdaw_lang"),
        headers.get("accept-language"),
    )
    preferences = {
        name: chosen if (chosen := cookies.get(f"thdaw_{name}", "")) in values else values[0]
        for name, values in PREFERENCES.items()
    }
    return Reader(words_for(language), context_of(connection).config.prefix, preferences)


def _is_screen(connection: HTTPConnection) -> bool:
    """The shared screen has cookies of its own, so that the GM's laptop can show it too."""
    own_path = f"/t/{connection.path_params.get('table_id')}/screen"
    return connection.query_params.get("page") == "screen" or connection.url.path.endswith(own_path)


async def session_of(
    connection: HTTPConnection, table_id: str, *, fresh: bool = True
) -> SeatSession:
    query, watching = connection.query_params, _is_screen(connection)
    token = connection.cookies.get((SCREEN_COOKIE if watching else SEAT_COOKIE) + table_id)
    session = await context_of(connection).tables.enter(table_id, token, fresh=fresh)
    return session.acting_as(parse_card(query["as"][:20])) if query.get("as") else session


def remember(connection: HTTPConnection, response: Response, name: str, token: str | None) -> None:
    """Keep a value in this browser or, given none, forget it."""
    config = context_of(connection).config
    response.set_cookie(
        name,
        token or "",
        max_age=_COOKIE_SECONDS if token else 0,
        path=config.prefix or "/",
        secure=connection.url.is_secure,
        httponly=True,
        samesite="lax",
    )
