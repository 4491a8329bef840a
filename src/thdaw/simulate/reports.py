"""A forecast as a table for people, as JSON, and as CSV."""

import csv
import io
from dataclasses import asdict, astuple, dataclass
from typing import Any

from thdaw.odds.wording import say_chance, say_number
from thdaw.words import Words

from .estimates import Estimate, Forecast
from .record import CHANCES, OUTCOMES, Moment


@dataclass(frozen=True)
class Cell:
    value: str
    interval: str


@dataclass(frozen=True)
class Row:
    measure: str
    label: str
    #: The scenario's; and in a comparison, the other's and the difference.
    cells: tuple[Cell, ...]
    #: The difference is more than luck would make.
    clear: bool


def rows_of(words: Words, result: Forecast) -> list[Row]:
    rows = []
    for name, estimate in result.scenario.measures.items():
        if name in OUTCOMES:
            continue
        cells, clear = [_cell(words, name, estimate)], False
        if result.versus and result.difference:
            gap = result.difference[name]
            cells += [_cell(words, name, result.versus.measures[name]), _gap(words, name, gap)]
            clear = gap.low > 0 or gap.high < 0
        rows.append(Row(name, words(f"forecast.measure.{name}"), tuple(cells), clear))
    return rows


def as_json(result: Forecast) -> dict[str, Any]:
    return asdict(result)


def as_csv(result: Forecast) -> str:
    """One figure a line. `step` is empty for those of a whole run."""
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow(["scenario", "step", "measure", "value", "low", "high"])

    def write(side: str, step: int | None, name: str, estimate: Estimate) -> None:
        writer.writerow([side, step, name, *[round(each, 6) for each in astuple(estimate)]])

    for side, outlook in (("scenario", result.scenario), ("versus", result.versus)):
        if outlook:
            for name, estimate in outlook.measures.items():
                write(side, None, name, estimate)
            for step in outlook.steps:
                for name in Moment._fields:
                    write(side, step.number, name, getattr(step, name))
    for name, estimate in (result.difference or {}).items():
        write("difference", None, name, estimate)
    return text.getvalue()


def _cell(words: Words, name: str, estimate: Estimate) -> Cell:
    if name in CHANCES:
        value, low, high = (say_chance(words, each, 1) for each in astuple(estimate))
    else:
        value, low, high = (say_number(words, max(each, 0), 2) for each in astuple(estimate))
    return Cell(value, f"{low}–{high}")


def _gap(words: Words, name: str, gap: Estimate) -> Cell:
    scale, digits, unit = (100, 1, "%") if name in CHANCES else (1, 2, "")
    value = round(gap.value * scale, digits)
    size = say_number(words, abs(value), digits)
    margin = say_number(words, (gap.high - gap.value) * scale, digits)
    return Cell(f"{'−' if value < 0 else '+'}{size}{unit}", f"±{margin}{unit}")
