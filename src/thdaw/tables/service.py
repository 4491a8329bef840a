"""Every table of one store."""

import asyncio

from thdaw import prep
from thdaw.errors import Missing, TooMany, Unauthorized, excerpt
from thdaw.store import Store
from thdaw.store.imports import ImportedLog

from . import creating, tokens
from .creating import NewTable
from .limits import Limits
from .live_table import Change, LiveTable
from .open_tables import OpenTables
from .seat_session import SeatSession, reissue


class Tables:
    """Use it with `async with`, which keeps its tables current with other processes."""

    def __init__(self, store: Store, limits: Limits | None = None) -> None:
        self.store = store
        self.limits = limits or Limits()
        self.open = OpenTables(store, self.limits)

    async def __aenter__(self) -> "Tables":
        self.open.start()
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.open.stop()

    async def create(
        self, name: str, setup: prep.Setup | None = None, *, with_seats: bool = False
    ) -> NewTable:
        """A blank table, or one from a set-up. `with_seats` gives each character a seat."""
        return await self._save(await asyncio.to_thread(creating.fresh, name, setup, with_seats))

    async def create_demo(self, name: str, language: str) -> NewTable:
        return await self.create(name, prep.ready_made(prep.DEMO, language), with_seats=True)

    async def import_file(self, data: bytes) -> NewTable:
        """A new table from either kind of export, with a new token for every seat."""
        return await self._save(await asyncio.to_thread(creating.from_file, data))

    async def enter(self, table_id: str, token: str | None, *, fresh: bool = True) -> SeatSession:
        """Raises `Unauthorized` alike for a wrong token and for a table that does not exist.

        `fresh=False` skips asking the database for news, which a command has no need of: its
        commit would fail on any.
        """
        table = await self._table(table_id) if token else None
        if table is None or not token:
            raise Unauthorized("server.bad_token")
        digest = tokens.digest(token)
        if digest not in table.keys:
            await table.refresh(keys=True)
        elif fresh:
            await table.refresh()
        if digest not in table.keys:
            raise Unauthorized("server.bad_token")
        return SeatSession(self.open, table, token, table.keys[digest])

    async def new_gm_token(self, table_id: str) -> str:
        """For the host, who needs no token. The GM's old one stops."""
        table = await self._table(table_id)
        missing = Missing("server.no_table", table=excerpt(table_id))
        if table is None:
            raise missing
        token = ""

        def decide() -> Change:
            nonlocal token
            if table.gone:
                raise missing
            token, key = tokens.for_seat(table.state.room.gm)
            return reissue(table.state, key)

        await table.change(decide, None)
        return token

    async def _table(self, table_id: str) -> LiveTable | None:
        return await self.open.get(table_id) if tokens.TABLE_ID.fullmatch(table_id) else None

    async def _save(self, campaign: ImportedLog) -> NewTable:
        if await asyncio.to_thread(self.store.count) >= self.limits.tables:
            raise TooMany("server.too_many_tables", limit=self.limits.tables)
        return await asyncio.to_thread(creating.save, self.store, campaign)
