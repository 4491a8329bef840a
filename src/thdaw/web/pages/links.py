"""Showing, replacing and revoking a table's links, and answering those who have none."""

import segno
from fastapi import Request, Response
from starlette.responses import JSONResponse

from thdaw.errors import Denied, Missing
from thdaw.present.pages.campaigns import DeleteForm, label_of
from thdaw.present.panels.links import (
    InvitePanel,
    LinkPanel,
    ScreenPanel,
    invite_panel_of,
    screen_panel_of,
)
from thdaw.rules import RemovePlayer
from thdaw.tables import SeatSession, link
from thdaw.tables.shared_links import Shared

from ..addresses import host_name, is_loopback
from ..context import context_of, public_url, public_urls, screen_urls
from .cookies import held_seat, remember, session_of
from .deleting import last_copy_for, question_instead
from .forms import text_of
from .host import is_host, kept, sharing_now
from .reader import reader_of
from .replies import fragment, go, page_router
from .updates import note_invited

router = page_router()


def _link_panel(base: str, table_id: str, kind: str, token: str) -> LinkPanel:
    url = link(base, table_id, token)
    picture = segno.make(url).svg_data_uri(border=3, light="#fff", omitsize=True)
    only_here = is_loopback(host_name(base.partition("://")[2].partition("/")[0]))
    return LinkPanel(kind, url, picture, only_here)


async def _shared_panel(
    request: Request, session: SeatSession, kind: Shared
) -> LinkPanel | InvitePanel | ScreenPanel:
    token = await session.doors.shared_token(kind)
    bases = screen_urls(request) if kind == "screen" else public_urls(request)
    base = chosen if (chosen := request.query_params.get("at", "")) in bases else bases[0]
    panel = _link_panel(base, session.table_id, kind, token)
    if session.role != "gm":
        return panel
    if kind == "screen":
        code, far = await session.doors.short_code(), context_of(request).sharing.status.address
        return screen_panel_of(reader_of(request).words, panel, code, base, bases, far)
    note_invited(context_of(request), session)
    sharing = sharing_now(request) if await is_host(request) else None
    view, code = await session.look(), await session.doors.short_code()
    return invite_panel_of(view, panel, code, base, bases, sharing)


@router.get("/t/{table_id}/links/own")
async def own_link(request: Request, table_id: str) -> Response:
    """To move to another device. The server has only its hash, but this browser has the token."""
    held = await held_seat(request, table_id)
    await held.session.look()
    return fragment(request, _link_panel(public_url(request), table_id, "own", held.token))


@router.get("/t/{table_id}/links/{kind}")
async def shared_link(request: Request, table_id: str, kind: Shared) -> Response:
    return fragment(
        request, await _shared_panel(request, await session_of(request, table_id), kind)
    )


@router.post("/t/{table_id}/links/{kind}")
async def replace_link(request: Request, table_id: str, kind: str) -> Response:
    held, form = await held_seat(request, table_id), await request.form()
    session, render = held.session, reader_of(request).components.render
    if kind in ("invitation", "screen"):
        shared: Shared = "screen" if kind == "screen" else "invitation"
        await session.doors.revoke(shared)
        return JSONResponse({"panel": render(await _shared_panel(request, session, shared))})
    if kind not in ("seat", "own"):
        raise Missing("server.not_found")
    seat = text_of(form, "seat") or session.seat.id
    kind = "own" if seat == session.seat.id else "seat"
    token = await session.doors.new_seat_token(seat)
    response = JSONResponse(
        {"panel": render(_link_panel(public_url(request), table_id, kind, token))}
    )
    if kind == "own":
        remember(request, response, held.cookie, token)
    return response


@router.post("/t/{table_id}/seats/{seat}/remove")
async def remove_seat(request: Request, table_id: str, seat: str) -> Response:
    """With `invitation`, that is replaced too, or the player could walk straight back in."""
    session, form = await session_of(request, table_id), await request.form()
    await session.run(RemovePlayer(seat))
    if text_of(form, "invitation") != "1":
        return JSONResponse({})
    return await replace_link(request, table_id, "invitation")


@router.post("/t/{table_id}/requests/{request_id}")
async def answer_request(request: Request, table_id: str, request_id: str) -> Response:
    session, form = await session_of(request, table_id), await request.form()
    await session.doors.answer(request_id, text_of(form, "approve") == "1", text_of(form, "seat"))
    return JSONResponse({})


@router.get("/t/{table_id}/join-code")
async def join_code(request: Request, table_id: str) -> Response:
    """The invitation as a picture, which the shared screen gets only while the GM shows it."""
    token = await (await session_of(request, table_id)).doors.shared_token("invitation")
    code = segno.make(link(public_url(request), table_id, token))
    picture = code.svg_inline(border=3, light="#fff", omitsize=True)
    svg = picture.replace("<svg", '<svg xmlns="http://www.w3.org/2000/svg"', 1)
    return Response(svg, media_type="image/svg+xml")


@router.get("/t/{table_id}/stopped")
async def is_stopped(request: Request, table_id: str) -> Response:
    session = await session_of(request, table_id, damaged=True)
    if session.role == "invitation":
        raise Denied("server.join_first")
    return JSONResponse({"stopped": session.damaged is not None})


@router.post("/t/{table_id}/go-on")
async def go_on_from_damage(request: Request, table_id: str) -> Response:
    held = await held_seat(request, table_id, damaged=True)
    await held.session.keeping.go_on()
    return go(request, f"{reader_of(request).root}/t/{table_id}{held.query}")


@router.get("/t/{table_id}/delete")
async def delete_form(request: Request, table_id: str) -> Response:
    """It says which of a campaign's copies this is, which only the store knows."""
    session = await session_of(request, table_id)
    label = label_of(reader_of(request).words, kept(await session.keeping.listing()))
    return fragment(request, DeleteForm((await session.look()).name, label))


@router.post("/t/{table_id}/delete")
async def delete_campaign(request: Request, table_id: str) -> Response:
    held = await held_seat(request, table_id)
    download = f"files/campaign.json{held.query}", "damage.download"
    last_copy = await last_copy_for(request)
    deleting = held.session.keeping.delete(last_copy)
    if question := await question_instead(request, deleting, *download):
        return question
    notice = "#restorable" if last_copy else ""
    response = go(request, f"{reader_of(request).root}/{notice}")
    remember(request, response, held.cookie, None)
    return response
