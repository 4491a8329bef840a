"""A table's pages and panels, their live updates, and the moves that they send."""

import asyncio

from fastapi import Request, Response, WebSocket
from starlette.requests import HTTPConnection
from starlette.responses import JSONResponse

from thdaw.errors import Denied, Missing
from thdaw.rules import Refusal
from thdaw.tables import SeatSession
from thdaw.words import names_in

from .. import live
from ..api.requests import LONGEST_ID
from .forms import command_of, text_of
from .page import Page
from .reader import SCREEN_COOKIE, SEAT_COOKIE, reader_of, remember, session_of
from .regions import PAGES, Updates, render_regions
from .rendering import render
from .replies import go, html, is_scripted, page_router, refused

#: Forms and figures that open over a page, from `templates/panels/`, and are not live.
PANELS = {
    *("menu", "keys", "print", "tempt", "advance"),
    *("assumptions", "approaches", "claim", "claim-effect"),
}
GM_PANELS = {"harm", "undo", "adjust", "cards", "start", "end", "epilogue", "difficulties"}
_HISTORY_LINES = 200

router = page_router()


async def page_of(connection: HTTPConnection, session: SeatSession) -> Page:
    return Page(reader_of(connection), session.table_id, await session.look(), session.online)


def _updates(connection: HTTPConnection, session: SeatSession) -> Updates:
    query = connection.query_params
    if query.get("page") not in PAGES:
        raise Missing("server.not_found")
    face, since = query.get("face", ""), query.get("since", "")
    return Updates(reader_of(connection), session, query["page"], face, since)


@router.websocket("/t/{table_id}/live")
async def follow(socket: WebSocket, table_id: str) -> None:
    try:
        session = await session_of(socket, table_id)
        updates = _updates(socket, session)
    except Refusal as refusal:
        await live.refuse(socket, refusal)
    else:
        await live.stream(socket, session, updates, lambda _: asyncio.sleep(0))


@router.get("/t/{table_id}/poll")
async def poll(request: Request, table_id: str, since: str = "", now: bool = False) -> Response:
    """For where WebSockets are blocked. With `now` it does not wait for a change."""
    session = await session_of(request, table_id)
    message = await live.poll(request, session, _updates(request, session), "" if now else since)
    return Response(message or live.HEARTBEAT, media_type="application/json")


@router.post("/t/{table_id}/do")
async def send_command(request: Request, table_id: str) -> Response:
    session, form = await session_of(request, table_id, fresh=False), await request.form()
    try:
        await session.run(command_of(form), text_of(form, "id")[:LONGEST_ID] or None)
    except Refusal as refusal:
        return refused(request, refusal, names_in(await session.acting_as(None).look()))
    if is_scripted(request):
        return JSONResponse({"version": session.version})
    return go(request, (await page_of(request, session)).url())


@router.get("/t/{table_id}/panel/{name}")
async def panel(request: Request, table_id: str, name: str) -> Response:
    page = await page_of(request, await session_of(request, table_id))
    if name not in PANELS | GM_PANELS:
        raise Missing("server.not_found")
    if name in GM_PANELS and not page.gm:
        raise Denied("server.gm_only")
    if not is_scripted(request):
        return go(request, page.url())
    query = request.query_params
    return html(request, render(page.reader, f"panels/{name}.html", p=page, v=page.view, q=query))


@router.get("/t/{table_id}/create")
async def create_character(request: Request, table_id: str) -> Response:
    page = await page_of(request, await session_of(request, table_id))
    return html(request, render(page.reader, "create.html", p=page, v=page.view, page="create"))


@router.get("/t/{table_id}/history")
async def history(request: Request, table_id: str, before: int | None = None) -> Response:
    session = await session_of(request, table_id)
    lines, page = await session.story(before, _HISTORY_LINES), await page_of(request, session)
    more = len(lines) >= _HISTORY_LINES
    values = {"p": page, "v": page.view, "page": "story", "lines": lines, "more": more}
    return html(request, render(page.reader, "history.html", **values))


@router.get("/t/{table_id}")
async def play_page(request: Request, table_id: str) -> Response:
    return await live_page(request, table_id, "play")


@router.get("/t/{table_id}/{name}")
async def live_page(request: Request, table_id: str, name: str) -> Response:
    if name not in PAGES:
        raise Missing("server.not_found")
    session = await session_of(request, table_id)
    page, face = await page_of(request, session), request.query_params.get("face", "")[:3]
    text = render(
        page.reader,
        "screen.html" if name == "screen" else "live.html",
        p=page,
        v=page.view,
        page=name,
        face=face,
        stamp=session.stamp,
        overlay="overlay" in request.query_params,
        regions=render_regions(page, name, face, session.memo),
    )
    response = html(request, text)
    cookie = (SCREEN_COOKIE if name == "screen" else SEAT_COOKIE) + table_id
    remember(request, response, cookie, request.cookies[cookie])
    return response
