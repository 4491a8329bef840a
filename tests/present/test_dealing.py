"""A dealt mission and its complications, on the GM's screen."""

from urllib.parse import parse_qsl

from tests.support.dealing import deal, part, random_table
from tests.support.play import jack, queen, refused, stacked
from tests.support.screens import ENGLISH, screen, write
from thdaw import rules
from thdaw.prep.dealing.acts import DealComplication
from thdaw.present.pages.dossier_editor import dossier_editor_of
from thdaw.present.panels.dealing import NothingDealt, complication_panel_of, dealt_panel_of
from thdaw.present.panels.missions import end_panel_of
from thdaw.present.story.panels import dossier_panel_of
from thdaw.rules import CLUBS, GM, SCREEN
from thdaw.story import dossiers
from thdaw.story.reading import reading_of


def opened(build, table, seat=GM, **query):
    reading = reading_of(table.writing, table.view(seat).you.seat, seat == GM)
    return build(table.view(seat), ENGLISH, reading, query)


def test_the_gm_alone_looks_it_over_and_is_asked_about_what_they_rewrote():
    table = random_table()
    first, second, *_ = deal(table, "JD")
    write(table, GM, dossiers.EditDossier(first.id, text="Mine"))
    write(table, GM, dossiers.ShowDossier(second.id))
    panel = opened(dealt_panel_of, table, aim="JD")
    assert panel.may_start
    assert [each.id for each in panel.parts if each.confirm] == [first.id]
    assert [each.id for each in panel.parts if not each.entry] == [second.id]
    assert isinstance(opened(dealt_panel_of, table, SCREEN, aim="JD"), NothingDealt)


def test_the_mission_under_way_is_not_said_to_be_waiting_for_its_turn():
    table = random_table()
    deal(table, "JD")
    deal(table, "QD")
    table.gm(rules.StartMission(target=0))
    assert opened(dealt_panel_of, table, aim="JD").status == "This is the mission under way."
    assert "It can start once" in opened(dealt_panel_of, table, aim="QD").status


def test_a_finishing_obstacle_is_read_and_edited_at_the_difficulty_it_is_called_at():
    table = random_table()
    scene = deal(table, "JD")[0]
    gate = scene.obstacles[0].id
    write(table, GM, dossiers.EditApproach(scene.id, gate, 0, difficulty=2))
    for finishing, difficulty in ((True, 4), (False, 2)):
        write(table, GM, dossiers.EditObstacle(scene.id, gate, finishing=finishing))
        seen = table.view(GM), ENGLISH, reading_of(table.writing, table.view(GM).you.seat, True)
        for page in (dossier_panel_of, dossier_editor_of):
            assert page(*seen, scene.id).obstacles[0].approaches[0].difficulty == difficulty


def test_a_mission_that_was_played_and_lost_urges_another():
    table = random_table()
    first, *_ = deal(table, "JD")
    write(table.gm(rules.StartMission(target=0)), GM, dossiers.ShowDossier(first.id))
    assert not opened(dealt_panel_of, table, aim="JD").spent
    panel = opened(dealt_panel_of, table.gm(rules.EndMission(won=False)), aim="JD")
    assert panel.spent and panel.may_start and "and lost" in panel.status
    assert not opened(dealt_panel_of, table.gm(rules.StartMission(target=0)), aim="JD").spent


def test_only_the_showdowns_approaches_are_finishing_challenges():
    table = random_table().gm(rules.StartMission(target=1))
    deal(table, "QD")
    for name, target in ("twist", None), ("finale", "1"):
        write(table, GM, dossiers.ShowDossier(part(table, "QD", name).id))
        ways = screen(table).call.ways[0].ways
        assert [dict(parse_qsl(each.fields)).get("target") for each in ways] == [target] * 3


def test_a_complication_is_offered_for_the_challenge_just_ended():
    table = stacked("2H 3H 4H 5H", jack("JC"))
    assert not screen(table).call.complication
    with refused("dealing.no_challenge"):
        write(table, GM, DealComplication())
    table.challenge("JC", CLUBS, 3).draw(4)
    assert (screen(table).cues, screen(table).call.complication) == (None, True)
    ids = [write(table, GM, DealComplication()) for _ in range(14)]
    assert all("-clubs-failure-" in each for each in ids)
    assert len({opened(complication_panel_of, table, id=each).text for each in ids}) == 14
    assert opened(complication_panel_of, table, id=ids[0]).after == "After a failure in clubs"
    assert isinstance(opened(complication_panel_of, table, "JC", id=ids[0]), NothingDealt)
    write(table, GM, dossiers.AddDossier("scene", "Next", show=True))
    assert not screen(table).call.complication


def test_ending_the_mission_recalls_a_failure_at_the_prize_until_it_is_made_good():
    table = random_table().gm(rules.StartMission(weak_point="3D"))
    deal(table, "3D")

    def after(name, outcome):
        obstacle = part(table, "3D", name).obstacles[0].id
        table.gm(rules.CallChallenge("JC", CLUBS, 2, obstacle=obstacle))
        table.gm(rules.SetOutcome(outcome))
        panel = end_panel_of(table.view(), ENGLISH, reading_of(table.writing, "", gm=True))
        warned = any(part(table, "3D", "finale").name in each for each in panel.warnings)
        assert panel.won is (False if warned else None)
        return warned

    assert not after("twist", rules.Outcome.FAILURE)
    assert after("finale", rules.Outcome.FAILURE)
    assert after("extraction", rules.Outcome.SUCCESS)
    assert not after("finale", rules.Outcome.SUCCESS)


def test_an_aim_with_no_name_shows_its_card_only_once():
    table = random_table().gm(rules.EditTarget(0, name=""))
    deal(table, "JD")
    assert opened(dealt_panel_of, table, aim="JD").about == ""


def test_a_handout_leaves_the_complication_on_offer_unless_a_scene_came_between():
    table = stacked("2H 3H 4H 5H", jack("JC"))
    write(table, GM, dossiers.AddDossier("scene", "The yard", show=True))
    table.challenge("JC", CLUBS, 3).draw(4)
    for kind, offered in ("handout", True), ("person", True), ("scene", False), ("handout", False):
        write(table, GM, dossiers.AddDossier(kind, f"A {kind}", show=True))
        assert screen(table).call.complication is offered


def test_scenes_are_offered_to_a_mission_with_none_until_its_first_challenge():
    table = random_table().gm(rules.StartMission(weak_point="3D"))
    assert screen(table).call.deal == "weak_point=3D"
    table.gm(rules.CallChallenge("JC", CLUBS, 2)).gm(rules.SetOutcome(rules.Outcome.SUCCESS))
    assert not screen(table).call.deal
    table.gm(rules.EndMission(won=False)).gm(rules.StartMission(target=1))
    assert screen(table).call.deal == "target=1"
    deal(table, "QD")
    assert not screen(table).call.deal


def test_ending_the_mission_drops_a_dealt_note_once_its_scene_is_played():
    table = random_table().gm(rules.StartMission(weak_point="3D"))
    deal(table, "3D")
    finale = part(table, "3D", "finale")
    write(table, GM, dossiers.ShowDossier(finale.id))

    def rule():
        return end_panel_of(table.view(), ENGLISH, reading_of(table.writing, "", gm=True)).rule

    assert rule()
    table.gm(rules.CallChallenge("JC", CLUBS, 2, obstacle=finale.obstacles[0].id))
    table.gm(rules.SetOutcome(rules.Outcome.FAILURE))
    assert not rule()


def test_a_complication_after_a_triumph_calls_it_one():
    table = stacked("JC", jack("JC")).challenge("JC", CLUBS, 3).draw()
    id = write(table, GM, DealComplication())
    assert opened(complication_panel_of, table, id=id).after == "After a Triumph in clubs"


def test_the_help_of_a_cancelled_challenge_brings_no_complication():
    table = stacked("2S 3S 4S 5S", jack("JC"), queen("QH")).challenge("JC", CLUBS, 3)
    table.help("QH", rules.SPADES)
    table.gm(rules.SetOutcome(rules.Outcome.SUCCESS)).gm(rules.Cancel())
    assert [each.challenge.kind for each in table.state.recent] == ["help"]
    assert not screen(table).call.complication
    with refused("dealing.no_challenge"):
        write(table, GM, DealComplication())
