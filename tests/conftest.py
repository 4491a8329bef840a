"""Real databases and a real server, for any test to ask for."""

import gc

import pytest
from hypothesis import HealthCheck, settings

from tests.support.api import Table, client
from tests.support.server import Server

# Hypothesis would fail a test for being slow, as any is on a busy machine.
settings.register_profile("untimed", deadline=None, suppress_health_check=[HealthCheck.too_slow])
settings.load_profile("untimed")
# By default Python walks all that is loaded again and again, which is a quarter of collecting.
gc.set_threshold(50_000)
#: These folders go first, so that the workers of `scripts/test` end on short files, and together.
LONGEST = ("browser", "hosting", "api", "properties", "pages", "cli", "slow", "store", "simulate")


def pytest_collection_modifyitems(items):
    places = {folder: place for place, folder in enumerate(LONGEST)}
    items.sort(key=lambda item: places.get(item.path.parent.name, len(places)))
    gc.freeze()


@pytest.fixture(scope="session")
def postgres():
    from tests.support.postgres import Postgres

    with Postgres() as running:
        yield running


@pytest.fixture(params=["sqlite", "postgres"])
def database(request, tmp_path):
    """The address of an empty database, as `--database` takes it. The test runs on both kinds."""
    if request.param == "sqlite":
        return f"sqlite:///{tmp_path / 'thdaw.sqlite3'}"
    return request.getfixturevalue("postgres").new_database()


@pytest.fixture
def store(database):
    from thdaw.store import Store, locate

    with Store(locate(database=database)) as opened:
        yield opened


@pytest.fixture(scope="session")
def spare_workers():
    spare = []
    yield spare
    for worker in spare:
        worker.close()


@pytest.fixture
def reused_workers(monkeypatch, spare_workers):
    """An idle worker goes on to the next test, as on a server it would to the next table.

    Starting one takes longer than most tests. How they start and end is for tests/slow.
    """
    from thdaw.slow import queue, worker

    def set_aside(slow, idle):
        slow._idle.pop(idle).cancel()
        spare_workers.append(idle)

    monkeypatch.setattr(queue.SlowWork, "_retire", set_aside)
    monkeypatch.setattr(
        queue, "Worker", lambda: spare_workers.pop() if spare_workers else worker.Worker()
    )


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """One `thdaw serve` for all the tests that neither stop it nor change its settings."""
    with Server(tmp_path_factory.mktemp("server")) as running:
        yield running


@pytest.fixture(scope="session")
def anyio_backend():
    return "asyncio"


@pytest.fixture
def http(server):
    with client(server.url) as opened:
        yield opened


@pytest.fixture
def demo(http):
    """A ready-made campaign on `server`, with the seats gm, JC, QH and KS."""
    return Table.demo(http)
