"""A page's line to its table: a socket both ways, or else polling and POST."""

from functools import partial
from typing import Any

import msgspec
from fastapi import Request, Response, WebSocket
from starlette.datastructures import FormData
from starlette.requests import HTTPConnection
from starlette.responses import JSONResponse

from thdaw.errors import Invalid, Missing
from thdaw.present.screens import LIVE_PAGES
from thdaw.rules import Refusal
from thdaw.tables import SeatSession
from thdaw.words import Words, names_in, say_refusal

from .. import live
from ..api.requests import LONGEST_ID, face
from ..assets import current_edition
from ..context import context_of
from ..errors import status_of
from .cookies import session_of
from .forms import MOST_FIELDS, began_of, command_of, text_of
from .reader import reader_of
from .replies import go, is_scripted, page_router, refused
from .updates import Updates, outside_of

router = page_router()


class _Sent(msgspec.Struct):
    """A form, as the page's script sends it over the socket."""

    id: str
    fields: list[tuple[str, str]]
    acting_as: str = msgspec.field(default="", name="as")


_decode = msgspec.json.Decoder(_Sent).decode


def _is_outdated(connection: HTTPConnection) -> bool:
    """Whether the page was left open across an upgrade, and so cannot read today's updates."""
    query = connection.query_params
    if "edition" in query:
        return query["edition"] != current_edition()
    # The first release's pages name no edition, and always send these two.
    return "lang" in query and "since" in query


def _updates(connection: HTTPConnection, session: SeatSession) -> Updates:
    query = connection.query_params
    if query.get("page") not in LIVE_PAGES:
        raise Missing("server.not_found")
    since, outside = query.get("since", ""), partial(outside_of, context_of(connection), session)
    return Updates(
        reader_of(connection), session, query["page"], query.get("face", ""), since, outside
    )


@router.websocket("/t/{table_id}/live")
async def follow(socket: WebSocket, table_id: str) -> None:
    if _is_outdated(socket):
        # Unanswered, since a page polls only if its socket has said nothing.
        await socket.close()
        return
    try:
        session = await session_of(socket, table_id)
        updates = _updates(socket, session)
    except Refusal as refusal:
        await live.refuse(socket, refusal)
        return
    words = reader_of(socket).words

    async def answer(text: str | bytes) -> None:
        updates.answer = await _obey(session, words, text)

    await live.stream(socket, session, updates, answer)


async def _obey(session: SeatSession, words: Words, text: str | bytes) -> dict[str, Any]:
    command_id = None
    try:
        sent = _read(text)
        command_id = sent.id[:LONGEST_ID]
        acting = session.acting_as(face(sent.acting_as or None))
        answer = await _answer_to(acting, FormData([*sent.fields]), sent.id)
    except Refusal as refusal:
        names = names_in(session.public_view())
        message, later = say_refusal(words, refusal, names), status_of(refusal) in (429, 503)
        return {"id": command_id, "ok": False, "message": message, "later": later}
    return {"id": command_id, "ok": True, **answer}


async def _answer_to(session: SeatSession, form: FormData, id: str) -> dict[str, Any]:
    """Every form that a page sends comes here, by socket or by POST."""
    began = began_of(form)
    saved = await session.send(command_of(form), id[:LONGEST_ID] or None, began)
    if saved is None:
        return {}
    return {"saved": saved.texts if began else {}, "clashed": saved.clashed, "item": saved.item}


def _read(text: str | bytes) -> _Sent:
    try:
        sent = _decode(text)
    except (msgspec.DecodeError, UnicodeError, RecursionError):
        raise Invalid("server.not_an_object") from None
    if len(sent.fields) > MOST_FIELDS:
        raise Invalid("page.error.too_many_fields", most=MOST_FIELDS)
    return sent


@router.get("/t/{table_id}/poll")
async def poll(request: Request, table_id: str, since: str = "", now: bool = False) -> Response:
    """For where WebSockets are blocked. With `now` it does not wait for a change."""
    if _is_outdated(request):
        # Every release's script reloads its page at this.
        raise Missing("server.outdated")
    session = await session_of(request, table_id, damaged=True)
    if session.damaged is not None:
        # The page that then comes says how to go on.
        raise Missing("server.outdated")
    message = await live.poll(request, session, _updates(request, session), "" if now else since)
    return Response(message or live.HEARTBEAT, media_type="application/json")


@router.post("/t/{table_id}/do")
async def send_command(request: Request, table_id: str) -> Response:
    session, form = await session_of(request, table_id, fresh=False), await request.form()
    try:
        answer = await _answer_to(session, form, text_of(form, "id"))
    except Refusal as refusal:
        return refused(request, refusal, names_in(session.public_view()))
    if is_scripted(request):
        return JSONResponse({"version": session.version, **answer})
    return go(request, reader_of(request).address(session))
