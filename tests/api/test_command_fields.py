"""The engine, forms, JSON and `/openapi.json` agree on what each field of a command may hold."""

from dataclasses import dataclass

import jsonschema_rs
import pytest
from fastapi import FastAPI
from starlette.datastructures import FormData

from thdaw.rules import COMMANDS, AssignCharacter, EditCharacter, Refusal
from thdaw.rules.engine.fields import Among, Between, Length, fields_of, validate
from thdaw.web import api
from thdaw.web.api.requests import envelope
from thdaw.web.pages.forms import command_of

SENT = {name: kind for name, kind in COMMANDS.items() if kind.role != "host"}


@pytest.fixture(scope="module")
def schemas():
    app = FastAPI()
    api.install(app)
    return app.openapi()["components"]["schemas"]


def edges(field):
    """Values that just fit, and values that just do not."""
    match field.limit:
        case Length(most):
            good, bad = ["x" * most], ["x" * (most + 1)]
        case Between(least, most):
            good, bad = [least, most], [least - 1, most + 1, "many"]
        case Among(cards):
            good, bad = [cards[0], cards[-1]], ["11H"]
        case None if field.choices:
            good, bad = list(field.choices), ["neither"]
        case None:
            good, bad = {bool: ([True, False], []), int: ([7], ["many"])}[field.kind]
    return ([[each] for each in values] if field.many else values for values in (good, bad))


def as_form(sent):
    return FormData(
        [
            (name, str(int(item)) if isinstance(item, bool) else str(item))
            for name, value in sent.items()
            for item in (value if isinstance(value, list) else [value])
        ]
    )


def accepted(read):
    try:
        validate(command := read())
    except Refusal:
        return None
    return command


@pytest.mark.parametrize("name", SENT)
def test_every_way_in_takes_and_refuses_the_same_values(name, schemas):
    fields = fields_of(SENT[name])
    described = jsonschema_rs.validator_for(schemas[SENT[name].__name__])
    least = {"type": name} | {each.name: next(edges(each))[0] for each in fields if each.required}

    def agree(sent, fits):
        by_json = accepted(lambda: envelope({"id": "1", "command": dict(sent)}).command)
        assert (by_json is not None, described.is_valid(sent)) == (fits, fits), sent
        assert accepted(lambda: command_of(as_form(sent))) == by_json, sent

    agree(least, True)
    for field in fields:
        for values, fits in zip(edges(field), (True, False), strict=True):
            for value in values:
                agree(least | {field.name: value}, fits)
        agree({key: value for key, value in least.items() if key != field.name}, not field.required)
        assert described.is_valid(least | {field.name: None}) == field.nullable


def test_a_blank_in_a_form_clears_a_text_but_names_no_seat():
    blank = {"character": "JC", "concept": "", "seat": ""}
    assert command_of(as_form(blank | {"type": "edit_character"})) == EditCharacter(
        "JC", concept=""
    )
    assert command_of(as_form(blank | {"type": "assign_character"})) == AssignCharacter("JC", None)


def test_a_field_that_no_form_could_fill_is_named():
    @dataclass
    class Odd:
        scores: dict[str, int]

    with pytest.raises(TypeError, match="'scores'"):
        fields_of(Odd)
