"""Long work on the store, such as storing or clearing away a large campaign, a part at a time."""

import asyncio
import logging
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from typing import TypeVar

from thdaw.errors import Problem, Unavailable
from thdaw.slow import Dropped
from thdaw.slow.waiter import current
from thdaw.store import Store
from thdaw.store.parts import Between

T = TypeVar("T")
log = logging.getLogger(__name__)
_THREADS = 2
_SWEEP_SECONDS = 60


class Chores:
    """Unlike a job of the slow queue, one cannot be killed, so it stops between two parts."""

    def __init__(self, store: Store) -> None:
        self._store = store
        # Not asyncio's own threads, which a move needs for reading the database.
        self._threads = ThreadPoolExecutor(_THREADS, "thdaw-chores")
        self._stopping = False
        self._untidy = asyncio.Event()

    async def run(self, work: Callable[[Between], T]) -> T:
        """What it is given raises once the server is stopping, or its waiter has left."""
        waiter = current.get()

        def between() -> None:
            if self._stopping:
                raise Unavailable("server.work.stopping")
            if waiter and waiter.gone.is_set():
                raise Dropped("server.work.dropped")

        def begin() -> T:
            between()
            return work(between)

        between()
        try:
            return await asyncio.get_running_loop().run_in_executor(self._threads, begin)
        except Problem:
            self._untidy.set()
            raise

    async def clear(self, table_id: str) -> None:
        """A discarded table is gone already, so what fails here is only left for `sweep`."""
        with suppress(Problem):
            await self.run(partial(self._store.clear, table_id))

    async def sweep(self) -> None:
        """For ever clears away what a crash, a stop or a client that left has left half done."""
        while True:
            try:
                with suppress(Unavailable):
                    for table_id in await asyncio.to_thread(self._store.leftovers):
                        await self.clear(table_id)
                        # Its own failure is no reason to try again at once.
                        self._untidy.clear()
            except Exception:
                log.exception("sweep_failed")
            with suppress(TimeoutError):
                async with asyncio.timeout(_SWEEP_SECONDS):
                    await self._untidy.wait()
            self._untidy.clear()

    def stop(self) -> None:
        self._stopping = True

    async def close(self) -> None:
        self.stop()
        await asyncio.to_thread(self._threads.shutdown)
