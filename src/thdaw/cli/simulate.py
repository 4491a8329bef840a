"""`thdaw simulate`."""

import re
import secrets
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, Literal

from typer import Option

from thdaw import simulate
from thdaw.odds.wording import say_number
from thdaw.rules import SUITS, parse_suit
from thdaw.simulate import Forecast, Plan, Scenario
from thdaw.simulate.crew import USUAL_CREW
from thdaw.simulate.limits import check_limit
from thdaw.simulate.summary import assumptions_of
from thdaw.words import Words

from .contest_options import CompromisedOption
from .shared import Json, Lang, words_of
from .terminal import console, say, say_json, say_table, wrapped

Policy = Literal["never-fold", "cautious", "odds"]
_USUAL = Scenario()


def _number(name: str) -> object:
    least, most = simulate.LIMITS[name]
    return Option(min=least, max=most, metavar="N", help=f"forecast.option.{name}")


def _text(name: str, metavar: str) -> object:
    return Option(f"--{name}", metavar=metavar, help=f"forecast.option.{name}")


def run(
    runs: Annotated[int, _number("runs")] = 1000,
    challenges: Annotated[int, _number("challenges")] = _USUAL.challenges,
    policy: Annotated[Policy, Option(help="forecast.option.policy")] = "never-fold",
    crew: Annotated[str, _text("crew", "CREW")] = USUAL_CREW,
    difficulty: Annotated[str, _text("difficulty", "BASES")] = " ".join(
        map(str, _USUAL.difficulties)
    ),
    suit: Annotated[list[str] | None, _text("suit", "SUIT")] = None,
    diamonds: Annotated[int, _number("diamonds")] = 0,
    compromised: CompromisedOption = False,
    setting: Annotated[list[str] | None, _text("setting", "NAME=VALUE")] = None,
    versus: Annotated[list[str] | None, _text("versus", "CHANGE")] = None,
    campaign: Annotated[bool, Option("--campaign", help="forecast.option.campaign")] = False,
    missions: Annotated[int, _number("missions")] = _USUAL.missions,
    weak_points: Annotated[int, _number("weak_points")] = _USUAL.weak_points,
    alone: Annotated[bool, Option("--alone", help="forecast.option.alone")] = False,
    harm: Annotated[int, _number("harm")] = _USUAL.harm,
    worth: Annotated[int, _number("worth")] = _USUAL.worth,
    seed: Annotated[int | None, Option(metavar="N")] = None,
    workers: Annotated[int | None, _number("workers")] = None,
    csv: Annotated[Path | None, _text("csv", "FILE")] = None,
    svg: Annotated[Path | None, _text("svg", "FILE")] = None,
    lang: Lang = None,
    as_json: Json = False,
    fatal: Annotated[int, _number("fatal")] = _USUAL.fatal,
    no_free_successes: Annotated[
        bool, Option("--no-free-successes", help="forecast.option.no_free_successes")
    ] = False,
) -> None:
    words = words_of(lang)
    scenario = Scenario(
        simulate.new_table(crew, diamonds, compromised),
        policy=policy,
        challenges=challenges,
        difficulties=_read_bases(difficulty),
        suits=tuple(map(parse_suit, suit)) if suit else SUITS,
        help=not alone,
        harm=harm,
        worth=worth,
        campaign=campaign,
        missions=missions,
        weak_points=weak_points,
        fatal=fatal,
        free_successes=not no_free_successes,
    )
    scenario = simulate.changed(scenario, setting or ())
    other = simulate.changed(scenario, versus) if versus else None
    plan = Plan(scenario, other, runs, secrets.randbelow(10**6) if seed is None else seed)
    for path in filter(None, (csv, svg)):
        # Better to hear now that it cannot be written than after a long run.
        path.open("a").close()
    with _progress_bar(words, runs) as progress:
        result = simulate.forecast(plan, workers or simulate.cores(), progress)
    if csv:
        csv.write_text(simulate.as_csv(result), encoding="utf-8")
    if svg:
        svg.write_text(simulate.forecast_svg(words, result), encoding="utf-8")
    if as_json:
        say_json(simulate.as_json(result))
    else:
        _show(words, result, versus or [])
        # Piped, it is the figures alone, which scripts rely on.
        if sys.stdout.isatty():
            invented = " ".join(assumptions_of(words, scenario))
            say("", *wrapped(f"{words('forecast.note.assumes')} {invented}"))


def _read_bases(text: str) -> tuple[int, ...]:
    bases = re.findall(r"[^\s,;]+", text)
    for base in bases:
        check_limit("difficulties", int(base) if re.fullmatch("[0-9]{1,9}", base) else base)
    return tuple(map(int, bases))


@contextmanager
def _progress_bar(words: Words, runs: int) -> Iterator[Callable[[int], None] | None]:
    if not sys.stderr.isatty():
        yield None
        return
    from rich.progress import Progress

    # With no thread of its own to refresh it, the workers can still be forked.
    with Progress(console=console(stderr=True), transient=True, auto_refresh=False) as bar:
        task = bar.add_task(words("forecast.status.running"), total=runs)
        yield lambda done: bar.update(task, completed=done, refresh=True)


def _show(words: Words, result: Forecast, changes: list[str]) -> None:
    title = words(
        "forecast.title.campaigns" if result.campaign else "forecast.title.missions",
        runs=say_number(words, result.runs),
        challenges=result.challenges,
        policy=words(f"forecast.policy.{result.scenario.policy}.name"),
        seed=result.seed,
    )
    say(title, "")
    rows = simulate.rows_of(words, result)
    if result.versus:
        say(f"{words('forecast.side.versus')}: {', '.join(changes)}", "")
        header = [words(f"forecast.side.{side}") for side in ("scenario", "versus", "difference")]
        say_table(
            ["", *header, "", ""],
            [
                [
                    row.label,
                    *[cell.value for cell in row.cells],
                    row.cells[2].interval,
                    "*" * row.clear,
                ]
                for row in rows
            ],
        )
        say("", *wrapped(words("forecast.note.clear")))
    else:
        header = ["", "", words("forecast.interval")]
        say_table(header, [[row.label, row.cells[0].value, row.cells[0].interval] for row in rows])
    if uses := (result.versus or result.scenario).uses:
        used = [
            f"{words(f'ability.{id}.name')} {say_number(words, n, 2)}" for id, n in uses.items()
        ]
        say("", *wrapped(words("forecast.note.uses", uses=" · ".join(used))))
