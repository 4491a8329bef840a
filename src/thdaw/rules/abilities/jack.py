"""The Jack's abilities."""

from ..engine.ability import Ability, UseAbility, ability_named, learnable
from ..engine.agenda import Answer, choice
from ..engine.command import Option
from ..engine.difficulty import would_lower
from ..engine.draws import CardStep, cards_left
from ..engine.game import Game
from ..moves.aftermath import end_challenge
from ..moves.turn import fix_difficulty, own_turn, play_card
from ..seat.warnings import buries_shortcut, plays_diamond
from ..values.campaign import Campaign
from ..values.cards import CLUBS, HEARTS, SPADES, SUITS, Card, in_order, rank_of, without
from ..values.challenge import Term
from ..values.character import WORST_MODIFIER, Character
from ..values.copying import replace
from ..values.endings import FAILURES, Outcome
from ..values.state import State, Task
from .common import StoryAbility, add_term, own_ending, settled, shifted


class Imposing(StoryAbility):
    id, rank, suit, uses = "imposing", "J", CLUBS, 1


class Likeable(Ability):
    id, rank, suit = "likeable", "J", HEARTS
    immune_in = HEARTS


class ChangeOfPlan(Ability):
    id, rank, suit = "change-of-plan", "J", SPADES
    moment = "session"
    fills_hand = True

    def choices(self, state: State, task: Task) -> list[Option]:
        aces = self._aces(state, task)
        warnings = buries_shortcut(state)
        options = self.one_of(task.who, aces) if len(aces) > 1 else []
        return [replace(option, private=True, warnings=warnings) for option in options]

    def answer(self, game: Game, task: Task, answer: Answer, who: str) -> None:
        self._steal(game, who, answer.cards[0])

    def run(self, game: Game, task: Task) -> None:
        for ace in self._aces(game.state, task):
            self._steal(game, task.who, ace)

    def _aces(self, state: State, task: Task) -> tuple[Card, ...]:
        ready = self.ready(state.characters[task.who])
        return in_order(card for card in state.deck if ready and rank_of(card) == "A")

    def _steal(self, game: Game, who: Card, ace: Card) -> None:
        game.move((ace,), "deck", who)
        game.shuffle()
        if game.state.hands_are_secret:
            self.tell(game, who, "told_unseen")
        else:
            self.tell(game, who, card=ace)


class ManyTalents(Ability):
    id, rank = "many-talents", "J"
    extra_misses = 1


class CallInADebt(Ability):
    """Its step asks the debtor, `task.other`, with the harm's window still open beneath."""

    id, rank, uses = "call-in-a-debt", "J", 1

    def protections(self, state: State, owner: Character, harm: Task) -> list[Option]:
        return [
            choice(owner.face, self.id, self.say("use", other=face), cards=(face,))
            for face in state.characters
            if harm.who == owner.face != face
            and self._can_pay(state, face)
            and f"asked {face}" not in harm.done
        ]

    def protect(self, game: Game, owner: Character, harm: Task, answer: Answer) -> None:
        (debtor,) = answer.cards
        window = replace(harm, done=(*harm.done, f"asked {debtor}"))
        game.then(Task(self.id, owner.face, debtor), window)

    def choices(self, state: State, task: Task) -> list[Option]:
        if not self._can_pay(state, task.other) or not self.ready(state.characters[task.who]):
            return []
        hand = state.pile(task.other)
        pay = choice(task.other, "use", self.say("pay", cards=hand), private=True)
        return [pay, choice(task.other, "refuse")]

    def answer(self, game: Game, task: Task, answer: Answer, who: str) -> None:
        if answer.choice == "refuse":
            self.tell(game, task.who, "refused", other=who)
            return
        hand = game.state.pile(who)
        game.agenda.pop()
        game.move(hand, who, "discard")
        self.spend(game, task.who)
        self.tell(game, task.who, other=who, cards=hand)

    def _can_pay(self, state: State, face: Card) -> bool:
        return state.characters[face].present and bool(state.pile(face))


class ByAHair(Ability):
    id, rank, uses, per = "by-a-hair", "J", 1, "campaign"
    moment = "rescue"

    def choices(self, state: State, task: Task) -> list[Option]:
        challenge = own_ending(state, task)
        if challenge and challenge.outcome in FAILURES and self.ready(state.characters[task.who]):
            return self.or_pass(task.who, [choice(task.who, "use", self.say("use"))])
        return []

    def answer(self, game: Game, task: Task, answer: Answer, who: str) -> None:
        if answer.choice == "use":
            game.update(replace(game.state.running, outcome=Outcome.SUCCESS))
            self.spend(game, who)
            self.tell(game, who)


class Teamwork(Ability):
    id, rank, uses = "teamwork", "J", 3
    moment = "helped"
    TERM = Term("ability.teamwork.name", -1)

    def choices(self, state: State, task: Task) -> list[Option]:
        if self.ready(state.characters[task.who]) and would_lower(state, state.running, self.TERM):
            return self.or_pass(task.who, [choice(task.who, "use", self.say("use"))])
        return []

    def answer(self, game: Game, task: Task, answer: Answer, who: str) -> None:
        if answer.choice == "use":
            add_term(game, self.TERM)
            self.spend(game, who)
            self.tell(game, who)


class PayThePrice(Ability):
    """Taking it leaves three choices, which hold up nobody: the modifier, then two abilities."""

    id, rank = "pay-the-price", "J"
    leaves_choices = True
    CHOICES = 3

    def can_be_taken(self, owner: Character) -> bool:
        return super().can_be_taken(owner) and min(owner.modifiers.values()) < WORST_MODIFIER

    def taken_by(self, owner: Character) -> Character:
        return replace(super().taken_by(owner), owed=owner.owed + (self.id,) * self.CHOICES)

    def offers(self, state: State, owner: Character) -> list[Option]:
        return self.left_to_choose(owner, state.campaign)

    def left_to_choose(self, owner: Character, campaign: Campaign) -> list[Option]:
        owed = owner.owed.count(self.id)
        if owed == self.CHOICES:
            payable = [suit for suit in SUITS if owner.modifiers[suit] < WORST_MODIFIER]
            return [self.offer(owner, suit=suit) for suit in payable]
        return [
            Option(owner.face, self.say("gain", **each.named), UseAbility(self.id, each.id))
            for each in (learnable(rank_of(owner.face), campaign) if owed else ())
            if not each.lowers_modifier and each.can_be_taken(owner)
        ]

    def use(self, game: Game, owner: Character, command: UseAbility) -> None:
        owner = settled(owner, self.id)
        if command.suit:
            game.update(shifted(owner, command.suit, +1))
            self.tell(game, owner.face, suit=command.suit)
        else:
            gained = ability_named(command.choice, game.state.campaign)
            game.update(gained.taken_by(owner))
            self.tell(game, owner.face, "gained", **gained.named)


class FoolishEnough(CardStep, Ability):
    id, rank, uses = "foolish-enough", "J", 1
    in_challenge = True

    def offers(self, state: State, owner: Character) -> list[Option]:
        challenge = own_turn(state, owner.face)
        if challenge and not challenge.against_target and self.ready(owner) and cards_left(state):
            return [self.offer(owner, warnings=buries_shortcut(state, owner.face))]
        return []

    def use(self, game: Game, owner: Character, command: UseAbility) -> None:
        fix_difficulty(game)
        game.then(Task(self.id, owner.face))

    def got(self, game: Game, task: Task, card: Card) -> None:
        game.move((card,), "deck", "lost")
        game.update(replace(game.state.running, paid=(card,)))
        self.spend(game, task.who)
        self.tell(game, task.who, card=card)
        end_challenge(game, Outcome.TRIUMPH)


class JustInCase(Ability):
    """`task.number` is 1 once the two cards have been turned."""

    id, rank = "just-in-case", "J"
    takes_first_draw = True

    def choices(self, state: State, task: Task) -> list[Option]:
        cards = state.turned if task.number and len(state.turned) > 1 else ()
        return [
            choice(
                task.who,
                "use",
                self.say("use", card=c),
                cards=(c,),
                warnings=plays_diamond(state, c),
            )
            for c in cards
        ]

    def answer(self, game: Game, task: Task, answer: Answer, who: str) -> None:
        others = without(game.state.turned, answer.cards)
        game.move(others, "turned", "discard")
        self.tell(game, who, card=answer.cards[0], cards=others)
        play_card(game, answer.cards[0], "turned")

    def run(self, game: Game, task: Task) -> None:
        if not task.number:
            turn_up = Task("turn_up_in_challenge", task.who)
            game.then(turn_up, turn_up, replace(task, number=1))
        for card in game.state.turned if task.number else ():
            play_card(game, card, "turned")
