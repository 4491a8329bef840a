"""People's words that are no part of the story, and are quoted in the Chronicle's margin."""

from thdaw.story.markup import as_plain
from thdaw.story.quoting import quotable
from thdaw.words import Words
from thdaw.words.sentences import cut_short

from .book import Prose

#: A margin has room for so many letters of them.
_LONGEST = 200


def unplayed(words: Words, who: str, text: str) -> str:
    return words("print.told.unplayed", who=who, text=_excerpt(words, text))


def before_a_correction(words: Words, sentence: Prose) -> str:
    who, text = sentence.who or words("term.gm"), _excerpt(words, sentence.text)
    return words("print.told.corrected", who=who, text=text)


def _excerpt(words: Words, text: str) -> str:
    return quotable(words, cut_short(as_plain(text), _LONGEST))
