"""Grouped commits: while one transaction reaches the disk, the next one's writes gather."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

from thdaw.store import Store, Write
from thdaw.store.writing import Jotting

_LARGEST_GROUP = 200
_Waiting = tuple[tuple[Write | Jotting, ...], asyncio.Future[bool]]


@dataclass(frozen=True, slots=True)
class Receipt:
    """Digests of a command's id and of its content."""

    id: str
    fingerprint: str


class Committer:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._thread = ThreadPoolExecutor(1, "thdaw-commit")
        self._waiting: list[_Waiting] = []
        self._task: asyncio.Task[None] | None = None
        self.commits = 0
        self.stored = 0
        self.failures = 0

    def commit(self, *writes: Write | Jotting) -> asyncio.Future[bool]:
        """True once all are on disk; False, and none is, if another process got there first."""
        loop = asyncio.get_running_loop()
        outcome: asyncio.Future[bool] = loop.create_future()
        self._waiting.append((writes, outcome))
        if self._task is None:
            self._task = loop.create_task(self._drain())
        return outcome

    async def close(self) -> None:
        if self._task:
            await self._task
        self._thread.shutdown()

    async def _drain(self) -> None:
        while self._waiting:
            group = self._waiting[:_LARGEST_GROUP]
            del self._waiting[:_LARGEST_GROUP]
            await self._commit(group)
        self._task = None

    async def _commit(self, group: list[_Waiting]) -> None:
        loop = asyncio.get_running_loop()
        writes = [write for together, _ in group for write in together]
        try:
            stored = await loop.run_in_executor(self._thread, self._store.append, writes)
        except Exception as error:
            self.failures += 1
            for _, outcome in group:
                if not outcome.done():
                    outcome.set_exception(error)
            return
        if stored:
            self.commits += 1
            self.stored += len(group)
        elif len(group) > 1:
            # One table's conflict must not fail the others.
            middle = len(group) // 2
            await self._commit(group[:middle])
            await self._commit(group[middle:])
            return
        for _, outcome in group:
            if not outcome.done():
                outcome.set_result(stored)
