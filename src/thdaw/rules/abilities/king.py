"""The King's abilities."""

from typing import ClassVar

from ..engine.ability import Ability, UseAbility
from ..engine.agenda import Answer
from ..engine.command import Option
from ..engine.difficulty import would_lower
from ..engine.draws import cards_left
from ..engine.game import Game
from ..moves.aftermath import end_challenge
from ..moves.turn import fix_difficulty, own_turn
from ..values.campaign import Asset, Campaign
from ..values.cards import CLUBS, HEARTS, SPADES, SUITS, VALUE, Suit, is_diamond, numbers, without
from ..values.challenge import Term
from ..values.character import BEST_MODIFIER, Character
from ..values.copying import replace
from ..values.endings import FAILURES, Outcome
from ..values.refusal import Refusal
from ..values.state import State, Task
from .common import (
    add_asset,
    add_term,
    board_has_room,
    own_ending,
    settled,
    shifted,
    steal,
    take_from_table,
)


class AllIn(Ability):
    """The offer names the five least useful cards, but any five will do."""

    id, rank, suit = "all-in", "K", CLUBS
    needs_hand = True
    COST = 5

    def offers(self, state: State, owner: Character) -> list[Option]:
        challenge, hand = own_turn(state, owner.face), state.playable(owner.face)
        if not challenge or challenge.against_target or len(hand) < self.COST:
            return []
        cheapest = sorted(hand, key=lambda card: (card not in VALUE, is_diamond(card)))
        return [self.offer(owner, cards=tuple(cheapest[: self.COST]), private=True)]

    def accepts(self, state: State, owner: Character, command: UseAbility) -> bool:
        held = set(command.cards) & set(state.playable(owner.face))
        return bool(self.offers(state, owner)) and len(command.cards) == len(held) == self.COST

    def use(self, game: Game, owner: Character, command: UseAbility) -> None:
        fix_difficulty(game)
        challenge = game.state.running
        game.move(command.cards, owner.face, "table")
        from_hand = challenge.from_hand + command.cards
        game.update(replace(challenge, from_hand=from_hand, paid=command.cards))
        self.tell(game, owner.face, cards=command.cards)
        end_challenge(game, Outcome.CRITICAL_SUCCESS)


class Insider(Ability):
    """The favour goes on the board at once. Naming who owes it can wait."""

    id, rank, suit = "insider", "K", HEARTS
    moment, order = "mission", 2
    writes = "favour"

    def run(self, game: Game, task: Task) -> None:
        if board_has_room(game.state, self.id, task.who):
            add_asset(game, self._unnamed(task.who))
            self.tell(game, task.who)
        else:
            self.tell(game, task.who, "no_room")

    def offers(self, state: State, owner: Character) -> list[Option]:
        waiting = self._unnamed(owner.face) in state.campaign.assets
        return [self.offer(owner, needs_text=True)] if waiting else []

    def use(self, game: Game, owner: Character, command: UseAbility) -> None:
        assets = list(game.state.campaign.assets)
        index = assets.index(self._unnamed(owner.face))
        assets[index] = replace(assets[index], text=command.text, ends_with_mission=False)
        game.update(replace(game.state.campaign, assets=tuple(assets)))
        self.tell(game, owner.face, "named", text=command.text)

    def _unnamed(self, face: str) -> Asset:
        return Asset(self.id, face, ends_with_mission=True)


class Stakes(Ability):
    """Its step comes after the dice, with the cards that he played in `task.cards`."""

    id, rank, suit = "stakes", "K", SPADES
    wagers_hand = needs_hand = in_challenge = True

    def run(self, game: Game, task: Task) -> None:
        failed = tuple(roll.card for roll in game.state.running.rolls if not roll.kept)
        back = tuple(card for card in without(task.cards, failed) if card in game.state.table)
        if back:
            take_from_table(game, task.who, back)
            self.tell(game, task.who, cards=back)


class TableThief(Ability):
    """Steals number cards from the table, one at a time; `task.number` counts them."""

    moment = "salvage"
    fills_hand = True
    after: ClassVar[frozenset[Outcome]]
    most: ClassVar[int]

    def choices(self, state: State, task: Task) -> list[Option]:
        challenge = own_ending(state, task)
        if not challenge or challenge.outcome not in self.after or task.number >= self.most:
            return []
        return self.or_pass(task.who, self.one_of(task.who, numbers(state.table)))

    def answer(self, game: Game, task: Task, answer: Answer, who: str) -> None:
        for card in answer.cards:
            steal(game, self, who, card)
            game.then(replace(task, number=task.number + 1))


class SomethingExtra(TableThief):
    id, rank, order = "something-extra", "K", 3
    after, most = frozenset({Outcome.CRITICAL_SUCCESS, Outcome.TRIUMPH}), 2


class ConsolationPrize(TableThief):
    id, rank, order = "consolation-prize", "K", 2
    after, most = FAILURES, 1


class WellLaidPlans(Ability):
    id, rank = "well-laid-plans", "K"
    moment, order = "mission", 1
    fills_hand = True
    CARDS = 2

    def run(self, game: Game, task: Task) -> None:
        turned = game.state.turned
        found = numbers(turned)
        if len(found) < self.CARDS and cards_left(game.state):
            game.then(Task("turn_up", task.who), task)
            return
        if game.state.characters[task.who].status == "lost":
            found = ()
        game.move(found, "turned", task.who)
        game.move(without(turned, found), "turned", "deck")
        game.shuffle()
        if found and game.state.hands_are_secret:
            self.tell(game, task.who, "told_unseen")
        elif found:
            self.tell(game, task.who, cards=found)


class RightTouch(Ability):
    id, rank = "right-touch", "K"
    CODE = "ability.right-touch.name"

    def offers(self, state: State, owner: Character) -> list[Option]:
        challenge = own_turn(state, owner.face)
        if not challenge or any(term.code == self.CODE for term in challenge.terms):
            return []
        return (
            [self.offer(owner)] if would_lower(state, challenge, self._term(state, owner)) else []
        )

    def use(self, game: Game, owner: Character, command: UseAbility) -> None:
        add_term(game, self._term(game.state, owner))
        self.tell(game, owner.face)

    def _term(self, state: State, owner: Character) -> Term:
        return Term(self.CODE, self.modifier_change(owner, state.running.suit), personal=True)

    def modifier_change(self, owner: Character, suit: Suit) -> int:
        tested = owner.modifiers[suit]
        applies = tested == max(owner.modifiers.values()) and tested >= 0
        return -max(tested, 1) if applies else 0


class HiddenGear(Ability):
    """Writes a piece of gear on the board, where the GM marks it found."""

    writes = "tool"

    def offers(self, state: State, owner: Character) -> list[Option]:
        in_time = state.mission or not self.expires
        able = in_time and self.ready(owner) and board_has_room(state, self.id, owner.face)
        return [self.offer(owner, needs_text=True)] if able else []

    def accepts(self, state: State, owner: Character, command: UseAbility) -> bool:
        if not board_has_room(state, self.id, owner.face):
            raise Refusal("board_full", who=owner.face, ability=self.id)
        return super().accepts(state, owner, command)

    def use(self, game: Game, owner: Character, command: UseAbility) -> None:
        add_asset(game, Asset(self.id, owner.face, command.text, ends_with_mission=self.expires))
        self.spend(game, owner.face)
        self.tell(game, owner.face, text=command.text)


class FalseBottom(HiddenGear):
    id, rank = "false-bottom", "K"


class AlwaysReady(HiddenGear):
    """Offered from the mission's start until it is used, so that nobody waits while he types."""

    id, rank, uses = "always-ready", "K", 1
    expires = True


class InMyWay(Ability):
    id, rank = "in-my-way", "K"
    bars_help = lowers_modifier = leaves_choices = True

    def taken_by(self, owner: Character) -> Character:
        return replace(super().taken_by(owner), owed=(*owner.owed, self.id))

    def offers(self, state: State, owner: Character) -> list[Option]:
        return self.left_to_choose(owner, state.campaign)

    def left_to_choose(self, owner: Character, campaign: Campaign) -> list[Option]:
        suits = SUITS if self.id in owner.owed else ()
        return [self.offer(owner, suit=s) for s in suits if owner.modifiers[s] > BEST_MODIFIER]

    def use(self, game: Game, owner: Character, command: UseAbility) -> None:
        assert command.suit
        game.update(shifted(settled(owner, self.id), command.suit, -1))
        self.tell(game, owner.face, suit=command.suit)
