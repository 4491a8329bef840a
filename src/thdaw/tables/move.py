"""One command of the rules, on its way from a seat to the log."""

from collections.abc import Mapping

import msgspec

from thdaw.errors import Denied
from thdaw.rules import Command, Pause, Resume
from thdaw.story import sheet_texts
from thdaw.story.translating import as_sent

from . import tokens
from .access import Access
from .committer import Receipt
from .live_table import Change
from .scribe import Saved


class Move:
    """`began` is what its texts said when their writer started, so that others' edits are kept."""

    def __init__(self, access: Access, command: Command, began: Mapping[str, str]) -> None:
        self._access, self._sent, self._began = access, command, began
        #: The command in the table's own words.
        self._meant = command
        self._clashed = False

    async def make(self, command_id: str | None) -> bool:
        """Returns once it is on disk. False if it was already, under the same id."""
        access, command = self._access, self._sent
        access.require_inside()
        if command.role == "host":
            raise Denied("server.host_only")
        if getattr(command, "card", None) or getattr(command, "cards", None):
            # Whether a card is accepted tells what is in the hand.
            await access.tell_of_look()
        receipt = None if command_id is None else self._receipt(command_id)
        return await access.change(self._decide, receipt)

    def saved(self) -> Saved:
        """What its texts say, now that it has been made."""
        stored = sheet_texts.texts_after(self._access.table.state, self._meant)
        meant, sent = sheet_texts.written_by(self._meant), sheet_texts.written_by(self._sent)
        return Saved(as_sent(stored, meant, sent), self._clashed)

    def _decide(self) -> Change:
        access, command, began = self._access, self._sent, self._began
        state, translator = access.table.state, access.translator
        if began and access.role == "gm":
            command = sheet_texts.aimed(access.translated(state.campaign), command, began)
        self._meant = meant = translator.command(command, state) if translator else command
        # It must pass as it is, before anything that the writer may not read is looked at.
        change = access.play(meant)
        if not began:
            return change
        if translator:
            began = translator.meant(sheet_texts.sheet_of(state, meant), began, state)
        merged, self._clashed = sheet_texts.merged(state, meant, began)
        return change if merged == meant else access.play(merged)

    def _receipt(self, command_id: str) -> Receipt:
        command = self._sent
        # A fingerprint with the seat in it could be matched against each seat in turn.
        sender = None if isinstance(command, Pause | Resume) else self._access.seat
        content = msgspec.json.encode((sender, command.type, command)).decode()
        return Receipt(tokens.digest(command_id), tokens.digest(content))
