import asyncio
import multiprocessing
import os
import time

import pytest

from thdaw.rules import Malformed
from thdaw.simulate import Busy, Forecaster, Plan, Scenario, forecast
from thdaw.simulate.jobs import MOST_WAITING

SHORT = Plan(Scenario(challenges=3), runs=30, seed=2)
LONG = Plan(Scenario(), runs=40_000)


@pytest.fixture
def forecaster():
    forecaster = Forecaster(workers=1)
    yield forecaster
    forecaster.close()


def test_a_job_runs_at_low_priority_until_it_is_replaced(forecaster):
    others = set(multiprocessing.active_children())

    async def play():
        long = forecaster.start("table", LONG)
        deadline = time.monotonic() + 120
        while not long.runs_done and time.monotonic() < deadline:
            assert not await long.wait(0.05)
        assert long.status == "running"
        (worker,) = set(multiprocessing.active_children()) - others
        assert os.getpriority(os.PRIO_PROCESS, worker.pid) == 19

        short = forecaster.start("table", SHORT)
        assert (long.status, forecaster.get("table")) == ("cancelled", short)
        assert await short.wait()
        return long, short

    long, short = asyncio.run(play())
    assert long.result is None and 0 < long.runs_done < LONG.runs
    assert (short.status, short.runs_done, short.result) == ("done", 30, forecast(SHORT))
    assert set(multiprocessing.active_children()) <= others
    short.cancel()
    assert short.status == "done"


def test_too_big_and_too_many_are_refused(forecaster):
    with pytest.raises(Malformed, match="41666"):
        forecaster.start("table", Plan(Scenario(), runs=50_000))
    jobs = [forecaster.start(str(number), LONG) for number in range(MOST_WAITING)]
    with pytest.raises(Busy):
        forecaster.start("one more", SHORT)
    assert jobs[-1].status == "waiting"
    forecaster.cancel(str(MOST_WAITING - 1))
    assert forecaster.start("one more", SHORT).status == "waiting"
    forecaster.close()
    assert {job.status for job in jobs} == {"cancelled"}
    asyncio.run(jobs[0].wait())
