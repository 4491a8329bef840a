"""Someone with a token at one table, and all that they can do there."""

import asyncio
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from typing import Literal, TypeVar

import msgspec

from thdaw import prep
from thdaw.errors import Denied, Missing, Unauthorized
from thdaw.rules import (
    Card,
    Character,
    Command,
    EditDefence,
    Join,
    Line,
    LookAt,
    NoteDownload,
    NoteLink,
    Pause,
    RandomChance,
    Resume,
    Seat,
    State,
    View,
    look_is_news,
    play,
)
from thdaw.rules.engine.command import actor_of
from thdaw.rules.moves.seat_requests import pending
from thdaw.rules.values.state import SeatRequest
from thdaw.store import Key, KeyChange, history
from thdaw.story import sheet_texts
from thdaw.story.translating import Translator, as_sent

from . import documents, seat_requests, shared_links, tokens
from .committer import Receipt
from .live_table import Change, LiveTable
from .open_tables import OpenTables
from .scribe import Saved, Scribe
from .shared_links import Shared

T = TypeVar("T")
Role = Literal["gm", "player", "screen", "invitation"]
CHANCE = RandomChance()


class SeatSession:
    """Every method checks that the token still opens the table, and raises a `Refusal` if not."""

    def __init__(
        self,
        tables: OpenTables,
        table: LiveTable,
        token: str,
        key: Key,
        acting_as: Card | None = None,
        translator: Translator | None = None,
    ) -> None:
        self.table_id = table.id
        self.seat = Seat(key.seat or "", acting_as)
        #: What the limit on open tabs is counted by.
        self.identity = key.digest
        #: For whoever shows this table to keep work in, until the table leaves memory.
        self.memo = table.memo
        self._tables = tables
        self._table = table
        self._token = token
        self._key = key
        self._translator = translator
        self.scribe = Scribe(tables, table, self.seat, self._require_inside, translator)

    @property
    def role(self) -> Role:
        if self._key.kind != "seat":
            return "screen" if self._key.kind == "screen" else "invitation"
        return "gm" if self.seat.id == self._table.state.room.gm else "player"

    @property
    def name(self) -> str:
        """The campaign's name: all that an invitation shows."""
        return self._read(self._table.state.campaign).name

    @property
    def version(self) -> int:
        return self._table.version

    @property
    def online(self) -> frozenset[str]:
        """The ids of the seats that have the table open."""
        return self._tables.presence.online(self.table_id)

    @property
    def stamp(self) -> str:
        """Changes with each move, with what this seat may read, whenever someone comes or goes,
        and with the host's sharing. Without sharing, it is the same in every process.
        """
        tables, mark = self._tables, self.scribe.mark
        return f"{self._table.version}.{tables.presence.stamp(self.table_id)}.{tables.stirs}.{mark}"

    @property
    def dismissed(self) -> bool:
        """The server is stopping."""
        return self._tables.closing

    def check(self) -> None:
        self._require_token()
        if self.seat.acting_as is not None:
            actor_of(self._table.state, self.seat)

    def acting_as(self, character: Card | None) -> "SeatSession":
        """The GM, openly acting for a character. With None, the seat itself."""
        return SeatSession(
            self._tables, self._table, self._token, self._key, character, self._translator
        )

    def in_language(self, language: str) -> "SeatSession":
        """The same seat, reading in this language whatever was prepared in several."""
        translator = self._table.writing.translator(language)
        if translator is self._translator:
            return self
        face = self.seat.acting_as
        return SeatSession(self._tables, self._table, self._token, self._key, face, translator)

    async def look(self) -> View:
        """What this seat sees. If that shows the GM a player's secret, the story says so first."""
        self._require_inside()
        while self._sees_news():
            await self._change(lambda: self._look_at() if self._sees_news() else None)
            self.check()
        return self._view()

    def glance(self) -> View | None:
        """`look` with no waiting, or `None` where the story must first tell of the GM's look."""
        self._require_inside()
        return None if self._sees_news() else self._view()

    def public_view(self) -> View:
        """What everyone sees: the same object for each seat, until the next move."""
        self._require_inside()
        view = self._table.views.public(self._table.state)
        return self._translator.view(view) if self._translator else view

    async def run(self, command: Command, command_id: str | None = None) -> bool:
        """Returns once the command is on disk. False if it was already, under the same id."""
        self._require_inside()
        if command.role == "host":
            raise Denied("server.host_only")
        if getattr(command, "card", None) or getattr(command, "cards", None):
            # Whether a card is accepted tells what is in the hand.
            await self._change(lambda: self._look_at() if self._sees_news() else None)
        receipt = None if command_id is None else self._receipt(command_id, command)
        return await self._carry_out(command, lambda: self._play(self._meant(command)), receipt)

    async def _carry_out(
        self, command: Command, decide: Callable[[], Change], receipt: Receipt | None
    ) -> bool:
        before = self._table.state.campaign
        new = await self._change(decide, receipt)
        if isinstance(command, EditDefence):
            await self.scribe.follow_defences(before)
        return new

    async def edit(
        self, command: Command, command_id: str | None, began: Mapping[str, str]
    ) -> Saved:
        """`run`, for texts that said `began` when their writer started. Others' edits are kept."""
        self._require_inside()
        if command.role == "host":
            raise Denied("server.host_only")
        clashed, meant = False, command

        def decide() -> Change:
            nonlocal clashed, meant
            state, base = self._table.state, began
            meant = self._meant(self._aimed(command, began))
            # It must pass as it is, before anything that the writer may not read is looked at.
            change = self._play(meant)
            if self._translator:
                base = self._translator.meant(sheet_texts.sheet_of(state, meant), began, state)
            together, clashed = sheet_texts.merged(state, meant, base)
            return change if together == meant else self._play(together)

        receipt = self._receipt(command_id, command) if command_id else None
        await self._carry_out(command, decide, receipt)
        stored = sheet_texts.texts_after(self._table.state, meant)
        return Saved(as_sent(stored, *map(sheet_texts.written_by, (meant, command))), clashed)

    def _aimed(self, command: Command, began: Mapping[str, str]) -> Command:
        if self.role != "gm":
            return command
        campaign, translator = self._table.state.campaign, self._translator
        return sheet_texts.aimed(
            translator.value(campaign) if translator else campaign, command, began
        )

    async def story(self, before: int | None = None, limit: int | None = None) -> list[Line]:
        """The whole story or, oldest first, about `limit` lines from before a version."""
        self._require_inside()
        end = self.version + 1
        before = end if before is None else max(0, min(before, end))
        lines = await asyncio.to_thread(
            history.story, self._tables.store, self.table_id, before, limit
        )
        return list(self._translator.lines(lines)) if self._translator else lines

    @contextmanager
    def watching(self, changed: Callable[[], None]) -> Iterator[None]:
        """Shows the seat as online, and calls `changed` whenever there may be something new."""
        self._require_inside()
        self.check()
        table, presence, seat = self._table, self._tables.presence, self.seat.id
        table.watchers.add(changed)
        if seat:
            presence.arrive(table.id, seat)
        try:
            yield
        finally:
            table.watchers.discard(changed)
            table.used = time.monotonic()
            if seat:
                presence.leave(table.id, seat)

    async def join(self, name: str = "", attempt: str = "") -> tuple[str, str]:
        """With an invitation: takes a new seat, and returns its id and its token.

        `attempt` is a secret of the caller's. Trying again with the same one gives the same seat.
        """
        self._require_invitation()
        return await self._seat(name, self._token_for(attempt, "join"), gm_only=False)

    def seat_named(self, name: str, attempt: str) -> str:
        """With an invitation: the seat of someone of this name, unless this attempt made it."""
        seats = [seat for seat, player, _ in self.crew() if player.casefold() == name.casefold()]
        retried = tokens.digest(self._token_for(attempt, "join")) in self._table.keys
        return seats[0] if seats and not retried else ""

    async def add_seat(self, name: str = "") -> tuple[str, str]:
        """The GM makes a seat for someone, to send them its link."""
        return await self._seat(name, tokens.new_token(), gm_only=True)

    def crew(self) -> list[tuple[str, str, Character | None]]:
        """With an invitation: each seat that can be asked for, its player's name and character."""
        self._require_invitation()
        state = self._table.state
        return [
            (seat, name, self._read(state.characters.get(state.character_of(seat) or "")))
            for seat, name in state.room.players.items()
            if seat != state.room.gm
        ]

    async def ask_for(
        self, seat: str = "", character: Card | None = None, attempt: str = ""
    ) -> tuple[SeatRequest | None, str]:
        """With an invitation: asks the GM for a seat, or for the one that plays a character.

        Returns the request, unless an earlier try has been approved already, and its token.
        """
        self._require_invitation()
        table, token = self._table, self._token_for(attempt, f"ask {seat} {character}")

        def decide() -> Change | None:
            wanted = table.state.character(character).seat if character else seat
            if not wanted or wanted not in table.state.room.players:
                raise Missing("server.no_seat")
            return seat_requests.asked(table.state, table.keys, token, wanted, "")

        await self._change(decide)
        return seat_requests.request_of(table.state, table.keys[tokens.digest(token)]), token

    def requests(self) -> tuple[SeatRequest, ...]:
        self.check()
        self._require_gm()
        return pending(self._table.state, seat_requests.now())

    async def answer(self, request: str, approve: bool, seat: str | None = None) -> None:
        """The GM's answer. It gives the seat that was asked for, unless `seat` names another."""

        def decide() -> Change:
            self._require_gm()
            state = self._table.state
            asked = next((each.seat for each in state.room.requests if each.id == request), "")
            given = (seat or asked) if approve else None
            return seat_requests.answered(state, self._table.keys, request, given)

        await self._change(decide)

    async def short_code(self) -> str:
        """For the GM to read aloud. It is the same until it is near its expiry."""
        table = self._table

        def decide() -> KeyChange | None:
            self.check()
            self._require_gm()
            return None if seat_requests.code_in(table.keys) else seat_requests.new_code(table.keys)

        await table.change_keys(decide)
        return seat_requests.code_in(table.keys, 0) or ""

    async def new_seat_token(self, seat: str) -> str:
        """Replaces a seat's token: the GM anyone's, a player their own. All its devices stop."""
        token, key = tokens.for_seat(seat)

        def decide() -> Change:
            if seat != self.seat.id or not seat:
                self._require_gm()
            return replace(reissue(self._table.state, key), vital=self.role == "gm")

        await self._change(decide)
        return token

    async def shared_token(self, kind: Shared) -> str:
        """The invitation or the shared screen's token, the same each time until it is revoked."""
        table, on_screen = self._table, kind == "invitation" and self.role == "screen"

        def require_right() -> None:
            self.check()
            if not (on_screen and table.state.join_code_shown):
                self._require_gm()

        def made() -> KeyChange | None:
            require_right()
            key = shared_links.current(table.keys, kind)
            new = key or tokens.kept(tokens.new_token(), kind)
            shown = shared_links.shown_on(new, self.identity) if on_screen else None
            return shown or (None if key else KeyChange(add=(new,)))

        def strays_ended() -> Change | None:
            require_right()
            strays = shared_links.strays(table.keys, kind)
            return self._play(NoteLink(kind), KeyChange(drop=strays)) if strays else None

        await table.change_keys(made)
        await self._change(strays_ended)
        key = shared_links.current(table.keys, kind)
        return (key and tokens.kept_in(key)) or await self.shared_token(kind)

    async def revoke(self, kind: Shared) -> None:
        """The link stops, and `shared_token` then gives a new one.

        With the invitation go the short code and any requests. With the screen's link goes an
        invitation that the screen has shown.
        """
        table = self._table
        await table.refresh(keys=True)

        def decide() -> Change:
            self._require_gm()
            doors = ("request", "code") if kind == "invitation" else ()
            also = tuple(key.digest for key in table.keys.values() if key.kind in doors)
            return self._play(NoteLink(kind), KeyChange(drop_kind=kind, drop=also))

        invitation = shared_links.current(table.keys, "invitation")
        await self._change(decide)
        if kind == "screen" and invitation and invitation.digest not in table.keys:
            await self.revoke("invitation")

    async def download(self) -> bytes:
        """The GM's export, which does not tell the deck's order."""
        state = self._table.state

        def decide() -> Change | None:
            nonlocal state
            self._require_gm()
            state = self._table.state
            if not state.hands_are_secret:
                return None
            change = self._play(NoteDownload())
            state = change.state
            return change

        await self._change(decide)
        job = partial(documents.export, self._tables.store.url, self.table_id, state)
        return await self._tables.slow.run(job, lane=self.table_id)

    def prepared(self) -> prep.Setup:
        """What the GM's set-up would hold, to tell them of it. It lacks its pictures' bytes."""
        writing = self._table.writing.now
        setup = prep.setup_of(self._as_laid_out(), writing=writing, picture=lambda _: b"")
        return replace(setup, characters=self._read(setup.characters))

    async def setup_file(self, language: str, *, characters: bool) -> bytes:
        place = self._tables.store.url, self.table_id
        job = partial(documents.setup, *place, self._as_laid_out(), language, characters=characters)
        return await self._tables.slow.run(job, lane=self.table_id)

    def _view(self) -> View:
        view = self._table.views.view(self._table.state, self.seat)
        return self._translator.view(view) if self._translator else view

    def _read(self, value: T) -> T:
        return self._translator.value(value) if self._translator else value

    def _meant(self, command: Command) -> Command:
        return self._translator.command(command, self._table.state) if self._translator else command

    def _as_laid_out(self) -> View:
        self.check()
        self._require_gm()
        return self._table.views.view(self._table.state, Seat(self.seat.id))

    async def delete(self, back_up: Callable[[str], None] | None = None) -> None:
        await self._table.refresh()
        self.check()
        self._require_gm()
        if back_up:
            await asyncio.to_thread(back_up, self.table_id)
        await asyncio.to_thread(self._tables.store.delete, self.table_id)
        self._table.close()

    async def _seat(self, name: str, token: str, *, gm_only: bool) -> tuple[str, str]:
        _, key = tokens.for_seat(tokens.new_id(), token)

        def decide() -> Change | None:
            if gm_only:
                self._require_gm()
            if key.digest in self._table.keys:
                return None
            joining = Seat(key.seat or "")
            state, events = play(self._table.state, joining, Join(name.strip()), CHANCE)
            return Change(state, events, KeyChange(add=(key,)))

        await self._change(decide)
        return self._table.keys[key.digest].seat or "", token

    def _token_for(self, attempt: str, purpose: str) -> str:
        return tokens.derive(self._token, purpose, attempt) if attempt else tokens.new_token()

    async def _change(
        self, decide: Callable[[], Change | None], receipt: Receipt | None = None
    ) -> bool:
        def checked() -> Change | None:
            self.check()
            return decide()

        return await self._table.change(checked, receipt)

    def _play(self, command: Command, keys: KeyChange | None = None) -> Change:
        before = self._table.state
        state, events = play(before, self.seat, command, CHANCE)
        if state.room is not before.room and (
            removed := before.room.players.keys() - state.room.players.keys()
        ):
            keys = KeyChange(drop_seats=tuple(removed))
        # The GM's download, and ending a link that has got out.
        vital = command.role == "host" and self.role == "gm" and not isinstance(command, LookAt)
        return Change(state, events, keys, vital)

    def _sees_news(self) -> bool:
        face = self.seat.acting_as
        state = self._table.state
        return face is not None and face in state.characters and look_is_news(state, face)

    def _look_at(self) -> Change:
        return self._play(LookAt(self.seat.acting_as or ""))

    def _receipt(self, command_id: str, command: Command) -> Receipt:
        # A fingerprint with the seat in it could be matched against each seat in turn.
        sender = None if isinstance(command, Pause | Resume) else self.seat
        content = msgspec.json.encode((sender, command.type, command)).decode()
        return Receipt(tokens.digest(command_id), tokens.digest(content))

    def _require_token(self) -> None:
        if self._key.digest not in self._table.keys:
            raise Unauthorized("server.bad_token")

    def _require_inside(self) -> None:
        # Not `check`: whom the GM may act for is left to a command's own try, which can catch up.
        self._require_token()
        if self._key.kind == "invitation":
            raise Denied("server.join_first")

    def _require_invitation(self) -> None:
        if self.role != "invitation":
            raise Denied("server.needs_invitation")

    def _require_gm(self) -> None:
        if self.role != "gm":
            raise Denied("server.gm_only")


def reissue(state: State, key: Key) -> Change:
    seat = key.seat or ""
    if seat not in state.room.players:
        raise Missing("server.no_seat")
    note = NoteLink("gm" if seat == state.room.gm else "seat", seat)
    after, events = play(state, Seat(seat), note, CHANCE)
    return Change(after, events, KeyChange(drop_seats=(seat,), add=(key,)))
