"""Taking back whole commands. What was seen stays seen, unless the GM reshuffles."""

from collections.abc import Iterable
from dataclasses import dataclass

from ..engine.agenda import STEPS
from ..engine.command import Actor, Command
from ..engine.crew_changes import CATCH_UP
from ..engine.draws import CardStep, DieStep, must_name_card
from ..engine.events import TapDoubted, Undone
from ..engine.game import Game, chore_of
from ..engine.writing import WRITTEN, CharacterJoined, subject_of
from ..values.cards import CHARACTER_FACES, Card, Cards, in_order, without
from ..values.phrases import phrase
from ..values.refusal import Forbidden, Malformed, Refusal
from ..values.state import EVERYONE, PILES, Line, State, Tap

Seen = dict[Card, tuple[str, ...]]
_NAMED_ANSWERS = ("swap_in", "box", "protect", "help_offer", "tempt_offer", "out_of_cards")
_OF_WRITING = ("story.character_made", "story.renamed", "story.limits_changed")


def undos(story: Iterable[Line]) -> list[tuple[int, int]]:
    """The version that each Undo took back, and its own."""
    lines = (line for line in story if line.code.startswith("story.undone."))
    return [(undone, it.version) for it in lines if type(undone := it.params["version"]) is int]


def undone_versions(story: Iterable[Line]) -> set[object]:
    """The versions whose lines were taken back."""
    return {undone for undone, _ in undos(story)}


def outlasts(line: Line, command: str) -> bool:
    """Whether a line of this move tells of something that Undo leaves as it is."""
    return line.code in _OF_WRITING or (command, line.code) == (CATCH_UP, "story.character_taken")


def showed_something(state: State) -> bool:
    """Whether the last command that can be undone showed a card or a die."""
    return state.glimpses != state.past[-1].state.glimpses


def shuffled_deck(state: State) -> bool:
    """Whether the last command that can be undone shuffled it."""
    return state.shuffles != state.past[-1].state.shuffles


def dice_rolled(state: State) -> int:
    """How many of those were dice."""
    return state.dice - state.past[-1].state.dice


def showed_cards(state: State, dice: int) -> bool:
    """Whether a card came up beside those `dice`. One that is taken out by name tells nothing."""
    before = state.past[-1].state
    swaps = (line.params["cards"] for line in state.last_move if line.code == "story.swapped_in")
    named = sum(it[0] in before.deck for it in swaps if isinstance(it, tuple | list))
    left = (line.params["card"] for line in state.last_move if line.code == "story.face_left")
    named += sum(card in before.deck for card in left)
    return state.glimpses - before.glimpses > dice + named


def move_key(state: State) -> str:
    """The text that names the last command. An answer goes by what was asked."""
    command, asked = state.past[-1].command, state.past[-1].state.next_step
    if command == "claim_weak_point":
        return _claim_key(state)
    if command == "tempt_fate" and state.next_step == "tempt_offer":
        return "correction.part.tempt_wish"
    if command != "answer":
        return f"correction.move.{command}"
    if isinstance(STEPS.get(asked), DieStep):
        return "correction.move.roll_die"
    if isinstance(STEPS.get(asked), CardStep):
        return "correction.answer.card"
    return f"correction.answer.{asked}" if asked in _NAMED_ANSWERS else "correction.move.answer"


def _claim_key(state: State) -> str:
    """Of a Weak Point that was claimed already, the command settles only what was left open."""
    told = {line.code for line in state.last_move}
    if "story.weak_point_claimed" in told:
        return "correction.move.claim_weak_point"
    joins = state.next_step == "swap_in" or told & {"story.swapped_in", "story.added_in"}
    return "correction.part.diamond_joins" if joins else "correction.part.swap_chosen"


def last_tap(state: State) -> Tap | None:
    """With a real deck, the card or die that the last move named, if it named one."""
    if not state.past or not state.real_deck or not showed_something(state):
        return None
    command, before = state.past[-1].command, state.past[-1].state
    asked = STEPS.get(before.next_step) if command == "answer" else None
    if isinstance(asked, DieStep):
        return Tap("die", before.waiting[0], before.version + 1, state.doubted)
    if (command == "draw" or isinstance(asked, CardStep)) and must_name_card(before):
        return Tap("card", before.waiting[0], before.version + 1, state.doubted)
    return None


@dataclass(frozen=True)
class Undo(Command, name="undo"):
    """Take back the last move. If it showed a card or a die, give `reshuffle` or `wrong_tap`."""

    undoable = False
    moves_play = True
    reshuffle: bool | None = None
    #: The version that the command made, so that two taps do not take back two.
    version: int | None = None
    #: With a real deck: another card or number came up than was tapped in, so ask for it again.
    wrong_tap: bool = False

    def check(self, state: State, actor: Actor) -> None:
        _require_last_move(state, self.version)
        if self.wrong_tap:
            _require_tap(state)
            if self.reshuffle:
                raise Malformed("wrong_tap_reshuffled")
        elif self.reshuffle is None and showed_something(state):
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
        self._tell(game, now)
        if before.real_deck:
            _put_back(game, now, reshuffles or shuffled_deck(now), self.wrong_tap)

    def _tell(self, game: Game, now: State) -> None:
        last = now.past[-1]
        version = last.state.version + 1
        if self.wrong_tap:
            tap = _require_tap(now)
            game.tell(f"story.undone.wrong_{tap.kind}", version=version, who=tap.who)
            game.chores.append(phrase(f"chore.same_{tap.kind}"))
            return
        dice = dice_rolled(now)
        code = "story.undone.what_rolled" if dice else "story.undone.what"
        game.tell(code, version=version, move_key=move_key(now))
        how = "seen_kept" if dice or showed_cards(now, dice) else "plain"
        game.tell(f"story.undone.{'reshuffled' if self.reshuffle else how}", version=version)


@dataclass(frozen=True)
class DoubtTap(Command, name="doubt_tap"):
    """Tell the GM that the card or die just tapped in was the wrong one, or let it stand."""

    role = "seated"
    undoable = False
    doubted: bool = True
    #: As for `Undo`.
    version: int | None = None

    def check(self, state: State, actor: Actor) -> None:
        _require_last_move(state, self.version)
        tap = _require_tap(state)
        if not actor.gm and actor.face != tap.who:
            raise Forbidden("not_your_tap", who=tap.who)

    def run(self, game: Game, actor: Actor) -> None:
        tap = _require_tap(game.state)
        if self.doubted != tap.doubted:
            game.emit(TapDoubted(self.doubted))
            dropped = "stands" if actor.gm else "withdrawn"
            said = f"wrong_{tap.kind}" if self.doubted else dropped
            game.tell(f"story.tap.{said}", who=tap.who)


def _require_last_move(state: State, version: int | None) -> None:
    if not state.past:
        raise Refusal("nothing_to_undo")
    if version not in (None, state.past[-1].state.version + 1):
        raise Refusal("stale")


def _require_tap(state: State) -> Tap:
    tap = last_tap(state)
    if tap is None:
        raise Refusal("nothing_tapped")
    return tap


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
        if outlasts(line, now.past[-1].command):
            game.tell(line.code, **line.params)


def _deck_before(now: State, before: State) -> tuple[Cards, Seen]:
    """The deck to go back to, and who knows what of it."""
    command, taken = now.past[-1].command, without(before.deck, now.deck)
    shuffled = shuffled_deck(now)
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


def _put_back(game: Game, now: State, shuffle: bool, wrong_tap: bool) -> None:
    """Tell a group with real cards how to get back."""
    state = game.state
    # The cards lie in their places in the order in which they came up.
    as_they_lie = [card for place in (*PILES, *now.hands) for card in now.pile(place)]
    for place in (*PILES, *state.hands):
        gone = without(state.pile(place), now.pile(place))
        if wrong_tap and place == "deck":
            # The card that was tapped never left the deck, and the one that did stays turned.
            gone = tuple(card for card in gone if card in now.past[-1].state.seen)
        if moved := tuple(card for card in as_they_lie if card in gone):
            on_top = phrase("chore.back_on_top", cards=moved)
            game.chores.append(
                on_top if place == "deck" and not shuffle else chore_of(moved, "", place)
            )
    if shuffle:
        game.chores.append(phrase("chore.shuffle"))
