import codecs
import json
import random

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.damage import record
from tests.support.random_play import random_campaign
from thdaw.rules import (
    SCREEN,
    RandomChance,
    Refusal,
    Seat,
    State,
    Told,
    parse_cards,
    play,
    unordered,
    view,
)
from thdaw.rules.values.cards import SUIT_OF
from thdaw.store import Store, codec, exports, history, imports, locate, strict_json
from thdaw.tables import creating
from thdaw.words import LANGUAGES, say, say_refusal, words_for

exactly = msgspec.json.encode
seeded = settings(derandomize=True, database=None, deadline=None)


def in_mid_challenge(seed, commands=60):
    turns = list(random_campaign(seed, commands))
    while not (turns[-1].after.table and turns[-1].after.past):
        turns.pop()
    return turns


def story_of(turns):
    return [event.line for turn in turns for event in turn.events if isinstance(event, Told)]


def read(data, seed=0):
    return imports.read(data, RandomChance(seed), now=1)


@pytest.fixture(scope="module")
def files(tmp_path_factory):
    turns = in_mid_challenge(1, 25)
    with Store(locate(tmp_path_factory.mktemp("exports"))) as store:
        exact = exports.exact(store, record(store, turns))
    return {"exact": exact, "present": exports.shareable(turns[-1].after, story_of(turns))}


@pytest.fixture(params=["exact", "present"])
def file(request, files):
    return files[request.param]


@pytest.mark.parametrize("seed", [1, 2])
def test_the_hosts_export_is_exact_even_in_mid_challenge(store, seed):
    turns = in_mid_challenge(seed, 150)
    exported = exports.exact(store, record(store, turns))
    copy = creating.save(store, read(exported)).id
    for from_snapshot in (True, False):
        loaded = history.load(store, copy, from_snapshot=from_snapshot)
        assert exactly(loaded.state) == exactly(turns[-1].after)
    assert exports.exact(store, copy) == exported


def test_the_gms_download_keeps_all_but_the_order_and_the_past(store):
    turns = in_mid_challenge(1)
    state, story = turns[-1].after, story_of(turns)
    assert not state.real_deck
    download = exports.shareable(state, story)
    copy = creating.save(store, read(download)).id
    loaded = history.load(store, copy, from_snapshot=False).state
    assert exactly(unordered(loaded)) == exactly(unordered(state))
    assert loaded.past == ()
    assert loaded.known_top() == state.known_top()
    assert len({state.deck, loaded.deck, read(download, seed=1).state.deck}) == 3
    assert history.story(store, copy, loaded.version + 1) == story
    assert read(exports.exact(store, copy)).state == loaded


def test_whatever_play_leads_to_can_be_downloaded_and_imported():
    for seed in range(6):
        turns = list(random_campaign(seed, 200))
        at_prompts = {turn.after.next_step: turn.after for turn in turns}
        for state in at_prompts.values():
            assert unordered(read(exports.shareable(state, state.story)).state) == unordered(state)
        assert read(exports.shareable(turns[-1].after, story_of(turns))).entries


def shuffled_keys(value, dice):
    if isinstance(value, dict):
        names = dice.sample(list(value), len(value))
        return {name: shuffled_keys(value[name], dice) for name in names}
    return [shuffled_keys(item, dice) for item in value] if isinstance(value, list) else value


RESAVED = {
    "BOM": lambda text: codecs.BOM_UTF8 + text.encode(),
    "CRLF": lambda text: text.replace("\n", "\r\n").encode(),
    "UTF-16": lambda text: text.encode("utf-16"),
    "UTF-16 without a BOM": lambda text: text.encode("utf-16-be"),
    "tabs": lambda text: json.dumps(json.loads(text), indent="\t").encode(),
    "sorted keys": lambda text: json.dumps(json.loads(text), sort_keys=True).encode(),
    "any key order": lambda text: exactly(shuffled_keys(json.loads(text), random.Random(0))),
    "3.0 for 3": lambda text: exactly(json.loads(text, parse_int=float)),
}


@pytest.mark.parametrize("how", RESAVED)
def test_a_file_that_was_saved_again_imports_the_same(file, how):
    original, again = read(file).state, read(RESAVED[how](file.decode())).state
    assert again == original
    assert list(again.characters) == list(original.characters) != sorted(original.characters)
    assert list(again.room.players) == list(original.room.players)


def refused(data):
    with pytest.raises(Refusal) as caught:
        read(data if isinstance(data, bytes) else exactly(data))
    messages = {say_refusal(words_for(language), caught.value) for language in LANGUAGES}
    assert len(messages) == len(LANGUAGES)
    return caught.value.code.removeprefix("server.")


def test_a_file_cut_anywhere_says_so(file):
    for length in random.Random(0).sample(range(1, len(file) - 2), 300):
        assert refused(file[:length]) in ("json_cut", "prep.file.cut"), file[:length][-30:]


@pytest.mark.parametrize(
    ("data", "code"),
    [
        (b" \n", "file.empty"),
        (b"[1, 2]", "file.foreign"),
        (b'```json\n{\n "format": "thdaw-campaign"}\n```', "file.wrapped"),
        (b'{"name": "package", "version": 1}', "file.foreign"),
        (b"<html></html>", "file.foreign"),
        (b"SQLite format 3\0", "file.backup"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "prep.file.not_text"),
        (b'{"format": "thdaw-campaign", "version": 99, "anything": 1}', "file.newer"),
        (b'{"format": "thdaw-campaign", "version": true}', "field_wrong"),
        (b'{"format": "thdaw-campaign", "version": 1}', "field_missing"),
    ],
)
def test_another_kind_of_file_is_named(data, code):
    assert refused(data) == code


def first_character(file):
    return file["state"]["characters"][0][1]


@pytest.mark.parametrize(
    ("kind", "spoil", "code"),
    [
        ("present", lambda f: f["state"]["lost"].append(f["state"]["deck"][0]), "file.card_twice"),
        ("present", lambda f: f["state"]["deck"].pop(), "file.card_missing"),
        ("present", lambda f: f["state"]["deck"].append("11H"), "file.unknown_card"),
        ("present", lambda f: f["state"].update(challenge=None), "file.contradiction"),
        ("present", lambda f: f["state"]["room"].update(gm="nobody"), "file.contradiction"),
        ("present", lambda f: f["state"].update(decks=[]), "field_unknown"),
        ("present", lambda f: f["state"]["settings"].update(hands="shut"), "field_choice"),
        ("present", lambda f: first_character(f).update(abilities=["fly"]), "file.contradiction"),
        ("present", lambda f: first_character(f).update(name="\x1b[2J"), "text_unprintable"),
        ("present", lambda f: first_character(f).update(name="x" * 121), "text_too_long"),
        ("present", lambda f: f["story"][0].update(code="story.nothing"), "file.unknown_line"),
        ("present", lambda f: f["story"][0].update(code="/tmp/x.y"), "file.unknown_line"),
        ("present", lambda f: f["story"].reverse(), "file.out_of_order"),
        ("present", lambda f: f.update(name="Another"), "file.name_differs"),
        ("present", lambda f: f.update(log=[]), "field_unknown"),
        ("exact", lambda f: f["log"].pop(), "file.version_differs"),
        ("exact", lambda f: f["log"].pop(3), "file.out_of_order"),
        ("exact", lambda f: f["log"].pop(0), "file.out_of_order"),
        ("exact", lambda f: f["log"].clear(), "file.out_of_order"),
        ("exact", lambda f: f["log"][1]["events"].append({"type": "x"}), "file.unknown_event"),
    ],
)
def test_a_contradictory_file_is_refused_with_the_cause(files, kind, spoil, code):
    document = json.loads(files[kind])
    spoil(document)
    assert refused(document) == code


def places(value, path=()):
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield (*path, key)
            yield from places(value[key], (*path, key))


ODD_VALUES = st.sampled_from(
    [None, True, 0, -1, 2, 10**12, 0.5, "", "JC", "KD", "gm", "turn", "\0", "{0}", [], {}, ["2C"]]
)


def mutated(file, data):
    document = json.loads(file)
    *path, key = data.draw(st.randoms(use_true_random=True)).choice(list(places(document)))
    holder = document
    for step in path:
        holder = holder[step]
    if data.draw(st.integers(0, 3)):
        holder[key] = data.draw(ODD_VALUES)
    else:
        del holder[key]
    return exactly(document)


@settings(seeded, max_examples=120)
@given(st.sampled_from(["exact", "present", "present"]), st.data())
def test_a_mangled_file_is_refused_in_words_or_else_can_be_played(files, kind, data):
    try:
        state = read(mutated(files[kind], data)).state
    except Refusal as refusal:
        assert say_refusal(words_for("it"), refusal)
        return
    assert codec.load_state(codec.dump_state(state)) == state
    for seat in (SCREEN, *map(Seat, state.room.players)):
        seen = view(state, seat)
        assert all(say(words_for("it"), line) for line in seen.story)
        for option in seen.options:
            assert isinstance(play(state, seat, option.command, RandomChance(0))[0], State)


@settings(seeded, max_examples=200)
@given(st.binary(max_size=40) | st.text('{}[]":,\\ud80 1e-', max_size=30).map(str.encode))
def test_noise_is_refused_in_words(noise):
    assert refused(noise)
    assert refused(b'{"format": "thdaw-campaign", "version": 1, "kind": ' + noise)


@settings(seeded, max_examples=400)
@given(st.text(max_size=12) | st.text("AaJqKT10279 ,;\nHcSd♠♥\ufe0f٣²ſ", max_size=12))
def test_any_text_is_distinct_cards_or_a_refusal_in_words(text):
    try:
        cards = parse_cards(text)
    except Refusal as refusal:
        assert all(say_refusal(words_for(language), refusal) for language in LANGUAGES)
        return
    assert len(set(cards) & SUIT_OF.keys()) == len(cards)
    assert parse_cards(" ".join(cards)) == cards


@pytest.mark.parametrize("kind", ["exact", "present"])
def test_an_export_of_any_length_is_sparse_enough_even_with_its_spaces_taken_out(files, kind):
    tight = exactly(json.loads(files[kind])).decode()
    times = 3_000_000 // len(tight)
    assert len(strict_json.parse(f"[{','.join([tight] * times)}]")) == times
