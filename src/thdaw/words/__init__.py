"""Everything that a person reads, in their language."""

from .catalogue import DEFAULT_LANGUAGE, LANGUAGES, LOCALES, Words, choose_language, words_for
from .sentences import Names, card_name, name_of, names_in, names_when, say, say_refusal, signed

__all__ = [
    "DEFAULT_LANGUAGE",
    "LANGUAGES",
    "LOCALES",
    "Names",
    "Words",
    "card_name",
    "choose_language",
    "name_of",
    "names_in",
    "names_when",
    "say",
    "say_refusal",
    "signed",
    "words_for",
]
