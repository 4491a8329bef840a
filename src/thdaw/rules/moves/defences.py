"""A Challenge that aims at one of a Target's defences, which winning it tears down."""

from ..engine.game import Game
from ..values.campaign import Campaign, Defence
from ..values.cards import TARGET_CARDS
from ..values.challenge import Challenge
from ..values.copying import replace
from ..values.endings import SUCCESSES


def standing_defences(campaign: Campaign) -> dict[str, Defence]:
    """By what a Challenge calls each: its Target's card, a space, and its name."""
    return {
        f"{card} {defence.name}": defence
        for card, target in zip(TARGET_CARDS, campaign.targets, strict=True)
        for defence in target.defences
        if defence.standing and not target.fate
    }


def _set(game: Game, aim: str, *, standing: bool) -> Defence | None:
    """Gives the defence as it was, if that has changed it."""
    card, _, name = aim.partition(" ")
    campaign, index = game.state.campaign, TARGET_CARDS.index(card)
    target = campaign.targets[index]
    for at, old in enumerate(target.defences):
        if old.name == name and (old.standing != standing or not old.known):
            new = replace(old, standing=standing, known=True)
            defences = (*target.defences[:at], new, *target.defences[at + 1 :])
            game.update(campaign.with_target(index, replace(target, defences=defences)))
            return old
    return None


def _names(game: Game, aim: str) -> dict[str, str]:
    card, _, name = aim.partition(" ")
    return {"target": game.state.campaign.target_name(TARGET_CARDS.index(card)), "text": name}


def take_aim(game: Game, challenge: Challenge) -> None:
    """Everyone learns of a defence that is aimed at."""
    if challenge.defence in standing_defences(game.state.campaign):
        _set(game, challenge.defence, standing=True)
        game.tell("story.defence_aimed", **_names(game, challenge.defence))


def record_defence(game: Game, challenge: Challenge) -> Challenge:
    """Make its defence agree with a Challenge's outcome. Gives it back with that noted."""
    won, aim = challenge.outcome in SUCCESSES, challenge.defence
    if not aim or won == challenge.tore_down or not _set(game, aim, standing=not won):
        return challenge
    if won:
        game.tell("story.defence_down", **_names(game, aim))
    else:
        game.announce("story.defence_stands", **_names(game, aim))
    return replace(challenge, tore_down=won)
