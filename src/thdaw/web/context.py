"""What `create_app` made, for any route to reach."""

from dataclasses import dataclass

from starlette.requests import HTTPConnection

from thdaw.tables import Tables

from .addresses import host_name, is_loopback
from .admission import Admission
from .config import Config


@dataclass(frozen=True, slots=True)
class Context:
    config: Config
    tables: Tables
    admission: Admission


def context_of(connection: HTTPConnection) -> Context:
    context: Context = connection.app.state.context
    return context


def public_url(connection: HTTPConnection) -> str:
    """The base of links for other people: never `localhost` if phones can reach us another way."""
    config = context_of(connection).config
    if config.base_url:
        return config.base_url
    host = connection.headers.get("host", "")
    if is_loopback(host_name(host)) and (phone_url := config.phone_url):
        return phone_url
    return f"{'https' if connection.url.is_secure else 'http'}://{host}"
