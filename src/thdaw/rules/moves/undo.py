"""Taking back whole commands. What was seen stays seen, unless the GM reshuffles."""

from collections.abc import Iterable
from dataclasses import dataclass

from ..engine.command import Actor, Command
from ..engine.events import Undone
from ..engine.game import Game, chore_of
from ..engine.writing import WRITTEN, CharacterJoined, subject_of
from ..values.cards import CHARACTER_FACES, Card, Cards, in_order, without
from ..values.phrases import phrase
from ..values.refusal import Refusal
from ..values.state import EVERYONE, PILES, Line, State

Seen = dict[Card, tuple[str, ...]]
_OF_WRITING = ("story.character_made", "story.renamed", "story.limits_changed")


def undone_versions(story: Iterable[Line]) -> set[object]:
    """The versions whose lines were taken back."""
    return {line.params["version"] for line in story if line.code.startswith("story.undone.")}


def showed_something(state: State) -> bool:
    """Whether the last command that can be undone showed a card or a die."""
    return state.glimpses != state.past[-1].state.glimpses


@dataclass(frozen=True)
class Undo(Command, name="undo"):
    """Take back the last command. If it showed a card or a die, `reshuffle` must be given."""

    undoable = False
    moves_play = True
    reshuffle: bool | None = None
    #: The version that the command made, so that two taps do not take back two.
    version: int | None = None

    def check(self, state: State, actor: Actor) -> None:
        if not state.past:
            raise Refusal("nothing_to_undo")
        if self.version not in (None, state.past[-1].state.version + 1):
            raise Refusal("stale")
        if self.reshuffle is None and showed_something(state):
            raise Refusal("undo_choose")

    def run(self, game: Game, actor: Actor) -> None:
        now, before = game.state, game.state.past[-1].state
        deck, seen = _deck_before(now, before)
        reshuffles = bool(self.reshuffle)
        if reshuffles:
            deck, seen = in_order(deck) if before.real_deck else game.chance.shuffled(deck), {}
        game.emit(Undone(deck, seen))
        game.agenda[:] = before.agenda
        _keep_writing(game, now)
        how = "seen_kept" if showed_something(now) else "plain"
        game.tell(f"story.undone.{'reshuffled' if reshuffles else how}", version=before.version + 1)
        if before.real_deck:
            _put_back(game, now, reshuffles or now.shuffles != before.shuffles)


def _keep_writing(game: Game, now: State) -> None:
    """What was written along with the move stays, and so its lines are told again.

    Writing is in every checkpoint already, except in a log from when it could be undone.
    """
    for face, character in now.characters.items():
        if face not in game.state.characters:
            game.emit(CharacterJoined(character))
    for subject in WRITTEN:
        if subject not in CHARACTER_FACES or subject in now.characters:
            game.write(subject, subject_of(now, subject))
    for line in now.last_move:
        if line.code in _OF_WRITING:
            game.tell(line.code, **line.params)


def _deck_before(now: State, before: State) -> tuple[Cards, Seen]:
    """The deck to go back to, and who knows what of it."""
    command, taken = now.past[-1].command, without(before.deck, now.deck)
    shuffled = now.shuffles != before.shuffles
    if before.real_deck:
        # The card may have been tapped by mistake, so the table asks for it again.
        still = taken + tuple(now.seen)
        return before.deck, {c: by for c, by in before.seen.items() if c in still and not shuffled}
    if shuffled or (command == "move_card" and len(now.deck) == len(before.deck)):
        deck, seen = list(before.deck), dict(before.seen)
        turned = taken if taken == before.deck else ()
    else:
        # An earlier undo may have reshuffled since, so the cards go back into today's order.
        deck = [card for card in now.deck if card in before.deck]
        for card in taken:
            deck.insert(before.deck.index(card), card)
        seen = {card: by for card, by in now.seen.items() if card in before.deck}
        seen |= {card: by for card, by in before.seen.items() if card in taken}
        turned = tuple(card for card, top in zip(taken, before.deck, strict=False) if card == top)
    # Where the GM picked a card by name, nobody learnt where it lay.
    for card in () if command in ("move_card", "record_fate") else turned:
        place = now.place_of(card)
        knower = place if now.hands_are_secret and place not in PILES else EVERYONE
        seen[card] = (*seen.get(card, ()), knower)
    return tuple(deck), seen


def _put_back(game: Game, now: State, shuffle: bool) -> None:
    """Tell a group with real cards how to get back."""
    state = game.state
    # The cards lie in their places in the order in which they came up.
    as_they_lie = [card for place in (*PILES, *now.hands) for card in now.pile(place)]
    for place in (*PILES, *state.hands):
        gone = without(state.pile(place), now.pile(place))
        if moved := tuple(card for card in as_they_lie if card in gone):
            on_top = phrase("chore.back_on_top", cards=moved)
            game.chores.append(
                on_top if place == "deck" and not shuffle else chore_of(moved, "", place)
            )
    if shuffle:
        game.chores.append(phrase("chore.shuffle"))
