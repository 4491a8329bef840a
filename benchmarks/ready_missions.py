"""How often bots win each ready-made mission, and what it costs them.

    python benchmarks/ready_missions.py [--runs N] [--policy NAME] [CAMPAIGN ...]

They are the forecast's bots, with its assumptions about harm and Facing Fate, but they follow the
mission's own scenes. Each run is a first mission, with three to five of the ready characters.
Whoever's turn it is takes their easiest approach, and the best of them finishes a Target. When the
mission's clock fills they make the Reaction that its move calls for. Nobody Folds what the mission
hangs on, and nobody buys a lost mission back by Facing Fate.
"""

import argparse
from collections import Counter
from dataclasses import replace
from functools import cache
from itertools import combinations

from thdaw import prep, rules
from thdaw.prep.setup import mission_at
from thdaw.rules import CallChallenge, Challenge, Outcome
from thdaw.rules.engine.difficulty import difficulty_of
from thdaw.rules.moves.defences import standing_defences
from thdaw.rules.values.cards import TARGET_CARDS
from thdaw.simulate import POLICIES, Scenario
from thdaw.simulate.game_master import _INSTEAD, GameMaster
from thdaw.story.house_moves import parts_of
from thdaw.story.items import DIAMONDS, branch_of

#: The share of runs that a mission is tuned to win, by the `odds` policy.
WEAK_POINT_BAND, TARGET_BAND = (0.65, 0.80), (0.55, 0.70)

# What each mission's own notes tell the GM about winning it.
#: A success in one of these scenes wins it, however the Extraction goes.
PRIZES = {"meridian": {"pym", "boiler", "globe", "radio", "vault", "paraffin"}}
#: Its Extraction must not fail.
MUST_GET_OUT = {"winter": {"AD", "6D", "8D"}, "landfall": {"AD", "2D", "3D", *TARGET_CARDS}}


class Run(GameMaster):
    def __init__(self, id, card, number, policy):
        crews = _crews(id)
        super().__init__(Scenario(crews[number % len(crews)], policy=policy), f"{id}{card}{number}")
        setup = prep.ready_made(id, "en", whole=True)
        self.id, self.card = id, card
        self.scenes = {
            it.id: it for it in setup.dossiers if it.kind == "scene" and it.mission == card
        }
        self.clock = next(each for each in setup.clocks if each.mission == card)
        self.counts = Counter()

    def play(self):
        self.tell(start := mission_at(self.card, ""))
        scene, has_prize = next(iter(self.scenes.values())), False
        while scene and self.game.state.mission:
            is_prize = scene.id in PRIZES.get(self.id, ())
            is_way_out = scene.extraction and self.card in MUST_GET_OUT.get(self.id, ())
            for obstacle in scene.obstacles:
                target = start.target if obstacle.finishing else None
                branch = self._face(obstacle, target, is_prize or is_way_out or obstacle.finishing)
                self._mind_the_clock()
                if lead := obstacle.lead_after(branch):
                    break
            has_prize |= is_prize and branch == "success"
            got_out, scene = not is_way_out or branch == "success", self.scenes.get(lead)
        state = self.game.state
        if start.target is not None:
            has_prize = bool(state.campaign.targets[start.target].fate)
        won = state.mission and got_out and (has_prize or (start.target is None and is_way_out))
        harms = self.record.measures["harms"]
        return self.counts + Counter(won=int(bool(won)), lost=len(state.lost), harms=harms)

    def _crew(self):
        return [face for face, each in self.game.state.characters.items() if each.present]

    def _face(self, obstacle, target, decisive):
        state, crew = self.game.state, self._crew()
        if not (state.mission and crew):
            return "failure"
        actors = crew if target is not None else [self.story.choice(crew)]
        calls = [
            Challenge(who, it.suit, it.difficulty, target=target)
            for who in actors
            for it in obstacle.approaches
            if it.text
        ]
        call = min(calls, key=lambda each: difficulty_of(state, each).value)
        defence = obstacle.defence if obstacle.defence in standing_defences(state.campaign) else ""
        if obstacle.defence and not defence:
            return "success"
        may_be_free = not (decisive or defence) and call.suit in _INSTEAD
        if may_be_free and self.players.use(call.who, _INSTEAD[call.suit]):
            return "success"
        self.players.decisive = decisive
        self.counts["challenges"] += 1
        command = CallChallenge(call.who, call.suit, call.base, target=target, defence=defence)
        return self._call(command, self.story.random() * 100 < self.scenario.harm)

    def _call(self, command, hurts):
        self.tell(command)
        state = self.game.state
        # A mission ends in mid-Challenge only for want of cards.
        branch = branch_of(state.recent[-1].challenge.outcome if state.mission else Outcome.FAILURE)
        if branch == "failure" and hurts and state.mission:
            self._deal_harm()
        return branch

    def _mind_the_clock(self):
        ticks = len(self.game.state.lost) // self.clock.cards_a_tick
        if self.counts["clock"] or ticks < self.clock.size:
            return
        self.counts["clock"] = 1
        if not (reaction := parts_of(self.clock.move).reaction):
            return
        crew, everyone = self._crew(), "Everyone:" in self.clock.move
        for who in crew if everyone or not crew else [self.story.choice(crew)]:
            if self.game.state.mission and who in self._crew():
                self._call(CallChallenge(who, *reaction, reaction=True), hurts=True)


@cache
def _crews(id):
    """A table for each choice of three or more of its characters."""
    setup, chance = prep.ready_made(id, "en", whole=True), rules.RandomChance(0)
    blank = rules.replay(rules.open_table("Bots", rules.GM, chance))
    ready = [replace(each, standby=False) for each in setup.characters]
    crews = [crew for size in range(3, len(ready) + 1) for crew in combinations(ready, size)]
    setups = (replace(setup, characters=crew, first_mission=None) for crew in crews)
    return [prep.set_up(blank, rules.GM, each, chance)[0] for each in setups]


def missions_of(id):
    aims = {it.mission for it in prep.ready_made(id, "en", whole=True).dossiers if it.obstacles}
    return [card for card in DIAMONDS[3:] + DIAMONDS[:3] if card in aims]


def band_of(card):
    return TARGET_BAND if card in TARGET_CARDS else WEAK_POINT_BAND


def measured(id, card, runs, policy="odds"):
    """The mean of each thing that a run counts."""
    totals = sum((Run(id, card, number, policy).play() for number in range(runs)), Counter())
    return {name: totals[name] / runs for name in ("won", "challenges", "lost", "harms", "clock")}


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("campaigns", nargs="*", default=prep.READY_MADE)
    parser.add_argument("--runs", type=int, default=2000)
    parser.add_argument("--policy", choices=POLICIES, default="odds")
    options = parser.parse_args()
    print("mission        won  Challenges  cards Lost  harms  clock fills")
    for id in options.campaigns:
        for card in missions_of(id):
            it = measured(id, card, options.runs, options.policy)
            low, high = band_of(card)
            print(
                f"{id:9}{card:4}{it['won']:5.0%}{it['challenges']:12.1f}{it['lost']:12.1f}"
                f"{it['harms']:7.1f}{it['clock']:13.0%}",
                "" if low <= it["won"] <= high else f"outside {low:.0%} to {high:.0%}",
                flush=True,
            )


if __name__ == "__main__":
    main()
