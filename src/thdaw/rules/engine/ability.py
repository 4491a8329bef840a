"""What an ability is, and the few named places where one can act."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from typing import ClassVar, Literal, NamedTuple, cast

from ..values.campaign import Campaign
from ..values.cards import Card, Cards, Suit
from ..values.challenge import Use
from ..values.character import Character
from ..values.copying import replace
from ..values.endings import MISS_LIMIT
from ..values.own_rules import Effect, OwnAbility, Per
from ..values.phrases import Phrase
from ..values.refusal import Malformed, Param, Refusal
from ..values.state import State, Task
from .agenda import STEPS, Answer, Step, choice
from .command import Actor, Move, Option
from .fields import AnyCard, Name, Sentence
from .game import Game

#: When an ability takes a turn on the agenda, as a `Step` with its owner in `task.who`.
Moment = Literal["session", "mission", "rescue", "folding", "salvage", "helped"]

#: The printed ones. A campaign's own are in its `Campaign`, and nowhere else.
ABILITIES: dict[str, "Ability"] = {}
#: What plays an own ability, by its effect.
EFFECTS: dict[Effect, Callable[[OwnAbility], "Ability"]] = {}


class Ability(Step):
    """Its texts are in the catalogues under `ability.<id>`."""

    #: `J`, `Q` or `K`; the three advances have none.
    rank: str | None = None
    #: The face of this suit starts with it.
    suit: ClassVar[Suit | None] = None
    uses: int | None = None
    per: Per = "mission"
    moment: ClassVar[Moment | None] = None
    #: Its place among the others of the same moment.
    order: ClassVar[int] = 0

    extra_misses: int = 0
    fold_bonus: int = 0
    #: Its step replaces the first draw of its owner's Challenges.
    takes_first_draw: ClassVar[bool] = False
    #: Cards played from hand roll after the Challenge, and may come back.
    wagers_hand: ClassVar[bool] = False
    bars_help: ClassVar[bool] = False
    #: It acts between the cards of others, so its owner may ask the table to wait.
    interrupts: ClassVar[bool] = False
    immune_in: ClassVar[Suit | None] = None
    lowers_modifier: ClassVar[bool] = False
    needs_hand: ClassVar[bool] = False
    fills_hand: ClassVar[bool] = False
    #: Taking it leaves choices to make, once and for good.
    leaves_choices: ClassVar[bool] = False
    #: Using it takes a line of text. This is the table of suggestions for that line.
    writes: ClassVar[str] = ""
    #: What it leaves on the board goes with the mission, whatever has been written on it.
    expires: ClassVar[bool] = False
    #: What the GM wrote, if it is a campaign's own.
    own: OwnAbility | None = None

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        if "id" in vars(cls):
            if cls.moment in ("rescue", "salvage", "helped") or cls.takes_first_draw:
                cls.in_challenge = True
            ABILITIES[cls.id] = cast(Ability, STEPS[cls.id])

    # What an ability may override, beside the methods of `Step`.

    @property
    def used_unasked(self) -> bool:
        return type(self).offers is not Ability.offers

    def task_for(self, face: Card) -> Task:
        """Its turn at its `moment`."""
        return Task(self.id, face)

    def offers(self, state: State, owner: Character) -> list[Option]:
        """The ways that its owner could use it now, unasked."""
        return []

    def accepts(self, state: State, owner: Character, command: "UseAbility") -> bool:
        bare = replace(command, text="")
        for option in self.offers(state, owner):
            if option.command == bare:
                if option.needs_text and not command.text.strip():
                    raise Malformed("text_needed", field="text")
                return True
        return False

    def use(self, game: Game, owner: Character, command: "UseAbility") -> None:
        raise NotImplementedError

    def protections(self, state: State, owner: Character, harm: Task) -> list[Option]:
        """Its choices in the window before harm lands. Their `choice` is this ability's id."""
        return []

    def protect(self, game: Game, owner: Character, harm: Task, answer: Answer) -> None:
        """The harm is cancelled unless this puts it back on the agenda."""
        raise NotImplementedError

    def helps_fold(self, state: State, owner: Character) -> bool:
        """Whether using it could save a card, if its owner Folds with what is on the table."""
        return False

    def modifier_change(self, owner: Character, suit: Suit) -> int:
        """What its personal `Term` is worth, which is worked out from the sheet each time."""
        return 0

    def can_be_taken(self, owner: Character) -> bool:
        return self.id not in owner.abilities

    def taken_by(self, owner: Character) -> Character:
        return replace(owner, abilities=(*owner.abilities, self.id))

    def left_to_choose(self, owner: Character, campaign: Campaign) -> list[Option]:
        """For one that `leaves_choices`. Late in a campaign, one may be owed with none to make."""
        return []

    # Tools for the abilities themselves.

    @property
    def named(self) -> dict[str, Param]:
        """The parameters that fill a sentence's `{ability}`."""
        return {"ability": self.id, "own": self.own.name} if self.own else {"ability": self.id}

    def left(self, owner: Character) -> int:
        return 1 if self.uses is None else max(self.uses - owner.spent.get(self.id, 0), 0)

    def ready(self, owner: Character) -> bool:
        return owner.present and self.id in owner.abilities and self.left(owner) > 0

    def spend(self, game: Game, face: Card) -> None:
        if self.uses is not None:
            owner = game.state.characters[face]
            spent = owner.spent | {self.id: owner.spent.get(self.id, 0) + 1}
            game.update(replace(owner, spent=spent))
            challenge = game.state.challenge
            if challenge and challenge.outcome and self.in_challenge:
                game.update(replace(challenge, uses=(*challenge.uses, Use(face, self.id))))

    def say(self, key: str, /, **params: Param) -> Phrase:
        return Phrase(f"ability.{self.id}.{key}", params)

    def tell(self, game: Game, who: Card, key: str = "told", /, **params: Param) -> None:
        game.announce(f"ability.{self.id}.{key}", who=who, **params)

    def question(self, state: State, task: Task) -> Phrase:
        return self.say("prompt", who=task.who, other=task.other)

    def offer(
        self,
        owner: Character,
        key: str = "use",
        *,
        cards: Cards = (),
        suit: Suit | None = None,
        warnings: tuple[Phrase, ...] = (),
        private: bool = False,
        needs_text: bool = False,
    ) -> Option:
        label = self.say(key, cards=cards, suit=suit or "")
        command = UseAbility(self.id, key, cards, suit)
        return Option(owner.face, label, command, warnings, private, needs_text)

    def one_of(self, who: Card, cards: Cards, key: str = "use") -> list[Option]:
        """A choice for each of these cards."""
        return [choice(who, key, self.say(key, card=card), cards=(card,)) for card in cards]

    def or_pass(self, who: Card, options: list[Option]) -> list[Option]:
        return [*options, choice(who, "pass")] if options else []


@dataclass(frozen=True)
class UseAbility(Move, name="use_ability"):
    """Use an ability that nobody asked about."""

    role = "character"
    ability: Name
    choice: Name = "use"
    cards: tuple[AnyCard, ...] = ()
    suit: Suit | None = None
    text: Sentence = ""

    def check(self, state: State, actor: Actor) -> None:
        owner, ability = state.living(actor.character), ability_named(self.ability, state.campaign)
        if ability.id not in owner.abilities:
            raise Refusal("ability_not_known", who=owner.face, **ability.named)
        if not owner.present or not ability.accepts(state, owner, self):
            code = "ability_not_now" if ability.left(owner) > 0 else "no_uses_left"
            raise Refusal(code, **ability.named)

    def run(self, game: Game, actor: Actor) -> None:
        ability = ability_named(self.ability, game.state.campaign)
        ability.use(game, game.state.characters[actor.character], self)


@lru_cache(maxsize=1024)
def played_as(own: OwnAbility) -> Ability:
    """Kept by all that the GM wrote, so two tables share one only if it is the same."""
    return EFFECTS[own.effect](own)


def find_ability(id: str, campaign: Campaign | None) -> Ability | None:
    if id in ABILITIES:
        return ABILITIES[id]
    own = campaign.own_ability(id) if campaign else None
    return played_as(own) if own else None


def ability_named(id: str, campaign: Campaign | None = None) -> Ability:
    """A printed one, or one of this campaign's own."""
    ability = find_ability(id, campaign)
    if ability is None:
        raise Malformed("unknown_ability", text=id)
    return ability


def abilities_of(character: Character, campaign: Campaign) -> tuple[Ability, ...]:
    return traits(character, campaign).abilities


def learnable(rank: str, campaign: Campaign | None = None) -> list[Ability]:
    """A rank's list. Its three suit abilities come with a face, or from the GM."""
    printed = [each for each in ABILITIES.values() if each.rank == rank and each.suit is None]
    own = campaign.abilities if campaign else ()
    return printed + [played_as(each) for each in own if each.suits_rank(rank)]


class Traits(NamedTuple):
    """The sum of what some abilities do without being used."""

    miss_limit: int
    fold_bonus: int
    first_draw: str | None
    wager: str | None
    bars_help: bool
    interrupts: bool
    moments: dict[Moment, tuple[Ability, ...]]
    abilities: tuple[Ability, ...]


def traits(character: Character, campaign: Campaign) -> Traits:
    ids = character.abilities
    if not campaign.abilities:
        return _traits(ids)
    return _traits(ids, *[each for each in campaign.abilities if each.id in ids])


@lru_cache(maxsize=4096)
def _traits(ids: tuple[str, ...], *own: OwnAbility) -> Traits:
    known = ABILITIES | {each.id: played_as(each) for each in own}
    abilities = tuple([known[id] for id in ids])
    moments = {each.moment for each in abilities if each.moment}
    return Traits(
        MISS_LIMIT + sum(each.extra_misses for each in abilities),
        sum(each.fold_bonus for each in abilities),
        next((each.id for each in abilities if each.takes_first_draw), None),
        next((each.id for each in abilities if each.wagers_hand), None),
        any(each.bars_help for each in abilities),
        any(each.interrupts for each in abilities),
        {moment: tuple(each for each in abilities if each.moment == moment) for moment in moments},
        abilities,
    )


def tasks_at(state: State, moment: Moment, first: Card | None = None) -> list[Task]:
    """A task for each ability of this moment: by its order, then `first`, then by seat."""
    due = [
        (ability, face)
        for face, owner in state.characters.items()
        for ability in traits(owner, state.campaign).moments.get(moment, ())
        if ability.ready(owner)
    ]
    if not due:
        return []
    due.sort(key=lambda pair: (pair[0].order, pair[1] != first))
    return [ability.task_for(face) for ability, face in due]
