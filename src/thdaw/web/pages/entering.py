"""Opening a link. Its token is in the fragment, which only the page's script can read."""

from contextlib import suppress
from urllib.parse import urlencode

from fastapi import Request, Response
from starlette.responses import JSONResponse

from thdaw.errors import Unauthorized
from thdaw.present.pages.site import EntrancePage
from thdaw.tables import SeatSession

from ..context import context_of
from .forms import text_of
from .reader import SCREEN_COOKIE, SEAT_COOKIE, reader_of, remember, session_of
from .replies import go, page_router, site_page

router = page_router()


@router.get("/t/{table_id}/enter")
async def entrance(request: Request, table_id: str) -> Response:
    return site_page(request, EntrancePage())


@router.post("/t/{table_id}/enter")
async def enter(request: Request, table_id: str) -> Response:
    """Answers with where to go, or with which question the entrance must `ask` first."""
    form = await request.form()
    token, answered = text_of(form, "token"), "answered" in form
    session = await context_of(request).tables.enter(table_id, token)
    table_url = f"{reader_of(request).root}/t/{table_id}"
    if session.role == "screen":
        kept = {k: v for k, v in request.query_params.items() if k in ("overlay", "lang")}
        response = go(request, f"{table_url}/screen?{urlencode(kept)}".rstrip("?"))
        remember(request, response, SCREEN_COOKIE + table_id, token)
        return response

    seated: SeatSession | None = None
    with suppress(Unauthorized):
        seated = await session_of(request, table_id)
    if session.role == "invitation":
        if seated:
            return go(request, table_url)
        if not answered:
            return JSONResponse({"ask": "name", "campaign": session.name})
        _, token = await session.join(text_of(form, "name"))
    elif seated and seated.seat.id != session.seat.id and not answered:
        # The cookie may be the only copy of the other seat's link.
        return JSONResponse({"ask": "switch", "campaign": session.name})
    response = go(request, table_url)
    remember(request, response, SEAT_COOKIE + table_id, token)
    return response
