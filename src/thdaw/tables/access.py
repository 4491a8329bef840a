"""One token's way into one table: what it may do there, and the one way that it changes play."""

from collections.abc import Callable
from typing import Literal, NamedTuple, TypeVar

from thdaw.errors import Denied, Unauthorized
from thdaw.rules import Command, LookAt, RandomChance, Refusal, Seat, look_is_news, play
from thdaw.rules.engine.command import actor_of
from thdaw.store import Key, KeyChange
from thdaw.story.translating import Translator

from .committer import Receipt
from .live_table import Change, LiveTable
from .open_tables import OpenTables

T = TypeVar("T")
Role = Literal["gm", "player", "screen", "invitation"]
CHANCE = RandomChance()


class Access(NamedTuple):
    """What the parts of a `SeatSession` share."""

    tables: OpenTables
    table: LiveTable
    token: str
    key: Key
    seat: Seat
    #: With none, the table reads as it is stored.
    language: str = ""
    #: On a page, and not for a program, someone who plays alone is spared what has not come up.
    on_a_page: bool = False

    @property
    def translator(self) -> Translator | None:
        return self.table.writing.translator(self.language)

    @property
    def role(self) -> Role:
        if self.key.kind != "seat":
            return "screen" if self.key.kind == "screen" else "invitation"
        return "gm" if self.seat.id == self.table.state.room.gm else "player"

    def check(self) -> None:
        self._require_token()
        if self.seat.acting_as is not None:
            actor_of(self.table.state, self.seat)

    def require_inside(self) -> None:
        # Not `check`: whom the GM may act for is left to a command's own try, which can catch up.
        self._require_token()
        if self.key.kind == "invitation":
            raise Denied("server.join_first")

    def require_invitation(self) -> None:
        if self.role != "invitation":
            raise Denied("server.needs_invitation")

    def require_gm(self) -> None:
        self.check()
        if self.role != "gm":
            raise Denied("server.gm_only")

    def _require_token(self) -> None:
        if self.key.digest not in self.table.keys:
            raise Unauthorized("server.bad_token")

    def translated(self, value: T) -> T:
        return self.translator.value(value) if self.translator else value

    async def change(
        self, decide: Callable[[], Change | None], receipt: Receipt | None = None
    ) -> bool:
        """`LiveTable.change`, with the token checked again at each try."""

        def checked() -> Change | None:
            self.check()
            return decide()

        return await self.table.change(checked, receipt)

    def play(self, command: Command, keys: KeyChange | None = None) -> Change:
        """What the rules make of this seat's command. Nothing is stored yet."""
        before = self.table.state
        try:
            state, events = play(before, self.seat, command, CHANCE)
        except Refusal as refusal:
            if self.translator:
                refusal.params = self.translator.refusal(refusal)
            raise
        if state.room is not before.room and (
            removed := before.room.players.keys() - state.room.players.keys()
        ):
            keys = KeyChange(drop_seats=tuple(removed))
        # The GM's download, and ending a link that has got out.
        vital = command.role == "host" and self.role == "gm" and not isinstance(command, LookAt)
        return Change(state, events, keys, vital)

    def look_is_news(self) -> bool:
        """The GM acts for a character, and the story has yet to say that they saw its secrets."""
        face, state = self.seat.acting_as, self.table.state
        return face is not None and face in state.characters and look_is_news(state, face)

    async def tell_of_look(self) -> None:
        look = LookAt(self.seat.acting_as or "")
        await self.change(lambda: self.play(look) if self.look_is_news() else None)
