"""All the odds and advice for one move, for five seats.

    python benchmarks/advice.py [--challenges N]

Usual: every move of seeded missions by a crew of four, with caches as a server would have them.
Worst: the hardest tables that we can build, with every cache emptied first.
The peer, timed in the same run, is the engine's own work to build the five views.
"""

import argparse
import gc
import random
import statistics
import sys
import time
from dataclasses import replace

from thdaw import odds, rules
from thdaw.rules import GM, SUITS, Seat
from thdaw.rules.values.cards import ALL_CARDS

CREW = {"JC": "just-in-case", "QH": "dependable", "KS": "well-laid-plans", "JH": "many-talents"}
SEATS = [Seat(id) for id in (GM, *CREW)]


class Table:
    def __init__(self, seed):
        self.chance = rules.RandomChance(seed)
        self.state = rules.replay(rules.open_table("Benchmark", GM, self.chance))
        for face, ability in CREW.items():
            weak = "spades" if face[-1] != "S" else "clubs"
            self.do(face, rules.Join(face))
            self.do(face, rules.MakeCharacter(face, face, ability, rules.Suit(weak)))

    def do(self, seat, command):
        self.state, _ = rules.play(self.state, Seat(seat), command, self.chance)

    def timed(self):
        """CPU seconds to build the five views, and to advise on them."""
        start = time.process_time()
        views = [rules.view(self.state, seat) for seat in SEATS]
        middle = time.process_time()
        for view in views:
            odds.advise(view)
        return middle - start, time.process_time() - middle


def usual_moves(challenges):
    dice = random.Random(1)
    for mission in range(challenges // 12):
        table = Table(mission)
        for diamond in ALL_CARDS[39 : 39 + mission % 5]:
            table.do(GM, rules.ClaimWeakPoint(diamond, ALL_CARDS[ALL_CARDS.index(diamond) - 39]))
        table.do(GM, rules.StartMission())
        for _ in range(12):
            if not table.state.mission:
                break
            call = rules.CallChallenge(dice.choice([*CREW]), dice.choice(SUITS), dice.randint(1, 4))
            table.do(GM, call)
            while table.state.agenda:
                if table.state.challenge:
                    yield table.state.running.fixed is None, table.timed()
                seat = table.state.waiting[0]
                table.do(seat, rules.options(table.state, Seat(seat))[0].command)


def hard_tables(count):
    """Just In Case and Many Talents for both Jacks, full hands, and a reshuffle within reach."""
    dice = random.Random(2)
    for number in range(count):
        table = Table(number)
        table.do(GM, rules.StartMission())
        for face in ("JC", "JH"):
            for ability in {"just-in-case", "many-talents"} - {CREW[face]}:
                table.do(GM, rules.SetAbility(face, ability))
        cards = dice.sample(ALL_CARDS[:49], 49)
        depth = dice.randint(1, 12)
        hands = {face: tuple(cards[at * 5 : at * 5 + 5]) for at, face in enumerate(CREW)}
        table.state = replace(
            table.state,
            hands=hands,
            deck=tuple(cards[20 : 20 + depth]),
            discard=tuple(cards[20 + depth :]),
            board=ALL_CARDS[49:],
        )
        yield table, rules.CallChallenge("JC", dice.choice(SUITS), dice.randint(3, 9))


def empty_caches():
    for name, module in list(sys.modules.items()):
        for value in vars(module).values() if name.startswith("thdaw.odds") else ():
            if hasattr(value, "cache_clear") and value.__module__ == name:
                value.cache_clear()


def worst_moves(count, hands):
    for table, call in hard_tables(count):
        table.do(GM, rules.ChangeSetting("hands", hands))
        table.do(GM, call)
        tries = []
        for _ in range(3):
            empty_caches()
            tries.append(table.timed())
        yield min(tries, key=lambda pair: pair[1])


def report(name, pairs):
    views, advice = (sorted(each) for each in zip(*pairs, strict=True))
    median = statistics.median(advice)
    print(
        f"{name:20} {len(advice):5} moves: median {median * 1e3:.3f} ms, "
        f"p95 {advice[len(advice) * 95 // 100] * 1e3:.2f}, most {advice[-1] * 1e3:.2f}; "
        f"{median / statistics.median(views):.2f} times the five views"
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--challenges", type=int, default=480)
    challenges = parser.parse_args().challenges
    odds.advise(rules.view(Table(0).state, SEATS[0]))
    gc.freeze()
    moves = list(usual_moves(challenges))
    report("every move", [pair for _, pair in moves])
    report("  after a card", [pair for opening, pair in moves if not opening])
    report("  before the first", [pair for opening, pair in moves if opening])
    for hands in ("open", "secret"):
        report(f"worst, {hands} hands", list(worst_moves(40, hands)))


if __name__ == "__main__":
    main()
