"""Dealing a mission, and dealing its parts again."""

from dataclasses import replace
from random import Random

import pytest

from tests.support.campaigns import faults_of
from tests.support.dealing import (
    as_setup,
    deal,
    part,
    pieces,
    random_table,
    redeal,
    scenes,
    table_of,
)
from tests.support.play import refused
from tests.support.screens import write
from thdaw import prep, rules
from thdaw.prep.dealing import tables as dealing_tables
from thdaw.prep.dealing.acts import DealMission
from thdaw.prep.dealing.phrasing import filled, in_a_sentence
from thdaw.rules import CLUBS, GM
from thdaw.story import clocks, dossiers, markup
from thdaw.story.reading import reading_of
from thdaw.tables import creating
from thdaw.words import LANGUAGES

GENRES = list(prep.genres("en"))


def beaten_in(table, card):
    return [it.defence for each in scenes(table, card) for it in each.obstacles if it.defence]


def words_of(table, card):
    return repr([replace(each, dealt=None) for each in pieces(table, card)])


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("genre", GENRES)
def test_a_dealt_campaign_is_whole_and_can_be_laid_out(genre, language):
    setup = prep.dealt_campaign(language, genre, Random(1))
    assert setup == prep.dealt_campaign(language, genre, Random(1))
    assert list(faults_of(setup)) == []
    assert {each.kind for each in setup.dossiers} == {"diamond", "scene", "person", "place"}
    mission = creating.fresh("", setup, with_seats=False).state.mission
    assert (mission.aim, mission.name) == ("AD", setup.dossiers[0].mission_name)


def test_every_standing_defence_can_be_beaten_and_the_players_see_nothing():
    table = random_table().gm(rules.EditDefence(2, 0, standing=False))
    table.gm(rules.EditDefence(2, name="A goose", blocks=(CLUBS,)))
    deal(table, "KD")
    standing = [f"KD {it.name}" for it in table.campaign.targets[2].defences[1:]]
    assert beaten_in(table, "KD") == standing
    assert list(faults_of(as_setup(table))) == []
    assert reading_of(table.writing, "QH", False).mark == ""


def test_a_second_tap_deals_only_for_a_defence_that_is_new():
    table = random_table()
    deal(table, "JD")
    before = pieces(table, "JD")
    deal(table, "JD")
    assert pieces(table, "JD") == before
    for name in ("A goose", "A moat"):
        table.gm(rules.EditDefence(0, name=name, blocks=(CLUBS,)))
    deal(table, "JD")
    assert beaten_in(table, "JD")[-2:] == ["JD A goose", "JD A moat"]
    assert len(pieces(table, "JD")) == len(before) + 2
    assert list(faults_of(as_setup(table))) == []


def test_what_the_gm_wrote_about_the_aim_stays():
    table = random_table()
    write(table, GM, dossiers.EditDossier("QD", text="Feared", captured="In irons"))
    deal(table, "QD", name="Tea for Two")
    redeal(table, part(table, "QD", "site"))
    own = table.writing.dossiers["QD"]
    assert (own.text, own.captured, own.mission_name) == ("Feared", "In irons", "Tea for Two")
    assert own.converted


@pytest.mark.parametrize(
    "name", ["contact", "defence", "setback", "twist", "finale", "extraction", "clock"]
)
def test_redealing_a_part_changes_that_part_alone_and_once_for_two_taps(name):
    table = random_table()
    deal(table, "JD")
    before, old = pieces(table, "JD"), part(table, "JD", name)
    redeal(table, old)
    new = part(table, "JD", name)
    redeal(table, old)
    assert (new.id, part(table, "JD", name).name) == (old.id, new.name) != (old.id, old.name)
    assert {it.dealt.entry for it in before if it not in pieces(table, "JD")} == {old.dealt.entry}
    assert len(beaten_in(table, "JD")) == 2
    assert list(faults_of(as_setup(table))) == []


def test_redealing_goes_through_every_entry_before_one_returns():
    table, seen = random_table(), []
    deal(table, "AD")
    for _ in dealing_tables.entries("en", "jazz", "twist"):
        seen.append(part(table, "AD", "twist").name)
        redeal(table, part(table, "AD", "twist"))
    assert len(set(seen)) == len(seen)


def test_another_place_is_named_everywhere_even_among_the_gms_own_words():
    table = random_table()
    deal(table, "JD")
    old = dealing_tables.entry("en", part(table, "JD", "site").dealt.entry)
    twist = part(table, "JD", "twist")
    write(table, GM, dossiers.EditDossier(twist.id, secret=f"I owe {old['person']} a hat."))
    redeal(table, part(table, "JD", "site"))
    new = dealing_tables.entry("en", part(table, "JD", "site").dealt.entry)
    assert part(table, "JD", "twist").secret == f"I owe {new['person']} a hat."
    assert table.writing.dossiers["JD"].mission_name == new["title"]
    for key in ("person", "where", "heart", "place"):
        assert old[key] not in words_of(table, "JD")
        assert new[key] in words_of(table, "JD")
    redeal(table, part(table, "JD", "finale"))
    with refused("dealing.rewritten"):
        redeal(table, part(table, "JD", "twist"))


def test_redealing_asks_before_it_loses_a_word():
    table = random_table()
    deal(table, "AD")
    person = next(each for each in pieces(table, "AD") if each.kind == "person")
    way_out, clock = part(table, "AD", "extraction"), part(table, "AD", "clock")
    write(table, GM, dossiers.EditDossier(person.id, secret="My aunt"))
    write(table, GM, dossiers.EditApproach(way_out.id, way_out.obstacles[0].id, 0, "Hop"))
    write(table, GM, clocks.EditClock(clock.id, move="Geese"))
    for name in ("contact", "extraction", "clock"):
        with refused("dealing.rewritten"):
            redeal(table, part(table, "AD", name))
        redeal(table, part(table, "AD", name), discard=True)
    assert not any(each in words_of(table, "AD") for each in ("My aunt", "'Hop'", "Geese"))
    write(table, GM, dossiers.ShowDossier(way_out.id))
    with refused("dealing.already_shown"):
        redeal(table, part(table, "AD", "extraction"), discard=True)


def test_a_different_mission_keeps_what_was_written_or_shown_on_the_board():
    table = random_table()
    first, second, *_ = deal(table, "AD")
    name = table.writing.dossiers["AD"].mission_name
    write(table, GM, dossiers.ShowDossier(first.id))
    write(table, GM, dossiers.EditDossier(second.id, text="Mine"))
    new = deal(table, "AD", instead_of=first.id)
    assert deal(table, "AD", instead_of=first.id) == new
    loose = [each for each in table.writing.dossiers.values() if not each.mission]
    assert [each.text for each in loose] == [first.text, "Mine"]
    assert table.writing.dossiers["AD"].mission_name not in ("", name)
    assert len(table.writing.clocks) == 1
    assert list(faults_of(as_setup(table))) == []


def test_a_ready_made_mission_is_left_as_it_is_and_a_hook_gets_one():
    table = table_of(prep.ready_made("winter", "en", whole=True))
    before = pieces(table, "KD")
    deal(table, "KD")
    assert pieces(table, "KD") == before
    point = next(it for it in table.campaign.weak_points if not scenes(table, it.card))
    assert point.name == "The ice cutters’ road"
    assert ": the ice cutters’ road. It runs inside" in deal(table, point.card)[0].text
    assert list(faults_of(as_setup(table))) == []


def test_a_blank_campaign_is_dealt_in_one_genre_and_needs_an_aim():
    table = table_of(prep.Setup(rules.Campaign("Ours", genre="Mice in space")))
    assert "the Target" in deal(table, "JD")[0].text
    deal(table, "2D")
    assert len({each.dealt.genre for each in (*pieces(table, "JD"), *pieces(table, "2D"))}) == 1
    with refused("dealing.choose_aim"):
        write(table, GM, DealMission("en"))


def test_a_name_stays_text():
    table = random_table().gm(rules.EditTarget(0, "*{keeper}* [x]_y_"))
    assert "*{keeper}* [x]_y_" in markup.as_html(deal(table, "JD")[0].text)


@pytest.mark.parametrize(
    ("name", "written", "read"),
    [
        ("Commissario Dray (vende arresti)", "Il vice di {target}", "Il vice del commissario Dray"),
        (
            "Ammiraglia Korsh",
            "A {target} no. {target} sì",
            "All’ammiraglia Korsh no. L’ammiraglia Korsh sì",
        ),
        ("La Volpe", "Viene da {target}.", "Viene dalla Volpe."),
        ("Ada Quill, la direttrice", "Dillo a {target}", "Dillo ad Ada Quill"),
        ("Sceriffo Pike", "Vale per {target}", "Vale per lo sceriffo Pike"),
        ("Madre Forca", "Gli eredi di {target}", "Gli eredi di Madre Forca"),
        ("Lando", "Gli eredi di {target}", "Gli eredi di Lando"),
    ],
)
def test_an_italian_name_takes_its_article(name, written, read):
    assert filled("it", written, {"target": in_a_sentence("it", name)}) == read


@pytest.mark.parametrize("language", ["en", "it"])
def test_the_sealed_ark_is_dealt_what_needs_a_world_outside_only_when_nothing_else_is_left(
    language,
):
    table = table_of(prep.ready_made("landfall", language, whole=True))
    hooks = [it.card for it in table.campaign.weak_points if not scenes(table, it.card)]
    dealt = [{it.dealt.entry for it in deal(table, card, language)} for card in hooks]
    outside = {"stars.contact.pilot", "stars.contact.veteran", "stars.extraction.burial"}
    outside |= {"stars.site.customs", "stars.site.yacht", "stars.site.breakers"}
    assert outside.isdisjoint(set().union(*dealt[:4]))
    assert len({key for each in dealt for key in each if ".site." in key}) == len(hooks)
