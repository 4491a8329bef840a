import asyncio
import os
from functools import partial

import pytest

from tests.support import jobs
from thdaw.errors import Invalid, TooLarge, TooMany, Unavailable
from thdaw.slow import Dropped, SlowWork, Waiter
from thdaw.slow.queue import MOST_IN_A_LANE
from thdaw.slow.worker import NICENESS, JobFailed

pytestmark = pytest.mark.anyio


@pytest.fixture
async def slow():
    queue = SlowWork(workers=2, most=MOST_IN_A_LANE + 2)
    yield queue
    queue.stop()
    await until(lambda: not queue.queued)


async def until(condition):
    async with asyncio.timeout(120):
        while not condition():
            await asyncio.sleep(0.01)


def queued(slow, job, lane):
    waiter = Waiter()
    with waiter.waiting():
        task = asyncio.create_task(slow.run(job, lane=lane))
    task.add_done_callback(lambda _: task.cancelled() or task.exception())
    return task, waiter


async def hog(slow, marker, lane):
    task, waiter = queued(slow, partial(jobs.endless, marker), lane)
    await until(lambda: waiter.done == 0.25)
    return task, waiter, int(marker.read_text())


def assert_gone(pid):
    with pytest.raises(ProcessLookupError):
        os.kill(pid, 0)


async def test_jobs_share_a_process_of_lower_priority_which_ends_with_the_queue(slow):
    pid = await slow.run(os.getpid, lane="a")
    assert pid != os.getpid()
    assert os.getpriority(os.PRIO_PROCESS, pid) == min(os.nice(0) + NICENESS, 19)
    assert await slow.run(jobs.noisy, lane="b") == "the result"
    with pytest.raises(Invalid) as refused:
        await slow.run(jobs.refusing, lane="a")
    assert (refused.value.code, refused.value.params) == ("server.json_deep", {"most": 32})
    assert await slow.run(os.getpid, lane="a") == pid
    slow.stop()
    assert_gone(pid)


async def test_an_idle_worker_leaves(slow, monkeypatch):
    monkeypatch.setattr("thdaw.slow.queue._IDLE_SECONDS", 0)
    pid = await slow.run(os.getpid, lane="a")
    await until(lambda: not os.path.exists(f"/proc/{pid}"))  # noqa: PTH110
    assert await slow.run(os.getpid, lane="a") != pid


@pytest.mark.parametrize(
    ("job", "error", "said"),
    [
        (partial(os._exit, 1), Unavailable, "work.died"),
        (jobs.out_of_memory, TooLarge, "work.memory"),
        (partial(divmod, 1, 0), JobFailed, "ZeroDivisionError"),
    ],
)
async def test_a_job_that_fails_costs_only_itself(slow, job, error, said):
    with pytest.raises(error, match=said):
        await slow.run(job, lane="a")
    assert await slow.run(partial(divmod, 7, 2), lane="a") == (3, 1)


async def test_one_lane_takes_one_worker_and_only_its_share_of_the_queue(slow, tmp_path):
    await hog(slow, tmp_path / "first", "busy")
    behind = [queued(slow, os.getpid, "busy") for _ in range(MOST_IN_A_LANE - 1)]
    assert await slow.run(partial(divmod, 7, 2), lane="other") == (3, 1)
    assert {waiter.status for _, waiter in behind} == {"waiting"}
    with pytest.raises(TooMany):
        await slow.run(os.getpid, lane="busy")

    await hog(slow, tmp_path / "second", "other")
    _, third = queued(slow, os.getpid, "third")
    await until(lambda: third.status == "waiting")
    with pytest.raises(TooMany):
        await slow.run(os.getpid, lane="fourth")


async def test_work_that_nobody_waits_for_is_killed_or_never_begun(slow, tmp_path):
    running, first, pid = await hog(slow, tmp_path / "running", "a")
    waiting, second = queued(slow, partial(jobs.endless, tmp_path / "waiting"), "a")
    last, _ = queued(slow, partial(divmod, 7, 2), "a")
    for task, waiter in (waiting, second), (running, first):
        waiter.gone.set()
        with pytest.raises(Dropped):
            await task
    assert_gone(pid)
    assert await last == (3, 1)
    assert not (tmp_path / "waiting").exists()


async def test_cancelling_the_caller_kills_its_job(slow, tmp_path):
    task, _, pid = await hog(slow, tmp_path / "running", "a")
    task.cancel()
    await asyncio.wait([task])
    assert_gone(pid)


async def test_stopping_refuses_the_running_the_waiting_and_the_new(slow, tmp_path):
    running, _, pid = await hog(slow, tmp_path / "running", "a")
    waiting, waiter = queued(slow, os.getpid, "a")
    await until(lambda: waiter.status == "waiting")
    slow.stop()
    for work in running, waiting, slow.run(os.getpid, lane="b"):
        with pytest.raises(Unavailable, match="stopping"):
            await work
    assert_gone(pid)
