"""The shapes of views and stories, for `/openapi.json`."""

from dataclasses import dataclass
from typing import Any

from thdaw.rules import Card
from thdaw.rules.values.refusal import Param


@dataclass(frozen=True)
class OptionOutline:
    who: str
    label: str
    command: dict[str, Any]
    warnings: list[str]


@dataclass(frozen=True)
class ChallengeOutline:
    cards: list[Card]


@dataclass(frozen=True)
class StoryLine:
    version: int
    code: str
    params: dict[str, Param]
    proxy: Card | None
    text: str


@dataclass(frozen=True)
class Story:
    lines: list[StoryLine]


@dataclass(frozen=True)
class Outline:
    """What every view has. Its other fields are those of `thdaw.rules.View`."""

    name: str
    version: int
    deck_size: int
    discard: list[Card]
    lost: list[Card]
    challenge: ChallengeOutline | None
    options: list[OptionOutline]
    question: str | None
    story: list[StoryLine]
    online: list[str]
    odds: dict[str, Any] | None
