"""Where the GM writes the group's own rules, on the Manage page."""

from typing import NamedTuple

from thdaw.rules import Campaign
from thdaw.words import Words
from thdaw.words.rulebook import our_ruling


class RulingField(NamedTuple):
    topic: str
    label: str
    text: str
    ours: str


class RulingsEditor(NamedTuple):
    rulings: tuple[RulingField, ...]


def rulings_editor_of(campaign: Campaign, words: Words) -> RulingsEditor:
    return RulingsEditor(
        tuple(
            RulingField(topic, words(f"own.topic.{topic}"), text, our_ruling(words, topic))
            for topic, text in vars(campaign.rulings).items()
        )
    )
