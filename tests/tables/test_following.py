"""What a move costs on PostgreSQL, in round trips, where it is made and where it is followed."""

import pytest
from sqlalchemy import event

from tests.support.damage import spoil
from tests.tables.test_service import another, enter, until
from thdaw.rules import AddNote, RollDie
from thdaw.store.damage import DamagedMove
from thdaw.story.talk import Say

pytestmark = [pytest.mark.anyio, pytest.mark.parametrize("database", ["postgres"], indirect=True)]


def statements_of(store):
    """Those that are sent from now on, other than about who is online and what is left over."""
    sent = []

    @event.listens_for(store.engine, "before_cursor_execute")
    def note(connection, cursor, statement, *_):
        if not statement.startswith(("SELECT pg_notify", "SELECT thdaw_hidden")):
            sent.append(statement)

    return sent


async def test_a_move_or_a_line_is_one_statement_to_store_and_one_to_follow(tables, table, store):
    async with another(store) as other:
        gm, queen = await enter(tables, table), await enter(other, table, 2)
        followed = other.open.by_id[table.id]
        with queen.watching(lambda: None):
            # Once it has heard of one move, it is listening.
            for _ in range(2):
                await gm.run(RollDie())
                await until(lambda: queen.version == gm.version and not other.open._following)
            here, there = statements_of(store), statements_of(other.store)
            await gm.run(RollDie())
            await until(lambda: queen.version == gm.version)
            rev = followed.writing.rev
            await gm.scribe.do(Say("Hello"))
            await until(lambda: followed.writing.rev > rev)
            assert (len(here), len(there)) == (2, 2)


@pytest.mark.parametrize("comes", ["entering", "sending", "watching"])
async def test_a_table_that_nobody_watches_is_not_followed_until_someone_comes(
    tables, table, store, comes
):
    async with another(store) as other:
        gm, queen = await enter(tables, table), await enter(other, table, 2)
        await enter(other, table, 2)
        left, there = other.open.by_id[table.id], statements_of(other.store)
        await gm.run(AddNote("Unheard"))
        await until(lambda: left.doubtful)
        await gm.scribe.do(Say("Unheard too"))
        await until(lambda: left.writing.doubtful)
        assert there == [] and queen.version < gm.version
        if comes == "watching":
            with queen.watching(lambda: None):
                await until(lambda: not other.open._following)
        else:
            await enter(other, table, 2, fresh=comes == "entering")
        assert (left.version, left.writing.now) == (
            gm.version,
            tables.open.by_id[table.id].writing.now,
        )


async def test_a_process_that_meets_a_damaged_move_loads_the_table_anew(tables, table, store):
    async with another(store) as other:
        gm, _ = await enter(tables, table), await enter(other, table)
        await gm.run(RollDie())
        spoil(store, table.id, gm.version)
        with pytest.raises(DamagedMove):
            await enter(other, table)
        await (await enter(other, table, damaged=True)).keeping.go_on()
        assert await gm.run(RollDie())
        assert (await enter(other, table)).version == gm.version


async def test_a_connection_that_the_database_has_closed_costs_no_move(tables, table, store):
    gm = await enter(tables, table)
    with store.engine.connect() as connection:
        pid = connection.exec_driver_sql("SELECT pg_backend_pid()").scalar()
    async with another(store) as other:
        with other.store.engine.connect() as connection:
            connection.exec_driver_sql(f"SELECT pg_terminate_backend({pid}, 30000)")
    assert await gm.run(RollDie())
