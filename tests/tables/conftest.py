import pytest

from thdaw.tables import Tables


@pytest.fixture
async def tables(store, reused_workers):
    async with Tables(store) as running:
        yield running


@pytest.fixture
async def table(tables):
    return await tables.create_demo("Test", "en")
