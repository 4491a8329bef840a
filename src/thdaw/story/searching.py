"""What it means for a text to match a search: it has every word, whatever its case and accents."""

import unicodedata
from collections.abc import Sequence

from thdaw.rules import Malformed

LONGEST_SEARCH = 200
_MOST_WORDS = 12
_ALIKE = str.maketrans({"’": "'", "\x00": ""})


def folded(text: str) -> str:
    if not text.isascii():
        apart = unicodedata.normalize("NFKD", text)
        text = "".join(
            [letter for letter in apart if unicodedata.category(letter) not in ("Mn", "Cs")]
        )
    return text.translate(_ALIKE).casefold()


def words_of(search: str) -> tuple[str, ...]:
    if len(search) > LONGEST_SEARCH:
        raise Malformed("text_too_long", field="q", most=LONGEST_SEARCH)
    return tuple(dict.fromkeys(folded(search).split()))[:_MOST_WORDS]


def matches(folded_text: str, words: Sequence[str]) -> bool:
    return all(word in folded_text for word in words)
