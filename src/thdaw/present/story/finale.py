"""The campaign's end on every screen, and the ending that its notes have ready."""

import re
from itertools import takewhile
from typing import NamedTuple

from thdaw.rules import View
from thdaw.rules.values.cards import Cards
from thdaw.story import Reading
from thdaw.story.house_moves import parts_of
from thdaw.story.markup import as_plain
from thdaw.story.telling import codes
from thdaw.words.catalogue import LANGUAGES, page_words_for

from ..people import living
from ..table.felt import FANNED, omen_on_show
from .stage import OnShow, stage_of

_THE_END = codes("campaign_ended epilogue")
_OMENS = codes("question omen. oracle")
_PARAGRAPH = re.compile(r"\n\s*\n")


class Finale(NamedTuple):
    name: str
    paragraphs: tuple[str, ...]
    crew: Cards


def finale_of(view: View, reading: Reading, evening_ended: bool) -> Finale | None:
    """It gives way only to what comes after it, and is back when the evening ends."""
    if view.paused or view.challenge or view.turned:
        return None
    if not evening_ended:
        later = takewhile(lambda line: not line.code.startswith(_THE_END), reversed(view.story))
        if omen_on_show(view) and (view.prompt or any(it.code.startswith(_OMENS) for it in later)):
            return None
        if isinstance(stage_of(view, reading), OnShow):
            return None
    paragraphs = tuple(filter(None, map(str.strip, _PARAGRAPH.split(view.campaign.epilogue))))
    return Finale(view.name, paragraphs, tuple(living(view)[:FANNED]))


def since_the_end(view: View, reading: Reading) -> Reading:
    """With only what has been said since the epilogue."""
    ends = (line.version for line in reversed(view.story) if line.code.startswith(_THE_END))
    end = next(ends, 0)
    return reading._replace(entries=tuple([it for it in reading.entries if it.version >= end]))


def prepared_ending(gm_notes: str) -> tuple[str, str]:
    """Of the paragraph that begins "The end.": the words to read out, and its lines for the GM."""
    # The notes need not be in their reader's language.
    labels = "|".join(re.escape(page_words_for(it)("evening.ending_label")) for it in LANGUAGES)
    label = re.compile(rf"^\**(?:{labels})\**[.:]\**\s*", re.IGNORECASE | re.MULTILINE)
    if not (found := label.search(gm_notes)):
        return "", ""
    aloud, aside, _ = parts_of(_PARAGRAPH.split(gm_notes[found.end() :])[0])
    return as_plain(aloud), aside
