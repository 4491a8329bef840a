"""The ways into a table: taking a seat, asking for one, and the links and codes that allow it."""

from dataclasses import replace

from thdaw.errors import Missing
from thdaw.rules import Card, Character, Join, NoteLink, Seat, State, play
from thdaw.rules.moves.seat_requests import pending
from thdaw.rules.values.state import SeatRequest
from thdaw.store import Key, KeyChange

from . import seat_requests, shared_links, tokens
from .access import CHANCE, Access
from .live_table import Change
from .shared_links import Shared


class Doors:
    def __init__(self, access: Access) -> None:
        self._access, self._table = access, access.table

    async def join(self, name: str = "", attempt: str = "") -> tuple[str, str]:
        """With an invitation: takes a new seat, and returns its id and its token.

        `attempt` is a secret of the caller's. Trying again with the same one gives the same seat.
        """
        self._access.require_invitation()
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
        self._access.require_invitation()
        state, translated = self._table.state, self._access.translated
        return [
            (seat, name, translated(state.characters.get(state.character_of(seat) or "")))
            for seat, name in state.room.players.items()
            if seat != state.room.gm
        ]

    async def ask_for(
        self, seat: str = "", character: Card | None = None, attempt: str = ""
    ) -> tuple[SeatRequest | None, str]:
        """With an invitation: asks the GM for a seat, or for the one that plays a character.

        Returns the request, unless an earlier try has been approved already, and its token.
        """
        self._access.require_invitation()
        table, token = self._table, self._token_for(attempt, f"ask {seat} {character}")

        def decide() -> Change | None:
            wanted = table.state.character(character).seat if character else seat
            if not wanted or wanted not in table.state.room.players:
                raise Missing("server.no_seat")
            return seat_requests.asked(table.state, table.keys, token, wanted, "")

        await self._access.change(decide)
        return seat_requests.request_of(table.state, table.keys[tokens.digest(token)]), token

    def requests(self) -> tuple[SeatRequest, ...]:
        self._access.require_gm()
        return pending(self._table.state, seat_requests.now())

    async def answer(self, request: str, approve: bool, seat: str | None = None) -> None:
        """The GM's answer. It gives the seat that was asked for, unless `seat` names another.

        A television gets only the shared screen.
        """
        if approve and any(it.id == request and it.for_a_screen for it in self.requests()):
            await self.shared_token("screen")

        def decide() -> Change:
            self._access.require_gm()
            state = self._table.state
            asked = next((each.seat for each in state.room.requests if each.id == request), "")
            given = (seat or asked) if approve else None
            return seat_requests.answered(state, self._table.keys, request, given)

        await self._access.change(decide)

    async def short_code(self) -> str:
        """For the GM to read aloud. It is the same until it is near its expiry."""
        table = self._table

        def decide() -> KeyChange | None:
            self._access.require_gm()
            return None if seat_requests.code_in(table.keys) else seat_requests.new_code(table.keys)

        await table.change_keys(decide)
        return seat_requests.code_in(table.keys, 0) or ""

    async def new_seat_token(self, seat: str) -> str:
        """Replaces a seat's token: the GM anyone's, a player their own. All its devices stop."""
        token, key = tokens.for_seat(seat)

        def decide() -> Change:
            if seat != self._access.seat.id or not seat:
                self._access.require_gm()
            return replace(reissue(self._table.state, key), vital=self._access.role == "gm")

        await self._access.change(decide)
        return token

    async def shared_token(self, kind: Shared) -> str:
        """The invitation or the shared screen's token, the same each time until it is revoked."""
        table, on_screen = self._table, kind == "invitation" and self._access.role == "screen"

        def require_right() -> None:
            self._access.check()
            if not (on_screen and table.state.join_code_shown):
                self._access.require_gm()

        def made() -> KeyChange | None:
            require_right()
            key = shared_links.current(table.keys, kind)
            new = key or tokens.kept(tokens.new_token(), kind)
            screen = shared_links.current(table.keys, "screen") or self._access.key
            shown = shared_links.shown_on(new, screen.digest) if on_screen else None
            return shown or (None if key else KeyChange(add=(new,)))

        def strays_ended() -> Change | None:
            require_right()
            strays = shared_links.strays(table.keys, kind)
            return self._access.play(NoteLink(kind), KeyChange(drop=strays)) if strays else None

        await table.change_keys(made)
        await self._access.change(strays_ended)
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
            self._access.require_gm()
            doors = ("request", "code") if kind == "invitation" else ()
            also = tuple(key.digest for key in table.keys.values() if key.kind in doors)
            return self._access.play(NoteLink(kind), KeyChange(drop_kind=kind, drop=also))

        invitation = shared_links.current(table.keys, "invitation")
        await self._access.change(decide)
        if kind == "screen" and invitation and invitation.digest not in table.keys:
            await self.revoke("invitation")

    async def _seat(self, name: str, token: str, *, gm_only: bool) -> tuple[str, str]:
        _, key = tokens.for_seat(tokens.new_id(), token)

        def decide() -> Change | None:
            if gm_only:
                self._access.require_gm()
            if key.digest in self._table.keys:
                return None
            joining = Seat(key.seat or "")
            state, events = play(self._table.state, joining, Join(name.strip()), CHANCE)
            return Change(state, events, KeyChange(add=(key,)))

        await self._access.change(decide)
        return self._table.keys[key.digest].seat or "", token

    def _token_for(self, attempt: str, purpose: str) -> str:
        invitation = self._access.token
        return tokens.derive(invitation, purpose, attempt) if attempt else tokens.new_token()


def reissue(state: State, key: Key) -> Change:
    seat = key.seat or ""
    if seat not in state.room.players:
        raise Missing("server.no_seat")
    note = NoteLink("gm" if seat == state.room.gm else "seat", seat)
    after, events = play(state, Seat(seat), note, CHANCE)
    return Change(after, events, KeyChange(drop_seats=(seat,), add=(key,)))
