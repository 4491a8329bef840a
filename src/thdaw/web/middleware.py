"""What every request passes before it reaches a route."""

import asyncio
import logging
import time
from contextlib import ExitStack

from starlette.requests import ClientDisconnect, HTTPConnection, Request
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from thdaw.errors import Invalid, TooLarge
from thdaw.rules import Refusal
from thdaw.story import pictures

from . import errors
from .admission import Admission
from .config import Config
from .metrics import Metrics
from .origins import Origins

log = logging.getLogger(__name__)

POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; "
    "font-src 'self'; media-src 'self'; connect-src 'self'; manifest-src 'self'; "
    "form-action 'self'; base-uri 'self'; frame-ancestors 'none'"
)
# A route that sets one of these itself keeps its own.
_HEADERS = {
    b"content-security-policy": POLICY.encode(),
    # With `no-referrer`, browsers would send `Origin: null` with our own forms.
    b"referrer-policy": b"same-origin",
    b"x-content-type-options": b"nosniff",
    b"cross-origin-resource-policy": b"same-origin",
    b"cache-control": b"no-store",
}
# A large file from a phone takes longer than a command.
_UPLOAD_PATIENCE = 4
# Bytes a second. A full table takes many minutes to send from a home line.
_SLOWEST_UPLOAD = 100_000
_PIECE = 256 * 1024
# As nginx logs it.
_CLIENT_LEFT = 499


class RequestChecks:
    def __init__(
        self, app: ASGIApp, config: Config, admission: Admission, metrics: Metrics
    ) -> None:
        self._app = app
        self._config = config
        self._gate = admission
        self._metrics = metrics
        self._origins = Origins(config)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            await self._app(scope, receive, send)
            return
        self._mount(scope)
        if scope["type"] == "http":
            await self._http(scope, receive, send)
            return
        connection = HTTPConnection(scope)
        with ExitStack() as held:
            try:
                self._admit(connection)
                held.enter_context(self._gate.connection(connection))
            except Refusal as refusal:
                await _refuse_socket(connection, refusal, receive, send)
                return
            await self._app(scope, receive, send)

    def _mount(self, scope: Scope) -> None:
        """Routes see the same path whether or not the proxy took the sub-path off."""
        if prefix := self._config.prefix:
            scope["root_path"] = prefix
            if scope["path"] == prefix:
                scope["path"] += "/"
            elif not scope["path"].startswith(f"{prefix}/"):
                scope["path"] = prefix + scope["path"]

    def _admit(self, connection: HTTPConnection) -> None:
        self._gate.count_request(connection)
        self._origins.check(connection)

    async def _http(self, scope: Scope, receive: Receive, send: Send) -> None:
        started = time.perf_counter()
        status = 500

        async def send_with_headers(message: Message) -> None:
            nonlocal status
            if message["type"] == "http.response.start":
                status = message["status"]
                own = list(message.get("headers", ()))
                names = {name for name, _ in own}
                message["headers"] = own + [h for h in _HEADERS.items() if h[0] not in names]
            await send(message)

        request = Request(scope, receive)
        with ExitStack() as held:
            try:
                self._admit(request)
                if scope["method"] not in ("GET", "HEAD"):
                    receive = _replaying(await self._read_body(request, held), receive)
            except Refusal as refusal:
                late = 408 if refusal.code == "server.too_slow" else None
                await errors.respond(request, refusal, late)(scope, receive, send_with_headers)
            except ClientDisconnect:
                status = _CLIENT_LEFT
            else:
                await self._app(scope, receive, send_with_headers)
            finally:
                self._record(scope, status, time.perf_counter() - started)

    async def _read_body(self, request: Request, held: ExitStack) -> bytearray:
        limits = self._config.limits
        limit, patience = limits.body_bytes, limits.patience_seconds
        if request.scope["path"].endswith("/import"):
            limit, patience = limits.import_bytes, patience * _UPLOAD_PATIENCE
        too_large = TooLarge("server.too_large", kilobytes=limit // 1024)
        if request.scope["path"].endswith("/pictures"):
            limit, patience = pictures.MOST_BYTES, patience * _UPLOAD_PATIENCE
            too_large = pictures.too_large()
        # `int` refuses thousands of digits, even if they are leading zeros.
        declared = request.headers.get("content-length", "")
        if declared.isdecimal() and float(declared) > limit:
            raise too_large
        body = bytearray()
        try:
            async with asyncio.timeout(patience) as deadline:
                async for chunk in request.stream():
                    size = len(body) + len(chunk)
                    if size > limit:
                        raise too_large
                    # Only now, so that a silent client takes no place and a small file needs none.
                    if len(body) <= limits.body_bytes < size:
                        held.enter_context(self._gate.upload())
                    body += chunk
                    if size > limits.body_bytes:
                        deadline.reschedule((deadline.when() or 0) + len(chunk) / _SLOWEST_UPLOAD)
        except TimeoutError:
            raise Invalid("server.too_slow") from None
        return body

    def _record(self, scope: Scope, status: int, seconds: float) -> None:
        # The route's pattern, not the path: a path is the client's text, and may name a seat.
        route = getattr(scope.get("route"), "path", "") or "other"
        self._metrics.request(route, status, seconds)
        if log.isEnabledFor(logging.INFO):
            fields = {
                "method": scope["method"],
                "route": route,
                "status": status,
                "ms": round(seconds * 1000, 1),
            }
            log.info("request", extra={"fields": fields})


def _replaying(body: bytearray, receive: Receive) -> Receive:
    """In pieces, with a turn for the tables between them, since a form is parsed as it comes."""
    starts = iter(range(0, len(body) or 1, _PIECE))

    async def replay() -> Message:
        start = next(starts, None)
        if start is None:
            return await receive()
        if start:
            await asyncio.sleep(0)
        piece, more = bytes(body[start : start + _PIECE]), start + _PIECE < len(body)
        if not more:
            body.clear()
        return {"type": "http.request", "body": piece, "more_body": more}

    return replay


async def _refuse_socket(
    connection: HTTPConnection, refusal: Refusal, receive: Receive, send: Send
) -> None:
    await receive()
    await errors.respond(connection, refusal)(connection.scope, receive, send)
