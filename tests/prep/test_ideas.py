from random import Random

import pytest

from thdaw import prep
from thdaw.rules.values.refusal import Malformed
from thdaw.words import LANGUAGES

GENRES = list(prep.genres("en"))


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_genre_has_a_choice_for_every_field(language):
    assert list(prep.genres(language)) == GENRES
    assert len(set(prep.genres(language).values())) >= 6
    for genre in GENRES:
        for field in prep.FIELDS:
            texts = [idea.text for idea in prep.suggestions(language, genre, field)]
            assert len(set(texts)) == len(texts) >= 4, (genre, field)
        assert all(idea.blocks for idea in prep.suggestions(language, genre, "defence"))
        assert all(idea.good and idea.bad for idea in prep.suggestions(language, genre, "question"))


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("genre", GENRES)
def test_the_lists_most_used_last_three_evenings(genre, language):
    least = {"stake": 40, "question": 24, "character": 20, "concept": 12, "weapon": 12, "tool": 12}
    for field, count in least.items():
        assert len(prep.suggestions(language, genre, field)) >= count, field


def test_only_people_s_names_are_shared_between_languages():
    for field in set(prep.FIELDS) - {"character"}:
        english, italian = (set(prep.suggestions(language, "", field)) for language in ("en", "it"))
        assert not english & italian


def test_a_suggestion_avoids_what_is_taken_until_nothing_else_is_left():
    texts = [idea.text for idea in prep.suggestions("it", "jazz", "target")]
    taken = [text.upper() for text in texts[1:]]
    assert {prep.suggest("it", "jazz", "target", Random(n), taken).text for n in range(9)} == {
        texts[0]
    }
    assert prep.suggest("it", "jazz", "target", Random(1), texts).text in texts


@pytest.mark.parametrize("genre", [*GENRES, ""])
def test_a_random_campaign_is_whole_and_repeats_nothing(genre):
    setup = prep.random_setup("it", genre, Random(3)).campaign
    assert setup == prep.random_setup("it", genre, Random(3)).campaign
    assert setup.genre in GENRES
    assert len({target.name for target in setup.targets}) == 3
    assert len({d.name for target in setup.targets for d in target.defences}) == 7
    assert len({point.name for point in setup.weak_points}) == 10


@pytest.mark.parametrize(("genre", "field"), [("../en", "target"), ("jazz", "name")])
def test_an_unknown_genre_or_field_is_refused(genre, field):
    with pytest.raises(Malformed, match="unknown_"):
        prep.suggest("en", genre, field, Random(1))
