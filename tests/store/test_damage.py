"""One damaged move is named, and costs nothing but itself."""

import msgspec
import pytest
from sqlalchemy import LargeBinary, Text, cast, literal

from tests.support.damage import record, spoil, zero_page
from tests.support.random_play import random_campaign
from thdaw.errors import Unavailable
from thdaw.rules import RandomChance, Told
from thdaw.rules.values.copying import replace
from thdaw.store import Store, exports, history, imports, locate, schema
from thdaw.store.damage import gap
from thdaw.store.salvage import whole_log
from thdaw.tables import creating

TURNS = list(random_campaign(1, 60))
END = TURNS[-1].after
STORY = [event.line for turn in TURNS for event in turn.events if isinstance(event, Told)]
MOVE = next(line.version for line in STORY if line.code.startswith("story.drew."))
OTHERS = [line for line in STORY if line.version != MOVE]
HARMS = {
    "garbage": lambda text: "garbage",
    "nothing": lambda text: "",
    "no list": lambda text: '{"a": 1}',
    "too deep": lambda text: "[" * 100_000,
    "cut short": lambda text: text[:-1],
    "unknown event": lambda text: text.replace('"told"', '"tolx"'),
    "unknown line": lambda text: text.replace("story.drew.", "story.drex."),
    "parameter lost": lambda text: text.replace('"card":', '"carx":'),
    "row lost": lambda text: None,
}


def story(store, table):
    return history.story(store, table, END.version + 1)


def imported(store, table):
    return creating.save(store, imports.read(exports.exact(store, table), RandomChance(0), 1)).id


def play_in(state):
    return msgspec.json.encode(replace(state, story=(), highlights=(), version=0))


@pytest.mark.parametrize("harm", HARMS)
def test_the_story_and_both_exports_name_an_old_move_and_keep_the_rest(store, harm):
    table = record(store, TURNS)
    spoil(store, table, MOVE, HARMS[harm])
    told = story(store, table)
    assert gap(MOVE) in told
    assert [line for line in told if line.version != MOVE] == OTHERS
    assert imports.read(exports.shareable(END, told), RandomChance(0), 1).entries
    whole = whole_log(store, table)
    assert (whole.damaged, whole.rewound) == (MOVE, False)
    copy = imported(store, table)
    assert play_in(history.load(store, copy, from_snapshot=False).state) == play_in(END)
    assert story(store, copy) == told
    assert whole_log(store, copy).damaged is None


@pytest.fixture
def local(tmp_path):
    with Store(locate(tmp_path)) as store:
        yield store, record(store, TURNS)


def test_the_lines_that_are_left_of_the_move_itself_are_kept(local):
    spoil(*local, MOVE, HARMS["cut short"])
    assert [line for line in story(*local) if line != gap(MOVE)] == STORY


@pytest.mark.parametrize("kind", [Text, LargeBinary])
def test_bytes_that_are_no_text_cost_only_their_move(local, kind):
    spoil(*local, MOVE, lambda text: cast(literal(b"\xff\xfe" + text.encode()[2:]), kind))
    assert [line for line in story(*local) if line != gap(MOVE)] == STORY
    assert whole_log(*local).damaged == MOVE


def test_a_zeroed_page_costs_only_the_moves_on_it(tmp_path):
    with Store(locate(tmp_path)) as store:
        table = record(store, TURNS)
        text = store.read(table, after=MOVE - 1).entries[0].events
    zero_page(store.file, text.encode())
    with Store(store.url) as store:
        told = story(store, table)
        lost = {line.version for line in told if line == gap(line.version)}
        assert MOVE in lost and len(lost) < 12
        assert told != STORY
        kept = [line for line in STORY if line.version not in lost]
        assert [line for line in told if line.version not in lost] == kept
        assert play_in(imports.read(exports.exact(store, table), RandomChance(0), 1).state) == (
            play_in(END)
        )


def test_an_upgrade_that_outdates_the_snapshot_still_gets_past_the_move(local):
    store, table = local
    spoil(store, table, MOVE)
    with store.engine.begin() as connection:
        connection.execute(schema.snapshots.update().values(shape="of an earlier release"))
    assert play_in(history.load(store, table).state) == play_in(END)


@pytest.mark.parametrize("harm", ["garbage", "row lost"])
def test_with_no_way_past_it_the_export_has_the_cards_before_it_and_all_the_story(store, harm):
    table = record(store, TURNS)
    store.keep_snapshot(table, history.snapshot(TURNS[0].after))
    spoil(store, table, MOVE, HARMS[harm])
    with pytest.raises(Unavailable, match=f"log_unreadable: version={MOVE}$"):
        history.load(store, table)
    copy = imported(store, table)
    before = next(turn.before for turn in TURNS if turn.after.version == MOVE)
    assert play_in(history.load(store, copy).state) == play_in(before)
    *told, last = story(store, copy)
    assert (last.code, last.params) == ("story.rewound", {"version": MOVE})
    assert [line for line in told if line != gap(MOVE)] == OTHERS


def test_a_line_that_cannot_be_said_does_not_reach_the_table(tmp_path):
    with Store(locate(tmp_path)) as store:
        table = record(store, [turn for turn in TURNS if turn.after.version <= MOVE])
        spoil(store, table, MOVE, HARMS["unknown line"])
        assert gap(MOVE) in history.load(store, table, from_snapshot=False).state.story
