"""From an ending to the piles: Compromised, rescue, dice, salvage, then what follows."""

from functools import cache

from ..engine.ability import tasks_at, traits
from ..engine.agenda import STEPS, Answer, Step, choice
from ..engine.command import Option
from ..engine.difficulty import diamonds_are, difficulty_of, fold_bonus_of
from ..engine.draws import DieStep
from ..engine.events import ChallengeClosed, ChallengeDropped, MissionChanged, ResultAmended
from ..engine.game import Game
from ..values.cards import DIE_SIDES, VALUE, Card, numbers, without
from ..values.challenge import NO_DIE, Challenge, Roll
from ..values.copying import replace
from ..values.endings import FAILURES, SUCCESSES, Outcome
from ..values.phrases import Phrase, phrase
from ..values.state import GM, State, Task
from .assisting import finish_help
from .calling import CLOSE
from .defences import record_defence
from .fates import record_fate


def end_challenge(game: Game, outcome: Outcome) -> None:
    """If it has ended once already, the dice that were rolled then stand."""
    _clear_steps(game)
    state = game.state
    challenge, table = state.running, state.table
    who, failed = challenge.who, outcome in FAILURES
    compromises = outcome is Outcome.COMPROMISED and not state.campaign.compromised
    played = challenge.played + without(table, challenge.played) if challenge.played else table
    game.update(
        replace(
            challenge,
            outcome=outcome,
            played=played,
            doomed=table if failed else (),
            rolls=(),
            held_by=None,
            diamonds=challenge.diamonds or diamonds_are(state.campaign, state.settings),
            compromised=compromises or bool(challenge.compromised),
        )
    )
    if not challenge.outcome:
        # Without terms, the story has its difficulty already, from the call or the GM's change.
        if challenge.terms and not game.quiet:
            difficulty = difficulty_of(state, challenge).value
            game.tell(f"story.ended.{outcome}", who=who, difficulty=difficulty)
        else:
            game.tell(f"story.ended.{outcome}", who=who)
    if compromises:
        game.update(replace(state.campaign, compromised=True))
        if challenge.outcome:
            game.announce("story.set_compromised")

    tasks = tasks_at(state, "rescue") if failed else []
    if outcome is Outcome.FOLDED and state.campaign.abilities:
        tasks += tasks_at(state, "folding")
    actor = state.characters[who]
    wager = None if actor.status == "lost" else traits(actor, state.campaign).wager
    wagered = tuple([card for card in table if card in challenge.from_hand]) if wager else ()
    rolling = table if outcome is Outcome.FOLDED else wagered
    if rolling:
        dice = {roll.card: roll.die for roll in challenge.rolls}
        tasks += [_roll(who, c, dice.get(c, 0)) for c in numbers(played) if c in rolling]
    if wager and wagered:
        tasks.append(Task(wager, who, cards=wagered))
    game.then(*tasks, *tasks_at(state, "salvage", who))


@cache
def _roll(who: Card, card: Card, die: int) -> Task:
    return Task("roll", who, number=die, cards=(card,))


def drop_challenge(game: Game) -> None:
    """Take the running Challenge away with no outcome."""
    _clear_steps(game)
    del game.agenda[_close_index(game)]
    challenge = game.state.running
    game.move(game.state.table, "table", "discard")
    game.emit(ChallengeDropped())
    if challenge.kind == "help" and game.state.challenge:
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


def _bonus(state: State) -> int:
    return fold_bonus_of(state, state.running) if state.running.outcome is Outcome.FOLDED else 0


def _needs_no_die(state: State, task: Task) -> bool:
    """Nobody is asked to roll a real die for a card that is safe whatever it shows."""
    return state.real_deck and is_kept(task.cards[0], DIE_SIDES, _bonus(state))


class Rolling(DieStep):
    """`task.number` is the die, if the card has rolled already for an outcome since overruled."""

    id = "roll"
    in_challenge = True

    def choices(self, state: State, task: Task) -> list[Option]:
        return [] if task.number else super().choices(state, task)

    def waiting(self, state: State, task: Task) -> tuple[str, ...]:
        # `choices` still has the die, for a table that was stored while it asked for one.
        return () if _needs_no_die(state, task) else super().waiting(state, task)

    def run(self, game: Game, task: Task) -> None:
        if task.number:
            self.rolled(game, task, task.number)
        elif _needs_no_die(game.state, task):
            self.rolled(game, task, NO_DIE)
        else:
            super().run(game, task)

    def question(self, state: State, task: Task) -> Phrase:
        return phrase("prompt.roll", card=task.cards[0])

    def rolled(self, game: Game, task: Task, die: int) -> None:
        (card,), challenge = task.cards, game.state.running
        kept = is_kept(card, die, _bonus(game.state))
        doomed = without(challenge.doomed, (card,)) + (() if kept else (card,))
        rolls = (*challenge.rolls, Roll(card, die, kept))
        game.update(replace(challenge, doomed=doomed, rolls=rolls))
        if die == NO_DIE:
            game.tell("story.rolled.needless", card=card)
        elif kept and not is_kept(card, die):
            game.tell("story.rolled.kept_by_bonus", card=card, die=die, amount=_bonus(game.state))
        else:
            game.tell("story.rolled.kept" if kept else "story.rolled.lost", card=card, die=die)


class Close(Step):
    """Lies under all of a Challenge's own steps, and so comes last.

    `task.number` is 1 if it has closed before, and `task.cards` are then those that it Lost.
    """

    id = "close"

    def run(self, game: Game, task: Task) -> None:
        challenge, table = game.state.running, game.state.table
        discarded = without(table, challenge.doomed) if challenge.doomed else table
        lost = without(table, discarded) if challenge.doomed else ()
        game.move(discarded, "table", "discard")
        game.move(lost, "table", "lost")
        game.emit(ChallengeClosed(discarded, lost))
        if task.cards and (saved := without(task.cards, lost)):
            game.tell("story.cards_saved", cards=saved, count=len(saved))
        if newly := lost and without(lost, task.cards):
            game.tell("story.cards_lost", cards=newly, count=len(newly))

        if challenge.kind != "help":
            if not task.number:
                _count_extraction(game)
            if (noted := record_defence(game, record_fate(game, challenge))) is not challenge:
                game.emit(ResultAmended(replace(game.state.recent[-1], challenge=noted)))
            _trigger_preparations(game, challenge)
        elif game.state.challenge:
            finish_help(game, "succeeded" if challenge.outcome in SUCCESSES else "failed")
        if challenge.out_of_cards:
            game.then(Task("out_of_cards"))


def _count_extraction(game: Game) -> None:
    mission = game.state.mission
    if mission and mission.status == "extraction":
        count = mission.extraction_challenges + 1
        game.emit(MissionChanged(replace(mission, extraction_challenges=count)))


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
