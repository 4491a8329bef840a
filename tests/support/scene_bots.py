"""Bots that play a prepared mission through the engine, scene by scene, as its leads say."""

from collections import Counter

from tests.support.dealing import aimed, scenes
from thdaw import rules
from thdaw.rules import GM, Challenge, Game, Outcome
from thdaw.rules.engine.agenda import settle
from thdaw.rules.engine.difficulty import TARGET_FLOOR, difficulty_of
from thdaw.rules.moves.defences import standing_defences
from thdaw.rules.values.endings import SUCCESSES
from thdaw.simulate.players import Players
from thdaw.simulate.policies import POLICIES

#: No mission has nearly so many, so one that does is going round.
_MOST_SCENES = 40


class SceneBots:
    def __init__(self, table):
        self.table, self.game = table, Game(table.state, table.chance, quiet=True)
        self.players = Players(self.game, POLICIES["odds"](10), True, Counter())
        self.branches, self._finished = Counter(), False
        settle(self.game)
        self.players.play_on()

    def play(self, card):
        """One try at the mission, to the end of its Extraction. True if it is won."""
        state, own = self.game.state, {each.id: each for each in scenes(self.table, card)}
        if state.mission and state.mission.aim != card:
            self._tell(rules.EndMission(won=False))
        if not self.game.state.mission:
            self._tell(rules.StartMission(**aimed(card)))
        target, scene, got_it = aimed(card).get("target"), next(iter(own.values())), False
        for _ in range(_MOST_SCENES):
            if scene.extraction:
                self._finish(target)
            lead, branch = self._scene(scene, target)
            if (scene.extraction and not lead) or not self.game.state.mission:
                break
            assert lead in own or not self.game.state.mission, f"{scene.name} is a dead end"
            scene, got_it = own[lead], got_it if scene.extraction else branch != "failure"
        else:
            raise AssertionError(f"{card} never ends")
        state = self.game.state
        won = bool(state.mission and (got_it if target is None else self._fate(target)))
        if state.mission:
            self._tell(rules.EndMission(won, advance=False))
        self.table.state = self.game.state
        return won

    def _scene(self, scene, target):
        for obstacle in scene.obstacles:
            ways = [(it.suit, it.difficulty) for it in obstacle.approaches if it.text]
            stands = obstacle.defence in standing_defences(self.game.state.campaign)
            more = {"obstacle": obstacle.id, "defence": obstacle.defence if stands else ""}
            branch = self._challenge(ways, target if obstacle.finishing else None, **more)
            self.branches[branch] += 1
            self._finished = obstacle.finishing
            if (lead := getattr(obstacle, f"after_{branch}")) or not self.game.state.mission:
                break
        return lead, branch

    def _finish(self, target):
        """Where no scene was the finishing Challenge, the GM calls it before the way out."""
        if target is not None and not (self._finished or self._fate(target)):
            self._challenge([(suit, TARGET_FLOOR) for suit in rules.SUITS], target)
            self._finished = True

    def _challenge(self, ways, target, **more):
        state = self.game.state
        if not state.mission:
            return "failure"
        crew = [face for face, each in state.characters.items() if each.present]
        calls = [Challenge(who, suit, base, target=target) for who in crew for suit, base in ways]
        best = min(calls, key=lambda call: difficulty_of(state, call).value)
        self.players.decisive = target is not None
        self._tell(rules.CallChallenge(best.who, best.suit, best.base, target=target, **more))
        state = self.game.state
        outcome = state.recent[-1].challenge.outcome if state.mission else None
        return (
            "success"
            if outcome in SUCCESSES
            else "fold"
            if outcome is Outcome.FOLDED
            else "failure"
        )

    def _fate(self, target):
        return self.game.state.campaign.targets[target].fate

    def _tell(self, command):
        self.players.send(GM, command)
        self.players.play_on()
