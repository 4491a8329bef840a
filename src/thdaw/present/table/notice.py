"""One line beneath the cards, and what makes it grave or ends it."""

from typing import NamedTuple

from thdaw.story.items import Entry
from thdaw.story.telling import codes

TONES = {"story.character_lost": "grave", "story.damaged": "bad", "story.box_ticked": "bad"}
FATES = codes("faces_fate survived")
NEW_STAGE = ("shown", "ending")


class Notice(NamedTuple):
    text: str
    #: `plain`, `aside`, `secret`, `result`, `bad` or `grave`.
    tone: str = "plain"
    #: It is about this seat's character, or is a deed that the GM has to answer.
    yours: bool = False
    href: str = ""
    panel: str = ""


def moves_on(entry: Entry) -> bool:
    return entry.kind in (*NEW_STAGE, "talk") and not entry.to
