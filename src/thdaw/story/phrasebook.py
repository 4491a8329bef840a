"""Looking up a prepared text in one other language, and back."""

from collections.abc import Sequence

from .house_moves import parts_of
from .items import Translated
from .prepared_texts import ENDING, EPILOGUE, is_a_title, players_write


class Phrasebook:
    """It is asked by a text as it was laid out. So one that has been rewritten is not in it, and
    nobody gets the translation of a text that they do not have.
    """

    def __init__(self, texts: Sequence[Translated]) -> None:
        # The first of two that are alike is the one that counts.
        self._placed = {(it.place, it.original): it.text for it in reversed(texts)}
        # A title may differ from the name of what it is about in one language only.
        titles_last = sorted(texts, key=lambda it: is_a_title(it.place))
        titles = [it for it in texts if is_a_title(it.place)]
        self.translations = {it.original: it.text for it in reversed(titles_last)}
        self._titles = {it.original: it.text for it in reversed(titles)}
        for it in texts:
            # Only a part of a clock's move is narrated.
            if it.place.startswith("clock ") and (aloud := parts_of(it.original).aloud):
                self.translations.setdefault(aloud, parts_of(it.text).aloud)
        self._pairs = {(it.original, it.text) for it in texts}
        self._originals = {it.text: it.original for it in reversed(titles_last)}
        self._original_titles = {it.text: it.original for it in reversed(titles)}
        self._endings = [
            (parts_of(it.original).aloud, parts_of(it.text).aloud)
            for it in texts
            if it.place == ENDING
        ]

    def at(self, place: str, text: str) -> str:
        """What players type is looked up in its own place only, lest they guess at secrets."""
        if found := self._placed.get((place, text)):
            return found
        if is_a_title(place):
            return self._titles.get(text) or self.anywhere(text)
        if place == EPILOGUE:
            return _swapped(text, self._endings)
        return text if players_write(place) else self.anywhere(text)

    def anywhere(self, text: str) -> str:
        """For a text that the GM may have copied from any place."""
        return self.translations.get(text) or text

    def translates(self, original: str, text: str) -> bool:
        return (original, text) in self._pairs

    def original(self, text: str) -> str:
        return self._originals.get(text) or text

    def original_at(self, place: str, text: str) -> str:
        """The reverse of `at`, for what someone writes there."""
        if is_a_title(place):
            return self._original_titles.get(text) or self.original(text)
        if place == EPILOGUE:
            return _swapped(text, [(new, old) for old, new in self._endings])
        return text if players_write(place) else self.original(text)


def _swapped(epilogue: str, endings: Sequence[tuple[str, str]]) -> str:
    """The prepared ending is translated wherever it stands among the GM's own words."""
    for old, new in filter(all, endings):
        epilogue = epilogue.replace(old, new)
    return epilogue
