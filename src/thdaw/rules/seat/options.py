"""What a seat can do now. Every option passes the same check as the command itself."""

from collections.abc import Callable, Iterator

from ..engine.ability import abilities_of, traits
from ..engine.agenda import STEPS
from ..engine.command import Actor, Command, Move, Option, Seat, actor_of
from ..engine.draws import cards_left
from ..moves.assisting import OfferHelp, Prepare, WithdrawHelp, has_offered, help_warnings
from ..moves.harm import RecordFate
from ..moves.seating import Resume
from ..moves.turn import Cheat, Decline, Draw, Fold, GoOn, Wait, holder, open_turn
from ..values.cards import SUITS, Card
from ..values.challenge import Help
from ..values.copying import replace
from ..values.phrases import phrase
from ..values.refusal import Refusal
from ..values.state import GM, State
from .warnings import buries_shortcut, help_turns_shortcut, plays_diamond

_DRAW, _FOLD, _DECLINE, _WAIT, _GO_ON = Draw(), Fold(), Decline(), Wait(), GoOn()
_HELPS = [(phrase("option.help", suit=suit), OfferHelp(suit)) for suit in SUITS]
_PREPARATIONS = [
    (phrase("option.prepare.failure"), Prepare("failure")),
    (phrase("option.prepare.success"), Prepare("success")),
]


def options(state: State, seat: Seat) -> tuple[Option, ...]:
    """The complete commands that this seat could send in the flow of play."""
    offered = offers(state, actor_of(state, seat), lambda who: stamped_offers_to(state, who))
    return tuple(each for each in offered if not each.needs_text)


def offers(state: State, actor: Actor, to: Callable[[str], list[Option]]) -> list[Option]:
    """Options and forms alike. `to` gives `stamped_offers_to`, which seats can share."""
    if not actor.seated:
        return []
    if state.room.paused:
        return [Option(actor.face or GM, phrase("option.resume"), Resume())]
    own = to(actor.face) if actor.face else []
    if not actor.gm:
        return own
    return own + [each for each in to(GM) if each.command not in (o.command for o in own)]


def stamped_offers_to(state: State, who: str) -> list[Option]:
    """Each names the step that it answers."""
    return [
        replace(each, command=replace(each.command, step=state.step))
        if isinstance(each.command, Move)
        else each
        for each in offers_to(state, who)
    ]


def offers_to(state: State, who: str) -> list[Option]:
    """For one character, or the GM: what the table waits for first, then what else they may do."""
    found: list[Option] = []
    if who in state.waiting:
        task = state.agenda[-1]
        found += [each for each in STEPS[task.name].choices(state, task) if each.who == who]
    if who == GM:
        return found + list(_gm_offers(state))
    if open_turn(state):
        found += _own_turn(state, who) if state.running.who == who else _others_turn(state, who)
    elif has_offered(state, who):
        found.append(Option(who, phrase("option.withdraw_help"), WithdrawHelp()))
    owner = state.characters[who]
    if owner.present:
        for ability in abilities_of(owner, state.campaign):
            found += ability.offers(state, owner)
    return found


def _allowed(state: State, command: Command, who: str) -> bool:
    try:
        command.check(state, Actor("", who == GM, None if who == GM else who))
    except Refusal:
        return False
    return True


def _own_turn(state: State, who: Card) -> Iterator[Option]:
    if not _allowed(state, _DRAW, who):
        return
    label = phrase("option.draw" if cards_left(state) else "option.give_up")
    warnings_of = help_turns_shortcut if state.running.kind == "help" else buries_shortcut
    yield Option(who, label, _DRAW, warnings_of(state, who))
    for card in state.playable(who):
        label = phrase("option.cheat", card=card)
        yield Option(who, label, Cheat(card), plays_diamond(state, card), private=True)
    if _allowed(state, _FOLD, who):
        yield Option(who, phrase("option.fold"), _FOLD)
    elif _allowed(state, _DECLINE, who):
        yield Option(who, phrase("option.decline"), _DECLINE)


def _others_turn(state: State, who: Card) -> Iterator[Option]:
    if holder(state) == who:
        yield Option(who, phrase("option.go_on"), _GO_ON)
    if state.running.fixed is None:
        if helps := [(label, help) for label, help in _HELPS if _allowed(state, help, who)]:
            # They are the same whichever suit is offered.
            warnings = help_warnings(state, Help(who, SUITS[0]))
            yield from (Option(who, label, help, warnings) for label, help in helps)
        for label, prepare in _PREPARATIONS:
            if _allowed(state, prepare, who):
                yield Option(who, label, prepare)
        if state.suspended and _allowed(state, _DECLINE, who):
            yield Option(who, phrase("option.decline"), _DECLINE)
    interrupts = traits(state.characters[who], state.campaign).interrupts
    if interrupts and _allowed(state, _WAIT, who):
        yield Option(who, phrase("option.wait"), _WAIT)


def _gm_offers(state: State) -> Iterator[Option]:
    if open_turn(state) and holder(state):
        yield Option(GM, phrase("option.go_on"), _GO_ON)
    for face, character in state.characters.items():
        if character.status == "facing_fate":
            yield Option(GM, phrase("option.survives", who=face), RecordFate(face, lost=False))
            if _allowed(state, lose := RecordFate(face, lost=True), GM):
                yield Option(GM, phrase("option.is_lost", who=face), lose)
