"""Sums over many runs.

They are whole numbers, so they come out the same however the runs are shared among workers, and
they take the same room for a million runs as for ten.
"""

from collections import Counter
from dataclasses import dataclass, field

from .record import MEASURES, Moment, Record
from .runs import play_run
from .scenario import Plan


@dataclass
class Totals:
    sums: Counter[str] = field(default_factory=Counter)
    squares: Counter[str] = field(default_factory=Counter)
    #: How many runs stood each way after each step.
    moments: Counter[tuple[int, Moment]] = field(default_factory=Counter)
    uses: Counter[str] = field(default_factory=Counter)

    def count(self, record: Record) -> None:
        for name, value in record.measures.items():
            self.sums[name] += value
            self.squares[name] += value * value
        self.moments.update(enumerate(record.moments))
        self.uses.update(record.uses)

    def add(self, other: "Totals") -> None:
        for name, counter in vars(self).items():
            counter.update(getattr(other, name))


def play_batch(plan: Plan, runs: range) -> list[Totals]:
    """The totals of each scenario and, if there are two, of their run-by-run difference."""
    totals = [Totals() for _ in range(3 if plan.versus else 1)]
    for run in runs:
        records = [play_run(scenario, f"{plan.seed}:{run}") for scenario in plan.scenarios]
        if plan.versus:
            first, second = (record.measures for record in records)
            records.append(Record(Counter({name: second[name] - first[name] for name in MEASURES})))
        for total, record in zip(totals, records, strict=True):
            total.count(record)
    return totals
