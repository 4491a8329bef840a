"""The GM's notes read alike in every ready-made campaign, and say when to show each handout."""

import re
from collections import Counter
from itertools import combinations

import pytest

from thdaw import prep
from thdaw.rules.moves.defences import standing_defences
from thdaw.rules.values.cards import TARGET_CARDS, WEAK_POINT_CARDS
from thdaw.story.items import OUTCOMES
from thdaw.words import LANGUAGES

LABELS = {
    "en": {"Who", "Secret", "Run it", "The finish", "Afterwards"},
    "it": {"Chi c’è", "Segreto", "Regia", "Al dunque", "Dopo"},
}


def dossiers(id, language, kind):
    return [it for it in prep.ready_made(id, language, whole=True).dossiers if it.kind == kind]


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("id", prep.READY_MADE)
def test_a_scenes_note_uses_the_common_labels_once_each(id, language):
    for scene in dossiers(id, language, "scene"):
        labels = re.findall(r"\*\*(.+?):\*\*", scene.secret)
        assert sorted(labels) == sorted(LABELS[language].intersection(labels)), scene.id


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("id", prep.READY_MADE)
def test_a_scene_names_each_handout_that_is_still_to_be_shown(id, language):
    scenes = dossiers(id, language, "scene")
    texts = [it.secret for it in scenes]
    texts += [getattr(it, end) for scene in scenes for it in scene.obstacles for end in OUTCOMES]
    hidden = [it.name for it in dossiers(id, language, "handout") if not it.shown]
    assert hidden
    assert [name for name in hidden if not any(name in text for text in texts)] == []


def first_names(id):
    people = (*prep.ready_made(id, "en", whole=True).characters, *dossiers(id, "en", "person"))
    return {it.name.split()[0] for it in people} - {"The", "Mr", "Sergeant"}


@pytest.mark.parametrize(("one", "other"), list(combinations(prep.READY_MADE, 2)))
def test_no_two_campaigns_share_a_first_name(one, other):
    assert first_names(one) & first_names(other) == set()


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("id", prep.READY_MADE)
def test_every_scene_says_who_is_there_and_has_a_secret(id, language):
    labels = {"en": ("Who", "Secret"), "it": ("Chi c’è", "Segreto")}[language]
    for scene in dossiers(id, language, "scene"):
        assert all(f"**{it}:**" in scene.secret for it in labels), scene.id


@pytest.mark.parametrize("id", prep.READY_MADE)
def test_a_campaign_is_complete(id):
    setup = prep.ready_made(id, "en", whole=True)
    scenes, by_id = dossiers(id, "en", "scene"), {it.id: it for it in setup.dossiers}
    aims = Counter(it.mission for it in scenes if not it.extraction)
    assert set(TARGET_CARDS) <= set(aims) == {it.mission for it in scenes if it.extraction}
    assert len(aims) >= 6 and min(aims.values()) >= 4
    assert all("**Hook:**" in by_id[it].secret for it in WEAK_POINT_CARDS if it not in aims)
    obstacles = [it for scene in scenes for it in scene.obstacles]
    assert all(len({way.suit for way in it.approaches if way.text}) > 1 for it in obstacles)
    assert set(standing_defences(setup.campaign)) <= {it.defence for it in obstacles}
    assert len(dossiers(id, "en", "person")) >= 8 and len(setup.characters) == 5
    assert all(it.picture for it in (*dossiers(id, "en", "place"), *map(by_id.get, TARGET_CARDS)))
