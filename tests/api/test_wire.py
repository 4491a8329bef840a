"""Views as JSON, over random play: true to the engine's, to their description, and to no more."""

import json
from dataclasses import dataclass, fields, is_dataclass, replace
from types import SimpleNamespace

import jsonschema_rs
import msgspec
import pytest
from fastapi import FastAPI

from tests.support.play import jack, king, queen, stacked
from tests.support.random_play import SEATS, random_campaign
from thdaw.odds import advise
from thdaw.rules import CLUBS, GM, SCREEN, view
from thdaw.rules.seat.view_builder import ViewBuilder
from thdaw.web import api
from thdaw.web.api.views import ViewWriter
from thdaw.words import LANGUAGES, names_in, say, words_for

WORDED = {"options", "forms", "question", "chores", "deck_warnings", "story", "online"}
ENGLISH = words_for("en")


def table():
    return SimpleNamespace(memo={}, online=frozenset({GM}))


def fresh(seen, words=ENGLISH):
    return json.loads(ViewWriter(table(), words).whole(seen))


@pytest.fixture(scope="module")
def campaigns():
    return [[turn.after for turn in random_campaign(seed, 150)] for seed in range(8)]


@pytest.fixture(scope="module")
def views(campaigns):
    """Each seat's, at each kind of prompt of each campaign and now and then between."""
    states = []
    for campaign in campaigns:
        states += [*{state.next_step: state for state in campaign}.values(), *campaign[::25]]
    return [view(state, seat) for state in states for seat in (SCREEN, *SEATS)]


@pytest.fixture(scope="module")
def described():
    app = FastAPI()
    api.install(app)
    components = app.openapi()["components"]
    for schema in components["schemas"].values():
        # Clients are not told this, since a later release may add fields.
        if "properties" in schema:
            schema.setdefault("additionalProperties", False)
    return jsonschema_rs.validator_for(
        {"$ref": "#/components/schemas/View", "components": components}
    )


def test_real_views_keep_to_their_description(views, described):
    filled, commands = set(), set()
    for seen in views:
        sent = fresh(seen)
        described.validate(sent)
        filled |= {name for name, value in sent.items() if value}
        commands |= {option["command"]["type"] for option in sent["options"] + sent["forms"]}
    assert {"challenge", "suspended", "recent", "omen", "odds", "undo", "forms", "chores"} <= filled
    assert {"draw", "cheat", "fold", "answer", "use_ability", "offer_help"} <= commands


def test_the_description_knows_who_can_be_waited_for_and_what_a_command_is(views, described):
    sent = fresh(next(seen for seen in views if seen.options))
    assert not described.is_valid(sent | {"waiting": ["2C"]})
    for command in ({"type": "dance"}, {"type": "cheat"}, {"type": "draw", "card": "11H"}):
        assert not described.is_valid(
            sent | {"options": [sent["options"][0] | {"command": command}]}
        )


def within(sent, value):
    """Whether all that was sent is in the engine's value."""
    if is_dataclass(value):
        return all(within(each, getattr(value, name)) for name, each in sent.items())
    if isinstance(value, dict):
        return list(sent) == list(value) and all(map(within, sent.values(), value.values()))
    if isinstance(value, tuple):
        same_length = len(sent) == len(value) or hasattr(value, "_fields")
        return same_length and all(map(within, sent, value))
    return sent == value


def test_a_view_says_what_the_engine_does(views):
    for seen in views[::5]:
        sent, names = fresh(seen), names_in(seen)
        assert within(sent.pop("odds"), advise(seen))
        assert within({name: sent[name] for name in sent.keys() - WORDED}, seen)
        assert sent["question"] == (seen.question and say(ENGLISH, seen.question, names))
        assert [line["text"] for line in sent["story"]] == [
            say(ENGLISH, line, names) for line in seen.story[-5:]
        ]
        assert [(each["label"], each["command"]) for each in sent["options"]] == [
            (say(ENGLISH, each.label, names), each.command.as_json()) for each in seen.options
        ]


def grown(value, kinds):
    """The value as it would be if every class in it had one more field."""
    if is_dataclass(value) and not hasattr(value, "as_json"):
        kind = type(value)
        if kind not in kinds:
            more = {"__annotations__": {"for_pages": str}, "for_pages": "LEAK"}
            kinds[kind] = dataclass(frozen=True)(type(kind.__name__, (kind,), more))
        inner = {each.name: grown(getattr(value, each.name), kinds) for each in fields(value)}
        return kinds[kind](**inner)
    if isinstance(value, dict):
        return {name: grown(each, kinds) for name, each in value.items()}
    return tuple(grown(each, kinds) for each in value) if type(value) is tuple else value


def test_a_field_that_the_engine_gains_does_not_go_out(views):
    kinds = {}
    for seen in views[::20]:
        larger = grown(seen, kinds)
        assert b"LEAK" in msgspec.json.encode(larger)
        assert fresh(larger) == fresh(seen)
    assert len(kinds) > 18


def with_renaming(states):
    """Now and then a move that changes only the names, which every worded field may hold."""
    for move, state in enumerate(states):
        yield state
        if move % 9 == 8:
            crew = {face: replace(each, name=face * 2) for face, each in state.characters.items()}
            yield replace(state, characters=crew)


def test_clients_that_share_work_each_get_their_own_view(campaigns):
    secret = next(each for each in campaigns if each[60].hands_are_secret)
    real = next(each for each in campaigns if each[60].real_deck)
    for campaign in (secret, real):
        shared, build = table(), ViewBuilder().view
        clients = [
            (seat, words, ViewWriter(shared, words), ViewWriter(shared, words), {})
            for seat in (SCREEN, *SEATS)
            for words in map(words_for, LANGUAGES)
        ]
        for move, state in enumerate(with_renaming(campaign[20:90])):
            for number, (seat, words, whole, changes, known) in enumerate(clients):
                if (move + number) % 5 == 0:
                    continue  # A slow client skips a move.
                seen = build(state, seat)
                changed = json.loads(changes.changes(seen))
                assert not [name for name in changed if known.get(name, ()) == changed[name]]
                known |= changed
                assert known == json.loads(whole.whole(seen)) == fresh(seen, words)


def test_clients_share_their_odds_only_if_they_know_the_same_of_the_cards():
    crew = jack("JC"), queen("QH", knows="foresight"), king("KS", hand="2C")
    played = stacked("4H AC", *crew, hands="secret").challenge("JC", CLUBS, 1).draw()
    played.use("foresight")
    shared, wins = table(), []
    for seat in "JC", "QH", GM, "KS":
        odds = json.loads(ViewWriter(shared, ENGLISH).whole(played.view(seat)))["odds"]
        wins.append(odds["draw"]["win"]["value"])
    assert wins[3] < wins[0] == wins[2] < wins[1] == 1
