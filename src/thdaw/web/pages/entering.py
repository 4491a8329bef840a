"""Coming in: by a link, whose token only the page's script can read, or by the short code."""

from contextlib import suppress
from urllib.parse import urlencode

from fastapi import Request, Response
from starlette.responses import JSONResponse

from thdaw.errors import Unauthorized
from thdaw.present.pages.entrance import (
    EntrancePage,
    NamesakePanel,
    OldLinkStep,
    TelevisionPage,
    WaitingStep,
    Watched,
    joining_step_of,
)
from thdaw.present.screens import Model
from thdaw.present.table.next_steps import may_take_one
from thdaw.rules import Malformed
from thdaw.tables import SeatSession, tokens

from ..api.requests import attempt_of
from ..context import context_of
from .cookies import SCREEN_COOKIE, held_screens, held_seats, place_for, remember
from .forms import text_of
from .reader import reader_of
from .replies import go, page_router, site_page

_ASKING = "thdaw_asking_"

router = page_router()


@router.get("/t/{table_id}/enter")
async def entrance(request: Request, table_id: str) -> Response:
    return site_page(request, EntrancePage())


@router.post("/t/{table_id}/enter")
async def enter(request: Request, table_id: str) -> Response:
    """Answers with where to go, or with the `html` of what the entrance must `ask` first."""
    form, tables, reader = await request.form(), context_of(request).tables, reader_of(request)
    token = tokens.found_in(text_of(form, "token"))
    table_url = f"{reader.root}/t/{table_id}"
    if "withdraw" in form:
        await tables.withdraw(table_id, token)
        return JSONResponse({"back": True})
    try:
        session = await tables.enter(table_id, token, damaged=True)
        session = session.in_language(reader.words.language)
    except Unauthorized as refusal:
        if refusal.code == "server.request_pending":
            word, whose = (str(refusal.params[name]) for name in ("word", "player"))
            return _ask(request, "wait", WaitingStep(token, word, whose))
        if await held_seats(request, table_id):
            return _ask(request, "old", OldLinkStep(table_url))
        raise
    if session.role == "screen":
        kept = {k: v for k, v in request.query_params.items() if k in ("overlay", "lang")}
        response = go(request, f"{table_url}/screen?{urlencode(kept)}".rstrip("?"))
        remember(request, response, SCREEN_COOKIE + table_id, token)
        if request.cookies.get(_ASKING + table_id) == token:
            remember(request, response, _ASKING + table_id, None)
        return response
    if session.role != "invitation":
        return await sit_down(request, session, token)

    if await held_seats(request, table_id):
        return go(request, table_url)
    if asked := request.cookies.get(_ASKING + table_id):
        # The GM may have said yes after the waiting page was closed.
        with suppress(Unauthorized):
            if (given := await tables.enter(table_id, asked)).role != "screen":
                return await sit_down(request, given, asked)
    if "answered" not in form:
        step = joining_step_of(
            reader.words, session.name, token, session.doors.crew(), session.online
        )
        return _ask(request, "name", step)
    attempt = attempt_of(text_of(form, "id"))
    if seat := text_of(form, "seat"):
        _, token = await session.doors.ask_for(seat, attempt=attempt)
        return await _wait(request, table_id, token)
    if not (name := text_of(form, "name")):
        raise Malformed("text_needed", field="name")
    if "namesake" not in form and (seat := session.doors.seat_named(name, attempt)):
        return JSONResponse({"panel": reader.components.render(NamesakePanel(token, name, seat))})
    _, token = await session.doors.join(name, attempt)
    await _withdraw_earlier(request, table_id, token)
    return await _welcome(request, await tables.enter(table_id, token), token)


@router.get("/tv")
async def television(request: Request) -> Response:
    held = [Watched(it.table_id, it.name, bool(it.online)) for it in await held_screens(request)]
    tables = tuple(sorted(held, key=lambda each: not each.in_play))
    return site_page(request, TelevisionPage(tables), reader_of(request).words("page.link.screen"))


@router.post("/join")
async def join_by_code(request: Request) -> Response:
    context, form = context_of(request), await request.form()
    code, name, attempt = text_of(form, "code"), text_of(form, "name"), text_of(form, "id")
    if text_of(form, "screen"):
        name = ""
    elif not name:
        raise Malformed("text_needed", field="name")
    context.admission.count_code()
    table_id, token = await context.tables.ask_by_code(code, name, attempt_of(attempt))
    return await _wait(request, table_id, token)


async def _wait(request: Request, table_id: str, token: str) -> Response:
    await _withdraw_earlier(request, table_id, token)
    response = go(request, f"{reader_of(request).root}/t/{table_id}/enter#{token}")
    remember(request, response, _ASKING + table_id, token)
    return response


async def _withdraw_earlier(request: Request, table_id: str, token: str) -> None:
    """A browser has one request at a table, so that the GM never answers one that nobody awaits."""
    if (earlier := request.cookies.get(_ASKING + table_id, token)) != token:
        await context_of(request).tables.withdraw(table_id, earlier)


async def _welcome(request: Request, session: SeatSession, token: str) -> Response:
    """A newcomer's table opens with the ready characters, if one is free."""
    return await sit_down(request, session, token, choosing=may_take_one(await session.look()))


async def sit_down(
    request: Request, session: SeatSession, token: str, page: str = "", *, choosing: bool = False
) -> Response:
    held = await place_for(request, session, token)
    query = f"{held.query}{'&' if held.query else '?'}choose" if choosing else held.query
    response = go(request, f"{reader_of(request).root}/t/{session.table_id}{page}{query}")
    remember(request, response, held.cookie, token)
    if _ASKING + session.table_id in request.cookies:
        remember(request, response, _ASKING + session.table_id, None)
    return response


def _ask(request: Request, what: str, step: Model) -> Response:
    return JSONResponse({"ask": what, "html": str(reader_of(request).components.render(step))})
