"""Which Host and Origin headers we answer to."""

import socket
from fnmatch import fnmatchcase
from urllib.parse import urlsplit

from starlette.requests import HTTPConnection

from thdaw.errors import Denied, excerpt

from .addresses import host_name, is_loopback, parse_ip
from .config import Config
from .tunnelled import tunnel_of

_SAFE_METHODS = ("GET", "HEAD", "OPTIONS")


class Origins:
    def __init__(self, config: Config) -> None:
        machine = socket.gethostname().lower()
        base = urlsplit(config.base_url or "")
        self._public = f"{base.scheme}://{base.netloc}" if config.base_url else None
        self._names = {machine, f"{machine.partition('.')[0]}.local", config.host, base.hostname}
        self._patterns = config.allowed_hosts

    def check(self, connection: HTTPConnection) -> None:
        host = connection.headers.get("host", "").lower()
        tunnel = tunnel_of(connection)
        shared = tunnel.origin if tunnel else None
        name = host_name(host)
        if not (self._is_ours(name) or (shared and name == urlsplit(shared).hostname)):
            raise Denied("server.unknown_host", host=excerpt(host))
        if connection.scope.get("method") in _SAFE_METHODS:
            return
        origin = connection.headers.get("origin")
        if origin is None:
            foreign = connection.headers.get("sec-fetch-site") in ("cross-site", "same-site")
        else:
            ours = self._public, shared, f"http://{host}", f"https://{host}"
            foreign = origin.lower() not in ours
        if foreign:
            raise Denied("server.foreign_origin")

    def _is_ours(self, name: str) -> bool:
        # Another site can point its own name at us, but never a bare address.
        return (
            name in self._names
            or parse_ip(name) is not None
            or is_loopback(name)
            or any(fnmatchcase(name, pattern) for pattern in self._patterns)
        )
