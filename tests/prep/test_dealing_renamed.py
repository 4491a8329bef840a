"""A dealt mission follows its campaign's names, in each language."""

from dataclasses import replace
from itertools import count
from random import Random

import pytest

from tests.support import screens
from tests.support.dealing import deal, part, pieces, redeal, scenes, table_of
from tests.support.screens import write
from thdaw import prep, rules
from thdaw.prep.dealing import tables
from thdaw.prep.dealing.missions import is_rewritten
from thdaw.prep.dealing.renaming import renamings
from thdaw.prep.dealing.versions import Versions
from thdaw.prep.setup_files.languages import texts_in
from thdaw.rules import CLUBS, GM, Defence, Target, WeakPoint
from thdaw.story.dossiers import EditDossier, FollowDefence, ShowDossier
from thdaw.story.items import DIAMONDS
from thdaw.words import LANGUAGES


@pytest.fixture
def dealt(monkeypatch):
    """The same seed deals the same entries, whatever the names."""

    def dealt(name, language="it", genre="jazz", aims=DIAMONDS[:7], defence="Xeno", point="Zeta"):
        monkeypatch.setattr(screens, "_NUMBERS", count(1))
        campaign = prep.random_setup(language, genre, Random(1)).campaign
        defences = (Defence(defence, (CLUBS,)), Defence("Yoyo", (CLUBS,)))
        targets = Target(name, defences=defences), Target("Quill"), Target("Kroll")
        points = tuple(WeakPoint(each.card, point) for each in campaign.weak_points)
        table = table_of(prep.Setup(replace(campaign, targets=targets, weak_points=points)))
        for card in aims:
            deal(table, card, language)
        return table

    return dealt


def edit(table, command):
    before = table.campaign
    for act in renamings(before, table.gm(command).campaign):
        write(table, GM, act)


def texts(table):
    writing = table.writing
    versions = Versions(writing.translations.values(), "en")
    every = texts_in((*writing.dossiers.values(), *writing.clocks.values()))
    return [versions.text(language, text, place) for language in LANGUAGES for place, text in every]


@pytest.mark.parametrize("genre", prep.genres("en"))
def test_a_renamed_target_reads_as_if_dealt_under_the_new_name(dealt, genre):
    language = "it" if len(genre) % 2 else "en"
    table = dealt("Commissario Dray", language, genre)
    kept = len(*(each.texts for each in table.writing.translations.values()))
    for name in "A", "La Vedova Nera":
        edit(table, rules.EditTarget(0, name=name))
    assert texts(table) == texts(dealt("La Vedova Nera", language, genre))
    assert not any(is_rewritten(it) for card in DIAMONDS for it in pieces(table, card))
    assert len(*(each.texts for each in table.writing.translations.values())) == kept


@pytest.mark.parametrize("names", [("", "Anna"), ("Dray", "", "Anna")])
def test_so_does_one_who_had_no_name(dealt, names):
    table = dealt(names[0], aims=["JD"])
    for name in names[1:]:
        edit(table, rules.EditTarget(0, name=name))
    assert texts(table) == texts(dealt("Anna", aims=["JD"]))


def test_another_targets_mission_does_not_take_the_name(dealt):
    table = dealt("", aims=["JD"])
    before = texts(table)
    edit(table, rules.EditTarget(1, name=""))
    edit(table, rules.EditTarget(1, name="Quill"))
    assert texts(table) == before


def test_a_weak_point_and_a_defence_are_followed_too(dealt):
    table = dealt("Dray", aims=["JD", "AD"])
    for name in "", "Il libro nero":
        edit(table, rules.EditWeakPoint("AD", name=name))
    write(table, GM, FollowDefence("JD Xeno", "JD Wombat"))
    edit(table, rules.EditDefence(0, 0, name="Wombat"))
    anew = dealt("Dray", aims=["JD", "AD"], defence="Wombat", point="Il libro nero")
    assert texts(table) == texts(anew)


def test_the_gms_own_words_stay_as_they_are(dealt):
    table = dealt("Dray", "en", aims=["JD"])
    scene = part(table, "JD", "contact")
    write(table, GM, EditDossier(scene.id, text=f"{scene.text} A dray waits. Dray Street is shut."))
    edit(table, rules.EditTarget(0, name="Anna"))
    scene = part(table, "JD", "contact")
    assert scene.text.endswith(" A dray waits. Dray Street is shut.")
    assert (scene.text.count("Dray"), "Anna" in scene.text, is_rewritten(scene)) == (1, True, True)


BOOKS = "The second set of books"


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_weak_point_that_becomes_another_takes_that_ones_hook(dealt, language):
    table = dealt("Dray", language, aims=["AD"], point=BOOKS)
    edit(table, rules.EditWeakPoint("AD", name="Zeta"))
    prizes = [tables.entry(each, "jazz.hook.books")["prize"].split()[-1] for each in LANGUAGES]
    assert not [text for text in texts(table) if any(each in text for each in prizes)]
    edit(table, rules.EditWeakPoint("AD", name="The laundry chute"))
    assert part(table, "AD", "site").dealt.hook == "jazz.hook.chute"
    assert texts(table) == texts(dealt("Dray", language, aims=["AD"], point="The laundry chute"))
    assert not any(is_rewritten(it) for it in pieces(table, "AD") if it.dealt)


def test_the_hook_stays_for_a_reworded_name_and_once_the_players_have_heard_it(dealt):
    table = dealt("Dray", "en", aims=["AD"], point=BOOKS)
    edit(table, rules.EditWeakPoint("AD", name="The secret books"))
    assert "green ledger" in part(table, "AD", "contact").text
    write(table, GM, ShowDossier(part(table, "AD", "contact").id))
    edit(table, rules.EditWeakPoint("AD", name="Zeta"))
    assert "green ledger" in part(table, "AD", "contact").text


def saved(table):
    return prep.write_setup(prep.setup_of(table.view(GM), writing=table.writing))


@pytest.mark.parametrize("laid_out_in", LANGUAGES)
@pytest.mark.parametrize("language", LANGUAGES)
def test_a_mission_that_came_in_a_set_up_file_follows_too(dealt, language, laid_out_in):
    first = dealt("Dray", language, aims=["JD", "AD"], point=BOOKS)
    loaded = table_of(prep.read_setup(saved(first), laid_out_in))
    before = texts(loaded)
    for table in first, loaded:
        edit(table, rules.EditTarget(0, name="Anna"))
        write(table, GM, FollowDefence("JD Xeno", "JD Wombat"))
        edit(table, rules.EditDefence(0, 0, name="Wombat"))
        edit(table, rules.EditWeakPoint("AD", name="Zeta"))
    assert sorted(texts(loaded)) == sorted(texts(first))
    for language in LANGUAGES:
        prize = tables.entry(language, tables.written_for("hook", BOOKS))["prize"].split(" ", 1)[1]
        for old in "Dray", "Xeno", prize:
            assert old in " ".join(before) and old not in " ".join(texts(loaded))
    assert not any(is_rewritten(it) for card in ("JD", "AD") for it in pieces(loaded, card))


@pytest.mark.parametrize("language", LANGUAGES)
def test_it_can_be_redealt_and_what_was_rewritten_at_the_table_or_in_the_file_is_known(
    dealt, language
):
    first = dealt("Dray", aims=["JD"])
    write(first, GM, EditDossier(part(first, "JD", "twist").id, text="Ours."))
    file = saved(first).replace(b"Dray", b"Bray").replace(b"Bray", b"Dray", 1)
    edited = table_of(prep.read_setup(file, language))
    assert is_rewritten(part(edited, "JD", "contact"))
    table = table_of(prep.read_setup(saved(first), language))
    assert [it.dealt.part for it in pieces(table, "JD") if is_rewritten(it)] == ["twist"]
    for name in "contact", "defence", "site", "finale", "clock":
        old = part(table, "JD", name)
        redeal(table, old, language)
        assert part(table, "JD", name).name != old.name


@pytest.mark.parametrize(
    ("name", "old", "new"),
    [
        ("site", 'part = "site"', 'part = "cellar"'),
        ("site", 'part = "site"', 'part = "clock"'),
        ("twist", 'part = "twist"', 'part = "defence"'),
        ("site", ".site.", ".house."),
        ("site", 'hook = "', 'hook = "no'),
    ],
)
def test_a_part_whose_mark_was_spoilt_in_the_file_is_an_ordinary_one(dealt, name, old, new):
    first = dealt("Dray", aims=["AD"])
    table = table_of(prep.read_setup(saved(first).replace(old.encode(), new.encode()), "it"))
    marks = {it.name: it.dealt for it in scenes(table, "AD")}
    assert [each for each in marks if not marks[each]] == [part(first, "AD", name).name]


@pytest.mark.parametrize("id", prep.READY_MADE)
def test_a_ready_made_mission_is_not_taken_for_a_dealt_one(id):
    table = table_of(prep.ready_made(id, "en", whole=True))
    before = table.writing.dossiers
    for index in range(3):
        edit(table, rules.EditTarget(index, name=f"Anna {index}"))
        edit(table, rules.EditDefence(index, 0, name="Wombat"))
    assert table.writing.dossiers == before
