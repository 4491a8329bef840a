"""What a table has written, read from the store for its Chronicle and its other files."""

from thdaw.rules import Line, View
from thdaw.story import Reading
from thdaw.story.reading import reading_of
from thdaw.story.translating import Translator
from thdaw.story.writing import Writing

from . import history
from .store import Store
from .writing_rows import placed


def writing_of(store: Store, table_id: str) -> Writing:
    """Secrets included."""
    return Writing().after(placed(store.writing.opening(table_id).rows))


def translator_of(store: Store, table_id: str, language: str) -> Translator | None:
    translation = writing_of(store, table_id).translations.get(language)
    return Translator(translation) if translation else None


def public_writing(store: Store, table_id: str) -> Reading:
    """As the shared screen reads it, with the whole journal."""
    entries = tuple(store.writing.journal(table_id, ()))
    return reading_of(writing_of(store, table_id), "", gm=False)._replace(entries=entries)


def told_in(language: str, store: Store, table_id: str, view: View) -> tuple[list[Line], Reading]:
    """The whole story up to this view, and the public writing, for a reader of this language."""
    lines = history.story(store, table_id, view.version + 1)
    reading = public_writing(store, table_id)
    if translator := translator_of(store, table_id, language):
        gm = next((each.seat for each in view.players if each.gm), "")
        return list(translator.lines(lines)), translator.reading(reading, gm)
    return lines, reading
