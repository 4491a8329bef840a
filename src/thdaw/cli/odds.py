"""`thdaw odds`."""

from dataclasses import asdict, dataclass
from fractions import Fraction
from typing import Annotated, Any

from typer import Option

from thdaw import rules
from thdaw.odds.compute import USUAL_DIFFICULTIES, compute, fold_loss
from thdaw.odds.request import read_abilities, read_question
from thdaw.odds.wording import say_chance, say_number
from thdaw.rules.values.cards import Cards
from thdaw.rules.values.endings import Contest, tally
from thdaw.words import Words

from .contest_options import (
    AbilityOption,
    CharacterOption,
    CompromisedOption,
    DiamondsOption,
    SuitOption,
)
from .shared import Json, Lang, words_of
from .terminal import say, say_json, say_table


@dataclass(frozen=True)
class Answer:
    difficulty: int
    outcomes: dict[str, Fraction]
    win: Fraction
    expected_loss: Fraction
    fold_expected_loss: Fraction


def run(
    suit: SuitOption,
    difficulty: Annotated[int | None, Option(min=1, metavar="N")] = None,
    character: CharacterOption = None,
    compromised: CompromisedOption = False,
    ability: AbilityOption = None,
    deck: Annotated[str | None, Option(metavar="CARDS")] = None,
    discard: Annotated[str, Option(metavar="CARDS")] = "",
    drawn: Annotated[str, Option(metavar="CARDS")] = "",
    top: Annotated[str, Option(metavar="CARDS")] = "",
    hidden: Annotated[int, Option(min=0, metavar="N")] = 0,
    compromised_diamonds: DiamondsOption = "fatal",
    lang: Lang = None,
    as_json: Json = False,
) -> None:
    words, abilities = words_of(lang), read_abilities(ability or ())
    contest, table, known, two_first = read_question(
        suit,
        difficulty or 1,
        character,
        deck,
        discard,
        drawn,
        compromised,
        abilities,
        top,
        hidden,
        compromised_diamonds,
    )
    fold = fold_loss(table, sum(rules.ABILITIES[id].fold_bonus for id in set(abilities)))
    answers = []
    for each in [difficulty] if difficulty else USUAL_DIFFICULTIES:
        contest = contest._replace(difficulty=each)
        played = _until_the_end(table, contest)
        odds = compute(contest, played, known, two_first)
        lost = Fraction(odds.spent + odds.failed * len(played), odds.total)
        answers.append(Answer(each, odds.fractions(), Fraction(odds.won, odds.total), lost, fold))

    suit_name = words(f"term.suit.{contest.suit}")
    if as_json:
        found = [_as_json(answer) for answer in answers]
        say_json({"suit": contest.suit} | (found[0] if difficulty else {"difficulties": found}))
    elif difficulty:
        say(words("cli.odds.title", suit=suit_name, difficulty=difficulty), "")
        _show_one(words, answers[0], may_fold=bool(table) and not tally(table, contest).outcome)
    else:
        say(words("cli.odds.table_title", suit=suit_name), "")
        _show_table(words, answers)


def _until_the_end(table: Cards, contest: Contest) -> Cards:
    """Cards given after an ending would never have been drawn."""
    ends = (n for n in range(len(table)) if tally(table[:n], contest).outcome)
    return table[: next(ends, None)]


def _as_json(answer: Answer) -> dict[str, Any]:
    def written(value: Any) -> Any:
        if isinstance(value, dict):
            return {name: written(each) for name, each in value.items()}
        return str(value) if isinstance(value, Fraction) else value

    return dict(written(asdict(answer)))


def _show_one(words: Words, answer: Answer, may_fold: bool) -> None:
    chances = {words("odds.label.win"): answer.win} | {
        "  " * (position < 3) + words(f"term.outcome.{name}"): chance
        for position, (name, chance) in enumerate(answer.outcomes.items())
    }
    say_table([], [(name, say_chance(words, float(c), 1), c) for name, c in chances.items()])
    say(
        "", words("cli.odds.drawing_loses", cards=say_number(words, float(answer.expected_loss), 2))
    )
    if may_fold:
        cards = say_number(words, float(answer.fold_expected_loss), 2)
        say(words("cli.odds.folding_loses", cards=cards))


def _show_table(words: Words, answers: list[Answer]) -> None:
    possible = [name for name in answers[0].outcomes if any(a.outcomes[name] for a in answers)]
    header = [
        words("term.field.difficulty"),
        words("odds.label.win"),
        *[words(f"term.outcome.{name}") for name in possible],
        words("odds.label.cards_lost"),
    ]
    rows = [
        [
            answer.difficulty,
            say_chance(words, float(answer.win), 1),
            *[say_chance(words, float(answer.outcomes[name]), 1) for name in possible],
            say_number(words, float(answer.expected_loss), 2),
        ]
        for answer in answers
    ]
    say_table(header, rows, text=0)
