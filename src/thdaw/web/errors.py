"""A refusal as an HTTP answer, in the reader's language."""

import logging

from fastapi import FastAPI
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException
from starlette.requests import HTTPConnection
from starlette.responses import JSONResponse, PlainTextResponse, Response

from thdaw.errors import Invalid, Missing, Problem, Unavailable, excerpt
from thdaw.rules import Refusal
from thdaw.store.damage import DamagedMove
from thdaw.store.database import reason_of
from thdaw.words import DEFAULT_LANGUAGE, Words, say_refusal, words_for
from thdaw.words.catalogue import wished_language

log = logging.getLogger(__name__)

STATUS = {
    "unauthorized": 401,
    "forbidden": 403,
    "missing": 404,
    "illegal": 409,
    "too_large": 413,
    "malformed": 422,
    "too_many": 429,
    "unavailable": 503,
}


def language_asked(connection: HTTPConnection) -> str:
    """Empty if the client names none that we have."""
    wishes = connection.query_params.get("lang"), connection.headers.get("accept-language")
    return wished_language(*wishes)


def words_of(connection: HTTPConnection) -> Words:
    return words_for(language_asked(connection) or DEFAULT_LANGUAGE)


def status_of(refusal: Refusal) -> int:
    return STATUS[refusal.kind]


def describe(words: Words, refusal: Refusal) -> dict[str, str]:
    if isinstance(refusal, Unavailable):
        move = {"move": refusal.version} if isinstance(refusal, DamagedMove) else {}
        log.error(refusal.code, extra={"fields": move or {"reason": reason_of(refusal)}})
    return {
        "code": refusal.code.removeprefix("server.").removeprefix("refusal."),
        "message": say_refusal(words, refusal),
    }


def respond(connection: HTTPConnection, refusal: Refusal, status: int | None = None) -> Response:
    status = status or status_of(refusal)
    body = describe(words_of(connection), refusal)
    headers = {}
    if status == 401:
        headers["www-authenticate"] = "Bearer"
    if status in (429, 503):
        headers["retry-after"] = str(refusal.params.get("seconds", 2))
    if "text/html" in connection.headers.get("accept", "") and "/api/" not in connection.url.path:
        return PlainTextResponse(body["message"], status, headers)
    return JSONResponse(body, status, headers)


async def handle(connection: HTTPConnection, error: Exception) -> Response:
    """Every error that a route lets out. Pages may call it for what they do not word themselves."""
    if isinstance(error, Refusal):
        return respond(connection, error)
    if isinstance(error, RequestValidationError):
        field = excerpt(error.errors()[0]["loc"][-1])
        return respond(connection, Invalid("server.parameter", where=field))
    if not isinstance(error, HTTPException):
        return respond(connection, Problem("server.bug"), 500)
    refusal = {404: Missing("server.not_found"), 405: Invalid("server.method")}.get(
        error.status_code, Invalid("server.bad_request")
    )
    response = respond(connection, refusal, error.status_code)
    response.headers.update(error.headers or {})
    return response


def install(app: FastAPI) -> None:
    for kind in (Refusal, RequestValidationError, HTTPException, Exception):
        app.add_exception_handler(kind, handle)
