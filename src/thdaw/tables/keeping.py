"""What the GM does with a campaign as a whole: export it, save its set-up, mend it, delete it."""

import asyncio
from functools import partial

from thdaw import prep
from thdaw.errors import Denied
from thdaw.rules import NoteDownload, Seat, View
from thdaw.store import KeyChange, Listing, salvage

from . import documents
from .access import CHANCE, Access
from .live_table import Change
from .open_tables import LastCopy


class Keeping:
    def __init__(self, access: Access) -> None:
        self._access, self._tables, self._table = access, access.tables, access.table

    async def download(self) -> bytes:
        """The GM's export, which does not tell the deck's order."""
        state = self._table.state

        def decide() -> Change | None:
            nonlocal state
            self._access.require_gm()
            state = self._table.state
            if not state.hands_are_secret:
                return None
            change = self._access.play(NoteDownload())
            state = change.state
            return change

        await self._access.change(decide)
        place = self._tables.store.url, self._table.id
        job = partial(documents.export, *place, state, self._table.damaged)
        return await self._tables.slow.run(job, lane=self._table.id)

    def prepared(self, *, characters: bool) -> prep.Setup:
        """What the GM's set-up would hold, to tell them of it. It lacks its pictures' bytes."""
        writing = self._table.writing.now
        view = self._as_laid_out()
        return prep.setup_of(view, characters=characters, writing=writing, picture=lambda _: b"")

    async def setup_file(self, language: str, *, characters: bool) -> bytes:
        place = self._tables.store.url, self._table.id
        job = partial(documents.setup, *place, self._as_laid_out(), language, characters=characters)
        return await self._tables.slow.run(job, lane=self._table.id)

    async def listing(self) -> Listing:
        self._access.require_gm()
        found = await asyncio.to_thread(self._tables.store.listings, [self._table.id])
        if not found:
            raise Denied("server.bad_token")
        return found[0]

    async def delete(self, back_up: LastCopy | None = None) -> None:
        await self._table.refresh()
        self._access.require_gm()
        await self._tables.delete(self._table.id, back_up)

    async def go_on(self) -> None:
        """From before a damaged move. Nothing is taken out of the log: a move is added to it."""

        def decide() -> Change | None:
            self._access.require_gm()
            table = self._table
            if table.damaged is None:
                return None
            events = salvage.going_on(table.state, table.damaged, CHANCE)
            state = table.state
            for event in events:
                state = event.apply(state)
            seated = {state.room.gm, *state.room.players}
            late = (key for key in table.keys.values() if key.kind == "seat")
            keys = KeyChange(drop=tuple(key.digest for key in late if key.seat not in seated))
            return Change(state, events, keys, vital=True)

        await self._access.change(decide)

    def _as_laid_out(self) -> View:
        self._access.require_gm()
        return self._table.views.view(self._table.state, Seat(self._access.seat.id))
