"""The written form of events: it matches the classes, has a version, and old versions open."""

import gzip
import json
from dataclasses import dataclass

import msgspec
import pytest

from tests.fixtures.generate import HERE
from tests.support.shapes import facts
from thdaw.errors import Invalid, Unavailable
from thdaw.rules import EVENTS, Line, RandomChance, State, Told
from thdaw.store import (
    Entry,
    Store,
    codec,
    exports,
    history,
    imports,
    locate,
    stored_form,
    upgrades,
)
from thdaw.store.strict_json import StrictStruct, convert
from thdaw.tables import creating
from thdaw.words import LANGUAGES, say_refusal, words_for


def released(kind):
    return gzip.decompress((HERE / "format-1-revision-0001" / f"{kind}.json.gz").read_bytes())


def read(data):
    return imports.read(data, RandomChance(0), now=1)


def test_every_event_has_a_written_form():
    assert EVENTS.keys() == stored_form.EVENTS.keys(), "See the top of store/stored_form.py."


@pytest.mark.parametrize("name", EVENTS)
def test_an_event_and_all_its_values_are_as_they_are_written_down(name):
    in_rules = facts(EVENTS[name], by_attribute=True)
    written = facts(stored_form.EVENTS[name], by_attribute=True)
    assert in_rules == written, "Write the change down: see the top of store/stored_form.py."


def test_a_state_with_every_field_left_out_is_a_new_one():
    assert codec.recast(stored_form.State(), State) == State()


def test_an_attribute_can_be_renamed_and_keep_its_stored_name():
    @dataclass
    class Renamed:
        seating: int

    class Stored(StrictStruct):
        seating: int = msgspec.field(name="room")

    assert msgspec.json.encode(codec.recast(Renamed(3), Stored)) == b'{"room":3}'
    assert codec.recast(convert({"room": 3}, Stored), Renamed) == Renamed(3)


def holds(now, then):
    """Whether JSON has all that it had, beside any new keys."""
    if isinstance(then, dict):
        return all(holds(now[name], value) for name, value in then.items())
    if isinstance(then, list):
        return len(now) == len(then) and all(map(holds, now, then))
    return now == then


def test_the_first_releases_export_loses_nothing_on_its_way_through(tmp_path):
    with Store(locate(tmp_path)) as store:
        again = exports.exact(store, creating.save(store, read(released("exact"))).id)
    assert holds(json.loads(again), json.loads(released("exact")) | {"version": exports.VERSION})


def test_an_event_is_written_with_its_version_and_one_without_is_of_the_first():
    told = Told(Line(1, "story.note", {"text": "Rain."}))
    (stored,) = json.loads(codec.dump_events([told]))
    assert (stored["v"], stored["type"]) == (upgrades.newest(), "told")
    first = '[{"type":"told","line":{"version":1,"code":"story.note","params":{"text":"Rain."}}}]'
    assert codec.load_events(first) == [told]


def test_exports_say_which_version_of_the_events_they_hold():
    assert exports.EVENT_VERSIONS[exports.VERSION] == upgrades.newest()


def shout(event):
    if event["type"] == "told":
        event["line"]["params"]["step"] = event["line"]["params"].get("step", "") + "!"
    elif event["type"] == "state_loaded":
        event["state"]["campaign"]["limits"] += "!"
    return event


@pytest.fixture
def two_more_versions(monkeypatch):
    monkeypatch.setattr(upgrades, "STEPS", [*upgrades.STEPS, shout, shout])


def test_an_event_goes_through_each_step_after_its_own_version(two_more_versions):
    def steps_taken(version):
        line = {"version": 1, "code": "story.note", "params": {}}
        (told,) = codec.load_events(json.dumps([{"v": version, "type": "told", "line": line}]))
        return told.line.params.get("step", "")

    newest = upgrades.newest()
    assert [steps_taken(newest - back) for back in (2, 1, 0)] == ["!!", "!", ""]


@pytest.mark.parametrize("kind", ["exact", "present"])
def test_an_old_file_is_upgraded_once(two_more_versions, kind):
    entries = read(released(kind)).entries
    events = [event for entry in entries for event in history.events_of(entry)]
    assert {each.line.params["step"] for each in events if each.type == "told"} == {"!!"}
    assert [each.state.campaign.limits for each in events if each.type == "state_loaded"] == ["!!"]


def test_a_file_that_breaks_a_step_is_refused_by_place(two_more_versions):
    document = json.loads(released("present"))
    document["story"][3] = []
    with pytest.raises(Invalid) as caught:
        read(json.dumps(document).encode())
    assert caught.value.params == {"where": "story.3"}


@pytest.mark.parametrize(
    ("row", "code"),
    [
        ('[{"v":99,"type":"told","words":[]}]', "log_newer"),
        ('[{"v":0,"type":"past_sealed"}]', "log_unreadable"),
        ('[{"v":"1","type":"past_sealed"}]', "log_unreadable"),
        ('[{"type":"told","line":{"version":1,"code":"a.b","mood":1}}]', "log_unreadable"),
        ("[7]", "log_unreadable"),
    ],
)
def test_a_move_that_cannot_be_read_whole_is_refused_in_words(tmp_path, row, code):
    with Store(locate(tmp_path)) as store:
        store.create("table", "Friday", [Entry(0, 1, row)], [], None, 1)
        with pytest.raises(Unavailable) as caught:
            history.load(store, "table")
        assert caught.value.code == f"server.{code}"
    messages = {say_refusal(words_for(language), caught.value) for language in LANGUAGES}
    assert len(messages) == len(LANGUAGES)
