"""A dealt mission speaks of its campaign's own Targets, defences, House and people."""

import pytest

from tests.support.dealing import deal, part, pieces, redeal, scenes, table_of
from tests.support.screens import write
from thdaw import prep, rules
from thdaw.prep.dealing.phrasing import after_a_colon, filled, in_a_sentence
from thdaw.prep.dealing.tables import entry, kind_of
from thdaw.rules import CLUBS, GM, Campaign, Defence, Target
from thdaw.rules.engine.fields import NAME_LENGTH, NOTES_LENGTH, validate
from thdaw.rules.values.cards import TARGET_CARDS
from thdaw.story import dossiers
from thdaw.words import LANGUAGES


def ours(*defences, target="Vesna Korda"):
    targets = Target(target, defences=tuple(Defence(each, (CLUBS,)) for each in defences))
    return table_of(prep.Setup(Campaign("Ours", targets=(targets, Target("Bruno"), Target()))))


def add(table, kind, name, **more):
    return write(table, GM, dossiers.AddDossier(kind, name, **more))


@pytest.mark.parametrize(
    ("language", "name", "read"),
    [
        ("en", "The Boss", "the Boss"),
        ("en", "The Widow Jenkins, who owns the docks", "the Widow Jenkins"),
        ("en", "The Seven Sisters", "the leader of the Seven Sisters"),
        ("en", "Tom, Dick and Harry", "the leader of “Tom, Dick and Harry”"),
        ("en", "Gli Evangelisti", "the leader of “Gli Evangelisti”"),
        ("en", "The king is dead.", "the one they call “The king is dead”"),
        ("en", "Who?", "the one they call “Who?”"),
        ("it", "La regina dei ladri", "la regina dei ladri"),
        ("it", "Gli Evangelisti", "il capo degli Evangelisti"),
        ("it", "Sorelle Materassi", "il capo delle sorelle Materassi"),
        ("it", "Il re dorme", "chi si fa chiamare «Il re dorme»"),
        ("it", "Nessuno lo sa", "chi si fa chiamare «Nessuno lo sa»"),
    ],
)
def test_any_name_can_be_the_subject_of_a_singular_verb(language, name, read):
    assert in_a_sentence(language, name) == read


@pytest.mark.parametrize(
    ("name", "read"),
    [
        ("She never sleeps.", "This: she never sleeps. And “She never sleeps”."),
        ("Rusk’s dogs", "This: Rusk’s dogs. And “Rusk’s dogs”."),
        ("Who would dare?", "This: who would dare? And “Who would dare?”."),
    ],
)
def test_a_defence_is_a_phrase_or_a_sentence(name, read):
    names = {"defence": after_a_colon("en", name)}
    assert filled("en", "This: {defence}. And “{defence}”.", names) == read


def test_the_house_is_called_by_its_name():
    text = "Il Banco tace. Le spie del Banco trattano col Banco, su un banco."
    read = "La Torre tace. Le spie della Torre trattano con la Torre, su un banco."
    assert filled("it", text, {"house": "la Torre"}) == read
    table = table_of(
        prep.read_setup(prep.write_setup(prep.ready_made("meridian", "en", whole=True)))
    )
    deal(table, "9D")
    assert "which the Meridian has suppressed" in part(table, "9D", "contact").text


@pytest.mark.parametrize(
    ("name", "kind"),
    [
        ("Guard dogs", "beasts"),
        ("The palace guards", "guards"),
        ("The king’s guards", "guards"),
        ("Un'oca da guardia", "beasts"),
        ("Porta sempre un giubbotto antiproiettile", "armour"),
        ("His power lies in his hair", ""),
    ],
)
def test_a_defences_kind_is_told_from_its_name(name, kind):
    assert kind_of(name) == kind


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("id", prep.READY_MADE)
def test_each_ready_made_defence_gets_a_scene_of_its_kind_that_names_it(id, language):
    table = table_of(prep.ready_made(id, language, whole=True))
    for card, target in zip(TARGET_CARDS, table.campaign.targets, strict=True):
        dealt = deal(table, card, language, instead_of=scenes(table, card)[0].id)
        for defence, scene in zip(target.defences, dealt[1:], strict=False):
            assert scene.dealt.entry.startswith(f"common.{kind_of(defence.name)}.")
            assert defence.name[1:] in scene.text
            assert scene.obstacles[0].defence == f"{card} {defence.name}"


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_scene_that_a_defence_can_be_dealt_names_it_within_the_limits(language):
    name = "W" * NAME_LENGTH
    table, seen = ours(name, target="X" * NAME_LENGTH), set()
    add(table, "person", name, text="word " * (NOTES_LENGTH // 5), show=True)
    deal(table, "JD", language)
    while (scene := part(table, "JD", "defence")).dealt.entry not in seen:
        seen.add(scene.dealt.entry)
        assert name in scene.text
        for each in (scene, *scene.obstacles, *scene.obstacles[0].approaches):
            validate(each)
        redeal(table, scene, language)
    assert len(seen) == 9


def test_a_defences_people_and_dossier_are_read_out_only_once_they_were_shown():
    table = ours("A pack of mastiffs")
    handler = add(table, "person", "Lotte", text="She trains the mastiffs.", mission="JD")
    add(table, "person", "Otto", text="He sells eels.", mission="QD")
    write(table, GM, dossiers.EditDossier("JD", secret="She is vain.\nOne mastiff is deaf."))
    deal(table, "JD")
    scene = part(table, "JD", "defence")
    assert all(it in scene.secret for it in ("Lotte", "She trains the", "One mastiff is deaf."))
    assert not any(it in scene.secret for it in ("Otto", "vain"))
    assert not any(it in each.text for each in scenes(table, "JD") for it in ("Lotte", "deaf"))
    write(table, GM, dossiers.ShowDossier(handler))
    redeal(table, scene)
    assert "Lotte" in part(table, "JD", "defence").text


def test_a_weak_point_is_against_the_target_that_it_names_and_keeps_one_prize():
    table = ours().gm(rules.EditWeakPoint("AD", "Bruno cannot swim"))
    write(table, GM, dossiers.EditDossier("AD", text="He was seen to refuse a boat."))
    deal(table, "AD")
    prize = entry("en", part(table, "AD", "site").dealt.hook)["prize"]
    contact = part(table, "AD", "contact")
    assert ": Bruno cannot swim." in contact.text
    assert "refuse a boat" in contact.secret
    assert "refuse a boat" not in contact.text
    for name in ("site", "contact", "finale"):
        redeal(table, part(table, "AD", name))
    finale = part(table, "AD", "finale")
    assert prize[1:] in finale.text
    assert finale.obstacles[0].success.endswith(": Bruno cannot swim.")
    assert "cannot swim" not in finale.obstacles[0].failure
    assert "Vesna" not in part(table, "AD", "contact").text
    assert len(pieces(table, "AD")) == 10


def test_a_renamed_defence_is_redealt_under_its_new_name():
    table = ours("A goose")
    deal(table, "JD")
    table.gm(rules.EditDefence(0, 0, name="A moat"))
    write(table, GM, dossiers.FollowDefence("JD A goose", "JD A moat"))
    redeal(table, part(table, "JD", "defence"))
    scene = part(table, "JD", "defence")
    assert (scene.obstacles[0].defence, ": a moat." in scene.text) == ("JD A moat", True)
