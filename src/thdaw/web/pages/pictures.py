"""Pictures for the pages: sending one, fetching one, and putting portraits on the cards."""

from contextlib import suppress

from fastapi import Request, Response
from starlette.responses import JSONResponse

from thdaw.errors import Missing, Unauthorized
from thdaw.present.story.portraits import portrait_styles
from thdaw.tables import SeatSession

from ..context import context_of
from ..pictures import picture_response
from ..waiting import waiting
from .cookies import SCREEN_COOKIE, held_seats, session_of
from .replies import page_router

router = page_router()


@router.post("/t/{table_id}/pictures")
async def add_picture(request: Request, table_id: str) -> Response:
    session, data = await session_of(request, table_id), await request.body()
    async with waiting(request):
        return JSONResponse({"picture": await session.scribe.add_picture(data)})


async def _readers(request: Request, table_id: str) -> list[SeatSession]:
    """An `<img>` cannot say which of a browser's seats is asking, so any of them will do."""
    sessions = [held.session for held in await held_seats(request, table_id)]
    with suppress(Unauthorized):
        token = request.cookies.get(SCREEN_COOKIE + table_id)
        sessions.append(await context_of(request).tables.enter(table_id, token))
    if not sessions:
        raise Unauthorized("server.bad_token")
    return sessions


@router.get("/t/{table_id}/pictures/{picture}")
async def get_picture(
    request: Request, table_id: str, picture: str, small: bool = False
) -> Response:
    for session in await _readers(request, table_id):
        if session.scribe.may_see_picture(picture):
            return await picture_response(request, session.scribe, picture, small)
    raise Missing("writing.no_picture")


@router.get("/t/{table_id}/portraits.css")
async def portraits(request: Request, table_id: str) -> Response:
    """The address says which picture goes on which card. Each picture is checked when fetched."""
    styles = portrait_styles(request.query_params)
    return Response(
        styles, headers={"cache-control": "private, max-age=86400"}, media_type="text/css"
    )
