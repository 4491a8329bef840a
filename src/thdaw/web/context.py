"""What `create_app` made, for any route to reach."""

from dataclasses import dataclass, field

from starlette.requests import HTTPConnection

from thdaw.hosting.auto_backup import AutoBackup
from thdaw.hosting.tunnels import Sharing
from thdaw.slow import Waiter
from thdaw.tables import Tables

from .addresses import host_name, is_loopback
from .admission import Admission
from .config import Config
from .tunnelled import tunnel_of


@dataclass(frozen=True, slots=True)
class Context:
    config: Config
    tables: Tables
    admission: Admission
    sharing: Sharing
    auto_backup: AutoBackup
    #: The requests that wait for slow work, by their tickets.
    waiters: dict[str, Waiter] = field(default_factory=dict)


def context_of(connection: HTTPConnection) -> Context:
    context: Context = connection.app.state.context
    return context


def public_url(connection: HTTPConnection) -> str:
    """The base of links for other people: never `localhost` if they can reach us another way."""
    return public_urls(connection)[0]


def public_urls(connection: HTTPConnection) -> list[str]:
    """The same, followed by the others that are worth offering if that one does not work."""
    context = context_of(connection)
    config, shared = context.config, context.sharing.status.address
    if tunnel := tunnel_of(connection):
        # The home network's addresses are not for whoever is outside it.
        return [tunnel.origin + config.prefix if tunnel.origin else _url_asked_for(connection)]
    urls = config.phone_urls
    if not config.base_url and not is_loopback(host_name(connection.headers.get("host", ""))):
        urls = [_url_asked_for(connection), *urls]
    if shared:
        urls = [shared, *urls]
    return list(dict.fromkeys(urls)) or [_url_asked_for(connection)]


def screen_urls(connection: HTTPConnection) -> list[str]:
    """The same with the tunnel's last: a television is in the room, and outlasts that address."""
    shared = context_of(connection).sharing.status.address
    return sorted(public_urls(connection), key=lambda url: url == shared)


def _url_asked_for(connection: HTTPConnection) -> str:
    scheme = "https" if connection.url.is_secure else "http"
    return f"{scheme}://{connection.headers.get('host', '')}"
