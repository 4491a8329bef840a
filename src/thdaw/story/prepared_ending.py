"""The ending that a campaign's notes for the GM have ready."""

import re

from thdaw.words.catalogue import LANGUAGES, page_words_for

from .house_moves import parts_of
from .markup import as_plain

_PARAGRAPH = re.compile(r"\n\s*\n")


def prepared_ending(gm_notes: str) -> tuple[str, str]:
    """Of the paragraph that begins "The end.": the words to read out, and its lines for the GM."""
    # The notes need not be in their reader's language.
    labels = "|".join(re.escape(page_words_for(it)("evening.ending_label")) for it in LANGUAGES)
    label = re.compile(rf"^\**(?:{labels})\**[.:]\**\s*", re.IGNORECASE | re.MULTILINE)
    if not (found := label.search(gm_notes)):
        return "", ""
    aloud, aside, _ = parts_of(_PARAGRAPH.split(gm_notes[found.end() :])[0])
    return as_plain(aloud), aside
