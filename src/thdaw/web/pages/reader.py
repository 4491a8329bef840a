"""Who is reading: their language, their choices for this device, and the seats that it holds."""

from dataclasses import dataclass

from starlette.requests import HTTPConnection
from starlette.responses import Response

from thdaw.rules import parse_card
from thdaw.tables import SeatSession
from thdaw.words import Words, choose_language, words_for

from ..context import context_of

SEAT_COOKIE, SCREEN_COOKIE = "thdaw_seat_", "thdaw_screen_"
# The longest that browsers allow. Each visit starts it again.
_COOKIE_SECONDS = 400 * 24 * 3600

#: Each is a cookie `thdaw_<name>` that the page's script sets. The first value is the default.
PREFERENCES = {
    "theme": ("auto", "light", "dark"),
    "odds": ("on", "off"),
    "sound": ("off", "on"),
    "keys": ("on", "off"),
    "tips": ("on", "off"),
}


@dataclass(frozen=True)
class Reader:
    words: Words
    #: The sub-path that the site is under, or an empty string.
    root: str
    preferences: dict[str, str]


def reader_of(connection: HTTPConnection) -> Reader:
    cookies = connection.cookies
    language = choose_language(
        connection.query_params.get("lang"),
        cookies.get("thdaw_lang"),
        connection.headers.get("accept-language"),
    )
    preferences = {
        name: chosen if (chosen := cookies.get(f"thdaw_{name}", "")) in values else values[0]
        for name, values in PREFERENCES.items()
    }
    return Reader(words_for(language), context_of(connection).config.prefix, preferences)


async def session_of(
    connection: HTTPConnection, table_id: str, *, fresh: bool = True
) -> SeatSession:
    """The shared screen has a cookie of its own, so that the GM's laptop can show it too."""
    query, path = connection.query_params, connection.url.path
    watching = query.get("page") == "screen" or path.endswith(f"/t/{table_id}/screen")
    token = connection.cookies.get((SCREEN_COOKIE if watching else SEAT_COOKIE) + table_id)
    session = await context_of(connection).tables.enter(table_id, token, fresh=fresh)
    return session.acting_as(parse_card(query["as"][:20])) if query.get("as") else session


def remember(connection: HTTPConnection, response: Response, name: str, token: str | None) -> None:
    """Keep a token in this browser or, given none, forget it."""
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
