"""Changing how a Challenge ended. What the old ending did is taken back, and it ends anew.

Abilities give back the cards that they took and the uses that they spent; those that fit the new
outcome are offered, and so is what was prepared for it. A card that rolled keeps its die.
Compromised is lifted only if this Challenge caused it and is no longer a failure. A Target that it
made fall stands again if it is no longer a success. Harm stays, since the GM dealt it.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from ..engine.ability import ability_named
from ..engine.command import Actor, Move
from ..engine.events import ChallengeReopened, OmenWithdrawn, ResultAmended
from ..engine.game import Game
from ..values.cards import Card, Suit, is_diamond
from ..values.challenge import Challenge, Help, Result, Use
from ..values.copying import replace
from ..values.endings import DIAMOND_LIMIT, FAILURES, SUCCESSES, Outcome
from ..values.refusal import Refusal
from ..values.state import PILES, Line, State
from .aftermath import drop_challenge, end_challenge
from .assisting import HELP
from .calling import CLOSE, TURN
from .defences import record_defence
from .fates import record_fate
from .sheets import SetBox
from .turn import fix_difficulty, whose

_TEAMWORK = "teamwork"


def can_amend(state: State) -> bool:
    """The last Challenge goes back on the table, so that must be free."""
    in_use = state.challenge or state.turned or any(task.omen for task in state.agenda)
    return bool(state.recent) and not in_use


def finished_help(running: Challenge | None, recent: Sequence[Result]) -> Help | None:
    """The running Challenge's Help, if that is the last thing to have finished."""
    last = recent[-1].challenge if recent else None
    if running is None or last is None or last.kind != "help":
        return None
    tried = (each for each in running.helps if each.status in ("failed", "succeeded"))
    return next((each for each in tried if each.who == last.who and each.suit), None)


def can_amend_help(state: State) -> bool:
    """Until the first card of the Challenge that it helped, and while no other offer waits."""
    running = state.challenge
    if running is None or finished_help(running, state.recent) is None:
        return False
    in_use = running.fixed or running.outcome or state.table or state.turned
    return not in_use and state.next_step in (TURN.name, _TEAMWORK, "out_of_cards")


def harm_since(recent: Sequence[Result], highlights: Sequence[Line]) -> list[tuple[Card, Suit]]:
    """The boxes that those in the last Challenge have had damaged since it was called."""
    faces = recent[-1].challenge.participants if recent else ()
    boxes = {}
    for line in highlights:
        if line.code in ("story.damaged", "story.box_cleared") and line.params["who"] in faces:
            boxes[str(line.params["who"]), Suit(str(line.params["suit"]))] = (
                line.code == "story.damaged"
            )
    return [box for box, damaged in boxes.items() if damaged]


@dataclass(frozen=True)
class SetOutcome(Move, name="set_outcome"):
    """End the running Challenge this way, or amend the one that has just finished."""

    outcome: Outcome
    #: If it is now a success, clear the boxes that have been damaged since it ended.
    lift_harm: bool = False
    #: Amend the running Challenge's Help instead.
    help: bool = False

    def check(self, state: State, actor: Actor) -> None:
        if self.help and not can_amend_help(state):
            found = finished_help(state.challenge, state.recent)
            raise Refusal("help_is_past" if found else "no_help")
        if state.challenge is None and not can_amend(state):
            raise Refusal("table_busy" if state.recent else "no_challenge")

    def run(self, game: Game, actor: Actor) -> None:
        outcome = Outcome(self.outcome)
        helped, withdrawn = game.state.challenge, False
        if helped is None or self.help:
            harm = harm_since(game.state.recent, game.state.highlights)
            for face, suit in harm if self.lift_harm and outcome in SUCCESSES else ():
                SetBox(face, suit, damaged=False).run(game, actor)
            if self.help:
                withdrawn = _withdraw_help(game) and outcome not in SUCCESSES
            _reopen(game, outcome)
        if game.state.running.outcome:
            game.tell("story.outcome_amended", **whose(game.state.running), outcome=outcome)
            if helped and withdrawn:
                game.announce("story.help_withdrawn", who=game.state.running.who, other=helped.who)
            _retract(game, outcome)
        else:
            game.tell("story.outcome_set")
            fix_difficulty(game)
        end_challenge(game, outcome)


def _withdraw_help(game: Game) -> bool:
    """Make the Help the latest offer again. Returns whether it had counted for the Challenge."""
    challenge = game.state.running
    offer = finished_help(challenge, game.state.recent)
    assert offer
    place, terms = challenge.helps.index(offer), list(challenge.terms)
    earlier, later = challenge.helps[:place], challenge.helps[place + 1 :]
    if offer.status == "succeeded":
        # Each success added a term, in their order, and its Teamwork comes before the next.
        starts = [*(at for at, term in enumerate(terms) if term == HELP), len(terms)]
        nth = sum(each.status == "succeeded" for each in earlier)
        start, end = starts[nth : nth + 2]
        codes = [term.code for term in terms[start:end]]
        if (teamwork := f"ability.{_TEAMWORK}.name") in codes:
            del terms[start + codes.index(teamwork)]
            _give_back(game, Use(offer.who, _TEAMWORK))
        del terms[start]
    game.agenda[:] = [
        task for task in game.agenda if (task.name, task.who) != (_TEAMWORK, offer.who)
    ]
    helps = (*earlier, *later, replace(offer, status="accepted"))
    game.update(replace(challenge, helps=helps, terms=tuple(terms)))
    return offer.status == "succeeded"


def _reopen(game: Game, outcome: Outcome) -> None:
    """A card that has moved on since, by a Shield or at the GM's word, stays where it is."""
    result, agenda = game.state.recent[-1], game.agenda
    game.emit(ChallengeReopened())
    undecided = any(task.name == "out_of_cards" for task in agenda)
    agenda[:] = [task for task in agenda if task.name not in ("prepared", "out_of_cards")]
    game.update(replace(result.challenge, out_of_cards=undecided and outcome in FAILURES))
    piles = dict.fromkeys(result.discarded, "discard") | dict.fromkeys(result.lost, "lost")
    lost = tuple(card for card in result.lost if card in game.state.lost)
    for card in (*result.challenge.played, *piles):
        if card in piles and card in game.state.pile(piles[card]):
            game.move((card,), piles[card], "table", in_hand=True)
    game.then(replace(CLOSE, number=1, cards=lost))


def _retract(game: Game, outcome: Outcome | None) -> None:
    """Take back what the running Challenge's ending has done so far."""
    challenge = _with_consequences(game.state.running, closed=_has_closed(game))
    for card in challenge.taken:
        if (place := game.state.place_of(card)) not in PILES:
            game.move((card,), place, "table", in_hand=True)
            game.announce("story.card_given_back", who=place, card=card)
    for use in challenge.uses:
        _give_back(game, use)
    if challenge.compromised and outcome not in FAILURES:
        game.update(replace(game.state.campaign, compromised=False))
        game.announce("story.cleared_compromised")
        challenge = replace(challenge, compromised=False)
    boosts = tuple(each for each in challenge.boosts if each.effect != "fold_bonus")
    game.update(replace(challenge, taken=(), uses=(), boosts=boosts))


def _give_back(game: Game, use: Use) -> None:
    owner = game.state.characters[use.who]
    if spent := owner.spent.get(use.ability, 0):
        game.update(replace(owner, spent=owner.spent | {use.ability: spent - 1}))
        named = ability_named(use.ability, game.state.campaign).named
        game.announce("story.use_given_back", who=use.who, **named)


def _has_closed(game: Game) -> bool:
    return any(task.name == CLOSE.name and task.number for task in game.agenda)


def _with_consequences(challenge: Challenge, *, closed: bool) -> Challenge:
    """A log from before they were recorded leaves them to be read from the cards."""
    if challenge.compromised is not None:
        return challenge
    third_diamond = sum(map(is_diamond, challenge.played)) >= DIAMOND_LIMIT
    return replace(
        challenge,
        compromised=challenge.outcome is Outcome.COMPROMISED and third_diamond,
        felled=closed and challenge.target is not None and challenge.outcome in SUCCESSES,
    )


def disown_compromised(game: Game) -> None:
    """The GM has ruled on Compromised, so no Challenge is its cause any longer."""
    state = game.state
    if state.challenge and state.challenge.compromised:
        game.update(replace(state.challenge, compromised=False))
    if state.recent:
        last = _with_consequences(state.recent[-1].challenge, closed=True)
        if last.compromised:
            challenge = replace(last, compromised=False)
            game.emit(ResultAmended(replace(state.recent[-1], challenge=challenge)))


@dataclass(frozen=True)
class Cancel(Move, name="cancel"):
    """Drop the running Challenge, discarding its cards, or else whatever the table waits for."""

    def check(self, state: State, actor: Actor) -> None:
        if not state.agenda:
            raise Refusal("nothing_asked")

    def run(self, game: Game, actor: Actor) -> None:
        if game.state.challenge:
            game.announce("story.cancelled", **whose(game.state.running))
            if game.state.running.outcome:
                _retract(game, None)
                record_defence(game, record_fate(game, replace(game.state.running, outcome=None)))
            drop_challenge(game)
            return
        game.tell("story.step_cancelled")
        game.move(game.state.turned, "turned", "discard")
        while (task := game.agenda.pop()).name == "turn_up":
            pass
        if task.omen:
            game.emit(OmenWithdrawn())
