"""Seeing the table and making a move."""

from typing import Annotated

from fastapi import APIRouter, Query, Request, Response

from .. import live
from ..errors import words_of
from . import views, wire
from .openapi import described
from .replies import Accepted, reply
from .requests import enter, envelope, face, parse_json

router = APIRouter(prefix="/api/tables/{table_id}", tags=["play"])


@router.post("/commands", **described(Accepted, body="Envelope"))
async def send_command(request: Request, table_id: str) -> Response:
    """Answers once the command is on disk. Sending it again with the same id changes nothing."""
    session = await enter(request, table_id, fresh=False)
    sent = envelope(parse_json(await request.body()))
    new = await session.acting_as(sent.acting_as).run(sent.command, sent.id)
    return reply(Accepted(session.version, not new))


@router.get("/view", **described(wire.View))
async def get_view(
    request: Request,
    table_id: str,
    acting_as: Annotated[str | None, Query(alias="as", description="The GM's: a face.")] = None,
    after: Annotated[int | None, Query(description="Wait for a version above this.")] = None,
    wait: Annotated[float, Query(ge=0, le=3600, description="Seconds, 25 at most.")] = 25,
) -> Response:
    """What this seat may see. With `after` it is a long poll."""
    session = (await enter(request, table_id)).acting_as(face(acting_as))
    if after is not None:
        await live.wait(request, session, lambda: session.version > after, wait)
    content = views.ViewWriter(session, words_of(request)).whole(await session.look())
    return Response(content, media_type="application/json")


@router.get("/story", **described(wire.Story))
async def get_story(
    request: Request,
    table_id: str,
    before: Annotated[int | None, Query(description="Only lines from before this version.")] = None,
    limit: Annotated[int, Query(ge=1, le=1000)] = 100,
) -> Response:
    """The story's last lines, oldest first. For more, ask again with the first one's version."""
    session = await enter(request, table_id, damaged=True)
    lines = await session.story(before, limit)
    return reply(views.story(lines, await session.look(), words_of(request)))
