"""Forecasts in the background: as a job for the slow queue, or for a program of your own."""

import asyncio
import logging
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Literal

from thdaw import slow
from thdaw.rules.values.refusal import Malformed, Refusal

from .estimates import Forecast
from .scenario import Plan
from .workers import cores, forecast

#: The most Challenges in one forecast, which is a few minutes of one core.
MOST_CHALLENGES = 500_000
MOST_WAITING = 4
MOST_KEPT = 50

Status = Literal["waiting", "running", "done", "cancelled", "failed"]

_log = logging.getLogger(__name__)


def check_size(plan: Plan) -> None:
    if plan.size > MOST_CHALLENGES:
        raise Malformed("forecast.refusal.too_big", most=MOST_CHALLENGES * plan.runs // plan.size)


def reported(plan: Plan) -> Forecast:
    return forecast(plan, progress=lambda runs: slow.report(runs, plan.runs))


class Busy(Refusal):
    """Too many forecasts are waiting already. Trying later may work."""


class _Cancelled(Exception):
    pass


class Job:
    """Reading any attribute is free. Its texts are `forecast.status.<status>`."""

    def __init__(self, plan: Plan, queue: ThreadPoolExecutor, workers: int) -> None:
        self.plan = plan
        #: Of `plan.runs`.
        self.runs_done = 0
        self.result: Forecast | None = None
        self._cancelled = False
        self._future: Future[None] = queue.submit(self._run, workers)

    @property
    def status(self) -> Status:
        if self._cancelled:
            return "cancelled"
        if self._future.done():
            return "done" if self.result else "failed"
        return "running" if self._future.running() else "waiting"

    @property
    def finished(self) -> bool:
        return self.status not in ("waiting", "running")

    def cancel(self) -> None:
        self._cancelled = not self.finished or self._cancelled
        self._future.cancel()

    async def wait(self, seconds: float | None = None) -> bool:
        """Whether it has finished, after waiting at most this long for it."""
        if not self._future.done():
            await asyncio.wait([asyncio.wrap_future(self._future)], timeout=seconds)
        return self.finished

    def _run(self, workers: int) -> None:
        try:
            self.result = forecast(self.plan, workers, self._progress, background=True)
        except _Cancelled:
            pass
        except Exception:
            _log.exception("A forecast failed")

    def _progress(self, runs_done: int) -> None:
        if self._cancelled:
            raise _Cancelled
        self.runs_done = runs_done


class Forecaster:
    """Keeps each table's latest forecast. No method blocks, and no process is left idle."""

    def __init__(self, workers: int | None = None) -> None:
        self._workers = workers or cores()
        self._queue = ThreadPoolExecutor(1, "forecast")
        self._jobs: dict[str, Job] = {}

    def start(self, table: str, plan: Plan) -> Job:
        """It takes the place of the table's last one."""
        check_size(plan)
        others = [job for id, job in self._jobs.items() if id != table and not job.finished]
        if len(others) >= MOST_WAITING:
            raise Busy("forecast.refusal.busy")
        self.cancel(table)
        self._jobs.pop(table, None)
        finished = [id for id, job in self._jobs.items() if job.finished]
        for id in finished[:-MOST_KEPT]:
            del self._jobs[id]
        job = self._jobs[table] = Job(plan, self._queue, self._workers)
        return job

    def get(self, table: str) -> Job | None:
        return self._jobs.get(table)

    def cancel(self, table: str) -> None:
        if job := self._jobs.get(table):
            job.cancel()

    def close(self) -> None:
        for job in self._jobs.values():
            job.cancel()
        self._queue.shutdown(wait=False)
