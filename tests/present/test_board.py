"""What each seat finds on the campaign's board, and what the GM finds in a dossier's editor."""

from dataclasses import replace

import pytest

from tests.support.play import jack, stacked
from tests.support.screens import ENGLISH
from thdaw import rules
from thdaw.present.pages.sheet import EmptyPage
from thdaw.present.screens import Public, screen_of
from thdaw.present.story.shelf import shelf_of
from thdaw.rules import CLUBS, GM, HEARTS, SCREEN
from thdaw.story import Reading
from thdaw.story.items import (
    DIAMONDS,
    Approach,
    Dossier,
    Obstacle,
    Portrait,
    PrivateNotes,
    Translated,
    Translation,
)
from thdaw.story.reading import reading_of
from thdaw.story.writing import Writing


@pytest.fixture
def table():
    return stacked("", jack("JC"))


def paper(table, seat, page, *items, face=""):
    view = table.view(seat)
    writing = Writing().after((0, each) for each in items)
    reading = reading_of(writing, view.you.seat, seat == GM)
    public = Public(table.view(SCREEN), ENGLISH, frozenset())
    return screen_of(page, view, public, face, reading=reading).paper


def board(table, seat, *items):
    return paper(table, seat, "campaign", *items).board


def dossier(name, kind="person", mission=None, shown=True, **more):
    return Dossier(name.lower(), kind, name, mission=mission, shown=shown, **more)


def crowd(count, missions=("JD",)):
    return [
        dossier(f"N{n:03}", mission=missions[n % len(missions)], made=n, picture=f"p{n}")
        for n in range(count)
    ]


def names(pins):
    return [pin.name for pin in pins.pins]


def chosen(groups):
    return [it.label for group in groups for it in group.choices if it.chosen]


def test_each_dossier_is_pinned_under_its_mission_with_the_people_first(table):
    items = dossier("Vault", "scene", "QD"), dossier("Odette", mission="QD"), dossier("Quill")
    seen = board(table, "JC", *items)
    assert [names(each.pins) for each in seen.targets] == [[], ["Odette", "Vault"], []]
    assert names(seen.loose) == ["Quill"]
    assert seen.loose.pins[0].href == "panel/dossier?id=quill"


@pytest.mark.parametrize("seat", ["JC", SCREEN])
def test_what_is_hidden_leaves_no_trace_on_a_players_pages(table, seat):
    hidden = [replace(each, shown=False) for each in crowd(40, (*DIAMONDS, None))]
    hidden += [Dossier(card, "diamond", text="?", picture="p", mission=card) for card in DIAMONDS]
    for page, face in (
        ("campaign", ""),
        ("dossiers", "JD-1"),
        ("dossiers", "2D"),
        ("dossier", "JD"),
    ):
        assert paper(table, seat, page, *hidden, face=face) == paper(table, seat, page, face=face)


def test_the_gm_sees_what_is_hidden_marked_and_alone_may_add(table):
    rusk = Dossier("JD", "diamond", picture="p", mission="JD")
    items = rusk, dossier("Boyle", mission="JD", shown=False), dossier("Lou", mission="JD")
    gms, players = (board(table, seat, *items).targets[0] for seat in (GM, "JC"))
    assert [(pin.name, pin.hidden) for pin in gms.pins.pins] == [("Boyle", True), ("Lou", False)]
    assert (gms.unshown, gms.pins.add) == (True, "panel/new-dossier?mission=JD")
    assert (players.href, players.pins.add, players.editing) == ("", "", None)
    assert board(table, "JC", replace(rusk, shown=True)).targets[0].href == "panel/dossier?id=JD"


def test_a_dossier_does_not_give_away_the_weak_point_that_it_is_tied_to(table):
    ledger = dossier("Ledger", "handout", "4D")
    before = board(table, "JC", ledger)
    assert (names(before.loose), before.weak_points, len(before.face_down)) == (["Ledger"], (), 10)
    table.gm(rules.EditWeakPoint("4D", name="The books", discovered=True))
    after = board(table, "JC", ledger)
    assert [(it.name, names(it.pins)) for it in after.weak_points] == [("The books", ["Ledger"])]
    assert (after.loose, len(after.face_down)) == (None, 9)


def test_the_aim_of_the_mission_and_a_fallen_target_are_marked(table):
    table.gm(rules.EditTarget(0, fate="captured")).new_mission(target=2)
    marks = [(each.fallen, each.aimed_at) for each in board(table, "JC").targets]
    assert marks == [(True, False), (False, False), (False, True)]


def test_a_long_group_keeps_its_latest_and_leads_to_pages_that_hold_them_all(table):
    items = crowd(130)
    pins = board(table, "JC", *items).targets[0].pins
    assert names(pins) == [each.name for each in items[-7:]]
    assert pins.more[:2] == ("See all 130", "dossiers?face=JD-1")
    pages = [paper(table, "JC", "dossiers", *items, face=f"JD-{n}") for n in (1, 2, 3)]
    assert [name for it in pages for name in names(it.kinds[0][1])] == [it.name for it in items]
    assert pages[1].pages == ((1, "dossiers?face=JD-1"), (2, ""), (3, "dossiers?face=JD-3"))
    assert paper(table, "JC", "dossiers", *items, face="JD-²") == pages[0]


def test_ten_times_the_dossiers_put_fewer_than_twice_the_pins_on_the_board(table):
    def pinned(count):
        seen = board(table, GM, *crowd(count, (*DIAMONDS, None)))
        groups = [each.pins for each in (*seen.targets, *seen.weak_points)]
        return sum(len(each.pins) for each in (*groups, seen.loose))

    assert 0 < pinned(500) < 2 * pinned(50)


def test_private_notes_are_a_seats_own(table):
    notes = PrivateNotes(f"{table.view('JC').you.seat} ", "Trust nobody")
    found = [paper(table, seat, "campaign", notes).own_notes for seat in ("JC", GM, SCREEN)]
    assert found == ["Trust nobody", "", None]


def test_a_sheet_has_its_own_portrait(table):
    portraits = Portrait("JC", "bruno"), Portrait("QH", "vivian")
    assert paper(table, "JC", "sheet", *portraits, face="JC").portrait == "bruno"


def test_the_editor_is_a_sentence_for_a_player_and_for_a_removed_dossier(table):
    lou = dossier("Lou", secret="She informs")
    assert paper(table, GM, "dossier", lou, face="lou").secret == "She informs"
    refusal = EmptyPage("Only the GM can write a dossier.")
    assert paper(table, "JC", "dossier", lou, face="lou") == refusal
    assert paper(table, GM, "dossier", face="lou") == EmptyPage(ENGLISH("writing.no_dossier"))


def test_every_target_and_weak_point_has_an_editor_before_anything_is_written(table):
    table.gm(rules.EditTarget(0, name="Rusk"))
    editors = [paper(table, GM, "dossier", face=card) for card in ("JD", "2D")]
    assert [(it.card, it.name, it.obstacles) for it in editors] == [
        ("JD", "Rusk", None),
        ("2D", "2♦", None),
    ]
    assert [bool(it.defences) for it in editors] == [True, False]


def test_only_a_scene_or_a_place_takes_obstacles_but_none_is_lost_with_its_kind(table):
    door = Obstacle("door", "The door", (Approach("Charm", HEARTS, 4), Approach()))

    def editor(kind, *obstacles):
        return paper(table, GM, "dossier", dossier("It", kind, obstacles=obstacles), face="it")

    assert (editor("place").obstacles, editor("place").may_add_obstacle) == ((), True)
    assert editor("person").obstacles is None
    assert editor("person", door).obstacles[0].offered == ((HEARTS, 4),)
    assert not editor("scene", *[door] * 12).may_add_obstacle


def test_an_obstacle_keeps_the_defence_that_it_tore_down(table):
    def defences(aim):
        scene = dossier("It", "scene", obstacles=(Obstacle("door", "Door", (), defence=aim),))
        return paper(table, GM, "dossier", scene, face="it").obstacles[0].defences

    assert defences("") == ()
    table.gm(rules.EditDefence(0, name="Guards", blocks=(CLUBS,)))
    assert (chosen(defences("")), chosen(defences("JD Guards"))) == (["No defence"], ["Guards"])
    table.gm(rules.EditDefence(0, index=0, standing=False))
    assert chosen(defences("JD Guards")) == ["Guards (no longer stands)"]


def test_only_a_dossier_that_has_a_translation_warns_of_losing_it(table):
    italian = Translation("it", "en", (Translated("dossier quay text", "Fog.", "Nebbia."),))
    items = dossier("Quay", text="Fog."), dossier("Yard", text="Mud."), italian
    warned = [paper(table, GM, "dossier", *items, face=id).translated for id in ("quay", "yard")]
    assert warned == [True, False]


def test_the_gms_list_has_each_missions_scenes_in_order_before_it_starts(table):
    writing = Writing().after((0, each) for each in crowd(4, ("JD", "QD")))
    shelf = shelf_of(table.view(GM), ENGLISH, reading_of(writing, GM, True))
    assert [each.name for each in shelf.spines[:4]] == ["N000", "N002", "N001", "N003"]


def test_a_target_is_on_the_gms_list_once_they_have_a_name(table):
    def listed():
        return [each.id for each in shelf_of(table.view(GM), ENGLISH, Reading()).spines]

    assert listed() == []
    table.state = replace(
        table.state, campaign=table.state.campaign.with_target(1, rules.Target(name="Odette"))
    )
    assert listed() == ["QD"]
