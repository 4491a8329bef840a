"""Harm, its protections, Facing Fate and losing a character."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from ..engine.ability import ABILITIES, Ability, abilities_of, find_ability
from ..engine.agenda import Answer, Step, choice
from ..engine.command import Actor, Move, Option
from ..engine.fields import Face
from ..engine.game import Game
from ..values.cards import SUITS, Card, Cards, Suit
from ..values.challenge import Result
from ..values.character import Character
from ..values.copying import replace
from ..values.phrases import Phrase, phrase
from ..values.refusal import Malformed, Refusal
from ..values.state import GM, State, Task

#: The suit of the Challenge that the harm comes from: the `last` one's, or `none`.
Cause = Literal["last", "none", "clubs", "hearts", "spades"]


def cause_of(recent: Sequence[Result], face: Card, cause: Cause) -> Suit | None:
    """A Challenge that they had no part in is not the cause, unless the GM names its suit."""
    if cause != "last":
        return None if cause == "none" else Suit(cause)
    theirs = [each.challenge for each in recent if face in each.challenge.participants]
    return theirs[-1].suit if theirs else None


def immunity(character: Character, cause: Suit | None) -> Ability | None:
    abilities = (ABILITIES[id] for id in character.abilities if id in ABILITIES)
    return next((each for each in abilities if cause and each.immune_in == cause), None)


def exposed(state: State) -> Cards:
    """Those who share the consequences of the last Challenge."""
    faces = state.recent[-1].challenge.participants if state.recent else ()
    return tuple(face for face in faces if state.characters[face].status != "lost")


def _is_immune(game: Game, face: Card, cause: Suit | None) -> bool:
    if ability := immunity(game.state.characters[face], cause):
        ability.tell(game, face)
    return ability is not None


@dataclass(frozen=True)
class DealHarm(Move, name="deal_harm"):
    """Harm characters in the box of `suit`. The last Challenge gives the defaults."""

    characters: tuple[Face, ...] = ()
    suit: Suit | None = None
    cause: Cause = "last"
    #: Harm nobody but `characters`, even if that is empty, as a form with nobody ticked is.
    only_named: bool = False

    def check(self, state: State, actor: Actor) -> None:
        victims = self.characters or (() if self.only_named else exposed(state))
        if not victims:
            raise Refusal("harm_needs_character")
        if len(set(victims)) < len(victims):
            raise Malformed("character_twice")
        for face in victims:
            state.in_crew(face)
            if not self._box(state, face):
                raise Refusal("harm_needs_suit")

    def run(self, game: Game, actor: Actor) -> None:
        victims = self.characters or exposed(game.state)
        game.tell("story.harm_dealt", whom=victims)
        for face in reversed(victims):
            cause = cause_of(game.state.recent, face, self.cause)
            game.then(Task("harm", face, suit=self._box(game.state, face), cause=cause))

    def _box(self, state: State, face: Card) -> Suit | None:
        last = state.recent[-1].challenge.suit if state.recent and self.cause == "last" else None
        return self.suit or cause_of(state.recent, face, self.cause) or last


class Harm(Step):
    """`task.cards` holds the faces that this harm has already passed over."""

    id = "harm"

    def run(self, game: Game, task: Task) -> None:
        if not _is_immune(game, task.who, task.cause):
            game.then(replace(task, name="protect", done=()))


class Protect(Step):
    """One window for every protection. `task.done` holds those who have let it go."""

    id, shared = "protect", True

    def question(self, state: State, task: Task) -> Phrase:
        asked = super().question(state, task)
        later = tuple([each.who for each in reversed(state.agenda) if each.name == Harm.id])
        return replace(asked, params={**asked.params, "suit": task.suit or "", "whom": later})

    def choices(self, state: State, task: Task) -> list[Option]:
        options: list[Option] = []
        if state.characters[task.who].status == "lost":
            return options
        for face, owner in state.characters.items():
            abilities = () if face in task.done else abilities_of(owner, state.campaign)
            theirs = [
                option
                for ability in abilities
                if ability.ready(owner)
                for option in ability.protections(state, owner, task)
            ]
            if theirs:
                options += [*theirs, choice(face, "take_harm" if face == task.who else "pass")]
        return options

    def answer(self, game: Game, task: Task, answer: Answer, who: str) -> None:
        if ability := find_ability(answer.choice, game.state.campaign):
            ability.protect(game, game.state.characters[who], task, answer)
        else:
            game.then(replace(task, done=(*task.done, who)))

    def run(self, game: Game, task: Task) -> None:
        game.then(replace(task, name="box"))


class Box(Step):
    id = "box"

    def choices(self, state: State, task: Task) -> list[Option]:
        victim = state.characters[task.who]
        if task.suit not in victim.damaged or victim.status == "lost":
            return []
        free = [suit for suit in SUITS if suit not in victim.damaged]
        boxes = [choice(GM, "box", phrase("option.box", suit=suit), suit=suit) for suit in free]
        return [*boxes, choice(GM, "face_fate"), choice(GM, "spare")]

    def question(self, state: State, task: Task) -> Phrase:
        return phrase("prompt.box", who=task.who, suit=task.suit or "")

    def answer(self, game: Game, task: Task, answer: Answer, who: str) -> None:
        if answer.choice == "box":
            self.run(game, replace(task, suit=answer.suit))
        elif answer.choice == "face_fate":
            _face_fate(game, task.who)
        else:
            game.announce("story.spared", who=task.who)

    def run(self, game: Game, task: Task) -> None:
        victim = game.state.characters[task.who]
        if task.suit and victim.status != "lost":
            game.update(replace(victim, damaged=(*victim.damaged, task.suit)))
            game.announce("story.damaged", who=task.who, suit=task.suit)


def _face_fate(game: Game, face: Card) -> None:
    game.update(replace(game.state.characters[face], status="facing_fate"))
    game.tell("story.faces_fate", who=face)


@dataclass(frozen=True)
class FaceFate(Move, name="face_fate"):
    """Have a character Face Fate. Play goes on, so that the table can settle it its own way."""

    character: Face
    cause: Cause = "last"

    def check(self, state: State, actor: Actor) -> None:
        if state.in_crew(self.character).status == "facing_fate":
            raise Refusal("already_facing_fate", who=self.character)

    def run(self, game: Game, actor: Actor) -> None:
        cause = cause_of(game.state.recent, self.character, self.cause)
        if not _is_immune(game, self.character, cause):
            _face_fate(game, self.character)


@dataclass(frozen=True)
class RecordFate(Move, name="record_fate"):
    """Say that a character survives or is lost. It also brings a lost one back."""

    character: Face
    lost: bool

    def check(self, state: State, actor: Actor) -> None:
        if self.lost:
            state.in_crew(self.character)
            if any(c and c.who == self.character for c in (state.challenge, state.suspended)):
                raise Refusal("challenge_running")
        elif state.character(self.character).status == "active":
            raise Refusal("not_facing_fate", who=self.character)

    def run(self, game: Game, actor: Actor) -> None:
        state, face = game.state, self.character
        character = state.characters[face]
        if self.lost:
            game.update(replace(character, status="lost"))
            game.move(state.pile(face), face, "discard")
            game.announce("story.character_lost", who=face)
            game.agenda.insert(0, Task("retire", face))
            return
        if character.status == "lost":
            if character.seat and state.character_of(character.seat):
                character = replace(character, seat=None)
            if face in state.out:
                game.move((face,), "out", "discard")
        game.update(replace(character, status="active"))
        game.announce("story.survived", who=face)


class Retire(Step):
    """Waits at the bottom of the agenda, since a lost face leaves only between Challenges."""

    id = "retire"

    def run(self, game: Game, task: Task) -> None:
        state, face = game.state, task.who
        leaves = state.settings.lost_faces == "leave" and state.characters[face].status == "lost"
        if leaves and face not in state.out:
            game.fetch(face, "out")
            if state.real_deck and face in state.deck:
                game.shuffle()
            game.tell("story.face_left", card=face)
