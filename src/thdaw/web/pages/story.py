"""What needs the store and not only a view: earlier pages of the story, a search, an old entry."""

from fastapi import Request, Response
from starlette.responses import JSONResponse

from thdaw.present.story.pages import Stretch, history_page_of
from thdaw.present.story.panels import entry_panel_of
from thdaw.present.story.shelf import MOST_FOUND, Found, found_of, shelf_of
from thdaw.story.searching import words_of

from .cookies import session_of
from .reader import reader_of
from .replies import fragment, page_router
from .table import still_page

_HISTORY_LINES, _HISTORY_ENTRIES = 200, 100

router = page_router()


@router.get("/t/{table_id}/history")
async def history(
    request: Request, table_id: str, before: int | None = None, entry: str = ""
) -> Response:
    session = await session_of(request, table_id, damaged=True)
    lines, view = await session.story(before, _HISTORY_LINES), await session.look()
    entries = await session.scribe.journal(_HISTORY_ENTRIES, before=entry[:40])
    more_lines, more_entries = len(lines) >= _HISTORY_LINES, len(entries) >= _HISTORY_ENTRIES
    corrections = await session.corrections()
    stretch = Stretch(lines, more_lines, entries, more_entries, entry[:40], corrections)
    paper = history_page_of(view, reader_of(request).words, stretch)
    return still_page(request, table_id, view, "story", paper, stopped=session.damaged is not None)


@router.get("/t/{table_id}/undone")
async def undone(request: Request, table_id: str, after: int = 0) -> Response:
    """For a page that keeps the words of its moves, to give them back."""
    versions, reach = await (await session_of(request, table_id)).undone(after)
    return JSONResponse({"undone": versions, "reach": reach})


@router.get("/t/{table_id}/panel/entry")
async def entry_panel(request: Request, table_id: str, id: str = "") -> Response:
    session = await session_of(request, table_id)
    view, entry = await session.look(), await session.scribe.entry(id[:40])
    return fragment(request, entry_panel_of(view, reader_of(request).words, entry))


@router.get("/t/{table_id}/panel/found")
async def search(request: Request, table_id: str, q: str = "", shelf: bool = False) -> Response:
    """With nothing to look for, it finds nothing or, with `shelf`, lists the dossiers."""
    session, words, sought = (
        await session_of(request, table_id),
        reader_of(request).words,
        words_of(q),
    )
    view, scribe = await session.look(), session.scribe
    if not sought:
        return fragment(request, Found(shelf_of(view, words, scribe.reading()) if shelf else None))
    entries = await scribe.journal_with_notes(MOST_FOUND + 1, sought)
    lines = await scribe.lines_with(words, sought)
    return fragment(request, found_of(view, words, scribe.reading(), sought, entries, lines))
