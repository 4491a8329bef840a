"""A table's files, as jobs for the slow queue. Each reads the story for itself."""

from functools import partial

from sqlalchemy import URL

from thdaw import prep
from thdaw.errors import Missing, Unavailable
from thdaw.rules import Line, State, View
from thdaw.store import Store, damage, exports, history
from thdaw.store.archives import archive_of
from thdaw.store.chronicle import told_in, writing_of
from thdaw.words import words_for

KINDS = {
    "chronicle.md": "text/markdown",
    "chronicle.pdf": "application/pdf",
    "character.pdf": "application/pdf",
    "campaign.pdf": "application/pdf",
    "reference.pdf": "application/pdf",
}


def export(database: URL, table_id: str, state: State, damaged: int | None = None) -> bytes:
    with _opened(database) as store:
        story = history.story(store, table_id, state.version + 1)
        story += _ending(state.version, damaged)
        return exports.shareable(state, story, archive_of(store.engine, table_id))


def setup(database: URL, table_id: str, view: View, language: str, *, characters: bool) -> bytes:
    """TOML or, if it has pictures, a zip."""
    with _opened(database) as store:
        writing, picture = writing_of(store, table_id), partial(store.writing.picture, table_id)
        saved = prep.setup_of(view, characters=characters, writing=writing, picture=picture)
    return prep.write_setup(saved, language)


def document(
    name: str,
    database: URL,
    table_id: str,
    view: View,
    *,
    language: str,
    locale: str,
    paper: str,
    blank: bool,
    face: str,
    damaged: int | None = None,
) -> bytes:
    """One of `KINDS`. Where `paper` names none, it is the usual one in `locale`."""
    # ReportLab is slow to load, and only a worker needs it.
    from thdaw import printing
    from thdaw.printing.book import Written

    words, filled = words_for(language), None if blank else view
    if paper not in tuple(printing.Paper):
        paper = printing.paper_for(locale)
    match name:
        case "character.pdf":
            only = face if filled and face in view.sheets else None
            return printing.character_sheets(words, filled, paper=paper, only=only)
        case "campaign.pdf":
            return printing.campaign_sheet(words, filled, paper=paper)
        case "reference.pdf":
            return printing.reference(words, filled, paper=paper)
    with _opened(database) as store:
        story, reading = told_in(language, store, table_id, view)
        story += _ending(view.version, damaged)
        written = Written(reading, partial(store.writing.picture, table_id))
        if name == "chronicle.md":
            return printing.chronicle_markdown(words, view, story, written=written)
        return printing.chronicle_pdf(words, view, story, paper=paper, written=written)


def _ending(version: int, damaged: int | None) -> list[Line]:
    return [] if damaged is None else [damage.rewound(version, damaged)]


def _opened(database: URL) -> Store:
    try:
        return Store(database, read_only=True)
    except (Missing, Unavailable) as error:
        # Those name the database's place, which is for the host's eyes only.
        gone = isinstance(error, Missing)
        raise Unavailable("server.data_gone" if gone else "server.database_away") from error
