"""One table in memory: a cache of its log, which is always the truth."""

import asyncio
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from thdaw.errors import Problem, Unavailable
from thdaw.prep.dealing.renaming import renamings
from thdaw.rules import Event, Refusal, State, StateLoaded
from thdaw.rules.seat.view_builder import ViewBuilder
from thdaw.store import Entry, KeyChange, Store, Write, capacity, codec, history
from thdaw.store.damage import events_of
from thdaw.story.following import acts_after

from .committer import Committer, Receipt
from .live_writing import LiveWriting
from .space import Space
from .told import Told

# Each lost race means that another process made a move, so only a flood reaches this.
_ATTEMPTS = 50


@dataclass(frozen=True, slots=True)
class Change:
    state: State
    events: tuple[Event, ...]
    keys: KeyChange | None = None
    #: A full table takes it too.
    vital: bool = False
    #: As in `Write`.
    rewritten: tuple[Entry, ...] = ()


class LiveTable:
    def __init__(
        self, table_id: str, loaded: history.Loaded, store: Store, committer: Committer, limit: int
    ) -> None:
        self.id = table_id
        self.state = loaded.state
        self.keys = {key.digest: key for key in loaded.keys}
        self.space = Space(limit, loaded.log_bytes, 0)
        self.gone = False
        #: The move that has stopped play. `Tables.enter` then lets in only those who ask for that.
        self.damaged = loaded.damaged
        # The log may be ahead of us.
        self.doubtful = False
        self.used = time.monotonic()
        #: Each is called when there may be something new, and must neither wait nor raise.
        self.watchers: set[Callable[[], None]] = set()
        self.views = ViewBuilder()
        self.memo: dict[object, Any] = {}
        self._store = store
        self._committer = committer
        self._snapshot_seq = loaded.snapshot_seq
        self._lock = asyncio.Lock()
        self._waking = False
        self.writing = LiveWriting(
            table_id, loaded.writing, store.writing, committer, self.space, self._stirred
        )
        self.told = Told(store, table_id)

    @property
    def version(self) -> int:
        return self.state.version

    @property
    def busy(self) -> bool:
        return bool(self.watchers) or self._lock.locked() or self.writing.busy

    @property
    def in_doubt(self) -> bool:
        return not self.gone and (self.doubtful or self.writing.doubtful)

    def wake(self) -> None:
        """One fan-out for the table, after whoever made the move has had their answer."""
        if self.watchers and not self._waking:
            self._waking = True
            asyncio.get_running_loop().call_soon(self._fan_out)

    def _fan_out(self) -> None:
        self._waking = False
        for watcher in tuple(self.watchers):
            watcher()

    def close(self) -> None:
        self.gone = True
        self.keys = {}
        self.wake()

    async def change(self, decide: Callable[[], Change | None], receipt: Receipt | None) -> bool:
        """Decide, commit, and only then tell. False if there was nothing (more) to do."""
        async with self._lock:
            for _ in range(_ATTEMPTS):
                try:
                    change = decide()
                    if change is None:
                        return False
                    entry = _entry(change, receipt)
                    size = capacity.log_bytes([entry])
                    self.space.require(size, vital=change.vital)
                except Refusal as refusal:
                    # The refusal may rest on an old state, or on this very command's first try.
                    if await self._catch_up():
                        continue
                    if refusal.kind != "unauthorized" and await self._done_before(receipt):
                        return False
                    raise
                if await self._commit(change, entry, size):
                    return True
                await self._catch_up()
                if await self._done_before(receipt):
                    return False
        raise Unavailable("server.busy")

    async def refresh(self, *, keys: bool = False) -> None:
        """Takes in what other processes did. A new link alone shows only with `keys`."""
        seq, rev = await asyncio.to_thread(self._store.heads, self.id)
        if keys or self.doubtful or seq != self.version:
            await self.has_moved()
        if self.writing.doubtful or rev > self.writing.rev:
            await self.writing.refresh()

    async def has_moved(self) -> bool:
        """Takes in other processes' moves, and says whether there were any."""
        async with self._lock:
            return await self._catch_up()

    async def change_keys(self, decide: Callable[[], KeyChange | None]) -> None:
        """For a change that ends nothing which works, and so needs no line in the log."""
        async with self._lock:
            await self._catch_up()
            if change := decide():
                await asyncio.to_thread(self._store.change_keys, self.id, change)
                self.keys = change.applied_to(self.keys)

    async def _commit(self, change: Change, entry: Entry, size: int) -> bool:
        seq = entry.seq
        # The old snapshot may have the words that were rewritten.
        due = seq - self._snapshot_seq >= history.SNAPSHOT_EVERY or bool(change.rewritten)
        name = change.state.campaign.name
        renamed = name != self.state.campaign.name
        if self.damaged is not None:
            # A snapshot is what leads past the damage, so only going on from it may keep one.
            due = renamed = isinstance(change.events[0], StateLoaded)
        total = None if change.rewritten else self.space.log_bytes + size
        write = Write(
            self.id,
            entry,
            change.keys,
            history.snapshot(change.state, total) if due else None,
            name if renamed else None,
            change.rewritten,
        )
        acts = acts_after(self.state, change.state, self.writing.settled)
        acts += renamings(self.state.campaign, change.state.campaign)
        try:
            if not await (
                self.writing.follow(write, change.state, acts)
                if acts
                else self._committer.commit(write)
            ):
                return False
        except BaseException:
            # A connection can break after the commit and before its answer.
            self.doubtful = True
            raise
        self.space.log_bytes += size
        if due:
            self._snapshot_seq, self.damaged = seq, None
        if change.keys:
            self.keys = change.keys.applied_to(self.keys)
        await self._advance(change.state)
        return True

    async def _catch_up(self) -> bool:
        if self.gone:
            return False
        # Before reading, so that a notice which comes meanwhile is not forgotten.
        self.doubtful = False
        try:
            reading = await asyncio.to_thread(self._store.read, self.id, after=self.version)
            if reading is None:
                self.close()
                return True
            state = history.replay(self.state, reading.entries)
        except BaseException:
            self.doubtful = True
            raise
        if self.damaged is not None and any(events_of(it, StateLoaded) for it in reading.entries):
            self.damaged = None
        self.space.log_bytes += capacity.log_bytes(reading.entries)
        self.keys = {key.digest: key for key in reading.keys}
        if reading.entries:
            await self._advance(state)
        return bool(reading.entries)

    async def _advance(self, state: State) -> None:
        rewritten = state.room.notes_amended != self.state.room.notes_amended
        self.state = state
        self._stirred()
        if rewritten:
            with suppress(Unavailable):
                self.space.log_bytes = await asyncio.to_thread(self._store.measure, self.id)

    def _stirred(self) -> None:
        self.used = time.monotonic()
        self.wake()

    async def _done_before(self, receipt: Receipt | None) -> bool:
        if receipt is None:
            return False
        earlier = await asyncio.to_thread(self._store.fingerprint, self.id, receipt.id)
        if earlier not in (None, receipt.fingerprint):
            raise Problem("server.id_reused")
        return earlier is not None


def _entry(change: Change, receipt: Receipt | None) -> Entry:
    return Entry(
        change.state.version,
        int(time.time()),
        codec.dump_events(change.events),
        receipt.id if receipt else None,
        receipt.fingerprint if receipt else None,
    )
