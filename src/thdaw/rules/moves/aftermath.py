"""From an ending to the piles: Compromised, rescue, dice, salvage, then what follows."""

from functools import cache

from ..engine.ability import tasks_at, traits
from ..engine.agenda import STEPS, Answer, Step, choice
from ..engine.command import Option
from ..engine.difficulty import diamonds_are
from ..engine.draws import DieStep
from ..engine.events import ChallengeClosed, ChallengeDropped, MissionChanged
from ..engine.game import Game
from ..values.campaign import FATE_OF
from ..values.cards import VALUE, Card, numbers, without
from ..values.challenge import Challenge, Roll
from ..values.copying import replace
from ..values.endings import FAILURES, SUCCESSES, Outcome
from ..values.phrases import Phrase, phrase
from ..values.state import GM, State, Task
from .assisting import finish_help
from .calling import CLOSE, target_name


def end_challenge(game: Game, outcome: Outcome) -> None:
    _clear_steps(game)
    state = game.state
    challenge, table = state.running, state.table
    who, failed = challenge.who, outcome in FAILURES
    doomed = table if failed else ()
    game.update(
        replace(
            challenge,
            outcome=outcome,
            played=table,
            doomed=doomed,
            rolls=(),
            held_by=None,
            diamonds=challenge.diamonds or diamonds_are(state.campaign, state.settings),
        )
    )
    game.tell(f"story.ended.{outcome}", who=who)
    if outcome is Outcome.COMPROMISED:
        game.update(replace(state.campaign, compromised=True))

    tasks = tasks_at(state, "rescue") if failed else []
    wager = traits(state.characters[who].abilities).wager
    wagered = tuple([card for card in table if card in challenge.from_hand]) if wager else ()
    rolling = table if outcome is Outcome.FOLDED else wagered
    if rolling:
        tasks += [_roll(who, card) for card in numbers(rolling)]
    if wager and wagered:
        tasks.append(Task(wager, who, cards=wagered))
    game.then(*tasks, *tasks_at(state, "salvage", who))


@cache
def _roll(who: Card, card: Card) -> Task:
    return Task("roll", who, cards=(card,))


def drop_challenge(game: Game) -> None:
    """Take the running Challenge away with no outcome."""
    _clear_steps(game)
    del game.agenda[_close_index(game)]
    challenge = game.state.running
    game.move(game.state.table, "table", "discard")
    game.emit(ChallengeDropped())
    if challenge.kind == "help":
        finish_help(game, "declined")


def _close_index(game: Game) -> int:
    index = len(game.agenda) - 1
    while game.agenda[index].name != CLOSE.name:
        index -= 1
    return index


def _clear_steps(game: Game) -> None:
    start = _close_index(game) + 1
    game.agenda[start:] = [
        task for task in game.agenda[start:] if not STEPS[task.name].in_challenge
    ]
    game.move(game.state.turned, "turned", "discard")


def is_kept(card: Card, die: int, bonus: int = 0) -> bool:
    return die <= VALUE[card] + bonus


class Rolling(DieStep):
    id = "roll"
    in_challenge = True

    def question(self, state: State, task: Task) -> Phrase:
        return phrase("prompt.roll", card=task.cards[0])

    def rolled(self, game: Game, task: Task, die: int) -> None:
        (card,), challenge = task.cards, game.state.running
        bonus = traits(game.state.characters[task.who].abilities).fold_bonus
        kept = is_kept(card, die, bonus if challenge.outcome is Outcome.FOLDED else 0)
        doomed = without(challenge.doomed, (card,)) + (() if kept else (card,))
        rolls = (*challenge.rolls, Roll(card, die, kept))
        game.update(replace(challenge, doomed=doomed, rolls=rolls))
        game.tell("story.rolled.kept" if kept else "story.rolled.lost", card=card, die=die)


class Close(Step):
    """Lies under all of a Challenge's own steps, and so comes last."""

    id = "close"

    def run(self, game: Game, task: Task) -> None:
        challenge, table = game.state.running, game.state.table
        discarded = without(table, challenge.doomed) if challenge.doomed else table
        lost = without(table, discarded) if challenge.doomed else ()
        game.move(discarded, "table", "discard")
        game.move(lost, "table", "lost")
        game.emit(ChallengeClosed(discarded, lost))
        if lost:
            game.tell("story.cards_lost", cards=lost, count=len(lost))

        if challenge.kind == "help":
            finish_help(game, "succeeded" if challenge.outcome in SUCCESSES else "failed")
        else:
            _count_extraction(game)
            record_fate(game, challenge)
            _trigger_preparations(game, challenge)
        if challenge.out_of_cards:
            game.then(Task("out_of_cards"))


def _count_extraction(game: Game) -> None:
    mission = game.state.mission
    if mission and mission.status == "extraction":
        count = mission.extraction_challenges + 1
        game.emit(MissionChanged(replace(mission, extraction_challenges=count)))


def record_fate(game: Game, challenge: Challenge) -> None:
    index, campaign, mission = challenge.target, game.state.campaign, game.state.mission
    if index is None or challenge.outcome not in SUCCESSES:
        return
    fate = FATE_OF[challenge.suit]
    game.update(campaign.with_target(index, replace(campaign.targets[index], fate=fate)))
    game.tell(
        "story.target_fell", target=target_name(game.state, index), fate_key=f"term.fate.{fate}"
    )
    if mission:
        game.emit(MissionChanged(replace(mission, status="extraction", target=index)))
        game.tell("story.extraction")


def _trigger_preparations(game: Game, challenge: Challenge) -> None:
    for each in challenge.preparations:
        if challenge.outcome in (SUCCESSES if each.when == "success" else FAILURES):
            plan = Challenge(each.who, challenge.suit, 1, stake=each.plan, prepared_for=each.when)
            game.then(Task("prepared", each.who, challenge=plan))
        else:
            game.tell("story.preparation_lapsed", who=each.who)


class OutOfCards(Step):
    id = "out_of_cards"

    def choices(self, state: State, task: Task) -> list[Option]:
        return [choice(GM, "play_on"), choice(GM, "lose_mission")] if state.mission else []

    def answer(self, game: Game, task: Task, answer: Answer, who: str) -> None:
        if answer.choice == "lose_mission":
            game.then(Task("lose_mission"))
