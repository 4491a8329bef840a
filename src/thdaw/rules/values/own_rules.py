"""What a group adds to the game for one campaign."""

from dataclasses import dataclass, fields


@dataclass(frozen=True)
class Rulings:
    """The group's word at each place where we defer to the book. A blank one leaves ours."""

    harm: str = ""
    facing_fate: str = ""
    critical_failure: str = ""
    failed_mission: str = ""
    new_character: str = ""
    ending: str = ""


RULING_TOPICS = tuple(each.name for each in fields(Rulings))
