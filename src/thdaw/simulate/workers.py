"""Sharing the runs among processes."""

import multiprocessing
import os
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from contextlib import closing

from .estimates import Forecast, summarise
from .limits import check_limit
from .scenario import Plan
from .totals import Totals, play_batch

# A batch takes about a tenth of a second, so that progress moves and cancelling is prompt.
_CHALLENGES_A_BATCH = 480
_LOWEST_PRIORITY = 19

Batches = Generator[tuple[range, list[Totals]], None, None]


def forecast(
    plan: Plan,
    workers: int = 1,
    progress: Callable[[int], None] | None = None,
    *,
    background: bool = False,
) -> Forecast:
    """Play the plan. The result depends on its seed, and not on `workers`.

    `progress` hears how many runs are done; anything that it raises stops the work. In the
    `background`, even one worker is a process of its own, at the lowest priority.
    """
    check_limit("workers", workers)
    size = max(_CHALLENGES_A_BATCH * plan.runs // plan.size, 1)
    starts = range(0, plan.runs, size)
    batches = (range(start, min(start + size, plan.runs)) for start in starts)
    workers = min(workers, len(starts))
    played: Batches
    if workers == 1 and not background:
        played = ((batch, play_batch(plan, batch)) for batch in batches)
    else:
        played = _in_processes(plan, batches, workers, background)
    totals = play_batch(plan, range(0))
    with closing(played):
        for batch, more in played:
            for total, part in zip(totals, more, strict=True):
                total.add(part)
            if progress:
                progress(batch.stop)
    return summarise(plan, totals)


def cores() -> int:
    """Those that this process may use, which in a container can be fewer than the machine's."""
    if sys.platform == "linux":
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def _in_processes(plan: Plan, batches: Iterator[range], workers: int, background: bool) -> Batches:
    # Forking saves loading the engine again, but is safe only while there is no other thread.
    may_fork = sys.platform == "linux" and threading.active_count() == 1
    context = multiprocessing.get_context("fork" if may_fork else "spawn")
    pool = ProcessPoolExecutor(workers, context, _settle_in, (background,))
    pending: deque[tuple[range, Future[list[Totals]]]] = deque()
    try:
        for batch in batches:
            pending.append((batch, pool.submit(play_batch, plan, batch)))
            # Only a few are queued at a time, so memory does not grow with the runs.
            if len(pending) > 2 * workers:
                done, future = pending.popleft()
                yield done, future.result()
        for done, future in pending:
            yield done, future.result()
    finally:
        pool.shutdown(cancel_futures=True)


def _settle_in(background: bool) -> None:
    # Ctrl-C reaches the whole process group. The parent alone answers it.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if background and sys.platform != "win32":
        os.nice(_LOWEST_PRIORITY)
    threading.Thread(target=_leave_with_the_parent, daemon=True).start()


def _leave_with_the_parent() -> None:
    """A worker would otherwise wait for ever after its parent is killed."""
    parent = multiprocessing.parent_process()
    assert parent
    parent.join()
    os._exit(1)
