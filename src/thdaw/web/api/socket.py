"""The API's live channel: views out, commands in."""

import asyncio

from starlette.websockets import WebSocket

from thdaw.errors import Unauthorized
from thdaw.rules import Refusal, View

from .. import live
from ..context import context_of
from ..errors import describe, language_asked, status_of, words_of
from . import views
from .replies import encode
from .requests import bearer, envelope, face, parse_json

PATH = "/api/tables/{table_id}/live"


async def follow(socket: WebSocket) -> None:
    words, table_id = words_of(socket), socket.path_params["table_id"]
    await socket.accept()
    try:
        token = bearer(socket) or await _first_message(socket)
        seat = await context_of(socket).tables.enter(table_id, token)
        seat = seat.in_language(language_asked(socket))
        viewer = seat.acting_as(face(socket.query_params.get("as")))
    except Refusal as refusal:
        await live.refuse(socket, refusal)
        return

    writer = views.ViewWriter(viewer, words)
    only_changes = socket.query_params.get("changes") == "true"

    shown: object = None

    def render(view: View, _stamp: str) -> bytes | None:
        nonlocal shown
        # Writing wakes every socket, and is no part of a view.
        if shown == (now := (view.version, viewer.online)):
            return None
        shown = now
        if only_changes:
            return b'{"type":"changes","view":%s}' % writer.changes(view)
        return b'{"type":"view","view":%s}' % writer.whole(view)

    async def answer(text: str | bytes) -> bytes:
        command_id = None
        try:
            message = parse_json(text)
            command_id = message.get("id")
            sent = envelope(message)
            new = await seat.acting_as(sent.acting_as).run(sent.command, sent.id)
        except Refusal as refusal:
            reply = {"type": "refused", "status": status_of(refusal), **describe(words, refusal)}
        else:
            reply = {"type": "accepted", "version": seat.version, "repeated": not new}
        return encode(reply | {"id": command_id})

    await live.stream(socket, viewer, render, answer)


async def _first_message(socket: WebSocket) -> str | None:
    """A browser cannot set a header on a WebSocket, and a token in its URL would be logged."""
    try:
        async with asyncio.timeout(context_of(socket).config.limits.patience_seconds):
            message = await socket.receive()
    except TimeoutError:
        raise Unauthorized("server.bad_token") from None
    token = parse_json(message.get("text") or message.get("bytes") or "").get("token")
    return token if isinstance(token, str) else None
