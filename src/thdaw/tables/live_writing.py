"""One table's writing in memory: a cache of its rows, which are always the truth."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from typing import NamedTuple

from thdaw.errors import Problem, Unavailable
from thdaw.rules import Refusal
from thdaw.rules.values.copying import replace
from thdaw.store import capacity
from thdaw.store.writing import Fetched, Jotting, WritingStore
from thdaw.store.writing_rows import Row, bytes_of, key_of, placed, row_of
from thdaw.story.items import Entry, Gone, Item
from thdaw.story.pictures import Scaled
from thdaw.story.reading import Readings
from thdaw.story.translating import Translator
from thdaw.story.writing import Writing

from .committer import Committer, Receipt
from .space import Space

_ATTEMPTS = 50


class Draft(NamedTuple):
    """What a command would change."""

    changes: list[Item | Gone]
    #: The play's, which it was decided on.
    version: int
    #: An older entry that it changes, with its place.
    older: tuple[int, Entry] | None = None
    #: The bytes of the picture that is its first change.
    picture: Scaled | None = None


class LiveWriting:
    def __init__(
        self,
        table_id: str,
        opening: Fetched,
        store: WritingStore,
        committer: Committer,
        space: Space,
        changed: Callable[[], None],
    ) -> None:
        self.now = Writing()
        self.rev = 0
        self.readings = Readings()
        # The store may be ahead of us.
        self.doubtful = False
        self._id, self._store, self._committer = table_id, store, committer
        self._space, self._changed = space, changed
        self._lock = asyncio.Lock()
        self._translators: dict[str, Translator] = {}
        self._take(opening)

    @property
    def busy(self) -> bool:
        return self._lock.locked()

    def translator(self, language: str) -> Translator | None:
        """`None` where the table reads as it is. A deal adds to the translations."""
        translation = self.now.translations.get(language)
        if translation is None:
            return None
        known = self._translators.get(language)
        if known is None or known.translation is not translation:
            known = self._translators[language] = Translator(translation)
        return known

    async def change(
        self,
        decide: Callable[[], Awaitable[Draft]],
        receipt: Receipt | None,
        play_has_moved: Callable[[], Awaitable[bool]],
    ) -> tuple[str, bool]:
        """Decide, commit, and only then tell. Gives its item's id, and False for a retry."""
        async with self._lock:
            for _ in range(_ATTEMPTS):
                try:
                    draft = await decide()
                    jotting = self._jotting(draft, receipt)
                except Refusal as refusal:
                    if await play_has_moved() | await self._catch_up():
                        continue
                    if refusal.kind != "unauthorized" and (earlier := await self._done(receipt)):
                        return earlier, False
                    raise
                if await self._commit(draft, jotting):
                    return draft.changes[0].id, True
                await play_has_moved()
                await self._catch_up()
                if earlier := await self._done(receipt):
                    return earlier, False
        raise Unavailable("server.busy")

    async def refresh(self) -> None:
        async with self._lock:
            await self._catch_up()

    def _jotting(self, draft: Draft, receipt: Receipt | None) -> Jotting:
        rows: list[Row] = []
        replaced, size, now = [], self._space.content_bytes, int(time.time())
        for rev, item in enumerate(draft.changes, self.rev + 1):
            known = draft.older if draft.older and draft.older[1].id == item.id else None
            place, old = known or self.now.find(item) or (rev, None)
            row = row_of(item, rev, place or rev, now)
            size += capacity.ROW_BYTES + bytes_of(item, row) - bytes_of(old)
            rows.append(row._replace(size=size))
            replaced += [key_of(item)] if old else []
        if receipt:
            rows[0] = rows[0]._replace(receipt=receipt.id, fingerprint=receipt.fingerprint)
        # Removing something is how a full table gets room.
        if (more := size - self._space.content_bytes) > 0:
            self._space.require(more, vital=bool(replaced) and isinstance(draft.changes[0], Gone))
        picture = draft.picture and (draft.changes[0].id, draft.picture.small, draft.picture.whole)
        return Jotting(self._id, draft.version, tuple(rows), tuple(replaced), picture)

    async def _commit(self, draft: Draft, jotting: Jotting) -> bool:
        try:
            if not await self._committer.commit(jotting):
                return False
            if any(item.startswith("entry ") for item in jotting.replaced):
                # An older entry may now be among the latest.
                await self._catch_up()
                return True
        except BaseException:
            self.doubtful = True
            raise
        places = [row.place for row in jotting.rows]
        self.now = self.now.after(zip(places, draft.changes, strict=True))
        self._note_head(jotting.rows[-1])
        self._changed()
        return True

    async def _catch_up(self) -> bool:
        # Before reading, so that a notice which comes meanwhile is not forgotten.
        self.doubtful = False
        try:
            fetched = await asyncio.to_thread(self._store.after, self._id, self.rev)
        except BaseException:
            self.doubtful = True
            raise
        if fetched.head:
            self._take(fetched)
            self._changed()
        return bool(fetched.head)

    def _take(self, fetched: Fetched) -> None:
        self.now = self.now.after(placed(fetched.rows))
        if fetched.latest is not None:
            latest = [(at, it) for at, it in placed(fetched.latest) if isinstance(it, Entry)]
            self.now = replace(self.now, entries=tuple(latest))
        if fetched.head:
            self._note_head(fetched.head)

    def _note_head(self, head: Row) -> None:
        self.rev, self._space.content_bytes = head.rev, head.size

    async def _done(self, receipt: Receipt | None) -> str:
        if receipt is None:
            return ""
        earlier = await asyncio.to_thread(self._store.receipt, self._id, receipt.id)
        if earlier is None:
            return ""
        if earlier.fingerprint != receipt.fingerprint:
            raise Problem("server.id_reused")
        return earlier.item.partition(" ")[2]
