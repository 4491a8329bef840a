"""Someone with a token at one table: what they see there, and where what they send goes."""

import asyncio
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager

from thdaw.rules import Card, Command, Line, Seat, View
from thdaw.store import damage, history
from thdaw.story import Act
from thdaw.story.overruled import Corrections
from thdaw.story.withholding import unspoiled_view

from .access import Access, Role
from .doors import Doors
from .keeping import Keeping
from .move import Move
from .scribe import Saved, Scribe


class SeatSession:
    """Every method checks that the token still opens the table, and raises a `Refusal` if not.

    So do those of its parts: the `scribe` for writing, the `doors`, and the GM's `keeping`.
    """

    def __init__(self, access: Access) -> None:
        self.table_id = access.table.id
        self.seat = access.seat
        #: What the limit on open tabs is counted by.
        self.identity = access.key.digest
        #: For whoever shows this table to keep work in, until the table leaves memory.
        self.memo = access.table.memo
        self.scribe = Scribe(access)
        self._access, self._tables, self._table = access, access.tables, access.table

    @property
    def doors(self) -> Doors:
        return Doors(self._access)

    @property
    def keeping(self) -> Keeping:
        return Keeping(self._access)

    @property
    def role(self) -> Role:
        return self._access.role

    @property
    def name(self) -> str:
        """The campaign's name: all that an invitation shows."""
        return self._access.translated(self._table.state.campaign).name

    @property
    def version(self) -> int:
        return self._table.version

    @property
    def damaged(self) -> int | None:
        """The move that has stopped play, if one has."""
        return self._table.damaged

    @property
    def online(self) -> frozenset[str]:
        """The ids of the seats that have the table open."""
        return self._tables.presence.online(self.table_id)

    @property
    def stamp(self) -> str:
        """Changes with each move, with what this seat may read, whenever someone comes or goes,
        and with the host's sharing. Without sharing, it is the same in every process.
        """
        tables, mark = self._tables, self.scribe.mark
        return f"{self._table.version}.{tables.presence.stamp(self.table_id)}.{tables.stirs}.{mark}"

    @property
    def dismissed(self) -> bool:
        """The server is stopping."""
        return self._tables.closing

    def check(self) -> None:
        self._access.check()

    def acting_as(self, character: Card | None) -> "SeatSession":
        """The GM, openly acting for a character. With None, the seat itself."""
        if character == self.seat.acting_as:
            return self
        return SeatSession(self._access._replace(seat=Seat(self.seat.id, character)))

    def in_language(self, language: str) -> "SeatSession":
        """The same seat, reading in this language whatever was prepared in several."""
        return SeatSession(self._access._replace(language=language))

    def on_a_page(self, language: str) -> "SeatSession":
        """The same seat as a person reads it: in their language and, alone, with no spoilers."""
        return SeatSession(self._access._replace(language=language, on_a_page=True))

    async def run(self, command: Command, command_id: str | None = None) -> bool:
        """Returns once the command is on disk. False if it was already, under the same id."""
        return await Move(self._access, command, {}).make(command_id)

    async def send(
        self, command: Command | Act, command_id: str | None, began: Mapping[str, str]
    ) -> Saved | None:
        """A page's form, which is writing or a move. Only a move with no `began` gives `None`."""
        if isinstance(command, Act):
            return await self.scribe.do(command, command_id, began)
        move = Move(self._access, command, began)
        await move.make(command_id)
        return move.saved() if began else None

    async def look(self) -> View:
        """What this seat sees. If that shows the GM a player's secret, the story says so first."""
        self._access.require_inside()
        while self._access.look_is_news():
            await self._access.tell_of_look()
            self.check()
        return self._view()

    def glance(self) -> View | None:
        """`look` with no waiting, or `None` where the story must first tell of the GM's look."""
        self._access.require_inside()
        return None if self._access.look_is_news() else self._view()

    def public_view(self) -> View:
        """What everyone sees: the same object for each seat, until the next move."""
        self._access.require_inside()
        return self._translated(self._table.views.public(self._table.state))

    async def story(self, before: int | None = None, limit: int | None = None) -> list[Line]:
        """The whole story or, oldest first, about `limit` lines from before a version."""
        self._access.require_inside()
        end = self.version + 1
        before = end if before is None else max(0, min(before, end))
        lines = await asyncio.to_thread(
            history.story, self._tables.store, self.table_id, before, limit
        )
        if self.damaged is not None and before == end:
            lines.append(damage.rewound(self.version, self.damaged))
        translator = self._access.translator
        return list(translator.lines(lines)) if translator else lines

    async def undone(self, after: int) -> tuple[list[int], int]:
        """The later versions that were taken back, and the earliest that Undo can still reach."""
        self._access.require_inside()
        state = self._table.state
        reach = (state.past[0].state if state.past else state).version + 1
        return await self._table.told.undone(state, after), reach

    async def corrections(self) -> Corrections:
        self._access.require_inside()
        return await self._table.told.corrections(self._table.state)

    @contextmanager
    def watching(self, changed: Callable[[], None]) -> Iterator[None]:
        """Shows the seat as online, and calls `changed` whenever there may be something new."""
        self._access.require_inside()
        self.check()
        table, presence, seat = self._table, self._tables.presence, self.seat.id
        table.watchers.add(changed)
        self._tables.follow(table)
        if seat:
            presence.arrive(table.id, seat)
        try:
            yield
        finally:
            table.watchers.discard(changed)
            table.used = time.monotonic()
            if seat:
                presence.leave(table.id, seat)

    def _view(self) -> View:
        view = self._translated(self._table.views.view(self._table.state, self.seat))
        return unspoiled_view(view) if view.campaign.solo and self._access.on_a_page else view

    def _translated(self, view: View) -> View:
        translator = self._access.translator
        return translator.view(view) if translator else view
