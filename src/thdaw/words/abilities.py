"""An ability's name and text: from the catalogues, or as the GM wrote them."""

from typing import TYPE_CHECKING

from .catalogue import Words

if TYPE_CHECKING:
    from thdaw.rules import Ability, OwnAbility


def ability_name(words: Words, ability: "Ability") -> str:
    """For a list or a sentence, so an own one says that it is the group's."""
    if ability.own:
        return words("own.ability.named", name=ability.own.name)
    return words(f"ability.{ability.id}.name")


def ability_text(words: Words, ability: "Ability") -> str:
    """An own one ends with what it does to the cards, in our words."""
    if ability.own:
        parts = ability.own.text.strip(), effect_text(words, ability.own)
        return "\n\n".join(filter(None, parts))
    return words(f"ability.{ability.id}.text")


def effect_text(words: Words, own: "OwnAbility") -> str:
    if own.effect == "none":
        return ""
    always = f"ability.own.{own.effect}.always"
    key = always if not own.uses and words.has(always) else f"ability.own.{own.effect}.text"
    return words(key, number=own.amount, when=words(f"own.after.{own.after}"))
