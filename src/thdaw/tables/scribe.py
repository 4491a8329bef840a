"""All that one seat can write and read of a table's writing."""

import asyncio
import time
from collections.abc import Mapping, Sequence
from functools import partial
from typing import NamedTuple

import msgspec

from thdaw.errors import Denied, Missing
from thdaw.rules import Card, EditWeakPoint, Line, Seat, play
from thdaw.rules.engine.command import actor_of
from thdaw.rules.moves.notes import AmendNote
from thdaw.rules.values.cards import WEAK_POINT_CARDS
from thdaw.store import damage, note_rewriting
from thdaw.story import Act, Reading, old_notes
from thdaw.story.acts import Desk, perform
from thdaw.story.belongings import AddPicture
from thdaw.story.dossiers import ShowDossier
from thdaw.story.items import Entry
from thdaw.story.moments import scenes_in
from thdaw.story.pictures import Scaled, require_picture_file, scaled
from thdaw.story.recap import Recap, recap, with_clocks
from thdaw.story.searching import folded, matches
from thdaw.story.talk import AboutEntry
from thdaw.story.translating import Translator
from thdaw.story.withholding import unspoiled_reading
from thdaw.words import Words

from . import tokens
from .access import CHANCE, Access
from .committer import Receipt
from .live_table import Change
from .live_writing import Draft, new_item_id
from .told import names_at

#: A recap quotes last time's last words, if they are among this many.
_QUOTABLE = 500


class Saved(NamedTuple):
    #: The texts that were written as they now are, with what others wrote meanwhile.
    texts: dict[str, str]
    clashed: bool
    #: The id of what was made or changed.
    item: str = ""


class Scribe:
    """What it may read goes by its own seat, even while the GM acts for someone."""

    def __init__(self, access: Access) -> None:
        self._tables, self._table, self._seat = access.tables, access.table, access.seat
        self._check, self._access = access.require_inside, access
        self._store = access.tables.store.writing

    @property
    def _translator(self) -> Translator | None:
        return self._access.translator

    def reading(self) -> Reading:
        self._check()
        state, reading = self._table.state, self._translated(self._reading())
        if not (state.campaign.solo and self._access.on_a_page and self._access.role == "gm"):
            return reading
        writing = self._table.writing
        players = self._translated(writing.readings.of(writing.now, "", False))
        return unspoiled_reading(reading, players, self._access.translated(state.campaign), state)

    def _translated(self, reading: Reading) -> Reading:
        translator = self._translator
        return translator.reading(reading, self._table.state.room.gm) if translator else reading

    @property
    def mark(self) -> str:
        return self._reading().mark

    def _reading(self) -> Reading:
        writing, seat = self._table.writing, self._seat.id
        return writing.readings.of(writing.now, seat, seat == self._table.state.room.gm)

    async def do(
        self, act: Act, command_id: str | None = None, began: Mapping[str, str] | None = None
    ) -> Saved:
        """Returns once it is on disk. Sending it again under the same id changes nothing."""
        self._check()
        receipt = self._receipt(command_id, act) if command_id else None
        if isinstance(act, AboutEntry) and (version := old_notes.version_in(act.entry)) is not None:
            return await self._amend_note(act, version, receipt, began or {})
        saved = await self._write(act, receipt, began or {})
        if isinstance(act, ShowDossier) and act.dossier in WEAK_POINT_CARDS:
            await self._table.change(partial(self._discovery, act.dossier), None)
        return saved

    def _discovery(self, card: Card) -> Change | None:
        """A Weak Point that everyone has been shown is no secret on the board either."""
        state = self._table.state
        if state.campaign.weak_point(card).discovered:
            return None
        found = EditWeakPoint(card, discovered=True)
        return Change(*play(state, Seat(self._seat.id), found, CHANCE))

    async def add_picture(self, data: bytes) -> str:
        self._check()
        if not self._seat.id:
            raise Denied("writing.only_watching")
        require_picture_file(data)
        picture = await self._tables.slow.run(partial(scaled, data), lane=self._table.id)
        act = AddPicture(picture.width, picture.height, len(picture.whole) + len(picture.small))
        return (await self._write(act, None, {}, picture)).item

    def may_see_picture(self, id: str) -> bool:
        reading, picture = self.reading(), self._table.writing.now.pictures.get(id)
        return picture is not None and (
            picture.seat == self._seat.id or reading.may_see_picture(id)
        )

    async def picture(self, id: str, *, small: bool = False) -> bytes:
        """One that is hidden is refused just as one that does not exist."""
        fetch = partial(self._store.picture, self._table.id, id, small=small)
        data = await asyncio.to_thread(fetch) if self.may_see_picture(id) else None
        if data is None:
            raise Missing("writing.no_picture")
        return data

    async def entry(self, id: str) -> Entry:
        self._check()
        version = old_notes.version_in(id)
        found = await self._older(id) if version is None else (0, await self._note(version))
        if not (found and found[1] and found[1].is_read_by(self._seat.id)):
            raise Missing("writing.no_entry")
        return self._read([found[1]])[0]

    async def journal(self, limit: int, words: Sequence[str] = (), before: str = "") -> list[Entry]:
        """The last entries that have all these words, or that came before one, oldest first."""
        self._check()
        later = await self._older(before) if before else None
        place = later[0] if later and later[1].is_read_by(self._seat.id) else None
        seats = [self._seat.id] if self._seat.id else []
        fetch = partial(self._store.journal, words=words, before=place, limit=limit)
        found = await asyncio.to_thread(fetch, self._table.id, seats)
        if words and self._translator and (originals := self._translator.originals_with(words)):
            more = await asyncio.to_thread(
                self._store.saying, self._table.id, originals, before=place, limit=limit
            )
            # A player's own words are not translated, even where they are those of a secret.
            more = [it for it in self._read(more) if matches(folded(it.text), words)]
            every = dict.fromkeys([*self._read(found), *more])
            return sorted(every, key=lambda it: (it.version, it.at))[-limit:]
        return self._read(found)

    def _read(self, entries: list[Entry]) -> list[Entry]:
        translator, gm = self._translator, self._table.state.room.gm
        return list(translator.entries(entries, gm)) if translator else entries

    async def journal_with_notes(self, limit: int, words: Sequence[str] = ()) -> list[Entry]:
        """`journal`, and the notes that are in the play's own story."""
        entries, state = await self.journal(limit, words), self._table.state
        notes = [
            entry
            for line, at in await self._table.told.notes(state)
            if matches(folded(str(line.params["text"])), words)
            and (entry := old_notes.as_entry(line, state, at))
        ]
        return sorted([*notes, *entries], key=lambda each: each.version)[-limit:]

    async def lines_with(self, words: Words, sought: Sequence[str]) -> list[Line]:
        self._check()
        return await self._table.told.found(self._table.state, words, sought, self._translator)

    async def recap(self, words: Words) -> Recap:
        """It is the same for every seat."""
        self._check()
        table, state = self._table, self._table.state
        translator = self._translator
        names, lines = names_at(state), await table.told.whole(state)
        clocks, scenes = self.reading().clocks, scenes_in(self.reading())

        def recalled() -> Recap:
            talk = self._store.journal(table.id, (), limit=_QUOTABLE)
            older = [each for each in self._store.endings(table.id) if each not in talk]
            told = list(lines)
            if translator:
                told = [each._replace(line=translator.line(each.line)) for each in told]
            entries = self._read([*older, *talk])
            now = int(time.time())
            last = recap(told, entries, words, names, now, scenes=scenes)
            return with_clocks(last, clocks, state, words)

        return await asyncio.to_thread(recalled)

    def _desk(self, began: Mapping[str, str], entry: Entry | None) -> Desk:
        self._check()
        state = self._table.state
        actor = actor_of(state, self._seat)
        writing, now = self._table.writing.now, int(time.time())
        return Desk(state, writing, actor, now, new_item_id, began, entry, self._translator)

    async def _write(
        self,
        act: Act,
        receipt: Receipt | None,
        began: Mapping[str, str],
        picture: Scaled | None = None,
    ) -> Saved:
        desks: list[Desk] = []

        async def decide() -> Draft:
            older = await self._older(act.entry) if isinstance(act, AboutEntry) else None
            desk = self._desk(began, older[1] if older else None)
            desks.append(desk)
            perform(act, desk)
            return Draft(desk.changes, desk.state.version, older, picture)

        item, new = await self._table.writing.change(decide, receipt, self._table.has_moved)
        return _saved(desks, item, new)

    async def _older(self, id: str) -> tuple[int, Entry] | None:
        return await asyncio.to_thread(self._store.entry, self._table.id, id)

    async def _note(self, version: int) -> Entry | None:
        rows = await asyncio.to_thread(
            self._tables.store.entries_before, self._table.id, version + 1, 1
        )
        lines = [
            (line, row.at) for row in rows if row.seq == version for line in damage.lines_of(row)
        ]
        notes = [old_notes.as_entry(line, self._table.state, at) for line, at in lines]
        return next(filter(None, notes), None)

    async def _amend_note(
        self, act: AboutEntry, version: int, receipt: Receipt | None, began: Mapping[str, str]
    ) -> Saved:
        table = self._table
        await table.refresh()
        amended, note = table.state.room.notes_amended, await self._note(version)
        holders = []
        if note:
            holders = await asyncio.to_thread(
                note_rewriting.holders, self._tables.store, table.id, version
            )
        desks: list[Desk] = []

        def decide() -> Change:
            desks.append(desk := self._desk(began, note))
            perform(act, desk)
            if table.state.room.notes_amended != amended:
                raise _Overtaken
            text = desk.changes[0].text if isinstance(desk.changes[0], Entry) else ""
            state, events = play(table.state, Seat(self._seat.id), AmendNote(version, text), CHANCE)
            rewritten = note_rewriting.rewritten(holders, version, text)
            return Change(state, events, vital=not text, rewritten=rewritten)

        try:
            new = await table.change(decide, receipt)
        except _Overtaken:
            return await self._amend_note(act, version, receipt, began)
        return _saved(desks, act.entry, new)

    def _receipt(self, command_id: str, act: Act) -> Receipt:
        content = msgspec.json.encode((act.type, act)).decode()
        return Receipt(tokens.digest(f"{self._seat.id} {command_id}"), tokens.digest(content))


def _saved(desks: list[Desk], item: str, new: bool) -> Saved:
    if not desks:
        return Saved({}, False, item)
    return Saved(desks[-1].saved if new else desks[-1].stood, new and desks[-1].clashed, item)


class _Overtaken(Exception):
    """Someone else has amended a note since this one was read."""
