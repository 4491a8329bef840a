"""A campaign's settings. The first value of each is its default."""

from dataclasses import dataclass
from typing import Literal, get_args, get_type_hints


@dataclass(frozen=True)
class Settings:
    empty_deck: Literal["shuffle", "ask"] = "shuffle"
    between_missions: Literal["all_return", "lost_stays", "hands_kept", "both"] = "all_return"
    compromised_diamonds: Literal["fatal", "miss"] = "fatal"
    help_attempts: Literal["per_challenge", "per_player"] = "per_challenge"
    weak_points: Literal["swap", "add"] = "swap"
    healing: Literal["between_missions", "by_hand"] = "between_missions"
    harm_effect: Literal["none", "plus_one"] = "none"
    lost_faces: Literal["leave", "stay"] = "leave"
    hands: Literal["open", "secret"] = "open"
    odds: Literal["exact", "words", "off"] = "exact"


SETTINGS: dict[str, tuple[str, ...]] = {
    name: get_args(hint) for name, hint in get_type_hints(Settings).items()
}
