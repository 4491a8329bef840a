"""The GM's notes read alike in every ready-made campaign, and say when to show each handout."""

import re
from itertools import combinations

import pytest

from thdaw import prep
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
