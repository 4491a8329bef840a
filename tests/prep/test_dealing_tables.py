"""The tables that missions and complications are dealt from."""

import re
import tomllib
from collections import defaultdict
from random import Random

import pytest

from tests.support.dealing import deal, pieces, random_table
from thdaw import prep
from thdaw.prep.dealing import tables as dealing_tables
from thdaw.prep.dealing.complications import complication, draw_complication, heading_of
from thdaw.prep.dealing.wording import NAMED, QUOTED
from thdaw.prep.setup_files.languages import texts_in
from thdaw.rules import SUITS, Campaign, Outcome
from thdaw.rules.engine.fields import validate
from thdaw.story.items import DIAMONDS
from thdaw.story.prepared_texts import is_a_title
from thdaw.story.table_talk import apart
from thdaw.words import LANGUAGES, LOCALES

GENRES = list(prep.genres("en"))
EVENINGS, MISSIONS_AN_EVENING, COMPLICATIONS_AN_EVENING = 3, 3, 30
#: A phone's button cuts an approach that has more characters.
LONGEST_APPROACH = 40
#: Roughly as they come in play.
OUTCOMES = (
    *(Outcome.CRITICAL_SUCCESS, Outcome.SUCCESS, Outcome.SUCCESS),
    *(Outcome.FOLDED, Outcome.FAILURE, Outcome.FAILURE),
)


def leaves(value, place=()):
    if isinstance(value, dict | list):
        for key, each in value.items() if isinstance(value, dict) else enumerate(value):
            yield from leaves(each, (*place, key))
    else:
        yield place, value


def file(language, name):
    path = LOCALES / language / "tables" / "missions" / f"{name}.toml"
    return dict(leaves(tomllib.loads(path.read_text(encoding="utf-8"))))


@pytest.mark.parametrize("name", [*GENRES, "common"])
@pytest.mark.parametrize("language", [each for each in LANGUAGES if each != "en"])
def test_a_language_has_every_entry_with_the_same_figures_and_names(language, name):
    english, other = file("en", name), file(language, name)
    assert english.keys() == other.keys()
    for place, text in english.items():
        if isinstance(text, int):
            assert other[place] == text, place
            continue
        names = [set(re.findall(r"\{(\w*)\}", each)) for each in (text, other[place])]
        assert names[0] == names[1] <= {*NAMED, *QUOTED}, place
        assert text != other[place] or place[-1] == "person" or place[0] == "faces", place
        assert not names[0] or {"name", *SUITS}.isdisjoint(place), place
        # The prize is one of ours, so it cannot make a stake too long.
        assert place[-1] != "stake" or names[0] <= {"prize"}, place


@pytest.mark.parametrize("name", [*GENRES, "common"])
@pytest.mark.parametrize("language", LANGUAGES)
def test_every_approach_fits_on_a_phone_s_button(language, name):
    found = file(language, name).items()
    texts = [text for place, text in found if place[-1] == "text" and place[-2] in SUITS]
    assert texts
    assert [each for each in texts if len(each) > LONGEST_APPROACH] == []


@pytest.mark.parametrize("name", [*GENRES, "common"])
@pytest.mark.parametrize("language", LANGUAGES)
def test_a_name_that_may_be_a_sentence_follows_a_colon_or_is_quoted(language, name):
    for place, text in file(language, name).items():
        rest = re.sub(r": \{(defence|point)\}\.|[“«]\{(defence|point)\}[”»]", "", str(text))
        assert "{defence}" not in rest, place
        assert "{point}" not in rest, place


@pytest.mark.parametrize("name", [*GENRES, "common"])
@pytest.mark.parametrize("language", LANGUAGES)
def test_the_house_is_only_where_it_can_be_given_its_name(language, name):
    house = re.compile(r"[Tt]he House|Banco")
    for place, text in file(language, name).items():
        if not {"name", "where", "heart", "title", "prize", *SUITS}.isdisjoint(place[2:3]):
            assert place[0] == "complication" or not house.search(str(text)), place


@pytest.mark.parametrize("genre", GENRES)
@pytest.mark.parametrize("language", [each for each in LANGUAGES if each != "en"])
def test_people_and_targets_have_one_name_in_every_language_but_for_a_title(language, genre):
    def names(language):
        parts = (dealing_tables.entries(language, genre, it) for it in ("contact", "site"))
        people = [each["person"] for part in parts for each in part.values()]
        targets = [each.text.split(" (")[0] for each in prep.suggestions(language, genre, "target")]
        return [set(re.findall(r"\w+", each)) for each in (*people, *targets)]

    unlike = [
        one for one, other in zip(names("en"), names(language), strict=True) if not one & other
    ]
    assert all(each & {"Four", "Nine"} for each in unlike), "only a number is translated"


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_hook_has_a_prize_every_prize_scene_names_it_and_every_setting_has_a_house(language):
    for genre in GENRES:
        hooks, general, scenes = (
            dealing_tables.entries(language, genre, it) for it in ("hook", "any_hook", "prize")
        )
        assert all(each["prize"] for each in (hooks | general).values())
        assert all("{prize}" in each["text"] for each in scenes.values())
        for setting in prep.suggestions(language, genre, "setting"):
            assert dealing_tables.house(language, Campaign(setting=setting.text))


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_suggested_defence_and_weak_point_has_words_of_its_own(language):
    for field, table in ("defence", "defence"), ("weak_point", "hook"):
        names = [each.text for each in prep.suggestions(language, "", field)]
        assert len({dealing_tables.written_for(table, each) for each in names} - {""}) == len(names)


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("id", prep.READY_MADE)
def test_every_ready_made_weak_point_has_a_briefing_of_its_own(id, language):
    names = [each.name for each in prep.ready_made(id, language, whole=True).campaign.weak_points]
    assert len({dealing_tables.written_for("hook", each) for each in names} - {""}) == len(names)


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("genre", GENRES)
def test_three_evenings_repeat_no_part_of_a_mission(genre, language):
    table, aims = random_table(language, genre), DIAMONDS[: EVENINGS * MISSIONS_AN_EVENING]
    for card in aims:
        deal(table, card, language)
    dealt = [each for card in aims for each in pieces(table, card)]
    texts = [getattr(each, "text", "") or each.move for each in dealt]
    scenes = [each for each in dealt if getattr(each, "obstacles", ())]
    paragraphs = [it for each in scenes for it in each.text.split("\n\n")]
    for alike in texts, paragraphs, [table.writing.dossiers[card].mission_name for card in aims]:
        assert len(set(alike)) == len(alike)
    assert "{" not in "".join(texts)
    for scene in scenes:
        for each in (scene, *scene.obstacles, *scene.obstacles[0].approaches):
            validate(each)


@pytest.mark.parametrize("genre", [*GENRES, "Mice in space"])
def test_three_evenings_repeat_no_complication_and_nearly_all_fit(genre):
    rng, used, fitting = Random(genre), {}, 0
    for number in range(EVENINGS * COMPLICATIONS_AN_EVENING):
        suit, outcome = rng.choice(SUITS), rng.choice(OUTCOMES)
        id = draw_complication("en", genre, suit, outcome, used, rng)
        used[id] = number
        fitting += f"-{suit}-{heading_of(outcome)}-" in id
    for language in LANGUAGES:
        texts = {complication(language, each) for each in used} - {""}
        assert len(texts) == EVENINGS * COMPLICATIONS_AN_EVENING
    assert fitting >= 85


def test_when_all_are_used_the_one_longest_ago_returns():
    rng, used, ids = Random(1), {}, []
    for number in range(100):
        ids.append(draw_complication("en", "jazz", SUITS[0], Outcome.FAILURE, used, rng))
        used[ids[-1]] = number
    assert len(used) > 50
    assert ids[len(used)] == ids[0]


@pytest.mark.parametrize("name", [*GENRES, "common"])
@pytest.mark.parametrize("language", LANGUAGES)
def test_what_is_read_out_is_all_story_and_has_no_blank_showing(language, name):
    for place, text in file(language, name).items():
        if isinstance(text, str) and {"secret", "wants", "name", "about"}.isdisjoint(place):
            assert not apart(text)[1], place
            assert not re.search("that (very )?place|quel posto", text), place
            # A clock can fill before the site, where its keeper is introduced.
            assert place[0] != "clock" or "{keeper}" not in text, place


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("genre", GENRES)
def test_people_are_introduced_in_the_first_scene_that_names_them(genre, language):
    table = random_table(language, genre)
    for card in DIAMONDS[:8]:
        scenes = deal(table, card, language)
        people = [each for each in pieces(table, card) if getattr(each, "kind", "") == "person"]
        assert len(people) == 2
        for person in people:
            name = person.name.casefold()
            first = next(it.text for it in scenes if name in it.text.casefold())
            # Inside a sentence, where its article may have joined a preposition.
            assert re.split("[ ’]", person.text, maxsplit=1)[1] in first
            assert person.text not in first


@pytest.mark.parametrize("name", [*GENRES, "common"])
def test_a_complication_brings_in_whoever_it_speaks_of(name):
    """A deed in hearts may have had nobody to talk to."""
    opens_on_nobody = re.compile(r"(One of them|They|Their|The one person who doubted)\b")
    texts = [it for place, it in file("en", name).items() if place[0] == "complication"]
    assert texts
    assert [each for each in texts if opens_on_nobody.match(each)] == []


@pytest.mark.parametrize("language", LANGUAGES)
def test_no_genre_calls_the_house_by_one_settings_name_for_it(language):
    texts = [it for place, it in file(language, "frontier").items() if place[0] != "house"]
    assert [each for each in texts if re.search("Company|Compagnia", str(each))] == []


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_suggested_setting_that_the_gm_has_added_to_keeps_its_house(language):
    for setting in prep.suggestions(language, "", "setting"):
        settings = setting.text, f"{setting.text[:-1]}, in winter.", "Mice in space."
        whole, longer, own = (
            dealing_tables.house(language, Campaign(setting=it)) for it in settings
        )
        assert (longer, own) == (whole, "")


def pairs_in_the_tables(language):
    """Each English text with its twin, after whether it is a mission's or a campaign's title."""
    for path in sorted((LOCALES / "en" / "tables").rglob("*.toml")):
        twin = LOCALES / language / path.relative_to(LOCALES / "en")
        english, other = (
            dict(leaves(tomllib.loads(it.read_text(encoding="utf-8")))) for it in (path, twin)
        )
        for place, text in english.items() if path.stem != "grammar" else ():
            # The House and the prize are only ever part of a sentence.
            if (
                isinstance(text, str)
                and place[0] not in ("house", "signs")
                and place[-1] != "prize"
            ):
                yield (
                    place[0] in ("mission", "campaign") or place[-1] == "title",
                    text,
                    other[place],
                )


@pytest.mark.parametrize("id", prep.READY_MADE)
@pytest.mark.parametrize("language", [each for each in LANGUAGES if each != "en"])
def test_texts_that_can_meet_at_a_table_are_alike_in_both_languages_or_in_neither(language, id):
    """A copy, such as a Challenge's stake, is translated by its words. Titles are kept apart."""
    english, other = (texts_in(prep.ready_made(id, it, whole=True)) for it in ("en", language))
    ready = [(is_a_title(at), a, b) for (at, a), (_, b) in zip(english, other, strict=True)]
    twins = defaultdict(set)
    for title, ours, theirs in (*pairs_in_the_tables(language), *ready):
        # One that needs no translation is not listed, so it must be nobody's title either.
        for kind in (True, False) if ours == theirs else (title,):
            twins[kind, "en", ours].add(theirs)
            twins[kind, language, theirs].add(ours)
    assert len(twins) > 5000
    assert {text: each for text, each in twins.items() if len(each) > 1} == {}
