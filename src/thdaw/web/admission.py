"""What a client may use: the key for new tables, rates, and places for sockets and simulations."""

import hmac
from collections.abc import Hashable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager

from starlette.requests import HTTPConnection

from thdaw.errors import Denied

from .addresses import host_name, household, is_loopback
from .config import Config
from .quotas import Rate, Slots
from .tunnelled import ANYONE, tunnel_of


def is_local(connection: HTTPConnection) -> bool:
    """From this machine, and not by way of a proxy or a tunnel that runs on it."""
    return (
        tunnel_of(connection) is None
        and connection.client is not None
        and is_loopback(connection.client.host)
        and is_loopback(host_name(connection.headers.get("host", "")))
        and "x-forwarded-for" not in connection.headers
    )


def same_secret(given: str | None, wanted: str) -> bool:
    return hmac.compare_digest((given or "").strip().encode(errors="replace"), wanted.encode())


def _client(connection: HTTPConnection) -> str | None:
    """Whom to count this against. Nobody, for the host's own browser and bots."""
    if "thdaw.client" not in connection.scope:
        address = connection.client.host if connection.client else ""
        connection.scope["thdaw.client"] = None if is_local(connection) else household(address)
    client: str | None = connection.scope["thdaw.client"]
    return client


class Admission:
    """Each method raises a `Problem` when the answer is no."""

    def __init__(self, config: Config) -> None:
        limits = config.limits
        self._key = config.create_key
        per_second, per_hour = limits.requests_per_second, limits.tables_per_hour
        self._requests = Rate("server.too_fast", per_second, 10 * per_second)
        self._new_tables = Rate("server.too_many_new_tables", per_hour / 3600, per_hour)
        self._codes = Rate(
            "server.too_many_codes", limits.codes_per_minute / 60, 2 * limits.codes_per_minute
        )
        self._simulations = Slots("server.too_many_simulations", limits.simulations)
        self._imports = Slots("server.too_many_imports", limits.imports)
        self._sockets = Slots("server.too_many_sockets", limits.sockets)
        self._by_address = Slots("server.too_many_sockets_here", limits.sockets_per_address)
        self._by_seat = Slots("server.too_many_tabs", limits.sockets_per_seat)

    @property
    def needs_key(self) -> bool:
        return self._key is not None

    @property
    def sockets(self) -> int:
        return self._sockets.taken()

    @property
    def has_guests(self) -> bool:
        """Whether a device other than this computer is connected."""
        return self._by_address.any_taken()

    def count_request(self, connection: HTTPConnection) -> None:
        if (client := _client(connection)) is not None:
            self._requests.spend(client)

    def allow_new_table(self, connection: HTTPConnection, key: str | None) -> None:
        tunnelled = tunnel_of(connection) is not None
        # Counted first, so that guessing the key is slow too; through a tunnel, for all together.
        if (client := ANYONE if tunnelled else _client(connection)) is not None:
            self._new_tables.spend(client)
        if self._key is None and tunnelled:
            raise Denied("server.create_at_home")
        if self._key is not None and not same_secret(key, self._key):
            raise Denied("server.create_key")

    def count_code(self) -> None:
        """For the whole server together, since a guesser may have any number of addresses."""
        self._codes.spend(ANYONE)

    def simulation(self) -> AbstractContextManager[None]:
        return self._simulations.hold()

    def upload(self) -> AbstractContextManager[None]:
        return self._imports.hold()

    def seat_connection(self, seat: Hashable) -> AbstractContextManager[None]:
        return self._by_seat.hold(seat)

    @contextmanager
    def connection(self, connection: HTTPConnection) -> Iterator[None]:
        """A place for a socket or a long poll."""
        with self._sockets.hold(), ExitStack() as places:
            if (client := _client(connection)) is not None:
                places.enter_context(self._by_address.hold(client))
            yield
