"""The messages that bring one browser up to date: the fragments that changed, and nothing else."""

import time
from collections.abc import Callable, Iterable, Sequence
from itertools import repeat
from typing import Any

import msgspec

from thdaw.present.door import Outside
from thdaw.present.people import is_awaited
from thdaw.present.remembering import Memory
from thdaw.present.screens import Public, screen_of
from thdaw.present.story.lines import added_to, aloud
from thdaw.present.table.log import Log
from thdaw.rules import View
from thdaw.story.items import Entry
from thdaw.tables import SeatSession
from thdaw.words import Words

from ..context import Context
from .reader import Reader

_UNSENT = object()
_INVITED_AT = "invited at"
_encode = msgspec.json.Encoder().encode


class _Message(msgspec.Struct, tag="page", omit_defaults=True):
    """As `Update` in updates.js."""

    stamp: str
    since: int | None
    step: int
    awaited: bool
    fragments: dict[str, msgspec.Raw]
    news: tuple[str, ...]
    cue: str
    entries: list[msgspec.Raw] | None = None
    answer: dict[str, Any] | None = None
    retracted: bool = False
    layout: str | None = None


def public_of(session: SeatSession, words: Words) -> Public:
    """Made by the first of a table's pages to need it after a move, in each language."""
    view, online = session.public_view(), session.online
    public: Public | None = session.memo.get((Public, words))
    if public is None or public.view is not view or public.online is not online:
        public = session.memo[Public, words] = Public(
            view, words, online, public.memory if public else None
        )
    return public


def outside_of(context: Context, session: SeatSession) -> Outside:
    status = context.sharing.status
    unseen = (status.moved or status.lapsed) and session.memo.get(_INVITED_AT, "") != status.address
    return Outside(int(time.time()), status.address or "", unseen)


def note_invited(context: Context, session: SeatSession) -> None:
    """The GM has been shown the invitation at today's address, and need not be told of it."""
    if outside_of(context, session).moved:
        session.memo[_INVITED_AT] = context.sharing.status.address
        context.tables.open.stir()


class Updates:
    def __init__(
        self,
        reader: Reader,
        session: SeatSession,
        page: str,
        face: str,
        since: str,
        outside: Callable[[], Outside] = Outside,
    ) -> None:
        self._words, self._quoted = reader.words, reader.components.quoted
        self._session, self._page, self._face = session, page, face
        self._outside = outside
        version = since.partition(".")[0]
        self._version = int(version) if version.isdecimal() and len(version) < 13 else None
        self._mark = "".join(since.split(".")[3:])
        #: The journal's entries that the page has, once that is known.
        self._heard: Sequence[Entry] | None = None
        #: What else changes when someone's words are mended or struck.
        self._amended: tuple[int, Entry | None] | None = None
        self._memory = Memory()
        #: The models that the page has, in the order of its screen.
        self._sent: Iterable[object] = repeat(_UNSENT)
        #: What came of this browser's latest command. It goes out with the next message.
        self.answer: dict[str, Any] | None = None

    def __call__(self, view: View, stamp: str) -> bytes:
        public = public_of(self._session, self._words)
        reading = self._session.scribe.reading()
        if self._heard is None and reading.mark == self._mark:
            self._heard = reading.entries
        unheard = None if self._heard is None else added_to(self._heard, reading.entries)
        since = None if unheard is None else self._version
        screen = screen_of(
            self._page,
            view,
            public,
            self._face,
            since,
            self._outside(),
            self._memory,
            reading,
            unheard or (),
        )
        fragments, entries, layout, quoted = {}, None, None, self._quoted
        for name, model, sent in zip(screen._fields, screen, self._sent, strict=False):
            if type(model) is Log and not model.whole:
                entries = [quoted(entry) for entry in model.entries] or None
            elif model is not sent and model != sent:
                if name == "layout":
                    layout = str(model)
                else:
                    fragments[name] = quoted(model)
        news, cue = public.news(self._version)
        if unheard:
            news += tuple(aloud(view, self._words, each) for each in unheard)
        awaited, answer = is_awaited(view), self.answer
        amended = view.notes_amended, reading.ending
        retracted = unheard is None or (self._amended or (0, reading.ending)) != amended
        self._amended = amended
        message = _Message(
            stamp,
            self._version,
            view.step,
            awaited,
            fragments,
            news,
            cue,
            entries,
            answer,
            retracted,
            layout,
        )
        self._sent, self.answer = screen, None
        self._version, self._heard = view.version, reading.entries
        return _encode(message)
