"""The odds on the table screen: one figure at a glance, and the rest a tap away."""

from functools import lru_cache
from typing import NamedTuple

from thdaw import odds
from thdaw.odds.advice import advise_on, cards_known
from thdaw.rules import View
from thdaw.rules.values.cards import pretty
from thdaw.words import Words

from ..wording import figure, name, plans_for
from .felt import sum_of, tempting_chance


class Meter(NamedTuple):
    text: str
    #: The percentages of the bar that win, and that end as badly as can be. No bar if `None`.
    win: int | None = None
    worst: int = 0


class FigureTable(NamedTuple):
    headings: tuple[str, ...]
    #: Each is a label and its figures.
    rows: tuple[tuple[str, ...], ...]


class OddsPanel(NamedTuple):
    title: str
    facts: tuple[str, ...]
    choices: FigureTable | None = None
    outcomes: FigureTable | None = None
    assumes: tuple[str, ...] = ()


def advice_on_cards(view: View) -> odds.Advice | None:
    """Pricing every Help that could be offered is most of the work, and waits to be asked for."""
    return advise_on(view, ())


def knows_more(view: View, public: View) -> bool:
    return cards_known(view) != cards_known(public)


def chances_of(view: View, words: Words) -> tuple[odds.Advice | None, Meter | None]:
    advice = advice_on_cards(view)
    return advice, meter_of(view, words, advice)


def meter_of(view: View, words: Words, advice: odds.Advice | None) -> Meter | None:
    if view.paused:
        return None
    if advice is None:
        chance = view.omen and tempting_chance(view, words)
        return Meter(words("page.tempt.chance", chance=chance)) if chance else None
    return _meter(
        words, advice.draw.win, advice.draw.compromised.share + advice.draw.critical_failure.share
    )


@lru_cache(maxsize=256)
def _meter(words: Words, win: odds.Figure, worst: float) -> Meter:
    return Meter(
        words("page.felt.chance", chance=figure(words, win)),
        round(win.share * 100),
        round(worst * 100),
    )


def prospects_table(words: Words, prospects: dict[str, odds.Prospect]) -> FigureTable:
    """With a column for a risk only where some choice runs it."""
    columns = [
        column
        for column in ("win", "compromised", "critical_failure", "cards_lost")
        if column in ("win", "cards_lost")
        or any(getattr(each, column).band != "none" for each in prospects.values())
    ]
    return FigureTable(
        tuple(words(f"odds.label.{column}") for column in columns),
        tuple(
            (label, *(figure(words, getattr(each, column)) for column in columns))
            for label, each in prospects.items()
        ),
    )


def own_prospects(view: View, words: Words, advice: odds.Advice) -> dict[str, odds.Prospect]:
    rows = {}
    for own in view.campaign.abilities:
        if prospect := advice.abilities.get(own.id):
            how = words("option.fold" if own.effect == "fold_bonus" else "option.draw")
            rows[words("own.ability.with", how=how, name=own.name)] = prospect
    return rows


def odds_panel_of(view: View, words: Words) -> OddsPanel:
    if view.challenge is None:
        return OddsPanel(words("page.kind.action"), (words("refusal.no_challenge"),))
    facts = view.challenge.facts
    title = f"{words(f'page.kind.{facts.kind}')}: {words.apart(name(view, words, facts.who))}"
    told = [sum_of(words, view.challenge.difficulty)]
    if facts.stake:
        told.append(words("story.stake", text=facts.stake))
    told += plans_for(view, words, facts)
    advice = advice_on_cards(view)
    if advice is None:
        return OddsPanel(title, tuple(told))
    prospects = {words("option.draw"): advice.draw}
    prospects |= {pretty(card): each for card, each in advice.cards.items()}
    if advice.fold:
        prospects[words("option.fold")] = advice.fold
    prospects |= own_prospects(view, words, advice)
    outcomes = tuple(
        (words(f"term.outcome.{outcome}"), figure(words, chance), chance.exact or "")
        for outcome, chance in advice.outcomes.items()
    )
    assumes = [words(f"odds.assumes.{code}") for code in advice.assumes]
    return OddsPanel(
        title,
        tuple(told),
        prospects_table(words, prospects),
        FigureTable((), outcomes),
        (*assumes, words("page.odds.cards_lost")),
    )
