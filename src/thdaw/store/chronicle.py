"""What a table has written, read from the store for its Chronicle and its other files."""

from thdaw.story import Reading
from thdaw.story.reading import reading_of
from thdaw.story.writing import Writing

from .store import Store
from .writing_rows import placed


def writing_of(store: Store, table_id: str) -> Writing:
    """Secrets included."""
    return Writing().after(placed(store.writing.opening(table_id).rows))


def public_writing(store: Store, table_id: str) -> Reading:
    """As the shared screen reads it, with the whole journal."""
    writing = writing_of(store, table_id)
    entries = tuple(store.writing.journal(table_id, ()))
    return reading_of(writing, "", gm=False)._replace(entries=entries)
