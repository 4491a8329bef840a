"""Any entry can be dealt beside any other, and the whole must still read well."""

import re
from itertools import pairwise
from random import Random

import pytest

from tests.prep.test_dealing_tables import GENRES, file
from tests.support.dealing import deal, part, random_table
from thdaw import prep
from thdaw.prep.dealing import tables
from thdaw.prep.dealing.phrasing import grammar
from thdaw.rules.values.cards import CHARACTER_FACES, TARGET_CARDS
from thdaw.story.items import DIAMONDS
from thdaw.words import LANGUAGES

every_genre = pytest.mark.parametrize("genre", GENRES)
every_language = pytest.mark.parametrize("language", LANGUAGES)

#: What a train, a mine or a barge lacks.
OF_A_BUILDING = {
    "en": r"\w*stair\w*|corridors?|cellars?|building|ceilings?|floors|anteroom|wing",
    "it": r"scal[ae]|scalone|gradini|corridoio?|cantin[ae]|edificio|soffitt[oi]|anticamera|ala",
}
#: The offices of each genre's Targets and of its people who go by a title.
OFFICES = {
    "crown": "regent abbess duchess archmage reggente badessa duchessa arcimago",
    "frontier": """colonel marshal sheriff judge reverend surveyor doc
        colonnell[oa] sceriff[oa] giudice reverendo agrimensore""",
    "gaslight": "bishop professor inspector duke vescovo professore? ispettore duca duchino",
    "jazz": "commissioner judge doctor(?!.his) widow commissario giudice dottore? vedova",
    "neon": """director colonel founder doctor actuary corporal nonna
        dirett(ore|rice) colonnell[oa] fondatore dottor(e|essa)? attuario caporale""",
    "stars": """admiral purser governor navigator prelate factor sergeant ensign ammiraglio
        commissario governatore navigatrice prelato intendente sergente guardiamarina""",
}


def found(pattern, texts):
    words = re.compile(rf"\b({pattern})\b", re.IGNORECASE)
    return [(place, text) for place, text in texts.items() if words.search(str(text))]


def people(language, genre):
    parts = (tables.entries(language, genre, each) for each in ("contact", "site"))
    return {key: each["person"] for entries in parts for key, each in entries.items()}


@every_language
@pytest.mark.parametrize("name", [*GENRES, "common"])
def test_what_can_come_at_any_site_needs_no_building(name, language):
    anywhere = ["setback", "twist", "showdown", "prize", "clock", "complication"]
    # A genre's Extraction runs on to a place of its own.
    anywhere += ["extraction"] if name == "common" else []
    texts = {place: it for place, it in file(language, name).items() if place[0] in anywhere}
    assert found(OF_A_BUILDING[language], texts) == []


@every_language
@pytest.mark.parametrize("aim", ["AD", "JD"])
def test_the_last_scene_is_played_in_the_room_that_it_describes(aim, language):
    table = random_table(language)
    deal(table, aim, language)
    site = tables.entry(language, part(table, aim, "site").dealt.entry)
    assert part(table, aim, "finale").text.split("\n\n")[0] == site["heart"]


@every_language
@every_genre
def test_no_text_gives_a_second_holder_to_an_office(genre, language):
    holders = people(language, genre)
    texts = {
        (name, *place): text
        for name in (genre, "common")
        for place, text in file(language, name).items()
        if place[0] not in ("signs", "faces") and place[-1] != "about"
    }
    for field in "stake", "complication", "favour", "question":
        texts |= {(field, it.text): it for it in prep.suggestions(language, genre, field)}
    targets = " ".join(each.text for each in prep.suggestions(language, genre, "target"))
    for office in OFFICES[genre].split():
        own = [key for key, _ in found(office, holders)]
        assert len(own) + bool(found(office, {"": targets})) <= 1, office
        others = {at: it for at, it in texts.items() if ".".join(map(str, at[:3])) not in own}
        assert found(office, others) == []


@every_language
@every_genre
def test_a_crews_names_begin_with_a_word_that_nobody_else_has(genre, language):
    crew = [it for face in CHARACTER_FACES for it in tables.names_for(language, genre, face)]
    targets = [each.text for each in prep.suggestions(language, genre, "target")]
    others = " ".join((*people(language, genre).values(), *targets)).split()
    firsts = [each.split()[0] for each in crew]
    assert len(set(firsts)) == len(firsts) >= 2 * len(CHARACTER_FACES)
    rules = grammar(language)
    titles = {*rules.articles, *rules.words["articles"], *rules.words["one_person"]}
    assert [each for each in firsts if each in others or each.lower() in titles] == []
    assert {each.split()[-1] for each in crew}.isdisjoint(others)


@every_language
@every_genre
def test_everyone_is_dealt_a_name_that_suits_their_portrait(genre, language):
    suiting = [it for face in TARGET_CARDS for it in tables.names_for(language, genre, face)]
    ideas = [each.text.split(" (")[0] for each in prep.suggestions(language, genre, "target")]
    assert sorted(suiting) == sorted(ideas)
    for seed in range(10):
        targets = prep.random_setup(language, genre, Random(seed)).campaign.targets
        crew = prep.dealt_crew(language, genre, Random(seed))
        named = [(it.face, it.name) for it in crew]
        named += [(a, b.name.split(" (")[0]) for a, b in zip(TARGET_CARDS, targets, strict=True)]
        assert all(name in tables.names_for(language, genre, face) for face, name in named)


@every_language
@every_genre
def test_a_contacts_scene_gives_their_name(genre, language):
    contacts = tables.entries(language, genre, "contact").values()
    assert [it["text"] for it in contacts if it["person"].lower() not in it["text"].lower()] == []


@every_language
@every_genre
def test_nobody_is_named_in_two_sentences_running(genre, language):
    table = random_table(language, genre)
    targets = [each.name.split(" (")[0] for each in table.campaign.targets]
    texts = list(tables.texts(language, [genre]))
    for card in DIAMONDS:
        scenes = deal(table, card, language)
        texts += [each.text for each in scenes]
        texts += [text for it in scenes for text in (it.obstacles[0].success, it.obstacles[0].fold)]
    names = [*targets, *people(language, genre).values(), "{target}", "{keeper}", "{rival}"]
    twice = [
        (one, other)
        for text in texts
        for one, other in pairwise(re.split(r"(?<=[.!?])\s+", text.lower()))
        if any(name.lower() in one and name.lower() in other for name in names)
    ]
    assert twice == []


@every_genre
def test_no_two_scenes_of_a_mission_open_alike(genre):
    for seed in range(4):
        table = random_table("en", genre, seed)
        for card in TARGET_CARDS:
            openings = [each.text.split(":")[0] for each in deal(table, card)]
            assert len(set(openings)) == len(openings)
