"""What the GM does with a campaign as a whole: export it, save its set-up, or delete it."""

import asyncio
from collections.abc import Callable
from functools import partial

from thdaw import prep
from thdaw.rules import NoteDownload, Seat, View

from . import documents
from .access import Access
from .live_table import Change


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
        job = partial(documents.export, self._tables.store.url, self._table.id, state)
        return await self._tables.slow.run(job, lane=self._table.id)

    def prepared(self) -> prep.Setup:
        """What the GM's set-up would hold, to tell them of it. It lacks its pictures' bytes."""
        writing = self._table.writing.now
        return prep.setup_of(self._as_laid_out(), writing=writing, picture=lambda _: b"")

    async def setup_file(self, language: str, *, characters: bool) -> bytes:
        place = self._tables.store.url, self._table.id
        job = partial(documents.setup, *place, self._as_laid_out(), language, characters=characters)
        return await self._tables.slow.run(job, lane=self._table.id)

    async def delete(self, back_up: Callable[[str], None] | None = None) -> None:
        await self._table.refresh()
        self._access.require_gm()
        if back_up:
            await asyncio.to_thread(back_up, self._table.id)
        await self._tables.delete(self._table.id)

    def _as_laid_out(self) -> View:
        self._access.require_gm()
        return self._table.views.view(self._table.state, Seat(self._access.seat.id))
