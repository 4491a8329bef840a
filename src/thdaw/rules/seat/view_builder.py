"""Building a view: from what is allowed, never by deleting secrets."""

from collections.abc import Callable, Hashable
from typing import Any, TypeVar

from ..engine.ability import Ability, abilities_of, traits
from ..engine.agenda import STEPS
from ..engine.command import Option, Seat, actor_of
from ..engine.difficulty import contest_of, difficulty_of, fold_bonus_of
from ..engine.draws import must_name_card
from ..moves.corrections import awardable
from ..moves.harm import exposed
from ..moves.house_rules import can_switch_deck
from ..moves.missions import epilogue_is_due
from ..moves.overruling import can_amend, can_amend_help
from ..moves.undo import (
    dice_rolled,
    last_tap,
    move_key,
    showed_cards,
    showed_something,
    shuffled_deck,
)
from ..moves.weak_points import swappable
from ..values.campaign import Campaign, Target, WeakPoint
from ..values.cards import CHARACTER_FACES, Card, Cards, in_order, without
from ..values.challenge import Challenge
from ..values.character import Character
from ..values.copying import replace
from ..values.endings import tally
from ..values.state import State, face_of
from .options import offers, stamped_offers_to
from .view import ChallengeView, Player, Sheet, Undoable, View, You
from .warnings import buries_shortcut, cannot_fill_hand

T = TypeVar("T")
_WATCHER = You("", "screen", None, False)


def view(state: State, seat: Seat) -> View:
    return ViewBuilder().view(state, seat)


class ViewBuilder:
    """Views of one table as it changes, each equal to `view`'s and much quicker to make.

    What everyone may see is built once a move, and each seat's own part is added to it. A part
    that a move left alone stays the same object, so that whoever shows it can skip it.
    """

    def __init__(self) -> None:
        self._state: State | None = None
        self._offers: dict[str, list[Option]] = {}
        self._kept: dict[Hashable, tuple[tuple[Any, ...], Any]] = {}

    def public(self, state: State) -> View:
        if state is not self._state:
            self._public = self._for_everyone(state)
            self._state, self._offers = state, {}
        return self._public

    def view(self, state: State, seat: Seat) -> View:
        actor, public = actor_of(state, seat), self.public(state)
        if not actor.seated:
            return public
        face, acting = actor.face, bool(seat.acting_as)
        options: list[Option] = []
        forms: list[Option] = []
        for each in offers(state, actor, self._offers_to):
            (forms if each.needs_text else options).append(each)
        role = "gm" if actor.gm else "player"
        own: dict[str, Any] = {
            "you": self._keep(("you", seat.id), You, actor.seat, role, face, acting),
            "known_top": state.known_top(face) if state.seen else (),
            "options": tuple(options),
            "forms": tuple(forms),
        }
        if face and state.hands_are_secret:
            sheet = self._sheet(state, face, visible=True)
            own["sheets"] = self._keep(("sheets", face), _with_sheet, self._public.sheets, sheet)
            own["unseen"] = without(self._public.unseen, state.pile(face))
        if actor.gm:
            own |= self._for_gm(state, face)
        return replace(self._public, **own)

    def _keep(self, name: Hashable, build: Callable[..., T], *parts: Any) -> T:
        """`build(*parts)`, which is built again only when the parts have changed."""
        kept = self._kept.get(name)
        if kept is None or kept[0] != parts:
            kept = self._kept[name] = parts, build(*parts)
        built: T = kept[1]
        return built

    def _offers_to(self, who: str) -> list[Option]:
        if who not in self._offers:
            assert self._state
            self._offers[who] = stamped_offers_to(self._state, who)
        return self._offers[who]

    def _sheet(self, state: State, face: Card, *, visible: bool) -> Sheet:
        hand = state.hands.get(face, ())
        return self._keep(
            (face, visible),
            _sheet,
            state.characters[face],
            abilities_of(state.characters[face], state.campaign),
            hand if visible else None,
            len(hand),
            state.reserved,
            state.played - state.acted.get(face, 0),
        )

    def _for_everyone(self, state: State) -> View:
        room, task = state.room, state.agenda[-1] if state.agenda else None
        secret, keep, top = state.hands_are_secret, self._keep, state.known_top()
        sheets = [self._sheet(state, face, visible=not secret) for face in state.characters]
        hidden = [card for face in state.characters for card in state.pile(face)] if secret else []
        return View(
            name=state.campaign.name,
            version=state.version,
            step=state.step,
            you=_WATCHER,
            players=keep("players", _players, room.gm, room.players, state.characters),
            paused=room.paused,
            join_code_shown=room.join_code_shown,
            settings=state.settings,
            real_deck=state.real_deck,
            can_switch_deck=can_switch_deck(state),
            must_name_card=must_name_card(state),
            campaign=keep("campaign", known_to_players, state.campaign),
            sheets=keep("sheets", _with_sheet, {}, *sheets),
            free_faces=keep("free_faces", without, CHARACTER_FACES, state.used_faces),
            session=state.session,
            mission=state.mission,
            missions=state.missions,
            epilogue_due=epilogue_is_due(state),
            deck_size=len(state.deck),
            unseen=in_order((*state.deck, *hidden)),
            known_top=top,
            peeked=() if top or not state.seen else _peeked(state),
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
            queued=tuple([each.who for each in state.agenda[::-1] if each.name == "reaction"]),
            options=(),
            forms=(),
            chores=state.chores,
            deck_warnings=buries_shortcut(state),
            story=state.story,
            highlights=state.highlights,
            stakes=state.stakes,
            invitations=room.invitations,
            ever_lost=state.ever_lost,
            faced=state.faced,
            fared=state.fared,
            failed=state.failed,
            opened=state.opened,
            veterans=state.veterans,
            former=state.former,
            had_a_turn=state.had_a_turn,
            notes_amended=room.notes_amended,
            tap=last_tap(state),
            can_amend=can_amend(state),
            characters=state.characters,
        )

    def _for_gm(self, state: State, own: Card | None) -> dict[str, Any]:
        faces = () if state.room.paused else without(state.used_faces, (own or "",))
        others = [each for face in faces for each in self._offers_to(face)]
        secret = state.hands_are_secret
        return {
            "campaign": state.campaign,
            "others": tuple([each for each in others if not (each.private and secret)]),
            "undo": _undoable(state),
            "requests": state.room.requests,
            "can_amend_help": can_amend_help(state),
            "exposed": exposed(state),
            "awardable": awardable(state),
            "swappable": self._keep("swappable", swappable, state.campaign, state.out),
        }


def _peeked(state: State) -> Cards:
    return tuple(face for face in state.characters if state.known_top(face))


def _players(gm: str, names: dict[str, str], crew: dict[Card, Character]) -> tuple[Player, ...]:
    return tuple(Player(id, name, id == gm, face_of(id, crew)) for id, name in names.items())


def _with_sheet(sheets: dict[Card, Sheet], *more: Sheet) -> dict[Card, Sheet]:
    return sheets | {sheet.character.face: sheet for sheet in more}


def _sheet(
    character: Character,
    abilities: tuple[Ability, ...],
    hand: Cards | None,
    size: int,
    reserved: Cards,
    idle_for: int,
) -> Sheet:
    return Sheet(
        character,
        hand,
        size,
        tuple(card for card in hand or () if card in reserved),
        {each.id: each.left(character) for each in abilities if each.uses},
        idle_for,
        cannot_fill_hand(abilities),
    )


def _challenge(
    state: State, challenge: Challenge | None, played: Cards, turned: Cards
) -> ChallengeView | None:
    if challenge is None:
        return None
    contest = contest_of(state, challenge)
    hits, misses, diamonds, _ = tally(challenge.played or played, contest)
    passive = traits(state.characters[challenge.who], state.campaign)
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
        fold_bonus_of(state, challenge),
        None if played or challenge.outcome else passive.first_draw,
    )


def known_to_players(campaign: Campaign) -> Campaign:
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
        rulings=campaign.rulings,
        abilities=campaign.abilities,
    )


def _undoable(state: State) -> Undoable | None:
    if not state.past:
        return None
    last, dice = state.past[-1], dice_rolled(state)
    return Undoable(
        last.state.version + 1,
        showed_something(state),
        len(state.past),
        last.command,
        state.last_move,
        dice,
        showed_cards(state, dice),
        move_key(state),
        last.state.real_deck and shuffled_deck(state),
    )
