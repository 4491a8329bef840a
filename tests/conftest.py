"""Real databases and a real server, for any test to ask for."""

import pytest
from hypothesis import HealthCheck, settings

from tests.support.api import Table, client
from tests.support.server import Server

# Hypothesis would fail a test for being slow, as any is on a busy machine.
settings.register_profile("untimed", deadline=None, suppress_health_check=[HealthCheck.too_slow])
settings.load_profile("untimed")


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
