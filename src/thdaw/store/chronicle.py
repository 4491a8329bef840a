"""What a table has written that everyone may see, read for its Chronicle."""

from thdaw.story import Reading
from thdaw.story.reading import reading_of
from thdaw.story.writing import Writing

from .store import Store
from .writing_rows import placed


def public_writing(store: Store, table_id: str) -> Reading:
    """As the shared screen reads it, with the whole journal."""
    writing = Writing().after(placed(store.writing.opening(table_id).rows))
    entries = tuple(store.writing.journal(table_id, ()))
    return reading_of(writing, "", gm=False)._replace(entries=entries)
