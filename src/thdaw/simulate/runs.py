"""One run: a mission, or a campaign to its end."""

from thdaw import rules
from thdaw.rules.values.endings import FAILURES, SUCCESSES

from .game_master import GameMaster
from .record import Record
from .scenario import Scenario

_START = rules.StartMission()


def play_run(scenario: Scenario, seed: str) -> Record:
    gm = GameMaster(scenario, seed)
    gm.players.thrifty = scenario.campaign
    gm.take_over()
    if scenario.campaign:
        _play_campaign(gm)
    else:
        _play_mission(gm)
    record = gm.record
    last = record.moments[-1]
    # A campaign that is over stays as it ended.
    record.moments += [last] * (scenario.steps - len(record.moments))
    for name in ("cards_left", "deck_lasted", "cards_lasted", "compromised"):
        record.measures[name] = int(getattr(last, name))
    return record


def _play_mission(gm: GameMaster) -> None:
    if not gm.scenario.start.mission:
        gm.tell(_START)
    for _ in range(gm.scenario.challenges):
        gm.note_moment(gm.play_challenge() in SUCCESSES)


def _play_campaign(gm: GameMaster) -> None:
    scenario, measures = gm.scenario, gm.record.measures
    scouted = 0
    while (target := _next_target(gm)) is not None and measures["missions"] < scenario.missions:
        state = gm.game.state
        if not state.mission:
            points = [point.card for point in state.campaign.weak_points if point.status == "open"]
            scouting = points and scouted < scenario.weak_points and not state.campaign.compromised
            aim = {"weak_point": points[0]} if scouting else {"target": target}
            gm.tell(rules.StartMission(**aim, new_session=True))
        mission = gm.game.state.mission
        assert mission
        if mission.target is None:
            scouted += 1
            _go_for_a_weak_point(gm, target)
        elif _go_for_the_target(gm, mission):
            scouted = 0
        measures["missions"] += 1
        gm.note_moment(_next_target(gm) is None)
    targets = gm.game.state.campaign.targets
    measures["targets_down"] = sum(each.fate is not None for each in targets)
    measures["campaign_won"] = int(_next_target(gm) is None)
    if not gm.record.moments:
        gm.note_moment(True)


def _next_target(gm: GameMaster) -> int | None:
    targets = gm.game.state.campaign.targets
    return next((index for index, each in enumerate(targets) if each.fate is None), None)


def _go_for_a_weak_point(gm: GameMaster, target: int) -> None:
    """It is won by its last Challenge, and costs the next Target a defence."""
    for _ in range(gm.scenario.challenges - 1):
        gm.play_challenge()
    won = gm.play_challenge(decisive=True) in SUCCESSES
    gm.end_mission(won)
    defences = gm.game.state.campaign.targets[target].defences
    standing = [index for index, each in enumerate(defences) if each.standing]
    if won and standing:
        gm.tell(rules.EditDefence(target, standing[0], standing=False))


def _go_for_the_target(gm: GameMaster, mission: rules.Mission) -> bool:
    """Its last two Challenges are the finishing one and the Extraction."""
    assert mission.target is not None
    won = gm.game.state.campaign.targets[mission.target].fate is not None
    if not won:
        for _ in range(gm.scenario.challenges - 2):
            gm.play_challenge()
        won = gm.play_challenge(mission.target, decisive=True) in SUCCESSES
    gm.end_mission(won and gm.play_challenge() not in (*FAILURES, None))
    return won
