"""The one queue for slow work. It holds no process and no thread until it is first used."""

import asyncio
from collections import Counter
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from typing import TypeVar

from thdaw.errors import TooLarge, TooMany, Unavailable
from thdaw.rules.values.refusal import Refusal

from .waiter import Dropped, Waiter, current
from .worker import Worker

T = TypeVar("T")

#: Enough for everyone at a table to print at once, and few enough to leave room for other tables.
MOST_IN_A_LANE = 12
_IDLE_SECONDS = 60


class SlowWork:
    def __init__(self, workers: int, most: int) -> None:
        """At most `workers` jobs run at a time, and at most `most` run or wait."""
        self._most = most
        self._places = asyncio.Semaphore(workers)
        # Not asyncio's own threads, which a move needs for reading the database.
        self._threads = ThreadPoolExecutor(workers, "thdaw-slow")
        self._lanes: dict[str, asyncio.Lock] = {}
        self._queued: Counter[str] = Counter()
        self._idle: dict[Worker, asyncio.TimerHandle] = {}
        self._stopping = asyncio.Event()

    @property
    def queued(self) -> int:
        """The jobs that run or wait."""
        return self._queued.total()

    async def run(self, job: Callable[[], T], *, lane: str) -> T:
        """What `job()` returns or refuses, worked out in another process.

        The job and its result are pickled, so it is a `partial` of a module's own function. It
        may be killed at any moment, and so must change nothing. The jobs of one lane, such as a
        table's, take turns, so that no lane holds more than one worker.
        """
        if self._stopping.is_set():
            raise Unavailable("server.work.stopping")
        if self.queued >= self._most or self._queued[lane] >= MOST_IN_A_LANE:
            raise TooMany("server.work.full")
        waiter = current.get() or Waiter()
        with self._place_in(lane) as turn:
            work = asyncio.create_task(self._work(job, turn, waiter))
            ends = [asyncio.create_task(each.wait()) for each in (waiter.gone, self._stopping)]
            try:
                await asyncio.wait([work, *ends], return_when=asyncio.FIRST_COMPLETED)
            finally:
                for task in (work, *ends):
                    task.cancel()
                await asyncio.gather(work, *ends, return_exceptions=True)
        if not work.cancelled():
            return work.result()
        if self._stopping.is_set():
            raise Unavailable("server.work.stopping")
        raise Dropped("server.work.dropped")

    def stop(self) -> None:
        """Refuses every job, those under way too, and ends the workers."""
        self._stopping.set()
        for worker in list(self._idle):
            self._retire(worker)

    @contextmanager
    def _place_in(self, lane: str) -> Iterator[asyncio.Lock]:
        self._queued[lane] += 1
        try:
            yield self._lanes.setdefault(lane, asyncio.Lock())
        finally:
            self._queued[lane] -= 1
            if not self._queued[lane]:
                del self._queued[lane], self._lanes[lane]

    async def _work(self, job: Callable[[], T], turn: asyncio.Lock, waiter: Waiter) -> T:
        waiter.status, waiter.done = "waiting", None
        async with turn, self._places:
            waiter.status = "running"
            worker, loop = self._worker(), asyncio.get_running_loop()
            doing = loop.run_in_executor(
                self._threads, worker.do, job, lambda done: setattr(waiter, "done", done)
            )
            try:
                await asyncio.wait([doing])
            except asyncio.CancelledError:
                worker.kill()
                await asyncio.gather(doing, return_exceptions=True)
                worker.close()
                raise
            if _left_it_sound(doing.exception()) and not self._stopping.is_set():
                self._idle[worker] = loop.call_later(_IDLE_SECONDS, self._retire, worker)
            else:
                worker.close()
            result: T = doing.result()
            return result

    def _worker(self) -> Worker:
        """The one that was last used, so that any others grow idle and give back their memory."""
        while self._idle:
            worker, retirement = self._idle.popitem()
            retirement.cancel()
            if worker.alive:
                return worker
            worker.close()
        return Worker()

    def _retire(self, worker: Worker) -> None:
        self._idle.pop(worker).cancel()
        worker.close()


def _left_it_sound(error: BaseException | None) -> bool:
    """After anything but a plain refusal, a pipe may hold half a message."""
    return error is None or (
        isinstance(error, Refusal) and not isinstance(error, Unavailable | TooLarge)
    )
