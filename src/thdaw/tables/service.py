"""Every table of one store."""

import asyncio
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from thdaw import prep
from thdaw.errors import Missing, TooLarge, TooMany, Unauthorized, excerpt
from thdaw.rules import NoteLink, Seat, play
from thdaw.store import KeyChange, Store
from thdaw.store.backup import campaign_from
from thdaw.store.damage import DamagedMove
from thdaw.store.imports import ImportedLog
from thdaw.words import DEFAULT_LANGUAGE

from . import creating, seat_requests, tokens
from .access import CHANCE, Access
from .creating import NewTable
from .doors import reissue
from .limits import Limits
from .live_table import Change, LiveTable
from .open_tables import OpenTables
from .seat_session import SeatSession
from .shared_links import SHARED, adopted
from .space import megabytes, with_reserve

#: The slow queue's lane for files that belong to no table yet.
IMPORTS = "imports"


class Tables:
    """Use it with `async with`, which keeps its tables current with other processes."""

    def __init__(self, store: Store, limits: Limits | None = None) -> None:
        self.store = store
        self.limits = limits or Limits()
        self.open = OpenTables(store, self.limits)
        self.slow = self.open.slow

    async def __aenter__(self) -> "Tables":
        self.open.start()
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.open.stop()

    async def create(
        self, name: str, setup: prep.Setup | None = None, *, with_seats: bool = False
    ) -> NewTable:
        """A blank table, or one from a set-up. `with_seats` gives each character a seat."""
        campaign = await asyncio.to_thread(creating.fresh, name, setup, with_seats)
        await self._require_room()
        return await asyncio.to_thread(creating.save, self.store, campaign)

    async def create_demo(self, name: str, language: str) -> NewTable:
        return await self.create(name, prep.demo(language), with_seats=True)

    async def import_file(self, data: bytes, language: str = DEFAULT_LANGUAGE) -> NewTable:
        """A new table from either kind of export, with a new token for every seat."""
        campaign = await self.slow.run(partial(creating.from_file, data, language), lane=IMPORTS)
        if await asyncio.to_thread(lambda: campaign.size) > with_reserve(self.limits.table_bytes):
            raise TooLarge("server.file.too_full", megabytes=megabytes(self.limits.table_bytes))
        return await self._save(campaign)

    async def restore(self, backup: Path, table_id: str) -> NewTable:
        """A new table from one in a backup, with a new token for every seat."""
        campaign, _ = await self.slow.run(partial(campaign_from, backup, table_id), lane=IMPORTS)
        return await self._save(campaign)

    async def enter(
        self, table_id: str, token: str | None, *, fresh: bool = True, damaged: bool = False
    ) -> SeatSession:
        """Raises `Unauthorized` alike for a wrong token and for a table that does not exist.

        `fresh=False` skips asking the database for news, which a command has no need of: its
        commit would fail on any. With `damaged`, a table whose play a damaged move has stopped is
        entered too, to read it or to go on from it.
        """
        table = await self._table(table_id) if token else None
        if table is None or not token:
            raise Unauthorized("server.bad_token")
        digest = tokens.digest(token)
        try:
            if digest not in table.keys:
                await table.refresh(keys=True)
            elif fresh or table.in_doubt:
                await table.refresh()
        except DamagedMove:
            # Another process made that move. The table must be loaded as it stood before it.
            self.open.forget(table)
            raise
        key = table.keys.get(digest)
        if (
            key
            and key.kind == "request"
            and (request := seat_requests.request_of(table.state, key))
        ):
            whose = table.state.room.players.get(request.seat, "")
            raise Unauthorized("server.request_pending", word=request.word, player=whose)
        if key is None or key.kind not in ("seat", *SHARED):
            raise Unauthorized("server.bad_token")
        room = table.state.room
        is_gm = key.seat == room.gm
        if table.damaged is not None:
            if not (damaged and (is_gm or key.seat in room.players or key.kind == "screen")):
                raise DamagedMove.at(table.damaged)
        elif adopted(table.keys, token, is_gm):
            await table.change_keys(lambda: adopted(table.keys, token, is_gm))
        return SeatSession(Access(self.open, table, token, key, Seat(key.seat or "")))

    async def ask_by_code(self, code: str, name: str, attempt: str = "") -> tuple[str, str]:
        """Asks the GM of whichever table has this short code. Returns its id, and a token.

        With no name, it asks to be a shared screen.
        """
        table_id = await asyncio.to_thread(self.store.table_with, seat_requests.code_digest(code))
        table = await self._table(table_id) if table_id else None
        if table is None:
            raise Missing("server.bad_code")
        if table.damaged is not None:
            raise DamagedMove.at(table.damaged)
        await table.refresh(keys=True)
        token = tokens.derive(attempt, table.id, name) if attempt else tokens.new_token()

        def decide() -> Change | None:
            if not seat_requests.code_works(table.keys, code):
                raise Missing("server.bad_code")
            return seat_requests.asked(table.state, table.keys, token, "", name)

        await table.change(decide, None)
        return table.id, token

    async def withdraw(self, table_id: str, token: str) -> None:
        """Whoever asked for a seat takes the request back, if it still waits."""
        table = await self._table(table_id)

        def decide() -> Change | None:
            key = table and table.keys.get(tokens.digest(token))
            if not (table and key and (request := seat_requests.request_of(table.state, key))):
                return None
            return seat_requests.answered(table.state, table.keys, request.id, None)

        if table and table.damaged is None:
            await table.change(decide, None)

    async def new_gm_token(self, table_id: str) -> str:
        """For the host, who needs no token. All the GM's devices stop."""
        token = tokens.new_token()
        await self._as_host(
            table_id,
            lambda table: reissue(table.state, tokens.for_seat(table.state.room.gm, token)[1]),
        )
        return token

    async def add_gm_device(self, table_id: str) -> str:
        """For the host: one more token for the GM's seat, which ends none of the others."""
        token = tokens.new_token()

        def decide(table: LiveTable) -> Change:
            gm = table.state.room.gm
            key = seat_requests.device(tokens.digest(token), gm)
            state, events = play(table.state, Seat(gm), NoteLink("gm_device", gm), CHANCE)
            oldest = seat_requests.crowded_out(table.keys, key)
            return Change(state, events, KeyChange(add=(key,), drop=oldest))

        await self._as_host(table_id, decide)
        return token

    async def _as_host(self, table_id: str, decide: Callable[[LiveTable], Change]) -> None:
        table = await self._table(table_id)
        missing = Missing("server.no_table", table=excerpt(table_id))
        if table is None:
            raise missing

        def checked() -> Change:
            if table.gone:
                raise missing
            return replace(decide(table), vital=True)

        await table.change(checked, None)

    async def _table(self, table_id: str) -> LiveTable | None:
        return await self.open.get(table_id) if tokens.TABLE_ID.fullmatch(table_id) else None

    async def _save(self, campaign: ImportedLog) -> NewTable:
        await self._require_room()
        return await self.open.chores.run(partial(creating.save, self.store, campaign))

    async def _require_room(self) -> None:
        if await asyncio.to_thread(self.store.count) >= self.limits.tables:
            raise TooMany("server.too_many_tables", limit=self.limits.tables)
