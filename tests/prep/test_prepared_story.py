"""A set-up's languages, dossiers and clocks."""

import tomllib
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.campaigns import EXAMPLE, faults_of, untranslated
from thdaw import prep
from thdaw.rules import Malformed
from thdaw.tables import creating
from thdaw.words import LANGUAGES, say_refusal, words_for


def read(old="", new="", language="en"):
    assert old in EXAMPLE
    return prep.read_setup(EXAMPLE.replace(old, new, 1).encode(), language)


def test_a_file_is_read_in_the_language_asked_for():
    setup = read(language="it")
    by_id = {each.id: each for each in setup.dossiers}
    (obstacle,) = by_id["yard"].obstacles
    assert setup.campaign.weak_point("2D").name == "La calamita sotto il tavolo nove"
    assert setup.first_mission.name == by_id["JD"].mission_name == "Pensione anticipata"
    assert by_id["JD"].converted == "Vi consegna le chiavi."
    assert obstacle.defence == "JD Quattro buttafuori"
    assert (obstacle.after_fold, obstacle.after_failure) == ("roof", "office")
    assert [each.text for each in obstacle.approaches] == ["Offrire gli arretrati", "", ""]
    assert [(it.name, it.mission, it.cards_a_tick) for it in setup.clocks] == [
        ("La polizia", "JD", 2)
    ]


def test_a_text_that_lacks_the_language_is_taken_in_another():
    assert read('name.en = "Last Call at the Meridian"').campaign.name == "Ultimo giro al Meridian"


@settings(max_examples=60, derandomize=True)
@given(st.text("\"'\\\n\t #=[]“ |\u2028🐺a", min_size=1, max_size=12).map(str.strip).filter(bool))
def test_any_text_is_read_back_as_it_was_written(text):
    setup = read()
    setup = replace(setup, clocks=(replace(setup.clocks[0], move=text),))
    assert prep.read_setup(prep.write_setup(setup), "it").clocks[0].move == text


def test_a_campaign_with_scenes_of_its_own_gets_no_scripted_ones():
    setup = replace(read(), campaign=replace(read().campaign, origin="meridian"))
    origin = creating.fresh("", setup, with_seats=False).state.campaign.origin
    assert prep.scenes(origin, "en") == ()


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ('"office"', '"ofice"', "dossier 1 (yard) › obstacle 1 › after_failure: no scene has"),
        ('defence = "bouncers"', 'defence = "dogs"', "obstacle 1 › defence: no Target has"),
        ('id = "office"', 'id = "Yard"', "dossier 2 (Yard) › id: another dossier"),
        ('id = "office"', 'id = "a/b"', "id: an id has"),
        ('mission = "JD"', 'mission = "JC"', "dossier 1 (yard) › mission: “JC”"),
        ('"person"', '"person"\nextraction = true', "only a scene"),
        ("difficulty = 3", "difficulty = 0", "approach 1 › difficulty: this must be a whole"),
        ("size = 4", "size = true", "clock 1 › size"),
        ("name.it", "name.xx", "name › xx: there is no such field"),
        ("Ultimo giro", "a" * 200, "name › it: the text is longer"),
        ("shown = true", 'picture = "lu.png"', "load the zip"),
        ("shown = true", 'picture = "../lu.png"', "a path or an address"),
        ("shown = true", 'picture = "https://example.org/lu.png"', "a path or an address"),
    ],
)
def test_a_wrong_reference_or_value_is_refused_with_its_place(old, new, said):
    with pytest.raises(Malformed) as refused:
        read(old, new)
    assert said in say_refusal(words_for("en"), refused.value)
    assert all(say_refusal(words_for(language), refused.value) for language in LANGUAGES)


@pytest.mark.parametrize(
    ("old", "new", "fault"),
    [
        ('next = "roof"', "", "yard › The bouncers: fold is a dead end"),
        ('after_failure = "office"', "", "office: nothing leads to it"),
        ('after_failure = "office"', 'after_failure = "yard"', "yard: play can go round"),
        ("extraction = true", "", "roof › The gap: success is a dead end"),
        ("\nmission = {", "\n# {", "JD: its mission has no name"),
    ],
)
def test_the_check_of_a_campaign_finds_a_fault(old, new, fault):
    assert not any(each.startswith(fault) for each in faults_of(read()))
    assert any(each.startswith(fault) for each in faults_of(read(old, new)))


@pytest.mark.parametrize("new", ["", ', it = "Nobody follows."'])
def test_the_check_of_a_campaign_finds_an_untranslated_text(new):
    file = tomllib.loads(EXAMPLE.replace(', it = "Nessuno vi segue."', new))
    assert list(untranslated(file)) == [
        "dossier roof › obstacle 1 › success: not in every language"
    ]
