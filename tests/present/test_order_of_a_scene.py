"""The way on from a scene waits for the obstacles that its story goes through."""

from dataclasses import replace

import pytest

from tests.present.test_prepared_mission import HITS, MISSES, face, onward
from tests.support.dealing import deal, random_table, scenes
from tests.support.play import jack, queen, stacked
from tests.support.screens import screen, write
from thdaw import prep, rules
from thdaw.rules import GM
from thdaw.rules.values.cards import TARGET_CARDS
from thdaw.story import dossiers, talk
from thdaw.story.writing import Writing

SETUPS = {id: prep.ready_made(id, "en", whole=True) for id in prep.READY_MADE}
TWO_STEPS = [
    (id, scene.id)
    for id, setup in SETUPS.items()
    for scene in setup.dossiers
    if len(scene.obstacles) == 2 and not scene.obstacles[1].finishing
]
ONE_DEFENCE = [
    (id, scene.id)
    for id, setup in SETUPS.items()
    for scene in setup.dossiers
    if len(scene.obstacles) == 1 and scene.obstacles[0].defence
]


def at(id, scene, top=HITS):
    setup, table = SETUPS[id], stacked(top, jack("JC"), queen("QH"))
    table.writing = Writing().after(enumerate(setup.dossiers))
    scene = table.writing.dossiers[scene]
    aim = {"weak_point": scene.mission}
    if scene.mission in TARGET_CARDS:
        aim = {"target": TARGET_CARDS.index(scene.mission)}
    mission = replace(table.state.mission, **aim)
    table.state = replace(table.state, campaign=setup.campaign, mission=mission)
    write(table, GM, dossiers.ShowDossier(scene.id))
    return table, *scene.obstacles


def torn_down(table, obstacle):
    card, _, name = obstacle.defence.partition(" ")
    target = TARGET_CARDS.index(card)
    names = [each.name for each in table.campaign.targets[target].defences]
    return table.gm(rules.EditDefence(target, names.index(name), standing=False))


def told_as_down(table, obstacle):
    """Narrates it, and gives the way on."""
    (cue,) = screen(torn_down(table, obstacle)).cues.prepared
    assert (cue.down, cue.text) == (True, obstacle.success)
    write(table, GM, talk.Say(cue.text))
    assert not screen(table).cues.prepared
    return onward(table)


@pytest.mark.parametrize(("id", "scene"), TWO_STEPS)
def test_winning_the_second_obstacle_first_leads_nowhere_yet(id, scene):
    table, first, second = at(id, scene)
    cues = screen(face(table, obstacle=second.id)).cues
    assert cues.onward is None and first.name in cues.prepared[0].aside
    assert cues.brief.skip_to == second.after_success
    assert screen(table).call.ways[0].name == first.name
    assert onward(face(table, obstacle=first.id)).scene == second.after_success


def test_a_setback_that_leads_elsewhere_does_not_wait():
    table, _, safe = at("meridian", "counting", MISSES)
    assert onward(face(table, 4, obstacle=safe.id)).scene == "boiler"


def test_a_fallen_defence_is_told_only_when_play_comes_to_it():
    table, first, second = at("winter", "refectory")
    cues = screen(torn_down(table, second)).cues
    assert (cues.prepared, cues.onward, cues.brief.skip_to) == ((), None, "belfry")
    assert onward(face(table, obstacle=first.id)).scene == "belfry"


@pytest.mark.parametrize(("id", "scene"), ONE_DEFENCE)
def test_a_fallen_defence_leads_where_its_success_would(id, scene):
    table, obstacle = at(id, scene)
    assert told_as_down(table, obstacle).scene == obstacle.after_success


def test_a_fallen_defence_leads_on_in_a_dealt_mission():
    table = random_table("en", "jazz", 0)
    deal(table, "JD", "en")
    scene = next(each for each in scenes(table, "JD") if each.obstacles[0].defence)
    write(table.gm(rules.StartMission(target=0)), GM, dossiers.ShowDossier(scene.id))
    assert told_as_down(table, scene.obstacles[0]).scene == scene.obstacles[0].after_success
