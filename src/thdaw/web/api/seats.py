"""Seats, and the links that open a table."""

from fastapi import APIRouter, Request, Response

from thdaw.tables import link
from thdaw.tables.shared_links import Shared

from ..context import public_url, screen_urls
from .openapi import described
from .replies import Link, SeatLink, reply
from .requests import TakeSeat, attempt_of, body_as, enter

router = APIRouter(prefix="/api/tables/{table_id}", tags=["seats"])


@router.post("/seats", **described(SeatLink, body=TakeSeat, status=201))
async def add_seat(request: Request, table_id: str) -> Response:
    """A new seat, for whoever has the invitation or for the GM to give away."""
    session = await enter(request, table_id)
    wanted = await body_as(request, TakeSeat)
    if session.role == "gm":
        seat, token = await session.doors.add_seat(wanted.name)
    else:
        seat, token = await session.doors.join(wanted.name, attempt_of(wanted.id))
    return reply(SeatLink(seat, token, link(public_url(request), table_id, token)), 201)


@router.post("/seats/{seat}/token", **described(SeatLink))
async def replace_token(request: Request, table_id: str, seat: str) -> Response:
    """A new token for a seat, which ends all its others: the GM's for anyone, a player's own."""
    token = await (await enter(request, table_id)).doors.new_seat_token(seat)
    return reply(SeatLink(seat, token, link(public_url(request), table_id, token)))


@router.get("/links/{kind}", **described(Link))
async def get_link(request: Request, table_id: str, kind: Shared) -> Response:
    """For the GM. The shared screen gets the invitation too, while the join code is shown."""
    token = await (await enter(request, table_id)).doors.shared_token(kind)
    base = screen_urls(request)[0] if kind == "screen" else public_url(request)
    return reply(Link(token, link(base, table_id, token)))


@router.delete("/links/{kind}", **described(None, status=204))
async def revoke_link(request: Request, table_id: str, kind: Shared) -> Response:
    """Ends the link. Asking for it then gives a new one."""
    await (await enter(request, table_id)).doors.revoke(kind)
    return Response(status_code=204)
