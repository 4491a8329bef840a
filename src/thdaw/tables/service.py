"""Every table of one store."""

import asyncio

from thdaw import prep
from thdaw.store import Store
from thdaw.store.imports import Campaign
from thdaw.store.problems import Missing, TooMany, Unauthorized, excerpt

from . import founding, tokens
from .founding import NewTable
from .limits import Limits
from .room import Change, Room
from .rooms import Rooms
from .visitor import Visitor, reissue


class Tables:
    """Use it with `async with`, which keeps its tables current with other processes."""

    def __init__(self, store: Store, limits: Limits | None = None) -> None:
        self.store = store
        self.limits = limits or Limits()
        self.rooms = Rooms(store, self.limits)

    async def __aenter__(self) -> "Tables":
        self.rooms.start()
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.rooms.stop()

    async def create(
        self, name: str, setup: prep.Setup | None = None, *, with_seats: bool = False
    ) -> NewTable:
        """A blank table, or one from a set-up. `with_seats` gives each character a seat."""
        return await self._found(await asyncio.to_thread(founding.fresh, name, setup, with_seats))

    async def create_demo(self, name: str, language: str) -> NewTable:
        return await self.create(name, prep.ready_made(prep.DEMO, language), with_seats=True)

    async def import_file(self, data: bytes) -> NewTable:
        """A new table from either kind of export, with a new token for every seat."""
        return await self._found(await asyncio.to_thread(founding.from_file, data))

    async def enter(self, table_id: str, token: str | None, *, fresh: bool = True) -> Visitor:
        """Raises `Unauthorized` alike for a wrong token and for a table that does not exist.

        `fresh=False` skips asking the database for news, which a command has no need of: its
        commit would fail on any.
        """
        room = await self._room(table_id) if token else None
        if room is None or not token:
            raise Unauthorized("server.bad_token")
        digest = tokens.digest(token)
        if digest not in room.keys:
            await room.refresh(keys=True)
        elif fresh:
            await room.refresh()
        if digest not in room.keys:
            raise Unauthorized("server.bad_token")
        return Visitor(self.rooms, room, token, room.keys[digest])

    async def new_gm_token(self, table_id: str) -> str:
        """For the host, who needs no token. The GM's old one stops."""
        room = await self._room(table_id)
        missing = Missing("server.no_table", table=excerpt(table_id))
        if room is None:
            raise missing
        token = ""

        def decide() -> Change:
            nonlocal token
            if room.gone:
                raise missing
            token, key = tokens.for_seat(room.state.room.gm)
            return reissue(room.state, key)

        await room.change(decide, None)
        return token

    async def _room(self, table_id: str) -> Room | None:
        return await self.rooms.get(table_id) if tokens.TABLE_ID.fullmatch(table_id) else None

    async def _found(self, campaign: Campaign) -> NewTable:
        if await asyncio.to_thread(self.store.count) >= self.limits.tables:
            raise TooMany("server.too_many_tables", limit=self.limits.tables)
        return await asyncio.to_thread(founding.found, self.store, campaign)
