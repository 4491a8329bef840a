"""What has happened. An event holds its result, so applying it needs no rule and no chance."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Any, ClassVar

from ..values.campaign import Campaign, Mission
from ..values.cards import Card, Cards, in_order, without
from ..values.challenge import Challenge, Omen, Result
from ..values.character import Character, Former
from ..values.copying import replace
from ..values.endings import FAILURES
from ..values.phrases import Phrase
from ..values.settings import Settings
from ..values.state import PILES, Checkpoint, Line, Place, Seating, State, Task, TrailPoint
from .registry import register

#: A stored `Undone` counts on this many checkpoints, so it may be raised but never lowered.
UNDO_DEPTH = 20
STORY_TAIL = 40
TRAIL_LENGTH = 80
RECENT_RESULTS = 12
# Enough for harm to the largest crew.
HIGHLIGHTS = 10
NOTES = ("story.note", "story.player_note")

EVENTS: dict[str, type["Event"]] = {}


class Event:
    type: ClassVar[str]

    def __init_subclass__(cls, name: str) -> None:
        cls.type = name
        register(EVENTS, name, cls)

    def apply(self, state: State) -> State:
        raise NotImplementedError


@dataclass(frozen=True)
class StateLoaded(Event, name="state_loaded"):
    """A table begins, new or imported."""

    state: State

    def apply(self, state: State) -> State:
        return self.state


@dataclass(frozen=True)
class CommandAccepted(Event, name="command_accepted"):
    """The first event of every command. It never says who sent it."""

    command: str
    undoable: bool
    moves_play: bool

    def apply(self, state: State) -> State:
        version, step = state.version + 1, state.step + self.moves_play
        if not self.undoable:
            return replace(state, version=version, step=step)
        before = Checkpoint(self.command, replace(state, past=(), story=(), doubted=False))
        past = (*state.past[1 - UNDO_DEPTH :], before)
        return replace(state, version=version, step=step, past=past, last_move=(), doubted=False)


@dataclass(frozen=True)
class Undone(Event, name="undone"):
    deck: Cards
    seen: dict[Card, tuple[str, ...]]

    def apply(self, state: State) -> State:
        return replace(
            state.past[-1].state,
            deck=self.deck,
            seen=self.seen,
            chores=(),
            version=state.version,
            step=state.step,
            room=state.room,
            story=state.story,
            past=state.past[:-1],
        )


@dataclass(frozen=True)
class PastSealed(Event, name="past_sealed"):
    """Nothing before this can be undone."""

    def apply(self, state: State) -> State:
        return replace(state, past=(), last_move=(), doubted=False)


@dataclass(frozen=True)
class TapDoubted(Event, name="tap_doubted"):
    doubted: bool

    def apply(self, state: State) -> State:
        return replace(state, doubted=self.doubted)


@dataclass(frozen=True)
class CardsMoved(Event, name="cards_moved"):
    """Cards go on top of the deck, or after those in any other place."""

    cards: Cards
    source: Place
    to: Place

    def apply(self, state: State) -> State:
        state = moved(state, self.cards, self.source, self.to)
        lost = (self.to == "lost") - (self.source == "lost" and self.to != "deck")
        return replace(state, ever_lost=state.ever_lost + lost * len(self.cards)) if lost else state


def moved(state: State, cards: Cards, source: Place, to: Place) -> State:
    # A plain draw and a cleared table are most of all moves, and need none of the cases below.
    if source == "deck" and to == "table" and cards == state.deck[:1] and not state.seen:
        table, glimpses = state.table + cards, state.glimpses + 1
        return replace(state, deck=state.deck[1:], table=table, glimpses=glimpses)
    if source == "table" and to == "discard" and cards == state.table:
        return replace(state, table=(), discard=state.discard + cards)
    changes: dict[str, Any] = {}
    pile = state.pile(source)
    left = pile[len(cards) :] if pile[: len(cards)] == cards else without(pile, cards)
    if source in PILES:
        changes[source] = left
    else:
        changes["hands"] = state.hands | {source: left}
        changes["reserved"] = without(state.reserved, cards)
    if source == "deck":
        changes["glimpses"] = state.glimpses + 1
        if state.seen:
            changes["seen"] = {c: by for c, by in state.seen.items() if c not in cards}
    there = left if to == source else state.pile(to)
    if to in PILES:
        changes[to] = cards + there if to == "deck" else there + cards
    else:
        changes["hands"] = changes.get("hands", state.hands) | {to: there + cards}
    return replace(state, **changes)


@dataclass(frozen=True)
class DeckShuffled(Event, name="deck_shuffled"):
    order: Cards

    def apply(self, state: State) -> State:
        return replace(state, deck=self.order, seen={}, shuffles=state.shuffles + 1)


@dataclass(frozen=True)
class TopSeen(Event, name="top_seen"):
    """This card is on top of the deck, and someone now knows it."""

    card: Card
    by: str

    def apply(self, state: State) -> State:
        card = self.card
        return replace(
            state,
            deck=(card, *without(state.deck, (card,))),
            seen=state.seen | {card: (*state.seen.get(card, ()), self.by)},
            glimpses=state.glimpses + 1,
        )


@dataclass(frozen=True)
class DieRolled(Event, name="die_rolled"):
    die: int

    def apply(self, state: State) -> State:
        return replace(state, glimpses=state.glimpses + 1, dice=state.dice + 1)


@dataclass(frozen=True)
class CardReserved(Event, name="card_reserved"):
    card: Card

    def apply(self, state: State) -> State:
        return replace(state, reserved=(*state.reserved, self.card))


@dataclass(frozen=True)
class DeckSwitched(Event, name="deck_switched"):
    real: bool

    def apply(self, state: State) -> State:
        return replace(state, real_deck=self.real, deck=in_order(state.deck), seen={}, chores=())


@dataclass(frozen=True)
class ChallengeOpened(Event, name="challenge_opened"):
    challenge: Challenge
    #: A new call by the GM, not something that follows from the last.
    fresh: bool

    def apply(self, state: State) -> State:
        stake, obstacle = self.challenge.stake, self.challenge.obstacle
        return replace(
            state,
            challenge=self.challenge,
            suspended=state.challenge,
            opened=0,
            recent=() if self.fresh else state.recent,
            omen=None,
            highlights=() if self.fresh else state.highlights,
            stakes=(*state.stakes[1 - RECENT_RESULTS :], stake) if stake else state.stakes,
            faced=(*state.faced[1 - TRAIL_LENGTH :], obstacle) if obstacle else state.faced,
            fared=None if obstacle else state.fared,
        )


@dataclass(frozen=True)
class ChallengeChanged(Event, name="challenge_changed"):
    challenge: Challenge

    def apply(self, state: State) -> State:
        return replace(state, challenge=self.challenge)


@dataclass(frozen=True)
class ChallengeDropped(Event, name="challenge_dropped"):
    def apply(self, state: State) -> State:
        obstacle = state.challenge and state.challenge.obstacle
        if obstacle and state.faced[-1:] == (obstacle,):
            # With no outcome, it is still to be faced.
            state = replace(state, faced=state.faced[:-1], fared=None)
        return replace(state, challenge=state.suspended, suspended=None)


@dataclass(frozen=True)
class ChallengeClosed(Event, name="challenge_closed"):
    discarded: Cards
    lost: Cards

    def apply(self, state: State) -> State:
        played = state.played + 1
        result = Result(state.running, self.discarded, self.lost)
        obstacle, failed = state.running.obstacle, state.failed
        if obstacle:
            failed = tuple(each for each in failed[1 - TRAIL_LENGTH :] if each != obstacle)
            failed += (obstacle,) * (state.running.outcome in FAILURES)
        took_part = dict.fromkeys(state.running.participants, played)
        turn = {} if state.running.kind in ("reaction", "help") else {state.running.who: played}
        return replace(
            state,
            challenge=state.suspended,
            suspended=None,
            recent=(*state.recent[1 - RECENT_RESULTS :], result),
            omen=None,
            trail=(*state.trail[1 - TRAIL_LENGTH :], _trail_point(state)),
            played=played,
            acted=state.acted | took_part,
            had_a_turn=state.had_a_turn | turn,
            veterans=state.veterans + without(in_order({*state.running.cast}), state.veterans),
            fared=state.running.outcome if obstacle else state.fared,
            failed=failed,
        )


@dataclass(frozen=True)
class ChallengeReopened(Event, name="challenge_reopened"):
    """The last one to finish runs again, so that it can end another way.

    If it was a Help, the Challenge that it helped waits for it again.
    """

    def apply(self, state: State) -> State:
        played = state.played - 1
        return replace(
            state,
            challenge=state.recent[-1].challenge,
            suspended=state.challenge,
            recent=state.recent[:-1],
            trail=state.trail[:-1],
            played=played,
            acted={face: min(last, played) for face, last in state.acted.items()},
            had_a_turn={face: min(last, played) for face, last in state.had_a_turn.items()},
        )


@dataclass(frozen=True)
class ResultAmended(Event, name="result_amended"):
    result: Result

    def apply(self, state: State) -> State:
        return replace(state, recent=(*state.recent[:-1], self.result))


@dataclass(frozen=True)
class OmenShown(Event, name="omen_shown"):
    omen: Omen

    def apply(self, state: State) -> State:
        return replace(state, omen=self.omen, highlights=(), opened=0)


@dataclass(frozen=True)
class OmenWithdrawn(Event, name="omen_withdrawn"):
    """A Tempt Fate ends before its cards are read."""

    def apply(self, state: State) -> State:
        return replace(state, omen=None)


@dataclass(frozen=True)
class CharacterChanged(Event, name="character_changed"):
    character: Character

    def apply(self, state: State) -> State:
        face = self.character.face
        acted = state.acted if face in state.acted else state.acted | {face: state.played}
        return replace(state, characters=state.characters | {face: self.character}, acted=acted)


@dataclass(frozen=True)
class CharacterRemoved(Event, name="character_removed"):
    face: Card

    def apply(self, state: State) -> State:
        def rest(by_face: dict[Card, Any]) -> dict[Card, Any]:
            return {face: each for face, each in by_face.items() if face != self.face}

        characters, acted = rest(state.characters), rest(state.acted)
        gone = Former(self.face, state.characters[self.face].name, state.version)
        former = (*state.former, gone)
        return replace(state, characters=characters, acted=acted, highlights=(), former=former)


@dataclass(frozen=True)
class CampaignChanged(Event, name="campaign_changed"):
    """Only in logs from before `campaign_events` and `writing`."""

    campaign: Campaign

    def apply(self, state: State) -> State:
        return replace(state, campaign=self.campaign)


@dataclass(frozen=True)
class SettingsChanged(Event, name="settings_changed"):
    settings: Settings

    def apply(self, state: State) -> State:
        return replace(state, settings=self.settings)


@dataclass(frozen=True)
class SessionStarted(Event, name="session_started"):
    number: int

    def apply(self, state: State) -> State:
        return replace(state, session=self.number, opened=0 if state.challenge else state.version)


@dataclass(frozen=True)
class MissionStarted(Event, name="mission_started"):
    mission: Mission

    def apply(self, state: State) -> State:
        trail = (_trail_point(state),)
        return replace(
            state,
            mission=self.mission,
            recent=(),
            omen=None,
            trail=trail,
            highlights=(),
            stakes=(),
            faced=(),
            fared=None,
            failed=(),
            began=state.version,
            brought=sum(state.hands.values(), ()),
        )


@dataclass(frozen=True)
class MissionChanged(Event, name="mission_changed"):
    mission: Mission

    def apply(self, state: State) -> State:
        return replace(state, mission=self.mission)


@dataclass(frozen=True)
class MissionEnded(Event, name="mission_ended"):
    mission: Mission

    def apply(self, state: State) -> State:
        missions = (*state.missions, self.mission)
        return replace(
            state, mission=None, missions=missions, recent=(), omen=None, highlights=(), opened=0
        )


@dataclass(frozen=True)
class MissionCalledOff(Event, name="mission_called_off"):
    """It leaves no record. `session` is the game session that the table is then in."""

    session: int

    def apply(self, state: State) -> State:
        opened = state.opened if self.session == state.session else 0
        state = replace(state, session=self.session, opened=opened)
        return replace(state, mission=None, omen=None, highlights=(), stakes=(), faced=())


@dataclass(frozen=True)
class RoomChanged(Event, name="room_changed"):
    room: Seating

    def apply(self, state: State) -> State:
        return replace(state, room=self.room)


@dataclass(frozen=True)
class AgendaSet(Event, name="agenda_set"):
    agenda: tuple[Task, ...]
    waiting: tuple[str, ...]

    def apply(self, state: State) -> State:
        return replace(state, agenda=self.agenda, waiting=self.waiting, step=state.step + 1)


@dataclass(frozen=True)
class ChoresSet(Event, name="chores_set"):
    chores: tuple[Phrase, ...]

    def apply(self, state: State) -> State:
        return replace(state, chores=self.chores)


@dataclass(frozen=True)
class Told(Event, name="told"):
    line: Line

    def apply(self, state: State) -> State:
        story = (*state.story[1 - STORY_TAIL :], self.line)
        if state.past and self.line.version == state.past[-1].state.version + 1:
            return replace(state, story=story, last_move=(*state.last_move, self.line))
        return replace(state, story=story)


@dataclass(frozen=True)
class Highlighted(Event, name="highlighted"):
    """The line just told is shown on the table too."""

    def apply(self, state: State) -> State:
        return replace(state, highlights=(*state.highlights[1 - HIGHLIGHTS :], state.story[-1]))


@dataclass(frozen=True)
class NoteAmended(Event, name="note_amended"):
    """With no text, it is struck."""

    version: int
    text: str

    def apply(self, state: State) -> State:
        story = with_note_amended(state.story, self.version, self.text)
        return replace(state, story=story, room=replace(state.room, notes_amended=state.version))


def with_note_amended(lines: tuple[Line, ...], version: int, text: str) -> tuple[Line, ...]:
    kept = []
    for line in lines:
        if line.version != version or line.code not in NOTES:
            kept.append(line)
        elif text:
            kept.append(replace(line, params=line.params | {"text": text}))
    return tuple(kept)


_point = lru_cache(maxsize=4096)(TrailPoint)


def _trail_point(state: State) -> TrailPoint:
    return _point(len(state.deck), len(state.discard), len(state.lost))
