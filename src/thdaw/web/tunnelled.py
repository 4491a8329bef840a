"""Requests that came through the tunnel. They arrive from 127.0.0.1, and may say anything."""

from dataclasses import dataclass

from starlette.requests import HTTPConnection
from starlette.types import ASGIApp, Receive, Scope, Send

from thdaw.hosting.tunnels import Sharing

from .addresses import parse_ip

#: Stands for a client's address where the carrier tells none that can be believed.
ANYONE = "tunnel"
_SCOPE_KEY = "thdaw.tunnel"
_FORWARDED = (b"forwarded", b"x-forwarded-", b"x-real-ip")


@dataclass(frozen=True, slots=True)
class Tunnel:
    #: Such as `https://name.example.org`; None until the carrier has announced it.
    origin: str | None


def tunnel_of(connection: HTTPConnection) -> Tunnel | None:
    """The tunnel that this came through. It is told by the listener, which no header can change."""
    return connection.scope.get(_SCOPE_KEY)


class Tunnelled:
    """The app, as the tunnel's own listener serves it."""

    def __init__(self, app: ASGIApp, sharing: Sharing) -> None:
        self._app = app
        self._sharing = sharing

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        origin, headers = self._sharing.origin, scope["headers"]
        scope[_SCOPE_KEY] = Tunnel(origin)
        scope["client"] = self._client(headers), 0
        scope["headers"] = [each for each in headers if not each[0].startswith(_FORWARDED)]
        host = dict(headers).get(b"host", b"").decode("latin-1").lower()
        if origin == f"https://{host}":
            scope["scheme"] = "https" if scope["type"] == "http" else "wss"
        await self._app(scope, receive, send)

    def _client(self, headers: list[tuple[bytes, bytes]]) -> str:
        carrier = self._sharing.status.carrier
        told = [value for name, value in headers if carrier and name == carrier.client_header]
        address = parse_ip(told[0].decode("latin-1")) if len(told) == 1 else None
        return str(address) if address and not address.is_loopback else ANYONE
