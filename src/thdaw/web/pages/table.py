"""A table's pages and panels, their live updates, and the moves that they send."""

from fastapi import Request, Response, WebSocket
from starlette.requests import HTTPConnection
from starlette.responses import JSONResponse

from thdaw.rules import Refusal
from thdaw.store.problems import Denied, Missing
from thdaw.tables import Visitor
from thdaw.words import names_in

from .. import live
from ..api.requests import LONGEST_ID
from .forms import command_of, text_of
from .page import Page
from .reader import SCREEN_COOKIE, SEAT_COOKIE, reader_of, remember, visitor_of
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


async def page_of(connection: HTTPConnection, visitor: Visitor) -> Page:
    return Page(reader_of(connection), visitor.table_id, await visitor.look(), visitor.online)


def _updates(connection: HTTPConnection, visitor: Visitor) -> Updates:
    query = connection.query_params
    if query.get("page") not in PAGES:
        raise Missing("server.not_found")
    face, since = query.get("face", ""), query.get("since", "")
    return Updates(reader_of(connection), visitor, query["page"], face, since)


@router.websocket("/t/{table_id}/live")
async def follow(socket: WebSocket, table_id: str) -> None:
    try:
        visitor = await visitor_of(socket, table_id)
        updates = _updates(socket, visitor)
    except Refusal as refusal:
        await live.refuse(socket, refusal)
    else:
        await live.stream(socket, visitor, updates)


@router.get("/t/{table_id}/poll")
async def poll(request: Request, table_id: str, since: str = "", now: bool = False) -> Response:
    """For where WebSockets are blocked. With `now` it does not wait for a change."""
    visitor = await visitor_of(request, table_id)
    message = await live.poll(request, visitor, _updates(request, visitor), "" if now else since)
    return Response(message or live.HEARTBEAT, media_type="application/json")


@router.post("/t/{table_id}/do")
async def send_command(request: Request, table_id: str) -> Response:
    visitor, form = await visitor_of(request, table_id, fresh=False), await request.form()
    try:
        await visitor.run(command_of(form), text_of(form, "id")[:LONGEST_ID] or None)
    except Refusal as refusal:
        return refused(request, refusal, names_in(await visitor.acting_as(None).look()))
    if is_scripted(request):
        return JSONResponse({"version": visitor.version})
    return go(request, (await page_of(request, visitor)).url())


@router.get("/t/{table_id}/panel/{name}")
async def panel(request: Request, table_id: str, name: str) -> Response:
    page = await page_of(request, await visitor_of(request, table_id))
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
    page = await page_of(request, await visitor_of(request, table_id))
    return html(request, render(page.reader, "create.html", p=page, v=page.view, page="create"))


@router.get("/t/{table_id}/history")
async def history(request: Request, table_id: str, before: int | None = None) -> Response:
    visitor = await visitor_of(request, table_id)
    lines, page = await visitor.story(before, _HISTORY_LINES), await page_of(request, visitor)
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
    visitor = await visitor_of(request, table_id)
    page, face = await page_of(request, visitor), request.query_params.get("face", "")[:3]
    text = render(
        page.reader,
        "screen.html" if name == "screen" else "live.html",
        p=page,
        v=page.view,
        page=name,
        face=face,
        stamp=visitor.stamp,
        overlay="overlay" in request.query_params,
        regions=render_regions(page, name, face, visitor.memo),
    )
    response = html(request, text)
    cookie = (SCREEN_COOKIE if name == "screen" else SEAT_COOKIE) + table_id
    remember(request, response, cookie, request.cookies[cookie])
    return response
