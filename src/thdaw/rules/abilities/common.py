"""What several abilities share."""

from ..engine.ability import Ability, UseAbility
from ..engine.command import Option
from ..engine.game import Game
from ..values.campaign import Asset
from ..values.cards import Card, Cards, Suit
from ..values.challenge import Challenge, Term
from ..values.character import Character
from ..values.copying import replace
from ..values.state import State, Task

#: Of one ability for one character, and on the whole board, where `Count` must reach each one.
MOST_OWN_ASSETS, MOST_ASSETS = 20, 100


class StoryAbility(Ability):
    """It acts in the story alone: a use is spent and the log says so."""

    def offers(self, state: State, owner: Character) -> list[Option]:
        return [self.offer(owner)] if self.ready(owner) and not state.agenda else []

    def use(self, game: Game, owner: Character, command: UseAbility) -> None:
        self.spend(game, owner.face)
        self.tell(game, owner.face)
        if command.text:
            game.tell("story.detail", text=command.text)


def board_has_room(state: State, ability: str, owner: Card) -> bool:
    assets = state.campaign.assets
    own = sum((each.ability, each.owner) == (ability, owner) for each in assets)
    return own < MOST_OWN_ASSETS and len(assets) < MOST_ASSETS


def add_asset(game: Game, asset: Asset) -> None:
    campaign = game.state.campaign
    game.update(replace(campaign, assets=(*campaign.assets, asset)))


def add_term(game: Game, term: Term) -> None:
    challenge = game.state.running
    game.update(replace(challenge, terms=(*challenge.terms, term)))


def own_ending(state: State, task: Task) -> Challenge | None:
    """The Challenge that has just ended, if it is the task's owner's."""
    return state.running if state.running.who == task.who else None


def shifted(owner: Character, suit: Suit, amount: int) -> Character:
    return replace(owner, modifiers=owner.modifiers | {suit: owner.modifiers[suit] + amount})


def settled(owner: Character, ability: str) -> Character:
    """With one of the choices that this ability left them now made."""
    owed = list(owner.owed)
    owed.remove(ability)
    return replace(owner, owed=tuple(owed))


def take_from_table(game: Game, who: Card, cards: Cards) -> None:
    game.move(cards, "table", who)
    challenge = game.state.running
    game.update(replace(challenge, taken=challenge.taken + cards))


def steal(game: Game, ability: Ability, who: Card, card: Card) -> None:
    take_from_table(game, who, (card,))
    ability.tell(game, who, card=card)
