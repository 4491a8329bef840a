"""Short codes, requests as time passes, devices, and the shared links of format 1."""

import pytest

from thdaw.rules import HandOver, Refusal, ShowJoinCode
from thdaw.store import Key, KeyChange, Store
from thdaw.tables import Tables, seat_requests, tokens

pytestmark = pytest.mark.anyio


@pytest.fixture
async def gm(tables, table):
    return await tables.enter(table.id, table.seats[0].token)


@pytest.fixture
def later(monkeypatch):
    real = seat_requests.now
    return lambda seconds: monkeypatch.setattr(seat_requests, "now", lambda: real() + seconds)


async def refusal_of(attempt):
    with pytest.raises(Refusal) as refused:
        await attempt
    return refused.value.code.rpartition(".")[2]


async def test_a_code_asks_the_gm_at_any_process_who_picks_the_seat(tables, table, gm, store):
    code = await gm.doors.short_code()
    with Store(store.url) as opened:
        async with Tables(opened) as other:
            typed = f" {code[:3].upper()}-{code[3:]}"
            (table_id, back), (_, new) = [await other.ask_by_code(typed, it) for it in ("Al", "Bo")]
            assert await refusal_of(other.enter(table_id, back)) == "request_pending"
            gm = await tables.enter(table.id, table.seats[0].token)
            first, second = gm.doors.requests()
            await gm.doors.answer(first.id, True, table.seats[2].seat)
            await gm.doors.answer(second.id, True)
            assert (await (await other.enter(table_id, back)).look()).you.character == "QH"
            assert (await (await other.enter(table_id, new)).look()).players[-1].name == "Bo"


async def test_a_code_is_no_token_and_expires(tables, table, gm, later):
    code = await gm.doors.short_code()
    assert await refusal_of(tables.enter(table.id, f"code {code}")) == "bad_token"
    later(1100)
    assert await gm.doors.short_code() == code
    later(1300)
    assert await gm.doors.short_code() != code
    await tables.ask_by_code(code, "Al")
    later(1801)
    assert await refusal_of(tables.ask_by_code(code, "Al")) == "bad_code"


async def test_a_code_ends_with_the_invitation(tables, gm):
    code = await gm.doors.short_code()
    await gm.doors.revoke("invitation")
    assert await refusal_of(tables.ask_by_code(code, "Al")) == "bad_code"


async def test_a_request_expires_or_is_withdrawn(tables, table, gm, later):
    guest = await tables.enter(table.id, await gm.doors.shared_token("invitation"))
    (old, token), (_, withdrawn) = [await guest.doors.ask_for(character=it) for it in ("QH", "KS")]
    await tables.withdraw(table.id, withdrawn)
    assert gm.doors.requests() == (old,)
    later(301)
    assert gm.doors.requests() == ()
    assert await refusal_of(gm.doors.answer(old.id, True)) == "request_gone"
    assert await refusal_of(tables.enter(table.id, token)) == "bad_token"


async def test_the_host_adds_devices_for_the_gm_and_only_the_oldest_added_give_way(tables, table):
    added = [await tables.add_gm_device(table.id) for _ in range(21)]
    assert await refusal_of(tables.enter(table.id, added[0])) == "bad_token"
    for token in (table.seats[0].token, added[1], added[-1]):
        assert (await tables.enter(table.id, token)).role == "gm"


def format_1_invitation(store, table):
    parent = table.seats[0].token
    token = tokens.derive(parent, "invitation", "0f")
    key = Key(tokens.digest(token), "invitation", parent=tokens.digest(parent), epoch="0f")
    store.change_keys(table.id, KeyChange(add=(key,)))
    return token


@pytest.mark.parametrize("first_used", ["the link", "its GM's token"])
async def test_a_link_of_format_1_becomes_the_tables(tables, table, store, first_used):
    invitation = format_1_invitation(store, table)
    await tables.enter(table.id, invitation if first_used == "the link" else table.seats[0].token)
    elsewhere = await tables.enter(table.id, await tables.add_gm_device(table.id))
    assert await elsewhere.doors.shared_token("invitation") == invitation


async def test_one_that_no_gm_can_be_shown_ends_when_another_is_made(tables, table, gm, store):
    await gm.run(HandOver(table.seats[1].seat))
    invitation = format_1_invitation(store, table)
    new_gm = await tables.enter(table.id, table.seats[1].token)
    assert await new_gm.doors.shared_token("invitation") != invitation
    assert await refusal_of(tables.enter(table.id, invitation)) == "bad_token"
    assert (await new_gm.look()).story[-1].code == "story.link.invitation"


async def television(tables, gm):
    table_id, token = await tables.ask_by_code(await gm.doors.short_code(), "")
    assert await refusal_of(tables.enter(table_id, token)) == "request_pending"
    return gm.doors.requests()[-1].id, token


async def test_a_television_only_watches_and_ends_with_the_screens_link(tables, table, gm):
    request, token = await television(tables, gm)
    await gm.doors.answer(request, True, table.seats[1].seat)
    assert await gm.doors.shared_token("screen") != token
    assert (await tables.enter(table.id, token)).role == "screen"
    await gm.doors.revoke("screen")
    assert await refusal_of(tables.enter(table.id, token)) == "bad_token"


async def test_a_television_that_is_refused_or_answered_late_stays_out(tables, table, gm, later):
    (first, refused), (second, late) = [await television(tables, gm) for _ in range(2)]
    await gm.doors.answer(first, False)
    later(301)
    assert await refusal_of(gm.doors.answer(second, True)) == "request_gone"
    for token in (refused, late):
        assert await refusal_of(tables.enter(table.id, token)) == "bad_token"


async def test_old_televisions_give_way_and_what_they_showed_still_ends(tables, table, gm):
    await gm.run(ShowJoinCode(True))
    link, added = await gm.doors.shared_token("screen"), []
    for _ in range(21):
        request, token = await television(tables, gm)
        await gm.doors.answer(request, True)
        if not added:
            shown = await (await tables.enter(table.id, token)).doors.shared_token("invitation")
        added.append(token)
    assert await refusal_of(tables.enter(table.id, added[0])) == "bad_token"
    for token in (link, added[1]):
        assert (await tables.enter(table.id, token)).role == "screen"
    await gm.doors.revoke("screen")
    assert await refusal_of(tables.enter(table.id, shown)) == "bad_token"
