"""Help, and preparing for a failure or a success."""

from dataclasses import dataclass
from functools import cache
from typing import Literal

from ..engine.ability import ABILITIES, tasks_at, traits
from ..engine.agenda import Answer, Step, choice
from ..engine.command import Actor, Move, Option
from ..engine.difficulty import would_lower
from ..engine.fields import Sentence
from ..engine.game import Game
from ..seat.warnings import Warnings, help_turns_shortcut
from ..values.cards import Card, Suit
from ..values.challenge import Challenge, Help, Preparation, Term, Trigger
from ..values.copying import replace
from ..values.phrases import Phrase, phrase
from ..values.refusal import Refusal
from ..values.state import State, Task
from .calling import open_challenge

HELP = Term("term.sum.help", -1)


def require_assistable(state: State, face: Card) -> Challenge:
    challenge = state.running
    if state.in_crew(face).absent:
        raise Refusal("character_absent", who=face)
    if challenge.who == face:
        raise Refusal("assist_self")
    if not challenge.assistable:
        raise Refusal("help_unassisted" if challenge.kind == "help" else "reaction_unassisted")
    if challenge.fixed:
        raise Refusal("too_late_to_assist")
    if state.next_step != "turn":
        raise Refusal("table_busy")
    return challenge


def check_help(state: State, offer: Help) -> None:
    challenge = require_assistable(state, offer.who)
    for face in (offer.who, challenge.who):
        if traits(state.characters[face], state.campaign).bars_help:
            raise Refusal("works_alone", who=face)
    if challenge.alone_by:
        raise Refusal("went_alone", who=challenge.who, ability=challenge.alone_by)
    one_in_all = state.settings.help_attempts == "per_challenge"
    for earlier in challenge.helps:
        if earlier.status != "declined" and (one_in_all or earlier.who == offer.who):
            raise Refusal("help_used")
        if earlier == replace(offer, status="declined"):
            raise Refusal("help_declined")


def help_warnings(state: State, offer: Help) -> Warnings:
    wasted = () if would_lower(state, state.running, HELP) else (phrase("warning.wasted_help"),)
    return wasted + (help_turns_shortcut(state, offer.who) if offer.suit else ())


def offer_help(game: Game, offer: Help) -> None:
    challenge = game.state.running
    game.update(replace(challenge, helps=(*challenge.helps, offer)))
    game.tell("story.help_offered", who=offer.who, other=challenge.who)
    game.then(Task("help_offer", challenge.who, offer.who))


def finish_help(game: Game, status: Literal["declined", "accepted", "failed", "succeeded"]) -> None:
    """Record how the latest offer in the running Challenge went."""
    challenge = game.state.running
    *earlier, offer = challenge.helps
    helps, terms = (*earlier, replace(offer, status=status)), challenge.terms
    if status == "succeeded":
        terms = (*terms, HELP)
        game.announce("story.help_worked", who=offer.who, other=challenge.who)
        game.then(*[task for task in tasks_at(game.state, "helped") if task.who == offer.who])
    game.update(replace(challenge, helps=helps, terms=terms))


@dataclass(frozen=True)
class OfferHelp(Move, name="offer_help"):
    """Offer to Help with a Challenge of one's own in this suit."""

    role = "character"
    suit: Suit

    def check(self, state: State, actor: Actor) -> None:
        check_help(state, Help(actor.character, self.suit))

    def run(self, game: Game, actor: Actor) -> None:
        offer_help(game, Help(actor.character, self.suit))


@dataclass(frozen=True)
class WithdrawHelp(Move, name="withdraw_help"):
    """Take back an offer of Help that has had no answer, as if it had never been made."""

    role = "character"

    def check(self, state: State, actor: Actor) -> None:
        if not has_offered(state, actor.character):
            raise Refusal("no_offer")

    def run(self, game: Game, actor: Actor) -> None:
        challenge = game.state.running
        game.agenda.pop()
        game.update(replace(challenge, helps=challenge.helps[:-1]))
        game.announce("story.offer_withdrawn", who=actor.character, other=challenge.who)


def has_offered(state: State, face: Card) -> bool:
    """Whether the table waits for the answer to this character's offer of Help."""
    return state.next_step == HelpOffer.id and state.agenda[-1].other == face


@cache
def _attempt(who: Card, suit: Suit) -> Challenge:
    return Challenge(who, suit, 1, "help", assistable=False)


class HelpOffer(Step):
    id = "help_offer"
    in_challenge = True

    def waiting(self, state: State, task: Task) -> tuple[str, ...]:
        challenge, helper = state.running, state.characters[task.other]
        offer = challenge.helps[-1]
        able = ABILITIES[offer.ability].ready(helper) if offer.ability else helper.present
        return (task.who,) if able and not challenge.fixed else ()

    def choices(self, state: State, task: Task) -> list[Option]:
        if not self.waiting(state, task):
            return []
        warnings = help_warnings(state, state.running.helps[-1])
        accept = choice(task.who, "accept_help", warnings=warnings)
        return [accept, choice(task.who, "decline_help")]

    def question(self, state: State, task: Task) -> Phrase:
        offer = state.running.helps[-1]
        if offer.suit:
            return phrase("prompt.help_offer", who=task.who, other=task.other, suit=offer.suit)
        return ABILITIES[offer.ability].question(state, task)

    def answer(self, game: Game, task: Task, answer: Answer, who: str) -> None:
        offer = game.state.running.helps[-1]
        if answer.choice == "decline_help":
            game.announce("story.help_declined", who=task.who, other=task.other)
            finish_help(game, "declined")
        elif offer.suit:
            finish_help(game, "accepted")
            open_challenge(game, _attempt(offer.who, offer.suit))
        else:
            ability = ABILITIES[offer.ability]
            ability.spend(game, offer.who)
            ability.tell(game, offer.who)
            finish_help(game, "succeeded")

    def run(self, game: Game, task: Task) -> None:
        finish_help(game, "declined")


@dataclass(frozen=True)
class Prepare(Move, name="prepare"):
    """Stand ready to act if the Challenge ends this way."""

    role = "character"
    when: Trigger
    plan: Sentence = ""

    def check(self, state: State, actor: Actor) -> None:
        challenge = require_assistable(state, actor.character)
        if any(each.when == self.when for each in challenge.preparations):
            raise Refusal("already_prepared")
        if self.when == "failure" == challenge.prepared_for:
            raise Refusal("failure_chain")

    def run(self, game: Game, actor: Actor) -> None:
        challenge = game.state.running
        preparation = Preparation(actor.character, self.when, self.plan)
        game.update(replace(challenge, preparations=(*challenge.preparations, preparation)))
        game.tell(f"story.prepared.{self.when}", who=actor.character, other=challenge.who)
        if self.plan:
            game.tell("story.plan", text=self.plan)
