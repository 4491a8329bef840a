"""What a table gives to keep: sheets to print, the Chronicle, its set-up and its export."""

from functools import partial

from fastapi import Request, Response
from starlette.responses import JSONResponse

from thdaw.errors import Missing
from thdaw.prep.setup_files.zipping import is_zip
from thdaw.present.panels.setup_file import setup_panel_of
from thdaw.slow import Waiter
from thdaw.tables import documents

from ..context import context_of
from ..downloads import attachment
from ..waiting import waiting
from .cookies import session_of
from .reader import reader_of
from .replies import fragment, go, is_scripted, page_router

router = page_router()


@router.get("/t/{table_id}/files/{name}")
async def download(request: Request, table_id: str, name: str) -> Response:
    session = await session_of(request, table_id, damaged=True)
    view, words, query = await session.look(), reader_of(request).words, request.query_params
    if name == "campaign.json":
        async with waiting(request):
            export = await session.keeping.download()
            return attachment(export, "application/json", view.name, "json")
    if name == "setup.toml":
        async with waiting(request):
            file = await session.keeping.setup_file(
                words.language, characters=query.get("characters") != "0"
            )
        kind = "zip" if is_zip(file) else "toml"
        return attachment(
            file, f"application/{kind}", f"{view.name} {words('page.file.setup')}", kind
        )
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
        damaged=session.damaged,
    )
    async with waiting(request):
        content = await tables.slow.run(job, lane=table_id)
    stem, _, extension = name.partition(".")
    title = f"{view.name} {words(f'page.file.{stem}')}"
    return attachment(content, documents.KINDS[name], title, extension)


@router.get("/t/{table_id}/panel/setup")
async def setup_panel(request: Request, table_id: str) -> Response:
    session, reader = await session_of(request, table_id), reader_of(request)
    whole, bare = (session.keeping.prepared(characters=each) for each in (True, False))
    if not is_scripted(request):
        return go(request, reader.address(session, "manage"))
    return fragment(request, setup_panel_of(reader.words, bare, whole))


@router.get("/work/{ticket}")
async def progress(request: Request, ticket: str) -> Response:
    """A ticket is unknown while its upload is under way, and in any other process."""
    waiter = context_of(request).waiters.get(ticket) or Waiter()
    return JSONResponse({"status": waiter.status, "done": waiter.done})
