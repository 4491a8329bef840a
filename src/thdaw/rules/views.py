"""What a seat may see. A view is built from what is allowed, never by deleting secrets."""

from dataclasses import dataclass
from typing import Literal

from .ability import ABILITIES, traits
from .agenda import STEPS
from .campaign import Campaign, Mission, Target, WeakPoint
from .cards import CHARACTER_FACES, Card, Cards, in_order, without
from .challenge import Challenge, Difficulty, Omen, Result
from .character import Character
from .command import Actor, Option, Seat, actor_of
from .difficulty import contest_of, difficulty_of
from .endings import Contest, tally
from .moves.corrections import awardable
from .moves.harm import exposed
from .moves.missions import epilogue_is_due
from .moves.undo import showed_something
from .moves.weak_points import swappable
from .offering import offers, offers_to, stamped
from .settings import Settings
from .sources import must_name_card
from .state import Line, State, TrailPoint
from .values import Phrase
from .warnings import buries_shortcut, cannot_fill_hand


@dataclass(frozen=True)
class You:
    seat: str
    role: Literal["gm", "player", "screen"]
    character: Card | None
    #: The character is one that the GM acts for, not their own.
    acting: bool


@dataclass(frozen=True)
class Player:
    seat: str
    name: str
    gm: bool
    character: Card | None


@dataclass(frozen=True)
class Sheet:
    character: Character
    #: `None` where the hand is hidden from this seat.
    hand: Cards | None
    hand_size: int
    reserved: Cards
    uses_left: dict[str, int]
    #: Challenges finished since this character took part in one.
    idle_for: int
    warnings: tuple[Phrase, ...]


@dataclass(frozen=True)
class ChallengeView:
    facts: Challenge
    #: Every card on the table: those `played`, then those `turned` and not yet chosen between.
    cards: Cards
    played: Cards
    turned: Cards
    difficulty: Difficulty
    contest: Contest
    hits: int
    misses: int
    diamonds: int
    fold_bonus: int
    #: The ability that will change the first draw, while that is still to come.
    first_draw: str | None


@dataclass(frozen=True)
class Undoable:
    """What Undo would take back."""

    version: int
    showed_something: bool
    depth: int


@dataclass(frozen=True)
class View:
    name: str
    version: int
    step: int
    you: You
    players: tuple[Player, ...]
    paused: bool
    join_code_shown: bool
    settings: Settings
    real_deck: bool
    campaign: Campaign
    sheets: dict[Card, Sheet]
    free_faces: Cards
    session: int
    mission: Mission | None
    missions: tuple[Mission, ...]
    epilogue_due: bool

    deck_size: int
    #: The deck and the hands hidden from this seat as one pool, by suit and rank.
    unseen: Cards
    #: Those of `unseen` that this seat knows to lie on top, the top one first.
    known_top: Cards
    #: With a real deck, the next draw has to be told which card came up.
    must_name_card: bool
    discard: Cards
    lost: Cards
    board: Cards
    out: Cards
    turned: Cards
    trail: tuple[TrailPoint, ...]
    played: int

    challenge: ChallengeView | None
    suspended: ChallengeView | None
    recent: tuple[Result, ...]
    omen: Omen | None
    #: The name of the step that the table waits on, whom it waits for, and what it asks.
    prompt: str
    waiting: tuple[str, ...]
    question: Phrase | None
    options: tuple[Option, ...]
    forms: tuple[Option, ...]
    chores: tuple[Phrase, ...]
    #: What turning or shuffling the deck outside a Challenge would spoil.
    deck_warnings: tuple[Phrase, ...]
    story: tuple[Line, ...]

    #: The rest is the GM's alone. `others` is what they could do for each other character,
    #: less any option that would show a secret.
    others: tuple[Option, ...] = ()
    undo: Undoable | None = None
    exposed: Cards = ()
    awardable: Cards = ()
    swappable: Cards = ()


def view(state: State, seat: Seat) -> View:
    actor = actor_of(state, seat)
    room, task = state.room, state.agenda[-1] if state.agenda else None
    sheets = {face: _sheet(state, face, actor) for face in state.characters}
    hidden = [card for face in sheets if sheets[face].hand is None for card in state.pile(face)]
    offered = offers(state, actor)
    role: Literal["gm", "player", "screen"]
    role = "gm" if actor.gm else "player" if actor.seated else "screen"
    return View(
        name=state.campaign.name,
        version=state.version,
        step=state.step,
        you=You(actor.seat if actor.seated else "", role, actor.face, bool(seat.acting_as)),
        players=tuple(
            Player(id, name, id == room.gm, state.character_of(id))
            for id, name in room.players.items()
        ),
        paused=room.paused,
        join_code_shown=room.join_code_shown,
        settings=state.settings,
        real_deck=state.real_deck,
        campaign=state.campaign if actor.gm else _public(state.campaign),
        sheets=sheets,
        free_faces=without(CHARACTER_FACES, tuple(state.characters)),
        session=state.session,
        mission=state.mission,
        missions=state.missions,
        epilogue_due=epilogue_is_due(state),
        deck_size=len(state.deck),
        unseen=in_order((*state.deck, *hidden)),
        known_top=state.known_top(actor.face),
        must_name_card=must_name_card(state),
        discard=state.discard,
        lost=state.lost,
        board=state.board,
        out=state.out,
        turned=state.turned,
        trail=state.trail,
        played=state.played,
        challenge=_challenge(state, state.challenge, state.table, state.turned),
        suspended=_challenge(state, state.suspended, (), ()),
        recent=state.recent,
        omen=state.omen,
        prompt=state.next_step,
        waiting=state.waiting,
        question=STEPS[task.name].question(state, task) if task else None,
        options=tuple(each for each in offered if not each.needs_text),
        forms=tuple(each for each in offered if each.needs_text),
        chores=state.chores,
        deck_warnings=buries_shortcut(state),
        story=state.story,
        others=_others(state, actor) if actor.gm else (),
        undo=_undoable(state) if actor.gm else None,
        exposed=exposed(state) if actor.gm else (),
        awardable=awardable(state) if actor.gm else (),
        swappable=swappable(state) if actor.gm else (),
    )


def _sheet(state: State, face: Card, actor: Actor) -> Sheet:
    character, hand = state.characters[face], state.pile(face)
    visible = face == actor.face or not state.hands_are_secret
    abilities = (ABILITIES[id] for id in character.abilities)
    return Sheet(
        character,
        hand if visible else None,
        len(hand),
        tuple(card for card in hand if card in state.reserved) if visible else (),
        {each.id: each.left(character) for each in abilities if each.uses},
        state.played - state.acted.get(face, 0),
        cannot_fill_hand(character),
    )


def _challenge(
    state: State, challenge: Challenge | None, played: Cards, turned: Cards
) -> ChallengeView | None:
    if challenge is None:
        return None
    contest = contest_of(state, challenge)
    hits, misses, diamonds, _ = tally(challenge.played or played, contest)
    passive = traits(state.characters[challenge.who].abilities)
    return ChallengeView(
        challenge,
        played + turned,
        played,
        turned,
        difficulty_of(state, challenge),
        contest,
        hits,
        misses,
        diamonds,
        passive.fold_bonus,
        None if played or challenge.outcome else passive.first_draw,
    )


def _public(campaign: Campaign) -> Campaign:
    return Campaign(
        name=campaign.name,
        setting=campaign.setting,
        genre=campaign.genre,
        origin=campaign.origin,
        notes=campaign.notes,
        limits=campaign.limits,
        compromised=campaign.compromised,
        targets=tuple(
            Target(target.name, target.fate, tuple(d for d in target.defences if d.known))
            for target in campaign.targets
        ),
        weak_points=tuple(
            point if point.discovered else WeakPoint(point.card) for point in campaign.weak_points
        ),
        assets=campaign.assets,
        ended=campaign.ended,
        epilogue=campaign.epilogue,
    )


def _others(state: State, actor: Actor) -> tuple[Option, ...]:
    faces = () if state.room.paused else without(state.characters, (actor.face or "",))
    secret = state.hands_are_secret
    found = [o for face in faces for o in offers_to(state, face) if not (o.private and secret)]
    return tuple(stamped(state, found))


def _undoable(state: State) -> Undoable | None:
    if not state.past:
        return None
    return Undoable(state.past[-1].state.version + 1, showed_something(state), len(state.past))
