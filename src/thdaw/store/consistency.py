"""Whether a campaign from a file is one that play could have led to, and can go on from."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import fields, is_dataclass
from typing import Any

from thdaw.errors import Invalid, excerpt
from thdaw.rules import (
    ABILITIES,
    SCREEN,
    SUITS,
    AddAbility,
    Campaign,
    Event,
    Line,
    Phrase,
    RandomChance,
    Refusal,
    Seat,
    State,
    Term,
    play,
    view,
)
from thdaw.rules.engine.agenda import STEPS
from thdaw.rules.engine.events import UNDO_DEPTH
from thdaw.rules.engine.fields import NAME_LENGTH, NOTES_LENGTH, Length, validate
from thdaw.rules.moves.seating import MOST_SEATS
from thdaw.rules.values.cards import ALL_CARDS, CHARACTER_FACES, SUIT_OF, WEAK_POINT_CARDS, Cards
from thdaw.rules.values.character import BEST_MODIFIER, WORST_MODIFIER
from thdaw.rules.values.own_rules import GREATEST_AMOUNT, MOST_ABILITIES
from thdaw.rules.values.state import PILES
from thdaw.words import DEFAULT_LANGUAGE, say, words_for

SEAT_ID = re.compile("[A-Za-z0-9_-]{1,32}")
_KEY = re.compile(r"[a-z_]+\.[\w.-]+")
_OWN_ID = re.compile("own-[1-9][0-9]{0,3}")
LAST_VERSION = 2**30
LAST_SECOND = 2**35
_LONGEST_LIST = 10_000
# Only what a table can hold sets a limit to these.
_ENDLESS = ("missions", "assets")
_NAME, _ANY_TEXT = Length(NAME_LENGTH), Length(NOTES_LENGTH, lines=True)
# What the engine raises on a state that it could never have made. A `Refusal` is a `ValueError`.
NONSENSE = (ValueError, LookupError, TypeError, AttributeError, StopIteration, AssertionError)


def applied(state: State, events: Iterable[Event], version: int) -> State:
    try:
        for event in events:
            state = event.apply(state)
    except NONSENSE:
        raise Invalid("server.file.impossible_move", version=version) from None
    check_cards(state, version)
    return state


def check_cards(state: State, version: int) -> None:
    if not 0 <= version < LAST_VERSION:
        raise Invalid("server.file.out_of_order", version=version)
    cards = [card for pile in PILES for card in state.pile(pile)]
    cards += [card for hand in state.hands.values() for card in hand]
    if len(cards) == len(ALL_CARDS) and set(cards) == SUIT_OF.keys():
        return
    counts = Counter(cards)
    for card, count in counts.items():
        if card not in SUIT_OF:
            raise Invalid("server.file.unknown_card", text=excerpt(card), version=version)
        if count > 1:
            raise Invalid("server.file.card_twice", text=card, version=version)
    missing = next(card for card in ALL_CARDS if card not in counts)
    raise Invalid("server.file.card_missing", text=missing, version=version)


def check_story(lines: Iterable[Line]) -> None:
    for line in lines:
        _check_values(line, "story")
        _require(line.proxy in (None, *CHARACTER_FACES), "proxy")


def check_playable(state: State) -> None:
    """The present, and each state that Undo could bring back."""
    _require(len(state.past) <= UNDO_DEPTH, "past")
    _require(not any(checkpoint.state.past for checkpoint in state.past), "past")
    named = words_for(DEFAULT_LANGUAGE).has
    _require(all(named(f"correction.move.{each.command}") for each in state.past), "past")
    room = state.room
    _require(room.gm in room.players and len(room.players) <= MOST_SEATS, "room")
    _require(all(map(SEAT_ID.fullmatch, room.players)), "room.players")
    for each in (state, *(checkpoint.state for checkpoint in state.past)):
        check_cards(each, state.version)
        _check_values(each, "state")
        _check_references(each)
        try:
            _try_out(each)
        except NONSENSE:
            raise Invalid("server.file.contradiction", where="agenda") from None


def _require(holds: bool, field: str) -> None:
    if not holds:
        raise Invalid("server.file.contradiction", where=field)


def _check_values(value: Any, name: str) -> None:
    if isinstance(value, str):
        (_NAME if name == "name" else _ANY_TEXT).check(name, value)
    elif isinstance(value, int):
        _require(abs(value) < (LAST_SECOND if name == "expires" else LAST_VERSION), name)
    elif isinstance(value, tuple | dict):
        _require(len(value) <= _LONGEST_LIST or name in _ENDLESS, name)
        for item in (*value, *value.values()) if isinstance(value, dict) else value:
            _check_values(item, name)
    elif is_dataclass(value):
        if isinstance(value, Line | Phrase | Term) and not can_be_said(value):
            raise Invalid("server.file.unknown_line", text=excerpt(value.code))
        for field in fields(value):
            if field.name != "past":
                _check_values(getattr(value, field.name), field.name)


def can_be_said(value: Line | Phrase | Term) -> bool:
    """In one language, and so in all: they have the same keys, with the same parameters."""
    phrase = Phrase(value.code) if isinstance(value, Term) else value
    keys = [phrase.code, *(key for name, key in phrase.params.items() if name.endswith("_key"))]
    # A catalogue's key begins with a file's name, so it is checked before it is looked up.
    if not all(isinstance(key, str) and _KEY.fullmatch(key) for key in keys):
        return False
    words = words_for(DEFAULT_LANGUAGE)
    try:
        return words.has(value.code) if isinstance(value, Term) else bool(say(words, value))
    except (*NONSENSE, OSError):
        return False


def _own_abilities(campaign: Campaign) -> set[str]:
    """Their ids, if each is one that the GM could have written."""
    ids = {each.id for each in campaign.abilities}
    _require(len(ids) == len(campaign.abilities) <= MOST_ABILITIES, "campaign.abilities")
    for each in campaign.abilities:
        _require(bool(_OWN_ID.fullmatch(each.id) and each.name.strip()), "campaign.abilities")
        try:
            validate(AddAbility(**{name: it for name, it in vars(each).items() if name != "id"}))
        except Refusal:
            _require(False, f"campaign.abilities.{each.id}")
    return ids


def _check_references(state: State) -> None:
    def real(cards: Iterable[str | None]) -> bool:
        return all(card is None or card in SUIT_OF for card in cards)

    own = _own_abilities(state.campaign)
    for face, character in state.characters.items():
        place = f"characters.{excerpt(face)}"
        _require(face == character.face and face in CHARACTER_FACES, place)
        named = {*character.abilities, *character.spent} - own
        named |= {*character.advances, *character.owed}
        _require(all(name in ABILITIES for name in named), f"{place}.abilities")
        modifiers = character.modifiers
        in_range = all(BEST_MODIFIER <= value <= WORST_MODIFIER for value in modifiers.values())
        _require(modifiers.keys() == set(SUITS) and in_range, f"{place}.modifiers")
    held: Cards = sum(state.hands.values(), ())
    _require(all(face in state.characters for face, hand in state.hands.items() if hand), "hands")
    _require(set(state.reserved) <= set(held), "reserved")
    _require(state.seen.keys() <= set(state.deck), "seen")
    campaign = state.campaign
    _require(len(campaign.targets) == 3, "targets")
    _require(tuple(point.card for point in campaign.weak_points) == WEAK_POINT_CARDS, "weak_points")
    _require(real(point.swapped_with for point in campaign.weak_points), "weak_points")
    assets = campaign.assets
    _require(all(a.ability in ABILITIES and a.owner in CHARACTER_FACES for a in assets), "assets")
    for mission in filter(None, (state.mission, *state.missions)):
        aimed = mission.target in (None, 0, 1, 2) and mission.weak_point in (
            None,
            *WEAK_POINT_CARDS,
        )
        _require(aimed, "mission")
    challenges = [state.challenge, state.suspended, *(each.challenge for each in state.recent)]
    for challenge in filter(None, (*challenges, *(task.challenge for task in state.agenda))):
        people = [challenge.who, *(each.who for each in challenge.helps)]
        people += [each.who for each in challenge.preparations]
        cards = [*challenge.played, *challenge.doomed, *challenge.paid, *challenge.from_hand]
        cards += [*challenge.taken, *(roll.card for roll in challenge.rolls)]
        people += [each.who for each in challenge.uses]
        _require(
            challenge.mission is None or challenge.mission.target in (None, 0, 1, 2), "mission"
        )
        _require(all(face in state.characters for face in people), "challenge")
        _require(real(cards) and challenge.target in (None, 0, 1, 2), "challenge")
        _require(1 <= challenge.base <= 20, "challenge")
        _require(all(1 <= each.amount <= GREATEST_AMOUNT for each in challenge.boosts), "boosts")
    _require(all(real((*each.discarded, *each.lost)) for each in state.recent), "recent")
    _require(state.omen is None or real(state.omen.cards), "omen")
    _require(all(task.name in STEPS and real(task.cards) for task in state.agenda), "agenda")
    _require(bool(state.agenda) == bool(state.waiting), "agenda")
    _require(bool(state.agenda) or state.challenge is None, "agenda")
    _require(state.challenge is not None or not state.table, "table")


def _try_out(state: State) -> None:
    """Every seat can be shown the table, and every option that it is offered works."""
    gm = state.room.gm
    view(state, SCREEN)
    for seat in (Seat(gm), *(Seat(gm, face) for face in state.characters)):
        for option in view(state, seat).options:
            play(state, seat, option.command, RandomChance(0))
