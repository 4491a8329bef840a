"""What is dealt is stored in the table's language, and added to its translations in the others.

So a session keeps its language, and asks for the translator each time. A table that has no
translations takes the language of its first deal.
"""

from collections.abc import Iterable

from thdaw.story.items import Translated, Translation
from thdaw.story.phrasebook import Phrasebook
from thdaw.words import LANGUAGES, words_for

from ..setup_files.languages import texts_in


class Versions:
    """A table that has no translation yet takes the `language` of whoever deals."""

    def __init__(self, translations: Iterable[Translation], language: str) -> None:
        self._old = {each.id: each for each in translations}
        known = (it.made_in for it in self._old.values() if it.made_in in LANGUAGES)
        self.made_in = next(known, words_for(language).language)
        self.others = [each for each in LANGUAGES if each != self.made_in]
        self._texts = {it: self._old[it].texts if it in self._old else () for it in self.others}
        self._books = {language: Phrasebook(texts) for language, texts in self._texts.items()}
        self._new: dict[str, list[Translated]] = {each: [] for each in self.others}

    def text(self, language: str, text: str, place: str = "") -> str:
        """One that the table had before this deal."""
        return self._books[language].at(place, text) if language in self._books else text

    def add(self, language: str, place: str, original: str, text: str) -> None:
        """Nothing is kept twice, so redealing for ever does not fill the table."""
        if self.text(language, original, place) != text:
            self._new[language].append(Translated(place, original, text))

    def drop(self, language: str, place: str, original: str) -> None:
        """One that nothing says any more."""
        kept = (it for it in self._texts[language] if (it.place, it.original) != (place, original))
        self._texts[language] = tuple(kept)

    def add_all(self, language: str, original: object, other: object) -> None:
        """Two values that differ only in their language."""
        for (place, was), (_, text) in zip(texts_in(original), texts_in(other), strict=True):
            self.add(language, place, was, text)

    def changed(self) -> list[Translation]:
        return [
            Translation(language, self.made_in, (*self._texts[language], *dict.fromkeys(new)))
            for language, new in self._new.items()
            if new
        ]

    def whole(self) -> tuple[Translation, ...]:
        return tuple((self._old | {each.id: each for each in self.changed()}).values())
