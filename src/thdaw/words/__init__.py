"""Everything that a person reads, in their language."""

from .catalogue import DEFAULT_LANGUAGE, LANGUAGES, LOCALES, Words, choose_language, words_for

__all__ = ["DEFAULT_LANGUAGE", "LANGUAGES", "LOCALES", "Words", "choose_language", "words_for"]
