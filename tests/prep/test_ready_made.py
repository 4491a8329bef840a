"""Every ready-made campaign, in each language, is whole."""

import tomllib
from collections import Counter
from dataclasses import replace

import pytest

from tests.support.campaigns import faults_of, untranslated
from thdaw import prep
from thdaw.prep.campaigns import CAMPAIGNS
from thdaw.tables import creating
from thdaw.words import LANGUAGES


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("id", prep.READY_MADE)
def test_every_branch_of_every_mission_reaches_its_extraction(id, language):
    assert list(faults_of(prep.ready_made(id, language, whole=True))) == []


@pytest.mark.parametrize("id", [*prep.READY_MADE, "demo"])
def test_every_text_is_in_every_language(id):
    file = tomllib.loads((CAMPAIGNS / f"{id}.toml").read_text(encoding="utf-8"))
    assert list(untranslated(file)) == []


@pytest.mark.parametrize("id", prep.READY_MADE)
def test_it_is_laid_out_with_all_that_it_holds(id):
    setup = prep.ready_made(id, "it", whole=True)
    table = creating.fresh("", setup, with_seats=False)
    assert len(table.state.characters) == len(setup.characters)
    assert not table.state.waiting
    kinds = Counter(row["item"].partition(" ")[0] for row in table.content["thdaw_writing"])
    assert (kinds["dossier"], kinds["clock"], kinds["picture"], kinds["translation"]) == (
        *map(len, (setup.dossiers, setup.clocks, setup.pictures)),
        len(LANGUAGES) - 1,
    )


@pytest.mark.parametrize("id", prep.READY_MADE)
def test_it_is_the_same_once_written_and_read_again(id):
    setup = prep.ready_made(id, "it", whole=True)
    again = prep.read_setup(prep.write_setup(setup), "it")
    assert again == replace(setup, campaign=replace(setup.campaign, origin=""))


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_demo_has_its_script_and_no_dossiers(language):
    table = creating.fresh("", prep.demo(language), with_seats=True)
    assert prep.demo(language).dossiers == ()
    assert len(prep.scenes(table.state.campaign.origin, language)) == 5
    assert {face: each.abilities[-1] for face, each in table.state.characters.items()} == {
        "JC": "teamwork",
        "QH": "not-today",
        "KS": "consolation-prize",
    }
