"""How often bots win each ready-made mission, early and late in a campaign, and what it costs them.

    python benchmarks/ready_missions.py [--runs N] [--policy NAME] [CAMPAIGN ...]

They are the forecast's bots, with its assumptions about harm, Facing Fate and advances, but they
follow each mission's own scenes. A run is a whole campaign, with three to five of the ready
characters: its written missions in any order that ends with a Target. Whoever's turn it is takes
their easiest approach, and the best of them finishes a Target. When a clock fills they make the
Reaction that its move calls for. Nobody Folds what the mission hangs on, even where that would
win it at a price, and nobody buys a lost mission back by Facing Fate. They try a lost mission
again, but only its first try is counted.
"""

import argparse
from collections import Counter, defaultdict
from dataclasses import replace
from functools import cache
from itertools import combinations

from thdaw import prep, rules
from thdaw.prep.setup import mission_at
from thdaw.rules import CallChallenge, Challenge, Outcome
from thdaw.rules.engine.difficulty import difficulty_of
from thdaw.rules.moves.defences import standing_defences
from thdaw.rules.values.cards import TARGET_CARDS
from thdaw.rules.values.endings import FAILURES
from thdaw.simulate import POLICIES, Scenario
from thdaw.simulate.game_master import _INSTEAD, GameMaster
from thdaw.story.house_moves import parts_of
from thdaw.story.items import DIAMONDS, branch_of

#: When a mission is met, by how many others came before it.
TIMES = ("early", "early", "middle", "middle", "late", "late")
#: The share of first tries that a mission is tuned to win, by the `odds` policy.
BANDS = {"early": (0.55, 0.75), "middle": (0.65, 0.85), "late": (0.65, 0.85)}
#: After so many tries at one mission the bots move on.
MOST_TRIES = 4

# What each mission's own notes tell the GM about winning it.
#: A success in one of these scenes wins it, however the Extraction goes.
PRIZES = {"meridian": {"pym", "boiler", "globe", "radio", "vault", "paraffin"}}
#: A success in its Extraction wins it.
WON_ON_THE_WAY_OUT = {"winter": {"AD", "6D", "8D"}, "landfall": {"AD", "2D", "3D"}}
#: A failure in its Extraction loses it, and a Fold does not.
MUST_GET_OUT = {"landfall": set(TARGET_CARDS)}


class Run(GameMaster):
    def __init__(self, id, number, policy):
        crews = _crews(id)
        super().__init__(Scenario(crews[number % len(crews)], policy=policy), f"{id}{number}")
        self.id, self.setup = id, _setup(id)
        self.players.thrifty = True
        self.usual, self.careful = self.players.policy, POLICIES["cautious"](self.scenario.worth)
        #: The cards Lost under each clock, and the clocks that have moved, by their missions.
        self.lost, self.moved = Counter(), set()
        self.card, self.counts, self.whole = "", Counter(), Counter(tries=1)

    def first_tries(self):
        """Plays the campaign. Yields each mission's card, its time, and what was counted."""
        order = missions_of(self.id)
        order.append(order.pop(order.index(self.story.choice(TARGET_CARDS))))
        order[:-1] = self.story.sample(order[:-1], len(order) - 1)
        for card, time in zip(order, TIMES, strict=True):
            for number in range(MOST_TRIES):
                counts = self._play(card)
                self.whole["missions"] += 1
                if not number:
                    yield card, time, counts
                if counts["won"] or self._has_fallen():
                    break
        self.whole["compromised"] = int(self.game.state.campaign.compromised)

    def _play(self, card):
        self.card, self.counts = card, Counter(tries=1)
        harms = self.record.measures["harms"]
        self.tell(start := replace(mission_at(card, ""), new_session=True))
        scenes = {it.id: it for it in self.setup.dossiers if it.obstacles and it.mission == card}
        scene, has_prize, got_out = next(iter(scenes.values())), False, False
        while scene and self.game.state.mission:
            is_prize = scene.id in PRIZES.get(self.id, ()) or (
                scene.extraction and card in WON_ON_THE_WAY_OUT.get(self.id, ())
            )
            must_not_fail = scene.extraction and card in MUST_GET_OUT.get(self.id, ())
            self.players.policy = self.careful if must_not_fail else self.usual
            for obstacle in scene.obstacles:
                target = start.target if obstacle.finishing else None
                branch = self._face(obstacle, target, is_prize or obstacle.finishing)
                self._mind_the_clocks()
                if lead := obstacle.lead_after(branch):
                    break
            has_prize |= is_prize and branch == "success"
            got_out, scene = not must_not_fail or branch != "failure", scenes.get(lead)
        has_prize = has_prize if start.target is None else self._has_fallen()
        won = bool(self.game.state.mission and got_out and has_prize)
        self.counts.update(won=int(won), harms=self.record.measures["harms"] - harms)
        self.end_mission(won)
        return self.counts

    def _has_fallen(self):
        targets = dict(zip(TARGET_CARDS, self.game.state.campaign.targets, strict=True))
        return bool(self.card in targets and targets[self.card].fate)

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
        command = CallChallenge(call.who, call.suit, call.base, target=target, defence=defence)
        branch = self._call(command, self.story.random() * 100 < self.scenario.harm)
        self.counts["challenges"] += 1
        return branch

    def _call(self, command, hurts):
        before = self.game.state
        self.tell(command)
        state = self.game.state
        # A Help may have failed too.
        ended = state.recent[::-1][: state.played - before.played]
        self.counts["failures"] += sum(it.challenge.outcome in FAILURES for it in ended)
        # A mission ends in mid-Challenge only for want of cards.
        branch = branch_of(state.recent[-1].challenge.outcome if state.mission else Outcome.FAILURE)
        if branch == "failure" and hurts and state.mission:
            self._deal_harm()
        lost = len(self.game.state.lost) - len(before.lost)
        self.counts["lost"] += lost
        self.lost.update({self.card: lost, None: lost})
        return branch

    def _mind_the_clocks(self):
        counts = self.counts
        full = [
            it for it in self.setup.clocks if self.lost[it.mission] >= it.size * it.cards_a_tick
        ]
        if counts["failures"] >= 2 and not counts["twice"]:
            counts.update(twice=1, soon=sum(it.mission == self.card for it in full))
        for clock in full:
            if clock.mission in self.moved:
                continue
            self.moved.add(clock.mission)
            totals = counts if clock.mission else self.whole
            at = counts["challenges"] if clock.mission else self.whole["missions"] + 1
            totals.update(clock=1, at=at, bitten=int(self._react(clock.move)))

    def _react(self, move):
        """Whether anybody fails the Reaction that it calls for."""
        if not (reaction := parts_of(move).reaction):
            return False
        crew, self.players.decisive = self._crew(), False
        return "failure" in [
            self._call(CallChallenge(who, *reaction, reaction=True), hurts="harm" in move)
            for who in (crew if "Everyone:" in move or not crew else [self.story.choice(crew)])
            if self.game.state.mission and who in self._crew()
        ]


@cache
def _setup(id):
    return prep.ready_made(id, "en", whole=True)


@cache
def _crews(id):
    """A table for each choice of three or more of its characters."""
    setup, chance = _setup(id), rules.RandomChance(0)
    blank = rules.replay(rules.open_table("Bots", rules.GM, chance))
    ready = [replace(each, standby=False) for each in setup.characters]
    crews = [crew for size in range(3, len(ready) + 1) for crew in combinations(ready, size)]
    setups = (replace(setup, characters=crew, first_mission=None) for crew in crews)
    return [prep.set_up(blank, rules.GM, each, chance)[0] for each in setups]


def missions_of(id):
    aims = {it.mission for it in _setup(id).dossiers if it.obstacles}
    return [card for card in DIAMONDS[3:] + DIAMONDS[:3] if card in aims]


def measured(id, runs, policy="odds"):
    """The totals of the first tries, by card and time, and those of the whole campaigns."""
    tries, whole = defaultdict(Counter), Counter()
    for number in range(runs):
        run = Run(id, number, policy)
        for card, time, counts in run.first_tries():
            tries[card, time] += counts
        whole += run.whole
    return tries, whole


def mean(totals, name, among="tries"):
    return totals[name] / (totals[among] or 1)


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("campaigns", nargs="*", default=prep.READY_MADE)
    parser.add_argument("--runs", type=int, default=3000)
    parser.add_argument("--policy", choices=POLICIES, default="odds")
    options = parser.parse_args()
    print("Each three figures are early, middle and late.")
    print(f"{'won':>28}{'cards Lost':>15}{'clock fills':>15}  at Challenge  by 2nd failure  bites")
    for id in options.campaigns:
        tries, whole = measured(id, options.runs, options.policy)
        for card in missions_of(id):
            print(f"{id:9}{card:4}{_row([tries[card, it] for it in BANDS])}")
        print(
            f"{id}: {mean(whole, 'missions'):.1f} missions, Compromised in"
            f" {mean(whole, 'compromised'):.0%}. Its own clock fills in {mean(whole, 'clock'):.0%},"
            f" at mission {mean(whole, 'at', 'clock'):.1f}.",
            flush=True,
        )


def _row(times):
    ever = sum(times, Counter())
    forms = {"won": "5.0%", "lost": "5.1f", "clock": "5.0%"}
    row = "".join(format(mean(it, name), form) for name, form in forms.items() for it in times)
    row += f"{mean(ever, 'at', 'clock'):7.1f} of {mean(ever, 'challenges'):.1f}"
    row += f"{mean(ever, 'soon', 'twice'):16.0%}{mean(ever, 'bitten', 'clock'):7.0%}"
    for it, (time, (low, high)) in zip(times, BANDS.items(), strict=True):
        row += "" if low <= mean(it, "won") <= high else f"  {time}: not {low:.0%} to {high:.0%}"
    return row


if __name__ == "__main__":
    main()
