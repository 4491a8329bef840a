"""The campaigns can be reworded, but not so that the first release's Italian names are lost."""

import re

import pytest

from thdaw import prep
from thdaw.prep import former_names
from thdaw.prep.campaigns import script_among
from thdaw.prep.setup_files.languages import texts_in

#: As release 0.1.0 gave them: the Targets and the characters, and the other names in its texts.
RELEASED = {
    "meridian": (
        "Capitan Rusca, Odette Lacroix, Cornelio Aurum, Bruno Valle, Viviana Marchi, Silvio Okoye",
        ["Porto Sorbo"],
    ),
    "winter": (
        "Ser Brina, Madre Lunaria, Everardo il Custode, Marta Incudine, Stoppino, Il vecchio Cardo",
        ["Val d’Agrifoglio"],
    ),
    "landfall": (
        "Prevosto Hale, Dottor Senn, Capitana Adair, Anselmo Drago, Nur Castellani, Pip Quaranta",
        ["Perseveranza"],
    ),
}


def texts(setup, scenes):
    scripted = [text for each in scenes for text in (each.story, each.stake)]
    return [*(text for _, text in texts_in(setup)), *scripted]


@pytest.mark.parametrize("id", prep.READY_MADE)
def test_a_program_written_for_the_first_release_gets_the_names_that_it_did(id):
    setup, (people, places) = prep.ready_made(id, "it"), RELEASED[id]
    assert ", ".join(each.name for each in (*setup.campaign.targets, *setup.characters)) == people
    assert [each for each in places if each not in setup.campaign.setting] == []
    story = " ".join(each.story for each in prep.scenes(id, "it"))
    for each in setup.characters:
        assert any(word in story for word in each.name.split() if len(word) > 2), each.name


@pytest.mark.parametrize("id", prep.READY_MADE)
def test_each_former_name_still_has_a_name_to_stand_for(id):
    today = prep.demo("it") if id == prep.DEMO else prep.ready_made(id, "it", whole=True)
    every = texts(today, script_among((), id, "it").scenes)
    patterns = [now for now, _ in former_names.every(id)]
    assert [it for it in patterns if not any(re.search(rf"\b{it}\b", text) for text in every)] == []


@pytest.mark.parametrize("id", prep.READY_MADE)
def test_no_name_of_today_is_left_in_any_spelling(id):
    text = "\n".join(texts(prep.ready_made(id, "it"), prep.scenes(id, "it")))
    words = {word for now, _ in former_names.every(id) for word in now.split() if word.isalpha()}
    found = re.findall(r"\b[A-Z]\w+", text)
    assert {each.title() for each in found} & words - {"Il"} == set()
