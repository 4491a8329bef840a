"""The acting player's turn: draw, Cheat, Fold or decline."""

from dataclasses import dataclass
from functools import cache

from ..engine.ability import abilities_of, ability_named, tasks_at, traits
from ..engine.agenda import Answer, Step
from ..engine.command import Actor, Move
from ..engine.difficulty import contest_of, difficulty_of
from ..engine.draws import CardStep, cards_left, must_name_card
from ..engine.events import TopSeen
from ..engine.fields import AnyCard, Name
from ..engine.game import Game
from ..values.cards import Card, is_diamond
from ..values.challenge import Challenge
from ..values.copying import replace
from ..values.endings import Outcome, failure_of, is_hit, tally
from ..values.phrases import Phrase, phrase
from ..values.refusal import Forbidden, Refusal
from ..values.state import EVERYONE, Place, State, Task
from .aftermath import drop_challenge, end_challenge

_task = cache(Task)


def open_turn(state: State) -> Challenge | None:
    """The running Challenge, if it is between cards with no other question open."""
    return state.challenge if state.next_step == "turn" else None


def own_turn(state: State, face: Card) -> Challenge | None:
    challenge = open_turn(state)
    return challenge if challenge and challenge.who == face and not holder(state) else None


def others_turn(state: State, face: Card) -> Challenge | None:
    challenge = open_turn(state)
    return challenge if challenge and challenge.who != face else None


def holder(state: State) -> Card | None:
    face = state.running.held_by
    return face if face and state.characters[face].present else None


def require_turn(state: State, actor: Actor) -> Challenge:
    challenge = state.running
    if challenge.who != actor.face:
        raise Forbidden("not_your_challenge", who=challenge.who)
    if state.next_step != "turn":
        raise Refusal("table_busy")
    if challenge.held_by and (face := holder(state)):
        raise Refusal("asked_to_wait", who=face)
    return challenge


def fix_difficulty(game: Game) -> Challenge:
    challenge = game.state.running
    if challenge.fixed is None:
        challenge = replace(challenge, fixed=difficulty_of(game.state, challenge))
        game.update(challenge)
    return challenge


def whose(challenge: Challenge) -> dict[str, str | int]:
    """The parameters by which a correction's line names it."""
    return {"who": challenge.who} | ({"of_a_help": 1} if challenge.kind == "help" else {})


def play_card(game: Game, card: Card, source: Place) -> None:
    challenge = fix_difficulty(game)
    game.move((card,), source, "table", in_hand=True)
    if source == challenge.who:
        game.update(replace(challenge, from_hand=(*challenge.from_hand, card)))
    if not game.quiet:
        how = "drew" if source in ("deck", "turned") else "cheated"
        contest = contest_of(game.state, challenge)
        mark = "hit" if is_hit(card, contest) else "miss"
        if tally(game.state.table, contest).outcome is Outcome.COMPROMISED:
            mark = "third_diamond"
        fatal = {"fatal": 1} if contest.diamonds == "fatal" and is_diamond(card) else {}
        game.tell(f"story.{how}.{mark}", who=challenge.who, card=card, **fatal)


def fail_for_lack_of_cards(game: Game) -> None:
    fix_difficulty(game)
    challenge = game.state.running
    contest = contest_of(game.state, challenge)
    game.update(replace(challenge, out_of_cards=True))
    game.tell("story.out_of_cards")
    end_challenge(game, failure_of(contest, tally(game.state.table, contest).diamonds))


class Turn(Step):
    id = "turn"
    in_challenge = True

    def waiting(self, state: State, task: Task) -> tuple[str, ...]:
        challenge = state.running
        if state.table:
            if tally(state.table, contest_of(state, challenge)).outcome:
                return ()
            stranded = challenge.kind == "reaction" and not cards_left(state)
            if stranded and not state.hands.get(challenge.who) and not state.reserved:
                return ()
        return ((challenge.held_by and holder(state)) or challenge.who,)

    def question(self, state: State, task: Task) -> Phrase:
        if face := holder(state):
            return phrase("prompt.held", who=face)
        return phrase("prompt.turn" if state.table else "prompt.first_card", who=state.running.who)

    def run(self, game: Game, task: Task) -> None:
        state = game.state
        if outcome := tally(state.table, contest_of(state, state.running)).outcome:
            end_challenge(game, outcome)
        else:
            fail_for_lack_of_cards(game)


class Drawing(CardStep):
    id = "draw"
    in_challenge = True

    def got(self, game: Game, task: Task, card: Card) -> None:
        play_card(game, card, "deck")

    def none_left(self, game: Game, task: Task) -> None:
        fail_for_lack_of_cards(game)


_DRAWING = Drawing()


@dataclass(frozen=True)
class Draw(Move, name="draw"):
    """Turn the next card. With a real deck, `card` may say at once which one came up."""

    role = "character"
    card: AnyCard | None = None

    def check(self, state: State, actor: Actor) -> None:
        require_turn(state, actor)
        if self.card and not (must_name_card(state) and self.card in state.deck):
            raise Refusal("cannot_name_card", card=self.card)

    def run(self, game: Game, actor: Actor) -> None:
        challenge = game.state.running
        step = "draw"
        if challenge.fixed is None and cards_left(game.state):
            passive = traits(game.state.characters[challenge.who], game.state.campaign)
            step = passive.first_draw or step
        if self.card:
            game.emit(TopSeen(self.card, EVERYONE))
        if challenge.fixed is None:
            fix_difficulty(game)
        if step == _DRAWING.id:
            _DRAWING.start(game, _task(step, challenge.who))
        else:
            game.then(_task(step, challenge.who))


@dataclass(frozen=True)
class Cheat(Move, name="cheat"):
    """Play a card from hand in place of a draw."""

    role = "character"
    card: AnyCard

    def check(self, state: State, actor: Actor) -> None:
        require_turn(state, actor)
        if self.card not in state.pile(actor.character):
            raise Refusal("not_in_hand", card=self.card)
        if self.card in state.reserved:
            raise Refusal("card_reserved", card=self.card)

    def run(self, game: Game, actor: Actor) -> None:
        play_card(game, self.card, actor.character)


@dataclass(frozen=True)
class Fold(Move, name="fold"):
    """Stop, with part of the action done, and roll for the number cards."""

    role = "character"
    #: One of the campaign's own to add to the dice, or `""` for none. Otherwise the table asks.
    ability: Name | None = None

    def check(self, state: State, actor: Actor) -> None:
        if require_turn(state, actor).kind == "reaction":
            raise Refusal("reaction_no_fold")
        if not state.table:
            raise Refusal("fold_needs_card")
        if self.ability:
            ability = ability_named(self.ability, state.campaign)
            if not ability.helps_fold(state, state.characters[actor.character]):
                raise Refusal("ability_not_now", **ability.named)

    def run(self, game: Game, actor: Actor) -> None:
        end_challenge(game, Outcome.FOLDED)
        if self.ability:
            ability, who = ability_named(self.ability, game.state.campaign), actor.character
            ability.answer(game, ability.task_for(who), Answer("use"), who)
        elif self.ability is not None:
            unasked = tasks_at(game.state, "folding")
            game.agenda[:] = [task for task in game.agenda if task not in unasked]


@dataclass(frozen=True)
class Decline(Move, name="decline"):
    """Back out before any card is drawn."""

    role = "character"

    def check(self, state: State, actor: Actor) -> None:
        challenge = self._being_helped(state, actor) or require_turn(state, actor)
        if challenge.kind in ("reaction", "prepared"):
            raise Refusal("cannot_decline")
        tried = any(h.suit and h.status in ("failed", "succeeded") for h in challenge.helps)
        if state.running.fixed or tried:
            raise Refusal("too_late_to_decline")

    def run(self, game: Game, actor: Actor) -> None:
        game.announce("story.declined", who=actor.character)
        if self._being_helped(game.state, actor):
            drop_challenge(game)
        drop_challenge(game)

    def _being_helped(self, state: State, actor: Actor) -> Challenge | None:
        waiting = state.suspended
        return waiting if waiting and waiting.who == actor.face and open_turn(state) else None


@dataclass(frozen=True)
class Wait(Move, name="wait"):
    """Ask the table to wait, as a bystander with an ability to use between cards."""

    role = "character"

    def check(self, state: State, actor: Actor) -> None:
        owner = state.living(actor.character)
        if not others_turn(state, owner.face) or holder(state) or not owner.present:
            raise Refusal("cannot_wait")
        abilities = abilities_of(owner, state.campaign)
        if not any(each.interrupts and each.offers(state, owner) for each in abilities):
            raise Refusal("cannot_wait")

    def run(self, game: Game, actor: Actor) -> None:
        game.update(replace(game.state.running, held_by=actor.character))
        game.tell("story.asked_to_wait", who=actor.character)


@dataclass(frozen=True)
class GoOn(Move, name="go_on"):
    """End a wait: for the one who asked for it, or the GM."""

    role = "seated"

    def check(self, state: State, actor: Actor) -> None:
        if not open_turn(state) or not holder(state):
            raise Refusal("nothing_asked")
        if not actor.gm and actor.face != holder(state):
            raise Forbidden("not_asked")

    def run(self, game: Game, actor: Actor) -> None:
        game.update(replace(game.state.running, held_by=None))
        game.tell("story.went_on")


def release_hold(game: Game, face: Card) -> None:
    challenge = game.state.challenge
    if challenge and challenge.held_by == face:
        game.update(replace(challenge, held_by=None))
