"""The 88 cells of difficulty 1 to 8 by 0 to 10 diamonds: `thdaw.challenge_odds` beside icepool.

    python benchmarks/odds_vs_icepool.py [--rounds N]

Each side runs cold in a fresh process, with its import left out of the time. The two alternate,
so that a busy machine slows both, and their 528 fractions must be equal.
"""

import argparse
import gc
import json
import statistics
import subprocess
import sys
import time

OUTCOMES = ("triumph", "critical_success", "success", "failure", "compromised", "critical_failure")
RANKS = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K")
CELLS = [(difficulty, diamonds) for difficulty in range(1, 9) for diamonds in range(11)]


def clock_after_imports():
    """Collecting what an import left takes longer than our sums, and may or may not fall due."""
    gc.collect()
    return time.perf_counter()


def with_thdaw():
    import thdaw

    starting = [rank + suit for suit in "CHS" for rank in RANKS]
    decks = [starting + [rank + "D" for rank in RANKS[:diamonds]] for diamonds in range(11)]
    start = clock_after_imports()
    odds = [
        thdaw.challenge_odds(
            suit="hearts",
            difficulty=difficulty,
            character="QH",
            deck=decks[diamonds],
            discard=[],
            drawn=[],
            compromised=False,
            abilities=[],
        )
        for difficulty, diamonds in CELLS
    ]
    return time.perf_counter() - start, [[each[name] for name in OUTCOMES] for each in odds]


def with_icepool():
    import icepool

    # The fastest form that we found. A state is one integer, whose digits are the number hits,
    # the diamonds and the misses so far. An ending is negative, and stays as it is.
    endings = triumph, critical, success, failure, compromised, _ = range(-1, -7, -1)

    def cell(difficulty, diamonds):
        def draw(state):
            if state < 0:
                return state
            hits, wilds, misses = state // 100, state // 10 % 10, state % 10
            wins = hits + wilds + 1 >= difficulty
            cards = {triumph: 1, critical: 2}
            for following, count in (
                (success if wins else state + 100, 10 - hits),
                (compromised if wilds == 2 else success if wins else state + 10, diamonds - wilds),
                (failure if misses == 3 else state + 1, 26 - misses),
            ):
                if count:
                    cards[following] = cards.get(following, 0) + count
            return icepool.Die(cards)

        die = icepool.map(draw, 0, star=False, repeat=difficulty + 3)
        return [die.probability(ending) for ending in endings]

    start = clock_after_imports()
    odds = [cell(*each) for each in CELLS]
    return time.perf_counter() - start, odds


SIDES = {"thdaw": with_thdaw, "icepool": with_icepool}


def in_a_fresh_process(side):
    command = [sys.executable, __file__, "--side", side]
    return json.loads(subprocess.run(command, capture_output=True, check=True).stdout)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--rounds", type=int, default=9)
    parser.add_argument("--side", choices=SIDES, help=argparse.SUPPRESS)
    arguments = parser.parse_args()
    if arguments.side:
        print(json.dumps(SIDES[arguments.side](), default=str))
        return

    seconds = {side: [] for side in SIDES}
    for _ in range(arguments.rounds):
        results = []
        for side in SIDES:
            elapsed, odds = in_a_fresh_process(side)
            seconds[side].append(elapsed)
            results.append(odds)
        if results[0] != results[1]:
            sys.exit("The results differ.")
    print(f"{len(CELLS)} cells, equal results, {arguments.rounds} rounds")
    for name, pick in (("median", statistics.median), ("fastest", min)):
        ours, theirs = pick(seconds["thdaw"]), pick(seconds["icepool"])
        print(
            f"{name:8} thdaw {ours * 1e3:.2f} ms, icepool {theirs * 1e3:.0f} ms: "
            f"{theirs / ours:.0f} times faster"
        )


if __name__ == "__main__":
    main()
