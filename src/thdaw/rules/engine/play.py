"""Deciding commands and applying events."""

from collections.abc import Iterable
from contextlib import suppress

from .. import abilities as abilities
from .. import moves as moves
from ..abilities.queen import Foresight
from ..moves.board import EditCampaign
from ..moves.undo import last_tap
from ..values.campaign import Campaign
from ..values.cards import in_order
from ..values.character import Character
from ..values.copying import replace
from ..values.phrases import phrase
from ..values.refusal import Forbidden, Refusal
from ..values.state import EVERYONE, Seating, State
from .agenda import Answer, settle, steps_of_the_question
from .chance import Chance
from .command import Actor, Command, Move, Seat, actor_of
from .events import (
    CardsMoved,
    ChoresSet,
    CommandAccepted,
    DieRolled,
    Event,
    PastSealed,
    StateLoaded,
    TopSeen,
)
from .fields import validate
from .game import Game, physical_layout


def open_table(name: str, gm: str, chance: Chance) -> tuple[Event, ...]:
    """The first events of a table whose GM has the seat id `gm`. Apply them to `State()`."""
    naming = EditCampaign(name=name)
    validate(naming)
    naming.check(State(), Actor(gm, True, None))
    state = State(campaign=Campaign(name), room=Seating(gm, {gm: ""}))
    return (StateLoaded(reshuffled(state, chance)),)


def decide(state: State, seat: Seat, command: Command, chance: Chance) -> tuple[Event, ...]:
    """The events that a command brings about. Raises a `Refusal` if there are to be none."""
    return play(state, seat, command, chance)[1]


def apply(state: State, event: Event) -> State:
    return event.apply(state)


def replay(events: Iterable[Event], state: State | None = None) -> State:
    state = state or State()
    for event in events:
        state = event.apply(state)
    return state


def play(
    state: State, seat: Seat, command: Command, chance: Chance
) -> tuple[State, tuple[Event, ...]]:
    """`decide`, together with the state that its events lead to."""
    validate(command)
    actor = actor_of(state, seat)
    game = Game(state, chance)
    # A character with no player of their own is simply the GM's.
    player = seat.acting_as and state.characters[seat.acting_as].seat
    if command.role != "gm" and player in state.room.players and player != seat.id:
        game.proxy = seat.acting_as
    perform(game, actor, command)
    if state.doubted and _is_a_move(state, game.state) and (tap := last_tap(state)):
        game.announce("story.tap.passed", who=tap.who)
    if game.proxy:
        who, game.proxy = game.proxy, None
        game.tell("story.acted_for", who=who)
    if game.state.real_deck:
        _list_chores(game, state)
    return game.state, tuple(game.events)


def _is_a_move(before: State, after: State) -> bool:
    """Whether the command between them is now the one that Undo would take back."""
    return bool(after.past) and after.past[-1].state.version == before.version


#: The steps at which the deck may still be waiting to be put in order.
_AT_REST = ("", "turn", "help_offer")
_HARM = ("protect", "box")
_TURNING = (("deck", "table"), ("deck", "turned"))


def _list_chores(game: Game, before: State) -> None:
    """Earlier chores stay until a card is turned or a die named, or play moves on to new ones."""
    named = any(map(_takes_the_pack, game.events))
    was_at_rest, is_at_rest = (each.next_step in _AT_REST for each in (before, game.state))
    mission_over = before.mission and not game.state.mission
    # Harm can be dealt before anyone has put the Challenge's cards away.
    is_its_harm = before.recent and game.state.next_step in _HARM
    moved_on = was_at_rest and not is_its_harm and (game.chores or not is_at_rest or mission_over)
    kept = () if named or moved_on else game.state.chores
    chores = (*kept, *game.chores)
    # The pack may have been asked for days before anyone sat down, so it is laid out as of now.
    if game.state.mission and not before.mission and phrase("chore.fresh_pack") in before.chores:
        on_top = (phrase("chore.on_top", card=it) for it in reversed(game.state.known_top()))
        chores = (*physical_layout(game.state), phrase("chore.shuffle"), *on_top)
    if chores != game.state.chores:
        game.emit(ChoresSet(chores))


def _takes_the_pack(event: Event) -> bool:
    """A known top card is turned without being named."""
    is_turned = isinstance(event, CardsMoved) and (event.source, event.to) in _TURNING
    return is_turned or isinstance(event, TopSeen | DieRolled)


def _require_still_asked(state: State, actor: Actor, move: Move) -> None:
    """A move made for an earlier step is stale, unless it only crossed with another's Pass."""
    if isinstance(move, Answer) and move.step in steps_of_the_question(state):
        with suppress(Refusal):
            return move.check(state, actor)
    raise Refusal("stale")


def perform(game: Game, actor: Actor, command: Command) -> None:
    """Check a command and run it until play waits again. Bots call this on a quiet `Game`."""
    state, role = game.state, command.role
    if role != "host" and not actor.seated:
        raise Forbidden("only_watching")
    if role == "gm" and not actor.gm:
        raise Forbidden("gm_only")
    if role == "character" and actor.face is None:
        raise Forbidden("needs_character")
    if isinstance(command, Move) and command.step not in (None, state.step):
        _require_still_asked(state, actor, command)
    if command.moves_play and state.room.paused:
        raise Refusal("paused")
    command.check(state, actor)
    if not game.quiet:
        game.emit(CommandAccepted(command.type, command.can_be_undone(state), command.moves_play))
    command.run(game, actor)
    settle(game)


def unordered(state: State) -> State:
    """The state with nothing of the deck's order but what everyone knows, and nothing to undo.

    Whoever thereby forgets a card that only they had seen has that use of Foresight back.
    """
    top = state.known_top()
    deck = top + in_order(state.deck[len(top) :])
    room = replace(state.room, opened={}, requests=())
    state = PastSealed().apply(state)
    crew = {face: _refunded(each, state) for face, each in state.characters.items()}
    state = replace(state, characters=crew)
    return replace(state, deck=deck, seen=dict.fromkeys(top, (EVERYONE,)), room=room)


def _refunded(character: Character, state: State) -> Character:
    forgotten = sum(character.face in by and EVERYONE not in by for by in state.seen.values())
    spent = character.spent.get(Foresight.id, 0)
    if not (forgotten and spent):
        return character
    return replace(character, spent=character.spent | {Foresight.id: max(spent - forgotten, 0)})


def reshuffled(state: State, chance: Chance) -> State:
    """The state with a new order for all of the deck that is not known to everyone."""
    state = unordered(state)
    top, rest = state.deck[: len(state.seen)], state.deck[len(state.seen) :]
    return state if state.real_deck else replace(state, deck=top + chance.shuffled(rest))
