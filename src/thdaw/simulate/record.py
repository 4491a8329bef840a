"""What is written down about one run."""

from collections import Counter
from dataclasses import dataclass, field
from typing import NamedTuple

from thdaw.rules import Outcome

#: Each is true or false of a run, so its mean is a chance. Texts: `forecast.measure.<name>`.
CHANCES = ("deck_lasted", "cards_lasted", "compromised", "campaign_won")
COUNTS = (
    "cards_left",
    "cards_lost",
    "wins",
    "folds",
    "failures",
    "harms",
    "characters_lost",
    "missions",
    "targets_down",
)
#: How many of the Challenges that the GM called ended each way.
OUTCOMES = tuple(f"outcome.{outcome}" for outcome in Outcome)
MEASURES = CHANCES + COUNTS + OUTCOMES
CAMPAIGN_ONLY = ("campaign_won", "missions", "targets_down")


class Moment(NamedTuple):
    """How things stand after a Challenge or, in a campaign, after a mission."""

    cards_left: int
    deck_lasted: bool
    cards_lasted: bool
    compromised: bool
    #: That Challenge was won, or the campaign has been by now.
    won: bool


@dataclass
class Record:
    measures: Counter[str] = field(default_factory=Counter)
    moments: list[Moment] = field(default_factory=list)
    uses: Counter[str] = field(default_factory=Counter)
