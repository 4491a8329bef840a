"""The rules: all of them as a page, and one section as a panel."""

from typing import NamedTuple

from thdaw.rules import ABILITIES, SETTINGS, Campaign, Card
from thdaw.rules.engine.ability import Ability, played_as
from thdaw.rules.values.cards import LETTERS
from thdaw.words import Words
from thdaw.words.rulebook import Mark, Section, rulebook

from ..wording import AbilityNote, ability_note
from .manage import Setting, setting_of


class AbilityEntry(NamedTuple):
    note: AbilityNote
    #: The face that starts with it.
    face: Card
    reading: str


class RulebookPage(NamedTuple):
    sections: tuple[Section, ...]
    ranks: tuple[tuple[str, tuple[AbilityEntry, ...]], ...]
    settings: tuple[Setting, ...]
    marks: tuple[Mark, ...]
    #: The campaign's own abilities, each with who can learn it.
    own: tuple[tuple[AbilityNote, str], ...]


class RulePanel(NamedTuple):
    section: Section


def rulebook_page_of(words: Words, campaign: Campaign | None = None) -> RulebookPage:
    """With a campaign, as that group plays."""
    return RulebookPage(
        rulebook(words, campaign.rulings if campaign else None),
        tuple(
            (
                words(f"term.rank.{rank}" if rank else "page.rules.advances"),
                tuple(_entry(words, each) for each in ABILITIES.values() if each.rank == rank),
            )
            for rank in ("J", "Q", "K", None)
        ),
        tuple(setting_of(words, name) for name in SETTINGS),
        tuple(mark for mark in Mark if campaign or mark is not Mark.GROUP),
        tuple(
            (ability_note(words, played_as(each)), words(f"own.rank.{each.rank}"))
            for each in (campaign.abilities if campaign else ())
        ),
    )


def rule_panel_of(words: Words, anchor: str, campaign: Campaign | None = None) -> RulePanel | None:
    sections = rulebook(words, campaign.rulings if campaign else None)
    return next((RulePanel(each) for each in sections if each.anchor == anchor), None)


def _entry(words: Words, ability: Ability) -> AbilityEntry:
    reading = f"ability.{ability.id}.reading"
    return AbilityEntry(
        ability_note(words, ability),
        ability.rank + LETTERS[ability.suit] if ability.rank and ability.suit else "",
        words(reading) if words.has(reading) else "",
    )
