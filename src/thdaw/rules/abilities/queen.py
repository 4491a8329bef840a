"""The Queen's abilities."""

from ..engine.ability import Ability, UseAbility
from ..engine.agenda import Answer, Step, choice
from ..engine.command import Option
from ..engine.difficulty import would_lower
from ..engine.draws import CardStep
from ..engine.events import CardReserved, TopSeen
from ..engine.game import Game
from ..moves.assisting import check_help, help_warnings, offer_help
from ..moves.turn import others_turn, own_turn, play_card, release_hold
from ..seat.warnings import plays_diamond
from ..values.cards import CLUBS, HEARTS, SPADES, Card, Cards, is_face, numbers, without
from ..values.challenge import Help, Term
from ..values.character import Character
from ..values.copying import replace
from ..values.endings import FAILURES, Outcome
from ..values.phrases import Phrase, phrase
from ..values.refusal import Refusal
from ..values.state import EVERYONE, State, Task
from .common import StoryAbility, add_term, own_ending, steal


class InYourPlace(Ability):
    id, rank, suit = "in-your-place", "Q", CLUBS

    def protections(self, state: State, owner: Character, harm: Task) -> list[Option]:
        if owner.face in (harm.who, *harm.cards):
            return []
        return [choice(owner.face, self.id, self.say("use", other=harm.who))]

    def protect(self, game: Game, owner: Character, harm: Task, answer: Answer) -> None:
        self.tell(game, owner.face, other=harm.who)
        game.then(replace(harm, name="harm", who=owner.face, cards=(*harm.cards, harm.who)))


class CommandingAura(StoryAbility):
    id, rank, suit, uses = "commanding-aura", "Q", HEARTS, 2


class Shortcut(Ability):
    id, rank, suit = "shortcut", "Q", SPADES
    moment, order = "mission", 9

    def run(self, game: Game, task: Task) -> None:
        if task.who in game.state.deck:
            game.shuffle()
            game.put_on_top(task.who)
            self.tell(game, task.who, card=task.who)


class Sacrifice(Ability):
    id, rank = "sacrifice", "Q"
    moment, order = "salvage", 1

    def choices(self, state: State, task: Task) -> list[Option]:
        challenge = own_ending(state, task)
        if not challenge or challenge.outcome not in FAILURES:
            return []
        faces = tuple(card for card in state.table if is_face(card))
        lose_one = self.one_of(task.who, faces, "lose_face") if len(state.table) > 1 else []
        return self.or_pass(task.who, lose_one + self.one_of(task.who, faces, "save_face"))

    def answer(self, game: Game, task: Task, answer: Answer, who: str) -> None:
        if answer.choice != "pass":
            saves = answer.choice == "save_face"
            doomed = without(game.state.table, answer.cards) if saves else answer.cards
            game.update(replace(game.state.running, doomed=doomed))
            self.tell(game, who, "saved" if saves else "told", card=answer.cards[0])


class NotToday(Ability):
    id, rank = "not-today", "Q"
    fold_bonus = 2


class Dependable(Ability):
    """The use is spent when the offer is accepted."""

    id, rank, uses = "dependable", "Q", 3

    def offers(self, state: State, owner: Character) -> list[Option]:
        if not self.ready(owner) or not state.challenge:
            return []
        offer = Help(owner.face, None, self.id)
        try:
            check_help(state, offer)
        except Refusal:
            return []
        return [self.offer(owner, warnings=help_warnings(state, offer))]

    def use(self, game: Game, owner: Character, command: UseAbility) -> None:
        offer_help(game, Help(owner.face, None, self.id))


class Shield(Ability):
    id, rank, uses = "shield", "Q", 1
    COST = 3

    def protections(self, state: State, owner: Character, harm: Task) -> list[Option]:
        cost = numbers(state.discard)[-self.COST :]
        if harm.who != owner.face or len(cost) < self.COST:
            return []
        return [choice(owner.face, self.id, self.say("use", cards=cost), cards=cost)]

    def protect(self, game: Game, owner: Character, harm: Task, answer: Answer) -> None:
        game.move(answer.cards, "discard", "lost")
        self.spend(game, owner.face)
        self.tell(game, owner.face, cards=answer.cards)


class SelfReliant(Ability):
    id, rank, uses = "self-reliant", "Q", 3
    TERM = Term("ability.self-reliant.name", -1)

    def offers(self, state: State, owner: Character) -> list[Option]:
        challenge = own_turn(state, owner.face)
        if not challenge or challenge.helps or challenge.alone_by or not self.ready(owner):
            return []
        return [self.offer(owner)] if would_lower(state, challenge, self.TERM) else []

    def use(self, game: Game, owner: Character, command: UseAbility) -> None:
        game.update(replace(game.state.running, alone_by=self.id))
        add_term(game, self.TERM)
        self.spend(game, owner.face)
        self.tell(game, owner.face)


class InReserve(Ability):
    id, rank, uses = "in-reserve", "Q", 3
    moment, order = "salvage", 4
    interrupts = True

    def choices(self, state: State, task: Task) -> list[Option]:
        challenge = state.running
        if challenge.outcome is not Outcome.FOLDED or not self.ready(state.characters[task.who]):
            return []
        doomed = tuple(card for card in numbers(state.table) if card in challenge.doomed)
        return self.or_pass(task.who, self.one_of(task.who, doomed))

    def answer(self, game: Game, task: Task, answer: Answer, who: str) -> None:
        for card in answer.cards:
            steal(game, self, who, card)
            game.emit(CardReserved(card))
            self.spend(game, who)
            game.then(task)

    def offers(self, state: State, owner: Character) -> list[Option]:
        if not state.reserved or not others_turn(state, owner.face):
            return []
        return [
            self.offer(owner, "offer", cards=(c,), warnings=plays_diamond(state, c), private=True)
            for c in state.pile(owner.face)
            if c in state.reserved
        ]

    def use(self, game: Game, owner: Character, command: UseAbility) -> None:
        acting = game.state.running.who
        release_hold(game, owner.face)
        self.tell(game, owner.face, "offered", other=acting, cards=command.cards)
        game.then(Task("reserve_offer", acting, owner.face, cards=command.cards))


class ReserveOffer(Step):
    """The acting player's consent to a card from In Reserve."""

    id = "reserve_offer"
    in_challenge = True

    def choices(self, state: State, task: Task) -> list[Option]:
        (card,) = task.cards
        if card not in state.pile(task.other):
            return []
        warnings = plays_diamond(state, card)
        play = choice(task.who, "accept_card", cards=task.cards, warnings=warnings)
        return [play, choice(task.who, "refuse")]

    def question(self, state: State, task: Task) -> Phrase:
        return phrase(
            "ability.in-reserve.consent", who=task.who, other=task.other, cards=task.cards
        )

    def answer(self, game: Game, task: Task, answer: Answer, who: str) -> None:
        if answer.choice == "accept_card":
            play_card(game, task.cards[0], task.other)
        else:
            game.tell("ability.in-reserve.refused", who=who, cards=task.cards)


class Foresight(CardStep, Ability):
    id, rank, uses = "foresight", "Q", 3
    in_challenge = interrupts = True

    def offers(self, state: State, owner: Character) -> list[Option]:
        if self._secret(state, owner):
            return [self.offer(owner, "share")]
        unknown = state.deck and not state.known_top(owner.face)
        can_look = unknown and self.ready(owner) and others_turn(state, owner.face)
        return [self.offer(owner)] if can_look else []

    def use(self, game: Game, owner: Character, command: UseAbility) -> None:
        if command.choice == "use":
            game.then(Task(self.id, owner.face))
            return
        card = game.state.deck[0]
        game.emit(TopSeen(card, EVERYONE))
        release_hold(game, owner.face)
        self.tell(game, owner.face, "shared", card=card)

    def viewer(self, task: Task) -> str:
        return task.who

    def got(self, game: Game, task: Task, card: Card) -> None:
        if not game.state.known_top(task.who):
            game.emit(TopSeen(card, task.who))
        self.spend(game, task.who)
        self.tell(game, task.who)

    def _secret(self, state: State, owner: Character) -> Cards:
        return () if state.known_top() else state.known_top(owner.face)
