"""A program written against a release keeps working: anything may be added, and nothing taken."""

import json

import pytest

from tests.fixtures import interface
from tests.support.shapes import facts
from thdaw.store import stored_form, upgrades
from thdaw.web.api import wire

RELEASES = sorted(interface.HERE.glob("interface-*.json"))
POSITIONAL = ("POSITIONAL_ONLY", "POSITIONAL_OR_KEYWORD")


@pytest.fixture(scope="module", params=RELEASES, ids=lambda file: file.stem)
def released(request):
    return json.loads(request.param.read_text(encoding="utf-8"))


def calls_still_work(then, now):
    by_name = {name: (index, kind, default) for index, (name, kind, default) in enumerate(now)}
    for index, (name, kind, default) in enumerate(then):
        new_index, new_kind, new_default = by_name.pop(name, (None, None, None))
        if (
            (new_kind != kind and new_kind != "POSITIONAL_OR_KEYWORD")
            or (kind in POSITIONAL and new_index != index)
            or default not in (None, new_default)
        ):
            return False
    return all(default or kind.startswith("VAR_") for _, kind, default in by_name.values())


def same_type(then, now):
    """A choice between texts may gain one. Anything else would surprise whoever reads the value."""
    return set(then) <= set(now) and all(each[0] == "'" for each in set(now) - set(then))


def no_lower(then, now):
    return now is None or (then is not None and now >= then)


#: For each thing that is said of an entry, whether today's value keeps the release's promise.
KEPT = {
    "is": lambda then, now: now == then,
    "default": lambda then, now: now == then,
    "has": lambda then, now: set(then or ()) <= set(now or ()),
    "needs": lambda then, now: set(now or ()) <= set(then or ()),
    "minimum": lambda then, now: now is None or (then is not None and now <= then),
    "maximum": no_lower,
    "maxLength": no_lower,
    "parameters": lambda then, now: then is None or calls_still_work(then, now or []),
    "takes": lambda then, now: all(
        set(kinds) <= set((now or {}).get(name, kinds)) for name, kinds in (then or {}).items()
    ),
    "type": lambda then, now: then is None or now is None or same_type(then, now),
}


def broken(then, now):
    found = [f"{name} is gone" for name in then if name not in now]
    for name in then.keys() & now.keys():
        for key in then[name].keys() | now[name].keys():
            was, today = then[name].get(key), now[name].get(key)
            if not KEPT[key](was, today):
                found.append(f"{name}: {key} was {was}, and is now {today}")
    return sorted(found)


def test_the_first_release_is_described():
    assert interface.HERE / "interface-0.1.0.json" in RELEASES


def test_the_python_names_keep_their_signatures_and_fields(released):
    assert broken(released["python"], interface.python()) == []


def test_what_the_manual_named_still_imports(released):
    assert [name for name in released["manual"] if not interface.imports(name)] == []


def test_the_command_line_keeps_its_commands_and_flags(released):
    assert broken(released["command_line"], interface.command_line()) == []


def test_the_api_takes_and_gives_all_that_it_did(released, http):
    assert broken(released["api"], interface.api(http.get("/openapi.json").json())) == []


def test_the_other_routes_answer_as_they_did(released, demo):
    routes = released["routes"]
    assert {request: interface.answer_to(request, demo) for request in routes} == routes


def test_the_view_has_all_that_it_had(released):
    def kinds(statements):
        return {"text" if each[0] == "'" else each for each in statements} - {"required"}

    then, now = released["view"], interface.by_place(facts(wire.View))
    assert [place for place in then if kinds(then[place]) != kinds(now.get(place, ()))] == []


@pytest.mark.parametrize("part", ["events", "writing"])
def test_the_stored_form_only_grows_until_it_has_a_new_version(released, part):
    if part == "events" and upgrades.STEPS:
        pytest.skip("The steps answer for what differs, and tests/store opens the old files.")
    then = released.get(part, {})
    now = interface.events(stored_form.EVENTS) if part == "events" else interface.writing()
    narrowed = [place for place in then if set(then[place]) - {"required", *now.get(place, ())}]
    assert narrowed == [], "What was stored no longer fits: see the top of store/stored_form.py."
    newly_needed = [
        place
        for place in now
        if "required" in now[place]
        and "required" not in then.get(place, ())
        and place.rpartition(".")[0] in then
    ]
    assert newly_needed == [], "Old events lack these, so they need a default."


def parameters(function):
    return {"f": {"parameters": interface.parameters(function)}}


@pytest.mark.parametrize(
    ("now", "works"),
    [
        (lambda a, b=1, c=2, *, d=3, e=4: None, True),
        (lambda a=0, b=1, d=3: None, True),
        (lambda a, *, d=3: None, False),
        (lambda a, c=2, b=1, *, d=3: None, False),
        (lambda first, b=1, *, d=3: None, False),
        (lambda a, b, *, d=3: None, False),
        (lambda a, b=2, *, d=3: None, False),
        (lambda a, *, b=1, d=3: None, False),
        (lambda a, /, b=1, *, d=3: None, False),
        (lambda a, b=1, *, d=3, e: None, False),
    ],
)
def test_a_signature_may_grow_and_nothing_else(now, works):
    assert (not broken(parameters(lambda a, b=1, *, d=3: None), parameters(now))) == works
