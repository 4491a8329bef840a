"""How page routes answer: compressed HTML, a place to go next, or a refusal in words."""

import gzip
from collections.abc import Callable, Coroutine
from contextlib import suppress
from typing import Any

from fastapi import APIRouter, Request, Response
from fastapi.routing import APIRoute
from starlette.responses import JSONResponse, RedirectResponse

from thdaw.present.pages.entrance import TelevisionPage
from thdaw.present.pages.site import NoSeatPage, RefusedPage
from thdaw.present.pages.trouble import DamagedPage
from thdaw.present.screens import Model
from thdaw.rules import Refusal
from thdaw.store.damage import DamagedMove
from thdaw.words import Names, say_refusal

from ..context import context_of
from ..errors import describe, status_of
from .cookies import has_no_seat, held_seat, is_screen
from .frames import site_document
from .reader import reader_of

_WORTH_COMPRESSING = 1500


def html(request: Request, text: str, status: int = 200) -> Response:
    body, headers = text.encode(), {"vary": "accept-encoding"}
    if len(body) > _WORTH_COMPRESSING and "gzip" in request.headers.get("accept-encoding", ""):
        body, headers["content-encoding"] = gzip.compress(body, 5), "gzip"
    return Response(body, status, headers, "text/html")


def site_page(request: Request, page: Model, title: str = "", status: int = 200) -> Response:
    return html(request, site_document(reader_of(request), page, title), status)


def fragment(request: Request, model: Model) -> Response:
    return html(request, reader_of(request).components.render(model))


def is_scripted(request: Request) -> bool:
    """Our script asked, and not the browser's own navigation."""
    return "x-thdaw" in request.headers


def go(request: Request, url: str) -> Response:
    return JSONResponse({"go": url}) if is_scripted(request) else RedirectResponse(url, 303)


def refused(request: Request, refusal: Refusal, names: Names | None = None) -> Response:
    words = reader_of(request).words
    body = describe(words, refusal) | {"message": say_refusal(words, refusal, names)}
    if is_scripted(request):
        return JSONResponse(body, status_of(refusal))
    if refusal.code == "server.bad_token" and request.method == "GET":
        if is_screen(request):
            page, title = TelevisionPage(turned_away=True), words("page.link.screen")
            return site_page(request, page, title, status_of(refusal))
        if has_no_seat(request):
            return site_page(request, NoSeatPage(), status=status_of(refusal))
    return site_page(request, RefusedPage(body["message"]), status=status_of(refusal))


async def _stopped(request: Request, move: DamagedMove) -> Response:
    """Whoever has a seat at a table that cannot be played is shown what can still be done."""
    if request.method == "GET" and not is_scripted(request):
        with suppress(Refusal):
            held = await held_seat(request, request.path_params.get("table_id", ""), damaged=True)
            if (session := held.session).damaged is not None:
                address = f"{reader_of(request).root}/t/{session.table_id}"
                query = "?page=screen" if is_screen(request) else held.query
                page = DamagedPage(
                    session.name, session.damaged, session.version, address, query, session.role
                )
                return site_page(request, page, session.name, status_of(move))
    return refused(request, move)


class _PageRoute(APIRoute):
    def get_route_handler(self) -> Callable[[Request], Coroutine[Any, Any, Response]]:
        handler = super().get_route_handler()

        async def handle(request: Request) -> Response:
            try:
                response = await handler(request)
                if context_of(request).tables.open.closing:
                    # A page that polls has no socket to be closed with 1012.
                    response.headers["x-thdaw-closed"] = "1"
                return response
            except DamagedMove as move:
                return await _stopped(request, move)
            except Refusal as refusal:
                return refused(request, refusal)
            finally:
                await request.close()

        return handle


def page_router() -> APIRouter:
    return APIRouter(route_class=_PageRoute)
