"""A move for the ears: sentences for a screen reader, and a sound."""

import re
from functools import lru_cache
from typing import NamedTuple

from thdaw.rules import View
from thdaw.rules.values.cards import LETTERS, SYMBOLS
from thdaw.words import Words, card_name

from ..wording import said

CARD_IN_TEXT = re.compile(r"\b(10|[2-9AJQK])([♣♥♠♦])")

#: The sound for a line whose code starts like this. The last one that applies is played.
_CUES = {
    "story.called": "call",
    "story.drew": "card",
    "story.cheated": "card",
    "story.loose_card": "card",
    "story.omen": "card",
    "story.rolled": "die",
    "story.loose_die": "die",
    "story.damaged": "lose",
    "story.ended.folded": "card",
    "story.ended.success": "win",
    "story.ended.critical_success": "win",
    "story.ended.triumph": "triumph",
    "story.target_fell": "triumph",
    "story.mission_won": "triumph",
    "story.ended.failure": "lose",
    "story.ended.critical_failure": "lose",
    "story.ended.compromised": "compromised",
    "story.mission_lost": "compromised",
}
#: Enough for the longest Fold. After a long absence the rest is in the story.
_MOST = 24
_LETTER_OF_SYMBOL = {SYMBOLS[suit]: letter for suit, letter in LETTERS.items()}


class News(NamedTuple):
    sentences: tuple[str, ...]
    cue: str


def news_of(view: View, words: Words, since: int | None) -> News:
    lines = [] if since is None else [line for line in view.story[-_MOST:] if line.version > since]
    cues = [cue for line in lines if (cue := _cue(line.code))]
    sentences = tuple([_aloud(words, said(view, words, line)) for line in lines])
    return News(sentences, cues[-1] if cues else "")


@lru_cache(maxsize=512)
def _cue(code: str) -> str:
    return next((cue for start, cue in _CUES.items() if code.startswith(start)), "")


@lru_cache(maxsize=1024)
def _aloud(words: Words, text: str) -> str:
    """A screen reader would spell out the suit symbols."""
    return CARD_IN_TEXT.sub(lambda m: card_name(words, m[1] + _LETTER_OF_SYMBOL[m[2]]), text)
