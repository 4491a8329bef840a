"""Where the sentences of someone's text begin and end."""

import re

_TITLES = ("Mr", "Mrs", "Ms", "Dr", "St", "Prof", "Sig", "Dott")
#: The space between two sentences. A title's full stop ends none, and nor does a number's.
BETWEEN_SENTENCES = re.compile(
    r"(?:(?<=[.!?…])|(?<=[.!?…]\)))"
    + "".join(rf"(?<!\b{title}\.)" for title in _TITLES)
    + r"(?!(?<=\b[Nn]o\.)\s+\d)(?!(?<=\bn\.)\s+\d)\s+(?=[^\sa-zà-ÿ])|(?<!\s)\s*\n\s*"
)


def sentences_of(text: str) -> list[str]:
    return BETWEEN_SENTENCES.split(text)


def upper_first(text: str) -> str:
    return text[:1].upper() + text[1:]
