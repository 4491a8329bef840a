"""What a table gives to keep: sheets to print, the Chronicle, its set-up and its export."""

import asyncio
from functools import partial

from fastapi import Request, Response
from starlette.responses import JSONResponse

from thdaw.errors import Missing
from thdaw.present.panels.missions import recap_panel_of
from thdaw.rules import Line, View
from thdaw.slow import Waiter
from thdaw.tables import documents
from thdaw.words import Words, names_in

from ..context import context_of
from ..downloads import attachment
from ..waiting import waiting
from .cookies import session_of
from .reader import reader_of
from .replies import fragment, go, is_scripted, page_router

#: Enough for the longest evening.
_RECAP_LINES = 3000

router = page_router()


@router.get("/t/{table_id}/files/{name}")
async def download(request: Request, table_id: str, name: str) -> Response:
    session = await session_of(request, table_id)
    view, words, query = await session.look(), reader_of(request).words, request.query_params
    if name == "campaign.json":
        async with waiting(request):
            return attachment(await session.download(), "application/json", view.name, "json")
    if name not in documents.KINDS:
        raise Missing("server.not_found")
    tables = context_of(request).tables
    job = partial(
        documents.document,
        name,
        tables.store.url,
        table_id,
        view,
        language=words.language,
        locale=request.headers.get("accept-language", ""),
        paper=query.get("paper", ""),
        blank=query.get("blank") == "1",
        face=query.get("face", ""),
    )
    async with waiting(request):
        content = await tables.slow.run(job, lane=table_id)
    stem, _, extension = name.partition(".")
    title = f"{view.name} {words(f'page.file.{stem}')}"
    return attachment(content, documents.KINDS[name], title, extension)


@router.get("/work/{ticket}")
async def progress(request: Request, ticket: str) -> Response:
    """A ticket is unknown while its upload is under way, and in any other process."""
    waiter = context_of(request).waiters.get(ticket) or Waiter()
    return JSONResponse({"status": waiter.status, "done": waiter.done})


@router.get("/t/{table_id}/recap")
async def last_time(request: Request, table_id: str) -> Response:
    session = await session_of(request, table_id)
    view, reader = await session.look(), reader_of(request)
    if not is_scripted(request):
        return go(request, reader.address(session, "story"))
    lines = await session.story(limit=_RECAP_LINES)
    sentences = await asyncio.to_thread(_last_time, lines, reader.words, view)
    return fragment(request, recap_panel_of(view, reader.words, sentences))


def _last_time(lines: list[Line], words: Words, view: View) -> tuple[str, ...]:
    # ReportLab comes with it, which is too slow to load while the tables wait.
    from thdaw import printing

    return printing.last_time(lines, words, names_in(view))
