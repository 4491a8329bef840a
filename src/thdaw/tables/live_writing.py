"""One table's writing in memory: a cache of its rows, which are always the truth."""

import asyncio
import time
from collections.abc import Awaitable, Callable, Sequence
from typing import NamedTuple

from thdaw.errors import Problem, Unavailable
from thdaw.rules import Refusal, State
from thdaw.rules.values.copying import replace
from thdaw.store import Write, capacity
from thdaw.store.writing import Fetched, Jotting, WritingStore
from thdaw.store.writing_rows import Row, bytes_of, key_of, placed, row_of
from thdaw.story import Act
from thdaw.story.following import changes_by
from thdaw.story.items import Entry, Gone, Item
from thdaw.story.pictures import Scaled
from thdaw.story.reading import Readings
from thdaw.story.translating import Translator
from thdaw.story.writing import Writing

from . import tokens
from .committer import Committer, Receipt
from .space import Space

_ATTEMPTS = 50
#: Long enough that none can be guessed.
_ID_LENGTH = 20


def new_item_id() -> str:
    return tokens.new_id(_ID_LENGTH)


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
        # A move may wait for `_lock`, so whoever holds that never waits for the play's.
        self._turn, self._lock = asyncio.Lock(), asyncio.Lock()
        self._translators: dict[str, Translator] = {}
        self._take(opening)

    @property
    def busy(self) -> bool:
        return self._turn.locked() or self._lock.locked()

    def settled(self) -> Writing | None:
        """`now`, unless that may be about to change."""
        return None if self.doubtful or self.busy else self.now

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
        async with self._turn:
            for _ in range(_ATTEMPTS):
                refusal = None
                async with self._lock:
                    try:
                        draft = await decide()
                        jotting = self._jotting(draft, receipt)
                        self._require_space(draft, jotting)
                    except Refusal as refused:
                        refusal = refused
                    if not refusal and await self._commit(draft, jotting):
                        return draft.changes[0].id, True
                if await play_has_moved() | await self.refresh() and refusal:
                    continue
                shut_out = refusal and refusal.kind == "unauthorized"
                if not shut_out and (earlier := await self._done(receipt)):
                    return earlier, False
                if refusal:
                    raise refusal
        raise Unavailable("server.busy")

    async def follow(self, move: Write, state: State, acts: Sequence[Act]) -> bool:
        """Commits a move together with what it changes here, which a full table takes too."""
        async with self._lock:
            await self._catch_up()
            changes = changes_by(acts, state, move.entry.at, new_item_id, self.now)
            if not changes:
                return await self._committer.commit(move)
            # The store checks a jotting's version before it adds the move.
            draft = Draft(changes, move.entry.seq - 1)
            return await self._commit(draft, self._jotting(draft, None), move)

    async def refresh(self) -> bool:
        """Takes in what other processes wrote, and says whether there was any."""
        async with self._lock:
            return await self._catch_up()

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
        picture = draft.picture and (draft.changes[0].id, draft.picture.small, draft.picture.whole)
        return Jotting(self._id, draft.version, tuple(rows), tuple(replaced), picture)

    def _require_space(self, draft: Draft, jotting: Jotting) -> None:
        if (more := jotting.rows[-1].size - self._space.content_bytes) > 0:
            # Removing something is how a full table gets room.
            vital = bool(jotting.replaced) and isinstance(draft.changes[0], Gone)
            self._space.require(more, vital=vital)

    async def _commit(self, draft: Draft, jotting: Jotting, *move: Write) -> bool:
        try:
            if not await self._committer.commit(*move, jotting):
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
