"""Showing, replacing and revoking the links that open a table."""

import segno
from fastapi import Request, Response
from starlette.responses import JSONResponse

from thdaw.errors import Missing
from thdaw.present.panels.menu import LinkPanel
from thdaw.tables import link
from thdaw.tables.shared_links import Shared

from ..addresses import host_name, is_loopback
from ..context import public_url
from .forms import text_of
from .reader import SEAT_COOKIE, reader_of, remember, session_of
from .replies import go, html, page_router

router = page_router()


def _panel(request: Request, table_id: str, kind: str, token: str) -> str:
    base = public_url(request)
    url = link(base, table_id, token)
    picture = segno.make(url).svg_data_uri(border=3, light="#fff", omitsize=True)
    only_here = is_loopback(host_name(base.partition("://")[2].partition("/")[0]))
    return reader_of(request).components.render(LinkPanel(kind, url, picture, only_here))


@router.get("/t/{table_id}/links/own")
async def own_link(request: Request, table_id: str) -> Response:
    """To move to another device. The server has only its hash, but this browser has the token."""
    await (await session_of(request, table_id)).look()
    return html(request, _panel(request, table_id, "own", request.cookies[SEAT_COOKIE + table_id]))


@router.get("/t/{table_id}/links/{kind}")
async def shared_link(request: Request, table_id: str, kind: Shared) -> Response:
    token = await (await session_of(request, table_id)).shared_token(kind)
    return html(request, _panel(request, table_id, kind, token))


@router.post("/t/{table_id}/links/{kind}")
async def replace_link(request: Request, table_id: str, kind: str) -> Response:
    session, form = await session_of(request, table_id), await request.form()
    if kind in ("invitation", "screen"):
        shared: Shared = "screen" if kind == "screen" else "invitation"
        await session.revoke(shared)
        token = await session.shared_token(shared)
    elif kind in ("seat", "own"):
        seat = text_of(form, "seat") or session.seat.id
        kind = "own" if seat == session.seat.id else "seat"
        token = await session.new_seat_token(seat)
    else:
        raise Missing("server.not_found")
    response = JSONResponse({"panel": _panel(request, table_id, kind, token)})
    if kind == "own":
        remember(request, response, SEAT_COOKIE + table_id, token)
    return response


@router.get("/t/{table_id}/join-code")
async def join_code(request: Request, table_id: str) -> Response:
    """The invitation as a picture, which the shared screen gets only while the GM shows it."""
    token = await (await session_of(request, table_id)).shared_token("invitation")
    code = segno.make(link(public_url(request), table_id, token))
    picture = code.svg_inline(border=3, light="#fff", omitsize=True)
    svg = picture.replace("<svg", '<svg xmlns="http://www.w3.org/2000/svg"', 1)
    return Response(svg, media_type="image/svg+xml")


@router.post("/t/{table_id}/delete")
async def delete_campaign(request: Request, table_id: str) -> Response:
    await (await session_of(request, table_id)).delete()
    response = go(request, f"{reader_of(request).root}/")
    remember(request, response, SEAT_COOKIE + table_id, None)
    return response
