"""Requests for a seat, with the keys that go with them, and the short code that can make one.

A request's token opens nothing. Once the GM agrees, the same token is a key to the seat,
or to the shared screen if it was a television that asked.
"""

import re
import secrets
import time
from dataclasses import replace

from thdaw.errors import Missing
from thdaw.rules import Command, Seat, State, play
from thdaw.rules.moves.seat_requests import AnswerRequest, AskForSeat, pending
from thdaw.rules.values.state import SeatRequest
from thdaw.store import Key, KeyChange

from . import shared_links, tokens
from .access import CHANCE
from .live_table import Change
from .shared_links import Keys

CODE_LENGTH = 6
CODE_SECONDS = 1800
# A code that is about to expire is not worth reading aloud.
_CODE_STILL_GOOD = 600
MOST_DEVICES = 20

#: The same in English and in Italian, since the two screens may not share a language.
_WORDS = (
    *("AROMA", "BANANA", "BINGO", "CACTUS", "BONSAI", "CINEMA", "COBRA", "DELTA", "DIVA", "DOMINO"),
    *("GALA", "GONDOLA", "GORILLA", "HOTEL", "IGLOO", "JAZZ", "KARATE", "KIWI", "KOALA", "LASER"),
    *("LAVA", "MANGO", "NINJA", "OPERA", "PANDA", "PASTA", "PIANO", "PIZZA", "PUMA", "RADAR"),
    *("ROBOT", "SAFARI", "SAUNA", "SUSHI", "TANGO", "TAXI", "TENNIS", "VILLA", "YOGA", "ZEBRA"),
)


def now() -> int:
    return int(time.time())


def request_of(state: State, key: Key) -> SeatRequest | None:
    """The request that this key is for, while it waits for an answer."""
    return next((each for each in pending(state, now()) if each.id == key.epoch), None)


def asked(state: State, keys: Keys, token: str, seat: str, name: str) -> Change | None:
    """`None` if this token has asked already."""
    earlier = keys.get(tokens.digest(token))
    if earlier and (earlier.kind in ("seat", "screen") or request_of(state, earlier)):
        return None
    taken = {each.word for each in pending(state, now())}
    word = secrets.choice([each for each in _WORDS if each not in taken])
    key = Key(tokens.digest(token), "request", epoch=tokens.new_id())
    return _change(state, keys, AskForSeat(key.epoch or "", word, now(), seat, name.strip()), key)


def answered(state: State, keys: Keys, request: str, seat: str | None) -> Change:
    """`seat` is the one to give, `""` for a new one, or `None` to refuse."""
    key = next((it for it in keys.values() if it.kind == "request" and it.epoch == request), None)
    if key is None or all(each.id != request for each in state.room.requests):
        raise Missing("refusal.request_gone")
    if seat is None:
        return _change(state, keys, AnswerRequest(request, now()))
    if any(each.id == request and each.for_a_screen for each in state.room.requests):
        link = shared_links.current(keys, "screen")
        if link is None or request_of(state, key) is None:
            raise Missing("refusal.request_gone")
        screen = replace(device(key.digest, ""), kind="screen", seat=None, parent=link.digest)
        return _change(state, keys, AnswerRequest(request, now()), screen)
    if seat and seat not in state.room.players:
        raise Missing("server.no_seat")
    seat = seat or tokens.new_id()
    return _change(state, keys, AnswerRequest(request, now(), seat), device(key.digest, seat))


def device(digest: str, seat: str) -> Key:
    """A further key to a seat. It notes when it was made."""
    return Key(digest, "seat", seat, epoch=f"{time.time_ns():020}")


def crowded_out(keys: Keys, new: Key) -> tuple[str, ...]:
    """A new address each week makes a new device each week, so the oldest of those give way."""
    place = new.kind, new.seat, new.parent
    added = [it for it in keys.values() if (it.kind, it.seat, it.parent) == place and it.epoch]
    added.sort(key=lambda key: key.epoch or "", reverse=True)
    return tuple(key.digest for key in added[MOST_DEVICES - 1 :])


def _change(state: State, keys: Keys, command: Command, new: Key | None = None) -> Change:
    after, events = play(state, Seat(""), command, CHANCE)
    waiting = {each.id for each in after.room.requests}
    over = [it.digest for it in keys.values() if it.kind == "request" and it.epoch not in waiting]
    over += crowded_out(keys, new) if new and new.kind != "request" else ()
    return Change(after, events, KeyChange(add=(new,) if new else (), drop=tuple(over)))


def code_digest(code: str) -> str:
    """However it was typed: in either case, with spaces or a dash."""
    return tokens.digest("code " + re.sub(r"[\W_]", "", code[:100].lower()))


def code_in(keys: Keys, seconds_left: int = _CODE_STILL_GOOD) -> str | None:
    """The table's newest short code, if it has this long to live."""
    newest = max((key for key in keys.values() if key.kind == "code"), key=_expiry, default=None)
    if newest is None or _expiry(newest) - now() <= seconds_left:
        return None
    return (newest.epoch or "").partition(" ")[2]


def code_works(keys: Keys, code: str) -> bool:
    key = keys.get(code_digest(code))
    return key is not None and key.kind == "code" and _expiry(key) > now()


def new_code(keys: Keys) -> KeyChange:
    """One that has been read aloud already goes on working until it expires."""
    code = tokens.new_id(CODE_LENGTH)
    key = Key(code_digest(code), "code", epoch=f"{now() + CODE_SECONDS} {code}")
    expired = [it.digest for it in keys.values() if it.kind == "code" and _expiry(it) <= now()]
    return KeyChange(add=(key,), drop=tuple(expired))


def _expiry(code: Key) -> int:
    return int((code.epoch or "0").partition(" ")[0])
