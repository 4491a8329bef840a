"""What lies in the middle of the table. It holds nobody's secret."""

from functools import lru_cache
from typing import NamedTuple

from thdaw import odds
from thdaw.rules import Card, Challenge, Line, Omen, Outcome, Result, View
from thdaw.rules.seat.view import ChallengeView
from thdaw.rules.values.cards import TARGET_CARDS, Cards, is_diamond, pretty
from thdaw.rules.values.challenge import Difficulty
from thdaw.rules.values.endings import DIAMOND_LIMIT, FAILURES, SUCCESSES
from thdaw.words import Words, signed
from thdaw.words.prose import upper_first
from thdaw.words.sentences import cut_short

from ..people import living
from ..results import has_a_result
from ..wording import caption, figure, name
from .lesson import what_came_of
from .slots import CardSlot, finished_slots, loose_slots, running_slots

_RULE_OF_KIND = {"action": "challenge", "prepared": "prepare"}
_RULE_OF_OUTCOME = {Outcome.FOLDED: "fold", Outcome.COMPROMISED: "compromised"}
_ALL_DIAMONDS = 13
_NAME_IN_A_VERDICT = 16


class Heading(NamedTuple):
    kind: str
    #: The section of the rules that explains it.
    rule: str
    title: str
    #: What it has to do with a Target.
    against: str = ""
    sum: str = ""
    suit: str = ""
    difficulty: int = 0
    stake: str = ""
    #: The obstacle, and the approach to it.
    facing: str = ""
    deed: str = ""
    #: No card has been played, so the words may have the room.
    roomy: bool = False


class Verdict(NamedTuple):
    title: str
    text: str
    #: `good`, `bad` or `even`.
    tone: str
    #: One of the great moments of a game, which takes the whole table.
    grand: bool = False
    rule: str = "challenge"
    #: Unlike `text`, it stays on a small phone: what came of a scripted scene, or a great success.
    story: str = ""
    #: The part of the title that gives way where there is one line for it.
    name: str = ""


class Gauge(NamedTuple):
    name: str
    filled: int
    limit: int


class Still(NamedTuple):
    """The table when no cards are in play."""

    title: str
    texts: tuple[str, ...] = ()
    fan: Cards = ()
    paused: bool = False
    #: With its formatting: the campaign's setting, or the story of a Target's fall.
    setting: str = ""
    #: The fan is cards that were turned from the deck, and no ornament.
    turned: bool = False


class Felt(NamedTuple):
    heading: Heading | None = None
    verdict: Verdict | None = None
    cards: tuple[CardSlot, ...] = ()
    gauges: tuple[Gauge, ...] = ()
    die: int = 0
    still: Still | None = None
    extraction: bool = False


def felt_of(view: View, words: Words) -> Felt:
    if view.paused:
        limits = (
            view.campaign.limits
            and f"{words('term.field.limits')}: {words.apart(view.campaign.limits)}"
        )
        texts = tuple(filter(None, (words("page.pause.text"), limits)))
        return Felt(still=Still(words("page.pause.title"), texts, paused=True))
    if view.challenge:
        felt = _running(view, words, view.challenge)
    elif lost := loss_on_show(view):
        felt = _loss(view, words, str(lost.params["who"]))
    elif omen := omen_on_show(view):
        felt = _omen(view, words, omen)
    elif has_a_result(view):
        felt = _finished(view, words, view.recent[-1])
    else:
        felt = _between_challenges(view, words)
    return _in_its_phase(view, felt)


def lingering_felt_of(view: View, words: Words) -> Felt:
    """For a seat where `result_lingers`."""
    return _in_its_phase(view, _finished(view, words, view.recent[-1]))


def _in_its_phase(view: View, felt: Felt) -> Felt:
    is_extraction = view.mission and view.mission.status == "extraction"
    return felt._replace(extraction=True) if is_extraction else felt


def _running(view: View, words: Words, running: ChallengeView) -> Felt:
    facts = running.facts
    return Felt(
        _heading(view, words, facts, running.difficulty)._replace(roomy=not running.cards),
        _named(view, words, facts, _verdict(words, facts)),
        running_slots(view, running),
        () if facts.outcome else _gauges(view, running),
    )


def _finished(view: View, words: Words, result: Result) -> Felt:
    facts = result.challenge
    heading = _heading(view, words, facts, facts.fixed)
    verdict = _fall(view, words, facts) or _breach(words, facts) or _verdict(words, facts)
    if verdict and (story := what_came_of(view, words.language, facts)):
        # It says all that the stake did, and all that a plain outcome's own words would.
        plain = facts.outcome in (Outcome.SUCCESS, Outcome.FAILURE, Outcome.FOLDED)
        heading = heading._replace(stake="")
        verdict = verdict._replace(story=story, text="" if plain else verdict.text)
    return Felt(heading, _named(view, words, facts, verdict), finished_slots(view, result))


def _named(view: View, words: Words, facts: Challenge, verdict: Verdict | None) -> Verdict | None:
    """Where several react, anyone would take a bare verdict for their own."""
    several = len(view.recent) + bool(view.challenge) + len(view.queued) > 1
    if not (verdict and several and facts.kind == "reaction"):
        return verdict
    who = cut_short(name(view, words, facts.who), _NAME_IN_A_VERDICT)
    return verdict._replace(title=f"{who}: {verdict.title}", name=who)


def loss_on_show(view: View) -> Line | None:
    last = view.highlights[-1] if view.highlights else None
    if not last or last.code != "story.character_lost" or view.challenge:
        return None
    # An omen clears the highlights, so it is older, but its question may still be open.
    return None if view.prompt and omen_on_show(view) else last


def _loss(view: View, words: Words, face: Card) -> Felt:
    who = name(view, words, face)
    title = words("story.character_lost", who=who).rstrip(".")
    verdict = Verdict(title, "", "bad", True, "facing-fate", name=who)
    return Felt(verdict=verdict, still=Still("", fan=(face,)))


def _heading(view: View, words: Words, facts: Challenge, difficulty: Difficulty | None) -> Heading:
    against = words("page.felt.against_target") if facts.against_target else ""
    if facts.defence:
        against = words("page.felt.against_defence", name=facts.defence.partition(" ")[2])
    if facts.target is not None:
        against = words.joined(
            ": ", (words(f"term.approach.{facts.suit}"), view.campaign.target_name(facts.target))
        )
    # After an approach, a bare stake would read as something that has happened.
    stake = facts.stake and (words("story.stake", text=facts.stake) if facts.deed else facts.stake)
    return Heading(
        words(f"page.kind.{facts.kind if facts.target is None else 'finishing'}"),
        _RULE_OF_KIND.get(facts.kind, facts.kind),
        name(view, words, facts.who),
        against,
        sum_of(words, difficulty) if difficulty else "",
        facts.suit,
        difficulty.value if difficulty else facts.base,
        "" if facts.outcome in SUCCESSES else stake,
        "" if against else facts.facing,
        # What was at stake has now happened, and needs the whole line.
        "" if stake and facts.outcome in FAILURES else facts.deed,
    )


@lru_cache(maxsize=512)
def sum_of(words: Words, difficulty: Difficulty) -> str:
    base, *others = difficulty.terms
    terms = [
        f"{words.apart(term.text) or words(term.code)} {signed(term.amount)}" for term in others
    ]
    return " · ".join([f"{words(base.code)} {base.amount}", *terms])


def _verdict(words: Words, facts: Challenge) -> Verdict | None:
    outcome = facts.outcome
    if outcome is None:
        return None
    costly = outcome is Outcome.SUCCESS and facts.doomed and facts.doomed == facts.played
    return Verdict(
        words(f"term.outcome.{outcome}"),
        words("page.outcome.costly" if costly else f"page.outcome.{outcome}"),
        "good" if outcome in SUCCESSES else "bad" if outcome in FAILURES else "even",
        outcome in (Outcome.TRIUMPH, Outcome.COMPROMISED),
        _RULE_OF_OUTCOME.get(outcome, "challenge"),
    )


def _fall(view: View, words: Words, facts: Challenge) -> Verdict | None:
    if facts.target is None or facts.outcome not in SUCCESSES:
        return None
    fate = view.campaign.targets[facts.target].fate
    if fate is None:
        return None
    title = words("page.felt.falls", name=view.campaign.target_name(facts.target))
    outcome = words(f"term.outcome.{facts.outcome}")
    return Verdict(
        title,
        words("page.felt.fell", outcome=outcome, fate=words(f"term.fate.{fate}")),
        "good",
        True,
        "targets",
        name=view.campaign.target_name(facts.target),
    )


def _breach(words: Words, facts: Challenge) -> Verdict | None:
    if not facts.tore_down:
        return None
    defence = facts.defence.partition(" ")[2]
    text = words(
        "page.felt.no_longer", outcome=words(f"term.outcome.{facts.outcome}"), name=defence
    )
    verdict = Verdict(words("page.felt.defence_falls"), text, "good", True, "targets")
    # Nothing else would tell a small phone that a bonus is owed.
    return verdict if facts.outcome is Outcome.SUCCESS else verdict._replace(text="", story=text)


def _gauges(view: View, running: ChallengeView) -> tuple[Gauge, ...]:
    contest = running.contest
    hits = Gauge("hits", running.hits, contest.difficulty)
    misses = Gauge("misses", running.misses, contest.miss_limit)
    none_in_play = len(view.board) >= _ALL_DIAMONDS and _holds_every_diamond(view.board)
    if contest.diamonds == "miss" or none_in_play:
        return hits, misses
    limit = DIAMOND_LIMIT if contest.diamonds == "wild" else 1
    return hits, misses, Gauge("diamonds", running.diamonds, limit)


@lru_cache(maxsize=64)
def _holds_every_diamond(board: Cards) -> bool:
    return sum(map(is_diamond, board)) == _ALL_DIAMONDS


def omen_on_show(view: View) -> Omen | None:
    omen = view.omen
    being_asked = view.prompt in ("tempt_offer", "turn_up", "empty_deck")
    return omen if omen and (omen.cards or omen.die or being_asked) else None


def _omen(view: View, words: Words, omen: Omen) -> Felt:
    tempting = omen.kind == "tempt_fate"
    rule = "tempt-fate" if tempting else "corrections"
    answers = {"good": omen.good, "bad": omen.bad}
    kind, cards, verdict = words(f"page.omen.{omen.kind}"), omen.cards or view.turned, None
    if tempting and not cards:
        texts = [
            f"{words(f'term.field.{tone}')}: {words.apart(it)}"
            for tone, it in answers.items()
            if it
        ]
        return Felt(
            Heading(kind, rule, ""), still=Still("", tuple(filter(None, (omen.question, *texts))))
        )
    if omen.favourable is not None:
        tone = "good" if omen.favourable else "bad"
        verdict = Verdict(words(f"term.field.{tone}"), answers[tone], tone, rule=rule)
    if omen.answer:
        kind, rule, key = words("oracle.kind"), "oracle", omen.answer
        tone = "good" if key.startswith("yes") else "bad"
        verdict = Verdict(
            words(f"oracle.answer.{key}"), words(f"oracle.means.{key}"), tone, rule=rule
        )
    heading = Heading(kind, rule, "", stake=omen.question, roomy=not cards)
    return Felt(heading, verdict, loose_slots(view, cards), die=omen.die or 0)


def tempting_chance(view: View, words: Words) -> str:
    """While a Tempt Fate waits for its cards."""
    omen = None if view.challenge or view.paused else omen_on_show(view)
    waits = omen and omen.kind == "tempt_fate" and omen.favourable is None
    return figure(words, odds.tempt_fate(view)) if waits else ""


def _between_challenges(view: View, words: Words) -> Felt:
    mission, campaign = view.mission, view.campaign
    fan = view.turned or tuple(living(view))
    if mission is None and view.missions:
        return _mission_over(view, words, fan)
    texts = []
    if mission and mission.target is not None:
        texts.append(words("story.aim_target", target=campaign.target_name(mission.target)))
    elif mission and mission.weak_point:
        point = caption(view, mission.weak_point) or pretty(mission.weak_point)
        texts.append(words("story.aim_weak_point", point=point))
    setting = "" if view.played or view.missions else campaign.setting
    title = words("page.felt.gathering")
    if mission:
        title = mission.name or words("page.mission.number", number=mission.number)
    return Felt(still=Still(title, tuple(texts), fan, setting=setting, turned=bool(view.turned)))


def _mission_over(view: View, words: Words, crew: Cards) -> Felt:
    mission, aim, text = view.missions[-1], None, ""
    won = mission.status == "won"
    if mission.target is not None:
        aim, fate = TARGET_CARDS[mission.target], view.campaign.targets[mission.target].fate
        fate_text = words(f"term.fate.{fate or 'none'}")
        text = words(
            "page.felt.fate", name=view.campaign.target_name(mission.target), fate=fate_text
        )
    elif mission.weak_point:
        aim, text = mission.weak_point, upper_first(caption(view, mission.weak_point))
    title = words("page.mission.we_won" if won else "page.mission.we_lost")
    return Felt(
        verdict=Verdict(title, text, "good" if won else "bad", True, "missions"),
        still=Still(mission.name, fan=(aim,) if aim else crew),
    )
