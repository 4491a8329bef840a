"""The seats that a browser holds. Each token is in an HttpOnly cookie.

A browser's first seat at a table is in `thdaw_seat_<table>`, and any further one in
`thdaw_seat_<table>.<seat>`. A page names its seat in `?seat=`, so that each tab keeps its own.
"""

from contextlib import suppress
from typing import NamedTuple

from starlette.requests import HTTPConnection
from starlette.responses import Response

from thdaw.errors import Unauthorized
from thdaw.rules import parse_card
from thdaw.store.damage import DamagedMove
from thdaw.tables import SeatSession
from thdaw.words import choose_language

from ..context import context_of

SEAT_COOKIE, SCREEN_COOKIE = "thdaw_seat_", "thdaw_screen_"
SCREEN_LANGUAGE = "thdaw_lang_screen"
# The longest that browsers allow. Each visit starts it again.
_COOKIE_SECONDS = 400 * 24 * 3600


class Held(NamedTuple):
    cookie: str
    token: str
    session: SeatSession

    @property
    def query(self) -> str:
        """What an address needs to lead to this seat, and not to the browser's first."""
        return f"?seat={self.session.seat.id}" if "." in self.cookie else ""


def is_screen(connection: HTTPConnection) -> bool:
    """The shared screen has cookies of its own, so that the GM's laptop can show it too."""
    own_path = f"/t/{connection.path_params.get('table_id')}/screen"
    return connection.query_params.get("page") == "screen" or connection.url.path.endswith(own_path)


def language_of(connection: HTTPConnection) -> str:
    cookies, headers = connection.cookies, connection.headers
    return choose_language(
        connection.query_params.get("lang"),
        # Our script asks in the language of its page.
        headers.get("accept-language") if "x-thdaw" in headers else None,
        cookies.get(SCREEN_LANGUAGE) if is_screen(connection) else None,
        cookies.get("thdaw_lang"),
        headers.get("accept-language"),
    )


async def held_seats(connection: HTTPConnection, table_id: str | None = None) -> list[Held]:
    """Those that still open, at this table or at any."""
    found = []
    for cookie, token in connection.cookies.items():
        at = cookie.removeprefix(SEAT_COOKIE).partition(".")[0]
        if cookie.startswith(SEAT_COOKIE) and table_id in (None, at):
            # One damaged campaign must not hide the others.
            with suppress(Unauthorized, DamagedMove):
                session = await context_of(connection).tables.enter(at, token, damaged=True)
                found.append(Held(cookie, token, session.on_a_page(language_of(connection))))
    return found


async def held_screens(connection: HTTPConnection) -> list[SeatSession]:
    """The shared screens that still open in this browser."""
    found, tables = [], context_of(connection).tables
    for cookie, token in connection.cookies.items():
        if cookie.startswith(SCREEN_COOKIE):
            with suppress(Unauthorized, DamagedMove):
                session = await tables.enter(cookie.removeprefix(SCREEN_COOKIE), token)
                found.append(session.on_a_page(language_of(connection)))
    return found


async def held_seat(
    connection: HTTPConnection, table_id: str, *, fresh: bool = True, damaged: bool = False
) -> Held:
    """The one that this request comes from."""
    wanted, first = connection.query_params.get("seat"), SEAT_COOKIE + table_id
    if is_screen(connection):
        wanted, cookies = None, [SCREEN_COOKIE + table_id]
    elif wanted:
        cookies = [f"{first}.{wanted}", first]
    else:
        cookies = [first, *(each for each in connection.cookies if each.startswith(f"{first}."))]
    for cookie in cookies:
        if token := connection.cookies.get(cookie):
            with suppress(Unauthorized):
                tables = context_of(connection).tables
                session = await tables.enter(table_id, token, fresh=fresh, damaged=damaged)
                if not wanted or wanted == session.seat.id:
                    return Held(cookie, token, session.on_a_page(language_of(connection)))
    raise Unauthorized("server.bad_token")


def has_no_seat(connection: HTTPConnection) -> bool:
    """Not even one that has stopped working. It goes by the cookies alone."""
    first = f"{SEAT_COOKIE}{connection.path_params.get('table_id')}"
    return all(each.partition(".")[0] != first for each in connection.cookies)


async def session_of(
    connection: HTTPConnection, table_id: str, *, fresh: bool = True, damaged: bool = False
) -> SeatSession:
    held = await held_seat(connection, table_id, fresh=fresh, damaged=damaged)
    return acting(connection, held.session)


def acting(connection: HTTPConnection, session: SeatSession) -> SeatSession:
    face = connection.query_params.get("as")
    return session.acting_as(parse_card(face[:20])) if face else session


async def place_for(connection: HTTPConnection, session: SeatSession, token: str) -> Held:
    """Where to keep a seat's token, so that it takes the place of no other seat that works."""
    cookie = SEAT_COOKIE + session.table_id
    for held in await held_seats(connection, session.table_id):
        if held.session.seat.id == session.seat.id:
            return Held(held.cookie, token, session)
        if held.cookie == cookie:
            cookie += f".{session.seat.id}"
    return Held(cookie, token, session)


def remember(connection: HTTPConnection, response: Response, name: str, value: str | None) -> None:
    """Keep a value in this browser or, given none, forget it."""
    response.set_cookie(
        name,
        value or "",
        max_age=_COOKIE_SECONDS if value else 0,
        path=context_of(connection).config.prefix or "/",
        secure=connection.url.is_secure,
        httponly=True,
        samesite="lax",
    )
