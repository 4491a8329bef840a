"""What a table gives to keep: sheets to print, the Chronicle, its set-up and its export."""

import asyncio
from functools import partial

from fastapi import Request, Response

from thdaw import prep
from thdaw.errors import Missing
from thdaw.present.panels.missions import recap_panel_of
from thdaw.words import names_in

from ..downloads import attachment
from .cookies import session_of
from .reader import reader_of
from .replies import fragment, go, is_scripted, page_router

#: Enough for the longest evening.
_RECAP_LINES = 3000

router = page_router()


@router.get("/t/{table_id}/files/{name}")
async def download(request: Request, table_id: str, name: str) -> Response:
    # ReportLab is slow to load, and most games print nothing.
    from thdaw import printing

    session = await session_of(request, table_id)
    view, words, query = await session.look(), reader_of(request).words, request.query_params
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
    view, reader = await session.look(), reader_of(request)
    if not is_scripted(request):
        return go(request, reader.address(session, "story"))
    lines = await session.story(limit=_RECAP_LINES)
    sentences = printing.last_time(lines, reader.words, names_in(view))
    return fragment(request, recap_panel_of(view, reader.words, sentences))
