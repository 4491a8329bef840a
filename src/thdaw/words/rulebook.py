"""The rules of play as a reader meets them, each paragraph marked with where it comes from."""

from dataclasses import dataclass
from enum import StrEnum

from .catalogue import Words


class Mark(StrEnum):
    """Named by `rulebook.mark.<value>` and explained by `rulebook.meaning.<value>`."""

    PRINTED = "printed"
    READING = "reading"
    HOUSE = "house"


PRINTED, READING, HOUSE = Mark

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
        "gm": HOUSE,
    },
    "targets": {"approach": PRINTED, "defences": PRINTED, "floor": READING, "against": READING},
    "extraction": {"how": PRINTED, "fate": READING},
    "weak-points": {"claim": READING, "sheet": PRINTED, "swap": HOUSE},
    "harm": {"boxes": PRINTED, "dealt": READING, "effect": HOUSE, "again": HOUSE},
    "facing-fate": {"how": READING, "lost": READING},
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
ANCHORS = tuple(_OUTLINE)


@dataclass(frozen=True)
class Paragraph:
    text: str
    mark: Mark
    setting: str | None


@dataclass(frozen=True)
class Section:
    anchor: str
    title: str
    paragraphs: tuple[Paragraph, ...]


def rulebook(words: Words) -> tuple[Section, ...]:
    return tuple(_section(words, anchor) for anchor in ANCHORS)


def _section(words: Words, anchor: str) -> Section:
    paragraphs = tuple(
        Paragraph(words(f"rulebook.{anchor}.{name}"), mark, _SETTINGS.get(f"{anchor}.{name}"))
        for name, mark in _OUTLINE[anchor].items()
    )
    return Section(anchor, words(f"rulebook.{anchor}.title"), paragraphs)
