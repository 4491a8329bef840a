"""People's words that are no part of the story, and are quoted in the Chronicle's margin."""

from thdaw.story.markup import as_plain
from thdaw.story.quoting import quotable
from thdaw.words import Words

from .book import Prose


def unplayed(words: Words, who: str, text: str) -> str:
    return words("print.told.unplayed", who=who, text=_quoted(words, text))


def before_a_correction(words: Words, sentence: Prose) -> str:
    who, text = sentence.who or words("term.gm"), _quoted(words, sentence.text)
    return words("print.told.corrected", who=who, text=text)


def _quoted(words: Words, text: str) -> str:
    return quotable(words, " ".join(as_plain(text).split()))
