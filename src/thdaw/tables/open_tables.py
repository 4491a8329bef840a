"""The tables that are in memory: loading them, keeping them current, and letting them go."""

import asyncio
import logging
import time
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import partial

from thdaw.errors import Problem, TooMany, Unavailable
from thdaw.slow import Dropped, SlowWork
from thdaw.slow.worker import JobFailed
from thdaw.store import Store, notices, salvage

from .chores import Chores
from .committer import Committer
from .limits import Limits
from .live_table import LiveTable
from .presence import REPEAT, Presence

log = logging.getLogger(__name__)
_TICK = 0.25
# With one process, nobody waits to hear who is online. A quiet table pays for each tick.
_TICK_ALONE = 2.0
_ONLINE = "online"
_HELLO = "hello"


#: A job for the slow queue, which is given the id of a table that is about to be deleted.
LastCopy = Callable[[str], None]


class NoLastCopy(Problem):
    """Whoever still wants it deleted, as to make room on a full disk, must say so."""


class OpenTables:
    def __init__(self, store: Store, limits: Limits) -> None:
        self.store = store
        self.committer = Committer(store)
        self.slow = SlowWork(limits.workers, limits.jobs)
        self.chores = Chores(store)
        self.presence = Presence(self._wake)
        self.by_id: dict[str, LiveTable] = {}
        self.closing = False
        self.stirs = 0
        self._limits = limits
        self._loading: dict[str, asyncio.Task[LiveTable | None]] = {}
        self._following: dict[str, asyncio.Task[None]] = {}
        self._repeat_at = 0.0
        self._outside_writes = 0
        self._tasks: list[asyncio.Task[None]] = []

    def start(self) -> None:
        jobs = [self._keep_house(), self.chores.sweep()]
        if not self.store.file:
            jobs.append(self._listen())
        self._tasks = [asyncio.create_task(job) for job in jobs]

    def dismiss(self) -> None:
        """Ends every wait, so that a shutdown need not sit out long polls or slow work."""
        self.closing = True
        self.slow.stop()
        self.chores.stop()
        for table in self.by_id.values():
            table.wake()

    def stir(self) -> None:
        """Something that pages show has changed outside any table, such as the host's address."""
        self.stirs += 1
        for table in self.by_id.values():
            table.wake()

    async def stop(self) -> None:
        self.slow.stop()
        tasks = [*self._tasks, *self._following.values()]
        self._tasks = []
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
        await self.chores.close()
        await self.committer.close()

    async def get(self, table_id: str) -> LiveTable | None:
        table = self.by_id.get(table_id)
        if table is None:
            if table_id not in self._loading:
                self._loading[table_id] = asyncio.create_task(self._load(table_id))
            table = await asyncio.shield(self._loading[table_id])
        if table:
            table.used = time.monotonic()
        return table

    async def delete(self, table_id: str, last_copy: LastCopy | None = None) -> None:
        """Refused with `NoLastCopy` if that is asked for, and cannot be made."""
        try:
            if last_copy:
                await self.slow.run(partial(last_copy, table_id), lane=table_id)
        except (Problem, JobFailed) as cause:
            if isinstance(cause, TooMany | Dropped) or self.closing:
                raise
            # The cause may name a folder, which is for the host's eyes only.
            log.error("backup_failed", extra={"fields": {"table": table_id, "reason": str(cause)}})
            raise NoLastCopy("server.no_last_copy") from cause
        await asyncio.to_thread(self.store.discard, table_id)
        if table := self.by_id.get(table_id):
            table.close()
        await self.chores.clear(table_id)

    def forget(self, table: LiveTable) -> None:
        table.close()
        if self.by_id.get(table.id) is table:
            del self.by_id[table.id]

    def follow(self, table: LiveTable) -> None:
        """Takes in what is in doubt, if anyone watches. Otherwise whoever next enters does."""
        wanted = self._tasks and table.watchers and table.in_doubt
        if wanted and table.id not in self._following:
            self._following[table.id] = asyncio.create_task(self._settle(table))

    async def _load(self, table_id: str) -> LiveTable | None:
        try:
            loaded = await asyncio.to_thread(salvage.load, self.store, table_id)
        finally:
            del self._loading[table_id]
        if loaded is None:
            return None
        table = LiveTable(table_id, loaded, self.store, self.committer, self._limits.table_bytes)
        if table.damaged is not None:
            # Read anew each time, since any process may be the one that goes on from it.
            return table
        self.by_id[table_id] = table
        # A notice that came while it was loading found no table.
        self._doubt([table_id])
        return table

    def _wake(self, table_id: str) -> None:
        if table := self.by_id.get(table_id):
            table.wake()

    def _doubt(self, table_ids: Iterable[str], *, play: bool = True, writing: bool = True) -> None:
        for table_id in table_ids:
            if table := self.by_id.get(table_id):
                table.doubtful |= play
                table.writing.doubtful |= writing
                self.follow(table)

    async def _settle(self, table: LiveTable) -> None:
        try:
            while table.watchers and table.in_doubt:
                await (table.has_moved() if table.doubtful else table.writing.refresh())
        except Unavailable:
            pass  # It is still in doubt, so the next tick tries again.
        except Exception:
            table.doubtful = table.writing.doubtful = False
            log.exception("refresh_failed", extra={"fields": {"table": table.id}})
        finally:
            del self._following[table.id]

    async def _keep_house(self) -> None:
        while True:
            await asyncio.sleep(_TICK_ALONE if self.store.file else _TICK)
            self.presence.expire()
            idle_since = time.monotonic() - self._limits.idle_seconds
            for table in list(self.by_id.values()):
                if table.gone or (table.used < idle_since and not table.busy):
                    del self.by_id[table.id]
                else:
                    self.follow(table)
            with suppress(Problem):
                await (self._watch_file() if self.store.file else self._announce_presence())

    async def _watch_file(self) -> None:
        """SQLite has no notices, and `thdaw gm-link` writes from another process."""
        self.presence.report(everything=False)
        writes = await asyncio.to_thread(self.store.outside_writes)
        if writes != self._outside_writes:
            self._outside_writes = writes
            self._doubt(self.by_id)

    async def _announce_presence(self) -> None:
        due = time.monotonic() >= self._repeat_at
        if due:
            self._repeat_at = time.monotonic() + REPEAT
        if report := self.presence.report(everything=due):
            await asyncio.to_thread(self.store.announce, _ONLINE, report)

    async def _listen(self) -> None:
        connected = True
        while True:
            try:
                async for notice in notices.listen(self.store.url, self.store.origin):
                    connected = True
                    await self._hear(notice)
            except Unavailable:
                if connected:
                    log.warning("database_lost")
                connected = False
            await asyncio.sleep(_TICK * 2)

    async def _hear(self, notice: notices.Notice) -> None:
        if notice.topic == notices.CHANGED:
            self._doubt(notice.items, writing=False)
        elif notice.topic == notices.WRITTEN:
            self._doubt(notice.items, play=False)
        elif notice.topic == _ONLINE:
            self.presence.hear(notice.origin, notice.items)
        elif notice.topic == _HELLO:
            self._repeat_at = 0
        elif notice.topic == notices.CONNECTED:
            log.info("database_listening")
            self._doubt(self.by_id)
            await asyncio.to_thread(self.store.announce, _HELLO, [])
