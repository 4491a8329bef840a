"""Which texts a set-up can give in several languages, and the place that each has."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

from thdaw.rules import Campaign, Character, Defence, MakeCharacter, StartMission, Target, WeakPoint
from thdaw.rules.values.campaign import Mission
from thdaw.rules.values.copying import replace
from thdaw.rules.values.own_rules import RULING_TOPICS, OwnAbility, Rulings

from .items import FATES, OUTCOMES, Approach, Clock, Dossier, FormerName, Obstacle

T = TypeVar("T")
#: Given a text's place and the text, what to put there.
Reword = Callable[[str, str], str]

_CHARACTER = ("character", ("name", "pronouns", "concept", "weapon", "tool"))
#: Each class's word in a place, which is stored, and its texts.
TEXTS: dict[type, tuple[str, tuple[str, ...]]] = {
    Campaign: (
        "campaign",
        ("name", "setting", "notes", "gm_notes", "limits", "ending", "epilogue"),
    ),
    Rulings: ("rulings", RULING_TOPICS),
    OwnAbility: ("ability", ("name", "text")),
    Target: ("target", ("name",)),
    Defence: ("defence", ("name",)),
    WeakPoint: ("weak_point", ("name",)),
    Character: _CHARACTER,
    MakeCharacter: _CHARACTER,
    Mission: ("mission", ("name",)),
    StartMission: ("mission", ("name",)),
    Dossier: ("dossier", ("name", "text", "secret", "mission_name", *FATES)),
    FormerName: ("former_name", ("name",)),
    Obstacle: ("obstacle", ("name", *OUTCOMES)),
    Approach: ("approach", ("text", "stake")),
    Clock: ("clock", ("name", "move")),
}
DEFENCE_NAME = "defence  name"
MISSION_NAME = "mission  name"
ENDING, EPILOGUE = "campaign  ending", "campaign  epilogue"
#: The place of a text that the GM has been offered to read out, which no set-up holds.
NARRATED = "entry  text"


def players_write(place: str) -> bool:
    return place.startswith("character ") or place in ("campaign  notes", "campaign  limits")


def is_a_title(place: str) -> bool:
    """Of a mission or of the campaign."""
    return place in (MISSION_NAME, "campaign  name") or place.endswith(" mission_name")


def names_a_character(place: str) -> bool:
    return place.startswith("character ") and place.endswith(" name")


def place_of(value: object, name: str, within: str = "") -> str:
    """Such as `dossier yard secret`. What has no id or card goes by that of what it is `within`."""
    return f"{TEXTS[type(value)][0]} {_owner(value) or within} {name}"


def _owner(value: object) -> str:
    fields = vars(value)
    return str(fields.get("id") or fields.get("face") or fields.get("card") or "")


def reworded(value: T, reword: Reword, within: str = "") -> T:
    """A value, or a tuple of them, with each of its texts reworded. Any other stays as it is."""
    it: Any = value
    if type(it) is tuple:
        return cast(T, tuple([reworded(each, reword, within) for each in it]))
    if type(it) not in TEXTS:
        return value
    texts, owner, changes = TEXTS[type(it)][1], _owner(it) or within, {}
    for name, old in vars(it).items():
        if old and name in texts:
            changes[name] = reword(place_of(it, name, within), old)
        elif old and type(old) is not str:
            changes[name] = reworded(old, reword, owner)
    if isinstance(it, Obstacle):
        changes["defence"] = reworded_aim(it.defence, reword)
    new: T = replace(it, **changes)
    return new


def reworded_aim(aim: str, reword: Reword) -> str:
    """A defence as an obstacle or a Challenge names it: its Target's card, a space, its name."""
    card, _, name = aim.partition(" ")
    return f"{card} {reword(DEFENCE_NAME, name)}" if name else aim
