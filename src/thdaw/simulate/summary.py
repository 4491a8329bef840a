"""A forecast's answer in one sentence, and the invented rules that it rests on."""

from thdaw.odds.wording import say_chance, say_number
from thdaw.words import Words

from .estimates import Forecast, Outlook
from .scenario import Scenario


def answer_of(words: Words, result: Forecast) -> str:
    answer = _answer(words, result, result.scenario)
    if result.versus is None:
        return answer
    return words(
        "forecast.answer.changed", first=answer, second=_answer(words, result, result.versus)
    )


def _answer(words: Words, result: Forecast, outlook: Outlook) -> str:
    figures = {name: each.value for name, each in outlook.measures.items()}
    if result.campaign:
        return words(
            "forecast.answer.campaign",
            share=_share(words, figures["campaign_won"]),
            missions=say_number(words, figures["missions"], 0),
        )
    return words(
        "forecast.answer.mission",
        share=_share(words, figures["cards_lasted"]),
        left=say_number(words, figures["cards_left"], 0),
    )


def _share(words: Words, chance: float) -> str:
    said = say_chance(words, chance)
    form = {"<": "under", ">": "over", "0": "zero", "8": "vowel"}.get(said[0], "plain")
    form = "vowel" if said in ("1%", "11%") else form
    return words(f"forecast.share.{form}", chance=said.lstrip("<>"))


def assumptions_of(words: Words, scenario: Scenario) -> tuple[str, ...]:
    """What the game leaves to the GM, and the bots had to be told."""
    free = "free_successes" if scenario.free_successes else "no_free_successes"
    policy = words(f"forecast.policy.{scenario.policy}.text")
    return (
        words("forecast.assumes.policy", text=policy[:1].lower() + policy[1:]),
        words("forecast.assumes.harm", percent=scenario.harm),
        words(
            f"forecast.assumes.{'fatal' if scenario.fatal else 'never_fatal'}", die=scenario.fatal
        ),
        words(f"forecast.assumes.{free}"),
        words("forecast.assumes.calls"),
        *[words("forecast.assumes.campaign", number=scenario.weak_points)] * scenario.campaign,
    )
