"""What a table gives to keep: sheets to print, the Chronicle, its set-up and its export."""

import asyncio
from functools import partial

from fastapi import Request, Response

from thdaw import prep
from thdaw.errors import Missing

from ..downloads import attachment
from .reader import session_of
from .rendering import render
from .replies import go, html, is_scripted, page_router
from .table import page_of

#: Enough for the longest evening.
_RECAP_LINES = 3000

router = page_router()


@router.get("/t/{table_id}/files/{name}")
async def download(request: Request, table_id: str, name: str) -> Response:
    # ReportLab is slow to load, and most games print nothing.
    from thdaw import printing

    session = await session_of(request, table_id)
    page, query = await page_of(request, session), request.query_params
    words, view = page.reader.words, page.view
    paper = query.get("paper", "")
    if paper not in tuple(printing.Paper):
        paper = printing.paper_for(request.headers.get("accept-language", ""))
    filled = None if query.get("blank") == "1" else view
    match name:
        case "campaign.json":
            return attachment(await session.download(), "application/json", view.name, "json")
        case "setup.toml":
            make = partial(prep.write_setup, view, words.language)
        case "chronicle.md":
            make = partial(printing.chronicle_markdown, words, view, await session.story())
        case "chronicle.pdf":
            make = partial(printing.chronicle_pdf, words, view, await session.story(), paper=paper)
        case "character.pdf":
            only = query.get("face") if filled and query.get("face") in view.sheets else None
            make = partial(printing.character_sheets, words, filled, paper=paper, only=only)
        case "campaign.pdf":
            make = partial(printing.campaign_sheet, words, filled, paper=paper)
        case "reference.pdf":
            make = partial(printing.reference, words, filled, paper=paper)
        case _:
            raise Missing("server.not_found")
    stem, _, extension = name.partition(".")
    kind = {"pdf": "application/pdf", "md": "text/markdown", "toml": "application/toml"}[extension]
    title = f"{view.name} {words(f'page.file.{stem}')}"
    return attachment(await asyncio.to_thread(make), kind, title, extension)


@router.get("/t/{table_id}/recap")
async def last_time(request: Request, table_id: str) -> Response:
    from thdaw import printing

    session = await session_of(request, table_id)
    page = await page_of(request, session)
    if not is_scripted(request):
        return go(request, page.url("story"))
    lines = await session.story(limit=_RECAP_LINES)
    sentences = printing.last_time(lines, page.reader.words, page.names)
    values = {"p": page, "v": page.view, "sentences": sentences}
    return html(request, render(page.reader, "panels/recap.html", **values))
