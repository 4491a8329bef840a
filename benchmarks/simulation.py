"""Twelve-Challenge missions a second, on one core and on two, and the memory that they take.

    python benchmarks/simulation.py [--runs N] [--rounds N]

The crew and the GM are those of a plain `thdaw simulate`. Starting the workers is in the time.
"""

import argparse
import multiprocessing
import resource
import time

from thdaw.simulate import POLICIES, Plan, Scenario, forecast


def rate(plan, workers):
    start = time.perf_counter()
    result = forecast(plan, workers)
    return plan.runs / (time.perf_counter() - start), result


def spin(steps):
    total = 0
    for step in range(steps):
        total += step & 3


def machine_scaling():
    """What two processes gain on a plain loop: no program can scale better here."""
    seconds = {}
    for workers in (1, 2) * 3:
        with multiprocessing.Pool(workers) as pool:
            start = time.perf_counter()
            pool.map(spin, [5_000_000] * 2)
            seconds[workers] = min(seconds.get(workers, 60), time.perf_counter() - start)
    return seconds[1] / seconds[2]


def peak_megabytes():
    who = (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN)
    return max(resource.getrusage(each).ru_maxrss for each in who) / 1024


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--runs", type=int, default=2000)
    parser.add_argument("--rounds", type=int, default=1)
    arguments = parser.parse_args()
    print(f"a plain loop scales {machine_scaling():.2f} times here")
    for policy, help in [*((policy, True) for policy in POLICIES), ("never-fold", False)]:
        rates = {1: 0, 2: 0}
        for round in range(arguments.rounds):
            # A new seed each round, so that no round finds its odds already worked out.
            plan = Plan(Scenario(policy=policy, help=help), runs=arguments.runs, seed=round)
            (two, shared), (one, alone) = rate(plan, 2), rate(plan, 1)
            if alone != shared:
                raise SystemExit("The results differ between one worker and two.")
            rates = {1: max(rates[1], one), 2: max(rates[2], two)}
        print(
            f"{policy:11}{'with Help' if help else 'alone':10} "
            f"one core {rates[1]:4.0f}, two cores {rates[2]:4.0f}: "
            f"{rates[2] / rates[1]:.2f} times"
        )
    before = peak_megabytes()
    forecast(Plan(Scenario(), runs=arguments.runs * 5), 2)
    print(
        f"largest process: {before:.1f} MB, and {peak_megabytes():.1f} MB after five times the runs"
    )


if __name__ == "__main__":
    main()
