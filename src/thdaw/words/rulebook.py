"""The rules of play as a reader meets them, each paragraph marked with where it comes from."""

from dataclasses import dataclass
from enum import StrEnum

from thdaw.rules.values.own_rules import Rulings

from .catalogue import Words


class Mark(StrEnum):
    """Named by `rulebook.mark.<value>` and explained by `rulebook.meaning.<value>`."""

    PRINTED = "printed"
    READING = "reading"
    HOUSE = "house"
    GROUP = "group"


PRINTED, READING, HOUSE, GROUP = Mark

#: Each section's paragraphs in order. The marks are here so that no translation can differ.
_OUTLINE: dict[str, dict[str, Mark]] = {
    "cards": {
        "suits": PRINTED,
        "values": READING,
        "deck": READING,
        "diamond_faces": HOUSE,
        "diamond_numbers": READING,
        "piles": READING,
        "empty": HOUSE,
        "exhausted": HOUSE,
        "shuffle": READING,
    },
    "challenge": {
        "call": PRINTED,
        "decline": READING,
        "sum": READING,
        "draw": READING,
        "success": PRINTED,
        "critical": PRINTED,
        "triumph": PRINTED,
        "failure": PRINTED,
        "order": READING,
    },
    "compromised": {"third": PRINTED, "after": READING, "worse": HOUSE, "harmless": READING},
    "fold": {"partial": PRINTED, "first": HOUSE, "dice": PRINTED, "neither": READING},
    "help": {"how": PRINTED, "when": READING, "once": READING, "consent": HOUSE},
    "prepare": {"how": PRINTED, "limits": READING, "chains": READING},
    "reaction": {"how": PRINTED, "applies": READING, "alone": HOUSE},
    "steal": {"how": PRINTED, "when": READING},
    "cheat": {"how": PRINTED, "counts": READING, "hands": HOUSE},
    "tempt-fate": {"how": PRINTED, "wild": READING, "when": HOUSE},
    "oracle": {"how": HOUSE},
    "missions": {
        "clocks": READING,
        "aim": READING,
        "fresh": HOUSE,
        "healing": HOUSE,
        "start": READING,
        "shortcut": PRINTED,
        "lost": HOUSE,
        "ending": HOUSE,
    },
    "targets": {"approach": PRINTED, "defences": PRINTED, "floor": READING, "against": READING},
    "extraction": {"how": PRINTED, "fate": READING},
    "weak-points": {"claim": READING, "sheet": PRINTED, "swap": HOUSE},
    "harm": {"boxes": PRINTED, "dealt": READING, "effect": HOUSE, "again": HOUSE},
    "facing-fate": {"how": READING, "lost": READING, "new": READING},
    "characters": {
        "sheet": PRINTED,
        "modifiers": READING,
        "abilities": READING,
        "campaign": PRINTED,
    },
    "advances": {"modifiers": PRINTED, "choice": READING, "when": HOUSE},
    "endings-order": {
        "result": READING,
        "cards": READING,
        "next": READING,
        "harm": READING,
        "asking": READING,
    },
    "secrets": {"deck": HOUSE, "open": HOUSE, "hands": HOUSE, "gm": HOUSE, "odds": HOUSE},
    "corrections": {"any": HOUSE, "undo": HOUSE, "settings": HOUSE},
    "real-deck": {"how": HOUSE, "hands": HOUSE},
    "solo": {"how": HOUSE, "oracle": HOUSE},
}
#: The setting that changes a paragraph, which describes that setting's default.
_SETTINGS = {
    "cards.empty": "empty_deck",
    "compromised.after": "compromised_diamonds",
    "help.once": "help_attempts",
    "missions.fresh": "between_missions",
    "missions.healing": "healing",
    "weak-points.swap": "weak_points",
    "harm.effect": "harm_effect",
    "facing-fate.lost": "lost_faces",
    "secrets.hands": "hands",
    "secrets.odds": "odds",
}
#: The section of each of a group's rulings, and the paragraphs that it takes the place of.
RULED = {
    "harm": ("harm", ("dealt", "effect", "again")),
    "facing_fate": ("facing-fate", ("how",)),
    "critical_failure": ("compromised", ("worse",)),
    "failed_mission": ("missions", ("lost",)),
    "new_character": ("facing-fate", ("new",)),
    "ending": ("missions", ("ending",)),
}

ANCHORS = tuple(_OUTLINE)


@dataclass(frozen=True)
class Paragraph:
    text: str
    mark: Mark
    setting: str | None
    #: What a group's ruling is about, which its own words may not say.
    topic: str = ""


@dataclass(frozen=True)
class Section:
    anchor: str
    title: str
    paragraphs: tuple[Paragraph, ...]


def rulebook(words: Words, rulings: Rulings | None = None) -> tuple[Section, ...]:
    return tuple(_section(words, anchor, rulings or Rulings()) for anchor in ANCHORS)


def our_ruling(words: Words, topic: str) -> str:
    """What holds until the group has written its own."""
    anchor, names = RULED[topic]
    return " ".join(words(f"rulebook.{anchor}.{name}") for name in names)


def _section(words: Words, anchor: str, rulings: Rulings) -> Section:
    paragraphs = {
        name: Paragraph(words(f"rulebook.{anchor}.{name}"), mark, _SETTINGS.get(f"{anchor}.{name}"))
        for name, mark in _OUTLINE[anchor].items()
    }
    for topic, (section, (first, *others)) in RULED.items():
        if section == anchor and (text := getattr(rulings, topic).strip()):
            paragraphs[first] = Paragraph(text, GROUP, None, words(f"own.topic.{topic}"))
            for name in others:
                del paragraphs[name]
    return Section(anchor, words(f"rulebook.{anchor}.title"), tuple(paragraphs.values()))
