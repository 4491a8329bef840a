"""A set-up's other languages: finding them as it is read, and again as it is written."""

from collections.abc import Mapping

from thdaw.story.items import Translated, Translation
from thdaw.story.phrasebook import Phrasebook
from thdaw.story.prepared_texts import reworded
from thdaw.words import LANGUAGES

from ..setup import Setup


class Versions(str):
    """A text that is not the same in every language."""

    by_language: dict[str, str]


def translations_of(
    setup: Setup, language: str, others: Mapping[str, Setup]
) -> tuple[Translation, ...]:
    """`others` is the same file, read in each other language."""
    own, found = texts_in(setup), []
    for id, other in others.items():
        pairs = [Translated(*it, text) for it, (_, text) in zip(own, texts_in(other), strict=True)]
        # A name that stays as it is in one place must not take its translation from another.
        differing = {each.original for each in pairs if each.text != each.original}
        if texts := tuple(dict.fromkeys(it for it in pairs if it.original in differing)):
            found.append(Translation(id, language, texts))
    return tuple(found)


def texts_in(value: object) -> list[tuple[str, str]]:
    """Each text of a set-up, or of a part of one, after its place."""
    found = []

    def note(place: str, text: str) -> str:
        found.append((place, text))
        return text

    reworded(tuple(vars(value).values()) if isinstance(value, Setup) else value, note)
    return found


def with_versions(setup: Setup) -> Setup:
    """Each text that the GM has not rewritten is a `Versions`."""
    known = [it for it in setup.translations if it.id in LANGUAGES and it.made_in in LANGUAGES]
    books = {each.id: Phrasebook(each.texts) for each in known}

    def versions(place: str, text: str) -> str:
        others = {language: book.at(place, text) for language, book in books.items()}
        if all(each == text for each in others.values()):
            return text
        several = Versions(text)
        several.by_language = dict(sorted((others | {known[0].made_in: text}).items()))
        return several

    return setup.reworded(versions) if known else setup
