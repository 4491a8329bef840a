"""What is told on every page: whispers, who waits to be let in, and that the address changed."""

from typing import NamedTuple

from thdaw.rules import View
from thdaw.rules.values.state import SeatRequest
from thdaw.story import Reading
from thdaw.story.items import Entry
from thdaw.words import Words

from .controls import Choice
from .people import is_gm
from .story.lines import talk_entry
from .wording import name, player_name

_WHISPER_SECONDS = 15 * 60
#: Lines that are sent so close together are one whisper.
_IN_ONE_BREATH = 2 * 60


class Outside(NamedTuple):
    """What a page needs that is no part of the game."""

    #: In Unix time.
    now: int = 0
    #: The tunnel's address while it is open, and whether the GM has yet to see that it changed.
    shared_at: str = ""
    moved: bool = False


class Knock(NamedTuple):
    request: str
    #: A row that has moved is a new row, whose buttons wait until they have been seen.
    place: int
    word: str
    text: str
    #: For someone who came by the short code, the seats that they could be given.
    seats: tuple[Choice, ...]


class Whisper(NamedTuple):
    entry: str
    speaker: str
    text: str
    #: Where a reply goes.
    seat: str


class Door(NamedTuple):
    knocks: tuple[Knock, ...]
    moved: str
    whispers: tuple[Whisper, ...]


def door_of(
    view: View, words: Words, reading: Reading, outside: Outside, online: frozenset[str]
) -> Door | None:
    whispers = _whispers(view, words, reading, outside.now)
    if not (view.requests or outside.moved) or not is_gm(view):
        return Door((), "", whispers) if whispers else None
    waiting = [each for each in view.requests if each.expires > outside.now]
    knocks = tuple(
        _knock(view, words, each, place, each.seat in online)
        for place, each in enumerate(waiting, outside.moved)
    )
    moved = words("page.door.moved" if outside.shared_at else "page.door.lapsed")
    door = Door(knocks, moved if outside.moved else "", whispers)
    return door if any(door) else None


def _whispers(view: View, words: Words, reading: Reading, now: int) -> tuple[Whisper, ...]:
    """Each sender's latest, newest first, until it is answered or stale, or the evening ends.

    A browser shows one at a time, and remembers which were closed.
    """
    waiting, answered = dict[str, list[Entry]](), set[str]()
    for entry in reversed(reading.entries):
        if entry.kind == "ending" or now - entry.at > _WHISPER_SECONDS:
            break
        if not entry.to or entry.kind != "talk":
            continue
        if entry.seat == view.you.seat:
            answered.update(entry.to)
        elif entry.seat not in answered:
            waiting.setdefault(entry.seat, []).append(entry)
    return tuple([_whisper(view, words, each) for each in waiting.values()])


def _whisper(view: View, words: Words, entries: list[Entry]) -> Whisper:
    """The newest line is first, since a small screen shows only the top of it."""
    latest = entries[0]
    text = "\n".join([each.text for each in entries if latest.at - each.at <= _IN_ONE_BREATH])
    return Whisper(latest.id, talk_entry(view, words, latest).speaker, text, latest.seat)


def _knock(view: View, words: Words, request: SeatRequest, place: int, here: bool) -> Knock:
    if request.for_a_screen:
        return Knock(request.id, place, request.word, words("page.door.screen"), ())
    names = {
        player.seat: (player_name(words, player), name(view, words, player.character or ""))
        for player in view.players
        if not player.gm
    }
    labels = {seat: words.joined(" · ", dict.fromkeys(both)) for seat, both in names.items()}
    if request.seat:
        text = words(
            "page.door.is_here" if here else "page.door.is_back", name=labels.get(request.seat, "")
        )
        return Knock(request.id, place, request.word, text, ())
    given = request.name.casefold()
    same = [seat for seat, both in names.items() if given in map(str.casefold, both)]
    seats = [Choice(seat, label, same == [seat]) for seat, label in labels.items()]
    text = words("page.door.has_code", name=request.name)
    new = Choice("", words("page.door.new_seat"))
    return Knock(request.id, place, request.word, text, (new, *seats))
