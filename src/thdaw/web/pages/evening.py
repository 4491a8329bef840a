"""The panels that read the whole story: last time, and ending the evening."""

import time

from fastapi import Request, Response

from thdaw.errors import Denied
from thdaw.present.panels.evening import evening_panel_of, recap_panel_of, recap_sentences_of
from thdaw.present.people import is_gm
from thdaw.story.evening import tonights
from thdaw.story.recap import Recap

from .cookies import session_of
from .reader import reader_of
from .replies import fragment, go, is_scripted, page_router

router = page_router()


@router.get("/t/{table_id}/recap")
async def last_time(request: Request, table_id: str) -> Response:
    """With `opening`, only the sentences that the table shows as a game session opens."""
    session, reader = await session_of(request, table_id), reader_of(request)
    view, opening = await session.look(), "opening" in request.query_params
    if not is_scripted(request):
        return go(request, reader.address(session, "story"))
    recap = await session.scribe.recap(reader.words)
    if opening:
        return fragment(request, recap_sentences_of(reader.words, recap))
    return fragment(request, recap_panel_of(view, reader.words, recap))


@router.get("/t/{table_id}/panel/evening")
async def evening(request: Request, table_id: str) -> Response:
    session, reader = await session_of(request, table_id), reader_of(request)
    view = await session.look()
    if not is_gm(view):
        raise Denied("server.gm_only")
    if not is_scripted(request):
        return go(request, reader.address(session))
    ending = tonights(view, session.scribe.reading().ending, int(time.time()))
    recap = await session.scribe.recap(reader.words) if ending else Recap()
    return fragment(request, evening_panel_of(view, reader.words, ending, recap))
