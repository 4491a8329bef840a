"""Writing in the journal: narration, speech, whispers and raised hands."""

from dataclasses import dataclass
from typing import Any

from thdaw.errors import Denied, Invalid, Missing, Problem, excerpt
from thdaw.rules import GM, State, Suit
from thdaw.rules.engine.fields import Name, Notes, SeatId
from thdaw.rules.moves.seating import MOST_SEATS
from thdaw.rules.values.cards import TARGET_CARDS
from thdaw.rules.values.copying import replace

from .acts import Act, Desk, require_text
from .items import Entry, Gone, Id, Telling, Wish


@dataclass(frozen=True)
class Say(Act, name="say"):
    """A player speaks as their character, and the GM narrates or speaks as a `speaker`."""

    role = "seated"
    text: Notes
    #: Makes it a whisper. Each is `gm`, a character's face or a seat.
    to: tuple[SeatId, ...] | None = None
    #: A person's or a Target's dossier, or a character's face.
    speaker: Id | None = None
    #: It says what happened in the latest Challenge.
    moment: bool = False
    #: The GM is reading out what they had prepared.
    prepared: Telling | None = None
    #: With `moment`: the event that its writer was asked about, if not the latest.
    answers: Name = ""

    def run(self, desk: Desk) -> None:
        require_text("text", self.text)
        to = () if self.to is None else _seats(desk, self.to)
        kind = "moment" if self.moment and not to else "talk"
        voice = self._voice(desk)
        text = desk.translator.original(self.text) if desk.translator and not voice else self.text
        prepared = None if voice else self.prepared
        entry = desk.new_entry(text, kind=kind, to=to, prepared=prepared, **voice)
        desk.changes.append(replace(entry, answers=self.answers) if kind == "moment" else entry)

    def _voice(self, desk: Desk) -> dict[str, Any]:
        state, actor, speaker = desk.state, desk.actor, self.speaker
        if speaker and speaker != actor.face and not actor.gm:
            raise Denied("server.gm_only")
        if speaker in state.characters:
            return {"face": speaker}
        if speaker in TARGET_CARDS:
            return {"speaker": state.campaign.target_name(TARGET_CARDS.index(speaker))}
        if speaker:
            return {"speaker": desk.dossier(speaker).name}
        if actor.gm:
            return {}
        return (
            {"face": actor.face}
            if actor.face
            else {"speaker": state.room.players[actor.seat] or "?"}
        )


def _seats(desk: Desk, whom: tuple[str, ...]) -> tuple[str, ...]:
    """A whisper goes to whoever sits there now, and stays theirs."""
    state, seats = desk.state, []
    if not 0 < len(whom) <= MOST_SEATS:
        raise Invalid("writing.whisper_to", most=MOST_SEATS)
    for who in whom:
        character = state.characters.get(who.upper())
        seat = state.room.gm if who.lower() == GM else character.seat if character else who
        if seat is None or seat not in state.room.players:
            raise Problem(
                "writing.nobody_there", name=character.name if character else excerpt(who)
            )
        seats.append(seat)
    return tuple(dict.fromkeys(seats))


@dataclass(frozen=True)
class RaiseHand(Act, name="raise_hand"):
    """Ask for a Challenge in this suit, or for time to Help."""

    role = "seated"
    wish: Wish
    suit: Suit
    text: Notes = ""

    def run(self, desk: Desk) -> None:
        face = desk.actor.character
        raised = desk.new_entry(self.text, kind="hand", face=face, wish=self.wish, suit=self.suit)
        desk.changes.append(raised)


@dataclass(frozen=True)
class AboutEntry(Act):
    """For its writer, or a GM who can read it."""

    role = "seated"
    entry: Id

    def own(self, desk: Desk) -> Entry:
        entry, actor = desk.entry, desk.actor
        if entry is None:
            raise Missing("writing.no_entry")
        if not may_mend(entry, actor.seat, actor.gm):
            raise Denied("writing.not_yours")
        return entry


def _quoting(desk: Desk, entry: Entry) -> list[Entry]:
    """A recap may quote a sentence that is too old for any page to notice that it has changed."""
    ending = desk.writing.ending
    is_quotable = entry.kind in ("moment", "hand")
    return [replace(ending, edits=ending.edits + 1)] if ending and is_quotable else []


def may_mend(entry: Entry, seat: str, gm: bool) -> bool:
    return bool(seat) and (entry.seat == seat or (gm and entry.is_read_by(seat)))


@dataclass(frozen=True)
class MendEntry(AboutEntry, name="mend_entry"):
    text: Notes | None = None
    cliffhanger: Notes | None = None

    def run(self, desk: Desk) -> None:
        old = self.own(desk)
        if old.kind != "ending":
            require_text("text", self.text)
        new = desk.edited(old, self, "text", *(["cliffhanger"] * (old.kind == "ending")))
        new = replace(new, edits=old.edits + 1, mended=desk.state.version)
        desk.changes += [new, *_quoting(desk, old)]


@dataclass(frozen=True)
class StrikeEntry(AboutEntry, name="strike_entry"):
    def run(self, desk: Desk) -> None:
        old = self.own(desk)
        desk.changes += [Gone.of(old), *_quoting(desk, old)]


def _is_answered(hand: Entry, state: State) -> bool:
    """The GM's call and the player's change of mind can cross."""
    running = state.suspended or state.challenge
    if hand.wish == "help":
        offers = running.helps if running else ()
        return any(it.who == hand.face and it.status != "declined" for it in offers)
    is_called = running and running.who == hand.face and running.kind != "reaction"
    turn = state.played + 1 if is_called else state.had_a_turn.get(hand.face or "", 0)
    return bool(hand.wish) and turn > hand.beat


@dataclass(frozen=True)
class LowerHand(AboutEntry, name="lower_hand"):
    """It stays in the story, so that its player is told, unless they take back a wordless one."""

    def run(self, desk: Desk) -> None:
        old = self.own(desk)
        if _is_answered(old, desk.state):
            raise Problem("writing.hand_answered")
        lowered = replace(old, wish=None, lowered=old.wish or old.lowered)
        lowered = replace(lowered, edits=old.edits + 1, mended=desk.state.version)
        taken_back = old.kind == "hand" and not old.text and old.seat == desk.actor.seat
        desk.changes.append(Gone.of(old) if taken_back else lowered)
